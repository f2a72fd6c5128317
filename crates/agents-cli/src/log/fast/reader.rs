//! One thread's reading. Any chunk that is not all good sales is left to the [`SalesFile`].

use std::sync::OnceLock;

use intake::{Chunk, Halt, LogReader, Notes, Turn};

use super::agents::Agents;
use super::subtotals::Subtotals;
use crate::log::file::SalesFile;
use crate::sale::Refunds;
use crate::settings::Settings;
use crate::tally::Tally;

pub struct Reader<'a> {
    /// They are set from the first sale on. `None` if the file must see every line.
    agents: Option<&'a OnceLock<Agents>>,
    refunds: Refunds,
    subtotals: Subtotals,
}

impl<'a> Reader<'a> {
    pub fn new(agents: &'a OnceLock<Agents>, settings: &Settings) -> Self {
        let sees_each_line = settings.is_check || settings.lists_rows();
        Self {
            agents: Some(agents).filter(|_| !sees_each_line),
            refunds: settings.refunds_in(false),
            subtotals: Subtotals::default(),
        }
    }

    pub fn finish(self, tally: &mut Tally) {
        self.subtotals.add_to(tally);
    }
}

impl<'a> LogReader for Reader<'a> {
    type Shared = SalesFile<'a>;

    fn read(
        &mut self,
        chunk: Chunk<'_>,
        turn: &mut Turn<'_, '_, SalesFile<'a>>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        // Only near the end of the file must a chunk wait to learn whether its sales were declared.
        if let Some(agents) = self.agents.and_then(OnceLock::get)
            && let Some((count, last_line)) = self.subtotals.read(&chunk, agents)
            && (last_line <= agents.declared_lines
                || turn.shared()?.outline.clone().pass_sales(count))
        {
            self.subtotals.add(self.refunds);
            turn.finally(move |file| {
                file.outline.pass_sales(count);
                file.counted += count;
                file.last_line = last_line;
            });
            return Ok(());
        }
        Ok(turn.shared()?.read(chunk, notes)?)
    }
}
