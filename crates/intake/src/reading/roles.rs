//! Which column has which role.

use std::cmp::Reverse;

use super::choices::which_column;
use super::content::Content;
use super::sample::{Profile, Sample};
use crate::layout::{Assignment, Column, Header, Holds, Mapping, Role, Unasked, key};
use crate::problem::Problem;
use crate::question::Question;
use crate::text::quote;
use crate::words::{DATES, Heading, MOMENTS, OUTCOMES, THINGS, TIMES};

/// How much a tool needs a role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Always,
    /// It or this other role.
    Or(Role),
    Optional,
    /// Optional, and done without where two columns could have it.
    IfClear,
}

/// What a table's roles are found from.
#[derive(Clone, Copy)]
pub struct Clues<'a> {
    pub header: &'a Header,
    pub sample: &'a Sample,
    pub choices: &'a [Assignment],
    /// The roles that the tool finds evident by rules of its own.
    pub evident: &'a Mapping,
    /// The header of a table to look things up in, which a choice may be meant for.
    pub lookup: Option<&'a Header>,
    /// Whether this is itself such a table, so that a choice may be meant for another.
    pub is_lookup: bool,
}

/// The roles of a table, as far as they are known.
#[derive(Default)]
pub(crate) struct Roles {
    pub mapping: Mapping,
    pub questions: Vec<Question>,
    /// The rows cannot be read until the questions are answered.
    pub is_incomplete: bool,
    /// A needed role has no header that we know, so we may not know the table's language.
    pub is_foreign: bool,
}

