//! Lengths of time in cells, and the unit that a header gives them.

use record_parse::cell::{Unit, parse_duration};

use crate::Cell;
use crate::fast::clock::full_clock;
use crate::fast::raw::Raw;

/// A cell's length of time, to the nearest second. A bare number is in `bare` units.
#[inline]
pub fn seconds(cell: Cell<&str>, bare: Unit) -> Option<u64> {
    match (cell, bare) {
        (Cell::Clock(seconds), _) => return Some(seconds.into()),
        // With three parts, a clock's spelling means the same in every unit.
        (Cell::Text(text), _) if matches!(text.as_bytes(), [_, _, b':', _, _, b':', _, _]) => {
            if let Some((_, time)) = full_clock(Raw::of(text)) {
                return Some(time.seconds().into());
            }
        }
        (Cell::Text(text), Unit::Seconds) if text.starts_with(|c: char| c.is_ascii_digit()) => {
            if let Ok(seconds) = text.parse::<u32>() {
                return Some(seconds.into());
            }
        }
        _ => {}
    }
    let length = parse_duration(&cell.text(), bare).ok()?;
    ((length.as_millis() + 500) / 1000).try_into().ok()
}

/// The unit that a header names, if any.
pub fn named_unit(header: &str) -> Option<Unit> {
    let mut spaced = String::new();
    for c in header.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let mut lower = spaced.to_lowercase();
    for unit in ["minute", "hour", "day", "second"] {
        lower = lower.replace(&format!("{unit}(s)"), &format!("{unit}s"));
    }
    // The last unit counts, since `Min wait (s)` is in seconds.
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    match words.clone().rev().find_map(Unit::named) {
        _ if lower.contains("m:s") => Some(Unit::Seconds),
        _ if lower.contains("h:m") => Some(Unit::Hours),
        None if words.any(|word| word.contains("minut") || word.contains("waitmin")) => {
            Some(Unit::Minutes)
        }
        unit => unit,
    }
}

#[test]
fn a_clock_is_as_long_as_the_grammar_says() {
    for text in ["00:00:00", "01:02:03", "23:59:59", "24:00:00", "99:59:59", "00:60:00"] {
        for unit in [Unit::Milliseconds, Unit::Seconds, Unit::Minutes, Unit::Hours, Unit::Days] {
            let rule = parse_duration(text, unit).ok().map(|length| length.as_secs());
            assert_eq!(seconds(Cell::Text(text), unit), rule, "{text}");
        }
    }
}

#[test]
fn headers_name_units() {
    for (unit, headers) in [
        (Some(Unit::Minutes), "Wait (min)|wait_minutes|WaitMins|WAITMINS|Wartezeit in Minuten"),
        (Some(Unit::Minutes), "Wait: min|Wait in minute(s)"),
        (Some(Unit::Seconds), "Min wait (s)|Wait (h:mm:ss)|Speed of answer in seconds"),
        (Some(Unit::Hours), "Wait (hours)|Wait (hh:mm)|Hour(s) waited"),
        (Some(Unit::Milliseconds), "wait_ms"),
        (Some(Unit::Days), "Wait (days)"),
        (None, "Wait|Admin wait"),
    ] {
        headers.split('|').for_each(|header| assert_eq!(named_unit(header), unit, "{header}"));
    }
}
