//! Totals that stand in the column of people, under a name that no list of labels has.

use foldhash::HashSet;

use super::labels;
use super::sums::Sums;
use crate::column::Names;
use crate::notes::Notes;
use crate::question::Question;
use crate::text::quote;
use crate::warning;

/// The names that were counted in a column, each with its first line, in that order.
pub(crate) struct CountedNames<'a> {
    names: Vec<(u64, &'a str)>,
    header: String,
}

impl<'a> CountedNames<'a> {
    pub(crate) fn by(threads: impl Iterator<Item = &'a Names>, header: String) -> Self {
        let mut names: Vec<_> = threads.flat_map(Names::counted).collect();
        names.sort_unstable();
        let mut seen = HashSet::default();
        names.retain(|&(_, name)| seen.insert(name));
        Self { names, header }
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(super) fn first_on(&self, line: u64) -> Option<&'a str> {
        self.names.iter().find_map(|&(first, name)| (first == line).then_some(name))
    }

    /// A last row with a name of its own and the sum of all the others is seldom a sale.
    pub(crate) fn ask_of_last_row(&self, sums: &Sums, notes: &mut Notes) {
        let Some(line) = sums.last_line_if_sum() else { return };
        if let Some(name) = self.first_on(line) {
            let text = format!("{} equals the sum of all other rows; is it a total?", quote(name));
            notes.ask(line, self.question(text, &[name]));
        }
    }

    pub(crate) fn ask_of_subtotals(&self, notes: &mut Notes) {
        let all: HashSet<_> = self.names.iter().map(|&(_, name)| name).collect();
        let group_of = |name| labels::group_name(name).or_else(|| labels::beside_label(name));
        let is_subtotal = |name| group_of(name).is_some_and(|group| all.contains(group));
        let (lines, subtotals): (Vec<_>, Vec<_>) =
            self.names.iter().copied().filter(|&(_, name)| is_subtotal(name)).unzip();
        if let Some((&line, name)) = lines.first().zip(subtotals.first()) {
            let text = format!("{} looks like a subtotal; is it one?", quote(name));
            notes.ask(line, self.question(text, &subtotals));
        }
    }

    /// Asks whether the rows with these names are totals.
    pub(super) fn question(&self, text: String, totals: &[&str]) -> Question {
        let leave_out = |name| ["--where".to_owned(), format!("{}!={name}", self.header)];
        Question::new(warning::POSSIBLE_TOTAL, text)
            .answer("yes: leave it out, with any like it", totals.iter().flat_map(leave_out))
            .or_allow("no: count every row")
    }
}
