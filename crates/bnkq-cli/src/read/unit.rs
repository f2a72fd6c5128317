//! The unit that a header gives its waits.

use record_parse::cell::Unit;

pub(super) fn unit_of(header: &str) -> Unit {
    let mut spaced = String::new();
    for c in header.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let lower = spaced.to_lowercase();
    // The last unit counts, since `Min wait (s)` is in seconds.
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    match words.clone().rev().find_map(Unit::named) {
        _ if lower.contains("m:s") => Unit::Seconds,
        _ if lower.contains("h:m") => Unit::Hours,
        Some(unit) => unit,
        None if words.any(|word| word.contains("minut") || word.contains("waitmin")) => {
            Unit::Minutes
        }
        None => Unit::Seconds,
    }
}

#[test]
fn headers_name_units() {
    for (unit, headers) in [
        (Unit::Minutes, "Wait (min)|wait_minutes|WaitMins|WAITMINS|Wartezeit in Minuten|Wait: min"),
        (Unit::Seconds, "Wait|Admin wait|Min wait (s)|Wait (h:mm:ss)|Speed of answer in seconds"),
        (Unit::Hours, "Wait (hours)|Wait (hh:mm)"),
        (Unit::Milliseconds, "wait_ms"),
        (Unit::Days, "Wait (days)"),
    ] {
        headers.split('|').for_each(|header| assert_eq!(unit_of(header), unit, "{header}"));
    }
}
