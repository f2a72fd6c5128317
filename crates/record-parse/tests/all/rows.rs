//! Delimited rows, whole and in blocks.

use proptest::prelude::*;
use record_parse::delimited::{Delimiter, Rows};
use record_parse::{Block, Blocks};

use crate::{assert_within, seeded};

/// Each row's line and cells, or the line and column of the error.
type Read = Vec<Result<(u64, Vec<String>), (u64, usize)>>;

fn rows(first_line: u64, text: &str) -> Read {
    let (mut rows, mut fields) = (Rows::numbered_from(first_line, text, Delimiter::Comma), vec![]);
    std::iter::from_fn(|| match rows.read(&mut fields)? {
        Ok(row) => Some(Ok((row.line, fields.iter().map(|cell| cell.text().into()).collect()))),
        Err(error) => Some(Err((error.line(), error.column()))),
    })
    .collect()
}

#[test]
fn quotes_padding_and_line_numbers() {
    let row = |line, cells: &[&str]| Ok((line, cells.iter().map(|&cell| cell.into()).collect()));
    let text = "\u{feff}\"a\", \"b,\"\"c\"\"\" \r\n\r\n\"x\r\ny\",5\" nail\r\"Big\" \
                Jim,\nz,\"open\nq,\"r\"";
    let expected = [
        row(1, &["a", "b,\"c\""]),
        row(2, &[""]),
        row(3, &["x\r\ny", "5\" nail"]),
        row(5, &["\"Big\" Jim", ""]),
        Err((6, 3)),
    ];
    assert_eq!(rows(1, text), expected);
    assert_eq!(rows(1, "a,\"never closed\nb,c"), [Err((1, 3))]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_the_csv_crate_writes_is_read_back(
        table in prop::collection::vec(prop::collection::vec("([a\",é]([a\",\r\n ]{0,5}[a\",])?)?", 3), 0..6),
    ) {
        let mut writer = csv::Writer::from_writer(Vec::new());
        table.iter().for_each(|row| writer.write_record(row).unwrap());
        let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        let read: Vec<_> = rows(1, &text).into_iter().map(|row| row.unwrap().1).collect();
        prop_assert_eq!(read, table);
    }

    #[test]
    fn blocks_hold_whole_rows(text in "[a\",\r\n \t\u{feff}]{0,40}", size in 1..9usize) {
        let mut blocks = Blocks::new(text.as_bytes(), size).of_rows(Delimiter::Comma);
        let (mut block, mut read) = (Block::default(), Read::new());
        while read.last().is_none_or(Result::is_ok) && blocks.read(&mut block).unwrap() {
            read.extend(rows(block.first_line(), str::from_utf8(block.bytes()).unwrap()));
        }
        prop_assert_eq!(read, rows(1, &text));

        let mut whole = Rows::numbered_from(1, &text, Delimiter::Comma);
        while let Some(row) = whole.read(&mut Vec::new()) {
            row.err().inspect(|error| assert_within(error, &text));
        }
    }
}
