//! The roster: everyone's group, team and quota.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use intake::layout::{Column, Mapping};
use intake::reading::Need;
use intake::text::{outline, quote};
use intake::time::{BusinessCalendar, Span};
use intake::words::terms;
use intake::{Columns, Fates, Notes, Outcome, Plan, Problem, Question, Sink, Table};

use super::account::Account;
use super::columns::{Headings, Who, validate_group};
use super::filters::Filters;
use super::quota_columns::QuotaColumns;
use super::worth::Worth;
use crate::quota::Quotas;
use crate::roles::{AGENT, PERIOD, QUOTA, REGION, SHIFT, TEAM};
use crate::sale::Group;
use crate::settings::Settings;
use crate::tally::Tally;
use crate::{warnings, written};

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    pub listings: IndexMap<Box<str>, Listing, RandomState>,
    pub columns: RosterColumns,
    /// Whether `--where` names one of its columns.
    pub is_filtered: bool,
    /// Whether it has the column of `--rank`.
    pub has_teams: bool,
    /// Whether it surely has quotas. If they are only headed by periods, they may be something else.
    pub has_quotas: bool,
    /// The kinds of table that it has been entered for, since that takes a pass over it.
    entered_for: HashSet<Grouping>,
    /// The people whom a filter leaves out, by their place on the roster.
    excluded: HashSet<usize>,
}

/// Where a roster has what, by position.
#[derive(Clone, Debug, Default)]
pub(super) struct RosterColumns {
    pub headers: Vec<String>,
    pub agent: usize,
    pub region: Option<usize>,
    pub shift: Option<usize>,
    /// The positions of those that a payroll carries.
    others: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    pub group: Group,
    pub team: Option<Box<str>>,
    pub quotas: Quotas,
    /// The currency of the quotas, if they show one.
    pub currency: Option<Box<str>>,
    pub line: u64,
    /// Nothing depends on the quotas, so nobody was asked which holds.
    pub has_two_quotas: bool,
    /// Under `--pay`, the cells of each of their rows, with its days if a column gives them.
    pub rows: Vec<(Option<Span>, Vec<String>)>,
}

/// What a table of sales is grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grouping {
    pub by_region: bool,
    pub by_shift: bool,
}

pub(super) fn read(
    mut table: Table<'_>,
    settings: &Settings,
    calendar: BusinessCalendar,
    headings: &mut Headings,
) -> Result<Roster, Problem> {
    let team = settings.rank.as_ref().filter(|name| !table.header.positions(name).is_empty());
    let team = team.map(|name| table.header.position(name, "--rank")).transpose()?;
    if settings.roster_sheet.is_some() && table.sheet().is_none() {
        return Err(Problem::new("is no workbook").help("leave out --roster-sheet"));
    }
    find_names(&mut table);
    let clues = table.clues();
    let needs_quota = settings.needs_quotas() || clues.is_chosen(QUOTA);
    let by_header = QuotaColumns::by_header(&table, calendar, needs_quota)?;
    let has_other_use = needs_quota
        || !settings.pay.is_empty()
        || by_header.is_some()
        || team.is_some()
        || !clues.candidates(QUOTA).is_empty()
        || table.is_filtered_on();
    let needs_group = !has_other_use && !clues.is_off(REGION) && !clues.is_off(SHIFT);
    let mut roles = table.map(&[
        (AGENT, Need::Always),
        (REGION, if needs_group { Need::Or(SHIFT) } else { Need::Optional }),
        (SHIFT, Need::Optional),
        (QUOTA, if needs_quota && by_header.is_none() { Need::Always } else { Need::IfClear }),
        (PERIOD, Need::Optional),
    ])?;
    for &(column, _) in by_header.iter().flat_map(|quotas| &quotas.columns) {
        roles.0.push((QUOTA, column));
        if needs_quota {
            table.take(QUOTA.name, column);
        }
    }
    let quotas = by_header.unwrap_or_else(|| QuotaColumns::by_role(&mut table, &roles, calendar));
    if let Some(column) = team {
        table.take(TEAM.name, column);
        roles.set(TEAM, column);
    }
    headings.learn(&roles, team, &table.header);

    let header = table.header.clone();
    let is_filtered = table.is_filtered_on();
    let plan = Plan { roles: roles.clone(), needs_name: true, ..Plan::default() };
    let new_lister = || Lister {
        roles: &roles,
        quotas: &quotas,
        needs_quota,
        keeps_rows: !settings.pay.is_empty(),
        roster: Roster::default(),
        left_out: Account::default(),
    };
    let (Lister { mut roster, left_out, .. }, intake) = table.read_lookup(plan, new_lister)?;
    left_out.warn_of_nameless(&header, roles.needed(AGENT)?, intake);
    for listing in roster.listings.values_mut().filter(|listing| listing.has_two_quotas) {
        listing.quotas = Quotas::default();
    }
    let is_named = quotas.columns.iter().all(|(_, days)| days.is_none());
    let has_quotas = needs_quota
        || is_named && roster.listings.values().any(|listing| !listing.quotas.is_empty());
    let agent = roles.needed(AGENT)?;
    // Under `--rank`, a row of the payroll is a team's, and has no one row of the roster.
    let is_other = |&at: &usize| {
        settings.rank.is_none()
            && at != agent.0
            && !quotas.has(Column(at))
            && !header.names[at].is_empty()
    };
    let columns = RosterColumns {
        others: (0..header.names.len()).filter(is_other).collect(),
        headers: header.names.clone(),
        agent: agent.0,
        region: roles.get(REGION).map(|column| column.0),
        shift: roles.get(SHIFT).map(|column| column.0),
    };
    Ok(Roster { has_teams: team.is_some(), has_quotas, is_filtered, columns, ..roster })
}

