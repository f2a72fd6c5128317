//! Seeded tables like the exports that people have.

use anyhow::Result;
use fastrand::Rng;
use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use super::cells::{Emit, Value};

/// Multiplying by a prime scatters a range without repeating a value.
pub const PRIME: u64 = 2_654_435_761;

/// How the rows of a table are numbered. The ids are in no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ids {
    None,
    EachRow,
    /// Two rows have each id, and follow each other.
    Together,
    /// Two rows have each id, and are anywhere.
    Scattered,
}

impl Ids {
    /// The number of a row's order or call, and whether it is the first row of that.
    fn of(self, row: u64, rows: u64) -> (u64, bool) {
        let place = if self == Self::Scattered { row * PRIME % rows } else { row };
        if self == Self::EachRow { (row, true) } else { (place / 2, place % 2 == 0) }
    }

    /// Emits a row, or the header, without its first cell if there are no ids.
    fn emit(self, row: &[Value<'_>], emit: Emit<'_>) -> Result<()> {
        emit(&row[usize::from(self == Self::None)..])
    }
}

fn scattered_id(number: u64) -> String {
    format!("N{:09}", number * PRIME % 999_999_937)
}

/// A year of orders by 2,000 agents, with the order's total on each line.
pub fn orders(rows: u64, ids: Ids, emit: Emit<'_>) -> Result<()> {
    let mut random = Rng::with_seed(8);
    let (agents, items) = (names(&mut random, 2000), names(&mut random, 3000));
    let id = if ids == Ids::EachRow { "Deal ID" } else { "Order ID" };
    ids.emit(&[id, "Date", "Agent", "Item", "Amount"].map(Value::Text), emit)?;
    for row in 0..rows {
        let order = ids.of(row, rows).0;
        let mut own = Rng::with_seed(order);
        let cells = [
            Value::Text(&scattered_id(order)),
            Value::Date(in_opening_hours(order, rows).date()),
            Value::Text(&agents[own.usize(..agents.len())]),
            Value::Text(&items[random.usize(..items.len())]),
            Value::Cents(cents(&mut own)),
        ];
        ids.emit(&cells, emit)?;
    }
    Ok(())
}

/// Calls to 800 tellers, with a row for a phone that rang in vain and one for that which answered.
pub fn rings(rows: u64, ids: Ids, emit: Emit<'_>) -> Result<()> {
    let mut random = Rng::with_seed(9);
    let tellers = names(&mut random, 800);
    ids.emit(&["Call ID", "Agent", "Joined", "Served"].map(Value::Text), emit)?;
    for row in 0..rows {
        let (call, is_first) = ids.of(row, rows);
        let joined = in_opening_hours(call, rows);
        let cells = [
            Value::Text(&scattered_id(call)),
            Value::Text(&tellers[random.usize(..tellers.len())]),
            Value::Moment(joined),
            if is_first { Value::Empty } else { Value::Moment(later(joined, 20)) },
        ];
        ids.emit(&cells, emit)?;
    }
    Ok(())
}

/// A year of calls in order of time: 800 tellers, 8% leave, and 2% have a comma in a cell.
pub fn calls(rows: u64, emit: Emit<'_>) -> Result<()> {
    let mut random = Rng::with_seed(3);
    let tellers = names(&mut random, 800);
    emit(&["Call ID", "Topic", "Agent", "Joined", "Served", "Ended", "Rating"].map(Value::Text))?;
    for row in 0..rows {
        let joined = in_opening_hours(row, rows);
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
/// of one customer in ten. With odd cells, one name in a hundred is long, and one amount negative.
pub fn deals(rows: u64, has_odd_cells: bool, emit: Emit<'_>) -> Result<()> {
    let mut random = Rng::with_seed(4);
    let mut agents = names(&mut random, 5000);
    if has_odd_cells {
        agents.iter_mut().step_by(100).for_each(|name| *name += " de la Vega y Montenegro-Smythe");
    }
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
            Value::Cents(cents(&mut random) * if has_odd_cells && row % 100 == 0 { -1 } else { 1 }),
        ])?;
    }
    Ok(())
}

