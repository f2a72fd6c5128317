//! A sales file: counts, regions, agents, sales.

use std::collections::hash_map::Entry;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use intake::{Chunk, Halt, Log, LogReader, Notes, Problem, Turn};
use record_parse::Lines;
use record_parse::cell::Decimal;
use record_parse::sales::{self, Agent, Outline, Record, Region, Section};
use record_parse::token::is_blank;

use super::sales::Sales;
use crate::explain::Explained;
use crate::sale::{Group, Period, Refunds, Sale};
use crate::settings::Settings;
use crate::shifts::Shift;
use crate::tally::{Agents, GroupId, Subtotals, Tally};

/// What every thread needs to read sales on its own. It is known from the first sale on.
struct Listed {
    agents: Agents,
    /// No line up to this one can be beyond the sales that the counts declare.
    last_due: u64,
}

/// What reads the file line by line, in its order.
struct File<'a> {
    name: &'a str,
    sales: &'a mut Sales,
    outline: Outline,
    /// Each region's name, and the groups of its three shifts once they have an agent.
    regions: HashMap<i64, (String, [Option<GroupId>; 3])>,
    /// Fills while agents are read, then moves to `listed` for every thread to use.
    agents: Agents,
    listed: &'a OnceLock<Listed>,
    /// The number of lines that the counts declare, with their own.
    declared: u64,
    /// Kept only under `--check`.
    sale_ids: Option<HashSet<i64>>,
    /// The agent that `--explain` names.
    explained: Option<i64>,
    /// Whether everyone's sales are listed.
    lists_all: bool,
    counted: u64,
    last_line: u64,
}

pub(super) fn read(
    log: Log<'_>,
    name: &str,
    settings: &Settings,
    sales: &mut Sales,
) -> Result<(), Problem> {
    let listed = OnceLock::new();
    let explained = settings.explain.as_ref().and_then(|agent| agent.parse().ok());
    let mut file = File {
        name,
        sales,
        outline: Outline::default(),
        regions: HashMap::default(),
        agents: Agents::default(),
        listed: &listed,
        declared: 0,
        sale_ids: settings.is_check.then(HashSet::default),
        explained,
        lists_all: settings.has_statements && settings.explain.is_none(),
        counted: 0,
        last_line: 0,
    };
    let sees_each_line = settings.is_check || settings.lists_rows();
    let new_reader = |_| Reader {
        listed: Some(&listed).filter(|_| !sees_each_line),
        refunds: settings.refunds_in(false),
        subtotals: Subtotals::default(),
    };
    let (readers, intake) = log.read(new_reader, &mut file)?;
    readers.into_iter().for_each(|reader| reader.subtotals.add_to(&mut file.sales.tally));
    intake.rows.add_counted(file.counted);
    Ok(file.outline.finish(file.last_line)?)
}

/// Nearly every chunk is good sales only, which each thread adds up on its own. Any other is
/// left to the [`File`].
struct Reader<'a> {
    listed: Option<&'a OnceLock<Listed>>,
    refunds: Refunds,
    subtotals: Subtotals,
}

impl<'a> LogReader for Reader<'a> {
    type Shared = File<'a>;

