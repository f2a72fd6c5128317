//! The spellings of times, durations and amounts.

use proptest::prelude::*;
use record_parse::cell::{Decimal, DecimalMark, Unit, parse_amount, parse_duration, parse_moment};

use crate::{assert_within, seeded};

#[test]
fn moments() {
    for (text, date, time) in [
        ("0:00:31", None, "12:00:31AM"),
        ("[2:05 pm]", None, "02:05:00PM"),
        ("09:59:59.900", None, "09:59:59AM"),
        ("2024-03-01 09:12", Some("2024-03-01"), "09:12:00AM"),
        ("2024-03-01T23:12:58-05:00", Some("2024-03-01"), "11:12:58PM"),
        ("2024-03-01T09:12:58Z", Some("2024-03-01"), "09:12:58AM"),
        ("3/1/2024, 1:05:00\u{202f}PM", Some("3/1/2024"), "01:05:00PM"),
        ("7 Jul 2022 9:05 am", Some("7 Jul 2022"), "09:05:00AM"),
        ("0.41666666666666663", None, "10:00:00AM"),
        ("0,5", None, "12:00:00PM"),
        ("45352.75", Some("45352"), "06:00:00PM"),
    ] {
        let moment = parse_moment(text).unwrap();
        assert_eq!((moment.date, moment.time.to_string().as_str()), (date, time), "{text}");
    }
    for text in ["", "9.30", "930", "45352", "2024-03-01", "25:00", "09:00-10:00", "PM 1:05", "Y"] {
        assert!(parse_moment(text).is_err(), "{text}");
    }
}

#[test]
fn durations() {
    for (text, seconds) in [
        ("2", 120.0),
        ("1,5", 90.0),
        ("1.5E+00", 90.0),
        ("90s", 90.0),
        ("4.5m", 270.0),
        ("1m30s", 90.0),
        ("1 hour 5 MIN", 3900.0),
        ("75:30", 4530.0),
        ("26:00:01.5", 93_601.5),
        ("PT10M", 600.0),
        ("P1DT2H3M4.5S", 93_784.5),
        ("0 days 00:12:00", 720.0),
        ("1 day, 0:00:05", 86_405.0),
        ("2 days", 172_800.0),
        ("1d 2h", 93_600.0),
    ] {
        assert_eq!(parse_duration(text, Unit::Minutes).unwrap().as_secs_f64(), seconds, "{text}");
    }
    assert_eq!(parse_duration("0:05", Unit::Hours).unwrap().as_secs(), 300);
    for text in ["P", "PT", "P1M", "PT5S1M", "-1 days +23:59:00"] {
        assert!(parse_duration(text, Unit::Seconds).is_err(), "{text}");
    }
    for text in ["", "-5", "1,200", "1:60", "1m30", "30s1m", "5 weeks", "1e999", &"9".repeat(400)] {
        assert!(parse_duration(text, Unit::Seconds).is_err(), "{text}");
    }
}

#[test]
fn amounts() {
    for (text, currency, point, comma) in [
        ("-40", None, Some((-40, 0)), Some((-40, 0))),
        ("$5,320 ", Some("$"), Some((5320, 0)), Some((5320, 3))),
        ("1.200", None, Some((1200, 3)), Some((1200, 0))),
        ("0.125", None, Some((125, 3)), None),
        ("1.234,56 €", Some("€"), None, Some((123_456, 2))),
        ("1 234,56", None, None, Some((123_456, 2))),
        ("1,234,567", None, Some((1_234_567, 0)), None),
        ("₹12,34,567.5", Some("₹"), Some((12_345_675, 1)), None),
        ("CHF 1'200.50", Some("CHF"), Some((120_050, 2)), None),
        ("(40.00)", None, Some((-4000, 2)), None),
        ("$ (40)", Some("$"), Some((-40, 0)), Some((-40, 0))),
        ("−R$ ,5", Some("R$"), None, Some((-5, 1))),
        ("$ -", Some("$"), Some((0, 0)), Some((0, 0))),
        ("1e+05", None, Some((100_000, 0)), Some((100_000, 0))),
        ("1.5E+3", None, Some((1500, 0)), None),
        ("-1,5e-03", None, None, Some((-15, 4))),
        ("1.23457E+02", None, Some((123_457, 3)), None),
        ("40-", None, Some((-40, 0)), Some((-40, 0))),
    ] {
        let amount = parse_amount(text).ok();
        let value = |mark| amount?.value(mark).map(|value| (value.units, value.scale));
        assert_eq!(
            (value(DecimalMark::Point), value(DecimalMark::Comma)),
            (point, comma),
            "{text}"
        );
        assert_eq!(amount.and_then(|amount| amount.currency()), currency);
    }
    let long = "9".repeat(40);
    for text in ["", "$", "5k", "40 CR", "12%", "1e3", "(40", "-(4)", "$4€", "1,2,3", "1 2", &long]
    {
        assert!(parse_amount(text).is_err(), "{text}");
    }
}

#[test]
fn an_exponent_that_may_hide_dropped_digits_is_refused() {
    for text in ["1.23457E+11", "1.2E+11", "1.23E+04", "1.23457e+06", "1e+30", "1e-21", "12e+3"] {
        assert!(parse_amount(text).is_err(), "{text}");
    }
}

#[test]
fn a_multiplier_is_told_from_a_country() {
    for text in ["2 M€", "5 K$", "MM$ 3", "4 T€"] {
        assert!(parse_amount(text).unwrap().has_multiplier(), "{text}");
    }
    for text in ["2", "2 €", "R$ 2", "MX$2", "HK$2", "2 KES"] {
        assert!(!parse_amount(text).unwrap().has_multiplier(), "{text}");
    }
}

#[test]
fn decimals_print_and_compare_by_value() {
    let rising = [
        Decimal { units: i128::MIN, scale: 0 },
        Decimal { units: -15, scale: 1 },
        Decimal { units: -5, scale: 3 },
        Decimal { units: 0, scale: 0 },
        Decimal { units: i128::MAX, scale: 255 },
        Decimal { units: 149, scale: 2 },
        Decimal { units: 15, scale: 1 },
        Decimal { units: i128::MAX, scale: 0 },
    ];
    for (left, a) in rising.iter().enumerate() {
        for (right, b) in rising.iter().enumerate() {
            assert_eq!(a.cmp_value(b), left.cmp(&right), "{a} and {b}");
        }
    }
    assert_eq!(format!("{} {:>7} {}", rising[1], rising[2], rising[3]), "-1.5  -0.005 0");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_decimal_parses_back(units: i64, scale in 0..=Decimal::MAX_SCALE) {
        let decimal = Decimal { units: units.into(), scale };
        let text = decimal.to_string();
        prop_assert_eq!(parse_amount(&text).unwrap().value(DecimalMark::Point), Some(decimal));
    }

    #[test]
    fn errors_lie_within_the_cell(text in "([0-9]{1,4}|[-+:.,() T$€ms\n\u{a0}é]|PM){0,12}") {
        let errors = [
            parse_moment(&text).err(),
            parse_duration(&text, Unit::Hours).err(),
            parse_amount(&text).err(),
        ];
        errors.iter().flatten().for_each(|error| assert_within(error, &text));
    }
}
