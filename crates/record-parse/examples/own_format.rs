//! Builds a format of its own from the rules, and prints it with a queue log as JSON.
//!
//! `cargo run -p record-parse --example own_format < fixtures/bnkq/example.in`

use std::error::Error;
use std::io::Read;

use record_parse::nom::Parser;
use record_parse::nom::character::complete::char;
use record_parse::token::{leading_integer, word_before};
use record_parse::{Lines, Parsed, Time, leading_time, queue};
use serde::Serialize;

#[derive(Serialize)]
struct Duty<'a> {
    branch: i64,
    teller: &'a str,
    from: Time,
    to: Time,
}

/// `duty = BRANCH "," TELLER "," FROM "-" TO`
fn duty(input: &str) -> Parsed<'_, Duty<'_>> {
    (leading_integer, char(','), word_before(","), char(','), leading_time, char('-'), leading_time)
        .map(|(branch, _, teller, _, from, _, to)| Duty { branch, teller, from, to })
        .parse(input)
}

pub fn to_json(rota: &str, log: impl Read) -> Result<String, Box<dyn Error>> {
    let mut lines = Lines::new(rota);
    let duties: Vec<_> = std::iter::from_fn(|| lines.parse_next(duty)).collect::<Result<_, _>>()?;
    let records: Vec<queue::OwnedRecord> = queue::Reader::new(log).collect::<Result<_, _>>()?;
    Ok(serde_json::json!({ "duties": duties, "records": records }).to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", to_json("12,T01,09:00-17:00\n12,T02,8:30am-1:00pm\n", std::io::stdin())?);
    Ok(())
}
