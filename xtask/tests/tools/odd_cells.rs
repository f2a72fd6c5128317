//! Tables with a few odd cells read alike however they are split.
//!
//! The grammar splits lines that end with CR alone, and the vector code the others. With a block for
//! each row, nothing that a column has learnt comes from the same block.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{pick, run};

/// A header, and for each cell its usual texts and its rare ones. `#` is a random digit, and
/// `!` stands for the sign itself.
type Column<'a> = (&'a str, &'a [&'a str], &'a [&'a str]);

const ROWS: usize = 700;

fn table(random: &mut Rng, columns: &[Column<'_>], rare_lines: &[&str]) -> String {
    let rarity = [40, 400, 100_000][random.usize(..3)];
    let quote = pick(random, &["", "", "\""]);
    let header = columns.iter().map(|column| column.0).collect::<Vec<_>>().join(",");
    let mut text = format!("{header}\n");
    for _ in 0..ROWS {
        if random.u32(..rarity) == 0 {
            text += &format!("{}\n", pick(random, &[rare_lines, &[&header, ""]].concat()));
        }
        let cell = |&(_, usual, rare): &Column<'_>| {
            let texts = if random.u32(..rarity) == 0 { rare } else { usual };
            let text = pick(random, texts);
            let quote = if text.contains(',') { "\"" } else { quote };
            format!("{quote}{text}{quote}")
        };
        text += &(columns.iter().map(cell).collect::<Vec<_>>().join(",") + "\n");
    }
    let mut digit = |c| if c == '#' { random.digit(6) } else { c };
    text.chars().map(&mut digit).collect::<String>().replace('!', "#")
}

fn assert_alike(tool: &str, options: &[&str], columns: &[Column<'_>], rare_lines: &[&str]) {
    let mut statuses = BTreeSet::new();
    for (options, seed) in options.iter().cycle().zip(0..6 * options.len() as u64) {
        let random = &mut Rng::with_seed(seed);
        let table = table(random, columns, rare_lines);
        let mode = pick(random, &["-f json -n all --skip-invalid", "-f json -n all", "--check"]);
        let line = format!("{tool} {options} {mode}");
        let expected = run(&format!("{line} --block-size 1"), table.replace('\n', "\r"));
        let split = pick(random, &["", "--threads 3 --block-size 1500"]);
        let table = table.replace('\n', pick(random, &["\n", "\r\n"]));
        assert_eq!(run(&format!("{line} {split}"), table), expected, "seed {seed}, {line} {split}");
        statuses.insert(expected.status);
    }
    assert_eq!(statuses, [Some(0), Some(1)].into(), "the inputs should both pass and fail");
}

#[test]
fn tables_of_sales() {
    let long = "someone.with.a.long.address@example.com";
    let dates = &["2024-01-1#", "2024-02-2#", "2024-03-1#", "2024-03-1# 1#:00"];
    let columns: &[Column<'_>] = &[
        ("Deal ID", &["1########"], &["", "7", "Total"]),
        ("Date", dates, &["", "soon", "2024-02-30", "!N/A"]),
        ("Customer", &["Acme", "South"], &["Total", "Summe", "North Total", "!NAME?"]),
        ("Agent", &["A#", "Grace", "B#"], &["", "a1", "A1 ", "A2 Total", "C##", long, "!N/A"]),
        ("Region", &["R#", "A region with a long name"], &["", "Subtotal"]),
        ("Time", &["0#:#0", "1#:00:0#"], &["", "9:00 PM"]),
        ("Stage", &["Won", "Won", "Lost", "Open"], &["", "won", "Wôn", "Total", "!N/A"]),
        ("Amount", &["1##.##", "1#.#", "1#"], &["", "0", "-5", "$5", "1.200", "9999999999999999"]),
    ];
    let options = [
        "",
        "--where Stage=Won",
        "--where Stage!=Open --won Stage=Won",
        "--where 'Amount>=15' --where Region!=R1 --refunds net",
        "--where Stage=Won --each month --compare",
        "--period 2024-03 --compare --column time=Time",
        "--keep-totals --rank Region",
    ];
    let rare_lines = [",,,Grand Total,,,,5", "1,2024-01-10,,A1,R1", "1,,,A1,R1,,Won,5,x"];
    assert_alike("agents", &options, columns, &rare_lines);
}

#[test]
fn amounts_with_currencies_and_separators() {
    let rare =
        &["", "$0.00", "$0,123", "-$5", "($1#)", "€1#", "$1k", "1.2##", "$1.234,50", "1E+03"];
    for usual in [&["$1,2##.##", "$##.#", "$1#", "1#"], &["1.2##,## €", "#,## €", "1 2## €", "1,#"]]
    {
        let stages: Column<'_> = ("Stage", &["Won", "Lost"], &[""]);
        let columns = [("Agent", &["A#"][..], &[""][..]), stages, ("Amount", usual, rare)];
        assert_alike("agents", &["", "--where Stage=Won"], &columns, &["Total,,5"]);
    }
}

/// A spelling that was met in the period before is the same person in this one.
#[test]
fn a_name_that_is_first_counted_late() {
    let rows = |date: &str, agent: &str| format!("{agent},{date},5\n").repeat(300);
    let rows = [rows("2024-02-01", "ann"), rows("2024-03-01", "Ann"), rows("2024-03-01", "ann")];
    let table = format!("agent,date,value\n{}", rows.concat());
    let report = run("agents -f json --period 2024-03 --compare", table).json();
    let agents = report["groups"][0]["agents"].as_array().unwrap();
    assert_eq!((agents.len(), &agents[0]["sales"]), (1, &600.into()));
}

/// A total with no label is known by the sum of the rows above, and a grand total is checked by it.
#[test]
fn totals_below_many_rows() {
    let rows = "A1,Won,1.5\nA2,Lost,2\nA2,Open,\nA2,Won,0.25\n".repeat(200);
    let table = format!("agent,stage,value\n{rows},,750\n{rows}Grand Total,,1500\n");
    for options in ["--where stage=Won", "--where stage!=Open"] {
        let line = format!("agents -f json {options}");
        assert_eq!(run(&line, &table), run(&line, table.replace('\n', "\r")));
    }
    let report = run("agents -f json --where stage!=Open", &table).json();
    assert_eq!(report["rows"]["left_out"]["total"], 2, "{report}");
}

#[test]
fn a_subtotal_that_a_filter_drops_is_in_no_sum_however_far_down() {
    let rows = "A1,Won,1.50\nA2,Lost,2\n,Lost,\nA2,Won,1\n".repeat(500);
    // The subtotal is far more than rounding could excuse.
    let table =
        |grand| format!("agent,stage,value\n{rows}A2 Total,Lost,1500\nGrand Total,,{grand}\n");
    let line = "agents -f json --where stage=Won --block-size 999";
    assert_eq!(run(line, table("2250.00")).json()["totals"]["total"], "1250.00");
    run(line, table("3750.00")).assert_refused("all its rows add up to 2,250.00");
}

fn visits<'a>(times: [Column<'a>; 3]) -> Vec<Column<'a>> {
    let columns: [Column<'a>; 4] = [
        ("Call ID", &["1########"], &["", "7", "Total"]),
        ("Type", &["Cards", "Loans"], &["", "North Total", "!N/A"]),
        ("Branch", &["East", "West"], &["", "east"]),
        ("Agent", &["T#", "T#", "T#", ""], &["t1", "Total", "U##", "!N/A"]),
    ];
    let outcome: Column<'a> = ("Answered", &["Y", "Y", "Y", "Y", "N"], &["", "y", "!N/A"]);
    columns.into_iter().chain(times).chain([outcome]).collect()
}

