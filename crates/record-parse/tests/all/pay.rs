//! Rules of pay.

use record_parse::cell::Decimal;
use record_parse::pay::{Rule, Threshold, parse_rule};
use record_parse::{ErrorKind, Expected};

#[test]
fn rules_are_read_exactly() {
    let number = |units, scale| Decimal { units, scale };
    let rate = |per_cent, over| Rule::Rate { per_cent, over };
    for (text, rule) in [
        ("2%", rate(number(2, 0), None)),
        (" 1,125 % ", rate(number(1125, 3), None)),
        ("5% Over Quota", rate(number(5, 0), Some(Threshold::Quota))),
        ("0.5% over 10,000", rate(number(5, 1), Some(Threshold::Amount(number(10_000, 0))))),
        ("1.250,50 for 3rd place", Rule::Prize { amount: number(125_050, 2), place: 3 }),
        ("300 for 11th", Rule::Prize { amount: number(300, 0), place: 11 }),
        ("2.50 per sale", Rule::PerSale { amount: number(250, 2) }),
        ("200 at quota", Rule::Bonus { amount: number(200, 0), at: Threshold::Quota }),
        (
            "9% over 120 % of quota",
            rate(number(9, 0), Some(Threshold::ShareOfQuota(number(120, 0)))),
        ),
    ] {
        assert_eq!(parse_rule(text).unwrap(), rule, "{text}");
    }
}

#[test]
fn an_error_is_at_its_spot() {
    for (text, column, expected) in [
        ("", 1, Expected::PayRule),
        ("-2%", 1, Expected::PayRule),
        ("$300 for 1st", 1, Expected::PayRule),
        ("300", 4, Expected::For),
        ("5% above quota", 4, Expected::Over),
        ("5% over", 8, Expected::Threshold),
        ("5% over 1.000", 9, Expected::Threshold),
        ("5% over 10k", 11, Expected::EndOfLine),
        ("1.000 for 1st", 1, Expected::PlainAmount),
        ("25 per day", 4, Expected::For),
        ("200 at target", 8, Expected::Threshold),
        ("300 for 0th", 9, Expected::Place),
        ("300 for first", 9, Expected::Place),
    ] {
        let error = parse_rule(text).unwrap_err();
        assert!(
            matches!(error.kind(), ErrorKind::Expected(it) if *it == expected),
            "{text}: {error}"
        );
        assert_eq!(error.column(), column, "{text}");
    }
}

#[test]
fn a_part_is_the_nearest_and_a_half_goes_away_from_zero() {
    for (units, parts) in (-260..260).flat_map(|units| (1..8).map(move |parts| (units, parts))) {
        // Hundredths to tenths: of all candidates the nearest, and of two the larger in size.
        let distance = |tenths: i128| ((tenths * 10 * parts - units).abs(), -tenths.abs());
        let nearest = (-30..30).min_by_key(|&tenths| distance(tenths)).unwrap();
        let part = Decimal { units, scale: 2 }.divided(parts as u64, 1);
        assert_eq!(part, Some(Decimal { units: nearest, scale: 1 }), "{units} / {parts}");
    }
}

#[test]
fn arithmetic_is_exact_or_gives_nothing() {
    let number = |units, scale| Decimal { units, scale };
    assert_eq!(number(15, 1).checked_sub(number(2005, 3)), Some(number(-505, 3)));
    assert_eq!(number(25, 1).per_cent_of(number(19_990, 3)), Some(number(49_975, 5)));
    assert_eq!(Decimal::whole(i128::MAX).checked_add(Decimal::whole(1)), None);
    assert_eq!(Decimal::whole(i128::MAX / 2).checked_add(number(1, 1)), None);
}