/// A phone system's year: a date beside bare times, lengths in seconds, and placeholders for the
/// 12% who hang up.
pub fn centre(rows: u64, emit: Emit<'_>) -> Result<()> {
    let mut random = Rng::with_seed(5);
    let tellers = names(&mut random, 800);
    let header =
        ["Caller", "Queue", "Date", "Joined", "Wait", "Outcome", "Answered", "Talk", "Agent"];
    emit(&header.map(Value::Text))?;
    for row in 0..rows {
        let joined = in_opening_hours(row, rows);
        let wait = exponential(&mut random, 40.0);
        let has_left = random.f64() < 0.12;
        let unless_left = |value, other| if has_left { Value::Text(other) } else { value };
        emit(&[
            Value::Count(random.u64(10_000_000..100_000_000)),
            Value::Text(["Cards", "Loans", "New", "Web"][random.usize(..4)]),
            Value::Text(&joined.strftime("%d/%m/%Y").to_string()),
            Value::Text(&joined.strftime("%-H:%M:%S").to_string()),
            Value::Count(wait),
            unless_left(Value::Text("AGENT"), "HANG"),
            unless_left(
                Value::Text(&later(joined, wait).strftime("%-H:%M:%S").to_string()),
                "0:00:00",
            ),
            unless_left(Value::Count(exponential(&mut random, 200.0)), "0"),
            unless_left(Value::Text(&tellers[random.usize(..tellers.len())]), "NO_SERVER"),
        ])?;
    }
    Ok(())
}

/// A chain's year of receipts: 2,000 cashiers in 100 stores, three lines to a receipt, times with
/// an offset, and 2% refunds.
pub fn till(rows: u64, emit: Emit<'_>) -> Result<()> {
    let mut random = Rng::with_seed(6);
    let (cashiers, items) = (names(&mut random, 2000), names(&mut random, 3000));
    emit(&["Receipt", "Time", "Store", "Cashier", "Item", "Quantity", "Price"].map(Value::Text))?;
    let (mut first_row, mut cashier) = (0, 0);
    for row in 0..rows {
        if random.u8(..3) == 0 {
            (first_row, cashier) = (row, random.usize(..cashiers.len()));
        }
        let sign = if random.u8(..50) == 0 { -1 } else { 1 };
        emit(&[
            Value::Text(&format!("R-{}", 10_000_000 + first_row)),
            Value::Text(&format!("{}+01:00", in_opening_hours(first_row, rows))),
            Value::Text(&format!("Store {}", cashier % 100)),
            Value::Text(&cashiers[cashier]),
            Value::Text(&items[random.usize(..items.len())]),
            Value::Count(random.u64(1..5)),
            Value::Cents(sign * (cents(&mut random) / 50 + 1)),
        ])?;
    }
    Ok(())
}

/// A CRM's two years in no order: 3,000 owners as mail addresses, UTC times with a fraction, and
/// amounts with a sign and commas.
pub fn crm(rows: u64, emit: Emit<'_>) -> Result<()> {
    let mut random = Rng::with_seed(7);
    let address = |name: &String| name.to_lowercase().replace(' ', ".") + "@sales.example.com";
    let owners: Vec<_> = names(&mut random, 3000).iter().map(address).collect();
    emit(&["Id", "Owner", "Territory", "Stage", "Closed", "Amount"].map(Value::Text))?;
    for row in 0..rows {
        let owner = random.usize(..owners.len());
        let closed = later(date(2024, 1, 1).into(), random.u64(..731 * 86_400));
        let cents = cents(&mut random) * 3;
        let dollars = match (cents / 100_000, cents / 100 % 1000) {
            (0, rest) => rest.to_string(),
            (thousands, rest) => format!("{thousands},{rest:03}"),
        };
        emit(&[
            Value::Text(&format!("0065g00000{}", 10_000_000 + row * PRIME % rows)),
            Value::Text(&owners[owner]),
            Value::Text(&format!("Territory {}", owner % 30)),
            Value::Text(if random.u8(..10) < 6 { "Closed Won" } else { "Closed Lost" }),
            Value::Text(&format!("{closed}.{:03}Z", random.u16(..1000))),
            Value::Text(&format!("${dollars}.{:02}", cents % 100)),
        ])?;
    }
    Ok(())
}

/// The moment of a row, if the rows fill eight hours of each day of 2025 evenly.
fn in_opening_hours(row: u64, rows: u64) -> DateTime {
    let open = row * 365 * 28_800 / rows;
    later(date(2025, 1, 1).at(8, 0, 0, 0), open / 28_800 * 86_400 + open % 28_800)
}

fn later(at: DateTime, seconds: u64) -> DateTime {
    at + SignedDuration::from_secs(seconds as i64)
}

fn cents(random: &mut Rng) -> i64 {
    (100.0 * (sale_value(random) + 1.0)) as i64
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
