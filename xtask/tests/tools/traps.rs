//! What misleads in a short table is also found deep in a long one, at any thread count.

use serde_json::{Value, json};

use crate::expect::{assert_holds, at_every_split};
use crate::scratch::Scratch;
use crate::{Outcome, run};

const HEADER: &str = "agent,stage,note,value\n";
/// More than any look at the start of a table takes in.
const ROWS: usize = 3000;
/// The line of the first row after those.
const DEEP: usize = ROWS + 2;

/// Sales of 2 each, two thirds of them Ann's.
fn filler(rows: usize) -> String {
    (0..rows).map(|row| format!("{},Won,n{row},2\n", ["Ann", "Bo", "Ann"][row % 3])).collect()
}

fn piped(options: &str, table: &str) -> Outcome {
    at_every_split(&format!("agents -f json {options}"), |line| run(line, table))
}

fn amid(options: &str, trap: &str) -> Outcome {
    piped(options, &format!("{HEADER}{}{trap}\n{}", filler(ROWS), filler(300)))
}

fn at_the_end(options: &str, trap: &str) -> Outcome {
    piped(options, &format!("{HEADER}{}{trap}\n", filler(ROWS)))
}

/// Fails unless the run has this total, and these warnings alone.
#[track_caller]
fn assert_gives(outcome: &Outcome, total: &str, warnings: &[(&str, Option<usize>)]) {
    let warnings: Vec<Value> =
        warnings.iter().map(|(kind, line)| json!({"kind": kind, "line": line})).collect();
    let expected = json!({"totals": {"total": total}, "warnings": warnings});
    assert_holds(&outcome.json(), &expected, &outcome.stderr);
}

#[test]
fn headers() {
    let other = "stage,agent,value,note";
    amid("", other).assert_refused(&format!("--header {DEEP}"));
    amid("--where stage=Won --skip-invalid", other).assert_refused(&format!(":{DEEP}:"));
    assert_gives(&amid("--header 1", other), "6000", &[]);
    let second = at_the_end(&format!("--header {DEEP}"), &format!("{other}\nWon,Cy,5,x"));
    assert_gives(&second, "5", &[]);
    assert_gives(&amid("", HEADER.trim()), "6600", &[]);
}

#[test]
fn rows_in_quotes() {
    let trap = "Cy,Won,\"urgent,1\nCy,Won,ok,10\nCy,Won,27\",100";
    amid("", trap).assert_refused(&format!(":{DEEP}: a quoted cell holds"));
    assert_gives(&amid("--allow rows-in-quotes", trap), "6700", &[]);
    assert_gives(&amid("--no-quotes", trap), "6711", &[]);
}

#[test]
fn totals() {
    for label in
        ["Total,,", "Grand Total (3000 records),,", "Gesamt:,,", "合计,,", "17,Total,", ",,"]
    {
        assert_gives(&at_the_end("", &format!("{label},6000")), "6000", &[]);
    }
    assert_gives(&amid("", "Subtotal,,,6000"), "6600", &[]);
    assert_gives(&at_the_end("--keep-totals", "Total,Won,,6000"), "12000", &[]);

    let asks = |outcome: Outcome, text| outcome.assert_refused(&format!(":{DEEP}: {text}"));
    asks(at_the_end("", "Whole team,Won,,6000"), "`Whole team` equals the sum");
    asks(amid("", "17,Won,Total,5"), "the row says `Total`");
    asks(amid("", "Bo (1000),Won,,2000"), "`Bo (1000)` looks like a subtotal");
    asks(at_the_end("", "Grand Total,,,9000"), "the table's own total is 9,000");
}

#[test]
fn files_that_overlap() {
    let rows = |ids: std::ops::Range<usize>| {
        "id,agent,value\n".to_owned() + &ids.map(|id| format!("{id},Ann,1\n")).collect::<String>()
    };
    let second = rows(5000..5000 + ROWS) + "2999,Ann,1\n";
    let folder = Scratch::with(&[("a.csv", &rows(0..ROWS)), ("b.csv", &second)]);
    let read = |line| at_every_split(line, |line| folder.run(line));
    assert_gives(&read("agents a.csv b.csv -f json"), "6000", &[]);
}

#[test]
fn money_that_does_not_add_up() {
    let two = format!("Cy,Won,,€5\n{}Cy,Won,,$5", filler(300));
    amid("", &two).assert_refused(&format!(":{}:9: under `value`: this value is in $", DEEP + 301));
    amid("", "Cy,Won,,2 M€").assert_refused(&format!(":{DEEP}:9: under `value`: `2 M€` has a"));
}

#[test]
fn decimal_marks() {
    amid("", "Cy,Won,,1.200").assert_refused(&format!(":{DEEP}: `1.200` may have"));
    let start = format!("{HEADER}{}", filler(ROWS)).replace(',', ";");
    let late = |first, second| {
        let between = filler(300).replace(',', ";");
        piped("", &format!("{start}Cy;Won;;{first}\n{between}Cy;Won;;{second}\n"))
    };
    assert_gives(&late("0,5", "1.200"), "7800.5", &[]);
    late("0,5", "0.5").assert_refused(&format!(":{}:9: under `value`: `0.5`", DEEP + 301));
    late("1.200", "0,5").assert_refused("--decimal");
}

#[test]
fn placeholders_and_near_misses() {
    assert_gives(&amid("", "Unassigned,Won,,5"), "6600", &[("no-agent", Some(DEEP))]);
    let outcome = amid("--where stage!=Lsot --allow mixed-outcomes", "Cy,Lost,,5");
    outcome.assert_refused("is `Lost` meant?");
}

#[test]
fn dates_that_settle_their_order_late() {
    let doubtful = "agent,value,date\n".to_owned() + &"Ann,1,02/03/2024\n".repeat(3 * ROWS);
    for (last, total) in [("13/03/2024", "9005"), ("03/13/2024", "5")] {
        let table = format!("{doubtful}Bo,5,{last}\n");
        assert_gives(&piped("--period 2024-03", &table), total, &[]);
        let folder = Scratch::with(&[("a.csv", &table)]);
        let line = "agents a.csv -f json --period 2024-03";
        assert_gives(&at_every_split(line, |line| folder.run(line)), total, &[]);
    }
    piped("--period 2024-03", &doubtful).assert_refused("--date-format");
}

#[test]
#[cfg(target_os = "linux")]
fn sixteen_threads_in_a_gibibyte_of_address_space() {
    let sales = format!("{HEADER}{}", filler(5 * ROWS));
    let log = "T1 C1 9:00\n".repeat(5 * ROWS);
    let folder = Scratch::with(&[("a.csv", &sales), ("a.log", &log)]);
    let options = "--threads 16 --block-size 999";
    let script = format!("ulimit -v 1048576 && agents a.csv {options} && bnkq a.log {options}");
    assert_eq!(folder.shell(&script).stdout, "Ann\nT1 7500 09AM\n");
}
