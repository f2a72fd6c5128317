//! Whether an export holds all of a period that is about to be paid.

use intake::time::{Date, Span};

/// A run of days with no row is taken for chance if it is at least this likely.
const BY_CHANCE: f64 = 0.05;
/// A single working day with no row may be a holiday.
const HOLIDAYS: i32 = 1;

/// Whether the export starts too late in the period, or stops too early. `dates` are those of all
/// its rows, in order.
///
/// The working days are the weekdays on which it has any row. The share of them that have a row
/// gives the chance that those at an end of the period have none.
pub fn is_cut_short(period: Span, dates: &[Date]) -> bool {
    // Sums for a whole period all bear one date.
    let [first, .., last] = *dates else { return false };
    let mut weekdays: Vec<_> = dates.iter().map(|date| date.weekday()).collect();
    weekdays.sort_by_key(|weekday| weekday.to_monday_zero_offset());
    weekdays.dedup();
    let working = |days: Span| days.dates().filter(|date| weekdays.contains(&date.weekday()));
    let seen = Span { from: first, to: last };
    let quiet = 1.0 - dates.len() as f64 / (working(seen).count() + 1) as f64;

    let before = working(period).filter(|&date| date < first).count();
    let after = working(period).filter(|&date| date > last).count();
    let bare = before.max(after) as i32;
    bare > HOLIDAYS && quiet.powi(bare) < BY_CHANCE
}

#[test]
fn only_a_gap_that_chance_does_not_explain_is_a_cut() {
    let march = intake::time::BusinessCalendar::default().period("2024-03").unwrap().1;
    let is_cut = |days: &[i8], weekdays: i8| {
        let has_rows = |date: &Date| {
            days.contains(&date.day()) && date.weekday().to_monday_zero_offset() < weekdays
        };
        is_cut_short(march, &Vec::from_iter(march.dates().filter(has_rows)))
    };
    let days = |from, to| Vec::from_iter(from..=to);
    assert!(is_cut(&days(1, 4), 7) && is_cut(&days(11, 31), 7) && is_cut(&days(1, 27), 5));
    // Good Friday and the weekend, a shop that opens on Mondays, rare deals, and a month's sums.
    assert!(!is_cut(&days(1, 28), 5) && !is_cut(&days(1, 31), 1));
    assert!(!is_cut(&[5, 20], 7) && !is_cut(&[1], 7));
}
