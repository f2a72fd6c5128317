//! A sales file reads alike whole and streamed, and so does its canonical form. The shortcut
//! for a sale agrees with the plain rules.

#![no_main]

mod common;

use common::shown;
use record_parse::nom::Parser;
use record_parse::sales::{Reader, Sale, parse, sale};
use record_parse::token::{blanks, leading_integer};

/// `sale` has a shortcut, and `leading_integer` has none.
fn check_shortcut(text: &str) {
    // The shortcut wants room after the line.
    let text = format!("{text}{}", "\n".repeat(48));
    if let Ok(read) = sale(&text) {
        let mut plain = (leading_integer, blanks, leading_integer, blanks, leading_integer)
            .map(|(id, (), agent, (), value)| Sale { id, agent, value });
        assert_eq!(plain.parse(&text), Ok(read));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (front, back) = bytes.split_at(bytes.len() / 2);
    let mut reader = Reader::new(std::io::Read::chain(front, back));
    let streamed: Vec<_> =
        std::iter::from_fn(|| Some(shown(reader.next_record()?, bytes))).collect();
    if let Ok(text) = str::from_utf8(bytes) {
        check_shortcut(text);
        assert!(parse(text).map(|record| shown(record, bytes)).eq(streamed.clone()));
        if let Ok(records) = parse(text).collect::<Result<Vec<_>, _>>() {
            assert!(parse(&streamed.join("\n")).map(Result::ok).eq(records.into_iter().map(Some)));
        }
    }
});
