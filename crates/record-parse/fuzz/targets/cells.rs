//! The cell grammars take any text, and rows read alike whole and in blocks.

#![no_main]

mod common;

use common::shown;
use record_parse::cell::{Decimal, DecimalMark, Unit, parse_amount, parse_duration, parse_moment};
use record_parse::delimited::{Delimiter, Rows};
use record_parse::{Block, Blocks};

/// Each row with its line number, or the place of an error.
fn rows(first_line: u64, text: &str) -> Vec<Result<String, (u64, usize)>> {
    let (mut rows, mut fields) = (Rows::numbered_from(first_line, text, Delimiter::Comma), vec![]);
    let next = || match rows.read(&mut fields)? {
        Ok(row) => Some(Ok(format!("{} {fields:?}", row.line))),
        Err(error) => Some(Err((error.line(), error.column()))),
    };
    std::iter::from_fn(next).collect()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    shown(parse_moment(text).map(|moment| moment.time), text.as_bytes());
    shown(parse_duration(text, Unit::Hours).map(|wait| wait.as_secs()), text.as_bytes());
    let amount = parse_amount(text).inspect(|amount| {
        let value = amount.value(DecimalMark::Point).or(amount.value(DecimalMark::Comma));
        assert!(value.is_some_and(|value| value.scale <= Decimal::MAX_SCALE));
    });
    shown(amount.map(|amount| amount.is_positive()), text.as_bytes());

    let mut blocks = Blocks::new(text.as_bytes(), 3).of_rows(Delimiter::Comma);
    let (mut block, mut read) = (Block::default(), Vec::new());
    while read.last().is_none_or(Result::is_ok) && blocks.read(&mut block).unwrap() {
        read.extend(rows(block.first_line(), str::from_utf8(block.bytes()).unwrap()));
    }
    assert_eq!(read, rows(1, text));
});
