//! The job on a sales file, in the order in which it happens.
//!
//! | Step | Where |
//! |---|---|
//! | The first line gives the numbers of regions, agents and sales. | [`file`](mod@file) |
//! | A region's id gets its name. | [`file`](mod@file) |
//! | An agent enters the group of their region and shift, and is ranked with or without sales. | [`file`](mod@file) |
//! | A sale adds one to its agent's sales, and its value to their total. | [`file`](mod@file) |
//! | The file must end where its first line says. | [`read`] |
//! | In each group the best has the most sales, then the highest total, then the highest average. | [`rules`](crate::rules) |
//! | The groups are printed by region name, and then morning, afternoon, night. | [`rank`](crate::rank) |
//!
//! The last two steps are those of a table too. [`fast`] exists only for speed.

mod errors;
mod fast;
mod file;

use std::sync::OnceLock;

use intake::{Log, Problem};

use crate::settings::Settings;
use fast::agents::AgentKeys;
use fast::reader::Reader;
pub use file::RunSales;
use file::SalesFile;

pub fn read(
    log: Log<'_>,
    name: &str,
    settings: &Settings,
    run: RunSales<'_>,
) -> Result<(), Problem> {
    let shared_agents = OnceLock::new();
    let mut file = SalesFile::new(name, settings, AgentKeys::new(&shared_agents), run);
    let (readers, intake) = log.read(|_| Reader::new(&shared_agents, settings), &mut file)?;
    readers.into_iter().for_each(|reader| reader.finish(file.run.tally));
    intake.rows.add_counted(file.counted);
    Ok(file.outline.finish(file.last_line)?)
}
