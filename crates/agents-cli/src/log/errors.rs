//! What is said of a bad line.

use intake::Problem;
use record_parse::Lines;
use record_parse::sales::Section;
use record_parse::token::is_blank;

pub(super) enum BadId {
    RepeatedRegion(i64),
    RepeatedAgent(i64),
    UnknownRegion(i64),
    UnknownAgent(i64),
}

impl BadId {
    /// Points at the id in the next of `lines`.
    pub(super) fn locate(self, mut lines: Lines<'_>) -> Problem {
        let (message, help) = match self {
            Self::RepeatedRegion(id) => {
                (format!("region {id} is listed twice"), "give each region an id of its own")
            }
            Self::RepeatedAgent(id) => {
                (format!("agent {id} is listed twice"), "give each agent an id of their own")
            }
            Self::UnknownRegion(id) => (
                format!("region {id} is not among the regions"),
                "correct the id, or list the region",
            ),
            Self::UnknownAgent(id) => {
                (format!("agent {id} is not among the agents"), "correct the id, or list the agent")
            }
        };
        // A line starts with its own id, and then has the one that it refers to.
        let field = usize::from(matches!(self, Self::UnknownRegion(_) | Self::UnknownAgent(_)));
        let text = lines.next().unwrap_or_default();
        let id = text.split(is_blank).filter(|word| !word.is_empty()).nth(field).unwrap_or(text);
        let start = id.as_ptr().addr() - text.as_ptr().addr();
        Problem::new(message).help(help).at(lines.line(), text, start..start + id.len())
    }
}

/// Says what the line should be. A wrong count shows as a bad line, since it puts the line in
/// another section.
pub(super) fn with_form(problem: Problem, section: Option<Section>) -> Problem {
    let form = match section {
        Some(Section::Counts) => {
            return problem.help(
                "start a sales file with a line such as `3 6 9`, or a table with its headers",
            );
        }
        Some(Section::Regions) => "REGION_ID NAME",
        Some(Section::Agents) => "AGENT_ID REGION_ID SHIFT",
        Some(_) => "SALE_ID AGENT_ID VALUE",
        None => return problem,
    };
    problem.help(format!(
        "by the counts on the first line this is {form}; correct it or them, or use --skip-invalid"
    ))
}
