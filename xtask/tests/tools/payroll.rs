//! `agents --payroll` and `--paid`, month after month.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::pick;
use crate::scratch::Scratch;

const AGENTS: [&str; 4] = ["Ann", "Bo", "=Cy", "Di, Jr"];

struct Deal {
    agent: &'static str,
    month: u8,
    day: u8,
    is_loan: bool,
    is_won: bool,
    cents: i64,
}

fn random_deal(random: &mut Rng, month: u8) -> Deal {
    Deal {
        agent: pick(random, &AGENTS),
        month,
        day: random.u8(1..=28),
        is_loan: random.u8(..3) == 0,
        is_won: random.u8(..5) > 0,
        cents: random.i64(-20_000..90_000),
    }
}

/// The plain rate changes every quarter.
fn per_cent(month: u8) -> i64 {
    2 + i64::from(month - 1) / 3
}

/// In cents: 7% on loans; on the rest the plain rate, or 10% over 120% of a quota of 500; 1.50 for
/// each sale; and 20 at quota.
fn earned(deals: &[Deal], agent: &str, month: u8) -> i64 {
    let own =
        || deals.iter().filter(|deal| deal.is_won && deal.agent == agent && deal.month == month);
    let total: i64 = own().map(|deal| deal.cents).sum();
    let loans: i64 = own().filter(|deal| deal.is_loan).map(|deal| deal.cents).sum();
    let (rest, sales) = (total - loans, own().filter(|deal| deal.cents >= 0).count() as i64);
    let amounts = 150 * sales + if total >= 50_000 { 2000 } else { 0 };
    let hundredths = 7 * loans
        + per_cent(month) * rest.min(60_000)
        + 10 * (rest - 60_000).max(0)
        + 100 * amounts;
    hundredths.signum() * ((hundredths.abs() + 50) / 100)
}

#[test]
fn a_year_paid_month_by_month_with_corrections_equals_one_calculation() {
    for seed in 0..3 {
        let random = &mut Rng::with_seed(seed);
        let roster = AGENTS.map(|agent| format!("\"{agent}\",500\n")).concat();
        let folder = Scratch::with(&[("roster.csv", &format!("agent,quota\n{roster}"))]);
        let mut deals = Vec::<Deal>::new();
        let mut paid = BTreeMap::<_, i64>::new();
        let mut corrections = 0;
        for month in 1..=12 {
            for _ in 0..if month > 1 { random.u8(1..4) } else { 0 } {
                let earlier = random.u8(1..month);
                let (at, other) = (random.usize(..deals.len()), random_deal(random, earlier));
                match random.u8(..5) {
                    0 => deals[at].cents = other.cents,
                    1 => deals[at].agent = other.agent,
                    2 => deals[at].is_won ^= true,
                    3 => deals[at].month = other.month,
                    _ => deals.push(other),
                }
            }
            deals.extend((0..8).map(|_| random_deal(random, month)));
            let mut export = String::from("agent,date,Product,Stage,value\n");
            // These lost deals show that the export covers every month.
            for (month, day) in (1..=month).flat_map(|month| [(month, 1), (month, 28)]) {
                export += &format!("Ann,2024-{month:02}-{day:02},Card,Lost,1\n");
            }
            for &Deal { agent, month, day, is_loan, is_won, cents } in &deals {
                let (product, stage) =
                    (if is_loan { "Loan" } else { "Card" }, if is_won { "Won" } else { "Lost" });
                let value = cents as f64 / 100.0;
                export +=
                    &format!("\"{agent}\",2024-{month:02}-{day:02},{product},{stage},{value:.2}\n");
            }
            folder.write("export.csv", &export);
            let outcome = folder.run(&format!(
                "agents export.csv --roster roster.csv --where Stage=Won --refunds net --pay {}% \
                 --allow partial-period \
                 --pay '7% if Product=Loan' --pay '10% over 120% of quota' --pay '1.50 per sale' \
                 --pay '20 at quota' --period 2024-{month:02} --paid 'pay/*.csv' --payroll 'pay/{{period}}.csv'",
                per_cent(month)
            ));
            assert_eq!(outcome.status, Some(0), "seed {seed}, month {month}: {outcome:?}");

            let mut payroll =
                csv::Reader::from_path(folder.path(&format!("pay/2024-{month:02}.csv"))).unwrap();
            for row in payroll.deserialize::<BTreeMap<String, String>>().map(Result::unwrap) {
                let key = (row["agent"].trim_start_matches('\'').to_owned(), row["period"].clone());
                *paid.entry(key).or_default() +=
                    row["due"].replace('.', "").parse::<i64>().unwrap();
                corrections += usize::from(row["kind"] == "correction");
            }
        }
        let all = AGENTS.into_iter().flat_map(|agent| (1..=12).map(move |month| (agent, month)));
        let expected = all.map(|(agent, month)| {
            ((agent.to_owned(), format!("2024-{month:02}")), earned(&deals, agent, month))
        });
        assert_eq!(paid, expected.collect(), "seed {seed}");
        assert!(corrections > 5);
    }
}

