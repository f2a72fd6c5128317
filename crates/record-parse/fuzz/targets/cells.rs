//! The cell grammars take any text, and what they read is sound.

#![no_main]

mod common;

use common::shown;
use record_parse::cell::{self, DateOrder, DecimalMark, Unit, Zone};
use record_parse::nom::Parser;
use record_parse::nom::combinator::recognize;
use record_parse::{Parsed, leading_time, token};

fn check_date(text: &str) {
    let Ok(written) = cell::parse_date(text) else { return };
    let dates: Vec<_> = DateOrder::ALL.iter().filter_map(|&order| written.value(order)).collect();
    assert!(!dates.is_empty());
    for date in dates {
        let again = cell::parse_date(&date.to_string()).unwrap();
        assert_eq!(again.value(DateOrder::DayFirst), Some(date));
    }
}

fn check_timestamp(text: &str) {
    let stamp = cell::parse_timestamp(text).ok();
    if let Some(Zone::Offset(seconds)) = stamp.and_then(|stamp| stamp.zone) {
        assert!(seconds.abs() < 24 * 3600);
    }
    if let Ok(moment) = cell::parse_moment(text) {
        let stamp = stamp.unwrap();
        let kept_its_day = !text.contains(':') && stamp.time.wrapping_add(1).seconds() == 0;
        assert_eq!(stamp.date, moment.date);
        assert!(stamp.time == moment.time || kept_its_day);
    }
}

fn check_amount(text: &str) {
    let Ok(amount) = cell::parse_amount(text) else { return };
    let value = amount.value(DecimalMark::Point).or(amount.value(DecimalMark::Comma)).unwrap();
    let printed = value.to_string();
    assert_eq!(cell::parse_amount(&printed).unwrap().value(DecimalMark::Point), Some(value));
}

fn check_suffix<'a, T>(rule: impl FnMut(&'a str) -> Parsed<'a, T>, text: &'a str) {
    if let Ok((rest, taken)) = recognize(rule).parse(text) {
        assert_eq!([taken, rest].concat(), text);
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let errors = [
        cell::parse_amount(text).err(),
        cell::parse_date(text).err(),
        cell::parse_duration(text, Unit::Hours).err(),
        cell::parse_moment(text).err(),
        cell::parse_timestamp(text).err(),
        cell::parse_unix_time(text).err(),
    ];
    for error in errors.into_iter().flatten() {
        shown(Err::<&str, _>(error), text.as_bytes());
    }

    check_date(text);
    check_timestamp(text);
    check_amount(text);

    check_suffix(cell::amount, text);
    check_suffix(cell::date, text);
    check_suffix(cell::duration(Unit::Seconds), text);
    check_suffix(cell::timestamp, text);
    check_suffix(cell::unix_time, text);
    check_suffix(leading_time, text);
    check_suffix(token::leading_integer, text);
    check_suffix(token::word_before(","), text);
});
