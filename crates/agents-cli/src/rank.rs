//! Ranking each group in each period.

use intake::time;
use ranking::{Comparator, Ranked, Ranking};

use crate::rules::{Contender, LowestId, Rule};
use crate::sale::{Group, Period};
use crate::settings::Settings;
use crate::sold::Sold;
use crate::tally::Tally;

/// One group's ranking in one period.
#[derive(Clone)]
pub struct Standings<'a> {
    pub period: Period,
    pub group: &'a Group,
    /// The sum over all its agents, ranked or not. `None` if that overflows.
    pub sold: Option<Sold>,
    pub places: Vec<Place<'a>>,
    /// How many are ranked, shown or not.
    pub field: usize,
    /// Those whom `--min-sales` leaves out. They still earn a commission.
    pub unranked: Vec<Place<'a>>,
    /// Under `--compare`, the sum over all its agents in the period before.
    pub sold_before: Option<Sold>,
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// From 1, or 0 for one who is not ranked.
    pub rank: usize,
    pub who: Contender<'a>,
    /// Who comes next in the group, shown or not.
    pub next: Option<Next<'a>>,
    /// Their place in the period before.
    pub previous: Option<Ranked<Contender<'a>>>,
}

impl Place<'_> {
    pub fn is_ranked(&self) -> bool {
        self.rank > 0
    }
}

#[derive(Clone, Copy)]
pub struct Next<'a> {
    pub who: Contender<'a>,
    /// The rule that put them behind; `None` for a full tie.
    pub behind_on: Option<Rule>,
}

/// The standings in the order of the report: by period, region, shift.
pub fn groups<'a>(
    tally: &'a Tally,
    settings: &Settings,
    days: &time::Period,
) -> Vec<Standings<'a>> {
    let top = if settings.explain.is_some() { usize::MAX } else { settings.top };
    groups_down_to(top, tally, settings, days)
}

/// The same, with this many places in each group whatever `--top` says.
pub fn groups_down_to<'a>(
    top: usize,
    tally: &'a Tally,
    settings: &Settings,
    days: &time::Period,
) -> Vec<Standings<'a>> {
    let ranker = Ranker { settings, top, lowest_id: lowest_id(tally) };
    let mut groups: Vec<_> = tally.groups().enumerate().collect();
    let scheduled = |group: &Group| settings.shifts.as_ref()?.position(group.shift.as_ref()?);
    groups.sort_unstable_by_key(|&(_, group)| (&group.region, scheduled(group), group));

    let mut standings = Vec::new();
    for (period, before) in periods(tally, settings, days) {
        let now = tally.contenders(period);
        // A refund lowers the pay even in a period with no sale.
        let counts = |who: &Contender<'_>| {
            who.sold.sales > 0 || who.sold.total != 0 && !settings.pay.is_empty()
        };
        if period != Period::Whole && !now.iter().flatten().any(counts) {
            continue;
        }
        let before = settings.is_compared.then(|| tally.contenders(before));
        for &(index, group) in groups.iter().filter(|(index, _)| !now[*index].is_empty()) {
            let before = before.as_ref().map(|groups| &groups[index][..]);
            let unranked = ranker.unranked(&now[index]);
            standings.push(Standings {
                period,
                group,
                sold: Sold::of_all(now[index].iter().map(|who| who.sold)),
                places: ranker.places(&now[index], before.unwrap_or_default()),
                field: now[index].len() - unranked.len(),
                unranked,
                sold_before: before.and_then(|all| Sold::of_all(all.iter().map(|who| who.sold))),
            });
        }
    }
    standings
}

