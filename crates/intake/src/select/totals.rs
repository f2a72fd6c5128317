//! The pass that tells a row of totals from a row of data, by its label or by its value.
//!
//! Totals are known even if a filter drops them, since they are no part of any sum.

use record_parse::cell::Decimal;

use super::fates::Fates;
use super::labels::{self, Label};
use super::merged::MergedLines;
use super::sums::Sums;
use crate::column::Amount;
use crate::layout::{Column, Row, Rows};
use crate::ledger::Reason;
use crate::notes::Notes;
use crate::question::Question;
use crate::source::Cell;
use crate::text::same;
use crate::warning;
use crate::words::{CUSTOMERS, Heading};

/// What a table's totals are known by.
#[derive(Default)]
pub(crate) struct TotalRules {
    /// The columns that name things, the person first.
    pub names: Vec<Column>,
    pub money: Option<Column>,
    pub filled_down: Vec<Column>,
    /// Those of them that are filled only within merged cells.
    pub merged: Vec<(Column, MergedLines)>,
    /// Whether a row with no person is left out.
    pub needs_name: bool,
    /// No row is a total.
    pub is_off: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Total {
    /// It has a label in this column beside a name, where that may be a product or a customer.
    Possibly(Column),
    Labelled(Column),
    /// It has a word for a total within its name, which may be a firm's, and no sum proves it.
    Unproven(Column),
    /// It has no label and no name, and the value of the rows above.
    Unlabelled,
}

/// The rows of a block that are totals, or may be, in order.
#[derive(Default)]
pub(crate) struct Totals(pub(super) Vec<(usize, Total)>);

/// What has been read of a block before its totals are looked for.
#[derive(Clone, Copy)]
pub(crate) struct TotalClues<'a> {
    pub rows: Rows<'a>,
    pub data: &'a [u32],
    /// The rows that may have a label, in order.
    pub labelled: &'a [usize],
    /// The rows that name nobody, in order, if the rules look at those.
    pub nameless: &'a [u32],
    /// Empty if the table has no money.
    pub amounts: &'a [Amount],
}

impl TotalClues<'_> {
    /// The place among the data of each row that could be a total, and whether it may have a label.
    fn candidates(self) -> impl Iterator<Item = (usize, bool)> {
        let (mut labelled, mut nameless) =
            (self.labelled.iter().peekable(), self.nameless.iter().peekable());
        let mut data = self.data.iter().enumerate();
        std::iter::from_fn(move || {
            while labelled.peek().is_some() || nameless.peek().is_some() {
                let (at, &row) = data.next()?;
                while labelled.next_if(|&&other| other < row as usize).is_some() {}
                let has_label = labelled.next_if_eq(&&(row as usize)).is_some();
                if nameless.next_if_eq(&&row).is_some() || has_label {
                    return Some((at, has_label));
                }
            }
            None
        })
    }
}

impl Totals {
    /// Finds them, and adds the other rows to the sums.
    pub(crate) fn find(&mut self, rules: &TotalRules, clues: TotalClues<'_>, sums: &mut Sums) {
        self.0.clear();
        let TotalClues { rows, data, amounts, .. } = clues;
        let value = |row: &u32| amounts.get(*row as usize)?.value();
        let details = |row: &u32| rules.details(&rows.row(*row as usize));
        // The rows from `added` on are not yet in the sums. `last` is the last that is no total.
        let (mut added, mut last) = (0, None);
        let (mut candidates, mut next) = (clues.candidates().peekable(), 0);
        loop {
            // An average may follow a total, even where rows with no name are no candidates.
            let follows = data.get(next).is_some_and(|&row| {
                let row = rows.row(row as usize);
                sums.is_just_below_total(&row) && !rules.is_named(&row)
            });
            let listed = candidates.next_if(|&(at, _)| at == next || !follows);
            let place = listed.or(follows.then_some((next, false)));
            let Some((at, has_label)) = place.filter(|_| !rules.is_off) else { break };
            next = at + 1;
            sums.add(data[added..at].iter().filter_map(value));
            last = data[added..at].last().or(last);
            added = at;
            let index = data[at] as usize;
            let candidate =
                PossibleTotal { row: rows.row(index), value: value(&data[at]), has_label, sums };
            let found = match has_label && rules.is_named(&candidate.row) {
                true => rules.of_named(&candidate),
                false => rules.of_nameless(&candidate, || last.map_or(sums.last_details, details)),
            };
            if let Some((label, total)) = found {
                self.0.push((index, total));
                if self.has(index) {
                    sums.note_total(rows.row(index).line(), label, value(&data[at]));
                    added += 1;
                }
            }
        }
        sums.add(data[added..].iter().filter_map(value));

        if !rules.filled_down.is_empty() {
            sums.last_details = data[added..].last().or(last).map_or(sums.last_details, details);
        }
        if rules.money.is_some() {
            let mut others = data.iter().rev().filter(|&&row| !self.has(row as usize));
            let last = others.find_map(|row| Some((value(row)?, rows.row(*row as usize).line())));
            sums.last = last.map(|(value, line)| (line, value)).or(sums.last);
        }
    }

