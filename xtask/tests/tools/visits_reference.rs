//! `bnkq` on tables of visits, against the rules written as plainly as possible.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::{Value, json};

use crate::expect::{assert_holds, at_every_split, distinct, ratio};
use crate::run;
use crate::scratch::Scratch;
use crate::visits::{Layout, TARGET, Visit, random_visits};

fn only(visits: &[Visit], keep: impl Fn(&Visit) -> bool) -> Vec<Visit> {
    visits.iter().filter(|visit| keep(visit)).cloned().collect()
}

fn mean(lengths: &[i64]) -> f64 {
    lengths.iter().sum::<i64>() as f64 / lengths.len() as f64
}

fn percentile(lengths: &[i64], percent: usize) -> Option<i64> {
    let mut sorted = lengths.to_vec();
    sorted.sort();
    sorted.get((sorted.len() * percent).div_ceil(100).checked_sub(1)?).copied()
}

fn figures(visits: &[Visit]) -> Value {
    let served = only(visits, |it| it.is_served);
    let gave_up = only(visits, |it| !it.is_served && !it.left_short());
    let waits: Vec<_> = served.iter().map(|it| it.wait).collect();
    let handles: Vec<_> = served.iter().filter_map(|it| it.handle).collect();
    let patience: Vec<_> = gave_up.iter().map(|it| it.wait).collect();
    let in_target = waits.iter().filter(|&&wait| wait <= TARGET).count();
    json!({
        "arrived": visits.len(), "served": served.len(), "left": visits.len() - served.len(),
        "left_short": only(visits, Visit::left_short).len(),
        "service_level": ratio(in_target, served.len() + gave_up.len()),
        "leave_rate": ratio(gave_up.len(), served.len() + gave_up.len()),
        "wait": {
            "mean": mean(&waits), "median": percentile(&waits, 50), "p90": percentile(&waits, 90),
            "max": waits.iter().max(),
        },
        "handle": {
            "mean": mean(&handles), "median": percentile(&handles, 50),
            "p90": percentile(&handles, 90),
        },
        "patience": {"mean": mean(&patience), "max": patience.iter().max()},
    })
}

fn usual_handle(visits: &[Visit], own: &Visit) -> f64 {
    let alike = only(visits, |it| it.is_served && (it.branch, it.kind) == (own.branch, own.kind));
    mean(&alike.iter().filter_map(|it| it.handle).collect::<Vec<_>>())
}

fn tellers(visits: &[Visit]) -> Vec<Value> {
    let name = |it: &Visit| format!("{}/{}", it.branch, it.teller);
    let served_by = |teller: &str| only(visits, |it| it.is_served && name(it) == teller);
    let mut names = distinct(visits.iter().filter(|it| !it.teller.is_empty()).map(name));
    names.sort_by_cached_key(|teller| Reverse(served_by(teller).len()));
    let counts: Vec<_> = names.iter().map(|teller| served_by(teller).len()).collect();
    let row = |teller: &String| {
        let began: Vec<_> = served_by(teller).iter().map(Visit::began).collect();
        let in_hour = |hour| began.iter().filter(|at| at.hour() == hour).count();
        let peak = began.iter().min_by_key(|at| (Reverse(in_hour(at.hour())), at.hour()));
        let hours_worked = distinct(began.iter().map(|at| (at.date(), at.hour()))).len();
        let mut row = figures(&only(visits, |it| &name(it) == teller));
        row["teller"] = json!(teller);
        row["rank"] = json!(1 + counts.iter().filter(|&&count| count > began.len()).count());
        row["peak"] = json!(peak.map(|at| at.strftime("%I%p").to_string()));
        row["days"] = json!(distinct(began.iter().map(|at| at.date())).len());
        row["per_hour"] = json!(ratio(began.len(), hours_worked));
        let timed = only(&served_by(teller), |it| it.handle.is_some());
        if !timed.is_empty() {
            let seconds = timed.iter().filter_map(|it| it.handle).sum::<i64>() as f64;
            let usual: f64 = timed.iter().map(|own| usual_handle(visits, own)).sum();
            let short = timed.iter().filter(|it| it.handle < Some(10)).count();
            row["busy_hours"] = json!(seconds / 3600.0);
            row["handle_ratio"] = json!(seconds / usual);
            row["short_share"] = json!(ratio(short, timed.len()));
        }
        row
    };
    names.iter().map(row).collect()
}

