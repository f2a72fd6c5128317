//! Words in exports of sales and deals.

use intake::reading::{Effect, Vocabulary};
use intake::warning;
use intake::words::{self, Terms, terms};

pub const SELLERS: Terms = Terms {
    any: "salesperson salesrep* salesagent salesman salesexecutive salesassociate salesconsultant
          salesadvisor salesstaff salesmember salesemployee salesowner opportunityowner dealowner
          accountexecutive soldby agent rep representative seller
          vendedor* agente asesor* representante consultor ejecutivo
          vendeur* conseiller verkaufer* vertriebsmitarbeiter* vertreter* berater*
          owner employee staff staffmember teammember cashier associate consultant broker server
          propietario proprietario responsable responsavel empleado funcionario cajero
          proprietaire employe mitarbeiter* kassierer*",
    unless: "team group role manager region type count commission rating age gender title phone
             city state zip country target quota useragent equipo equipe gruppe",
};

pub const AMOUNTS: Terms = Terms {
    any: "amountconverted convertedamount amountincompanycurrency netsales netamount netrevenue
          nettotal grosssales grossamount grossrevenue closevalue totalprice pricesubtotal pricetotal linetotal lineamount
          dealvalue dealamount dealsize opportunityamount ordertotal ordervalue orderamount
          invoicetotal invoiceamount transactionamount amount revenue sales total grandtotal subtotal
          turnover value sale saleprice importe monto venta ventas ingreso* valor venda vendas
          receita faturamento montant chiffredaffaires vente ventes *umsatz* *betrag erlos*
          gesamtpreis summe *wert netto",
    unless: "agent rep person manager owner channel
             tax taxes vat discount* shipping freight cost* cogs profit margin commission fee* tip
             refund* return* expected weighted forecast target quota goal budget quoted ofertad*
             unit units per quantity qty count items orders percent* rate annual lifetime
             outstanding balance running cumulative
             descuento desconto remise rabatt* impuesto* imposto* iva tva mwst steuer* costo coste
             custo cout lucro ganancia comision comissao frete unitari* unitaire meta objetivo
             cantidad quantidade qtd* quantite unidades",
};

/// The price of one item, which takes a quantity to be an amount.
pub const PRICES: Terms = Terms {
    any: "unitprice priceperunit priceeach sellingprice price valorunitario precio preco prix unitari* unitaire
          *preis",
    unless: "cost purchase list costo custo compra achat einkauf*",
};

/// Words that say that an amount is for all the items.
pub const TOTALS: Terms =
    terms("*total* amount revenue sales net line *umsatz* *betrag gesamt* summe");

/// Those prices that say so. A bare `Price` may be that of the whole line.
pub const UNIT_PRICES: Terms =
    terms("unitprice priceperunit priceeach unitari* unitaire einzelpreis stuckpreis");

pub const QUANTITIES: Terms = Terms {
    any: "quantity* quantityordered quantitysold orderquantity qty qtysold unitssold units
          cantidad unidades quantidade qtd* quantite qte menge anzahl stuck*",
    unless: "stock price cost return* refund*",
};

/// What a price may be for, if no column says that it is the quantity.
pub const PACKAGES: Terms =
    terms("boxes cases cartons packs pieces pcs bottles nights licenses licences");

/// An amount of which refunds and discounts have been taken off, or that is one agent's part.
pub const NET: Terms = terms("net netto* neto liquido after discounted");
pub const PARTS: Terms = terms("split share credit credited");

/// An amount of which no discount has been taken off.
pub const GROSS: Terms = terms("gross subtotal before listprice");

pub const REFUNDED_AMOUNTS: Terms = Terms {
    any: "refund refunds refunded returnedamount amountreturned returnamount returnsamount
          returnvalue returns reembols* rembours* *erstatt*",
    unless: "date time at id no number reference code reason status type method policy days count
             qty quantity items units rate percent* pct tax fee* net after fecha datum",
};

pub const DISCOUNTS: Terms = Terms {
    any: "discount discounts disc descuento desconto remise *rabatt*",
    unless: "date id no code name reason type band count price net after before max* limit",
};

pub const SHARES: Terms = Terms {
    any: "split share credit anteil participacion",
    unless: "market wallet price profit revenue card limit tax rate score utili* amount value id",
};

/// Words that say that a column holds per cents, as `%` does.
pub const PER_CENTS: Terms = terms("percent* pct prozent* porcent* pourcent*");

pub const ORDER_TOTALS: Terms = terms(
    "ordertotal ordervalue orderamount invoicetotal invoiceamount receipttotal tickettotal
     transactiontotal billtotal checktotal grandtotal amounttotal dealamount opportunityamount
     totalpedido totalfactura totalcommande auftragswert rechnungsbetrag",
);

pub const QUOTAS: Terms =
    terms("quota salesquota target salestarget goal cuota meta objetivo objectif *ziel vorgabe");

/// The date on which a sale counts.
pub const CLOSINGS: Terms = Terms {
    any: "date deal opportunity close* closing won ganho ganado gagne gewonnen sale sales sold order invoice transaction purchase paid cierre venta
          pedido factura fechamento venda cloture vente commande facture abschluss* verkauf*
          bestell* auftrag* rechnung*",
    unless: "expected due ship* deliver*",
};

