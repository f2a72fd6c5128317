//! One table: a tool asks for columns, then reads the rows.

use std::sync::atomic::{AtomicU64, Ordering};

use record_parse::delimited::Delimiter;

use super::delimited;
use super::header::Header;
use super::options::Condition;
use super::period::Period;
use super::roles::{Cast, DATE, Role, cast};
use super::row::Column;
use super::select::{Batch, Filter, Selection};
use super::tables::{History, Purpose};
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
    cast: Vec<Cast>,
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
        };
        let (name, cast, taken) = (name.to_owned(), Vec::new(), Vec::new());
        let mut table = Self { name, body, purpose, selection, cast, taken, options, history };
        if purpose == Purpose::Main {
            table.check_choices()?;
            table.selection.filter = table.filter(&options.table.conditions, "--where")?;
        }
        Ok(table)
    }

    /// Each role that `--column` sets must find a header here, or have found one in a lookup table.
    fn check_choices(&self) -> Result<(), Problem> {
        let (choices, header) = (&self.options.table.columns, &self.selection.header);
        let has = |header: &Header, name: &str| !header.positions(name).is_empty();
        for choice in choices.iter().filter(|choice| !choice.header.is_empty()) {
            let mut alternatives = choices.iter().filter(|other| other.role == choice.role);
            if !alternatives.any(|other| !other.header.is_empty() && has(header, &other.header))
                && !self.history.lookups.iter().any(|lookup| has(lookup, &choice.header))
            {
                header.position(&choice.header, "--column")?;
            }
        }
        Ok(())
    }

    /// Finds the columns of `roles`. One that `flags` compares with a value is not guessed at.
    pub fn cast(&mut self, roles: &[Role], flags: &[Condition]) -> Result<(), Problem> {
        let header = &self.selection.header;
        let flags = flags.iter().filter(|flag| flag.equal && !flag.value.is_empty());
        let reserved: Vec<_> = flags.flat_map(|flag| header.positions(&flag.header)).collect();
        self.cast = cast(header, roles, &self.options.table.columns, &reserved)?;
        Ok(())
    }

    /// The column of a role, which from now on is read.
    pub fn column(&mut self, role: Role) -> Option<Column> {
        let position = self.cast.iter().find(|cast| cast.role == role)?.position;
        if self.taken.iter().all(|(name, _)| *name != role.name) {
            self.taken.push((role.name, self.selection.header.names[position].clone()));
        }
        Some(self.column_at(position))
    }

    pub fn require(&mut self, role: Role) -> Result<Column, Problem> {
        self.column(role).ok_or_else(|| self.lacks(&[role]))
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
        self.cast.iter().any(|cast| cast.role == role && cast.chosen)
    }

    /// Whether `--column ROLE=` turned the role off.
    pub fn is_off(&self, role: Role) -> bool {
        let mut choices = self.options.table.columns.iter();
        choices.any(|choice| choice.role == role.name && choice.header.is_empty())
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

    /// Applies `--from` and `--to`, to the date column or else the first filled one of `times`.
    pub fn dated_by(&mut self, times: &[Role]) -> Result<(), Problem> {
        let options = &self.options.table;
        if options.from.or(options.to).is_some() {
            let date = self.column(DATE);
            let times = times.iter().filter(|_| date.is_none());
            let times: Vec<_> = times.filter_map(|&role| self.column(role)).collect();
            if date.is_none() && times.is_empty() {
                return Err(self.lacks(&[DATE]));
            }
            self.selection.period = Some(Period { options, date, times });
        }
        Ok(())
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
        self.history.casts.push((self.name, self.taken));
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
        match self.purpose {
            Purpose::Lookup => self.history.lookups.push(self.selection.header),
            Purpose::Main => {
                self.history.offered += offered.into_inner();
                self.history.chosen += chosen.into_inner();
            }
        }
        Ok(())
    }
}
