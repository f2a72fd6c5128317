//! What every public rule promises to those who compose it.

use proptest::prelude::*;
use record_parse::nom::Parser;
use record_parse::nom::combinator::{consumed, recognize};
use record_parse::{Parsed, cell, leading_time, queue, sales, time, token};

use crate::seeded;

/// Whether `rule` matches `text`. If so, it must leave a suffix, or nom cannot tell what it took.
fn matches<'a, T>(mut rule: impl FnMut(&'a str) -> Parsed<'a, T>, text: &'a str) -> bool {
    let Ok((rest, _)) = rule(text) else { return false };
    let (taken, suffix) = text.split_at(text.len() - rest.len());
    assert!(std::ptr::eq(rest, suffix), "{text:?}");
    assert_eq!(recognize(&mut rule).parse(text), Ok((rest, taken)));
    assert_eq!(consumed(&mut rule).parse(text).ok().map(|(_, (taken, _))| taken), Some(taken));
    true
}

fn rules_that_match(text: &str) -> [bool; 21] {
    [
        matches(time, text),
        matches(leading_time, text),
        matches(token::blanks, text),
        matches(token::end_of_line, text),
        matches(token::word, text),
        matches(token::word_before(","), text),
        matches(token::integer, text),
        matches(token::leading_integer, text),
        matches(queue::line, text),
        matches(queue::record, text),
        matches(sales::counts, text),
        matches(sales::region, text),
        matches(sales::agent, text),
        matches(sales::sale, text),
        matches(sales::shift, text),
        matches(cell::amount, text),
        matches(cell::date, text),
        matches(cell::duration(cell::Unit::Seconds), text),
        matches(cell::moment, text),
        matches(cell::timestamp, text),
        matches(cell::unix_time, text),
    ]
}

const SAMPLES: &str = " |08:05:00AM|[8:05 p.m.]|T1 C1 08:05:00AM|T1 C1|ENDOFINPUT|1 2 3|1 North|7 1 \
                       night|night|-12|12.50|(1.234,56 €)|1e+05|$ -|2024-03-01|Fri, 1st Mar \
                       2024|2024 Mar 1|45352.75|PT1M|1 day, 0:00:05|4 min 30 s|1709283600|\
                       2024-03-01T10:00:00+01:00[Europe/Paris]|9:05 GMT|9:05 CET";

#[test]
fn the_samples_reach_every_rule() {
    let matched: Vec<_> = SAMPLES.split('|').map(rules_that_match).collect();
    assert!((0..matched[0].len()).all(|rule| matched.iter().any(|rules| rules[rule])));
}

#[test]
fn leading_rules_stop_where_their_text_stops() {
    assert_eq!(token::leading_integer("-1,2"), Ok((",2", -1)));
    assert_eq!(leading_time("9:00am-5:00pm").map(|(rest, _)| rest), Ok("-5:00pm"));
    assert!(token::integer("-1,2").is_err() && time("9:00am-5:00pm").is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_rule_leaves_a_suffix(
        sample in prop::sample::select(SAMPLES.split('|').collect::<Vec<_>>()),
        tail in "[ \t\r\n,.:é1-]{0,3}(\n{48})?",
    ) {
        let text = format!("{sample}{tail}");
        for (end, _) in text.char_indices() {
            rules_that_match(&text[..end]);
        }
        rules_that_match(&text);
    }
}
