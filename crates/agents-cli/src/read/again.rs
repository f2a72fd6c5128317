//! Reading the export again for a period that was paid, with the roster as it was then.

use anyhow::Result;
use foldhash::HashMap;
use intake::Intake;
use intake::text::outline;
use intake::time::Span;
use record_parse::cell::Decimal;

use super::inputs;
use super::roster::{Listing, Roster};
use super::sales::Sales;
use crate::quota::Quotas;
use crate::roles::AGENT;
use crate::sale::Group;
use crate::settings::Settings;
use crate::shifts::Shift;

/// What a payroll recorded of one person.
pub struct Restated<'a> {
    pub agent: &'a str,
    /// The person's roster cells then, each with its header in the payroll.
    pub cells: &'a [(String, String)],
    pub quota: Option<Decimal>,
}

/// Returns the sales of those days, and the run that read them. Its questions and the rows that it
/// skipped are noted in `intake`. Its warnings were given when the period was paid.
pub fn again(
    today: &Sales,
    days: Span,
    people: &[Restated<'_>],
    settings: &Settings,
    intake: &mut Intake,
) -> Result<(Sales, Intake)> {
    // A payroll of teams says nothing of their members.
    let people = if settings.rank.is_none() { people } else { &[] };
    let start = || {
        let mut sales = Sales::new(settings.refunds_in(false));
        sales.roster = today.roster.as_ref().map(|roster| roster.as_of(days, people));
        sales
    };
    let sales = start();
    let listings = sales.roster.iter().flat_map(|roster| roster.listings.values());
    let rows: Vec<_> =
        listings.flat_map(|listing| &listing.rows).map(|(_, cells)| &cells[..]).collect();
    let mut again = intake.again(days, AGENT, &rows)?;
    let sales = inputs::add_to(|_| Ok(start()), settings, true, &mut again)?;
    // The export has rows on those days, so none that counts is an answer like any other.
    again.notes.withdraw(&[intake::warning::NO_ROWS]);
    intake.notes.absorb_doubts(std::mem::take(&mut again.notes));
    Ok((sales, again))
}

impl Roster {
    /// A promotion, a move or a departure since then must not reach back.
    fn as_of(&self, days: Span, people: &[Restated<'_>]) -> Self {
        let mut roster = self.fresh();
        roster.has_quotas = true;
        for listing in roster.listings.values_mut() {
            if let Some(quota) = listing.quotas.undated() {
                listing.quotas = Quotas::only(days, quota);
            }
        }
        let text = |cells: &[String], column: Option<usize>| {
            cells.get(column?).filter(|cell| !cell.is_empty()).cloned()
        };
        let spellings: HashMap<_, _> =
            self.listings.keys().map(|agent| (outline(agent), &**agent)).collect();
        for person in people {
            let agent = spellings.get(&outline(person.agent)).copied().unwrap_or(person.agent);
            let today = self.listings.get(agent);
            let mut cells = today.map_or(&[][..], |listing| listing.cells(Some(days))).to_vec();
            cells.resize(self.columns.headers.len(), String::new());
            cells[self.columns.agent] = agent.to_owned();
            for (at, header) in self.columns.others() {
                if let Some((_, cell)) = person.cells.iter().find(|(own, _)| *own == header) {
                    cells[at].clone_from(cell);
                }
            }
            let group = Group {
                region: text(&cells, self.columns.region),
                shift: text(&cells, self.columns.shift).as_deref().map(Shift::named),
                region_id: None,
            };
            // A quota that the roster gives for those very days is a correction.
            let dated = today.map(|listing| &listing.quotas).filter(|quotas| quotas.cover(days));
            let recorded = || Quotas::only(days, person.quota.unwrap_or(Decimal::ZERO));
            let quotas = dated.cloned().unwrap_or_else(recorded);
            let listing =
                Listing { group, quotas, rows: vec![(None, cells)], ..Listing::default() };
            roster.listings.insert(agent.into(), listing);
        }
        roster
    }
}
