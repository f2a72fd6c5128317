//! The columns of a block by their roles, as a tool gets them.

use std::ops::RangeInclusive;

use record_parse::Expected;
use record_parse::cell::{Decimal, Unit};

use super::plan::Plan;
use super::spelling::Spelling;
use crate::column::{Amount, Amounts, Lengths, Name, Names, Seconds, Times, When};
use crate::layout::{Column, Header, Holds, Mark, Role, Rows};
use crate::notes::Notes;
use crate::problem::Problem;
use crate::question::Question;
use crate::select::{Failures, Fates, Filter, Filtering, Totals};
use crate::text::quote;
use crate::time::{Calendar, Day, Moment, named_unit};
use crate::warning;

/// A tool's side of one thread's work on a table.
pub trait Sink: Send {
    /// Takes a block. It counts the rows that are kept by [`Fates::count`], and may look at the others.
    fn add(&mut self, columns: Columns<'_>, fates: &mut Fates, notes: &mut Notes);
}

/// One thread's reader for each role of a plan, by what its column holds.
#[derive(Default)]
pub(super) struct Readers {
    /// The person's is the first.
    pub names: Vec<(Role, Names)>,
    pub amounts: Vec<(Role, Amounts)>,
    pub times: Vec<(Role, Times)>,
    pub lengths: Vec<(Role, Lengths)>,
}

impl Readers {
    pub(super) fn new(
        plan: &Plan,
        header: &Header,
        spelling: &Spelling,
        keeps_placeholders: bool,
    ) -> Self {
        let mut readers = Self::default();
        for &(role, column) in &plan.roles.0 {
            match role.holds {
                Holds::Names => {
                    let is_person = readers.names.is_empty() && !keeps_placeholders;
                    readers.names.push((role, Names::new(column).with_placeholders(is_person)));
                }
                Holds::Money | Holds::Numbers => {
                    readers.amounts.push((role, Amounts::new(column, spelling.mark(column))));
                }
                Holds::Dates | Holds::Times => {
                    readers.times.push((role, Times::new(column, spelling.calendar.clone())));
                }
                Holds::Lengths => {
                    let unit = find(&plan.units, role).copied().or(named_unit(header.name(column)));
                    let lengths =
                        Lengths::new(column, unit.unwrap_or(Unit::Seconds), spelling.mark(column));
                    readers.lengths.push((role, lengths));
                }
                Holds::Ids | Holds::Text => {}
            }
        }
        readers
    }

    pub(super) fn people(&self) -> &[Name] {
        self.names.first().map_or(&[], |(_, names)| &names.values)
    }

    /// Empty if the table has no money.
    pub(super) fn money(&self) -> &[Amount] {
        let money = self.amounts.iter().find(|(role, _)| role.holds == Holds::Money);
        money.map_or(&[], |(_, amounts)| &amounts.values)
    }
}

/// The numbers and the times that give a date are read for every row of data, and the
/// other columns for the rows that are kept. A role that has no column has only empty cells.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    pub rows: Rows<'a>,
    pub calendar: &'a Calendar,
    /// The conditions of `--where`, and for each row those that it fails.
    pub filter: &'a Filter,
    pub failures: &'a [Failures],
    pub(super) refunds: &'a Filtering<'a>,
    pub(super) kinds: &'a [Filtering<'a>],
    pub(crate) days: &'a [Option<Day>],
    pub(super) totals: &'a Totals,
    pub(super) readers: &'a Readers,
    /// The decimal mark of the money.
    pub(crate) mark: Mark,
    pub(super) in_order: &'a dyn Fn(&mut dyn FnMut()),
}

fn find<T>(readers: &[(Role, T)], role: Role) -> Option<&T> {
    readers.iter().find_map(|(own, reader)| (*own == role).then_some(reader))
}

impl<'a> Columns<'a> {
    /// A row's date: that in the column of dates, or else that of its first time.
    #[inline]
    pub fn day(&self, row: usize) -> Option<Day> {
        *self.days.get(row)?
    }

    /// Whether a row has one of these days. It takes no branch, which unsorted rows would make a guess.
    #[inline]
    pub fn is_within(&self, days: &RangeInclusive<Day>, row: usize) -> bool {
        let day = self.day(row).map_or(0, Day::number);
        (days.start().number() <= day) & (day <= days.end().number())
    }

    /// Takes `step` once the blocks above have taken theirs, unless one of them has ended the run.
    pub(crate) fn in_order<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        let (mut step, mut result) = (Some(step), None);
        (self.in_order)(&mut || result = step.take().map(|step| step()));
        result
    }

    /// Whether a row is a total, for whichever reason it is left out.
    #[inline]
    pub fn is_total(&self, row: usize) -> bool {
        self.totals.has(row)
    }

    /// Whether a row that is kept meets the plan's `refunds`.
    #[inline]
    pub fn is_refund(&self, row: usize) -> bool {
        self.refunds.holds(row) == Some(true)
    }

    /// The position of the first of the plan's `kinds` that a kept row meets.
    pub fn kind(&self, row: usize) -> Option<usize> {
        self.kinds.iter().position(|kind| kind.passes(row) == Some(true))
    }

    pub fn names(&self, role: Role) -> NameColumn<'a> {
        let names = find(&self.readers.names, role);
        NameColumn { values: names.map_or(&[], |it| &it.values), names }
    }

    pub fn numbers(&self, role: Role) -> NumberColumn<'a> {
        self.numbers_of(find(&self.readers.amounts, role))
    }

    /// The numbers in one of several columns that have the same role.
    pub fn numbers_in(&self, column: Column) -> NumberColumn<'a> {
        self.numbers_of(
            self.readers.amounts.iter().map(|(_, it)| it).find(|it| it.rule.column == column),
        )
    }

    fn numbers_of(&self, amounts: Option<&'a Amounts>) -> NumberColumn<'a> {
        let column = amounts.map_or(Column(0), |it| it.rule.column);
        NumberColumn { values: amounts.map_or(&[], |it| &it.values), column, rows: self.rows }
    }

    pub fn times(&self, role: Role) -> TimeColumn<'a> {
        let times = find(&self.readers.times, role);
        let column = times.map_or(Column(0), |it| it.rule.column);
        TimeColumn { values: times.map_or(&[], |it| &it.values), column, rows: self.rows }
    }

    pub fn lengths(&self, role: Role) -> LengthColumn<'a> {
        let lengths = find(&self.readers.lengths, role);
        let column = lengths.map_or(Column(0), |it| it.column);
        LengthColumn { values: lengths.map_or(&[], |it| &it.values), column, rows: self.rows }
    }
}

