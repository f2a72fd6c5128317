//! A rule of pay: `2%`, `5% over quota`, `25 per sale`, `200 at quota` or `300 for 1st`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, satisfy, u32};
use nom::combinator::{cut, eof, opt, rest, verify};
use nom::sequence::{preceded, terminated};

use crate::cell::Decimal;
use crate::cell::number::{Number, Scales, number};
use crate::error::Error;
use crate::expected::Expected;
use crate::lines::parse_whole;
use crate::mismatch::{Parsed, expect};
use crate::token::{blanks, is_blank};

/// What one rule pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A part of a total.
    Rate {
        /// 2 for 2%.
        per_cent: Decimal,
        /// Where the rate starts, unless it is on the whole.
        over: Option<Threshold>,
    },
    /// An amount for a place.
    Prize {
        /// Never negative.
        amount: Decimal,
        /// From 1.
        place: u32,
    },
    /// An amount for each sale.
    PerSale {
        /// Never negative.
        amount: Decimal,
    },
    /// An amount that is paid once.
    Bonus {
        /// Never negative.
        amount: Decimal,
        /// What the total must reach.
        at: Threshold,
    },
}

/// Where a rate starts, or a bonus is earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threshold {
    /// At each person's own quota.
    Quota,
    /// At the same amount for everyone.
    Amount(Decimal),
    /// At so many per cent of each person's own quota.
    ShareOfQuota(Decimal),
}

/// Parses a text that holds one rule. Letter case makes no difference.
///
/// ```
/// use record_parse::cell::Decimal;
/// use record_parse::pay::{Rule, parse_rule};
///
/// let amount = Decimal { units: 1500, scale: 0 };
/// assert_eq!(parse_rule("1,500 for 2nd")?, Rule::Prize { amount, place: 2 });
/// assert_eq!(parse_rule("5% over target").unwrap_err().column(), 9);
/// # Ok::<(), record_parse::Error>(())
/// ```
pub fn parse_rule(text: &str) -> Result<Rule, Error> {
    parse_whole(text, rule)
}

/// Parses a rule that may be a plain rate with a condition, whose text it returns unread.
///
/// ```
/// use record_parse::cell::Decimal;
/// use record_parse::pay::{Rule, parse_conditional_rule};
///
/// let rate = Rule::Rate { per_cent: Decimal::whole(5), over: None };
/// assert_eq!(parse_conditional_rule("5% if Product=Loan")?, (rate, Some("Product=Loan")));
/// assert_eq!(parse_conditional_rule("5%")?, (rate, None));
/// # Ok::<(), record_parse::Error>(())
/// ```
pub fn parse_conditional_rule(text: &str) -> Result<(Rule, Option<&str>), Error> {
    parse_whole(text, |input| {
        rate_if(input).or_else(|_| rule.map(|rule| (rule, None)).parse(input))
    })
}

/// `rate-if = per-cent "if" condition`
fn rate_if(input: &str) -> Parsed<'_, (Rule, Option<&str>)> {
    let condition = preceded((tag_no_case("if"), satisfy(is_blank)), rest.map(str::trim));
    (per_cent, condition)
        .map(|(per_cent, condition)| (Rule::Rate { per_cent, over: None }, Some(condition)))
        .parse(input)
}

/// `rule = rate / payment`
fn rule(input: &str) -> Parsed<'_, Rule> {
    let (rest, _) = expect(Expected::PayRule, input, terminated(number, blanks).parse(input))?;
    if rest.starts_with('%') { rate(input) } else { payment(input) }
}

/// `rate = per-cent ["over" threshold]`
fn rate(input: &str) -> Parsed<'_, Rule> {
    let over = preceded(keyword("over"), cut(threshold)).map(Some);
    let (rest, per_cent) = per_cent(input)?;
    let (rest, over) = expect(Expected::Over, rest, alt((over, eof.map(|_| None))).parse(rest))?;
    Ok((rest, Rule::Rate { per_cent, over }))
}

/// `payment = amount ("for" place / "at" threshold / "per" "sale")`
fn payment(input: &str) -> Parsed<'_, Rule> {
    let (rest, amount) = terminated(amount, blanks).parse(input)?;
    let prize = preceded(keyword("for"), cut(place)).map(|place| Rule::Prize { amount, place });
    let bonus = preceded(keyword("at"), cut(threshold)).map(|at| Rule::Bonus { amount, at });
    let per_sale = (keyword("per"), tag_no_case("sale")).map(|_| Rule::PerSale { amount });
    expect(Expected::For, rest, alt((prize, bonus, per_sale)).parse(rest))
}

/// `threshold = "quota" / per-cent "of" "quota" / amount`
fn threshold(input: &str) -> Parsed<'_, Threshold> {
    let quota = tag_no_case("quota").map(|_| Threshold::Quota);
    let share = terminated(per_cent, (keyword("of"), tag_no_case("quota")));
    let mut threshold =
        alt((quota, share.map(Threshold::ShareOfQuota), amount.map(Threshold::Amount)));
    expect(Expected::Threshold, input, threshold.parse(input))
}

/// A word in any letter case, and the blanks after it.
fn keyword(word: &'static str) -> impl Fn(&str) -> Parsed<'_, ()> {
    move |input| (tag_no_case(word), blanks).map(drop).parse(input)
}

/// `place = digits ("st" / "nd" / "rd" / "th") ["place"]`
fn place(input: &str) -> Parsed<'_, u32> {
    let ending = alt(["st", "nd", "rd", "th"].map(tag_no_case));
    let noun = opt((blanks, tag_no_case("place")));
    let mut place = terminated(verify(u32, |&place| place > 0), (ending, noun));
    expect(Expected::Place, input, place.parse(input))
}

/// `per-cent = number "%"`. It has no thousands, so a point or a comma is its decimal mark.
fn per_cent(input: &str) -> Parsed<'_, Decimal> {
    let decimal =
        |Number { units, scales }| Some(Decimal { units, scale: scales.point.max(scales.comma)? });
    terminated(number.map_opt(decimal), (blanks, char('%'), blanks)).parse(input)
}

/// `amount = number`. `1,000` is a thousand. `1.000` may be a thousand or one, and is refused.
fn amount(input: &str) -> Parsed<'_, Decimal> {
    let decimal = |Number { units, scales: Scales { point, comma } }| {
        let is_doubtful = point.zip(comma).is_some_and(|(point, comma)| point > comma);
        point.or(comma).filter(|_| !is_doubtful).map(|scale| Decimal { units, scale })
    };
    expect(Expected::PlainAmount, input, number.map_opt(decimal).parse(input))
}
