//! A table with a row for each sale.

mod details;
mod fast;

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use intake::table::{Entry, NAMES, Outcome, PlainRow, Row, RowReader, Table};
use intake::text::quote;
use intake::time::{Date, Length};
use intake::{Coverage, Kind, Notes, Problem, Reason};
use report_io::Tool;

use super::columns::{AGENT_NAME, Columns, SHIFT_NAME, TEAM_NAME, Who};
use super::roster::{Grouping, Roster};
use super::{Sales, not_positive};
use crate::args::Args;
use crate::explain::Explained;
use crate::sale::{Group, Period, PeriodId, Sale, Seat};
use crate::tally::Tally;
pub(super) use details::SaleId;

/// How many different stages of lost rows are kept for the warning about them.
const STAGES: usize = 20;

/// Returns the dates that were read only to be shown.
pub(super) fn read(
    mut table: Table<'_>,
    args: &Args,
    wants_dates: bool,
    sales: &mut Sales,
) -> Result<Coverage, Problem> {
    let (columns, plan) = Columns::of(&mut table, args, sales.roster.as_ref(), wants_dates)?;
    let who = columns.who;
    sales.stage_filter = sales.stage_filter.take().or_else(|| columns.stage_filter(&table));
    sales.headings.learn(who, who.team.or(Some(who.agent)), &table.header);
    sales.starts = sales.starts.take().or(columns.time.clone().map(|(_, starts)| starts));
    if let Some(roster) = &mut sales.roster {
        let by_shift = who.shift.is_some() || columns.time.is_some();
        let grouping = Grouping { by_region: who.region.is_some(), by_shift };
        roster.seat(grouping, table.excluded()?.as_deref(), args, &mut sales.tally);
    }

    let file = table.file.clone();
    let earlier_ids = &sales.earlier_ids;
    let new_reader = || Reader::new(&columns, args, sales.roster.as_ref(), &file, earlier_ids);
    let (readers, _) = table.read(plan, new_reader)?;
    let mut ids = Vec::new();
    let mut dates = Coverage::default();
    let first = sales.explained.len();
    for mut reader in readers {
        reader.add_pending();
        sales.tally.merge(reader.tally);
        sales.explained.extend(reader.explained);
        sales.lost_as.extend(reader.lost_as);
        dates.merge(reader.dates);
        ids.push(reader.sale_ids);
    }
    sales.earlier_ids.extend(ids.into_iter().flatten().map(|(id, agent)| SaleId { id, agent }));
    sales.explained[first..].sort_by_key(|row| row.line);
    sales.lost_as = std::mem::take(&mut sales.lost_as).into_iter().take(STAGES).collect();
    Ok(dates)
}

/// One thread's sales.
struct Reader<'a> {
    columns: &'a Columns,
    args: &'a Args,
    each: Option<Length>,
    roster: Option<&'a Roster>,
    file: &'a str,
    tally: Tally,
    /// Seats by the numbers of a row's names. Most agents have one, so their last is at hand.
    seats: HashMap<[u32; NAMES], Seat>,
    last_seats: Vec<([u32; NAMES], Seat)>,
    periods: HashMap<Date, PeriodId>,
    /// Plain rows that are not yet in the tally.
    pending: Vec<Sale<'static>>,
    /// Whether rows need more than adding up.
    has_details: bool,
    /// The agent of each sale in this table.
    sale_ids: HashMap<Box<str>, Box<str>>,
    earlier_ids: &'a HashSet<SaleId>,
    lost_as: BTreeSet<String>,
    explained: Vec<Explained>,
    dates: Coverage,
}

impl RowReader for Reader<'_> {
    #[inline(always)]
    fn add(&mut self, entry: &mut Entry<'_>, notes: &mut Notes) -> Result<Outcome, Problem> {
        let row = entry.row;
        let value = match (entry.succeeded, entry.amount) {
            (Some(false), _) => None,
            (_, None) => return Err(row.empty(self.columns.value, "value")),
            (_, value) => value,
        };
        let shift = self.derived_shift(entry, notes)?;
        let order = row.text(self.columns.order);
        let seat = self.seat(entry, shift)?;
        let period = self.period(entry.date, entry.is_previous);
        self.tally.add(Sale { seat, period, value, order: order.as_deref() });

        match value {
            Some(value) if value.units > 0 || order.is_some() => {}
            Some(value) if self.tally.refunds.is_sale(value.units < 0) => {
                let what = || format!("the value {}", row.quote(self.columns.value));
                notes.warn(Kind::NotPositive, row.line(), || not_positive(&what()));
            }
            Some(_) => {}
            None => self.note_stage(&row),
        }
        if self.has_details {
            self.note_details(entry, notes);
        }
        Ok(if value.is_some() { Outcome::Good } else { Outcome::Bad })
    }

    fn leave_out(&mut self, entry: &mut Entry<'_>, reason: Reason) {
        self.explain(entry, Some(reason));
    }

    fn takes_plain_rows(&self) -> bool {
        self.columns.order.or(self.columns.sale).is_none()
    }

    #[inline(always)]
    fn add_plain(&mut self, row: &mut PlainRow<'_>) -> Option<Outcome> {
        self.add_if_usual(row)
    }
}