const SEPTEMBER: &str = "agent,date,value\nAnn,2024-09-01,1000\nBob,2024-09-30,500\n";
const OCTOBER: &str = "Ann,2024-10-01,200\nAnn,2024-10-31,300\n";

/// September is paid at 10%, and the export now has October too, and 1,400 for Ann's first deal.
fn corrected() -> Scratch {
    let folder = Scratch::with(&[
        ("a.csv", SEPTEMBER),
        ("b.csv", &(SEPTEMBER.replace("1000", "1400") + OCTOBER)),
    ]);
    folder.run("agents a.csv --pay 10% --period 2024-09 --payroll sep.csv");
    folder
}

fn due(folder: &Scratch, line: &str) -> String {
    folder.run(&format!("agents {line} -f json")).json()["totals"]["due"].as_str().unwrap().into()
}

/// Every later release must read this file.
#[test]
fn a_payroll_of_version_1_is_written_and_read() {
    let payroll = "period,agent,Employee No,roster Total,pay,paid,due,rules,kind,currency,sales,total,quota,from,to,first_row,last_row,rank_by,min_sales,counted,version\n\
        2024-09,Ann,0041,a,110.00,0.00,110.00,\"10%; 20% over quota\",pay,,1,1000.00,900.00,2024-09-01,2024-09-30,2024-09-01,2024-09-30,sales total average,0,value value,1\n\
        2024-09,Bob,0077,b,50.00,0.00,50.00,\"10%; 20% over quota\",pay,,1,500.00,900.00,2024-09-01,2024-09-30,2024-09-01,2024-09-30,sales total average,0,value value,1\n";
    let folder = corrected();
    folder.write("r.csv", "agent,Employee No,quota,Total\nAnn,0041,900,a\nBob,0077,900,b\n");
    folder.run("agents a.csv --roster r.csv --pay 10% --pay '20% over quota' --period 2024-09 --payroll p.csv");
    assert_eq!(folder.read("p.csv"), payroll);
    assert_eq!(
        due(&folder, "b.csv --roster r.csv --pay 1% --period 2024-10 --paid p.csv"),
        "85.00"
    );
}

#[test]
fn a_payroll_is_never_replaced_and_a_rerun_changes_nothing() {
    let folder = corrected();
    let september = folder.read("sep.csv");
    let again = "agents b.csv --pay 10% --period 2024-09 --payroll sep.csv -o new/page.html";
    folder.run(again).assert_refused("sep.csv differs");
    folder.assert_usage_error(
        "agents b.csv --pay 10% --period 2024-10 --paid sep.csv -o sep.csv",
        "also an input",
    );
    assert_eq!((folder.read("sep.csv"), folder.path("new").exists()), (september, false));

    for _ in 0..2 {
        let line =
            "b.csv --pay 10% --period 2024-10 --paid '???.csv' --paid ./sep.csv --payroll oct.csv";
        assert_eq!(due(&folder, line), "90.00");
    }
    assert_eq!(due(&folder, "b.csv --pay 99% --each month --paid '???.csv'"), "0.00");
    assert_eq!(due(&folder, "b.csv --pay 99% --period 2024-09 --paid sep.csv"), "40.00");
}

