//! Words in exports of calls and visits.

use intake::reading::{Effect, Vocabulary};
use intake::warning;
use intake::words::{self, Terms, terms};

use crate::warnings;

pub const STAFF: Terms = Terms {
    any: "teller agent agentuser clerk cashier operator servedby answeredby handledby attendant advisor
          adviser representative rep csr telecaller employee staff officer server
          cajero agente operador* asesor ejecutivo atendente funcionario empleado colaborador
          guichetier conseiller teleconseiller operateur employe
          mitarbeiter* berater* *bearbeiter*
          staffmember teammember counter guiche guichet ventanilla schalter
          assignee assignedto technician doctor physician",
    unless: "group team hierarchy rating score status state count time duration wait* gender age
             type level tenure shift note* comment* attempts useragent available total numberof
             equipo equipe grupo gruppe",
};

/// Those of the words for staff that name where they sit.
pub const COUNTERS: Terms = terms("counter guiche guichet ventanilla schalter");

/// Those of the starts of service that one who does not come has too.
pub const CALL_UPS: Terms = terms("called llamado chamado aufruf* aufgerufen");

/// Headers of what happened to a ticket.
pub const EVENTS: Terms = terms("event eventtype action evento evenement ereignis");

pub const ARRIVALS: Terms = Terms {
    any: "join* enqueue* queueenqueue* queuejoin* customerarrival callarriv* callreceived ticketissued tickettime
          queuestart queueentry queued arriv* checkin checkedin entry entered
          enter issued issue taken received offered initiat* created opened raised submitted
          registered registration llegada ingreso entrada emision apertura chegada emissao retirada abertura
          aberto arrivee entree ouverture ankunft* eingang* gezogen",
    unless: "",
};

pub const SERVICE_STARTS: Terms = Terms {
    any: "served servicestart* startservice servicebeg* startofservice callanswer* answer* connectedtoagent
          agentconnectedtoagent called connect* pickup
          pickedup accepted seen atencion atendid* llamado respuesta contestada atendimento chamado
          reponse decroche* priseencharge aufruf* aufgerufen angenommen annahme* bedien*
          inicioatencion iniciodeatencion inicioatendimento iniciodoatendimento",
    unless: "end* finish* system fin fim termino final* *ende",
};

pub const ENDS: Terms = Terms {
    any: "end ended serviceend* endservice callend* finish* complet* disconnect* hangup exit depart* checkout closed stop left
          leave resolved solved fin final* salida termino cierre resolucion fim saida encerramento
          fechamento fechado resolucao sortie raccroch* cloture *ende beendet
          finatencion findeatencion fimatendimento fimdoatendimento",
    unless: "aftercontactwork acw wrap*",
};

pub const WAITS: Terms = Terms {
    any: "wait* queuewait* waitduration speedofanswer timetoanswer answerspeed asa queueduration queuetime timeinqueue
          inqueue totalqueue totalwait queueseconds wachttijd attesa
          qtime responsetime timetorespond espera cola fila attente warte*",
    unless: "length size count position people customers number max* longest expected estimated
             predicted target toleranc* patience paciencia limit threshold sla",
};

pub const HANDLE_TIMES: Terms = Terms {
    any: "handle handling aht servingtime servicetime serviceduration servicelength talk* talkduration billsec
          agentinteractionduration agentagentinteractionduration totalhandle
          agentduration conversation* conversacion atencion atendimento
          tma tmo traitement communication gesprach* bearbeitung* bedien*",
    unless: "id type rating score count",
};

/// Headers of the start of a call or visit that do not say whether that is its arrival.
pub const STARTS: Terms = terms(
    "time timestamp datetime datestamp date fecha data datum start started begin call calldate hora horario heure uhrzeit inicio debut
     beginn",
);

pub const BRANCHES: Terms = Terms {
    any: "branch office site location callcenter callcentre store sucursal oficina sede agencia filial
          unidade agence filiale standort geschaftsstelle",
    unless: "manager type",
};

pub const TYPES: Terms = Terms {
    any: "servicetype queue service calltype topic skill transactiontype reason department category
          servicio tramite cola motivo servico fila assunto motif anliegen warteschlange thema",
    unless: "time length level start end status position duration disconnect* hangup rating",
};

/// What one row may stand for.
pub const VISITS: Terms = terms(
    "call visit contact linked unique interaction conversation session llamada chamada ligacao
     appel anruf*",
);

