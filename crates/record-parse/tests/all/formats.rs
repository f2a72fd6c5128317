//! Both formats, through every way of reading them.

use std::fmt::Display;
use std::io::{self, Read};

use proptest::prelude::*;
use record_parse::sales::{Agent, Counts, Record, Region, Sale, Section, Shift};
use record_parse::{Error, ErrorKind, MAX_LINE, Time, queue, sales};

use crate::{Trickle, assert_within, seeded};

fn show(result: Result<impl Display, Error>) -> String {
    result.map_or_else(
        |error| format!("{}:{} {:?}", error.line(), error.column(), error.kind()),
        |record| record.to_string(),
    )
}

fn stream_queue(source: impl Read) -> Vec<String> {
    let mut reader = queue::Reader::new(source);
    std::iter::from_fn(|| reader.next_record().map(show)).collect()
}

fn stream_sales(source: impl Read) -> Vec<String> {
    let mut reader = sales::Reader::new(source);
    std::iter::from_fn(|| reader.next_record().map(show)).collect()
}

fn read_queue(text: &str) -> Vec<String> {
    let whole: Vec<_> = queue::parse(text).map(show).collect();
    assert_eq!(whole, stream_queue(text.as_bytes()));
    assert_eq!(whole, stream_queue(Trickle(text.as_bytes(), false)));
    whole
}

fn read_sales(text: &str) -> Vec<String> {
    let whole: Vec<_> = sales::parse(text).map(show).collect();
    assert_eq!(whole, stream_sales(text.as_bytes()));
    assert_eq!(whole, stream_sales(Trickle(text.as_bytes(), false)));
    whole
}

#[test]
fn queue_lines() {
    for (line, expected) in [
        ("T1 C1", "T1 C1"),
        ("\u{feff} T1\t東京\u{a0} 8:05:00 am ", "T1 東京 08:05:00AM"),
        ("T1 C1 8:05 A.M.", "T1 C1 08:05:00AM"),
        ("T1 C1 8:05 p. m.", "T1 C1 08:05:00PM"),
        ("T1 C1 [08:05:00AM]", "T1 C1 08:05:00AM"),
        ("T1 C1 2:05:00\u{202f}PM", "T1 C1 02:05:00PM"),
        ("T1 C1 14:59", "T1 C1 02:59:00PM"),
        ("T1 C1 00:30:00", "T1 C1 12:30:00AM"),
        ("T1 12:345", "T1 12:345"),
        ("T1", "1:3 Expected(Customer)"),
        ("T1 09:05:00AM", "1:4 Expected(Customer)"),
        ("T1 9:65 am", "1:4 Expected(Customer)"),
        ("É1 C1 13:00:00PM", "1:7 Expected(Time)"),
        ("T1 C1 00:30:00PM", "1:7 Expected(Time)"),
        ("T1 C1 24:00:00", "1:7 Expected(Time)"),
        ("T1 C1 08:00:60AM", "1:7 Expected(Time)"),
        ("T1 C1 08:00:00AMx", "1:7 Expected(Time)"),
        ("T1 C1 [08:00", "1:7 Expected(Time)"),
        ("T1 C1 08:00:00AM done", "1:18 Expected(EndOfLine)"),
        ("\0\0T1 C1", "1:1 Expected(Teller)"),
    ] {
        assert_eq!(show(queue::parse_line(line)), expected);
        assert_eq!(read_queue(line), [expected]);
    }
    assert_eq!(show(queue::parse_line("T1 C1\nT2 C2")), "2:1 Expected(EndOfLine)");
}

#[test]
fn a_log_goes_on_after_a_bad_line_and_stops_at_its_end() {
    let log = "a b\r\n\r\nc\rd e\n\nEndOfInput \nf g\n\u{1a}";
    assert_eq!(read_queue(log), ["a b", "3:2 Expected(Customer)", "d e"]);
}

