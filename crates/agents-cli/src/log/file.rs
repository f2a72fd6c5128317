//! A sales file, line by line.
//!
//! | Line | Does | Is an error if |
//! |---|---|---|
//! | `m n p` | says how many of each kind follow | |
//! | `REGION_ID NAME` | names a region | its id is repeated |
//! | `AGENT_ID REGION_ID SHIFT` | enters an agent in a group | their id is repeated, or the region is unknown |
//! | `SALE_ID AGENT_ID VALUE` | adds to the agent's sales and total | the agent is unknown |

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use intake::{Chunk, Notes, Problem};
use record_parse::cell::Decimal;
use record_parse::sales::{self, Agent, Counts, Outline, Record, Region, Section};

use super::errors::{BadId, with_form};
use super::fast::agents::AgentKeys;
use crate::explain::Explained;
use crate::regions::Regions;
use crate::sale::{Group, GroupKey, Period, Sale};
use crate::settings::Settings;
use crate::shifts::Shift;
use crate::tally::{GroupId, Tally};
use crate::warnings;

/// What all the inputs of a run add to.
pub struct RunSales<'a> {
    pub tally: &'a mut Tally,
    pub regions: &'a mut Regions,
    /// The sales that `--explain` or a statement lists.
    pub explained: &'a mut Vec<Explained>,
}

pub struct SalesFile<'a> {
    name: Arc<str>,
    settings: &'a Settings,
    pub run: RunSales<'a>,
    /// Knows from the first line which kind of line comes next.
    pub outline: Outline,
    /// Each region's name, and the groups of its three shifts once they have an agent.
    regions: HashMap<i64, (String, [Option<GroupId>; 3])>,
    agents: AgentKeys<'a>,
    /// The sale ids seen so far. Only `--check` spends the memory to keep them.
    sale_ids: HashSet<i64>,
    pub counted: u64,
    pub last_line: u64,
}

impl<'a> SalesFile<'a> {
    pub(super) fn new(
        name: &str,
        settings: &'a Settings,
        agents: AgentKeys<'a>,
        run: RunSales<'a>,
    ) -> Self {
        Self {
            name: name.into(),
            settings,
            run,
            outline: Outline::default(),
            regions: HashMap::default(),
            agents,
            sale_ids: HashSet::default(),
            counted: 0,
            last_line: 0,
        }
    }

    /// Takes the next lines of the file.
    pub(super) fn read(&mut self, chunk: Chunk<'_>, notes: &mut Notes) -> Result<(), Problem> {
        // A line that is too long, or is not text, still takes its place among the declared ones.
        if chunk.refused {
            if self.outline.section() == Some(Section::Counts) {
                return Err(Problem::new("nothing can be read without the first line"));
            }
            self.outline.pass_line();
        }
        let mut lines = chunk.lines();
        loop {
            let (start, section) = (lines.clone(), self.outline.section());
            let Some(record) = self.outline.parse_next(&mut lines) else { break };
            let outcome = match record {
                Ok(Record::Counts(counts)) => self.counts(counts),
                Ok(Record::Region(region)) => self.region(region, lines.line(), notes),
                Ok(Record::Agent(agent)) => self.agent(agent),
                Ok(Record::Sale(sale)) => self.sale(sale, lines.line(), notes),
                Err(error) if section == Some(Section::Counts) => {
                    return Err(with_form(error.into(), section));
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

    fn counts(&mut self, counts: Counts) -> Result<(), BadId> {
        self.agents.expect(counts, self.run.tally);
        Ok(())
    }

    fn region(
        &mut self,
        Region { id, name }: Region<'_>,
        line: u64,
        notes: &mut Notes,
    ) -> Result<(), BadId> {
        let Entry::Vacant(entry) = self.regions.entry(id) else {
            return Err(BadId::RepeatedRegion(id));
        };
        entry.insert((name.to_owned(), [None; 3]));
        self.run.regions.meet(name, Some(id), Some(line), notes);
        Ok(())
    }

    fn agent(&mut self, Agent { id, region, shift }: Agent) -> Result<(), BadId> {
        if self.agents.has(id) {
            return Err(BadId::RepeatedAgent(id));
        }
        let (name, groups) = self.regions.get_mut(&region).ok_or(BadId::UnknownRegion(region))?;
        let tally = &mut *self.run.tally;
        let group = *groups[shift as usize].get_or_insert_with(|| {
            let shift = Some(Shift::Usual(shift));
            tally.group(Group { region: Some(name.clone()), shift, region_id: Some(region) })
        });
        self.agents.insert(id, tally.listed_key(group, id.to_string().into()));
        Ok(())
    }

    fn sale(&mut self, sale: sales::Sale, line: u64, notes: &mut Notes) -> Result<(), BadId> {
        let key = self.agents.of_seller(sale.agent).ok_or(BadId::UnknownAgent(sale.agent))?;
        let value = Some(Decimal::whole(sale.value.into()));
        self.run.tally.add(Sale { key, period: Tally::WHOLE, value, is_counted_elsewhere: false });
        self.counted += 1;

        if self.settings.is_check && !self.sale_ids.insert(sale.id) {
            notes.warn(warnings::REPEATED_SALE, line, || {
                format!("the sale id `{}` was used before; both sales are counted", sale.id)
            });
        }
        let is_listed = match &self.settings.explain {
            Some(agent) => agent.parse() == Ok(sale.agent),
            None => self.settings.has_statements,
        };
        if is_listed {
            self.list(sale, key, line);
        }
        Ok(())
    }

    fn list(&mut self, sale: sales::Sale, key: GroupKey, line: u64) {
        let (group, agent) = self.run.tally.at(key);
        self.run.explained.push(Explained {
            agent: agent.into(),
            period: Some(Period::Whole),
            file: Arc::clone(&self.name),
            line,
            id: Some(sale.id.to_string()),
            group: group.clone(),
            value: Some(Decimal::whole(sale.value.into())),
            ..Explained::default()
        });
    }
}
