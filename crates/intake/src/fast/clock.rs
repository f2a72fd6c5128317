//! The usual spellings of a time of day, read without the grammar.

use record_parse::Time;

use super::raw::Raw;

/// The time of day that ends a cell, and what comes before it.
#[inline(always)]
pub(crate) fn clock(cell: Raw<'_>) -> Option<(Raw<'_>, Time)> {
    full_clock(cell).or_else(|| {
        let (length, time) = other_clock(cell.bytes())?;
        Some((cell.first(length), time))
    })
}

/// As American spreadsheets write it: `8:05:00 AM`, or an hour of one digit.
#[inline(never)]
fn other_clock(text: &[u8]) -> Option<(usize, Time)> {
    let (text, afternoon) = match text {
        [text @ .., b' ', half @ (b'A' | b'P'), b'M'] => (text, Some(*half == b'P')),
        text => (text, None),
    };
    let digit = |byte: u8| byte.is_ascii_digit().then(|| byte - b'0');
    let two = |tens, ones| Some(digit(tens)? * 10 + digit(ones)?);
    let (text, minute, second) = match *text {
        [ref text @ .., b':', a, b, b':', c, d] => (text, two(a, b)?, two(c, d)?),
        [ref text @ .., b':', a, b] => (text, two(a, b)?, 0),
        _ => return None,
    };
    let (before, hour) = match *text {
        [ref before @ .., a @ b'0'..=b'9', b] => (before, two(a, b)?),
        [ref before @ .., a] => (before, digit(a)?),
        [] => return None,
    };
    let hour = match (afternoon, hour) {
        (None, _) => hour,
        (Some(afternoon), 1..=12) => hour % 12 + 12 * u8::from(afternoon),
        _ => return None,
    };
    Some((before.len(), Time::new(hour, minute, second)?))
}

/// `HH:MM:SS` or `HH:MM`, read as one word.
#[inline(always)]
pub(crate) fn full_clock(cell: Raw<'_>) -> Option<(Raw<'_>, Time)> {
    let last = match cell.text.get(cell.end.wrapping_sub(8)..cell.end) {
        Some(last) => u64::from_le_bytes(*last.first_chunk()?),
        None => cell.bytes().iter().fold(0, |last, &byte| last >> 8 | u64::from(byte) << 56),
    };
    let length = cell.end - cell.start;
    let (clock, length) = if length > 5 && (last >> 16) as u8 == b':' {
        (last, length.checked_sub(8)?)
    } else {
        (last >> 24 | u64::from_le_bytes(*b"\0\0\0\0\0:00"), length.checked_sub(5)?)
    };
    let digits = clock ^ u64::from_le_bytes(*b"00:00:00");
    // A byte above its limit carries into its high bit.
    let room = u64::from_le_bytes([2, 9, 0, 5, 9, 0, 5, 9].map(|limit| 0x7f - limit));
    if (digits.wrapping_add(room) | digits) & 0x8080_8080_8080_8080 != 0 {
        return None;
    }
    // The hour, minute and second, in bytes 0, 3 and 6.
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_0000_ff00_00ff;
    let rest = pairs.wrapping_mul(60 << 24 | 1) >> 48;
    let seconds = (pairs & 0xff) * 3600 + rest;
    (seconds < 86_400).then(|| (cell.first(length), Time::MIDNIGHT.wrapping_add(seconds as i64)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use record_parse::cell::parse_timestamp;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_usual_clock_is_the_rules(text in "[0-2/]?[0-9:](:[0-6][0-9é]){1,2}( [AP]M)?") {
            let rule = parse_timestamp(&text).ok().map(|stamp| stamp.time);
            for before in ["", "1:2:3:,"] {
                let within = format!("{before}{text}");
                let found = clock(Raw { start: before.len(), ..Raw::of(&within) });
                let found = found.filter(|(before, _)| before.bytes().is_empty());
                prop_assert_eq!(found.map(|(_, time)| time), rule);
            }
        }
    }
}