impl Clues<'_> {
    pub(crate) fn map(self, wanted: &[(Role, Need)]) -> Result<Roles, Problem> {
        if let Some(choice) = self.choices.iter().find(|choice| self.is_faulty(choice)) {
            self.header.position(&choice.header, "--column")?;
        }
        let mut roles = Roles::default();
        let mut missing = Vec::new();
        for &(role, need) in wanted {
            match (&self.candidates(role)[..], need) {
                (&[column], _) => roles.mapping.0.push((role, column)),
                ([], Need::Always) => match self.likeliest_amount(role, &roles.mapping) {
                    Some((column, question)) => {
                        roles.mapping.0.push((role, column));
                        roles.questions.push(question);
                    }
                    None => missing.push(vec![role]),
                },
                ([], Need::Or(other)) if self.candidates(other).is_empty() => {
                    missing.push(vec![role, other]);
                }
                ([], _) => {}
                (_, Need::IfClear) if !self.is_chosen(role) => {}
                (rivals @ &[first, ..], _) => {
                    roles.questions.push(self.between(role, rivals)?);
                    // Either amount gives the same numbers of sales, which may be all that is printed.
                    if role.holds == Holds::Money {
                        roles.mapping.0.push((role, first));
                    } else {
                        roles.is_incomplete = true;
                    }
                }
            }
        }
        for alternatives in &missing {
            let offers = alternatives.iter().map(|&role| (role, self.offers(role, &roles.mapping)));
            roles.questions.push(which_column("no header that we know says", offers.collect()));
            roles.is_foreign |= alternatives[0].holds != Holds::Dates
                && alternatives[0].unasked == Unasked::ByWords;
            roles.is_incomplete = true;
        }
        Ok(roles)
    }

    /// The columns that `--column` gives a role, or else those that evidently have it.
    pub fn candidates(self, role: Role) -> Vec<Column> {
        let mut chosen: Vec<_> =
            self.choices_for(role).flat_map(|choice| choice.columns(self.header)).collect();
        chosen.dedup();
        if !chosen.is_empty() || self.is_off(role) {
            return chosen;
        }
        if let Some(column) = self.evident.get(role) {
            return vec![column];
        }
        let mut found = match role.unasked {
            Unasked::Never => Vec::new(),
            Unasked::ByExactHeader => self.free(|column| is_headed(column, role.words.any)),
            Unasked::ByWords => self.by_words(role),
        };
        // People would rather read a name than its id.
        let is_name = |column: &&Profile| !column.heading.is_id();
        if role.holds == Holds::Names && found.iter().any(is_name) {
            found.retain(is_name);
        }
        found.iter().map(|profile| profile.column).collect()
    }

    fn by_words(&self, role: Role) -> Vec<&Profile> {
        let is_own = |column: &Profile| is_headed(column, role.name);
        // `Served` may hold yes and no. Any other cell that does not suit is an error in its row.
        let own = self
            .free(|column| is_own(column) && !(role.holds == Holds::Times && is_yes_no(column)));
        if own.iter().any(|column| !column.heading.is_id()) {
            return own;
        }
        let is_named = |column: &Profile| column.heading.is(role.words);
        let named = self.free(|column| is_named(column) && suits(column, role));
        match role.holds {
            Holds::Money if named.is_empty() => {
                self.free(|column| is_named(column) && key(&column.name) == "amount")
            }
            Holds::Money => self.free(|column| {
                let is_rival = column.filled > 0 && column.heading.has(role.words);
                suits(column, role) && (is_named(column) || is_rival)
            }),
            _ => named,
        }
    }

    /// The wanted columns among those that have no role yet.
    pub fn free(&self, is_wanted: impl Fn(&Profile) -> bool) -> Vec<&Profile> {
        let chosen = self.choices.iter().flat_map(|choice| choice.columns(self.header));
        let taken: Vec<_> =
            chosen.chain(self.evident.0.iter().map(|&(_, column)| column)).collect();
        let is_free = |profile: &&Profile| !taken.contains(&profile.column) && is_wanted(profile);
        self.sample.columns.iter().filter(is_free).collect()
    }

    /// An amount whose header we know only in part still gives the numbers of sales.
    fn likeliest_amount(&self, role: Role, found: &Mapping) -> Option<(Column, Question)> {
        let offers = self.offers(role, found);
        let likeliest = offers.first().filter(|column| {
            role.holds == Holds::Money && suits(column, role) && column.heading.has(role.words)
        });
        Some((likeliest?.column, which_column("no header that we know says", vec![(role, offers)])))
    }

    /// Every column that could have a role, the likeliest first.
    fn offers(&self, role: Role, found: &Mapping) -> Vec<&Profile> {
        let may_be_time =
            |heading: &Heading| [TIMES, MOMENTS, DATES].into_iter().any(|terms| heading.has(terms));
        // Extensions may stand among other things that were dialled.
        let has_extensions = |column: &Profile| {
            role.holds == Holds::Names
                && column.texts().any(|text| text.len() > 2 && text.parse::<u32>().is_ok())
        };
        let mut offers = self.free(|column| {
            let is_hinted = column.heading.has(role.words)
                || role.holds == Holds::Times
                    && column.content != Content::Date
                    && may_be_time(&column.heading);
            let is_used = found.0.iter().any(|&(_, used)| used == column.column);
            let is_blank = column.filled == 0 && self.sample.rows > 0;
            self.header.can_name(column.column)
                && !is_used
                && (is_hinted || (suits(column, role) || has_extensions(column)) && !is_blank)
        });
        offers.sort_by_key(|column| {
            let is_other = [THINGS, OUTCOMES].into_iter().any(|terms| column.heading.has(terms));
            let is_like_names = column.content == Content::Text && column.has_few_values(1000);
            let is_like = is_like_names || role.holds != Holds::Names;
            Reverse((suits(column, role), column.heading.has(role.words), !is_other, is_like))
        });
        offers
    }

    /// Whether `--column` set the role.
    pub fn is_chosen(self, role: Role) -> bool {
        self.choices_for(role).any(|choice| !choice.columns(self.header).is_empty())
    }

    /// Whether `--column ROLE=` turned the role off.
    pub fn is_off(self, role: Role) -> bool {
        self.choices_for(role).any(|choice| choice.header.is_empty())
    }

    fn choices_for(&self, role: Role) -> impl Iterator<Item = &Assignment> {
        self.choices.iter().filter(move |choice| choice.role == role.name)
    }

    /// Each role that `--column` sets must find a header here, or in the table to look up in.
    fn is_faulty(self, choice: &Assignment) -> bool {
        let is_met = |other: &Assignment| {
            other.role == choice.role && !other.columns(self.header).is_empty()
        };
        !self.is_lookup
            && !choice.header.is_empty()
            && !self.choices.iter().any(is_met)
            && self.lookup.is_none_or(|lookup| choice.columns(lookup).is_empty())
    }

    /// It is an error if no option could settle it.
    fn between(self, role: Role, rivals: &[Column]) -> Result<Question, Problem> {
        let name = |index: usize| quote(self.header.name(rivals[index]));
        let both = format!("both {} and {} could be the {}", name(0), name(1), role.name);
        if !rivals.iter().any(|&column| self.header.can_name(column)) {
            return Err(self.header.problem(both).help("rename one of them"));
        }
        if self.is_chosen(role) {
            return Err(self.header.problem(both).help("give --column for only one of them"));
        }
        let rivals = rivals.iter().filter(|&&column| self.header.can_name(column));
        let offers = rivals.map(|&column| self.sample.of(column)).collect();
        Ok(which_column("several headers could say", vec![(role, offers)]))
    }
}

/// Whether its header is one of these words, with or without `id` or `name` after it.
fn is_headed(column: &Profile, words: &str) -> bool {
    let header = key(&column.name);
    let rests = words.split_ascii_whitespace().filter_map(|word| header.strip_prefix(word));
    rests.into_iter().any(|rest| matches!(rest, "" | "id" | "name"))
}

fn is_yes_no(column: &Profile) -> bool {
    column.is_flag() && (column.content == Content::Text || column.filled > column.distinct)
}

/// Whether its cells are what a role holds. The first rows may have none.
fn suits(column: &Profile, role: Role) -> bool {
    use Content::{Duration, Empty, Number, Text, Time};
    let is_number = column.content == Number && !column.heading.is_id();
    match role.holds {
        Holds::Names | Holds::Ids | Holds::Text => {
            // A column with gaps comes out of some programs as `1.0`.
            let is_whole = |text: &str| text.trim_end_matches(".0").parse::<u64>().is_ok();
            matches!(column.content, Text | Empty) && !column.is_flag()
                || column.content == Number && column.texts().all(is_whole)
        }
        Holds::Money | Holds::Numbers => is_number || column.content == Empty,
        Holds::Dates => column.has_dates() || column.content == Empty,
        Holds::Times => matches!(column.content, Time | Empty),
        Holds::Lengths => is_number || matches!(column.content, Duration | Empty),
    }
}
