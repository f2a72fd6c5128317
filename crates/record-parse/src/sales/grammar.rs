//! One rule for each kind of line.

use nom::Parser;
use nom::bytes::complete::take_till1;
use nom::sequence::preceded;

use super::{Agent, Counts, Record, Region, Sale, Section, Shift};
use crate::error::{Expected, Parsed, expect};
use crate::token::{blanks, integer, is_blank, is_line_end, word};

/// `counts = count blanks count blanks count`
pub fn counts(input: &str) -> Parsed<'_, Counts> {
    (count, preceded(blanks, count), preceded(blanks, count))
        .map(|(regions, agents, sales)| Counts { regions, agents, sales })
        .parse(input)
}

/// `count = integer`, not negative.
fn count(input: &str) -> Parsed<'_, u64> {
    expect(Expected::Count, input, integer.map_opt(|count| count.try_into().ok()).parse(input))
}

/// `region = integer blanks name`
pub fn region(input: &str) -> Parsed<'_, Region<'_>> {
    let (rest, id) = expect(Expected::RegionId, input, integer(input))?;
    preceded(blanks, name).map(|name| Region { id, name }).parse(rest)
}

/// `name = the rest of the line`, trimmed.
fn name(input: &str) -> Parsed<'_, &str> {
    let mut name = take_till1(|c| is_line_end(c) || c == '\0')
        .map(|name: &str| name.trim_end_matches(is_blank));
    expect(Expected::RegionName, input, name.parse(input))
}

/// `agent = integer field blanks shift`
pub fn agent(input: &str) -> Parsed<'_, Agent> {
    let (rest, id) = expect(Expected::AgentId, input, integer(input))?;
    let (rest, region) = field(Expected::RegionId, rest)?;
    preceded(blanks, shift).map(|shift| Agent { id, region, shift }).parse(rest)
}

/// `sale = integer field field`
#[inline(always)]
pub fn sale(input: &str) -> Parsed<'_, Sale> {
    let (rest, id) = expect(Expected::SaleId, input, integer(input))?;
    let (rest, agent) = field(Expected::AgentId, rest)?;
    let (rest, value) = field(Expected::Value, rest)?;
    Ok((rest, Sale { id, agent, value }))
}

/// `shift = "morning" / "afternoon" / "night"`, in any case.
pub fn shift(input: &str) -> Parsed<'_, Shift> {
    let named = |word: &str| Shift::ALL.into_iter().find(|s| word.eq_ignore_ascii_case(s.name()));
    expect(Expected::Shift, input, word.map_opt(named).parse(input))
}

pub(super) fn record(section: Section, input: &str) -> Parsed<'_, Record<'_>> {
    match section {
        Section::Counts => counts.map(Record::Counts).parse(input),
        Section::Regions => region.map(Record::Region).parse(input),
        Section::Agents => agent.map(Record::Agent).parse(input),
        Section::Sales => sale.map(Record::Sale).parse(input),
    }
}

/// `field = blanks integer`
#[inline(always)]
fn field(expected: Expected, input: &str) -> Parsed<'_, i64> {
    let (input, ()) = blanks(input)?;
    expect(expected, input, integer(input))
}
