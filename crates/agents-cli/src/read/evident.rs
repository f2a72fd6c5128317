//! What a table of sales makes evident, and what to watch in the columns that it leaves unused.

use intake::layout::{Column, Mapping, Role};
use intake::reading::{Content, Given, Probe, Profile, is_several};
use intake::text::quote;
use intake::words::{CONVERTED, CURRENCIES, DATES, Heading, Terms, terms};
use intake::{Cell, Kind, Question, Table, warning};
use record_parse::cell::Decimal;

use crate::roles::{DATE, DISCOUNT, ORDER_VALUE, QUANTITY, REFUND, SHARE, VALUE};
use crate::rules::Rule;
use crate::settings::Settings;
use crate::{warnings, words, written};

/// Must be called before the roles are given to columns.
pub(super) fn find(table: &mut Table<'_>, settings: &Settings) {
    let given =
        Given { successes: &settings.won, refunds: &settings.refund_if, ..Given::default() };
    table.sort_rows(&words::OUTCOMES, given);
    table.sort_rows(&words::DOCUMENTS, Given { successes: &[], ..given });
    find_price(table);

    let clues = table.clues();
    let any_date = Terms { unless: words::CLOSINGS.unless, ..DATES };
    let dates = clues.free(|column| column.has_dates() && column.heading.has(any_date));
    if let ([only], []) = (&dates[..], &clues.candidates(DATE)[..]) {
        table.find_evident(DATE, only.column);
    }
}

/// With no amount, a price is the value. One that is plainly for each item takes the quantity.
fn find_price(table: &mut Table<'_>) {
    let only = |table: &Table<'_>, terms| {
        let is_it =
            |column: &Profile| column.content == Content::Number && column.heading.is(terms);
        if let [only] = table.clues().free(is_it)[..] { Some(only.column) } else { None }
    };
    let has_amount =
        |column: &Profile| column.content == Content::Number && column.heading.has(VALUE.words);
    if table.clues().free(has_amount).is_empty()
        && table.clues().candidates(VALUE).is_empty()
        && let Some(price) = only(table, words::PRICES)
    {
        table.find_evident(VALUE, price);
    }
    if let [value] = table.clues().candidates(VALUE)[..]
        && table.sample.of(value).heading.has(words::UNIT_PRICES)
        && let Some(quantity) = only(table, quantity_words(table))
    {
        table.find_evident(QUANTITY, quantity);
    }
}

fn quantity_words(table: &Table<'_>) -> Terms {
    let is_said = table.sample.columns.iter().any(|column| column.heading.has(words::QUANTITIES));
    if is_said { words::QUANTITIES } else { words::PACKAGES }
}

/// A column that would change what rows are worth if it had its role.
struct Adjustment {
    role: Role,
    kind: Kind,
    /// What it would do, as in `come off the value`.
    effect: &'static str,
    matters: fn(Cell<&str>) -> bool,
}