#[test]
fn a_promotion_a_new_quota_or_a_departure_does_not_reach_back() {
    let folder = corrected();
    let line = "--roster r.csv --where Active=yes --pay '3% if Grade=Senior' --pay '1%' --pay '9 at quota'";
    folder.write("r.csv", "agent,Grade,Active,quota\nAnn,Junior,yes,900\nBob,Senior,yes,400\n");
    assert_eq!(due(&folder, &format!("a.csv {line} --period 2024-09 --payroll p.csv")), "43.00");
    for bob in ["", "Bob,Senior,no,400\n"] {
        folder.write("r.csv", &format!("agent,Grade,Active,quota\nAnn,Senior,yes,5000\n{bob}"));
        // 3% of October's 500, and 1% of the 400 that September has gained.
        assert_eq!(due(&folder, &format!("b.csv {line} --period 2024-10 --paid p.csv")), "19.00");
    }
}

#[test]
fn an_employee_number_keeps_the_zeros_that_a_workbook_shows() {
    let folder = corrected();
    let mut book = rust_xlsxwriter::Workbook::new();
    let (roster, padded) =
        (book.add_worksheet(), rust_xlsxwriter::Format::new().set_num_format("0000"));
    roster
        .write_row(0, 0, ["agent", "Employee No"])
        .unwrap()
        .write_column(1, 0, ["Ann", "Bob"])
        .unwrap();
    roster.write_with_format(1, 1, 41, &padded).unwrap().write(2, 1, 77).unwrap();
    book.save(folder.path("r.xlsx")).unwrap();
    let outcome =
        folder.run("agents a.csv --roster r.xlsx --pay 1% --period 2024-09 --payroll p.csv");
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    assert!(folder.read("p.csv").contains("Ann,0041,") && folder.read("p.csv").contains("Bob,77,"));
}

#[test]
fn a_deal_that_changed_hands_is_on_both_statements() {
    let folder = corrected();
    folder.write("b.csv", &(SEPTEMBER.replace("Bob", "Ann") + OCTOBER));
    folder.run("agents b.csv --pay 10% --period 2024-10 --paid sep.csv -o 'out/{agent}.txt'");
    assert!(folder.read("out/Ann.txt").contains("100.00"));
    let statement = folder.read("out/Bob.txt");
    assert!(
        statement.contains("Correction for 2024-09") && statement.contains("-50.00"),
        "{statement}"
    );
}

#[test]
fn nothing_is_taken_back_or_paid_twice_on_a_guess() {
    let folder = corrected();
    let october = "--pay 10% --period 2024-10 --paid sep.csv";
    let asks = |line: &str, text| {
        let outcome = folder.run(&format!("agents {line}"));
        assert!(
            outcome.status == Some(1) && outcome.stdout.is_empty() && outcome.stderr.contains(text),
            "{outcome:?}"
        );
    };
    folder.write("late.csv", &format!("agent,date,value\nBob,2024-09-30,500\n{OCTOBER}"));
    asks(&format!("late.csv {october}"), "--correct-from 2024-10-01");
    assert_eq!(due(&folder, &format!("late.csv {october} --correct-from 2024-10-01")), "50.00");
    assert_eq!(due(&folder, &format!("late.csv {october} --allow partial-paid-period")), "-50.00");
    asks(&format!("b.csv {october} --where agent=Ann"), "changed-terms");
    asks("b.csv --pay 10% --period 2024 --paid sep.csv", "overlaps");
    asks("b.csv sep.csv --pay 10% --period 2024-10", "is a payroll");
    asks("b.csv --pay 10% --period 2024-10 --paid a.csv", "no column `period`");
    asks("b.csv --pay 10% --period 2024-10 --paid 'typo/*.csv' --payroll p.csv", "typo");

    folder.write("c.csv", &(folder.read("b.csv") + "Ann,2024-11-30,10\n"));
    asks("c.csv --pay 10% --period 2024-11 --paid sep.csv", "no payroll for 2024-10");
    folder.run("agents a.csv --pay 1% --period 2024-09 --payroll bonus.csv");
    asks(&format!("b.csv {october} --paid bonus.csv"), "different rules");
    folder.write("copy.csv", &folder.read("sep.csv"));
    asks(&format!("b.csv {october} --paid copy.csv"), "do not follow");
    folder.write("sep.csv", &folder.read("sep.csv").replacen("100.00", "90.00", 1));
    asks(&format!("b.csv {october}"), "sep.csv:2");
}

