//! Counts each teller's records in a queue log on standard input, and reports the bad lines.
//!
//! `cargo run -p record-parse --example count_records < fixtures/bnkq/example.in`

use std::collections::BTreeMap;

use record_parse::queue::Reader;

fn main() {
    let mut reader = Reader::new(std::io::stdin());
    let mut records = BTreeMap::<String, u64>::new();
    while let Some(record) = reader.next_record() {
        match record {
            Ok(record) => *records.entry(record.teller.to_owned()).or_default() += 1,
            Err(error) => eprintln!("{error}"),
        }
    }
    for (teller, count) in records {
        println!("{} {count}", teller.escape_debug());
    }
}