/// `stages` are the columns of `--won`.
pub(super) fn watch(
    table: &mut Table<'_>,
    roles: &Mapping,
    stages: &[Column],
    settings: &Settings,
) {
    stages.iter().for_each(|&column| table.count_values(column));
    let Some(value) = roles.get(VALUE).or(roles.get(ORDER_VALUE)) else { return };
    let has_gaps = table.sample.of(value).filled < table.sample.rows;
    let value = table.sample.of(value).heading.clone();
    if !value.has(CONVERTED) {
        let is_currency =
            |column: &Profile| column.heading.has(CURRENCIES) && column.content != Content::Number;
        let currencies = table.sample.columns.iter().filter(|column| is_currency(column));
        let currencies: Vec<_> = currencies.map(|column| column.column).collect();
        currencies.into_iter().for_each(|column| table.count_values(column));
    }
    if !table.allows(warning::MIXED_OUTCOMES) {
        watch_cancellations(table);
        if table.lacks_outcomes() {
            watch_forecasts(table);
            watch_remarks(table);
        }
    }

    if settings.rank_by.first() == Some(&Rule::Sales) {
        watch_volumes(table);
    }

    // What comes off the value depends on which column that is.
    let by_line = roles.get(VALUE).is_some() && table.clues().candidates(VALUE).len() < 2;
    let is_price =
        value.has(words::PRICES) && !value.has(VALUE.words) || value.has(words::UNIT_PRICES);
    let is_amount = !is_price && roles.get(QUANTITY).is_none();
    if is_amount && settings.refund_if.is_empty() && !table.shows_refunds() {
        watch_returned_items(table);
    }
    // An amount or a total mostly has its discount taken off already, and a price has not.
    let is_gross = is_price || roles.get(QUANTITY).is_some() || value.has(words::GROSS);
    let adjustments = [
        ((is_price || !value.is(VALUE.words) && !value.has(words::TOTALS)) && by_line, QUANTITIES),
        (is_gross && by_line && !value.has(words::NET), DISCOUNTS),
        (!value.has(words::NET), REFUNDS),
        (!value.has(words::PARTS), SHARES),
    ];
    for (_, adjustment) in adjustments.iter().filter(|(applies, _)| *applies) {
        if roles.get(adjustment.role).is_none() && !table.clues().is_off(adjustment.role) {
            adjustment.watch(table, has_gaps);
        }
    }
}

const ONE: Decimal = Decimal { units: 1, scale: 0 };
const HUNDRED: Decimal = Decimal { units: 100, scale: 0 };
/// `Credit` alone is a column of a ledger.
const SURE_SHARES: Terms = terms("split share");

const QUANTITIES: Adjustment = Adjustment {
    role: QUANTITY,
    kind: warnings::QUANTITY_COLUMN,
    effect: "multiply the price",
    matters: |cell| written::size(cell).is_some_and(|size| size != ONE),
};
const DISCOUNTS: Adjustment = Adjustment {
    role: DISCOUNT,
    kind: warnings::DISCOUNT_COLUMN,
    effect: "come off the price",
    matters: |cell| written::size(cell).is_some(),
};
// A 1 among refunds is a yes, and among shares it is the whole, so neither matters.
const REFUNDS: Adjustment = Adjustment {
    role: REFUND,
    kind: warnings::REFUND_COLUMN,
    effect: "come off the value",
    matters: |cell| written::size(cell).is_some_and(|size| size != ONE),
};
const SHARES: Adjustment = Adjustment {
    role: SHARE,
    kind: warnings::SHARE_COLUMN,
    effect: "give the agent's share of the value",
    matters: |cell| {
        written::size(cell).is_some_and(|size| size != ONE && size.cmp_value(&HUNDRED).is_lt())
    },
};

impl Adjustment {
    /// `has_gaps` is whether some of the first rows have no value.
    fn watch(&self, table: &mut Table<'_>, has_gaps: bool) {
        let words = if self.role == QUANTITY { quantity_words(table) } else { self.role.words };
        let is_it = |column: &Profile| {
            let is_share = written::heads_per_cents(&column.name) || column.heading.is(SURE_SHARES);
            column.heading.has(words) && (self.role != SHARE || is_share)
        };
        for Profile { column, name, values, .. } in table.unused(is_it) {
            let question =
                Question::new(self.kind, format!("does {} {}?", quote(&name), self.effect))
                    .answer("yes", ["--column".to_owned(), format!("{}={name}", self.role.name)])
                    .or_allow("no: the value is right as it is");
            // A refund on a row with no value would be an error before a probe could see it.
            let first = values.filled().find(|value| (self.matters)(Cell::of_text(&value.text)));
            if let Some(first) = first.filter(|_| has_gaps && self.role == REFUND) {
                table.notes().ask_about(&name, first.line, question.clone());
            }
            table.probe(Probe::new(column, self.matters, question));
        }
    }
}

