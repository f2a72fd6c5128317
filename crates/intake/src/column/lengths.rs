//! A column of lengths of time.

use record_parse::cell::{DecimalMark, Unit, parse_amount, parse_duration};

use super::dictionary::Dictionary;
use crate::layout::{Column, Mark, Rows};
use crate::source::{Bounds, Cell};
use crate::words::is_no_value;

/// What a cell holds as a length of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Seconds {
    #[default]
    Empty,
    Some(u32),
    /// Over a century.
    TooMany,
    /// Such as `1.300`, where nothing shows the decimal mark.
    Ambiguous,
    Unreadable,
}

pub(crate) struct Lengths {
    pub column: Column,
    pub values: Vec<Seconds>,
    /// The unit of a bare number.
    unit: Unit,
    mark: Mark,
    bounds: Bounds,
    dictionary: Dictionary<Seconds>,
}

impl Lengths {
    pub(crate) fn new(column: Column, unit: Unit, mark: Mark) -> Self {
        Self {
            column,
            values: Vec::new(),
            unit,
            mark,
            bounds: Bounds::default(),
            dictionary: Dictionary::default(),
        }
    }

    pub(crate) fn read(&mut self, rows: Rows<'_>, selection: &[u32]) {
        let cells = self.bounds.of(rows.block, self.column.0);
        self.values.clear();
        self.values.resize(rows.block.len(), Seconds::Empty);
        self.dictionary.read(cells, selection, false, &mut self.values, &mut |row| {
            parse(rows.row(row).cell(self.column), self.unit, self.mark.get())
        });
    }
}

/// A cell's length of time, if it has only one reading. A bare number is in `bare` units.
pub fn seconds(cell: Cell<&str>, bare: Unit) -> Option<u64> {
    if let Seconds::Some(seconds) = parse(cell, bare, None) { Some(seconds.into()) } else { None }
}

fn parse(cell: Cell<&str>, bare: Unit, mark: Option<DecimalMark>) -> Seconds {
    let text = match cell {
        Cell::Empty => return Seconds::Empty,
        Cell::Clock(seconds) => return Seconds::Some(seconds),
        Cell::Text(text) if is_no_value(text) => return Seconds::Empty,
        Cell::Text(text) => text,
        cell => return rounded(&cell.text(), bare),
    };
    // A short name of a unit may end in a full stop.
    let text =
        text.strip_suffix('.').filter(|rest| rest.ends_with(char::is_alphabetic)).unwrap_or(text);
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let amount = parse_amount(number.trim_end()).ok().filter(|amount| amount.currency().is_none());
    let under = |mark| Some(rounded(&format!("{}{unit}", amount?.value(mark)?), bare));
    match (under(DecimalMark::Point), under(DecimalMark::Comma), mark) {
        (None, None, _) => rounded(text, bare),
        (Some(point), Some(comma), None) if point != comma => Seconds::Ambiguous,
        (_, Some(comma), Some(DecimalMark::Comma)) | (None, Some(comma), _) => comma,
        (Some(point), ..) => point,
    }
}

/// To the nearest second.
fn rounded(text: &str, bare: Unit) -> Seconds {
    parse_duration(text, bare).map_or(Seconds::Unreadable, |length| {
        ((length.as_millis() + 500) / 1000).try_into().map_or(Seconds::TooMany, Seconds::Some)
    })
}

#[test]
fn lengths_are_read_in_the_unit_of_their_column() {
    let table = crate::testing::Table::of_column(&["1.5", "0:01:30", "", "soon", "1e9", "1.5"]);
    let mut lengths = Lengths::new(Column(0), Unit::Minutes, Mark::Unknown);
    lengths.read(table.rows(), &table.all());
    let ninety = Seconds::Some(90);
    let expected = [ninety, ninety, Seconds::Empty, Seconds::Unreadable, Seconds::TooMany, ninety];
    assert_eq!(lengths.values, expected);
}

#[test]
fn a_length_has_the_decimal_mark_of_its_column() {
    let [point, comma] = [DecimalMark::Point, DecimalMark::Comma].map(Some);
    for (text, mark, expected) in [
        ("1.300", comma, Seconds::Some(1300)),
        ("1.300 s", comma, Seconds::Some(1300)),
        ("1.300", point, Seconds::Some(1)),
        ("1,300", point, Seconds::Some(1300)),
        ("1,300", comma, Seconds::Some(1)),
        ("1.300", None, Seconds::Ambiguous),
        ("1 300", None, Seconds::Some(1300)),
        ("1.300,6", None, Seconds::Some(1301)),
        ("1,5 min", point, Seconds::Some(90)),
        ("1m 30s", comma, Seconds::Some(90)),
        ("5 Min.", comma, Seconds::Some(300)),
        ("NULL", point, Seconds::Empty),
        ("-5", point, Seconds::Unreadable),
        ("$5", point, Seconds::Unreadable),
    ] {
        assert_eq!(parse(Cell::Text(text), Unit::Seconds, mark), expected, "{text}");
    }
}