/// Whether other amounts could change who has one of the places, or their order.
pub fn rests_on_money(standings: &[Standings<'_>], settings: &Settings) -> bool {
    let by_count =
        || settings.rank_by.iter().take_while(|rule| matches!(rule, Rule::Sales | Rule::WinRate));
    let is_clear = |next: Next<'_>| by_count().any(|&rule| next.behind_on == Some(rule));
    let mut places = standings.iter().flat_map(|group| &group.places);
    settings.lists_rows()
        || by_count().count() < settings.rank_by.len()
            && !places.all(|place| place.next.is_none_or(is_clear))
}

/// The sum over all the periods to rank, with those that have no sale. `None` if it overflows.
pub fn all_sold(tally: &Tally, settings: &Settings, days: &time::Period) -> Option<Sold> {
    let sums = periods(tally, settings, days).into_iter().map(|(period, _)| tally.sum_in(period));
    Sold::of_all(sums.collect::<Option<Vec<_>>>()?)
}

pub fn lowest_id(tally: &Tally) -> LowestId {
    LowestId { numbered: tally.agents().all(|id| id.parse::<i128>().is_ok()) }
}

/// The periods to rank, each with the one before it.
pub fn periods(tally: &Tally, settings: &Settings, days: &time::Period) -> Vec<(Period, Period)> {
    let Some(each) = settings.each else { return vec![(Period::Whole, Period::Before)] };
    let with_previous = |period| match period {
        Period::From(start) if days.previous.is_none_or(|previous| !previous.contains(start)) => {
            Some((period, Period::From(settings.start_before(each, start))))
        }
        _ => None,
    };
    let mut periods: Vec<_> = tally.periods().filter_map(with_previous).collect();
    periods.sort_unstable();
    periods
}

struct Ranker<'a> {
    settings: &'a Settings,
    top: usize,
    lowest_id: LowestId,
}

impl Ranker<'_> {
    fn places<'a>(&self, now: &[Contender<'a>], before: &[Contender<'a>]) -> Vec<Place<'a>> {
        let rank_by = &self.settings.rank_by;
        let ranked = self.rank(now, self.top);
        let order = |a: &&Contender<'a>, b: &&Contender<'a>| {
            rank_by.compare(a, b).then_with(|| self.lowest_id.compare(a, b))
        };
        let first_unshown = ranked.last().and_then(|last| {
            self.eligible(now).filter(|other| order(&&last.item, other).is_lt()).min_by(order)
        });

        // Where nobody sold, all would share the first place.
        let was_idle = before.iter().all(|who| who.sold.sales == 0 && who.sold.total == 0);
        let mut before = if was_idle { Vec::new() } else { self.rank(before, usize::MAX) };
        before.sort_unstable_by_key(|place| place.item.id);
        let previous =
            |id| Some(before[before.binary_search_by_key(&id, |place| place.item.id).ok()?]);

        let nexts = ranked.iter().skip(1).map(|place| Some(&place.item)).chain([first_unshown]);
        let place = |(&Ranked { rank, item: who }, next): (&Ranked<_>, Option<&Contender<'a>>)| {
            let behind_on =
                |next| rank_by.decide(&who, next).map(|decision| rank_by[decision.link]);
            let next = next.map(|next| Next { who: *next, behind_on: behind_on(next) });
            Place { rank, who, next, previous: previous(who.id) }
        };
        ranked.iter().zip(nexts).map(place).collect()
    }

    fn unranked<'a>(&self, all: &[Contender<'a>]) -> Vec<Place<'a>> {
        let unranked = all.iter().filter(|who| who.sold.sales < self.settings.min_sales);
        let mut places: Vec<_> =
            unranked.map(|&who| Place { rank: 0, who, next: None, previous: None }).collect();
        places.sort_by(|a, b| self.lowest_id.compare(&a.who, &b.who));
        places
    }

    fn rank<'a>(&self, all: &[Contender<'a>], top: usize) -> Vec<Ranked<Contender<'a>>> {
        Ranking::new(top, &self.settings.rank_by[..])
            .order_ties(self.lowest_id)
            .keep_ties(self.settings.ties)
            .rank(self.eligible(all).copied())
    }

    fn eligible<'c, 'a>(
        &self,
        all: &'c [Contender<'a>],
    ) -> impl Iterator<Item = &'c Contender<'a>> {
        all.iter().filter(|who| who.sold.sales >= self.settings.min_sales)
    }
}