/// A column such as `Cancelled at`, which is empty for a sale that stands. `Lost Reason` matters
/// only where no column gives the outcome, since a deal that was won after all may keep one.
fn watch_cancellations(table: &mut Table<'_>) {
    let (bad, is_unsaid) = (words::OUTCOMES.bad_if_yes, table.lacks_outcomes());
    let is_it = |column: &Profile| {
        column.heading.is(bad) && (column.has_dates() || column.content == Content::Empty)
            || is_unsaid
                && column.heading.has(terms("reason"))
                && column.heading.is_about(bad, terms("reason"))
    };
    for Profile { column, name, .. } in table.unused(is_it) {
        let text = format!("some rows have a value under {}; are they sales?", quote(&name));
        let question = Question::new(warnings::CANCELLED_ROWS, text)
            .answer("no: count those with none", ["--where".to_owned(), format!("{name}=")])
            .or_allow("yes");
        table.probe(Probe::new(column, |cell| !cell.is_empty(), question));
    }
}

/// With no stage, the columns of a forecast are all that shows a deal to be open or lost.
fn watch_forecasts(table: &mut Table<'_>) {
    fn is_open(cell: Cell<&str>) -> bool {
        let text = cell.text();
        let chance = text.trim_end_matches(['%', ' ']).replace(',', ".").parse::<f64>();
        let is_won = matches!(chance, Ok(1.0 | 100.0))
            || Heading::new(&text).is_exactly(terms("closed won closedwon"));
        !cell.is_empty() && !is_won
    }
    for Profile { column, name, values, .. } in
        table.unused(|column| column.heading.is(words::FORECASTS))
    {
        let text = format!("{} shows deals that are not yet won; are they sales?", quote(&name));
        let mut question = Question::new(warnings::OPEN_DEALS, text);
        for won in values.filled().filter(|value| !is_open(Cell::of_text(&value.text))) {
            question =
                question.answer("no", ["--where".to_owned(), format!("{name}={}", won.text)]);
        }
        table.probe(Probe::new(column, is_open, question.or_allow("yes")));
    }
}

/// A sheet that is kept by hand may say only among its remarks that a sale fell through.
fn watch_remarks(table: &mut Table<'_>) {
    let is_it = |column: &&Profile| {
        let is_sparse = column.has_few_values(50) || 2 * column.filled <= table.sample.rows;
        column.heading.is(words::REMARKS) && is_sparse && table.header.can_name(column.column)
    };
    let remarks = Vec::from_iter(table.sample.columns.iter().filter(is_it).cloned());
    for Profile { column, name, .. } in remarks {
        let text = format!("{} says that this row fell through; is it a sale?", quote(&name));
        let question = Question::new(warnings::CANCELLED_ROWS, text)
            .answer("no", ["--where".to_owned(), format!("{name}!=")])
            .or_allow("yes");
        let says_so = |cell: Cell<&str>| Heading::new(&cell.text()).says_only(words::OUTCOMES.bad);
        let probe = Probe::new(column, says_so, question);
        table.probe(Probe { spares_negatives: true, cites_cell: true, ..probe });
    }
}

/// Some tills show a return only by its quantity.
fn watch_returned_items(table: &mut Table<'_>) {
    let is_it = |column: &Profile| {
        column.content == Content::Number && column.heading.is(words::QUANTITIES)
    };
    for Profile { column, name, .. } in table.unused(is_it) {
        let text =
            format!("{} is negative where the value is not; are such rows refunds?", quote(&name));
        let question = Question::new(warning::REFUND_ROWS, text)
            .answer("yes", ["--refund-if".to_owned(), format!("{name}<0")])
            .or_allow("no: they are sales");
        let probe = Probe::new(column, |cell| cell.text().starts_with('-'), question);
        table.probe(Probe { spares_negatives: true, ..probe });
    }
}

/// In a summary, the number of rows is not that of sales.
fn watch_volumes(table: &mut Table<'_>) {
    let is_it =
        |column: &Profile| column.content == Content::Number && column.heading.is(words::VOLUMES);
    for Profile { column, name, .. } in table.unused(is_it) {
        let text = format!("{} suggests that a row sums up several sales; does it?", quote(&name));
        let question = Question::new(warning::SUMMED_ROWS, text)
            .answer("yes: rank by value", ["--rank-by", "total"])
            .or_allow("no: each row is one sale");
        table.probe(Probe::new(column, is_several, question));
    }
}