    fn read(
        &mut self,
        chunk: Chunk<'_>,
        turn: &mut Turn<'_, '_, File<'a>>,
        notes: &mut Notes,
    ) -> Result<(), Halt> {
        // Only near the end of the file must a chunk wait to learn whether its sales are due.
        if let Some(listed) = self.listed.and_then(OnceLock::get)
            && let Some((count, last_line)) = self.subtotals.read(&chunk, &listed.agents)
            && (last_line <= listed.last_due || turn.shared()?.outline.clone().pass_sales(count))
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

/// An id that is repeated or unknown.
struct BadId {
    /// The position of its field on the line.
    field: usize,
    message: String,
    help: &'static str,
}

impl File<'_> {
    fn read(&mut self, chunk: Chunk<'_>, notes: &mut Notes) -> Result<(), Problem> {
        let mut lines = chunk.lines();
        if chunk.refused {
            let is_first = self.outline.section() == Some(Section::Counts);
            self.outline.pass_line();
            if is_first {
                return Err(Problem::new("nothing can be read without the first line"));
            }
        }
        loop {
            let (start, section) = (lines.clone(), self.outline.section());
            let Some(record) = self.outline.parse_next(&mut lines) else { break };
            let outcome = match record {
                Ok(Record::Counts(counts)) => {
                    let lines = [counts.regions, counts.agents, counts.sales];
                    self.declared = lines.into_iter().fold(1, u64::saturating_add);
                    // The count may be wrong, so it is trusted only so far.
                    let agents = counts.agents.min(1 << 17) as usize;
                    self.agents.reserve(agents);
                    self.sales.tally.reserve_seats(agents);
                    Ok(())
                }
                Ok(Record::Region(region)) => self.region(region, lines.line(), notes),
                Ok(Record::Agent(agent)) => self.agent(agent),
                Ok(Record::Sale(sale)) => self.sale(sale, lines.line(), notes),
                Err(error) if section == Some(Section::Counts) => {
                    return Err(Problem::from(error).help(
                        "start a sales file with a line such as `3 6 9`, or a table with its \
                         headers",
                    ));
                }
                Err(error) => {
                    notes.error(with_form(error.into(), section));
                    continue;
                }
            };
            outcome.unwrap_or_else(|bad| notes.error(bad.locate(start)));
        }
        self.last_line = lines.line();
        Ok(())
    }

    fn region(
        &mut self,
        Region { id, name }: Region<'_>,
        line: u64,
        notes: &mut Notes,
    ) -> Result<(), BadId> {
        let Entry::Vacant(place) = self.regions.entry(id) else {
            return Err(BadId {
                field: 0,
                message: format!("region {id} is listed twice"),
                help: "give each region an id of its own",
            });
        };
        place.insert((name.to_owned(), [None; 3]));
        self.sales.regions.meet(name, Some(id), Some(line), notes);
        Ok(())
    }

    fn agent(&mut self, Agent { id, region, shift }: Agent) -> Result<(), BadId> {
        if self.agents.get(id).is_some() {
            return Err(BadId {
                field: 0,
                message: format!("agent {id} is listed twice"),
                help: "give each agent an id of their own",
            });
        }
        let Some((name, groups)) = self.regions.get_mut(&region) else {
            return Err(BadId {
                field: 1,
                message: format!("region {region} is not among the regions"),
                help: "correct the id, or list the region",
            });
        };
        let tally = &mut self.sales.tally;
        let group = || {
            let shift = Some(Shift::Usual(shift));
            Group { region: Some(name.clone()), shift, region_id: Some(region) }
        };
        let number = *groups[shift as usize].get_or_insert_with(|| tally.group(group()));
        self.agents.insert(id, tally.listed_seat(number, id.to_string().into()));
        Ok(())
    }

    fn sale(
        &mut self,
        sales::Sale { id, agent, value }: sales::Sale,
        line: u64,
        notes: &mut Notes,
    ) -> Result<(), BadId> {
        let listed =
            || Listed { agents: std::mem::take(&mut self.agents), last_due: self.declared };
        let agents = &self.listed.get_or_init(listed).agents;
        let Some(seat) = agents.get(agent) else {
            return Err(BadId {
                field: 1,
                message: format!("agent {agent} is not among the agents"),
                help: "correct the id, or list the agent",
            });
        };
        if self.sale_ids.as_mut().is_some_and(|ids| !ids.insert(id)) {
            notes.warn(crate::warnings::REPEATED_SALE, line, || {
                format!("the sale id `{id}` was used before; both sales are counted")
            });
        }
        let value = Some(Decimal { units: value.into(), scale: 0 });
        self.sales.tally.add(Sale {
            seat,
            period: Tally::WHOLE,
            value,
            is_counted_elsewhere: false,
        });
        self.counted += 1;
        if self.lists_all || self.explained == Some(agent) {
            let (group, agent) = self.sales.tally.at(seat);
            self.sales.explained.push(Explained {
                agent: agent.into(),
                period: Some(Period::Whole),
                file: self.name.into(),
                is_outside: false,
                because: None,
                line,
                date: None,
                id: Some(id.to_string()),
                group: group.clone(),
                value,
                adjusted: None,
                is_lost: false,
                left_out: None,
                filter: None,
            });
        }
        Ok(())
    }
}

/// A wrong count shows as a bad line, since it puts the line in another section.
fn with_form(problem: Problem, section: Option<Section>) -> Problem {
    let form = match section {
        Some(Section::Regions) => "REGION_ID NAME",
        Some(Section::Agents) => "AGENT_ID REGION_ID SHIFT",
        Some(_) => "SALE_ID AGENT_ID VALUE",
        None => return problem,
    };
    problem.help(format!(
        "by the counts on the first line this is {form}; correct it or them, or use --skip-invalid"
    ))
}

impl BadId {
    /// Points at the id in the next of `lines`.
    fn locate(self, mut lines: Lines<'_>) -> Problem {
        let text = lines.next().unwrap_or_default();
        let id =
            text.split(is_blank).filter(|word| !word.is_empty()).nth(self.field).unwrap_or(text);
        let start = id.as_ptr().addr() - text.as_ptr().addr();
        Problem::new(self.message).help(self.help).at(lines.line(), text, start..start + id.len())
    }
}
