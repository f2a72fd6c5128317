//! One rule for each kind of line.

use nom::Parser;
use nom::bytes::complete::take_till1;
use nom::sequence::preceded;

use super::{Agent, Counts, Record, Region, Sale, Section, Shift};
use crate::error::{Expected, Parsed, expect};
use crate::token::{blanks, integer, is_blank, is_line_end, word};

/// `counts = count count count`
pub fn counts(input: &str) -> Parsed<'_, Counts> {
    let count = || field(Expected::Count, integer.map_opt(|count| u64::try_from(count).ok()));
    (count(), count(), count())
        .map(|(regions, agents, sales)| Counts { regions, agents, sales })
        .parse(input)
}

/// `region = integer name`, where the name is the rest of the line, trimmed.
pub fn region(input: &str) -> Parsed<'_, Region<'_>> {
    let name = take_till1(|c| is_line_end(c) || c == '\0');
    (field(Expected::RegionId, integer), field(Expected::RegionName, name))
        .map(|(id, name)| Region { id, name: name.trim_end_matches(is_blank) })
        .parse(input)
}

/// `agent = integer integer shift`
pub fn agent(input: &str) -> Parsed<'_, Agent> {
    (field(Expected::AgentId, integer), field(Expected::RegionId, integer), preceded(blanks, shift))
        .map(|(id, region, shift)| Agent { id, region, shift })
        .parse(input)
}

/// `sale = integer integer integer`
#[inline(always)]
pub fn sale(input: &str) -> Parsed<'_, Sale> {
    let (rest, id) = expect(Expected::SaleId, integer)(input)?;
    let (rest, agent) = field(Expected::AgentId, integer)(rest)?;
    let (rest, value) = field(Expected::Value, integer)(rest)?;
    Ok((rest, Sale { id, agent, value }))
}

/// `shift = "morning" / "afternoon" / "night"`, in any case.
pub fn shift(input: &str) -> Parsed<'_, Shift> {
    let named = |word: &str| Shift::ALL.into_iter().find(|s| word.eq_ignore_ascii_case(s.name()));
    expect(Expected::Shift, word.map_opt(named))(input)
}

pub(super) fn record(section: Section, input: &str) -> Parsed<'_, Record<'_>> {
    match section {
        Section::Counts => counts.map(Record::Counts).parse(input),
        Section::Regions => region.map(Record::Region).parse(input),
        Section::Agents => agent.map(Record::Agent).parse(input),
        Section::Sales => sale.map(Record::Sale).parse(input),
    }
}

/// `field = blanks rule`
#[inline(always)]
fn field<'a, T>(
    expected: Expected,
    rule: impl Parser<&'a str, Output = T, Error = crate::Mismatch<'a>>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    let mut rule = expect(expected, rule);
    #[inline(always)]
    move |input| rule(blanks(input)?.0)
}
