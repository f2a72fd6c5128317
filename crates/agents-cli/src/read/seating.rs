//! Finding the group of a table's sale, from its own cells or the roster.

use foldhash::HashMap;
use report_io::table::{Column, Row, Table};
use report_io::text::{Lookalikes, quote};
use report_io::{Notes, Problem};

use super::{AGENT, REGION, SHIFT};
use crate::shifts::Shift;
use crate::tally::{Group, Seat, Tally};

/// The columns that say who sold, and where and when.
#[derive(Clone, Copy)]
pub(super) struct Who {
    pub agent: Column,
    pub region: Option<Column>,
    pub shift: Option<Column>,
}

impl Who {
    pub(super) fn of(table: &mut Table<'_>) -> Result<Self, Problem> {
        let who = Self {
            agent: table.require(AGENT)?,
            region: table.column(REGION)?,
            shift: table.column(SHIFT)?,
        };
        table.named_by(&[Some(who.agent), who.region, who.shift]);
        Ok(who)
    }

    /// The agent of a row. A row with none is left out.
    #[inline]
    pub(super) fn agent<'a>(&self, row: &Row<'a>, notes: &mut Notes) -> Option<&'a str> {
        let agent = row.text(self.agent);
        if agent.is_none() {
            notes.warn("no-agent", row.line, || "left out a row with no agent".into());
        }
        agent
    }

    /// Fails if a column is there and the group has nothing for it.
    fn complete(&self, group: Group, row: &Row<'_>) -> Result<Group, Problem> {
        let lacks_region =
            self.region.filter(|_| group.region.is_none()).map(|column| (column, "region"));
        let lacks_shift =
            self.shift.filter(|_| group.shift.is_none()).map(|column| (column, "shift"));
        lacks_region
            .or(lacks_shift)
            .map_or(Ok(group), |(column, role)| Err(empty(row, column, role)))
    }
}

pub(super) fn empty(row: &Row<'_>, column: Column, role: &str) -> Problem {
    let help =
        format!("fill it in, or leave such rows out with --where '{}!='", row.header(column));
    row.problem(column, format!("the {role} is empty")).help(help)
}

struct Listing {
    group: Group,
    line: u64,
    seated: bool,
}

pub(super) struct Seating {
    roster: Option<HashMap<Box<str>, Listing>>,
    agents: Lookalikes,
    regions: Lookalikes,
    shifts: Lookalikes,
}

impl Seating {
    pub(super) fn new() -> Self {
        let [agents, regions, shifts] = ["agents", "regions", "shifts"].map(Lookalikes::new);
        Self { roster: None, agents, regions, shifts }
    }

    pub(super) fn read_roster(
        &mut self,
        mut table: Table<'_>,
        notes: &mut Notes,
    ) -> Result<(), Problem> {
        let who = Who::of(&mut table)?;
        if who.region.or(who.shift).is_none() && !table.is_off(REGION) && !table.is_off(SHIFT) {
            return Err(table.lacks(&[REGION, SHIFT]));
        }
        self.roster = Some(HashMap::default());
        table.read(self, notes, |batch, turn| {
            turn.take(|seating, notes| {
                for row in batch.rows() {
                    seating.list(&row, who, notes).unwrap_or_else(|problem| notes.error(problem));
                }
                Ok(())
            })
        })
    }

    fn list(&mut self, row: &Row<'_>, who: Who, notes: &mut Notes) -> Result<(), Problem> {
        let Some(agent) = who.agent(row, notes) else { return Ok(()) };
        let group = who.complete(own_group(row.text(who.region), row.text(who.shift)), row);
        let group = group.map_err(|problem| problem.help("fill it in, or remove the row"))?;
        self.check_names(agent, &group, row.line, notes);
        let listing = Listing { group: group.clone(), line: row.line, seated: false };
        let first = self.roster.get_or_insert_default().entry(agent.into()).or_insert(listing);
        if first.group == group {
            return Ok(());
        }
        let message = format!("{} is also on line {}, in another group", quote(agent), first.line);
        Err(row.problem(who.agent, message).help("keep one of the two rows"))
    }

    /// Seats everyone on the roster, unless it lacks something that the sales are grouped by.
    pub(super) fn seat_roster(&mut self, by_region: bool, by_shift: bool, tally: &mut Tally) {
        for (agent, listing) in self.roster.iter_mut().flatten() {
            let Group { region, shift, .. } = &listing.group;
            if (region.is_some() || !by_region) && (shift.is_some() || !by_shift) {
                let group = tally.group(listing.group.clone());
                tally.seat(group, agent.clone());
                listing.seated = true;
            }
        }
    }

    /// The seat for a sale. What the sale says of its group wins over the roster.
    pub(super) fn seat(
        &mut self,
        row: &Row<'_>,
        who: Who,
        [agent, region, shift]: [Option<&str>; 3],
        tally: &mut Tally,
        notes: &mut Notes,
    ) -> Result<Seat, Problem> {
        let agent = agent.unwrap_or_default();
        let mut group = own_group(region, shift);
        if let Some(roster) = &mut self.roster {
            let Some(listing) = roster.get_mut(agent) else {
                return Err(row
                    .problem(who.agent, format!("{} is not on the roster", quote(agent)))
                    .help(
                        "add them to it, spelt the same, or leave their sales out with --where",
                    ));
            };
            listing.seated = true;
            group.region = group.region.or_else(|| listing.group.region.clone());
            group.shift = group.shift.or_else(|| listing.group.shift.clone());
        }
        let group = who.complete(group, row)?;
        self.check_names(agent, &group, row.line, notes);
        if let Some(region) = &group.region {
            tally.meet_region(region, None, row.line, notes);
        }
        let group = tally.group(group);
        Ok(tally.seat(group, agent.into()))
    }

    fn check_names(&mut self, agent: &str, group: &Group, line: u64, notes: &mut Notes) {
        self.agents.check(agent, line, notes);
        group.region.iter().for_each(|region| self.regions.check(region, line, notes));
        group.shift.iter().for_each(|shift| self.shifts.check(shift.name(), line, notes));
    }

    pub(super) fn warn_of_unseated(&self, notes: &mut Notes) {
        let mut unseated: Vec<_> =
            self.roster.iter().flatten().filter(|(_, listing)| !listing.seated).collect();
        unseated.sort_unstable_by_key(|(_, listing)| listing.line);
        for (agent, _) in unseated {
            notes.warn("no-group", None, || {
                format!(
                    "{} sold nothing and is not ranked: the roster lacks their region or shift",
                    quote(agent)
                )
            });
        }
    }
}

fn own_group(region: Option<&str>, shift: Option<&str>) -> Group {
    Group { region: region.map(str::to_owned), shift: shift.map(Shift::named), region_id: None }
}