/// An hour's `served` goes by the time of service, and all else by the time of joining.
fn hours(visits: &[Visit]) -> Vec<Value> {
    let services: Vec<_> = only(visits, |it| it.is_served).iter().map(Visit::began).collect();
    let moments = visits.iter().map(|it| it.joined).chain(services.clone());
    let active = distinct(moments.map(|at| at.hour()));
    let row = |hour: i8| {
        let mut row = figures(&only(visits, |it| it.joined.hour() == hour));
        row["hour"] = json!(jiff::civil::time(hour, 0, 0, 0).strftime("%I%p").to_string());
        row["served"] = json!(services.iter().filter(|at| at.hour() == hour).count());
        row
    };
    (active[0]..=active[active.len() - 1]).map(row).collect()
}

fn missing_days(visits: &[Visit]) -> Vec<String> {
    let days = distinct(visits.iter().map(Visit::day));
    let between = days[0].series(1.day()).take_while(|day| Some(day) < days.last());
    let is_usual = |day: &Date| days.iter().any(|other| other.weekday() == day.weekday());
    between.filter(|day| !days.contains(day) && is_usual(day)).map(|day| day.to_string()).collect()
}

/// Rows with one id, on one date in one branch, are their best row: one that was served, then one
/// with talk time if the layout has a column of that, then the earliest.
/// They wait from the earliest joining, until that service or until the last is given up.
fn one_row_each(rows: &[Visit], layout: Layout) -> Vec<Visit> {
    let mut visits = only(rows, |row| row.id.is_empty());
    let key = |row: &Visit| (row.id.clone(), row.day(), row.branch);
    for id in distinct(rows.iter().filter(|row| !row.id.is_empty()).map(key)) {
        let rows = only(rows, |row| key(row) == id);
        let joined = rows.iter().map(|row| row.joined).min().unwrap();
        let has_talk = |row: &Visit| matches!(layout, Layout::Lengths) && row.handle > Some(0);
        let best =
            rows.iter().min_by_key(|row| (!row.is_served, !has_talk(row), row.joined)).unwrap();
        let last = rows.iter().map(Visit::began).max().unwrap();
        let wait =
            if best.is_served { best.began() } else { last }.duration_since(joined).as_secs();
        visits.push(Visit { joined, wait, ..best.clone() });
    }
    visits
}

/// What a visit sorts by under a key of `--by`, and what the report calls that.
fn label(visit: &Visit, by: &str) -> (String, String) {
    let at = |format| visit.joined.strftime(format).to_string();
    let name = match by {
        "weekday" => return (at("%u"), at("%a")),
        "day" => at("%Y-%m-%d"),
        "week" => at("%G-W%V"),
        "month" => at("%Y-%m"),
        "interval" => format!("{}:{:02}", at("%H"), visit.joined.minute() / 15 * 15),
        "branch" => visit.branch.into(),
        _ => visit.kind.into(),
    };
    (name.clone(), name)
}

fn breakdown(visits: &[Visit], keys: &[&str]) -> Vec<Value> {
    let mut rows = BTreeMap::<Vec<_>, Vec<_>>::new();
    for visit in visits {
        let labels = keys.iter().map(|by| label(visit, by)).collect();
        rows.entry(labels).or_default().push(visit.clone());
    }
    let row = |own: &Vec<Visit>| {
        let calendar = keys.iter().filter(|by| ["day", "week", "month", "weekday"].contains(by));
        let fits = |it: &Visit| calendar.clone().all(|by| label(it, by) == label(&own[0], by));
        let mut row = figures(own);
        row["days"] = json!(distinct(only(visits, fits).iter().map(Visit::day)).len());
        let servers = own
            .iter()
            .filter(|it| it.is_served && !it.teller.is_empty())
            .map(|it| (it.branch, it.teller));
        row["tellers_seen"] = json!(distinct(servers).len());
        keys.iter().for_each(|&by| row[by] = json!(label(&own[0], by).1));
        row
    };
    rows.values().map(row).collect()
}

