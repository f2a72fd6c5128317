//! Taking a sample of a table.

use super::{Header, Table};
use crate::survey::Sample;
use crate::{Batch, Kind};

impl Table<'_> {
    /// The first rows, read as `--header` would have them if the default is plainly wrong.
    pub fn sample(&mut self) -> Sample {
        let mut header = self.header.clone();
        let mut lines = self.lines.clone();
        let mut table_below = None;
        if self.spec.header.is_none() && !self.is_lookup && header.is_data() {
            let names = (1..=header.names.len()).map(|number| number.to_string()).collect();
            header = Header { line: 0, names, ..header };
            lines.start = 0;
        } else if self.spec.header.is_none() {
            table_below = self.next_table();
            lines.end = table_below.unwrap_or(lines.end);
        }

        let mut rows = Batch::default();
        self.source.look(|cells| match cells.line {
            line if line < lines.start => true,
            line => line < lines.end && Sample::collect(&mut rows, cells, &header),
        });
        let mut sample = Sample::new(self.file.clone(), header, self.spec.clone(), rows);
        sample.sheet = self.sheet().map(Into::into);
        sample.table_below = table_below;
        let noted = self.intake.notes.warnings.get(&Kind::OtherTable);
        sample.table_above = (noted.iter().flat_map(|noted| &noted.kept))
            .find(|(_, problem)| problem.file.as_ref() == Some(&self.file))
            .and_then(|(_, problem)| problem.line)
            .filter(|_| self.spec.header.is_none() && sample.header.line > 0);
        sample
    }
}
