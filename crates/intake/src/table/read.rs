//! Reading a table's rows by a tool's plan.

use record_parse::cell::parse_date;

use super::lookup::Keeper;
use super::{Column, Layout, Lookup, Plan, RowReader, Table, key};
use crate::sift::{self, Filter, InOrder, Sifter};
use crate::source::{Source, Workbook};
use crate::survey::{Spelling, Watch};
use crate::time::date_part;
use crate::words::{ID_SUFFIXES, ROW_NOUNS};
use crate::{Batch, Cell, Intake, Kind, Notes, OnError, Problem};

impl<'a> Table<'a> {
    /// Reads the rows with a reader for each thread, and returns the readers and the intake.
    pub fn read<R: RowReader>(
        mut self,
        mut plan: Plan,
        new_reader: impl Fn() -> R + Sync,
    ) -> Result<(Vec<R>, &'a mut Intake), Problem> {
        let spec = self.spec.clone();
        let own = spec.conditions.iter().filter(|condition| !self.is_for_lookup(condition));
        let mut filter = Filter::new(own, "--where", &self.header)?;
        let fill_down = spec.fill_down.iter().map(|name| self.header.position(name, "--fill-down"));
        let fill_down: Vec<_> = fill_down.collect::<Result<_, _>>()?;
        let excluded = self.excluded()?;
        let spelling = Spelling::settle(&mut self, &mut plan, &mut filter);
        let is_compared = self.is_compared_with_others();

        let Self { file, header, source, mut shape, lines, is_lookup, taken, intake, .. } = self;
        intake.history.meet(&file, &header, &taken, spelling.order, is_lookup, &mut intake.notes);
        shape.marker = plan.marker;
        // These make a row depend on the one before.
        let is_in_order = plan.is_in_order || !fill_down.is_empty() || spec.header.is_some();
        let threads = if is_in_order { 1 } else { intake.reading.threads };
        // Only an `=` says which values are meant. Those that pass a `!=` are still watched.
        let in_use = taken.iter().map(|it| it.column).chain(filter.flags());
        let in_use: Vec<_> = in_use.chain(plan.success.flags()).collect();
        let layout = Layout {
            watch: Watch::new(&header, &plan, &in_use, intake.reading.on_error == OnError::List)
                .filter(Watch::has_work),
            file: &file,
            spec: &spec,
            is_dated: plan.needs_dates || spec.period.is_set(),
            plan,
            header,
            shape,
            lines,
            spelling,
            filter,
            excluded,
            fill_down,
            used: taken.iter().filter(|it| !it.is_guess).map(|it| it.column).collect(),
            earlier: is_compared.then_some(&intake.earlier),
            has_later: intake.history.opened < intake.inputs.len(),
        };

        let new_sifter = || Sifter::new(&layout, new_reader());
        let mut in_order = InOrder::new(intake.history.denomination.clone());
        let notes = &mut intake.notes;
        let sifters = match source {
            Source::Text(text, dialect) => {
                let size = intake.reading.block_size;
                text.fold(dialect, threads, size, new_sifter, &mut in_order, notes)?
            }
            Source::Workbook(book) => {
                let sifters = book.fold(threads, new_sifter, &mut in_order, notes)?;
                warn_of_merged_cells(&book, &layout, notes);
                sifters
            }
        };
        let (readers, ledger) =
            sift::finish(&layout, sifters, in_order, &mut intake.history, notes);
        if !is_lookup {
            intake.rows.merge(&ledger);
        }
        intake.history.unmerged.drain(..).for_each(|seen| intake.earlier.merge(seen));
        Ok((readers, intake))
    }

    /// Whether equal rows in two files would be a sign that they overlap: only if the rows have a
    /// date or an id.
    fn is_compared_with_others(&mut self) -> bool {
        if self.is_lookup || self.intake.inputs.len() < 2 {
            return false;
        }
        let is_id = |name: &String| {
            let name = key(name);
            let suffix = ROW_NOUNS.iter().find_map(|noun| name.strip_prefix(noun));
            ID_SUFFIXES.contains(&suffix.unwrap_or(&name)) || suffix == Some("")
        };
        let is_date = |cell: Cell<&str>| match cell {
            Cell::Text(text) => date_part(text)
                .is_some_and(|date| date.parse::<f64>().is_err() && parse_date(date).is_ok()),
            cell => matches!(cell, Cell::Date(_)),
        };
        let mut is_identified = self.header.names.iter().any(is_id)
            || !self.clues().candidates(super::DATE).is_empty()
            || self.taken.iter().any(|taken| ["order", "visit"].contains(&taken.role));
        let mut rows = 0..20;
        self.look(|row| {
            is_identified |= row.cells.filled().any(|(_, cell)| is_date(cell));
            !is_identified && rows.next().is_some()
        });
        if !is_identified && self.spec.drop_repeats {
            self.notes().warn(Kind::UnusedOption, None, || {
                "--drop-repeats has no effect: with no date or id, equal rows may well be two"
                    .into()
            });
        }
        is_identified
    }

    /// Reads a table to look things up in, in order. Filters on other tables may use its columns.
    pub fn read_lookup<R: RowReader>(
        self,
        plan: Plan,
        new_reader: impl Fn() -> R + Sync,
    ) -> Result<R, Problem> {
        let file = self.file.clone();
        let header = self.header.clone();
        let person = plan.names[0].map_or(Column(0), |named| named.column);
        let new_keeper = || Keeper { reader: new_reader(), rows: Batch::default() };
        let (mut keepers, intake) = self.read(Plan { is_in_order: true, ..plan }, new_keeper)?;
        let Keeper { reader, rows } = keepers.pop().unwrap_or_else(new_keeper);
        let lookup = Lookup { file, header, person, rows, excluded: Default::default() };
        intake.history.lookup = Some(lookup);
        Ok(reader)
    }
}

/// Such a cell looks as if it filled all its rows.
fn warn_of_merged_cells(book: &Workbook, layout: &Layout<'_>, notes: &mut Notes) {
    let read = || layout.used.iter().copied().chain(layout.filter.columns());
    for merged in book.merged().filter(|merged| layout.lines.contains(&merged.line)) {
        let is_unfilled =
            |it: &Column| merged.positions.contains(&it.0) && !layout.fill_down.contains(it);
        if let Some(column) = read().find(is_unfilled) {
            notes.warn(Kind::MergedCells, merged.line, || {
                format!(
                    "a cell merged across rows counts in its first row only; to count it in all, \
                     add --fill-down {}",
                    crate::text::shell(layout.header.name(column))
                )
            });
        }
    }
}
