//! Making a week's rota from few different shifts, so that people can remember it.

use std::collections::{BTreeMap, BTreeSet};

use super::search::Search;
use crate::shift::Shift;

/// The share of the fewest hours that a simpler rota may add.
const ALLOWANCE: f64 = 0.02;

/// Drops each shift that the week can do without: first those that cost nothing, then those that
/// cost a part of the allowance, and then any that it still pays for.
pub fn simplify(days: &mut [Search<'_>]) {
    let seconds = |days: &[Search<'_>]| days.iter().map(Search::seconds).sum::<u64>();
    let most = (seconds(days) as f64 * (1.0 + ALLOWANCE)) as u64;
    for quarters in [0, 1, 4] {
        for shift in rarest_first(days) {
            let spare = most.saturating_sub(seconds(days)) * quarters / 4;
            try_without(shift, days, spare);
        }
    }
}

fn rarest_first<'a>(days: &[Search<'a>]) -> Vec<&'a Shift> {
    let mut people = BTreeMap::<_, usize>::new();
    days.iter().flat_map(Search::shifts).for_each(|shift| *people.entry(shift).or_default() += 1);
    let mut shifts: Vec<_> = people.keys().copied().collect();
    shifts.sort_by_key(|shift| people[shift]);
    shifts
}

/// Leaves the days without this shift if they can all reach the goal with the week's other shifts,
/// and with `spare` seconds more between them.
fn try_without(shift: &Shift, days: &mut [Search<'_>], mut spare: u64) {
    let used: BTreeSet<_> = days.iter().flat_map(Search::shifts).collect();
    let mut others = used.clone();
    others.remove(shift);
    let can_do_without = days.iter_mut().filter(|day| day.shifts().contains(&shift)).all(|day| {
        let before = day.seconds();
        day.keep_to(&others);
        let is_enough = day.can_do_with(before) || spare > 0 && day.can_do_with(before + spare);
        spare = (before + spare).saturating_sub(day.seconds());
        is_enough
    });
    let kept = if can_do_without { others } else { used };
    days.iter_mut().for_each(|day| day.keep_to(&kept));
}