    /// Whether the row is surely a total.
    #[inline]
    pub(crate) fn has(&self, row: usize) -> bool {
        let found = self.0.binary_search_by_key(&row, |&(row, _)| row);
        found.is_ok_and(|at| !matches!(self.0[at].1, Total::Possibly(_)))
    }

    /// Leaves out those that are still kept, and asks about those that are in doubt.
    pub(crate) fn leave_out(&self, rows: Rows<'_>, fates: &mut Fates, notes: &mut Notes) {
        for &(index, total) in self.0.iter().filter(|(row, _)| fates.of(*row).is_kept()) {
            let (Total::Possibly(label) | Total::Unproven(label)) = total else { continue };
            let row = rows.row(index);
            let text = format!(
                "the row says {}, and no sum proves it a total; is it one?",
                row.quote(label)
            );
            let condition = format!("{}!={}", rows.header.typed(label), row.cell(label).text());
            let question = Question::new(warning::POSSIBLE_TOTAL, text)
                .answer("yes: leave it out", ["--where".to_owned(), condition]);
            let (subject, question) = match total {
                Total::Possibly(_) => ("counted", question.or_allow("no: count it")),
                _ => ("left out", question.answer("no: count every such row", ["--keep-totals"])),
            };
            notes.ask_about(subject, row.line(), question);
        }
        fates.leave_out_among(self.0.iter().map(|&(row, _)| row), Reason::Total, |row| {
            self.has(row)
        });
    }
}

/// A row that names nobody, or that may have a label.
struct PossibleTotal<'a> {
    row: Row<'a>,
    value: Option<Decimal>,
    has_label: bool,
    /// Of the rows above it.
    sums: &'a Sums,
}

impl PossibleTotal<'_> {
    fn rows_summed(&self) -> u64 {
        self.value.map_or(0, |value| self.sums.rows_adding_up_to(value))
    }

    /// Whether a label may be a name, such as `Total Quality Ltd`, and no sum proves it a total.
    fn may_be_name(&self, label: Column) -> bool {
        let text = self.row.cell(label).text();
        labels::whole(&text).is_none()
            && labels::may_start_name(&text)
            && self.value.is_some()
            && self.rows_summed() == 0
    }

    fn is_customer(&self, label: Column) -> bool {
        Heading::new(self.row.header.name(label)).has(CUSTOMERS)
    }

    /// The first cell that `recognize` takes for a label.
    fn label(&self, recognize: impl Fn(&str) -> Option<Label>) -> Option<(Label, Column)> {
        self.row.cells.filled().find_map(|(position, cell)| match cell {
            Cell::Text(text) => Some((recognize(text)?, Column(position))),
            _ => None,
        })
    }
}

impl TotalRules {
    /// Whether a row with no name and no label can be a total.
    pub(crate) fn looks_at_nameless(&self) -> bool {
        !self.is_off && (self.money.is_some() || !self.filled_down.is_empty())
    }

    fn is_named(&self, row: &Row<'_>) -> bool {
        self.names.first().is_some_and(|&person| !row.cell(person).is_empty())
    }

