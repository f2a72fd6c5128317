//! Workbooks and zips that are too long, too many or too damaged to be fixtures.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read, Write};

use fastrand::Rng;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::scratch::Scratch;
use crate::{fixture, run};

const SHEET: &str = "xl/worksheets/sheet1.xml";

fn sample(name: &str) -> Vec<u8> {
    fs::read(fixture(&format!("agents/workbook-{name}.in"))).unwrap()
}

fn zip<'a>(parts: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The zip with one part changed, and its checksums right.
fn edited(bytes: &[u8], part: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut parts = BTreeMap::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        parts.insert(file.name().unwrap().into_owned(), bytes);
    }
    edit(parts.entry(part.to_owned()).or_default());
    zip(parts.iter().map(|(name, bytes)| (&**name, &**bytes)))
}

fn text(text: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
}

/// A workbook of sales under a header. `tail` follows the rows.
fn sales(rows: &str, tail: &str) -> Vec<u8> {
    let header = format!("<row>{}{}</row>", text("agent"), text("value"));
    let sheet = format!("<worksheet><sheetData>{header}{rows}</sheetData>{tail}</worksheet>");
    edited(&sample("sheet-without-part"), SHEET, |xml| *xml = sheet.into())
}

fn sale(agent: &str, value: u32) -> String {
    format!("<row>{}<c><v>{value}</v></c></row>", text(agent))
}

#[test]
fn a_long_sheet_or_zip_gives_what_its_csv_gives() {
    let random = &mut Rng::with_seed(1);
    let mut rows = String::new();
    let mut csv = "agent,value\n".to_owned();
    for _ in 0..20_000 {
        let agent = format!("Zoë {}", random.u8(..20));
        let value = random.u32(1..1000);
        rows += &sale(&agent, value);
        csv += &format!("{agent},{value}\n");
    }
    let expected = run("agents -n all -f csv", &csv);
    assert_eq!(expected.stdout.lines().count(), 21);
    for input in [sales(&rows, ""), zip([("sales.csv", csv.as_bytes())])] {
        for threads in [1, 4] {
            assert_eq!(run(&format!("agents -n all -f csv --threads {threads}"), &input), expected);
        }
    }
}

#[test]
fn the_first_fault_in_a_long_sheet_is_named_at_any_thread_count() {
    let good = sale("Ann", 1).repeat(9000);
    let error = format!(r#"<row>{}<c t="e"><v>#N/A</v></c></row>"#, text("Bo"));
    let damage = r#"<row><c t="s"><v>7</v></c></row>"#;
    let workbook = sales(&format!("{good}{error}{damage}{good}"), "");
    for threads in [1, 4] {
        let command = format!("agents --threads {threads}");
        run(&command, &workbook).assert_refused("<stdin>:9002:2: under `value`");
        run(&format!("{command} --skip-invalid"), &workbook)
            .assert_refused("<stdin>:9003: is cut short, corrupt");
    }
}

#[test]
fn merged_cells_are_noticed_in_a_table_that_ends_early() {
    let header = ["name", "region", "shift"].map(text).concat();
    let other = format!("<row>{}</row>", ["Bo", "North", "night"].map(text).concat()).repeat(5000);
    let rows = format!("{}{}<row/><row>{header}</row>{other}", sale("Ann", 1), sale("", 2));
    let workbook = sales(&rows, r#"<mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#);
    let outcome = run("agents --header 1", workbook);
    assert!(outcome.stdout == "Ann\n" && outcome.stderr.contains("merged"), "{outcome:?}");
}

#[test]
fn a_zipped_table_with_a_wrong_checksum_is_refused() {
    let csv = format!("agent,value\n{}", "Ann,5\n".repeat(50_000));
    let mut bytes = zip([("sales.csv", csv.as_bytes())]);
    let entry = ZipArchive::new(Cursor::new(&bytes)).unwrap().central_directory_start() as usize;
    // The entry holds the checksum at 16.
    bytes[entry + 16] ^= 1;
    run("agents --skip-invalid", bytes).assert_refused("`sales.csv` is corrupt");
}

#[test]
fn an_ods_that_repeats_itself_without_end_is_refused() {
    let long = "x".repeat(100_000);
    for (columns, text, message) in [(1000, "x", "5,000,000 cells"), (1, &long, "256 MiB of text")]
    {
        let content = format!(
            r#"<table:table table:name="S"><table:table-row table:number-rows-repeated="1000000">
            <table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">
            <text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"#
        );
        let workbook = edited(&sample("ods"), "content.xml", |xml| *xml = content.into());
        run("agents", workbook).assert_refused(message);
    }
}

#[test]
fn damage_inside_a_workbook_never_panics() {
    let random = &mut Rng::with_seed(3);
    for (name, part) in [
        ("libreoffice", Some("xl/worksheets/sheet2.xml")),
        ("ods", Some("content.xml")),
        ("xlsb", Some("xl/worksheets/sheet1.bin")),
        ("xlsb", Some("xl/workbook.bin")),
        ("xls", None),
    ] {
        let mut refused = 0;
        for _ in 0..25 {
            let mut damage = |bytes: &mut Vec<u8>| {
                for _ in 0..4 {
                    let at = random.usize(..bytes.len());
                    bytes[at] = random.u8(..);
                }
            };
            let mut workbook = sample(name);
            match part {
                Some(part) => workbook = edited(&workbook, part, damage),
                None => damage(&mut workbook),
            }
            let outcome = run("agents", workbook);
            assert!(matches!(outcome.status, Some(0 | 1)), "{name}: {outcome:?}");
            assert!(!outcome.stderr.contains("panicked"), "{name}: {outcome:?}");
            refused += usize::from(outcome.stderr.contains("corrupt"));
        }
        assert!(refused > 0, "no damage to {name} was noticed");
    }
}

#[test]
fn wildcards_that_the_shell_left_are_expanded() {
    let table = |agent| format!("agent,value\n{agent},5\nCy,1\n");
    let folder = Scratch::with(&[("a.csv", &table("Ann")), ("b.csv", &table("Bo"))]);
    assert_eq!(folder.run("agents *.csv").stdout, "Cy\n");
    folder.run("agents *.xlsx").assert_refused("*.xlsx: cannot be read");
}
