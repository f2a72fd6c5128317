//! Whether an export holds all of a period that is about to be paid.

use intake::time::{Date, Span, days_between};

/// A run of days with no row is taken for chance if it is at least this likely.
const BY_CHANCE: f64 = 0.01;
/// A single working day with no row may be a holiday.
const HOLIDAYS: usize = 1;

/// The days that the rows run over, if they start too late in the period or stop too early. `dates`
/// are those of all the rows, in order.
///
/// The working days are the weekdays on which it has any row. The share of them that have a row
/// gives the chance that those at an end of the period have none, by Laplace's rule of succession.
pub fn cut_short(period: Span, dates: &[Date]) -> Option<Span> {
    // A date that is further off than the period is long may be a typo, and shows nothing.
    let length = days_between(period.from, period.to) + 1;
    let is_near = |date: &Date| {
        days_between(*date, period.from).max(days_between(period.to, *date)) <= length
    };
    let dates: Vec<_> = dates.iter().copied().filter(is_near).collect();
    // Sums for a whole period all bear one date.
    let [first, .., last] = dates[..] else { return None };
    let mut weekdays: Vec<_> = dates.iter().map(|date| date.weekday()).collect();
    weekdays.sort_by_key(|weekday| weekday.to_monday_zero_offset());
    weekdays.dedup();
    let working = |days: Span| days.dates().filter(|date| weekdays.contains(&date.weekday()));
    let seen = Span { from: first, to: last };
    let (hits, tries) = (dates.len() as f64, working(seen).count() as f64);

    let before = working(period).filter(|&date| date < first).count();
    let after = working(period).filter(|&date| date > last).count();
    let bare = before.max(after);
    let one_more_bare = |so_far: usize| 1.0 - (hits + 1.0) / (tries + so_far as f64 + 2.0);
    let chance: f64 = (0..bare).map(one_more_bare).product();
    (bare > HOLIDAYS && chance < BY_CHANCE).then_some(seen)
}

#[test]
fn only_a_gap_that_chance_does_not_explain_is_a_cut() {
    let march = intake::time::BusinessCalendar::default().period("2024-03").unwrap().1;
    let is_cut = |days: &[i8], weekdays: i8| {
        let has_rows = |date: &Date| {
            days.contains(&date.day()) && date.weekday().to_monday_zero_offset() < weekdays
        };
        let stray = "2042-03-05".parse().unwrap();
        cut_short(march, &Vec::from_iter(march.dates().filter(has_rows).chain([stray]))).is_some()
    };
    let days = |from, to| Vec::from_iter(from..=to);
    assert!(is_cut(&days(1, 4), 7) && is_cut(&days(11, 31), 7) && is_cut(&days(1, 27), 5));
    // Good Friday and the weekend, a shop that opens on Mondays, rare deals, and a month's sums.
    assert!(!is_cut(&days(1, 28), 5) && !is_cut(&days(1, 31), 1));
    assert!(!is_cut(&[5, 20], 7) && !is_cut(&[1], 7));
}