#[test]
fn sales_files() {
    let short = "3:1 MissingLines { section: Sales, declared: 100000000000000, found: 0 }";
    for (text, expected) in [
        (
            "1 1 1\n-1  A  b \n010 -1 NIGHT\n1 10 +5",
            &["1 1 1", "-1 A  b", "10 -1 night", "1 10 5"][..],
        ),
        ("0 0 2\n1 1 13,75\n2 1 5", &["0 0 2", "2:5 Expected(Value)", "2 1 5"]),
        ("0 0 1\n1 1 9223372036854775808", &["0 0 1", "2:5 Expected(SmallerInteger)"]),
        ("0 0 1\n1 1 -9223372036854775808", &["0 0 1", "1 1 -9223372036854775808"]),
        ("1 1 0\n1\n1 1 evening", &["1 1 0", "2:2 Expected(RegionName)", "3:5 Expected(Shift)"]),
        ("0 0 0\n\n1 1 1", &["0 0 0", "3:1 ExtraLine"]),
        ("1 0 100000000000000\n1 N\n\n", &["1 0 100000000000000", "1 N", short]),
        ("1 -1 0\n1 N", &["1:3 Expected(Count)"]),
        ("", &["1:1 MissingLines { section: Counts, declared: 1, found: 0 }"]),
    ] {
        assert_eq!(read_sales(text), expected);
    }
}

#[test]
fn the_line_limit_is_exact_and_the_reader_goes_on() {
    let log = |length: usize| format!("a b\r\nT {}\r\nc\n", "x".repeat(length - 2));
    assert_eq!(stream_queue(log(MAX_LINE).as_bytes())[1].len(), MAX_LINE);
    let refused = stream_queue(log(MAX_LINE + 1).as_bytes());
    assert_eq!(refused, ["a b", "2:1 LineTooLong", "3:2 Expected(Customer)"]);
}

#[test]
fn an_endless_line_ends_the_reader() {
    let results = stream_queue(io::repeat(b'x'));
    assert_eq!((results.len(), results[0].as_str()), (2, "1:1 LineTooLong"));
    assert!(results[1].starts_with("1:1 Io"));
}

#[test]
fn a_line_that_is_not_utf8_keeps_its_place() {
    let results = stream_sales(&b"1 1 0\n1 Z\xfcrich\n7 1 night"[..]);
    assert_eq!(results, ["1 1 0", "2:4 NotUtf8", "7 1 night"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn queue_records_round_trip(teller in "[!-~é東]{1,20}", customer in "[!-9;-~é東]{1,20}", at: Option<i64>) {
        let time = at.map(|seconds| Time::MIDNIGHT.wrapping_add(seconds));
        let line = queue::Line::Record(queue::Record { teller: &teller, customer: &customer, time });
        let text = line.to_string();
        prop_assert_eq!(queue::parse_line(&text).unwrap(), line);
    }

    #[test]
    fn sales_records_round_trip(a: i64, b: i64, c: i64, name in "[!-~é]([ -~]{0,9}[!-~])?", shift in 0..3usize) {
        let [regions, agents, sales] = [a, b, c].map(|count| count as u64 >> 1);
        for (section, record) in [
            (Section::Counts, Record::Counts(Counts { regions, agents, sales })),
            (Section::Regions, Record::Region(Region { id: a, name: &name })),
            (Section::Agents, Record::Agent(Agent { id: a, region: b, shift: Shift::ALL[shift] })),
            (Section::Sales, Record::Sale(Sale { id: a, agent: b, value: c })),
        ] {
            let text = record.to_string();
            prop_assert_eq!(sales::parse_line(section, &text).unwrap(), record);
        }
    }

    #[test]
    fn any_text_reads_alike_and_errors_lie_within_it(
        text in "(1 1 2\n)?([0-9]{1,3}|[ \t\r\n:.\\[\\]\0\u{a0}é-]| |\n|AM|pm|night|08:05:00|ENDOFINPUT){0,40}",
    ) {
        read_queue(&text);
        read_sales(&text);
        let errors = queue::parse(&text).filter_map(Result::err);
        for error in errors.chain(sales::parse(&text).filter_map(Result::err)) {
            prop_assert!(!matches!(error.kind(), ErrorKind::Expected(record_parse::Expected::Other)));
            assert_within(&error, &text);
        }
    }
}
