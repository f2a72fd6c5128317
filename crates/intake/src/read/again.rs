//! Reading the same inputs again for other days, with the table to look up in as it was then.

use super::lookup::Lookup;
use super::run::Intake;
use crate::column::Spellings;
use crate::layout::{Condition, Role, Rows, TableSpec};
use crate::notes::{Notes, OnError};
use crate::problem::{Problem, Usage};
use crate::select::{Filter, Filtering};
use crate::source::{Batch, Block, Cell};
use crate::time::{Period, Span};

impl Intake {
    /// Keeps a copy of any pipe, for [`Self::again`].
    pub fn keep_inputs(&mut self) {
        self.keeps_inputs = true;
    }

    /// Spares the copy of a pipe, unless the tool wants it.
    pub(crate) fn will_not_read_again(&mut self) {
        if !self.keeps_inputs {
            self.replays.stop();
        }
    }

    pub(crate) fn has_several_tables(&self) -> bool {
        self.inputs.len() > 1
    }

    /// Forgets what the inputs have shown, and goes back to these `spellings`. A survey passes over bad rows.
    pub(crate) fn start_again(&mut self, spellings: Spellings, is_survey: bool) {
        // It has been made of the same options before.
        let Ok(fresh) = self.fresh(TableSpec::clone(&self.spec)) else { return };
        let lookup = std::mem::replace(self, fresh).history.lookup;
        (self.history.lookup, self.history.spellings) = (lookup, spellings);
        if is_survey {
            self.notes = Notes::new(OnError::Skip);
        }
    }

    fn fresh(&self, spec: TableSpec) -> Result<Self, Usage> {
        let fresh = Self::new(self.named.clone(), spec, self.reading.clone(), self.roles)?;
        Ok(Self { replays: self.replays.clone(), keeps_inputs: self.keeps_inputs, ..fresh })
    }

    /// A new run over the same inputs. `lookup_rows` take the place of the rows to look up in, and
    /// say how the names of the role `person` are spelled.
    pub fn again(
        &self,
        days: Span,
        person: Role,
        lookup_rows: &[&[String]],
    ) -> Result<Self, Usage> {
        let (from, to, calendar) = (Some(days.from), Some(days.to), self.spec.period.calendar);
        let period = Period { from, to, calendar, ..Period::default() };
        let spec = TableSpec { period, ..TableSpec::clone(&self.spec) };
        let mut intake = self.fresh(spec)?;
        intake.history.spellings = self.history.spellings.clone();
        let column = self.history.lookup.as_ref().map_or(0, |lookup| lookup.person.0);
        for name in lookup_rows.iter().filter_map(|row| row.get(column)) {
            intake.history.spellings.prefer(person.name, name);
        }
        intake.history.lookup = self.history.lookup.as_ref().map(|lookup| Lookup {
            file: lookup.file.clone(),
            header: lookup.header.clone(),
            person: lookup.person,
            block: block_of(lookup_rows),
            excluded: Default::default(),
        });
        Ok(intake)
    }

    /// Whether each of some rows meets a condition, under the header of the table to look up in.
    pub fn lookup_rows_meeting(
        &mut self,
        condition: &Condition,
        option: &'static str,
        rows: &[&[String]],
    ) -> Result<Vec<bool>, Problem> {
        let Some(Lookup { file, header, .. }) = &self.history.lookup else {
            return Ok(vec![false; rows.len()]);
        };
        let in_file = |problem: Problem| problem.in_file(file);
        let filter = Filter::new([condition], option, header).map_err(in_file)?;
        let rows = Rows { block: &block_of(rows), header };
        let mut filtering = Filtering::new(&filter, header, &self.calendar);
        filtering.run_on_all(rows);
        let meets =
            |row| filtering.validate(rows, row).map(|()| filtering.passes(row) == Some(true));
        let verdicts: Result<_, _> = (0..rows.block.len()).map(meets).collect();
        filtering.typos.ask(&mut self.notes);
        verdicts.map_err(in_file)
    }
}

fn block_of(rows: &[&[String]]) -> Block {
    let mut batch = Batch::default();
    for (line, row) in (2..).zip(rows) {
        batch.start_row(line);
        row.iter()
            .enumerate()
            .for_each(|(position, text)| batch.push(position, Cell::of_text(text)));
    }
    Block::of(batch)
}
