//! A queue log reads alike whole and streamed, and its records round-trip.

#![no_main]

mod common;

use common::shown;
use record_parse::queue::{Line, Reader, parse, parse_line};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (front, back) = bytes.split_at(bytes.len() / 2);
    let mut reader = Reader::new(std::io::Read::chain(front, back));
    let streamed: Vec<_> =
        std::iter::from_fn(|| Some(shown(reader.next_record()?, bytes))).collect();
    if let Ok(text) = str::from_utf8(bytes) {
        assert!(parse(text).map(|record| shown(record, bytes)).eq(streamed));
        for record in parse(text).flatten() {
            assert_eq!(parse_line(&record.to_string()).ok(), Some(Line::Record(record)));
        }
    }
});
