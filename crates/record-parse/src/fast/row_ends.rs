//! Finding where the last whole row of a block ends, without parsing its rows.

use memchr::{memchr, memrchr_iter, memrchr2};

use crate::delimited::Delimiter;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// The length of the whole rows that start `lines`, which end with a line end.
pub(crate) fn whole_rows(lines: &[u8], delimiter: Delimiter) -> usize {
    if memchr(b'"', lines).is_none() {
        return lines.len();
    }
    let mut unsearched = lines;
    for anchor in memrchr_iter(b'"', lines).filter(|&quote| is_anchor(lines, quote, delimiter)) {
        if let Some(end) = last_row_end(unsearched, anchor + 1, delimiter) {
            return end;
        }
        unsearched = &lines[..=anchor];
    }
    last_row_end(unsearched, 0, delimiter).unwrap_or(0)
}

/// Whether what follows this quote is outside quotes, whatever came before. Such a quote can
/// neither open a cell nor be half of a doubled one, so it closes a cell or is text.
fn is_anchor(lines: &[u8], quote: usize, delimiter: Delimiter) -> bool {
    let before = &lines[..quote];
    before.last().is_some_and(|byte| ![delimiter as u8, b'\n', b'\r', b' ', b'"'].contains(byte))
        && !before.ends_with(BOM)
        && lines.get(quote + 1) != Some(&b'"')
}

/// The end of the last row, found by visiting each quote after `outside`, which is in no quotes.
fn last_row_end(lines: &[u8], mut outside: usize, delimiter: Delimiter) -> Option<usize> {
    let mut row_end = None;
    loop {
        let quote = next_quote(lines, outside);
        if let Some(end) = memrchr2(b'\n', b'\r', &lines[outside..quote.unwrap_or(lines.len())]) {
            row_end = Some(outside + end + 1);
        }
        let last_quote = match quote {
            Some(quote) if opens_cell(&lines[..quote], delimiter) => closing_quote(lines, quote),
            text => text,
        };
        match last_quote {
            Some(quote) => outside = quote + 1,
            None => return row_end,
        }
    }
}

/// Whether a quote after `before` stands at the start of a cell, but for padding.
fn opens_cell(before: &[u8], delimiter: Delimiter) -> bool {
    let padding = before.iter().rev().take_while(|&&byte| byte == b' ').count();
    let before = &before[..before.len() - padding];
    let before = before.strip_suffix(BOM).unwrap_or(before);
    before.last().is_none_or(|byte| [delimiter as u8, b'\n', b'\r'].contains(byte))
}

fn closing_quote(lines: &[u8], opening: usize) -> Option<usize> {
    let mut quote = next_quote(lines, opening + 1)?;
    while lines.get(quote + 1) == Some(&b'"') {
        quote = next_quote(lines, quote + 2)?;
    }
    Some(quote)
}

fn next_quote(lines: &[u8], from: usize) -> Option<usize> {
    memchr(b'"', &lines[from..]).map(|at| from + at)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::fast::samples::seeded())]

        #[test]
        fn starting_near_the_end_finds_what_a_whole_scan_does(
            text in "([a\",;\r\n \t\u{feff}¿]|\"|,\"|a\"){0,30}[\r\n]",
            delimiter in prop::sample::select(&[Delimiter::Comma, Delimiter::Tab]),
        ) {
            let plain = last_row_end(text.as_bytes(), 0, delimiter).unwrap_or(0);
            prop_assert_eq!(whole_rows(text.as_bytes(), delimiter), plain);
        }
    }
}
