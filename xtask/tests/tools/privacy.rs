//! A page or a workbook is mailed, so it shows no customer and no folder.

use std::fs;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::scratch::Scratch;

const CUSTOMER: &str = "5550199";

/// The texts of the page and of the workbook that a command writes.
fn mailed(folder: &Scratch, line: &str) -> [String; 2] {
    let outcome = folder.run(&format!("{line} -o page.html -o book.xlsx"));
    assert_eq!(outcome.status, Some(0), "{outcome:?}");
    let book = fs::read(folder.path("book.xlsx")).unwrap();
    let mut texts = String::new();
    let mut book = ZipArchive::new(Cursor::new(book)).unwrap();
    book.by_name("xl/sharedStrings.xml").unwrap().read_to_string(&mut texts).unwrap();
    [folder.read("page.html"), texts]
}

#[test]
fn a_warning_that_cites_a_customer_does_so_only_on_the_terminal() {
    let events = "teller,customer,time\nT1,a,09:00\nT1,a,09:01\nT1,x`5550199,09:05\n";
    let sales = "agent,amount\nAnn,10\nBob,5\nBob,call 5550199\n";
    let folder = Scratch::with(&[("secret/events.csv", events), ("secret/sales.csv", sales)]);
    for (line, name, kept) in [
        ("bnkq secret/events.csv", "events.csv:4", "`T1`"),
        ("bnkq secret/events.csv --allow still-waiting", "events.csv:4", "`T1`"),
        ("agents secret/sales.csv --column value=amount --skip-invalid", "sales.csv:4", "`amount`"),
    ] {
        assert!(folder.run(&format!("{line} -f table")).stdout.contains(CUSTOMER), "{line}");
        for text in mailed(&folder, line) {
            assert!(!text.contains(CUSTOMER) && !text.contains("secret"), "{line}");
            assert!(text.contains(name) && text.contains(kept), "{line}");
        }
    }
}

#[test]
fn no_input_is_named_with_its_folder() {
    let folder = Scratch::with(&[
        ("secret/may.csv", "agent,amount\nAnn,10\nBob,5\nTotal,15\n"),
        ("secret/june.csv", "agent,amount\nAnn,7\n"),
        ("secret/teams.csv", "agent,region\nAnn,North\nBob,North\n"),
    ]);
    let line = "agents secret/may.csv secret/june.csv --roster secret/teams.csv";
    for line in [line, &format!("{line} --explain Ann")] {
        for text in mailed(&folder, line) {
            assert!(text.contains("june.csv") && !text.contains("secret"), "{line}");
        }
    }
}
