//! Owned records, their iterators and their serde form.

use std::collections::HashSet;
use std::error::Error as _;
use std::io::{self, Read};

use record_parse::sales::Shift;
use record_parse::{Time, queue, sales};
use serde_json::json;

use crate::own_format;

#[test]
fn the_example_prints_its_own_format_and_a_log_as_json() {
    let log = &b"T1 C1 2:05pm\nT1 C1\nENDOFINPUT\nT9 C9\n"[..];
    let text = own_format::to_json("12,T1,09:00-5:00pm", log).unwrap();
    let expected = json!({
        "duties": [{ "branch": 12, "teller": "T1", "from": "09:00:00", "to": "17:00:00" }],
        "records": [
            { "teller": "T1", "customer": "C1", "time": "14:05:00" },
            { "teller": "T1", "customer": "C1", "time": null },
        ],
    });
    assert_eq!(text, expected.to_string());
    let error = own_format::to_json("\n12,T1,09:00-25:00", log).unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 13: expected a time"), "{error}");
}

#[test]
fn owned_sales_records_are_the_borrowed_ones_and_survive_json() {
    let text = "1 1 1\n1 North\n7 1 Night\n1 7 50\n";
    let owned: Vec<_> = sales::Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    let borrowed: Vec<_> = sales::parse(text).map(Result::unwrap).collect();
    assert_eq!(owned.iter().map(sales::OwnedRecord::as_record).collect::<Vec<_>>(), borrowed);

    let value = serde_json::to_value(&borrowed).unwrap();
    assert_eq!(value[2], json!({ "agent": { "id": 7, "region": 1, "shift": "night" } }));
    assert_eq!(serde_json::from_value::<Vec<sales::OwnedRecord>>(value).unwrap(), owned);
}

#[test]
fn a_reader_goes_on_after_a_bad_line_and_its_records_hash() {
    let records: HashSet<_> =
        queue::Reader::new(&b"T C 8:00\nT\nT C 08:00AM"[..]).flatten().collect();
    let read = serde_json::from_str(r#"{"teller": "T", "customer": "C", "time": "8:00 am"}"#);
    assert_eq!(records, HashSet::from([read.unwrap()]));
    assert!(serde_json::from_str::<Time>(r#""25:00""#).is_err());
}

#[test]
fn a_shift_parses_in_any_case() {
    assert_eq!(" NIGHT ".parse::<Shift>().unwrap(), Shift::Night);
    assert!("evening".parse::<Shift>().unwrap_err().source().is_none());
}

#[test]
fn a_failed_read_is_the_source_of_the_last_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
    }
    let errors: Vec<_> = queue::Reader::new(Broken).map(Result::unwrap_err).collect();
    let source = errors[0].source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!((errors.len(), source.map(io::Error::kind)), (1, Some(io::ErrorKind::BrokenPipe)));
}
