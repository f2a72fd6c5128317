//! A sales file reads alike whole and streamed, and so does its canonical form.

#![no_main]

mod common;

use common::shown;
use record_parse::sales::{Reader, parse};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (front, back) = bytes.split_at(bytes.len() / 2);
    let mut reader = Reader::new(std::io::Read::chain(front, back));
    let streamed: Vec<_> =
        std::iter::from_fn(|| Some(shown(reader.next_record()?, bytes))).collect();
    if let Ok(text) = str::from_utf8(bytes) {
        assert!(parse(text).map(|record| shown(record, bytes)).eq(streamed.clone()));
        if let Ok(records) = parse(text).collect::<Result<Vec<_>, _>>() {
            assert!(parse(&streamed.join("\n")).map(Result::ok).eq(records.into_iter().map(Some)));
        }
    }
});