impl<'a> Reader<'a> {
    fn new(
        columns: &'a Columns,
        args: &'a Args,
        roster: Option<&'a Roster>,
        file: &'a str,
        earlier_ids: &'a HashSet<SaleId>,
    ) -> Self {
        let detail = columns.sale.or(columns.shown_date).or(columns.quantity);
        Self {
            columns,
            args,
            each: args.each(),
            roster,
            file,
            tally: Tally::new(args.refunds),
            seats: HashMap::default(),
            last_seats: Vec::new(),
            periods: HashMap::default(),
            pending: Vec::new(),
            has_details: detail.is_some() || args.explain.is_some(),
            sale_ids: HashMap::default(),
            earlier_ids,
            lost_as: BTreeSet::new(),
            explained: Vec::new(),
            dates: Coverage::default(),
        }
    }

    /// The position among `--shifts` of the row's time, if shifts come from that.
    #[inline(always)]
    fn derived_shift(
        &self,
        entry: &mut Entry<'_>,
        notes: &mut Notes,
    ) -> Result<Option<usize>, Problem> {
        let Some((column, starts)) = &self.columns.time else { return Ok(None) };
        let moment = entry.moment(Some(*column), notes)?;
        Ok(Some(starts.index_at(moment.ok_or_else(|| entry.row.empty(*column, "time"))?.time)))
    }

    #[inline(always)]
    fn seat(&mut self, entry: &Entry<'_>, shift: Option<usize>) -> Result<Seat, Problem> {
        let mut key = entry.numbers();
        if let Some(shift) = shift {
            key[SHIFT_NAME] = shift as u32;
        }
        self.last_seat(key).map_or_else(|| self.other_seat(entry, shift, key), Ok)
    }

    #[inline(always)]
    fn last_seat(&self, key: [u32; NAMES]) -> Option<Seat> {
        let &(last, seat) = self.last_seats.get(key[AGENT_NAME] as usize)?;
        (last == key).then_some(seat)
    }

    #[inline(never)]
    fn other_seat(
        &mut self,
        entry: &Entry<'_>,
        shift: Option<usize>,
        key: [u32; NAMES],
    ) -> Result<Seat, Problem> {
        let seat = match self.seats.get(&key) {
            Some(&seat) => seat,
            None => {
                let seat = self.new_seat(entry, shift)?;
                *self.seats.entry(key).or_insert(seat)
            }
        };
        let agent = key[AGENT_NAME] as usize;
        self.last_seats.resize(self.last_seats.len().max(agent + 1), ([0; NAMES], seat));
        self.last_seats[agent] = (key, seat);
        Ok(seat)
    }

    fn new_seat(&mut self, entry: &Entry<'_>, shift: Option<usize>) -> Result<Seat, Problem> {
        let who = self.columns.who;
        let agent = entry.name(AGENT_NAME).unwrap_or_default();
        let member = self.roster.map(|roster| {
            roster.listings.get_index_of(agent).ok_or_else(|| {
                (entry.row.problem(who.agent, format!("{} is not on the roster", quote(agent))))
                    .help("add them to it, spelt the same, or leave their sales out with --where")
            })
        });
        let member = member.transpose()?;
        let (ranked, group) = self.place(entry, shift);
        who.check(&group, entry)?;
        let ranked = ranked.ok_or_else(|| {
            let name = self.args.rank.as_deref().unwrap_or_default();
            (entry
                .row
                .problem(who.team.unwrap_or(who.agent), format!("{} has no {name}", quote(agent))))
            .help("fill it in, or leave their sales out with --where")
        })?;
        let ranked = ranked.into();
        let group = self.tally.group(group);
        let seat = self.tally.seat(group, ranked);
        self.tally.members.extend(member.map(|member| (seat, member)));
        Ok(seat)
    }

    /// Who is ranked for a row, and in which group. What the row says wins over the roster.
    fn place<'e>(&'e self, entry: &Entry<'e>, shift: Option<usize>) -> (Option<&'e str>, Group) {
        let agent = entry.name(AGENT_NAME);
        let mut group = Who::group(entry);
        if let Some(((_, starts), index)) = self.columns.time.as_ref().zip(shift) {
            group.shift = Some(starts.shift(index).clone());
        }
        let listing = self.roster.zip(agent).and_then(|(roster, agent)| roster.listings.get(agent));
        if let Some(listing) = listing {
            group.region = group.region.or_else(|| listing.group.region.clone());
            group.shift = group.shift.or_else(|| listing.group.shift.clone());
        }
        let team = || entry.name(TEAM_NAME).or_else(|| listing?.team.as_deref());
        (if self.args.rank.is_some() && self.roster.is_some() { team() } else { agent }, group)
    }

    #[inline(always)]
    fn period(&mut self, date: Option<Date>, is_previous: bool) -> PeriodId {
        match self.each.zip(date) {
            Some((each, date)) => *(self.periods.entry(date))
                .or_insert_with(|| self.tally.period(Period::From(each.around(date).from))),
            None if is_previous => self.tally.period(Period::Before),
            None => Tally::WHOLE,
        }
    }

    fn note_stage(&mut self, row: &Row<'_>) {
        if let [only] = self.columns.stages[..]
            && self.lost_as.iter().any(|stage| row.cell(only).says(stage))
        {
            return;
        }
        let texts = self.columns.stages.iter().map(|&it| row.text(it).unwrap_or_default());
        self.lost_as.insert(texts.collect::<Vec<_>>().join(", ").to_lowercase());
        if self.lost_as.len() > STAGES {
            self.lost_as.pop_last();
        }
    }
}
