//! Seeded tables like the exports that people have.

use std::io::Write;

use anyhow::Result;
use fastrand::Rng;
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, date};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use super::workloads::Shape;

pub enum Value<'a> {
    Empty,
    Text(&'a str),
    Count(u64),
    Cents(u64),
    Date(Date),
    Moment(DateTime),
}

type Emit<'a> = &'a mut dyn FnMut(&[Value<'_>]) -> Result<()>;

/// A year of calls in order of time: 800 tellers, 8% leave, and 2% have a comma in a cell.
pub fn calls(rows: u64, emit: Emit<'_>) -> Result<()> {
    let mut random = Rng::with_seed(3);
    let tellers = names(&mut random, 800);
    emit(&["Call ID", "Topic", "Agent", "Joined", "Served", "Ended", "Rating"].map(Value::Text))?;
    let later = |at: DateTime, seconds: u64| at + SignedDuration::from_secs(seconds as i64);
    for row in 0..rows {
        let open = row * 365 * 28_800 / rows;
        let joined = later(date(2025, 1, 1).at(8, 0, 0, 0), open / 28_800 * 86_400 + open % 28_800);
        let served = later(joined, exponential(&mut random, 90.0));
        let ended = later(served, exponential(&mut random, 240.0));
        let topic = match random.u8(..50) {
            0 => "Fraud, urgent",
            other => ["Cards", "Loans", "Accounts"][usize::from(other % 3)],
        };
        let has_left = random.f64() < 0.08;
        let unless_left = |value| if has_left { Value::Empty } else { value };
        emit(&[
            Value::Count(70_000_000 + row),
            Value::Text(topic),
            unless_left(Value::Text(&tellers[random.usize(..tellers.len())])),
            Value::Moment(joined),
            unless_left(Value::Moment(served)),
            unless_left(Value::Moment(ended)),
            Value::Count(random.u64(1..=5)),
        ])?;
    }
    Ok(())
}

/// Three years of deals in no order: 5,000 agents in 50 regions, 60% won, and a comma in the name
/// of one customer in ten.
pub fn deals(rows: u64, emit: Emit<'_>) -> Result<()> {
    let mut random = Rng::with_seed(4);
    let agents = names(&mut random, 5000);
    let mut customers = names(&mut random, 20_000);
    customers.iter_mut().step_by(10).for_each(|name| *name += ", Inc.");
    let regions: Vec<_> = (0..50).map(|number| format!("Region {number}")).collect();
    let dates: Vec<_> = date(2023, 1, 1).series(jiff::Span::new().days(1)).take(1096).collect();
    emit(
        &["Deal ID", "Date", "Customer", "Sales Rep", "Region", "Stage", "Amount"].map(Value::Text),
    )?;
    for row in 0..rows {
        let agent = random.usize(..agents.len());
        let stage = match random.u8(..10) {
            ..6 => "Won",
            6..9 => "Lost",
            _ => "Open",
        };
        emit(&[
            Value::Count(1_000_000 + row),
            Value::Date(dates[random.usize(..dates.len())]),
            Value::Text(&customers[random.usize(..customers.len())]),
            Value::Text(&agents[agent]),
            Value::Text(&regions[agent % regions.len()]),
            Value::Text(stage),
            Value::Cents((100.0 * (sale_value(&mut random) + 1.0)) as u64),
        ])?;
    }
    Ok(())
}

pub fn exponential(random: &mut Rng, mean: f64) -> u64 {
    (-mean * (1.0 - random.f64()).ln()) as u64
}

/// Log-normal, around 400. Three uniform draws are near enough to normal.
pub fn sale_value(random: &mut Rng) -> f64 {
    (6.0 + 2.4 * (random.f64() + random.f64() + random.f64() - 1.5)).exp()
}

fn names(random: &mut Rng, count: usize) -> Vec<String> {
    let letters: Vec<_> = "abcdefghiklmnoprstuvé".chars().collect();
    let mut word = || -> String {
        let rest: String =
            (0..random.u8(3..9)).map(|_| letters[random.usize(..letters.len())]).collect();
        format!("{}{rest}", random.uppercase())
    };
    (0..count).map(|_| format!("{} {}", word(), word())).collect()
}

/// One row of delimited text.
pub fn write_row(out: &mut impl Write, values: &[Value<'_>], shape: Shape) -> Result<()> {
    let is_european = shape == Shape::European;
    let (delimiter, mark, end) = if is_european { (";", ',', "\r\n") } else { (",", '.', "\n") };
    let day = |date: Date| date.strftime(if is_european { "%d.%m.%Y" } else { "%F" });
    for (index, value) in values.iter().enumerate() {
        let needs_quotes = matches!(value, Value::Text(text) if text.contains(delimiter));
        let quote = if needs_quotes || shape == Shape::Quoted { "\"" } else { "" };
        write!(out, "{}{quote}", if index > 0 { delimiter } else { "" })?;
        match *value {
            Value::Empty => {}
            Value::Text(text) => write!(out, "{text}")?,
            Value::Count(count) => write!(out, "{count}")?,
            Value::Cents(cents) => write!(out, "{}{mark}{:02}", cents / 100, cents % 100)?,
            Value::Date(date) => write!(out, "{}", day(date))?,
            Value::Moment(at) => write!(out, "{} {}", day(at.date()), at.time())?,
        }
        write!(out, "{quote}")?;
    }
    Ok(write!(out, "{end}")?)
}

/// The deals as an .xlsx workbook.
pub fn write_workbook(out: &mut impl Write, rows: u64) -> Result<()> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    let as_date = Format::new().set_num_format("yyyy-mm-dd");
    let mut row = 0;
    deals(rows, &mut |values| {
        for (value, column) in values.iter().zip(0..) {
            match *value {
                Value::Text(text) => sheet.write(row, column, text)?,
                Value::Count(count) => sheet.write(row, column, count as f64)?,
                Value::Cents(cents) => sheet.write(row, column, cents as f64 / 100.0)?,
                Value::Date(date) => {
                    let date = ExcelDateTime::parse_from_str(&date.to_string())?;
                    sheet.write_with_format(row, column, &date, &as_date)?
                }
                Value::Empty | Value::Moment(_) => continue,
            };
        }
        row += 1;
        Ok(())
    })?;
    Ok(out.write_all(&workbook.save_to_buffer()?)?)
}
