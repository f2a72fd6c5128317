//! Output files whose names come from the data, and what a statement may say.

use std::fs;

use crate::scratch::Scratch;

const SALES: &str = "agent,date,value\n\
                     Ann,2024-03-01,515\nAnn,2024-04-30,40\nBob,2024-03-31,7777\nBob,2024-03-02,-1111\n";

fn files_in(folder: &Scratch, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_statement_says_nothing_of_anyone_else() {
    let folder = Scratch::with(&[("sales.csv", SALES)]);
    for (ending, allow) in
        [("html", ""), ("json", ""), ("json", "--allow not-positive"), ("csv", ""), ("txt", "")]
    {
        let line = format!(
            "agents sales.csv --period 2024-03 --pay 10% {allow} -o 'out/{{agent}}.{ending}'"
        );
        assert_eq!(folder.run(&line).status, Some(0));
        let statement = folder.read(&format!("out/Ann.{ending}")).replace(',', "");
        assert!(
            statement.contains("51.50") && statement.contains("2nd") == (ending != "json"),
            "{statement}"
        );
        // Bob's name, deals, total and pay, the sum of both totals, the margin, and April's deal.
        for secret in ["Bob", "7777", "1111", "6666", "666.60", "7181", "6151", "2024-04-30"] {
            assert!(!statement.contains(secret), "{secret} in {statement}");
        }
    }
}

#[test]
fn a_statement_has_no_filter_and_no_count_of_the_others() {
    let sales = "agent,Stage,value\nAnn,Won,5\nAnn,Offer,9\nBo,Won,7\nDeezz,Won,9\n";
    let folder = Scratch::with(&[("sales.csv", sales)]);
    for ending in ["html", "json", "csv", "txt"] {
        folder.run(&format!(
            "agents sales.csv --where Stage=Won --where agent!=Deezz --pay '2% if agent!=Deezz' -o '{{agent}}.{ending}'"
        ));
        let statement = folder.read(&format!("Ann.{ending}"));
        assert!(statement.contains("Stage is Offer"), "{statement}");
        for secret in ["Deezz", "Stage=Won", "2nd of", "4 rows", "\"read\""] {
            assert!(!statement.contains(secret), "{secret} in {statement}");
        }
    }
}

#[test]
fn a_statement_that_would_stay_behind_stops_the_run() {
    for ending in ["html", "json", "csv", "txt", "xlsx"] {
        let folder = Scratch::with(&[
            ("a.in", "agent,value\nAnn,5\nBo,9\n"),
            ("b.in", "agent,value\nAnn,14\n"),
        ]);
        let statements = format!("--pay 2% -o 'out/{{agent}}.{ending}'");
        folder.run(&format!("agents a.in {statements} -o out/all.{ending}"));
        let read = || fs::read(folder.path(&format!("out/Ann.{ending}"))).unwrap();
        let before = read();
        folder.run(&format!("agents b.in {statements}")).assert_refused(&format!("Bo.{ending}"));
        assert_eq!((read(), files_in(&folder, "out").len()), (before.clone(), 3));

        // The report for finance is no statement.
        fs::remove_file(folder.path(&format!("out/Bo.{ending}"))).unwrap();
        assert_eq!(folder.run(&format!("agents b.in {statements}")).status, Some(0));
        assert_ne!(read(), before);
    }
}

#[test]
fn each_period_has_its_own_files() {
    let folder = Scratch::with(&[("sales.csv", SALES)]);
    let line = "agents sales.csv --each month --pay 10% -o 'out/{period}/{agent}.csv' -o 'out/{period}.csv'";
    assert_eq!(folder.run(line).status, Some(0));
    assert_eq!(files_in(&folder, "out"), ["2024-03", "2024-03.csv", "2024-04", "2024-04.csv"]);
    assert_eq!(files_in(&folder, "out/2024-03"), ["Ann.csv", "Bob.csv"]);
    assert!(folder.read("out/2024-04/Ann.csv").contains("Pay: 4.00"));
    assert!(
        folder.read("out/2024-04.csv").ends_with(",period,pay\n,,1,Ann,1,40,40.00,,2024-04,4.00\n")
    );
}

#[test]
fn no_name_leaves_the_folder_or_shares_a_file() {
    let sales = "agent,value\n../up,1\n..,2\nNUL,3\na1,4\nA1,5\na:b,6\na?b,7\n";
    let folder = Scratch::with(&[("sales.csv", sales)]);
    assert_eq!(folder.run("agents sales.csv -o 'out/{agent}/s.csv'").status, Some(0));
    assert_eq!(folder.names(), ["out", "sales.csv"]);
    assert_eq!(files_in(&folder, "out"), ["A1", "_._up", "_NUL", "__", "a1 (2)", "a_b", "a_b (2)"]);
    assert!(folder.read("out/a1 (2)/s.csv").contains("a1 is 4th"));
}

#[test]
fn a_name_in_the_data_replaces_no_input_and_no_other_report() {
    let sales = "agent,value\nAnn,1\nsales,2\n";
    let folder = Scratch::with(&[("sales.csv", sales)]);
    folder.assert_usage_error("agents sales.csv -o '{agent}.csv'", "is also an input");
    folder.assert_usage_error("agents sales.csv -o '{agent}.html' -o ann.html", "given twice");
    folder.assert_usage_error("agents sales.csv -o '{agent}'", "end a name that is filled in");
    assert_eq!(
        (folder.names(), folder.read("sales.csv")),
        (vec!["sales.csv".into()], sales.into())
    );
}

#[test]
fn both_tools_name_a_file_by_its_period() {
    let folder = Scratch::with(&[
        ("sales.csv", SALES),
        ("visits.csv", "teller,served\nT1,2024-03-04 09:00\n"),
    ]);
    folder.run("bnkq visits.csv --year-starts Apr --period FY2024-Q4 -o 'out/{period}.csv'");
    folder.run("agents sales.csv --from 2024-03-01 --to 2024-03-05 -o 'out/{period}.csv'");
    assert_eq!(files_in(&folder, "out"), ["2024-03-01..2024-03-05.csv", "FY2024-Q4.csv"]);
    folder.assert_usage_error("bnkq visits.csv -o '{period}.csv'", "needs --period");
}

#[test]
fn only_csv_gets_a_byte_order_mark() {
    let folder = Scratch::with(&[
        ("agents", "agent,value\nZoë,1\n"),
        ("bnkq", "teller,served\nZoë,09:00\n"),
    ]);
    for tool in xtask::TOOLS {
        let without = folder.run(&format!("{tool} {tool} -f csv")).stdout;
        assert!(without.contains("Zoë") && !without.starts_with('\u{feff}'));
        folder.run(&format!("{tool} {tool} --bom -o a.csv -o a.json"));
        assert_eq!(folder.read("a.csv"), format!("\u{feff}{without}"));
        assert!(folder.read("a.json").starts_with('{'));
    }
}

#[test]
fn a_workbooks_discount_is_what_its_cell_shows() {
    use rust_xlsxwriter::{Format, Workbook};
    let mut book = Workbook::new();
    let deals = book.add_worksheet();
    deals.write_row(0, 0, ["agent", "value", "Off"]).unwrap();
    deals.write_row(1, 0, ["Ann", "200"]).unwrap().write_row(2, 0, ["Ann", "100"]).unwrap();
    deals.write_with_format(1, 2, 0.125, &Format::new().set_num_format_index(10)).unwrap();
    deals.write(2, 2, 30).unwrap();
    let folder = Scratch::with(&[]);
    book.save(folder.path("till.xlsx")).unwrap();

    let report = folder.run("agents till.xlsx --column discount=Off --strict -f json").json();
    assert_eq!(report["totals"]["total"].as_str().unwrap().parse::<f64>().unwrap(), 245.0);
}

#[test]
fn quotas_may_be_a_sheet_of_the_sales_workbook() {
    use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
    let mut book = Workbook::new();
    let deals = book.add_worksheet();
    deals.write_row(0, 0, ["agent", "date", "value", "Split"]).unwrap();
    deals.write_row(1, 0, ["Ann", "2024-02-10", "1000"]).unwrap();
    deals.write_with_format(1, 3, 0.3, &Format::new().set_num_format("0%")).unwrap();
    let quotas = book.add_worksheet().set_name("Quotas").unwrap();
    quotas
        .write_row(0, 0, ["Plan", "Draft"])
        .unwrap()
        .write_column(1, 0, ["agent", "Ann"])
        .unwrap();
    for month in [1, 2] {
        let first = ExcelDateTime::from_ymd(2024, month, 1).unwrap();
        quotas
            .write_with_format(1, month.into(), first, &Format::new().set_num_format("mmm-yy"))
            .unwrap();
        quotas.write(2, month.into(), month * 100).unwrap();
    }
    let folder = Scratch::with(&[]);
    book.save(folder.path("crm.xlsx")).unwrap();

    let line =
        "agents crm.xlsx --column share=Split --period 2024-02 --pay '10% over quota' -f json";
    let report = folder.run(&format!("{line} --roster-sheet quotas")).json();
    assert_eq!(report["totals"]["pay"], "10.00");
    folder.run(&format!("{line} --roster-sheet Plan")).assert_refused("--roster-sheet among");
}
