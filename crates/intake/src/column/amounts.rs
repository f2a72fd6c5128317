//! A column of numbers, with or without a currency.
//!
//! A column has few patterns, such as `$0,000.00`. The grammar reads one cell of each, and after
//! that only the digits of a cell need reading. A cell that is more than its digits, such as `1e-3`,
//! goes to the grammar alone.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, u8x16, u16x8};
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use record_parse::cell::{Decimal, DecimalMark, parse_amount};

use super::dictionary::Dictionary;
use super::key::{Chunk, Keys, STEP};
use crate::layout::{Column, Mark, Row, Rows};
use crate::source::{Bounds, Cell, CellBytes, WINDOW, is_value};

/// What a cell holds as a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amount {
    units: i128,
    form: AmountForm,
}

/// All that there is to a number but its digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct AmountForm {
    /// Its decimals, if the cell has a value under the column's mark.
    scale: Option<u8>,
    is_filled: bool,
    /// The place of its [`AmountSpelling`] among those of the column.
    spelling: u32,
}

/// What a cell shows of how its column is written. The default is that of a cell with no number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AmountSpelling {
    pub currency: Option<Box<str>>,
    /// Whether it is in thousands or millions, as in `2 M€`.
    pub is_multiplied: bool,
    /// Its decimals if the mark is a point, and if it is a comma. `None` if it does not fit that.
    pub point: Option<u8>,
    pub comma: Option<u8>,
}

impl Amount {
    #[inline]
    pub fn value(self) -> Option<Decimal> {
        self.form.scale.map(|scale| Decimal { units: self.units, scale })
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !self.form.is_filled
    }

    #[inline]
    pub(crate) fn spelling(self) -> usize {
        self.form.spelling as usize
    }

    pub(crate) fn set_scale(&mut self, scale: u8) {
        self.form.scale = Some(scale);
    }
}

impl AmountSpelling {
    /// With no mark, the decimals if the cell has only one reading.
    pub(crate) fn scale(&self, mark: Option<DecimalMark>) -> Option<u8> {
        match (mark, self.point, self.comma) {
            (Some(DecimalMark::Point), scale, _) | (Some(DecimalMark::Comma), _, scale) => scale,
            (None, Some(point), Some(comma)) => (point == comma).then_some(point),
            (None, point, comma) => point.or(comma),
        }
    }
}

/// The rule: the digits of a cell's number, and how it is spelt.
fn parse(cell: Cell<&str>) -> Option<(i128, AmountSpelling)> {
    match cell {
        Cell::Text(text) => {
            let amount = parse_amount(text).ok()?;
            let [point, comma] =
                [DecimalMark::Point, DecimalMark::Comma].map(|it| amount.value(it));
            let spelling = AmountSpelling {
                currency: amount.currency().map(Box::from),
                is_multiplied: amount.has_multiplier(),
                point: point.map(|it| it.scale),
                comma: comma.map(|it| it.scale),
            };
            Some((point.or(comma)?.units, spelling))
        }
        Cell::Number { value, .. } => {
            let Decimal { units, scale } = at_fifteen_digits(value, cell)?;
            let (currency, scale) = (cell.currency().map(Box::from), Some(scale));
            Some((
                units,
                AmountSpelling { currency, is_multiplied: false, point: scale, comma: scale },
            ))
        }
        _ => None,
    }
}

/// A workbook's number as Excel shows it.
fn at_fifteen_digits(value: f64, cell: Cell<&str>) -> Option<Decimal> {
    let cents = [1.0, 10.0, 100.0].into_iter().zip(0..).find_map(|(power, scale)| {
        let units = (value * power).round();
        (units.abs() < 1e15 && units / power == value)
            .then_some(Decimal { units: units as i128, scale })
    });
    cents.or_else(|| parse_amount(&cell.text()).ok()?.value(DecimalMark::Point))
}

/// The number in a text that is typed with a decimal point.
pub(crate) fn number_in(text: &str) -> Option<Decimal> {
    parse_amount(text).ok()?.value(DecimalMark::Point)
}

/// `1.000` is a thousand to half of Europe.
pub(crate) fn could_be_thousands(text: &str) -> bool {
    text.contains('.') && parse(Cell::of_text(text)).is_some_and(|(_, it)| it.scale(None).is_none())
}