    fn of_named(&self, candidate: &PossibleTotal<'_>) -> Option<(Label, Total)> {
        let row = candidate.row;
        let labelled = |&column: &Column| Some((labels::within(&row.text(column)?)?, column));
        let (person, others) = self.names.split_first()?;
        if let Some((label, column)) = labelled(person) {
            let is_unproven = candidate.may_be_name(column);
            return Some((
                label,
                if is_unproven { Total::Unproven(column) } else { Total::Labelled(column) },
            ));
        }
        let in_names = others.iter().find_map(labelled);
        let (label, column) = in_names.or_else(|| candidate.label(labels::whole))?;
        let is_english = in_names.is_some() || labels::is_english(&row.cell(column).text());
        let person = row.text(*person).unwrap_or_default();
        // With no values to add up, a total row is one that counts people where others name one.
        let is_total = match self.money {
            _ if same(&person, "all") => true,
            Some(_) => candidate.rows_summed() > 0,
            None => is_english && (in_names.is_some() || !person.contains(char::is_alphabetic)),
        };
        match (is_total, is_english && !candidate.is_customer(column)) {
            (true, _) => Some((label, Total::Labelled(column))),
            (false, true) => Some((label, Total::Possibly(column))),
            (false, false) => None,
        }
    }

    /// `details_above` gives the [`details`](Self::details) of the last row of data.
    fn of_nameless(
        &self,
        candidate: &PossibleTotal<'_>,
        details_above: impl FnOnce() -> usize,
    ) -> Option<(Label, Total)> {
        let row = candidate.row;
        let is_filled_down = !self.filled_down.is_empty();
        // Where a row with no name is counted, `Cards (2)` may be just its kind.
        let is_grouped = self.needs_name && !is_filled_down;
        let may_name_group = is_grouped && row.cells.written().is_none_or(|it| it.contains(')'));
        let recognize = |text: &str| {
            labels::within(text)
                .or(labels::group_name(text).filter(|_| is_grouped).map(|_| Label::Part))
        };
        let labelled = (candidate.has_label || may_name_group).then(|| candidate.label(recognize));
        let labelled = labelled.flatten().or_else(|| {
            candidate.sums.is_just_below_total(&row).then(|| candidate.label(labels::statistic))?
        });
        if let Some((label, column)) = labelled {
            // The row will get the name above, and may be a sale to `Total Wine`.
            if is_filled_down && candidate.may_be_name(column) {
                return (!candidate.is_customer(column))
                    .then_some((label, Total::Unproven(column)));
            }
            return Some((label, Total::Labelled(column)));
        }
        // Under `--fill-down` a total lacks details that the rows of its group have.
        let is_total = match candidate.rows_summed() {
            0 => false,
            rows if is_filled_down => {
                let details = self.details(&row);
                details < details_above() || rows > 1 && details == 0
            }
            rows => rows > 1,
        };
        is_total.then_some((Label::Bare, Total::Unlabelled))
    }

    /// How many cells a row fills, apart from its amount and those that are filled down.
    fn details(&self, row: &Row<'_>) -> usize {
        let is_detail = |it: &Column| Some(*it) != self.money && !self.filled_down.contains(it);
        row.cells.filled().map(|(position, _)| Column(position)).filter(is_detail).count()
    }
}

#[test]
fn totals_are_known_by_label_or_by_sum() {
    let table = crate::testing::Table::of(
        "agent,item,value\nAnn,a,1\nBo,b,2\n,,3\n,Avg,1.5\n,c,7\nCy,Total,5\nDi,Summe,15\nJo Total,,0\n",
    );
    let mut amounts = crate::column::Amounts::new(Column(2), crate::layout::Mark::Assumed);
    amounts.read(table.rows(), &table.all());
    let names = vec![Column(0)];
    let rules =
        TotalRules { names, money: Some(Column(2)), needs_name: true, ..Default::default() };
    let (mut totals, mut sums) = (Totals::default(), Sums::default());
    let (rows, data, amounts) = (table.rows(), &table.all(), &amounts.values);
    let clues = TotalClues { rows, data, labelled: &[5, 6, 7], nameless: &[2, 3, 4], amounts };
    totals.find(&rules, clues, &mut sums);
    let [agent, item] = [0, 1].map(|position| Total::Labelled(Column(position)));
    let expected =
        [(2, Total::Unlabelled), (3, item), (5, Total::Possibly(Column(1))), (6, item), (7, agent)];
    assert_eq!(totals.0, expected);
    assert_eq!(sums.rows_adding_up_to(Decimal { units: 150, scale: 1 }), 4);
}