/// The words of what became of a call or visit.
pub static OUTCOMES: Vocabulary = Vocabulary {
    kind: warning::MIXED_OUTCOMES,
    effect: Effect::Unserved,
    counted: "were served",
    is_decisive: true,
    headers: words::OUTCOMES,
    subjects: terms("call ticket visit contact queue service token final llamada chamada appel anruf*"),
    good_if_yes: terms(
        "answered callanswered served handled connected attended pickedup pickup accepted taken seen
         atendid* contestad* repondu* angenommen bedient",
    ),
    bad_if_yes: terms(
        "abandon* callabandoned missed noshow lostcall didnotattend dna absent* ausente nosepresento
         naocompareceu nonpresente aufgelegt verpasst nichterschienen",
    ),
    sure: terms(""),
    good: terms(
        "answered answer served agent complete completed handled connected attended done finished
         success successful transferred inbound incoming outbound outgoing atendid* contestad*
         completad* finalizad* concluid* repondu* servi servie traite* decroche* angenommen
         beantwortet bedient erledigt",
    ),
    pending: terms(""),
    bad: terms(
        "abandon* unanswered noanswer notanswered notserved noresponse missed noshow hang phantom busy
         failed congestion voicemail dropped cancel* waiting queued ringing left reneged balked
         timeout exitwith* lost unserved rejected hungup perdid* ocupad* ausente desist* enespera
         esperando aguardando naoatendid* noatendid* nocontestad* manque* perdu* absent* annule*
         occupe enattente wartend verpasst aufgelegt abgebrochen besetzt unbeantwortet
         didnotattend didnotshow dna walkedaway nosepresento naocompareceu nonpresente nichterschienen",
    ),
    early: terms(""),
    refund: terms(""),
    refunded: terms(""),
};

/// Those of the good outcomes that a phone system also gives to a call that nobody took.
pub const ENDINGS: Terms = terms("complete completed finished done");

/// The words of who made a call.
pub static DIRECTIONS: Vocabulary = Vocabulary {
    kind: warnings::OUTBOUND,
    effect: Effect::LeftOut,
    counted: "are customers who came",
    is_decisive: true,
    headers: terms("direction inout direccion sentido direcao sens richtung richting direzione"),
    subjects: terms("call contact llamada chamada appel anruf*"),
    good_if_yes: terms("inbound incoming"),
    bad_if_yes: terms("outbound outgoing"),
    sure: terms(""),
    good: terms(
        "inbound incoming inc in answered missed abandoned voicemail entrante* recebida entrant*
         eingehend*",
    ),
    pending: terms(""),
    bad: terms(
        "outbound outgoing outdial out internal int saliente* sainte sortant* ausgehend* realizada",
    ),
    early: terms(""),
    refund: terms(""),
    refunded: terms(""),
};

/// Headers of how many visits a row sums up.
pub const VOLUMES: Terms = terms(
    "calls callshandled callsanswered callsoffered callsreceived handledcalls answeredcalls
     incomingcalls totalcalls callcount callvolume customersserved ticketsserved ticketshandled
     llamadas llamadasatendidas llamadasrecibidas chamadas chamadasatendidas ligacoes atendimentos
     appels appelstraites appelsrecus anrufe",
);

/// A phone system says that a call was answered when its voicemail took it.
pub static ANSWERERS: Vocabulary = Vocabulary {
    kind: warnings::MACHINE,
    is_decisive: false,
    headers: terms("lastapp app application destination dst dcontext endpoint"),
    subjects: terms("call final last type"),
    good_if_yes: terms(""),
    bad_if_yes: terms(""),
    good: terms(""),
    bad: MACHINES,
    ..OUTCOMES
};

/// Under `Type`, a short word may be the code of a service.
pub static CALL_TYPES: Vocabulary = Vocabulary {
    is_decisive: false,
    headers: terms("type tipo typ"),
    good: terms(""),
    // Some systems call an outbound call that is dialled by hand so.
    pending: terms("manual"),
    bad: terms("outbound outgoing outdial saliente* sainte sortant* ausgehend*"),
    ..DIRECTIONS
};

/// What answers a call when nobody does.
pub const MACHINES: Terms = terms(
    "voicemail voicemailmain playback voicemailbox vmail vm mailbox ivr autoattendant automatedattendant answeringmachine
     virtualagent voicebot chatbot bot buzondevoz buzon contestador ura correiodevoz caixapostal
     repondeur messagerievocale svi anrufbeantworter sprachbox",
);

/// Headers of a date or a part of one.
pub const CALENDAR: Terms = terms(
    "date day weekday dow week* month quarter year period holiday fecha dia semana mes ano data jour
     semaine mois annee *datum tag wochentag woche kw monat jahr",
);

/// Times that are no part of a visit. A date under `Time to resolve` is a deadline.
pub const OTHER_TIMES: Terms = terms(
    "modified updated update scheduled appointment due expected estimated shift wrap* acw
     aftercontactwork deadline cita plazo vencimiento agendamento prazo vencimento echeance termin
     frist timeto tempopara tiempopara sla target atualizacao actualizacion",
);

/// Lengths of time that a visit that was served may well lack.
pub const OTHER_LENGTHS: Terms = terms(
    "hold wrap* acw aftercontactwork ivr ring* wait* queue pause break idle transfer* espera",
);
