//! `bnkq`'s model and rotas, on made-up branches whose truth is known.

use fastrand::Rng;
use jiff::ToSpan;
use serde_json::{Value, json};
use xtask::branch::{Branch, HEADER};

use crate::expect::{assert_holds, distinct};
use crate::run;
use crate::scratch::Scratch;

const ROTA: &str = "--staff 80% --target 5m --shift-length 4h,8h";
/// Enough for chance to move a forecast by only a point or two.
const WEEKS: i64 = 16;
/// The last does not fit the opening hours.
const OWN_SHIFTS: &str = "--staff 80% --shift 09:00-11:30,12:00-17:00 \
    --shift 09:00-14:00,14:30-17:00 --shift 11:00-15:00 --shift 08:00-16:00";

/// The time of a test grows with the weekdays that are planned.
fn bank(weekdays: i64) -> Branch {
    Branch { weekdays, ..Branch::bank(1) }
}

fn visits(branches: &[&Branch], days: i64) -> String {
    let mut table = format!("{HEADER}\n").into_bytes();
    let mut random = Rng::with_seed(1);
    branches.iter().for_each(|branch| branch.write(days, &mut random, &mut table).unwrap());
    String::from_utf8(table).unwrap()
}

fn report(options: &str, table: &str) -> Value {
    let outcome = run(&format!("bnkq -f json {options}"), table);
    assert_eq!(outcome.stderr, "");
    outcome.json()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// Each teller's shift in the working day that opens on one of the weekdays.
fn shifts(rota: &Value, branch: &Branch, weekday: usize) -> Vec<[f64; 2]> {
    let hour = |clock: &Value| {
        let (hour, minute) = clock.as_str().unwrap().split_once(':').unwrap();
        hour.parse::<f64>().unwrap() + minute.parse::<f64>().unwrap() / 60.0
    };
    let mut shifts = Vec::new();
    for shift in rota["shifts"].as_array().unwrap() {
        let is_next_day = hour(&shift["start"]) < branch.opens;
        let name = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat"][weekday + usize::from(is_next_day)];
        if shift["weekday"] == name {
            let later = |hour: f64| if hour < branch.opens { hour + 24.0 } else { hour };
            let times = [&shift["start"], &shift["end"]].map(|clock| later(hour(clock)));
            shifts.extend(vec![times; number(&shift["tellers"]) as usize]);
        }
    }
    shifts
}

/// The rota keeps its rules, and in the branch itself it does what was forecast.
fn assert_comes_true(branch: &Branch, options: &str) -> Value {
    let report = report(&format!("{ROTA} {options}"), &visits(&[branch], WEEKS * 7));
    let rota = &report["rota"];
    let (mut level, mut hours) = (0.0, 0.0);
    for weekday in 0..branch.weekdays as usize {
        let shifts = shifts(rota, branch, weekday);
        assert!(shifts.iter().all(|[start, end]| [4.0, 8.0].contains(&(end - start))), "{rota}");
        for half_hour in 0..48 {
            let now = branch.opens + half_hour as f64 / 2.0;
            let is_open = branch.per_hour.get(half_hour / 2) > Some(&0.0);
            let is_staffed = shifts.iter().any(|&[start, end]| (start..end).contains(&now));
            assert_eq!(is_staffed, is_open, "at {now}: {rota}");
        }
        assert!(number(&rota["weekdays"][weekday]["forecast_level"]) >= 0.8, "{rota}");
        assert!(rota["weekdays"][weekday]["level_with_fewer"].as_f64() < Some(0.8), "{rota}");
        hours += shifts.iter().map(|[start, end]| end - start).sum::<f64>();
        level += Branch { shifts, ..branch.clone() }.level(300.0, 150, &mut Rng::with_seed(2));
    }
    level /= branch.weekdays as f64;
    assert_eq!(number(&rota["hours"]), hours);
    assert!((number(&rota["forecast_level"]) - level).abs() < 0.035, "{level}: {rota}");
    report
}

#[test]
fn the_model_finds_the_truth_and_its_rota_comes_true() {
    let report = assert_comes_true(&Branch::bank(1), "");
    let model = &report["model"];
    assert!((55.0..85.0).contains(&number(&model["pause"])), "{model}");
    assert!((1050.0..1350.0).contains(&number(&model["patience"])), "{model}");
    assert_eq!(model["actual_level"], report["branch"]["service_level"]);
    assert!((number(&model["worked_level"]) - number(&model["actual_level"])).abs() < 0.015);
    assert!((195.0..=200.0).contains(&number(&model["worked_hours"])), "{model}");
    assert!(number(&model["tested_error"]) < 0.04, "{model}");
    assert_eq!(model["drift"], json!(null));
    let shifts = report["rota"]["shifts"].as_array().unwrap().iter();
    let different = distinct(shifts.map(|shift| format!("{}{}", shift["start"], shift["end"])));
    assert!(different.len() <= 4, "{different:?}");
    assert_eq!(report["rota"]["missing_weekdays"], json!(["Sat", "Sun"]));
}

#[test]
fn shifts_around_the_clock_are_told_where_the_day_must_start() {
    let line = "bnkq --staff 80% --hours 00:00-24:00 --shift 06:00-18:00 --shift 18:00-06:00";
    run(line, visits(&[&bank(1)], 7 * WEEKS)).assert_refused("--hours 06:00-06:00");
}

#[test]
fn a_night_is_one_working_day() {
    let bank = bank(2);
    let shifts = bank.shifts.iter().map(|shift| shift.map(|hour| hour + 12.0)).collect();
    let night = Branch { opens: 21.0, shifts, ..bank };
    let inferred = assert_comes_true(&night, "--allow missing-weekdays");
    assert_eq!(inferred["rota"]["weekdays"][1]["open"], "21:00-05:00");
    let given =
        report(&format!("{ROTA} --hours 'Mon,Tue 21:00-05:00'"), &visits(&[&night], WEEKS * 7));
    assert_eq!(given["rota"]["shifts"], inferred["rota"]["shifts"]);
}

#[test]
fn closed_time_in_the_middle_of_a_day_is_not_staffed() {
    let split = Branch {
        per_hour: vec![20.0, 30.0, 40.0, 30.0, 0.0, 0.0, 30.0, 40.0, 30.0, 20.0, 10.0],
        shifts: [[9.0, 13.0], [15.0, 20.0]].repeat(4),
        ..bank(1)
    };
    let report = assert_comes_true(&split, "--allow missing-weekdays");
    assert_eq!(report["rota"]["weekdays"][0]["open"], "09:00-13:00,15:00-20:00");
}

#[test]
fn the_plan_reaches_the_goal_and_is_the_only_answer() {
    let table = visits(&[&bank(1)], 70);
    let report = report("--staff 80%", &table);
    let plan = &report["staffing"];
    assert!((0.8..0.82).contains(&number(&plan["forecast_level"])), "{plan}");
    assert_eq!(plan["expected_level"], json!(null));

    // Each desk is one shift for as long as it stays open.
    let intervals = plan["intervals"].as_array().unwrap();
    let needed: Vec<_> = intervals.iter().map(|interval| number(&interval["needed"])).collect();
    assert_eq!(
        (needed.len(), needed.iter().sum::<f64>() / 2.0),
        (16, number(&plan["teller_hours"]))
    );
    let mut shifts = Vec::new();
    for desk in 1..20 {
        let mut start = 9.0;
        for run in needed.chunk_by(|a, b| (*a >= desk.into()) == (*b >= desk.into())) {
            let end = start + run.len() as f64 / 2.0;
            shifts.extend((run[0] >= desk.into()).then_some([start, end]));
            start = end;
        }
    }
    let level = Branch { shifts, ..bank(1) }.level(300.0, 300, &mut Rng::with_seed(2));
    assert!((level - 0.8).abs() < 0.04, "{level}");
}

#[test]
fn one_stray_night_or_sunday_opens_nothing() {
    let night = (0..60)
        .map(|minute| format!(",T0,2025-03-04T03:{minute:02}:00,2025-03-04T03:{minute:02}:05,\n"));
    let night: String = night.collect();
    let sunday = night.replace("03-04T03", "03-09T10");
    let table = visits(&[&bank(2)], 21) + &night + &sunday;
    let report = report("--staff 80% --handle 400s --allow closed-demand", &table);
    let intervals = report["staffing"]["intervals"].as_array().unwrap();
    assert_eq!(intervals.len(), 32);
    assert_holds(&intervals[16], &json!({"weekday": "Tue", "interval": "09:00"}), "Tuesday");
}

#[test]
fn a_queue_at_the_door_is_demand_at_opening() {
    // Customers come from 08:30, and tellers from 09:00.
    let per_hour = vec![30.0; 8];
    let early =
        Branch { opens: 8.5, per_hour, patience: 1e9, shifts: vec![[9.0, 16.5]; 6], ..bank(1) };
    let report = report("--staff 80%", &visits(&[&early], WEEKS * 7));
    let [first, second] = [0, 4].map(|at| &report["staffing"]["intervals"][at]);
    assert_eq!(first["interval"], "09:00", "{}", report["no_forecast"]);
    assert!(number(&first["needed"]) >= number(&second["needed"]) + 3.0, "{first} {second}");
}

#[test]
fn our_csv_reads_back_and_threads_change_nothing() {
    let named = |name: &str, weekdays| Branch { name: name.into(), ..bank(weekdays) };
    let table = visits(&[&named("=North", 1), &named("South", 2)], 35);
    let folder = Scratch::with(&[("visits.csv", &table)]);
    let line = format!("bnkq visits.csv {OWN_SHIFTS} --allow missing-weekdays");
    folder.write("rota.csv", &folder.run(&format!("{line} -f csv")).stdout);
    let [one, several] = ["--threads 1", "--threads 4 --block-size 2000"]
        .map(|split| folder.run(&format!("{line} --rota rota.csv -f json {split}")));
    assert_eq!(one, several);
    let report = one.json();
    for field in ["shifts", "hours", "forecast_level", "forecast_range"] {
        assert!(!report["rota"][field].is_null());
        assert_eq!(report["given_rota"][field], report["rota"][field], "{field}");
    }
}

/// The forecast of a rota of the user's own, on a table of visits.
fn given(table: &str, rota: &str) -> Value {
    let folder = Scratch::with(&[("visits.csv", table), ("own.csv", rota)]);
    folder.run("bnkq visits.csv --staff 80% --rota own.csv -f json").json()["given_rota"].take()
}

#[test]
fn a_given_rota_is_forecast_as_it_would_go() {
    let rota = "Weekday,Start,End,Tellers,Breaks\nMon-Fri,08:00,17:00,3,\n\
                Mon-Fri,10:00,15:00,2,12:00-13:00\n";
    let given = given(&visits(&[&bank(2)], 70), rota);
    let shifts = [vec![[9.0, 17.0]; 3], [[10.0, 12.0], [13.0, 15.0]].repeat(2)].concat();
    let level = Branch { shifts, ..bank(2) }.level(300.0, 300, &mut Rng::with_seed(2));
    assert_eq!(given["hours"], 70.0);
    assert!((number(&given["forecast_level"]) - level).abs() < 0.035, "{level}: {given}");
}

#[test]
fn relief_adds_no_capacity() {
    let table = visits(&[&bank(1)], 35);
    let header = "weekday,start,end,tellers\n".to_owned();
    let hourly: String = (9..17).map(|hour| format!("Mon,{hour}:00,{}:00,5\n", hour + 1)).collect();
    let [whole, cut] =
        ["Mon,09:00,17:00,5\n", &hourly].map(|rows| given(&table, &(header.clone() + rows)));
    assert_eq!(number(&whole["forecast_level"]), number(&cut["forecast_level"]));
}

#[test]
fn eight_weeks_in_ten_fall_in_the_range() {
    let (bank, random) = (bank(2), &mut Rng::with_seed(3));
    let weeks: Vec<_> = (0..200).map(|_| bank.level(300.0, 2, random)).collect();
    let usual = "weekday,start,end,tellers\nMon-Tue,09:00,17:00,4\nMon-Tue,11:00,15:00,2\n";
    let mut within = 0;
    for _ in 0..5 {
        let mut table = format!("{HEADER}\n").into_bytes();
        bank.write(42, random, &mut table).unwrap();
        let range = &given(str::from_utf8(&table).unwrap(), usual)["forecast_range"];
        let range = number(&range[0])..=number(&range[1]);
        within += weeks.iter().filter(|level| range.contains(level)).count();
    }
    assert!((720..880).contains(&within), "{within} of 1,000");
}

#[test]
fn a_rota_keeps_to_the_branchs_shifts_and_people() {
    let table = visits(&[&bank(1)], 70);
    let rota = |people: f64| {
        let options = format!("{OWN_SHIFTS} --hours 'Mon 09:00-17:00' --max-tellers {people}");
        let outcome = run(&format!("bnkq -f json {options}"), &table);
        (outcome.json()["rota"].take(), outcome.stderr)
    };
    let people = |rota: &Value| -> f64 {
        rota["shifts"].as_array().unwrap().iter().map(|shift| number(&shift["tellers"])).sum()
    };
    let (short, note) = rota(4.0);
    let needed = number(&short["tellers_needed"]);
    assert!(note.contains(&format!("{needed} people would reach the goal")), "{note}");
    assert_eq!((people(&short), number(&short["hours"])), (4.0, 30.0));
    assert!(number(&short["forecast_level"]) < 0.7, "{short}");
    assert!(number(&rota(needed - 1.0).0["forecast_level"]) < 0.8);

    let (enough, note) = rota(needed);
    assert_eq!((people(&enough), &enough["tellers_needed"], &*note), (needed, &json!(null), ""));
    assert!(number(&enough["forecast_level"]) >= 0.8, "{enough}");
    let early =
        json!({"start": "09:00", "end": "17:00", "breaks": [{"start": "11:30", "end": "12:00"}]});
    assert_holds(&enough["shifts"][0], &early, "the first shift");
    assert!(!enough.to_string().contains("08:00"), "{enough}");
}

#[test]
fn what_if_reaches_the_plan_and_the_rota() {
    let table = visits(&[&Branch { weekdays: 1, ..Branch::bank(2) }], 35);
    let with = |options| report(&format!("{ROTA} --hours 'Mon 09:00-17:00' {options}"), &table);
    let usual = with("");
    for (options, least, most) in
        [("--demand 150%", 1.3, 1.55), ("--demand 50%", 0.5, 0.7), ("--handle 200s", 0.5, 0.7)]
    {
        let changed = with(options);
        for path in ["/rota/hours", "/staffing/teller_hours"] {
            let ratio =
                number(changed.pointer(path).unwrap()) / number(usual.pointer(path).unwrap());
            assert!((least..most).contains(&ratio), "{options}: {path} {ratio}");
        }
        assert_eq!(changed["model"], usual["model"]);
    }

    let report = with("--max-occupancy 50% --shrinkage 20%");
    let rota = &report["rota"];
    let handle_hours = number(&rota["weekdays"][0]["demand"]) * 400.0 / 3600.0;
    for hours in [&rota["hours"], &report["staffing"]["teller_hours"]] {
        assert!((0.46..0.52).contains(&(handle_hours / number(hours))), "{report}");
    }
    assert_eq!(number(&rota["rostered_hours"]), number(&rota["hours"]) / 0.8);
}

/// Twelve weeks of Mondays, each from the first branch or the second.
fn mixed(branches: [&Branch; 2], is_second: fn(usize) -> bool) -> String {
    let tables = branches.map(|branch| visits(&[branch], 84));
    let mut table = format!("{HEADER}\n");
    for week in 0..12 {
        let monday = (jiff::civil::date(2025, 3, 3) + (week as i64).weeks()).to_string();
        let rows = tables[usize::from(is_second(week))].split_inclusive('\n');
        table.extend(rows.filter(|row| row.contains(&monday)));
    }
    table
}

#[test]
fn a_fall_in_demand_is_found_and_shows_in_the_tested_error() {
    let per_hour = bank(1).per_hour.iter().map(|customers| customers * 0.65).collect();
    let table = mixed([&bank(1), &Branch { per_hour, ..bank(1) }], |week| week >= 6);
    let model = &report("--staff 80%", &table)["model"];
    assert!((-0.42..-0.28).contains(&number(&model["drift"]["change"])), "{model}");
    assert!(number(&model["tested_error"]) > 0.1, "{model}");

    let [terminal, page] = ["table", "html"]
        .map(|format| run(&format!("bnkq --staff 80% -f {format}"), &table).stdout);
    assert!(terminal.contains("Demand fell by") && terminal.contains("2025-04-14"), "{terminal}");
    assert!(page.contains("Demand fell by") && !page.contains("--demand"), "{page}");
}

/// Erlang C gives the plan, and there is no rota.
#[track_caller]
fn assert_no_forecast(table: &str, reason: &str) {
    let report = report("--staff 80%", table);
    let plan = json!({"forecast_level": null, "forecast_range": null});
    assert_holds(&report, &json!({"model": null, "staffing": plan}), "the report");
    assert!(number(&report["staffing"]["expected_level"]) >= 0.8);
    assert!(report["no_forecast"].as_str().unwrap().contains(reason), "{report}");
    run(&format!("bnkq {ROTA}"), table).assert_refused("a rota needs a forecast");
}

#[test]
fn a_past_that_the_model_cannot_reproduce_gives_no_forecast() {
    // Under one name, the tellers seem to serve several customers at once.
    let table = visits(&[&bank(5)], 7);
    let table = (1..6).fold(table, |table, teller| table.replace(&format!("T{teller},"), "T0,"));
    assert_no_forecast(&table, "on the real days");
}

#[test]
fn staffing_that_followed_each_days_demand_gives_no_forecast() {
    let busy = Branch { weekdays: 1, ..Branch::bank(2) };
    assert_no_forecast(&mixed([&bank(1), &busy], |week| week % 2 == 1), "on simulated days");
}
