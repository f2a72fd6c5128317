//! Under `--compare`: who rose, who fell, who stopped and who is new.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use intake::text::grouped;
use report_io::sheet::{Sheet, Value};

use super::contents::Report;
use super::figures::change_in_total;
use super::findings::ENOUGH;
use super::movement::Movement;
use super::words::{ordinal, within};
use crate::rank;
use crate::sale::{Group, Period};
use crate::sold::Sold;

/// How many moves of each kind are listed, unless `--top` asks for more.
const MOVES: usize = 3;
/// How many of those who stopped are listed, and of those who are new.
const COMINGS_AND_GOINGS: usize = 10;

/// One agent in one group, in the last period and the one before.
#[derive(Clone, Copy)]
struct Mover<'r> {
    period: Period,
    group: &'r Group,
    id: &'r str,
    now: Sold,
    before: Sold,
    rank: Option<usize>,
    /// `None` unless they were ranked in both periods, and sold in the last.
    places_gained: Option<i64>,
    /// Whether they sold in any group in the last period, and had rows in any before.
    is_active: bool,
    was_active: bool,
}

impl Mover<'_> {
    fn total_gained(&self) -> i128 {
        self.now.total.saturating_sub(self.before.total)
    }

    fn has_stopped(&self) -> bool {
        self.before.sales > 0 && !self.is_active
    }

    fn is_new(&self) -> bool {
        !self.was_active && self.now.sales > 0
    }

    fn climb(&self) -> i64 {
        self.places_gained.unwrap_or(0)
    }
}