/// On a roster a bare `Name` is the agent's, and is likelier to stand in the sales than a staff number.
fn find_names(table: &mut Table<'_>) {
    let clues = table.clues();
    let is_staff_number = |&column: &Column| {
        let heading = &table.sample.of(column).heading;
        heading.is_id() && !heading.has(terms(AGENT.name))
    };
    if let [only] = clues.free(|column| column.heading.is_exactly(terms("name fullname")))[..]
        && clues.candidates(AGENT).iter().all(is_staff_number)
    {
        table.find_evident(AGENT, only.column);
    }
}

struct Lister<'a> {
    roles: &'a Mapping,
    quotas: &'a QuotaColumns,
    /// If not, the column was only guessed, and a cell that is no number is no error.
    needs_quota: bool,
    keeps_rows: bool,
    roster: Roster,
    left_out: Account,
}

impl Sink for Lister<'_> {
    fn add(&mut self, columns: Columns<'_>, fates: &mut Fates, notes: &mut Notes) {
        let who = Who::new(&columns);
        fates.count(notes, |row, notes| self.list(&columns, &who, row.index, notes));
        self.left_out.add(&columns, fates, &Worth::new(&columns, self.roles), &Filters::default());
    }
}

impl Lister<'_> {
    fn list(
        &mut self,
        columns: &Columns<'_>,
        who: &Who<'_>,
        index: usize,
        notes: &mut Notes,
    ) -> Result<Outcome, Problem> {
        let row = columns.rows.row(index);
        let agent = who.agent.text(index).unwrap_or_default();
        let group = who.group(index);
        validate_group(&group, self.roles, &row)
            .map_err(|problem| problem.help("fill it in, or remove the row"))?;
        let mut quotas = Vec::new();
        for &(column, days) in &self.quotas.columns {
            let quota = columns.numbers_in(column).get(index).and_then(|amount| {
                amount.map(|amount| Ok((days.or(self.quotas.days_of(&row)?), amount))).transpose()
            });
            quotas.extend(if self.needs_quota { quota? } else { quota.unwrap_or(None) });
        }
        let team = who.team.text(index).map(Box::from);
        let currency =
            self.quotas.columns.iter().find_map(|&(column, _)| written::currency(row.cell(column)));

        let first = self.roster.listings.entry(agent.into()).or_insert_with(|| Listing {
            group: group.clone(),
            team: team.clone(),
            line: row.line(),
            ..Listing::default()
        });
        first.currency = first.currency.take().or(currency.map(Box::from));
        let also = format!("{} is also on line {}", quote(agent), first.line);
        if (&first.group, &first.team) != (&group, &team) {
            let problem =
                row.problem(self.roles.needed(AGENT)?, format!("{also}, in another group"));
            return Err(problem.help("keep one of the two rows"));
        }
        for (days, amount) in quotas {
            if first.quotas.add(days, amount) {
                continue;
            }
            if self.needs_quota {
                let text = format!(
                    "{also}, with a quota for the same period; keep one, or if a column gives \
                     their periods, add --column period=HEADER. Or do the two add up?"
                );
                let question = Question::new(warnings::TWO_QUOTAS, text);
                notes.ask(row.line(), question.or_allow("add them up"));
            } else {
                first.has_two_quotas = true;
            }
        }
        if self.keeps_rows {
            let cells = (0..columns.rows.header.names.len()).map(|at| row.cell(Column(at)));
            let cells = cells.map(|cell| cell.padded_text().into_owned()).collect();
            first.rows.push((self.quotas.days_of(&row).unwrap_or(None), cells));
        }
        Ok(Outcome::Good)
    }
}