const VISIT_OPTIONS: &[&str] = &[
    "",
    "--by day,teller",
    "--by interval,branch --hours 09:00-11:30",
    "--where Branch=East --served-if Answered=Y",
    "--where Type=Cards",
    "--staff 80%",
    "--period 2024-03-11 --compare --column ended=Ended",
];

#[test]
fn visits_with_a_date_in_each_time() {
    let odd = &["", "2024-03-11 00:00:00", "2024-03-13 09:00", "10:00:00", "2024-03-11T10:00:00Z"];
    let columns = visits([
        ("Joined", &["2024-03-11 09:##:##", "2024-03-11 9:##", "2024-03-10 23:5#:00"], odd),
        ("Served", &["2024-03-11 10:##:##", "2024-03-11 10:## AM", "2024-03-11 09:5#:00", ""], odd),
        ("Ended", &["2024-03-11 11:##:##", "2024-03-11 10:5#:00", ""], odd),
    ]);
    assert_alike("bnkq", VISIT_OPTIONS, &columns, &["Total,,,,,,,", "1,,,T1,late,,,"]);
}

#[test]
fn visits_with_a_column_of_dates() {
    let odd = &["", "00:00", "23:59:59", "24:00:00", "9:05 AM", "late"];
    let mut columns = visits([
        ("Joined", &["09:##:##", "09:##"], odd),
        ("Served", &["10:##:##", "09:5#", ""], odd),
        ("Ended", &["11:##:##", ""], odd),
    ]);
    columns.push(("Date", &["2024-03-1#"], &["", "soon", "2024-03-11 08:00"]));
    assert_alike("bnkq", VISIT_OPTIONS, &columns, &["Total,,,,,,,,"]);
}

#[test]
fn a_header_may_be_longer_than_the_first_look() {
    let others: String = (0..9000).map(|number| format!("Answer {number},")).collect();
    let row = |agent| format!("{}{agent},5\n", ",".repeat(9000));
    let table = format!("{others}agent,value\n{}{}{}", row("Jo"), row("Li"), row("Li"));
    assert_eq!(run("agents", table).stdout, "Li\n");
}

#[test]
fn a_sorted_export_may_show_the_order_of_its_dates_late() {
    let day = |day| format!("Jo,1,{day:02}/01/2025\n").repeat(3000);
    let table = format!("agent,value,date\n{}", (1..=13).map(day).collect::<String>());
    assert_eq!(run("agents -f json --to 2025-01-02", table).json()["totals"]["sales"], 6000);
}

#[test]
fn a_check_lists_as_many_warnings_as_it_says() {
    for rows in ["Jo,1\n,2\n,9\n".to_owned(), "Jo,0\n".repeat(150) + ",2\n"] {
        let messages = run("agents --check", format!("agent,value\n{rows}")).stderr;
        let listed = messages.lines().filter(|line| line.starts_with("warning:")).count();
        assert!(messages.contains(&format!("of which {listed} ")), "{messages}");
    }
}
