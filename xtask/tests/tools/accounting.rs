//! Every row is counted, or left out for the first reason that applies.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::expect::at_every_split;
use crate::scratch::Scratch;
use crate::{pick, run};

const REASONS: [&str; 7] = ["header", "filter", "period", "total", "repeat", "no_name", "invalid"];
const COUNTED: &str = "counted";

/// Fails unless the report's account is that of rows with these fates.
#[track_caller]
fn assert_accounts_for(report: &Value, fates: &[&str], seed: u64) {
    let count = |fate| fates.iter().filter(|&&it| it == fate).count();
    let rows = &report["rows"];
    assert_eq!([&rows["read"], &rows["counted"]], [fates.len(), count(COUNTED)], "seed {seed}");
    for reason in REASONS {
        let left_out = rows["left_out"].get(reason).unwrap_or(&json!(0)).clone();
        assert_eq!(left_out, count(reason), "{reason}, seed {seed}");
    }
}

/// A tool's table: its last column must be readable, and a name may be needed.
struct Form {
    tool: &'static str,
    header: &'static str,
    good_cell: &'static str,
    needs_name: bool,
}

/// The report on two files whose rows may have several faults each, and the fate of each row.
fn random_run(form: &Form, seed: u64) -> (Value, Vec<&'static str>) {
    let random = &mut Rng::with_seed(seed);
    let mut files = [(); 2].map(|()| format!("A title\n{}\n", form.header));
    let mut fates = Vec::new();
    for id in 0..200 {
        let name = pick(random, &["Ann", "Ann", "Bo", "Cy", "Total", ""]);
        let stage = pick(random, &["kept", "kept", "kept", "other"]);
        let date = pick(random, &["2024-03-01", "2024-03-31", "2024-02-29", "2024-03-09"]);
        let last = if random.u8(..5) > 0 { form.good_cell } else { "oops" };
        let row = format!("r{id},{name},{stage},{date},{last}\n");
        let fate = |is_repeat| {
            let faults = [
                ("filter", stage != "kept"),
                ("period", date < "2024-03"),
                ("total", name == "Total"),
                ("no_name", name.is_empty() && form.needs_name),
                ("invalid", last == "oops"),
                ("repeat", is_repeat),
            ];
            faults.into_iter().find(|&(_, applies)| applies).map_or(COUNTED, |(reason, _)| reason)
        };
        let file = random.usize(..2);
        files[file] += &row;
        fates.push(fate(false));
        match random.u8(..12) {
            0 => {
                files[file] += &format!("{}\n", form.header);
                fates.push("header");
            }
            1 => files[file] += pick(random, &["\n", ",,,,\n"]),
            2..6 => {
                files[1 - file] += &row;
                fates.push(fate(true));
            }
            _ => {}
        }
    }
    let folder = Scratch::with(&[("a.csv", &files[0]), ("b.csv", &files[1])]);
    let options = "-f json --where stage=kept --period 2024-03 --drop-repeats --skip-invalid";
    let line = format!("{} a.csv b.csv {options}", form.tool);
    (at_every_split(&line, |line| folder.run(line)).json(), fates)
}

#[test]
fn tables_of_sales() {
    let header = "id,agent,stage,date,value";
    let form = Form { tool: "agents", header, good_cell: "7", needs_name: true };
    for seed in 0..10 {
        let (report, fates) = random_run(&form, seed);
        assert_accounts_for(&report, &fates, seed);
        assert_eq!(report["totals"]["sales"], report["rows"]["counted"]);
    }
}

#[test]
fn tables_of_visits() {
    let header = "id,teller,stage,date,served";
    let form = Form { tool: "bnkq", header, good_cell: "09:00", needs_name: false };
    for seed in 0..10 {
        let (report, fates) = random_run(&form, seed);
        assert_accounts_for(&report, &fates, seed);
        assert_eq!(report["branch"]["arrived"], report["rows"]["counted"]);
    }
}

#[test]
fn the_rows_of_a_log_are_its_records() {
    let logs = [
        ("bnkq", "", ["T1 C1 9:00", "T2 C1"], "T1 C1 9:99", "ENDOFINPUT\n"),
        ("agents", "1 1 300\n1 North\n7 1 night\n", ["1 7 5", "2 7 -5"], "3 8 5", ""),
    ];
    for (seed, (tool, start, good, bad, end)) in (0..8).zip(logs.into_iter().cycle()) {
        let random = &mut Rng::with_seed(seed);
        let fates: Vec<_> =
            (0..300).map(|_| pick(random, &[COUNTED, COUNTED, "invalid"])).collect();
        let line = |&fate| {
            let record = if fate == COUNTED { pick(random, &good) } else { bad };
            record.to_owned() + pick(random, &["\n", "\n\n"])
        };
        let log = start.to_owned() + &fates.iter().map(line).collect::<String>() + end;
        let line = format!("{tool} -f json --skip-invalid");
        assert_accounts_for(&at_every_split(&line, |line| run(line, &log)).json(), &fates, seed);
    }
}
