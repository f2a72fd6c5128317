//! Rows read alike whole and in blocks of any size.

#![no_main]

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

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let (size, text) = input;
    let mut blocks = Blocks::new(text.as_bytes(), size.into()).of_rows(Delimiter::Comma);
    let (mut block, mut read) = (Block::default(), Vec::new());
    while read.last().is_none_or(Result::is_ok) && blocks.read(&mut block).unwrap() {
        read.extend(rows(block.first_line(), str::from_utf8(block.bytes()).unwrap()));
    }
    assert_eq!(read, rows(1, text));
});
