//! Words of headers and cells in any kind of export.

use super::terms::{Terms, terms};

/// Words that leave the meaning of a header as it is.
pub const FILLERS: Terms = terms(
    "name full assigned primary is was flag the of in at on by time timestamp date datetime utc local
     s sec secs second seconds m min mins minute minutes h hh mm ss y n usd eur gbp brl mxn chf r
     nombre nome nom hora horario heure fecha data datum zeit uhrzeit am um
     seg segundos minutos secondes sek sekunden minuten",
);

/// What joins two words, as in `Número de pedido`.
pub const JOINERS: Terms = terms("de del do da du des d l la der");

pub const IDS: Terms =
    terms("id number no nr num nro ref reference code key uuid numero codigo cod nummer n");

pub const NAMES: Terms = terms("name nombre nome nom");

/// Words that are often run on to the one before, as in `orderid`.
pub const ENDINGS: &[&str] =
    &["id", "number", "nummer", "nr", "code", "name", "date", "datum", "time", "zeit"];

/// Words that only seem to have such an ending.
pub const FALSE_ENDINGS: &[&str] = &["paid", "void", "valid", "update"];

/// Words that add nothing to `Won` or `Lost`.
pub const CLOSED: Terms = terms("closed deal cerrad* fechad*");

pub const YES: Terms = terms("y yes x true t 1 si sim s oui ja j vrai wahr verdadero verdadeiro");
pub const NO: Terms = terms("n no false f 0 nao non nein faux falsch falso");
pub const NEGATIONS: Terms = terms("no not non nao nicht kein* sin sem sans pas never");

pub const OUTCOMES: Terms = Terms {
    any: "*stage *status outcome result disposition state etapa fase estado estatus
          resultado situacao etape statut etat resultat phase ergebnis",
    unless:
        "date time duration days reason previous prior old customer account marital agent sla lead
             resolution callback survey email sms commission finance financing",
};

/// Headers of the outcome of something else than the row.
pub const ASIDES: Terms = terms(
    "*mail message notification reminder sync* import export upload integration webhook print* task
     activity meeting demo campaign quote approval recording transcri* resol* resuelt* fcr escalat*
     sla previous prior old reason customer account marital agent lead callback survey sms
     commission forecast employment loyalty member* housing residen* tax note* comment* description correo",
);

/// Headers of a customer, who may be called Total.
pub const CUSTOMERS: Terms =
    terms("customer* client* account company buyer supplier vendor kunde* name");

/// Headers of an outcome that may as well head the states of a country.
pub const STATES: Terms = terms("state estado");

pub const CURRENCIES: Terms = Terms {
    any: "currency* curr ccy moneda divisa moeda devise monnaie *wahrung wahrg waers whg valuta",
    unless: "rate customer account preferred",
};

/// Words that say that amounts are all in one currency, whatever they were paid in.
pub const CONVERTED: Terms = terms(
    "converted usd eur gbp chf companycurrency homecurrency basecurrency corporatecurrency
     hauswahrung",
);

pub const DATES: Terms = Terms {
    any: "date day fecha dia data jour *datum tag",
    unless: "birth nacimiento nascimento naissance geburts* hire due ship* deliver* modified
             updated update last next week weekday",
};

/// Headers under which a bare number may be a time.
pub const TIMES: Terms = terms("time timestamp epoch at ts start end answer created date");

/// Places that may each number their rows from 1.
pub const PLACES: Terms = terms(
    "branch store shop office site location outlet till register terminal sucursal tienda oficina
     filial loja agencia agence magasin filiale standort kasse",
);

pub const PHONE_LINES: Terms = terms("line trunk linea linha ligne leitung");

/// Headers of text that names no member of staff.
pub const THINGS: Terms = terms(
    "customer* client* account company contact buyer caller patient supplier vendor manager team
     product* item sku category type kind segment channel source method mode payment brand model
     gender sex city state country region area zone address topic reason subject description note*
     comment* priority queue service department day weekday month quarter year shift size color
     deal opportunity campaign industry sentiment language plan unit line direction classifica*
     prod* categor* departament* departement tipo ciudad cidade pais canal pago pagamento marca
     mes ville pays mois kunde* artikel* kategorie stadt land monat",
);

pub const STARTS: Terms = terms("start* begin* inicio comienzo debut anfang");

/// Words that make a header that of a time of day, whatever else it says.
pub const MOMENTS: Terms = terms(
    "start* begin* inicio comienzo debut anfang join* enqueue* arriv* entry entered llegada entrada
     chegada entree end ended finish* exit stop left fin final* salida termino fim sortie *ende",
);

/// A length of time, of whatever it may be.
pub const LENGTHS: Terms = Terms {
    any: "duration calllength recordinglength elapsed duracion duracao duree *dauer",
    unless: "hold ivr wrap* aftercontactwork acw",
};
