//! What a total row is called.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::fast::glance::starts_notably;
use crate::text::same;
use crate::words::{ENGLISH_TOTALS, GRAND_TOTALS, STATISTICS, SUBTOTALS, TOTALS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    /// Of the whole table.
    Grand,
    /// Of the table or of a part: only its place tells.
    Bare,
    Part,
}

/// The label that is the whole cell, apart from a count or a colon.
pub(super) fn whole(text: &str) -> Option<Label> {
    if !starts_notably(text) {
        return None;
    }
    static LABELS: LazyLock<HashMap<&str, Label>> = LazyLock::new(|| {
        let lists = [(GRAND_TOTALS, Label::Grand), (TOTALS, Label::Bare), (SUBTOTALS, Label::Part)];
        lists.iter().flat_map(|&(words, label)| words.iter().map(move |&it| (it, label))).collect()
    });
    LABELS.get(&*without_count(text).to_lowercase()).copied()
}

/// Likewise, or the English word at either end: `North Total`, `**Subtotal**`, `Total for March`.
/// Other languages' words do not count there, since people have such names.
pub(super) fn within(text: &str) -> Option<Label> {
    whole(text).or_else(|| {
        text.as_bytes()
            .windows(5)
            .find(|word| word[1] | 0x20 == b'o' && word.eq_ignore_ascii_case(b"total"))?;
        let text = without_count(text);
        let ends = [text.split_whitespace().next(), text.split_whitespace().next_back()];
        let is_bare = |c: char| c.is_ascii_punctuation() || c == ' ';
        let has_word = ends.into_iter().flatten().any(|it| is_english(it.trim_matches(is_bare)));
        has_word.then(|| whole(text.trim_matches(is_bare)).unwrap_or(Label::Part))
    })
}

pub(crate) fn is_total_label(text: &str) -> bool {
    within(text).is_some()
}

pub(super) fn is_english(text: &str) -> bool {
    ENGLISH_TOTALS.iter().any(|word| same(without_count(text), word))
}

/// `Total`, from `Total:`, `Total (2 records)` or `Total: 12`.
fn without_count(text: &str) -> &str {
    let start = text.find(['(', '（', ':', '：']).or(text.rfind(' ')).unwrap_or(text.len());
    let count = text[start..].trim_start_matches(['(', '（', ':', '：', ' ']);
    let is_count = count.is_empty() || count.starts_with(|c: char| c.is_ascii_digit());
    if is_count { text[..start].trim_end() } else { text }
}

/// `Ines Vale`, from `Ines Vale (2)`: how a grouped report heads a group and its subtotal.
pub(super) fn group_name(text: &str) -> Option<&str> {
    let (name, count) = text.strip_suffix(')')?.rsplit_once(" (")?;
    count.parse::<u32>().ok().map(|_| name)
}

/// `Jo`, from `Jo Ergebnis` or `Somme Jo`: how Excel labels a subtotal in other languages.
pub(super) fn beside_label(text: &str) -> Option<&str> {
    let before = text.rsplit_once(' ').filter(|(_, last)| whole(last).is_some());
    let after = text.split_once(' ').filter(|(first, _)| whole(first).is_some());
    before.map(|(name, _)| name).or(after.map(|(_, name)| name))
}

/// `Avg` or the like, which is a label only below a total.
pub(super) fn statistic(text: &str) -> Option<Label> {
    STATISTICS.iter().any(|word| text.eq_ignore_ascii_case(word)).then_some(Label::Part)
}

#[test]
fn other_languages_count_only_as_the_whole_cell() {
    for (text, label) in [
        ("Grand Total (2 records)", Some(Label::Grand)),
        ("**Grand Total**", Some(Label::Grand)),
        ("ИТОГО:", Some(Label::Bare)),
        ("Sum: 12", Some(Label::Bare)),
        ("合计（3）", Some(Label::Bare)),
        ("North Total (5)", Some(Label::Part)),
        ("Total for March", Some(Label::Part)),
        ("Sum Lee", None),
        ("Anna Summe", None),
        ("Sum (Kowloon)", None),
        ("Totally Bob", None),
    ] {
        assert_eq!(within(text), label, "{text}");
    }
}