impl RosterColumns {
    /// The columns that hold no name, quota or period, each with its header.
    pub(super) fn others(&self) -> impl Iterator<Item = (usize, &str)> {
        self.others.iter().map(|&at| (at, self.headers[at].as_str()))
    }
}

impl Listing {
    /// The last of their rows that is for any of these days, or else the last of all.
    pub(super) fn cells(&self, days: Option<Span>) -> &[String] {
        let is_for_days =
            |own: Option<Span>| own.zip(days).is_some_and(|(own, days)| own.overlaps(days));
        let row = self.rows.iter().rfind(|(own, _)| is_for_days(*own)).or(self.rows.last());
        row.map_or(&[], |(_, cells)| cells)
    }
}

impl Roster {
    /// A copy of the roster as it was before any table of sales was read.
    pub(super) fn fresh(&self) -> Self {
        Self { entered_for: HashSet::default(), excluded: HashSet::default(), ..self.clone() }
    }

    pub(super) fn has_periods(&self) -> bool {
        self.listings.values().any(|listing| listing.quotas.periods().next().is_some())
    }

    /// Enters everyone in the tally, unless the roster lacks something that the sales are grouped or ranked by.
    pub(super) fn enter(
        &mut self,
        grouping: Grouping,
        excluded: Option<&HashSet<Box<str>>>,
        settings: &Settings,
        tally: &mut Tally,
    ) {
        if !self.entered_for.insert(grouping) {
            return;
        }
        for (index, (agent, listing)) in self.listings.iter().enumerate() {
            let Group { region, shift, .. } = &listing.group;
            let is_placed = (region.is_some() || !grouping.by_region)
                && (shift.is_some() || !grouping.by_shift);
            let ranked = if settings.rank.is_some() { listing.team.as_ref() } else { Some(agent) };
            if excluded.is_some_and(|excluded| excluded.contains(&*outline(agent))) {
                self.excluded.insert(index);
            } else if let Some(ranked) = ranked.filter(|_| is_placed) {
                let group = tally.group(listing.group.clone());
                let key = tally.listed_key(group, ranked.clone());
                tally.members.insert((key, index));
            }
        }
    }

    /// In words, a quota that is in another currency than the sales, or if those show none, than
    /// the first quota.
    pub(super) fn other_currency(&self, of_sales: Option<&str>) -> Option<String> {
        let listings = self.listings.iter().enumerate();
        let mut currencies = (listings.filter(|(index, _)| !self.excluded.contains(index)))
            .filter_map(|(_, (agent, listing))| Some((agent, listing.currency.as_deref()?)));
        let (others, expected) = match of_sales {
            Some(currency) => ("the sales are", currency),
            None => ("the first quota is", currencies.next()?.1),
        };
        let (agent, own) =
            currencies.find(|(_, own)| !written::may_be_one_currency(own, expected))?;
        Some(format!("the quota of {} is in {own} and {others} in {expected}", quote(agent)))
    }
}