#[test]
fn an_export_of_only_the_changed_deals_takes_nothing_back() {
    let export = |step| {
        let rows = (1..=29).step_by(step).map(|day| format!("Ann,2024-09-{day:02},{day}\n"));
        format!("agent,date,value\n{}{OCTOBER}", String::from_iter(rows))
    };
    let folder = Scratch::with(&[("whole.csv", &export(1)), ("few.csv", &export(4))]);
    folder.run("agents whole.csv --pay 10% --period 2024-09 --payroll p.csv");
    folder
        .run("agents few.csv --pay 10% --period 2024-10 --paid p.csv")
        .assert_refused("has 8 sales in 2024-09, which was paid on 29");
}

#[test]
fn a_move_to_another_team_does_not_reach_back_unasked() {
    let folder = corrected();
    let line = "agents a.csv --roster teams.csv --rank team --pay 10% --period 2024-09";
    folder.write("teams.csv", "agent,team\nAnn,Red\nBob,Blue\n");
    folder.run(&format!("{line} --payroll p.csv"));
    folder.write("teams.csv", "agent,team\nAnn,Blue\nBob,Blue\n");
    folder.run(&format!("{line} --paid p.csv")).assert_refused("who was in each team");
}

#[test]
fn an_open_deal_or_a_stray_date_does_not_hide_that_an_export_is_cut() {
    let export = |days: std::ops::RangeInclusive<u8>, more: &str| {
        let rows = days.map(|day| format!("Ann,2024-09-{day:02},Won,{day}\n"));
        format!("agent,date,Stage,value\n{}{more}", String::from_iter(rows))
    };
    let folder = Scratch::with(&[
        (
            "early.csv",
            &export(1..=20, "Ann,2024-09-30,Negotiation,9\nAnn,2024-10-02,Negotiation,9\n"),
        ),
        ("whole.csv", &export(1..=30, "")),
        ("late.csv", &export(10..=30, "Ann,2024-08-20,Won,9\nAnn,2024-10-31,Won,9\n")),
    ]);
    let line = "--where Stage=Won --pay 10% --period";
    folder.run(&format!("agents early.csv {line} 2024-09")).assert_refused("to 2024-09-20");
    folder.run(&format!("agents whole.csv {line} 2024-09 --payroll p.csv"));
    folder
        .run(&format!("agents late.csv {line} 2024-10 --paid p.csv"))
        .assert_refused("from 2024-09-10");
}

#[test]
#[cfg(unix)]
fn standard_input_serves_every_period() {
    let outcome =
        corrected().shell("cat b.csv | agents --pay 10% --period 2024-10 --paid sep.csv -f json");
    assert_eq!(outcome.json()["totals"]["due"], "90.00");
}

#[test]
fn the_manuals_recipe_closes_two_months() {
    let read =
        |path| std::fs::read_to_string(xtask::root().join(path)).unwrap().replace("\r\n", "\n");
    let manual = read("crates/agents-cli/README.md".to_owned());
    let folder = Scratch::with(&[]);
    for name in ["september.csv", "october.csv", "roster.csv", "pay.toml"] {
        folder.write(name, &read(format!("fixtures/agents/data/pay/{name}")));
    }
    assert!(manual.contains(&folder.read("pay.toml")));
    for line in manual
        .lines()
        .filter(|line| line.starts_with("agents") && line.contains("--settings pay.toml"))
    {
        let outcome = folder.run(line);
        assert_eq!(outcome.status, Some(0), "{line}: {outcome:?}");
    }
    let payroll = folder.read("pay/2024-10 payroll.csv");
    let shown =
        payroll.lines().map(|row| row.split(',').take(7).collect::<Vec<_>>().join(",") + ",…\n");
    assert!(manual.contains(&String::from_iter(shown)), "{payroll}");
    assert!(folder.read("pay/2024-10 Ann Sample.html").contains("Correction for 2024-09"));
    folder.assert_usage_error("agents october.csv --settings pay.toml", "needs --period");
}
