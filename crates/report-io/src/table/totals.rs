//! Telling a row of totals from a row of data.

use super::row::{Column, Row};
use crate::Notes;
use crate::text::{quote, same};

/// Whether the row is to be left out. `names` are the columns that name things, the person first,
/// and `cells` is the whole row.
#[inline]
pub(super) fn is_total<'a>(
    row: &Row<'a>,
    names: &[Column],
    mut cells: impl Iterator<Item = &'a str>,
    notes: &mut Notes,
) -> bool {
    let label =
        names.iter().filter_map(|&column| row.text(column)).find(|name| has_label(name)).or_else(
            || {
                let Some(person) = row.text(names.first().copied()) else {
                    return cells.find(|cell| has_label(cell));
                };
                let label = cells.find(|cell| is_label(cell))?;
                // A total row may count the people, where others name one.
                if same(person, "all") || !person.contains(char::is_alphabetic) {
                    return Some(label);
                }
                // Beside a name it may as well be a product or a customer.
                notes.warn("possible-total", row.line, || {
                format!(
                    "the row says {} and is counted; if it is a total, leave it out with --where",
                    quote(label)
                )
            });
                None
            },
        );
    label
        .inspect(|label| {
            notes.warn("total-row", row.line, || format!("left out the total row {}", quote(label)))
        })
        .is_some()
}

/// The label and nothing else.
#[inline(always)]
fn is_label(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'T' | b't' | b'S' | b's' | b'G' | b'g', _, _, _, .., b'L' | b'l' | b'S' | b's' | b':']
    ) && ["total", "totals", "subtotal", "sub-total", "grand total"]
        .iter()
        .any(|label| text.trim_end_matches(':').eq_ignore_ascii_case(label))
}

/// `Total`, `North Total`, `**Subtotal**`, `Total for March`.
#[inline(always)]
fn has_label(text: &str) -> bool {
    // Every name of every row comes here, so most must leave before being split.
    let (first, last) = (text.bytes().next(), text.bytes().next_back());
    (matches!(first, Some(b'T' | b't' | b'S' | b's' | b'!'..=b'/' | b':'..=b'@' | b'[' | b'_'))
        || matches!(
            last,
            Some(b'L' | b'l' | b'S' | b's' | b'!'..=b'/' | b':'..=b'@' | b']' | b'_')
        ))
        && starts_or_ends_with_label(text)
}

fn starts_or_ends_with_label(text: &str) -> bool {
    let words = [text.split_whitespace().next(), text.split_whitespace().next_back()];
    words
        .into_iter()
        .flatten()
        .any(|word| is_label(word.trim_matches(|c: char| c.is_ascii_punctuation())))
}
