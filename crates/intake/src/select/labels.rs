//! What a total row is called, and finding the few rows that have such a label or an error value.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::column::{Dictionary, Keys};
use crate::source::{Block, Cell, CellSearch};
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

/// The English word for a total may stand anywhere in a label. Error values start with `#`.
static SEARCH: LazyLock<CellSearch> = LazyLock::new(|| {
    CellSearch::new(&[GRAND_TOTALS, TOTALS, SUBTOTALS, &["#"]].concat(), *b"otal")
});

/// Every row could be a total or hold an error value, and nearly none is or does.
#[derive(Default)]
pub(crate) struct LabelSearch {
    verdicts: Dictionary<bool>,
    /// The rows of the last block in which some cell is a label or an error value, in order.
    pub rows: Vec<usize>,
}

impl LabelSearch {
    /// What a text must be searched for while it is split.
    pub(crate) fn words() -> &'static CellSearch {
        &SEARCH
    }

    pub(crate) fn run(&mut self, block: &Block) {
        let is_sought = |cell: Cell<&str>| {
            cell.is_broken() || matches!(cell, Cell::Text(text) if is_total_label(text))
        };
        self.rows.clear();
        let rule = &mut |index| {
            let (row, position) = block.locate(index as u32);
            is_sought(block.row(row).get(position))
        };
        Keys::in_steps(block.all_cells(), &Vec::from_iter(block.found_cells()), |keys| {
            let verdicts = keys.rows.iter().zip(self.verdicts.values(keys, rule));
            let sought = verdicts.filter(|&(_, &is_sought)| is_sought);
            self.rows.extend(sought.map(|(&index, _)| block.locate(index).0));
        });
        let has_one = |&row: &usize| block.row(row).filled().any(|(_, cell)| is_sought(cell));
        self.rows.extend(block.stored_rows().filter(has_one));
        self.rows.sort_unstable();
        self.rows.dedup();
    }

    /// Adds the rows into which an error value has been filled down.
    pub(crate) fn add_filled_rows(&mut self, block: &Block) {
        let sources = self.rows.len();
        for (position, from) in block.filled_columns() {
            // The row beyond the last holds the cells that come from an earlier block.
            for source in
                (0..sources).map(|at| self.rows[at]).chain([from.len() - 1]).collect::<Vec<_>>()
            {
                if block.row(source).get(position).is_broken() {
                    self.rows.extend((0..block.len()).filter(|&row| from[row] as usize == source));
                }
            }
        }
    }
}

/// The label that is the whole cell, apart from a count or a colon.
pub(super) fn whole(text: &str) -> Option<Label> {
    if !SEARCH.may_start(text) {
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

/// Whether the word for a total starts what may be a name: `Total Quality Ltd`, not `Total for March`.
pub(super) fn may_start_name(text: &str) -> bool {
    let mut words = without_count(text).split_whitespace();
    words.next().is_some_and(|first| same(first, "total"))
        && words.next().is_some_and(|second| second.starts_with(char::is_uppercase))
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
pub(crate) fn group_name(text: &str) -> Option<&str> {
    let (name, count) = text.strip_suffix(')')?.rsplit_once(" (")?;
    count.parse::<u32>().ok().map(|_| name)
}

/// `Jo`, from `Jo Ergebnis` or `Somme Jo`: how Excel labels a subtotal in other languages.
pub(crate) fn beside_label(text: &str) -> Option<&str> {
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

#[test]
fn no_label_is_overlooked() {
    let words = [GRAND_TOTALS, TOTALS, SUBTOTALS, &["#N/A", "#NV", "#¡REF!", "#Н/Д"]].concat();
    let spelt = "TOTAL|\"Sum\"|\u{a0}Gesamt|Итого:|Total for March|Jo Total|\t#N/A| \tSum|\u{2003}Sum|    Sum";
    let labels = words.into_iter().chain(spelt.split('|')).map(|cell| (cell, 65));
    for (cell, found) in labels.chain(["Acme", "South", "Sum Lee", "Totally"].map(|it| (it, 0))) {
        // At every place among 64 bytes, and in a row that the grammar reads.
        let row = |length| format!("Ann{},{cell},5\n", "e".repeat(length));
        let rows = (0..64).map(row).collect::<String>() + &format!("27\",{cell},5\n");
        let table = crate::testing::Table::searched(&format!("a,b,c\n{rows}"), &SEARCH);
        let mut search = LabelSearch::default();
        search.run(&table.block);
        assert_eq!(search.rows.len(), found, "{cell}");
    }
}
