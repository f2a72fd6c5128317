//! One table: a tool asks for columns, then reads the rows.

use std::sync::atomic::{AtomicU64, Ordering};

use record_parse::delimited::Delimiter;

use super::delimited;
use super::filter::Filter;
use super::header::Header;
use super::history::{History, Purpose};
use super::options::Condition;
use super::period::Period;
use super::roles::{self, DATE, Role};
use super::row::Column;
use super::select::{Batch, Selection};
use super::workbook::Sheet;
use crate::input::Stream;
use crate::text::quote;
use crate::{Notes, Options, Problem, Taken, Turn};

pub(super) enum Body {
    Text(Stream),
    Sheet(Box<Sheet>),
}

impl Body {
    pub(super) fn other_sheets(&self) -> Option<String> {
        if let Self::Sheet(sheet) = self { sheet.alternatives() } else { None }
    }
}

pub struct Table<'a> {
    name: String,
    body: Body,
    purpose: Purpose,
    selection: Selection<'a>,
    /// The roles that the tool has asked for, with their headers.
    taken: Vec<(&'static str, String)>,
    options: &'a Options,
    history: &'a mut History,
}

impl<'a> Table<'a> {
    pub(super) fn new(
        name: &str,
        header: Header,
        body: Body,
        purpose: Purpose,
        options: &'a Options,
        history: &'a mut History,
    ) -> Result<Self, Problem> {
        let placeholder = |text: &'a String| {
            let own = text.split_once('=').and_then(|(name, text)| {
                Some((Some(*header.positions(name.trim()).first()?), text.trim()))
            });
            own.unwrap_or((None, text.trim()))
        };
        let missing = options.table.missing.iter().map(placeholder).collect();
        let (positions, names, filter) = (Vec::new(), Vec::new(), Filter::default());
        let selection = Selection {
            header,
            positions,
            missing,
            filter,
            period: None,
            names,
            optional_last: false,
            marker: None,
        };
        let (name, taken) = (name.to_owned(), Vec::new());
        let mut table = Self { name, body, purpose, selection, taken, options, history };
        if purpose == Purpose::Main {
            table.check_choices()?;
            table.selection.filter = table.filter(&options.table.conditions, "--where")?;
        }
        Ok(table)
    }

    /// Each role that `--column` sets must find a header here, or have found one in a lookup table.
    fn check_choices(&self) -> Result<(), Problem> {
        let (choices, header) = (&self.options.table.columns, &self.selection.header);
        for choice in choices.iter().filter(|choice| !choice.header.is_empty()) {
            if !choices.iter().any(|other| other.role == choice.role && other.is_in(header))
                && !self.history.lookups().any(|lookup| choice.is_in(lookup))
            {
                header.position(&choice.header, "--column")?;
            }
        }
        Ok(())
    }

    /// The column of a role, which from now on is read.
    pub fn column(&mut self, role: Role) -> Result<Option<Column>, Problem> {
        self.column_unless_flag(role, &[])
    }

    /// Likewise, but a column that `flags` compares with a value is not guessed at.
    pub fn column_unless_flag(
        &mut self,
        role: Role,
        flags: &[Condition],
    ) -> Result<Option<Column>, Problem> {
        let header = &self.selection.header;
        let flags = flags.iter().filter(|flag| flag.equal && !flag.value.is_empty());
        let reserved: Vec<_> = flags.flat_map(|flag| header.positions(&flag.header)).collect();
        let Some(position) = roles::find(header, role, &self.options.table.columns, &reserved)?
        else {
            return Ok(None);
        };
        if self.taken.iter().all(|(name, _)| *name != role.name) {
            self.taken.push((role.name, header.names[position].clone()));
        }
        Ok(Some(self.column_at(position)))
    }

    pub fn require(&mut self, role: Role) -> Result<Column, Problem> {
        self.column(role)?.ok_or_else(|| self.lacks(&[role]))
    }

    /// The error for a table that has a column for none of these roles.
    pub fn lacks(&self, roles: &[Role]) -> Problem {
        let each = |show: fn(&str) -> String| {
            roles.iter().map(|role| show(role.name)).collect::<Vec<_>>().join(" or ")
        };
        let mut help = format!("name it with {}", each(|role| format!("--column {role}=HEADER")));
        if let (Purpose::Main, Some(sheets)) = (self.purpose, self.body.other_sheets()) {
            help += &format!(", or {sheets}");
        }
        self.selection.header.problem(format!("no column has the role {}", each(quote))).help(help)
    }

    /// Whether `--column` set the role, rather than a guess.
    pub fn is_chosen(&self, role: Role) -> bool {
        let mut choices = self.options.table.columns.iter();
        choices.any(|choice| choice.role == role.name && choice.is_in(&self.selection.header))
    }

    /// Whether `--column ROLE=` turned the role off.
    pub fn is_off(&self, role: Role) -> bool {
        self.options.table.columns.iter().any(|choice| choice.turns_off(role))
    }

    pub fn header(&self, column: Column) -> &str {
        &self.selection.header.names[column.position]
    }

    /// `None` for a workbook.
    pub fn delimiter(&self) -> Option<Delimiter> {
        self.selection.header.delimiter
    }

    pub fn filter<'c>(
        &mut self,
        conditions: &'c [Condition],
        option: &str,
    ) -> Result<Filter<'c>, Problem> {
        let resolve = |condition: &'c Condition| {
            let position = self.selection.header.position(&condition.header, option)?;
            Ok((self.column_at(position), condition))
        };
        conditions.iter().map(resolve).collect::<Result<_, _>>().map(Filter)
    }

    /// The columns where a total row has its label, the person's first.
    pub fn named_by(&mut self, columns: &[Option<Column>]) {
        self.selection.names = columns.iter().flatten().copied().collect();
    }

    /// The period of `--from` and `--to`, by the date column or else the first filled of `times`.
    pub fn period(&mut self, times: &[Option<Column>]) -> Result<Option<Period<'a>>, Problem> {
        let options = &self.options.table;
        if !options.has_period() {
            return Ok(None);
        }
        let (date, times) =
            (self.column(DATE)?, times.iter().flatten().copied().collect::<Vec<_>>());
        if date.is_none() && times.is_empty() {
            return Err(self.lacks(&[DATE]));
        }
        Ok(Some(Period { options, date, times }))
    }

    /// Leaves out the rows that are outside the [`period`](Self::period).
    pub fn dated_by(&mut self, times: &[Option<Column>]) -> Result<(), Problem> {
        self.selection.period = self.period(times)?;
        Ok(())
    }

    /// Passes over any row that holds this and nothing else.
    pub fn ignore(&mut self, marker: &'static str) {
        self.selection.marker = Some(marker);
    }

    /// Lets a row end before this column without a warning, if it is the last.
    pub fn may_omit(&mut self, column: Column) {
        let later = &self.selection.header.names[column.position + 1..];
        self.selection.optional_last = later.iter().all(String::is_empty);
    }

    fn column_at(&mut self, position: usize) -> Column {
        let positions = &mut self.selection.positions;
        if !positions.contains(&position) {
            positions.push(position);
        }
        Column { slot: positions.iter().take_while(|&&known| known != position).count(), position }
    }

    /// Calls `work` on each batch of chosen rows, from several threads if the table is long.
    pub fn read<S: Send>(
        self,
        state: &mut S,
        notes: &mut Notes,
        work: impl Fn(&Batch<'_>, Turn<'_, '_, S>) -> Taken + Sync,
    ) -> Result<(), Problem> {
        let (selection, options) = (&self.selection, self.options);
        self.history.meet(self.name, &selection.header, self.taken, self.purpose, notes);
        let (offered, chosen) = (AtomicU64::new(0), AtomicU64::new(0));
        let work = |batch: &Batch<'_>, turn: Turn<'_, '_, S>| {
            offered.fetch_add(batch.offered, Ordering::Relaxed);
            chosen.fetch_add(batch.rows().len() as u64, Ordering::Relaxed);
            work(batch, turn)
        };
        match self.body {
            Body::Text(stream) => delimited::read(stream, selection, options, state, notes, work),
            Body::Sheet(sheet) => sheet.read(selection, state, notes, work),
        }?;
        if offered.load(Ordering::Relaxed) == 0 {
            notes.warn("no-rows", selection.header.line, || {
                "there are no rows below the header".into()
            });
        }
        if self.purpose == Purpose::Main {
            self.history.offered += offered.into_inner();
            self.history.chosen += chosen.into_inner();
        }
        Ok(())
    }
}
