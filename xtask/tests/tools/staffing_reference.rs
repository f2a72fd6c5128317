//! `bnkq --staff` against the textbook's formula, on visits that support no model.

use std::collections::BTreeMap;

use fastrand::Rng;
use jiff::civil::DateTime;
use serde_json::{Value, json};

use crate::expect::{assert_holds, at_every_split, distinct, ratio};
use crate::run;
use crate::visits::{Layout, TARGET, Visit, random_visits};

const OPTIONS: &str = "--staff 60% --interval 10m --max-occupancy 70% --shrinkage 30%";
const INTERVAL: f64 = 600.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    branch: &'static str,
    weekday: i8,
    hour: i8,
    minute: i8,
}

fn slot(branch: &'static str, at: DateTime) -> Slot {
    let weekday = at.weekday().to_monday_zero_offset();
    Slot { branch, weekday, hour: at.hour(), minute: at.minute() / 10 * 10 }
}

struct Planned {
    demand: f64,
    handle: f64,
    needed: usize,
    level: f64,
    seen: f64,
}

/// The share served within the target, by Erlang C.
fn level(tellers: usize, load: f64, handle: f64) -> f64 {
    let term = |n: usize| (1..=n).map(|k| load / k as f64).product::<f64>();
    let all_busy = term(tellers) * tellers as f64 / (tellers as f64 - load);
    let must_wait = all_busy / ((0..tellers).map(term).sum::<f64>() + all_busy);
    1.0 - must_wait * (-(tellers as f64 - load) * TARGET as f64 / handle).exp()
}

fn plan(visits: &[Visit], here: Slot, given_handle: Option<f64>) -> Planned {
    let dates = distinct(visits.iter().map(Visit::day));
    let days = dates.iter().filter(|day| day.weekday().to_monday_zero_offset() == here.weekday);
    let days = days.count();
    let joined_here = |it: &&Visit| slot(it.branch, it.joined) == here;
    let demand =
        ratio(visits.iter().filter(joined_here).filter(|it| !it.left_short()).count(), days);

    let served = visits.iter().filter(|it| it.is_served && it.branch == here.branch);
    let mut handles: Vec<_> =
        served.clone().filter(joined_here).filter_map(|it| it.handle).collect();
    if handles.len() < 10 || handles.iter().all(|&handle| handle == 0) {
        handles = served.clone().filter_map(|it| it.handle).collect();
    }
    let handle = given_handle.unwrap_or(handles.iter().sum::<i64>() as f64 / handles.len() as f64);

    let load = demand * handle / INTERVAL;
    let is_enough = |&n: &usize| load / n as f64 <= 0.7 && level(n, load, handle) >= 0.6;
    let needed = (1..1000).find(is_enough).unwrap();
    let began_here =
        served.filter(|it| !it.teller.is_empty() && slot(it.branch, it.began()) == here);
    let present = distinct(began_here.map(|it| (it.began().date(), it.teller)));
    let seen = ratio(present.iter().filter(|(day, _)| dates.contains(day)).count(), days);
    Planned { demand, handle, needed, level: level(needed, load, handle), seen }
}

fn reference(visits: &[Visit], given_handle: Option<f64>) -> Value {
    let customers: Vec<_> = visits.iter().filter(|it| !it.left_short()).collect();
    let slots = distinct(customers.iter().map(|it| slot(it.branch, it.joined)));
    let plans: BTreeMap<_, _> =
        slots.into_iter().map(|slot| (slot, plan(visits, slot, given_handle))).collect();
    let row = |(slot, plan): (&Slot, &Planned)| {
        let weekday = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][slot.weekday as usize];
        json!({
            "branch": slot.branch, "weekday": weekday,
            "interval": format!("{:02}:{:02}", slot.hour, slot.minute),
            "demand": plan.demand, "handle": plan.handle, "needed": plan.needed,
            "expected_level": plan.level, "rostered": (plan.needed * 10).div_ceil(7),
            "seen": plan.seen,
        })
    };
    let sum = |part: fn(&Planned) -> f64| plans.values().map(part).sum::<f64>();
    json!({
        "intervals": plans.iter().map(row).collect::<Vec<_>>(),
        "teller_hours": sum(|plan| plan.needed as f64) * INTERVAL / 3600.0,
        "expected_level": sum(|plan| plan.level * plan.demand) / sum(|plan| plan.demand),
        "forecast_level": null,
    })
}

#[test]
fn random_plans() {
    for seed in 0..12 {
        // A model takes five days, and 100 services in each branch.
        let days = 1 + seed as usize;
        let visits =
            random_visits(&mut Rng::with_seed(seed), if days < 5 { 500 } else { 190 }, days);
        let layout = Layout::of(seed);
        let table = layout.table(&visits);
        let handle = (seed % 4 == 3).then_some(200.0);
        let option = handle.map(|handle| format!("--handle {handle}")).unwrap_or_default();
        let line = format!("{} {OPTIONS} {option}", layout.command());
        let report = at_every_split(&line, |line| run(line, &table)).json();
        assert_holds(&report["staffing"], &reference(&visits, handle), &format!("seed {seed}"));
    }
}

/// The textbook's terms overflow here. The answer is from exact rational arithmetic.
#[test]
fn a_load_of_ten_thousand() {
    let table = "teller,joined\n".to_owned() + &"T1,09:00\n".repeat(1000);
    let options = "--staff 80% --target 20s --interval 1m --handle 10m --max-occupancy 100%";
    let report = run(&format!("bnkq -f json {options}"), table).json();
    let expected = json!([{"demand": 1000, "needed": 10035, "expected_level": 0.804356319594}]);
    assert_holds(&report["staffing"]["intervals"], &expected, "intervals");
}
