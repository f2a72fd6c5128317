//! A sales file: counts, regions, agents, sales.

use std::collections::hash_map::Entry;
use std::sync::{Mutex, OnceLock};

use foldhash::{HashMap, HashSet};
use record_parse::Lines;
use record_parse::cell::Decimal;
use record_parse::sales::{self, Agent, Outline, Record, Region, Sale, Section};
use record_parse::token::is_blank;
use report_io::input::{Chunk, Log};
use report_io::{Notes, Problem, lock};

use super::warn_repeated_sale;
use crate::shifts::Shift;
use crate::tally::{Group, GroupId, Seat, Subtotals, Tally};

type Agents = HashMap<i64, Seat>;

struct File<'a> {
    tally: &'a mut Tally,
    outline: Outline,
    /// Each region's name, and the groups of its three shifts once they have an agent.
    regions: HashMap<i64, (String, [Option<GroupId>; 3])>,
    /// Fills while agents are read, then moves to `all_agents` for every thread to use.
    agents: Agents,
    all_agents: &'a OnceLock<Agents>,
    /// Kept only under `--check`.
    sale_ids: Option<HashSet<i64>>,
    last_line: u64,
}

pub fn log(log: Log, check: bool, tally: &mut Tally, notes: &mut Notes) -> Result<(), Problem> {
    let all_agents = OnceLock::new();
    let mut file = File {
        tally,
        outline: Outline::default(),
        regions: HashMap::default(),
        agents: Agents::default(),
        all_agents: &all_agents,
        sale_ids: check.then(HashSet::default),
        last_line: 0,
    };
    // Each thread adds up on its own, so that none writes to memory in another core's cache.
    let subtotals = (0..log.threads()).map(|_| Mutex::default()).collect::<Vec<Mutex<Subtotals>>>();
    log.read(&mut file, notes, |chunk, turn| {
        // Nearly every chunk is good sales only. Any other is read again, line by line, in its turn.
        let sales =
            all_agents.get().filter(|_| !check).and_then(|agents| only_sales(&chunk, agents));
        let (mut subtotals, mut accepted) = (lock(&subtotals[turn.thread]), Vec::new());
        let taken = turn.take(|file, notes| match sales {
            Some((sales, last_line)) if file.outline.pass_sales(sales.len() as u64) => {
                (accepted, file.last_line) = (sales, last_line);
                Ok(())
            }
            _ => file.read(chunk, notes),
        });
        accepted.into_iter().for_each(|(seat, value)| subtotals.add(seat, value));
        taken
    })?;
    subtotals.iter().for_each(|subtotals| file.tally.merge(&lock(subtotals)));
    Ok(file.outline.finish(file.last_line)?)
}

/// The sales of a chunk and its last line, if it has nothing else.
fn only_sales(chunk: &Chunk<'_>, agents: &Agents) -> Option<(Vec<(Seat, i64)>, u64)> {
    let (mut lines, mut sales) = (chunk.lines(), Vec::with_capacity(chunk.text.len() / 12));
    while let Some(sale) = lines.parse_next(sales::sale) {
        sales.push(sale.ok().map(|sale| (sale.agent, sale.value))?);
    }
    // In a loop of their own, the look-ups wait for memory together.
    let seated = sales.into_iter().map(|(agent, value)| Some((*agents.get(&agent)?, value)));
    Some((seated.collect::<Option<_>>().filter(|_| !chunk.refused)?, lines.line()))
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
                Ok(Record::Counts(_)) => Ok(()),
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
        self.tally.meet_region(name, Some(id), line, notes);
        Ok(())
    }

    fn agent(&mut self, Agent { id, region, shift }: Agent) -> Result<(), BadId> {
        let Entry::Vacant(place) = self.agents.entry(id) else {
            return Err(BadId {
                field: 0,
                message: format!("agent {id} is listed twice"),
                help: "give each agent an id of their own",
            });
        };
        let Some((name, groups)) = self.regions.get_mut(&region) else {
            return Err(BadId {
                field: 1,
                message: format!("region {region} is not among the regions"),
                help: "correct the id, or list the region",
            });
        };
        let group = *groups[shift as usize].get_or_insert_with(|| {
            let shift = Some(Shift::Usual(shift));
            self.tally.group(Group { region: Some(name.clone()), shift, region_id: Some(region) })
        });
        place.insert(self.tally.seat(group, id.to_string().into()));
        Ok(())
    }

    fn sale(
        &mut self,
        Sale { id, agent, value }: Sale,
        line: u64,
        notes: &mut Notes,
    ) -> Result<(), BadId> {
        let agents = self.all_agents.get_or_init(|| std::mem::take(&mut self.agents));
        let Some(&seat) = agents.get(&agent) else {
            return Err(BadId {
                field: 1,
                message: format!("agent {agent} is not among the agents"),
                help: "correct the id, or list the agent",
            });
        };
        if self.sale_ids.as_mut().is_some_and(|ids| !ids.insert(id)) {
            warn_repeated_sale(&id.to_string(), line, notes);
        }
        self.tally.add(seat, Decimal { units: value.into(), scale: 0 });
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