fn in_two(visits: &[Visit]) -> [&[Visit]; 2] {
    visits.split_at(visits.len() / 3).into()
}

/// The report on two files that hold the visits between them.
fn report(seed: u64, visits: &[Visit], options: &str) -> Value {
    let layout = Layout::of(seed);
    let [first, second] = in_two(visits).map(|visits| layout.table(visits));
    let folder = Scratch::with(&[("a.csv", &first), ("b.csv", &second)]);
    let ids = if options.contains("visit=") { "" } else { "--column visit= --allow repeated-rows" };
    let line = format!("{} a.csv b.csv {ids} {options}", layout.command());
    at_every_split(&line, |line| folder.run(line)).json()
}

fn whole(visits: &[Visit]) -> Value {
    json!({
        "branch": figures(visits), "tellers": tellers(visits), "hours": hours(visits),
        "missing_days": missing_days(visits),
    })
}

#[test]
fn tellers_hours_and_missing_days() {
    for seed in 0..18 {
        let visits = random_visits(&mut Rng::with_seed(seed), 20 + 15 * seed as usize, 9);
        assert_holds(&report(seed, &visits, ""), &whole(&visits), &format!("seed {seed}"));
    }
}

#[test]
fn rows_with_one_id_are_one_visit() {
    for seed in 0..9 {
        let rows = random_visits(&mut Rng::with_seed(seed), 200, 3);
        let report = report(seed, &rows, "--column visit=ref");
        let visits = one_row_each(&rows, Layout::of(seed));
        assert_holds(&report, &whole(&visits), &format!("seed {seed}"));
    }
}

#[test]
fn breakdowns() {
    let choices = "day week month weekday interval branch type weekday,interval month,week \
                   week,branch,type month,weekday day,interval,type";
    for (seed, by) in (0..).zip(choices.split(' ')) {
        let visits = random_visits(&mut Rng::with_seed(seed), 150, 12);
        let expected = breakdown(&visits, &by.split(',').collect::<Vec<_>>());
        let report = report(seed, &visits, &format!("--by {by} --interval 15m"));
        assert_holds(&report["breakdown"], &json!(expected), by);
    }
}

#[test]
fn a_period_against_the_one_before() {
    let [december, january] = [|day| date(2020, 12, day), |day| date(2021, 1, day)];
    // The options, the first day of the period before, and the period's own first and last.
    let periods = [
        ("--period 2021", date(2020, 1, 1), january(1), date(2021, 12, 31)),
        ("--period 2021-Q1", date(2020, 10, 1), january(1), date(2021, 3, 31)),
        ("--period 2021-01", december(1), january(1), january(31)),
        ("--period 2020-W53", december(21), december(28), january(3)),
        ("--period 2021-W01", december(28), january(4), january(10)),
        ("--period 2021-01-01", december(31), january(1), january(1)),
        ("--from 2021-01-02 --to 2021-01-06", december(28), january(2), january(6)),
    ];
    for (seed, (period, start, from, to)) in (0..).zip(periods) {
        let visits = random_visits(&mut Rng::with_seed(seed), 300, 200);
        let before = only(&visits, |it| (start..from).contains(&it.day()));
        let mut expected = whole(&only(&visits, |it| (from..=to).contains(&it.day())));
        expected["previous"] = json!({
            "from": start.to_string(), "to": (from - 1.day()).to_string(), "branch": figures(&before),
        });
        let tellers_before = tellers(&before);
        for teller in expected["tellers"].as_array_mut().unwrap() {
            let then = tellers_before.iter().find(|then| then["teller"] == teller["teller"]);
            teller["previous"] =
                json!(then.map(|then| json!({"rank": then["rank"], "served": then["served"]})));
        }
        assert_holds(&report(seed, &visits, &format!("{period} --compare")), &expected, period);
    }
}

#[test]
fn a_ticket_that_was_served_is_a_new_visit_at_the_next_counter() {
    let arrived = |first_served| {
        let table =
            format!("ticket,teller,joined,served\nA1,T1,09:00,{first_served}\nA1,T2,09:03,09:04\n");
        run("bnkq -f json", table).json()["branch"]["arrived"].clone()
    };
    assert_eq!([arrived("09:01"), arrived("")], [2, 1]);
}