/// The count in a summary, whose rows are no single sales.
pub const VOLUMES: Terms = terms(
    "numberofsales numberoforders numberofdeals numberoftransactions noofsales nooforders salescount
     ordercount dealcount transactioncount orders transactions deals dealswon dealsclosed",
);

/// What has one row.
pub const DEALS: Terms = terms("sale deal opportunity venta venda vente");

/// What several rows may be the lines of.
pub const ORDERS: Terms = terms(
    "order salesorder invoice receipt transaction ticket bill pedido orden factura fatura
     notafiscal commande facture bestell* auftrag* rechnung* beleg*",
);

/// The stages of a deal that is neither won nor lost. Such a row is no sale.
pub const OPEN_STAGES: Terms = terms(
    "prospect* qualif* propos* negotiat* engaging lead contacted discovery draft quot* propuesta
     negocia* verhandlung angebot entwurf devis brouillon cotizacion orcamento",
);

/// Headers of how likely a deal is.
pub const FORECASTS: Terms =
    terms("forecastcategory probability dealprobability winprobability probabilidad");

pub const REMARKS: Terms =
    terms("note notes comment* remark* memo notas observac* remarque* bemerkung* kommentar*");

/// The words of a stage or status.
pub static OUTCOMES: Vocabulary = Vocabulary {
    kind: warning::MIXED_OUTCOMES,
    effect: Effect::LeftOut,
    counted: "are sales",
    is_decisive: true,
    headers: words::OUTCOMES,
    subjects: terms(
        "order deal opportunity opp sale sales invoice payment financial transaction purchase booking
         pipeline current final pedido venta venda pago pagamento commande auftrag* bestell* zahlung*",
    ),
    good_if_yes: terms(
        "won closedwon dealwon sold sale salemade converted purchased ganad* ganh* vendid* gagne*
         vendu* gewonnen verkauft",
    ),
    bad_if_yes: terms(
        "lost closedlost cancelled canceled cancellation void voided refunded returned deleted test cancelad*
         anulad* annule* storniert",
    ),
    sure: terms("won closedwon ganad* ganh* gagne* gewonnen"),
    good: terms(
        "paid complete completed shipped delivered fulfilled sold sale salesorder invoiced toinvoice
         done locked paymentdone approved confirmed success successful succeeded posted settled
         partiallyrefunded pagad* pago paga completad* entregad* entregue enviad* vendid* facturad*
         faturad* aprobad* aprovad* concluid* finalizad* paye payee livre livree expedie* vendu*
         facture* termine* bezahlt abgeschlossen geliefert versandt versendet verkauft",
    ),
    pending: terms(
        "open pending new inprogress inprocess processing onhold awaiting* unpaid needsanalysis
         perceptionanalysis decisionmaker* scheduled contractsent demo presentation meeting appointment followup pendiente* pendente* abiert*
         abert* enattente encours ouvert* offen ausstehend",
    ),
    bad: terms(
        "lost closedlost notwon notsold nosale unsold cancel* void* refunded returned failed declined
         rejected expired abandoned disqualified perdid* anulad* devuelt* devolvid* reembolsad*
         rechazad* recusad* estornad* perdu* annule* rembourse remboursee refuse* retourne* verloren
         storn* abgelehnt erstattet",
    ),
    early: OPEN_STAGES,
    refund: terms(REFUNDS),
    refunded: REFUNDED,
};

/// The words of what kind of document a row is.
pub static DOCUMENTS: Vocabulary = Vocabulary {
    kind: warning::MIXED_OUTCOMES,
    effect: Effect::LeftOut,
    counted: "are sales",
    is_decisive: false,
    headers: Terms {
        any: "*type kind tipo typ belegart vorgang",
        unless: "customer client account product item service ticket trip fare journey ship* reason
                 payment tender",
    },
    subjects: terms(
        "transaction txn document doc invoice order sale sales record entry event line billing
         documento comprobante",
    ),
    good_if_yes: terms(""),
    bad_if_yes: terms(""),
    sure: terms(""),
    good: terms(
        "sale sales invoice salesinvoice order salesorder receipt salesreceipt payment charge venta
         venda factura fatura vente facture rechnung verkauf",
    ),
    // The codes of credit notes in common accounting programs. They may stand for something else.
    pending: terms("cn crn cm nc sc g2 egreso rechnungskorrektur"),
    bad: terms(
        "quote quotation estimate proforma void voided cancelled canceled cotizacion presupuesto
         orcamento devis angebot",
    ),
    early: terms(""),
    refund: terms(REFUNDS),
    refunded: REFUNDED,
};

const REFUNDS: &str = "creditnote creditmemo refund refunds return returns salesreturn chargeback
    notadecredito notacredito notadicredito creditnota devolucion devolucao reembolso avoir remboursement retour gutschrift
    retoure erstattung";

const REFUNDED: Terms = terms(
    "refunded returned devuelt* devolvid* reembolsad* estornad* rembourse* retourne* erstattet",
);
