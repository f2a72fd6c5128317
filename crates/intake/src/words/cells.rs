//! Words that are looked for as they are written, but for letter case.

/// What a total row is called in English. These also count at the start or end of a name.
#[rustfmt::skip]
pub const ENGLISH_TOTALS: &[&str] = &["total", "totals", "subtotal", "sub-total", "grand total"];

/// The total of a whole table.
#[rustfmt::skip]
pub const GRAND_TOTALS: &[&str] = &[
    "grand total", "gesamtergebnis", "gesamtsumme", "total général", "total general",
    "total geral", "totale complessivo", "totale generale", "eindtotaal", "suma końcowa",
    "totalsumma", "hovedtotal", "общий итог", "总计", "總計", "総計",
];

/// A total of the table or of a part of it.
#[rustfmt::skip]
pub const TOTALS: &[&str] = &[
    "total", "totals", "sum", "gesamt", "summe", "insgesamt", "ergebnis", "totaux", "somme",
    "totale", "totali", "somma", "totales", "totais", "suma", "soma", "totaal", "totalt", "summa",
    "i alt", "yhteensä", "razem", "ogółem", "celkem", "összesen", "toplam", "σύνολο", "итого",
    "итог", "всего", "сумма", "разом", "всього", "合计", "合計",
];

/// The total of a part of a table.
#[rustfmt::skip]
pub const SUBTOTALS: &[&str] = &[
    "subtotal", "sub-total", "sub total", "zwischensumme", "sous-total", "subtotale", "subtotaal",
    "delsumma", "小计", "小計",
];

/// What a report may give in the rows below a total.
#[rustfmt::skip]
pub const STATISTICS: &[&str] =
    &["avg", "average", "mean", "median", "count", "record count", "unique", "min", "max"];

/// What stands where nobody's name does. Underscores count as spaces.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "none", "null", "(null)", "n/a", "unassigned", "not assigned", "unknown", "undefined", "nobody",
    "no server", "no agent", "no teller", "no owner", "(blank)", "(none)", "(empty)", "<na>", "\\n",
    "-", "--", "?", "n.a.", "n/d", "(unassigned)", "(no owner)", "no user", "nan", "[none]",
];

pub fn is_placeholder(text: &str) -> bool {
    let is_it = |word: &&str| {
        let spaced = text.bytes().map(|byte| if byte == b'_' { b' ' } else { byte });
        // `Nan` is a name.
        spaced.map(|byte| byte.to_ascii_lowercase()).eq(word.bytes()) && text != "Nan"
    };
    PLACEHOLDERS.iter().any(is_it)
}

/// Whether it is what a database or a program writes in place of a missing time or length.
pub fn is_no_value(text: &str) -> bool {
    const NO_TIME: &[&str] = &["NA", "NaT", "–", "—", "--:--", "--:--:--", "0000-00-00 00:00:00"];
    is_placeholder(text) || NO_TIME.contains(&text)
}

/// Headers under which `1:30` is a length of time, and not a time of day.
#[rustfmt::skip]
pub const DURATIONS: &[&str] =
    &["wait", "duration", "talk", "hold", "handl", "speed", "length", "elapsed", "dauer", "durée"];

/// What a spreadsheet shows where a lookup finds nothing, in those languages in which that does not
/// end as the other errors do.
#[rustfmt::skip]
const NOT_AVAILABLE: &[&str] = &[
    "#N/A", "#NV", "#N/D", "#N/B", "#N/V", "#I/T", "#YOK", "#Н/Д", "#Δ/Υ", "#HIÁNYZIK",
    "#NENÍ_K_DISPOZICI",
];

/// Whether it is what a spreadsheet shows where a formula fails: `#REF!`, `#BEZUG!`, `#¿NOMBRE?`.
pub fn is_error_value(text: &str) -> bool {
    let word = text.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?']));
    let is_shouted = |word: &str| {
        word.contains(char::is_uppercase) && !word.contains(|c: char| c.is_lowercase() || c == ' ')
    };
    word.is_some_and(is_shouted) || NOT_AVAILABLE.contains(&text)
}

#[test]
fn errors_are_known_in_any_language() {
    for error in ["#N/A", "#NV", "#DIV/0!", "#BEZUG!", "#¿NOMBRE?", "#ЗНАЧ!", "#SPILL!"] {
        assert!(is_error_value(error), "{error}");
    }
    for text in ["#1", "#1!", "#TEAM", "#Winning!", "N/A", "#"] {
        assert!(!is_error_value(text), "{text}");
    }
}