#[derive(Clone, Copy)]
pub struct NameColumn<'a> {
    values: &'a [Name],
    names: Option<&'a Names>,
}

impl<'a> NameColumn<'a> {
    /// It is cheaper to look things up by than the text.
    #[inline]
    pub fn get(&self, row: usize) -> Name {
        self.values.get(row).copied().unwrap_or(Name::NOBODY)
    }

    /// All its texts so far, by their numbers.
    pub fn texts(&self) -> &'a [Box<str>] {
        self.names.map_or(&[], Names::texts)
    }

    /// `None` if the cell is empty.
    pub fn text(&self, row: usize) -> Option<&'a str> {
        let name = Some(self.get(row)).filter(|&name| name != Name::NOBODY)?;
        Some(&self.names?.texts()[name.0 as usize])
    }
}

#[derive(Clone, Copy)]
pub struct NumberColumn<'a> {
    values: &'a [Amount],
    column: Column,
    rows: Rows<'a>,
}

impl NumberColumn<'_> {
    /// `None` if the cell is empty or is no number.
    #[inline]
    pub fn value(&self, row: usize) -> Option<Decimal> {
        self.values.get(row)?.value()
    }

    /// `None` if the cell is empty.
    #[inline]
    pub fn get(&self, row: usize) -> Result<Option<Decimal>, Problem> {
        match self.values.get(row) {
            Some(amount) if amount.value().is_none() && !amount.is_empty() => {
                Err(self.problem(row))
            }
            _ => Ok(self.value(row)),
        }
    }

    #[cold]
    fn problem(&self, row: usize) -> Problem {
        let row = self.rows.row(row);
        row.problem(self.column, format!("{} is not plainly a number", row.quote(self.column)))
            .help("correct it, or set its decimal mark with --decimal point or --decimal comma")
    }
}

#[derive(Clone, Copy)]
pub struct TimeColumn<'a> {
    values: &'a [When],
    column: Column,
    rows: Rows<'a>,
}

impl TimeColumn<'_> {
    #[inline]
    pub fn value(&self, row: usize) -> When {
        self.values.get(row).copied().unwrap_or_default()
    }

    /// `None` if the cell is empty. A workbook's date with no time raises a question.
    #[inline]
    pub fn get(&self, row: usize, notes: &mut Notes) -> Result<Option<Moment>, Problem> {
        if matches!(self.value(row), When::Midnight(_)) {
            self.ask_about_midnight(row, notes);
        }
        self.moment(row)
    }

    #[cold]
    fn ask_about_midnight(&self, row: usize, notes: &mut Notes) {
        let row = self.rows.row(row);
        let (cell, header) = (row.quote(self.column), quote(row.header.name(self.column)));
        let text =
            format!("{cell} under {header} has no time of day; fill it in, unless it is midnight");
        let question = Question::new(warning::NO_TIME, text).or_allow("it is midnight");
        notes.ask_about(&header, row.line(), question);
    }

    /// The same, but that such a date is midnight.
    #[inline]
    pub fn moment(&self, row: usize) -> Result<Option<Moment>, Problem> {
        match self.value(row) {
            When::On(_) => Err(self.rows.row(row).unexpected(self.column, Expected::Time)),
            when => Ok(when.moment()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct LengthColumn<'a> {
    values: &'a [Seconds],
    column: Column,
    rows: Rows<'a>,
}

impl LengthColumn<'_> {
    /// In seconds, or `None` if the cell is empty.
    #[inline]
    pub fn get(&self, row: usize, notes: &mut Notes) -> Result<Option<u32>, Problem> {
        match self.values.get(row) {
            Some(&Seconds::Some(seconds)) => Ok(Some(seconds)),
            None | Some(Seconds::Empty) => Ok(None),
            Some(&fault) => self.refuse(fault, row, notes).map(|()| None),
        }
    }

    /// Asks which reading is meant if there are two, and fails if there is none.
    #[cold]
    fn refuse(&self, fault: Seconds, row: usize, notes: &mut Notes) -> Result<(), Problem> {
        let row = self.rows.row(row);
        match fault {
            Seconds::Ambiguous => {
                let (cell, header) = (row.quote(self.column), quote(row.header.name(self.column)));
                let text =
                    format!("{cell} under {header} reads two ways. Which is the decimal mark?");
                let question = Question::new(warning::DECIMAL_ASSUMED, text)
                    .answer("a point", ["--decimal", "point"])
                    .answer("a comma", ["--decimal", "comma"]);
                notes.ask(row.line(), question);
                Ok(())
            }
            Seconds::TooMany => Err((row.problem(self.column, "this is over a century"))
                .help("correct it, or name it with --missing")),
            _ => Err(row.unexpected(self.column, Expected::Duration)),
        }
    }
}