impl Report<'_> {
    /// Everyone, from the largest gain in total to the largest fall.
    fn movers(&self) -> Vec<Mover<'_>> {
        let tally = &self.sales.tally;
        let last = self.in_full.last().map_or(Period::Whole, |group| group.period);
        let periods = rank::periods(tally, self.settings, &self.days);
        // With no sales before, everyone would be new.
        let Some(&(period, earlier)) = periods.iter().find(|&&(now, before)| {
            now == last
                && self.settings.is_compared
                && tally.sum_in(before).is_some_and(|sold| sold.sales > 0)
        }) else {
            return Vec::new();
        };

        let groups = self.in_full.iter().filter(|group| group.period == period);
        let places = groups.flat_map(|group| {
            group.places.iter().map(move |place| ((group.group, place.who.id), (group, place)))
        });
        let places: HashMap<_, _> = places.collect();
        let mut sold = IndexMap::<_, [Sold; 2], RandomState>::default();
        for (at, period) in [period, earlier].into_iter().enumerate() {
            for (group, field) in tally.groups().zip(tally.contenders(period)) {
                field
                    .iter()
                    .for_each(|who| sold.entry((group, who.id)).or_default()[at] = who.sold);
            }
        }
        let anywhere = |at: usize, counts: fn(&Sold) -> bool| -> HashSet<_> {
            sold.iter().filter(|(_, sold)| counts(&sold[at])).map(|(&(_, id), _)| id).collect()
        };
        let (active, active_before) =
            (anywhere(0, |sold| sold.sales > 0), anywhere(1, |sold| !sold.is_empty()));
        let mover = |((group, id), [now, before]): (_, [Sold; 2])| {
            let place = places.get(&(group, id)).filter(|_| now.sales > 0);
            let places_gained = match place.and_then(|(group, place)| Movement::of(group, place)) {
                Some(Movement::By(places)) => Some(places),
                _ => None,
            };
            Mover {
                period,
                group,
                id,
                now,
                before,
                rank: place.map(|(_, place)| place.rank),
                places_gained,
                is_active: active.contains(id),
                was_active: active_before.contains(id),
            }
        };
        let mut movers: Vec<_> = sold.into_iter().map(mover).collect();
        movers.sort_by_key(|mover| (Reverse(mover.total_gained()), mover.group, mover.id));
        movers
    }

    /// The biggest moves in rank and in total each way, and those who stopped or are new.
    pub(super) fn movers_sheet(&self) -> Sheet<'_> {
        let movers = self.movers();
        let those = |is: fn(&Mover<'_>) -> bool| -> Vec<_> {
            (0..movers.len()).filter(|&at| is(&movers[at])).collect()
        };
        let (stopped, new) = (those(|mover| mover.has_stopped()), those(|mover| mover.is_new()));
        let (mut climbs, mut falls) =
            (those(|mover| mover.climb() > 0), those(|mover| mover.climb() < 0));
        climbs.sort_by_key(|&at| Reverse(movers[at].climb()));
        falls.sort_by_key(|&at| (movers[at].climb(), Reverse(at)));
        let gains = those(|mover| mover.total_gained() > 0 && !mover.is_new());
        let drops = those(|mover| mover.total_gained() < 0 && !mover.has_stopped());
        let [moves, comings] =
            [MOVES, COMINGS_AND_GOINGS].map(|least| least.max(self.settings.top));
        let listed: BTreeSet<_> = (climbs.iter().take(moves).chain(falls.iter().take(moves)))
            .chain(gains.iter().take(moves).chain(drops.iter().rev().take(moves)))
            .chain(new.iter().take(comings).chain(stopped.iter().rev().take(comings)))
            .collect();

        let mut sheet = Sheet::of("Movers", listed.into_iter().map(|&at| movers[at]));
        sheet.names(self.period_heading(), |mover| {
            mover.period.name(self.settings.each).map(Value::Text)
        });
        sheet.names(&self.group_heading(), |mover| Value::Text(mover.group.names().join(" ")));
        sheet.names(self.ranked_heading(), |mover| Value::text(mover.id));
        sheet.for_people("Place", |mover| Some(Value::Count(mover.rank? as u64))).usefulness(4);
        sheet
            .for_people("Places gained", |mover| match mover.places_gained {
                _ if mover.has_stopped() => Some(Value::text("stopped")),
                _ if mover.is_new() => Some(Movement::New.value()),
                places => places.map(|places| Movement::By(places).value()),
            })
            .usefulness(9);
        sheet.for_people("Total before", |mover| self.money(mover.before.total));
        sheet.for_people("Total", |mover| self.money(mover.now.total)).usefulness(6);
        sheet.for_people("Change", |mover| self.money(mover.total_gained())).deciding();
        sheet
            .for_people("Change in %", |mover| change_in_total(mover.before, mover.now))
            .usefulness(8);
        if stopped.len().max(new.len()) > comings {
            let (stopped, new) = (grouped(stopped.len()), grouped(new.len()));
            sheet.note(format!("In all, {stopped} stopped and {new} started; -n all lists them."));
        }
        sheet.finish()
    }

    /// The biggest climb and the biggest fall, of those with enough sales in the two periods. No fall
    /// is bigger than one to nothing.
    pub(super) fn movers_finding(&self) -> Option<String> {
        let mut movers = self.movers();
        movers.retain(|mover| mover.before.sales + mover.now.sales >= ENOUGH);
        let place = |mover: &Mover<'_>| within(mover.group, mover.period.name(self.settings.each));
        let moved = |mover: &Mover<'_>, verb: &str| {
            let rank = mover.rank?;
            let was = ordinal(rank.saturating_add_signed(mover.climb() as isize));
            Some(format!(
                "{} {verb} from {was} to {}{}",
                self.label(mover.id),
                ordinal(rank),
                place(mover)
            ))
        };
        let stopped = movers.iter().rfind(|mover| mover.has_stopped()).map(|mover| {
            format!(
                "{} went from {} to no sale{}",
                self.label(mover.id),
                self.money(mover.before.total),
                place(mover)
            )
        });
        let climb = movers
            .iter()
            .filter(|mover| mover.climb() > 0)
            .min_by_key(|mover| Reverse(mover.climb()));
        let fall =
            movers.iter().rev().filter(|mover| mover.climb() < 0).min_by_key(|mover| mover.climb());
        let fall = stopped.or_else(|| moved(fall?, "fell"));
        let moves: Vec<_> =
            climb.and_then(|mover| moved(mover, "climbed")).into_iter().chain(fall).collect();
        (!moves.is_empty()).then(|| format!("{}.", moves.join(", and ")))
    }
}