/// How to read the cells of one pattern.
#[derive(Clone, Copy, Debug)]
struct Recipe {
    /// Where to start, and from there the place of each of sixteen digits. The first are nowhere.
    start: u8,
    places: [u8; 16],
    is_negative: bool,
    /// Below this the first digit is 0, which no group of thousands starts with.
    least: u64,
    /// With another first digit, and with 0.
    forms: [AmountForm; 2],
}

impl Recipe {
    #[inline(always)]
    fn read(&self, simd: impl Simd, cell: &Chunk) -> Amount {
        let start = usize::from(self.start).min(Self::LAST_START);
        let bytes = u8x16::from_slice(simd, &cell.0[start..start + 16]);
        let digits = (bytes & 15).swizzle_dyn_precise(u8x16::from_slice(simd, &self.places));
        // Neighbours combine into pairs, fours, then eights.
        let pairs: i16x8<_> = ((digits.bitcast::<u16x8<_>>() * (10 << 8 | 1)) >> 8).bitcast();
        let fours = pairs.pairwise_dot_product(i16x8::from_fn(simd, |at| [100, 1][at % 2]));
        let fours = fours.saturating_narrow(fours);
        let eights = fours.pairwise_dot_product(i16x8::from_fn(simd, |at| [10_000, 1][at % 2]));
        let units = eights[0] as u64 * 100_000_000 + eights[1] as u64;
        let sign = 1 - 2 * i64::from(self.is_negative);
        Amount {
            units: (sign * units as i64).into(),
            form: self.forms[usize::from(units < self.least)],
        }
    }

    /// Sixteen bytes from here are within a chunk.
    const LAST_START: usize = WINDOW - 16;
}

pub(crate) struct Amounts {
    pub values: Vec<Amount>,
    pub rule: AmountRule,
    bounds: Bounds,
    /// `None` for a pattern that must be left to the rule.
    recipes: Dictionary<Option<Recipe>>,
}

pub(crate) struct AmountRule {
    pub column: Column,
    pub mark: Mark,
    /// Those that the column has shown.
    pub spellings: IndexSet<AmountSpelling, RandomState>,
}

impl Amounts {
    pub(crate) fn new(column: Column, mark: Mark) -> Self {
        Self {
            values: Vec::new(),
            rule: AmountRule {
                column,
                mark,
                spellings: [AmountSpelling::default()].into_iter().collect(),
            },
            bounds: Bounds::default(),
            recipes: Dictionary::default(),
        }
    }

    pub(crate) fn read(&mut self, rows: Rows<'_>, selection: &[u32]) {
        let Self { values, rule, bounds, recipes } = self;
        values.clear();
        values.resize(rows.block.len(), Amount::default());
        let cells = bounds.of(rows.block, rule.column.0);
        let mut written = [Chunk::EMPTY; STEP];
        let mut alone = Vec::new();
        Keys::in_steps(cells, selection, |keys| {
            written[..keys.rows.len()].copy_from_slice(keys.heads());
            keys.drop_digits();
            keys.drop_values();
            let recipes =
                recipes.values(keys, &mut |row| rule.recipe(rows.row(row), cells.get(row)));
            let (values, each) = (&mut values[..], keys.rows.iter().zip(&written).zip(recipes));
            dispatch!(Level::new(), simd => for ((&row, cell), recipe) in each {
                match recipe {
                    Some(recipe) => values[row as usize] = recipe.read(simd, cell),
                    None => alone.push(row),
                }
            });
        });
        // Only the rule can tell a placeholder from a value that has its digits.
        for (units, _) in rows.header.placeholders(rule.column).map(Cell::Text).filter_map(parse) {
            alone.extend(selection.iter().filter(|&&row| values[row as usize].units == units));
        }
        for row in alone.into_iter().map(|row| row as usize) {
            values[row] = rule.amount(rows.row(row).cell(rule.column));
        }
    }
}

impl AmountRule {
    fn amount(&mut self, cell: Cell<&str>) -> Amount {
        let (units, spelling) = parse(cell).unwrap_or_default();
        let scale = spelling.scale(self.mark.get());
        let spelling = self.spellings.insert_full(spelling).0 as u32;
        Amount { units, form: AmountForm { scale, is_filled: !cell.is_empty(), spelling } }
    }

