//! A queue log reads alike whole and streamed, its records round-trip, and the shortcut for a
//! line agrees with the grammar.

#![no_main]

mod common;

use common::shown;
use record_parse::queue::{self, Line, Reader, parse, parse_line};

/// `line` has a shortcut, and `record` has none.
fn check_shortcut(text: &str) {
    // The shortcut wants room after the line.
    let text = format!("{text}{}", "\n".repeat(48));
    match queue::line(&text) {
        Ok((_, Line::End)) => assert!(queue::record(&text).is_err()),
        Ok((rest, Line::Record(record))) => assert_eq!(queue::record(&text), Ok((rest, record))),
        Err(error) => assert_eq!(queue::record(&text), Err(error)),
    }
    if let Ok(read) = record_parse::time(&text) {
        assert_eq!(record_parse::leading_time(&text), Ok(read));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (front, back) = bytes.split_at(bytes.len() / 2);
    let mut reader = Reader::new(std::io::Read::chain(front, back));
    let streamed: Vec<_> =
        std::iter::from_fn(|| Some(shown(reader.next_record()?, bytes))).collect();
    if let Ok(text) = str::from_utf8(bytes) {
        check_shortcut(text);
        assert!(parse(text).map(|record| shown(record, bytes)).eq(streamed));
        for record in parse(text).flatten() {
            assert_eq!(parse_line(&record.to_string()).ok(), Some(Line::Record(record)));
        }
    }
});