    /// `None` unless the rule takes the digits of this cell's pattern for its value.
    fn recipe(&mut self, row: Row<'_>, bytes: CellBytes<'_>) -> Option<Recipe> {
        if is_value(bytes.all()) {
            return None;
        }
        let digits: Vec<_> =
            (0..bytes.len()).filter(|&at| bytes.all()[at].is_ascii_digit()).collect();
        let mut recipe = Recipe {
            start: 0,
            places: [u8::MAX; 16],
            is_negative: false,
            least: 0,
            forms: Default::default(),
        };
        let (Some(&first), Some(&last)) = (digits.first(), digits.last()) else {
            return Some(Recipe { forms: [self.amount(row.cell(self.column)).form; 2], ..recipe });
        };
        let Cell::Text(text) = row.cells.get(self.column.0) else { return None };
        let start = first.min(Recipe::LAST_START);
        if last - start >= 16 {
            return None;
        }
        recipe.start = start as u8;
        for (place, at) in recipe.places.iter_mut().rev().zip(digits.iter().rev()) {
            *place = (at - start) as u8;
        }
        recipe.least = 10_u64.pow(digits.len() as u32 - 1);
        for (form, trial) in recipe.forms.iter_mut().zip(["1234567891234567", "0234567891234567"]) {
            let mut others = trial.chars();
            let other = |c: char| if c.is_ascii_digit() { others.next().unwrap_or(c) } else { c };
            let amount = self.amount(Cell::Text(&text.chars().map(other).collect::<String>()));
            let is_refused = amount.spelling() == 0 && trial.starts_with('0');
            if trial[..digits.len()].parse() != Ok(amount.units.abs()) && !is_refused {
                return None;
            }
            recipe.is_negative |= amount.units < 0;
            *form = amount.form;
        }
        Some(recipe)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::Table;

    const MARKS: [Mark; 3] = [Mark::Assumed, Mark::Known(DecimalMark::Comma), Mark::Unknown];

    /// Reads a cell, and then one of the same pattern. Returns whether a recipe read the second.
    fn check_against_rule(text: &str, digits: &str, mark: Mark) -> bool {
        let mut digits = digits.chars().cycle();
        let other = |c: char| if c.is_ascii_digit() { digits.next().unwrap() } else { c };
        let cells =
            [text.to_owned(), text.chars().map(other).collect()].map(|it| format!("\"{it}\""));
        let table = Table::of_column(&[&cells[0], &cells[1]]);
        let mut amounts = Amounts::new(Column(0), mark);
        amounts.read(table.rows(), &table.all());
        let (read, rule) =
            (amounts.values[1], amounts.rule.amount(table.rows().row(1).cell(Column(0))));
        assert_eq!((read.value(), read.form), (rule.value(), rule.form));
        let mut has_recipe = false;
        Keys::in_steps(amounts.bounds.of(&table.block, 0), &[1], |keys| {
            keys.drop_digits();
            has_recipe = amounts.recipes.values(keys, &mut |_| None).all(Option::is_some);
        });
        has_recipe
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_usual_amount_is_read_by_a_recipe(
            text in "-?(\\$|€ |CHF )?[0-9]{1,9}([.,][0-9]{1,2})?|\\(?[1-9][0-9]{0,2}\\.[0-9]{3},00 kr",
            digits in "[0-9]{1,16}",
        ) {
            let is_number = parse_amount(&text).is_ok();
            let has_groups = text.ends_with("kr");
            for mark in MARKS {
                prop_assert_eq!(check_against_rule(&text, &digits, mark), is_number || !has_groups);
            }
        }

        #[test]
        fn any_cell_reads_as_the_rule_reads_it(
            text in "[-(]?(\\$|€ |R\\$)?[0-9]{0,9}([,.' ][0-9]{2,3}){0,3}([.,][0-9-]{0,3})?(e-1|e\\+0|k| €|\\))?",
            digits in "[0-9]{1,16}",
        ) {
            MARKS.into_iter().for_each(|mark| _ = check_against_rule(&text, &digits, mark));
        }
    }

    #[test]
    fn a_placeholder_is_told_from_the_numbers_of_its_pattern() {
        let mut table = Table::of_column(&["123", "999", "999.0", "n/a", "", "-0.50", "$-"]);
        table.header.set_placeholders(&["999".into()]);
        let mut amounts = Amounts::new(Column(0), Mark::Assumed);
        amounts.read(table.rows(), &table.all());
        let shown = |it: &Amount| it.value().map_or(it.is_empty().to_string(), |it| it.to_string());
        let shown: Vec<_> = amounts.values.iter().map(shown).collect();
        assert_eq!(shown, ["123", "true", "999.0", "false", "true", "-0.50", "0"]);
    }
}
