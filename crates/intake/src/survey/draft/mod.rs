//! A proposal in the making: giving roles to columns. `options` has the rest of the command.

mod options;
mod proposal;

pub use proposal::{Proposal, Question, Step};

use super::{Profile, Sample};
use crate::table::{Assignment, Clues, Column, HeaderRow, Role};
use crate::text::quote;
use crate::words::Terms;

/// The most columns that a question offers.
const OFFERED: usize = 8;

pub struct Draft<'a> {
    pub sample: &'a Sample,
    pub proposal: Proposal,
    /// For each row, whether the conditions so far let it count as a success.
    kept: Vec<bool>,
    /// The columns that those conditions test.
    tested: Vec<Column>,
    /// The options `--column`, given and proposed.
    choices: Vec<Assignment>,
}

impl<'a> Draft<'a> {
    /// Starts from the options that were given.
    pub fn new(sample: &'a Sample, roles: &[Role]) -> Self {
        let mut draft = Self {
            sample,
            proposal: Proposal::default(),
            kept: vec![true; sample.row_count()],
            tested: Vec::new(),
            choices: sample.spec.columns.clone(),
        };
        for &role in roles {
            if draft.clues().is_chosen(role) {
                draft.keep_default(role);
            }
        }
        draft.respect(&sample.spec.conditions);
        if sample.header.line == 0 && sample.spec.header.is_none() {
            let step = Step::new("--header", HeaderRow::Absent);
            draft.add(step.because("the first row looks like data"));
        }
        draft
    }

    fn clues(&self) -> Clues<'_> {
        Clues { header: &self.sample.header, choices: &self.choices, lookup: None, is_lookup: true }
    }

    pub fn add(&mut self, step: Step) {
        self.proposal.steps.push(step);
    }

    pub fn get(&self, role: Role) -> Option<&'a Profile> {
        let (_, column) = self.proposal.roles.iter().find(|(name, _)| *name == role.name)?;
        self.sample.columns.get(column.0)
    }

    /// Whether the role has no column yet, and the user has said nothing of it.
    pub fn is_open(&self, role: Role) -> bool {
        let is_given = self.sample.spec.columns.iter().any(|choice| choice.role == role.name);
        self.get(role).is_none() && !is_given
    }

    /// The columns that have no role, and suit one.
    pub fn free(&self, suits: impl Fn(&Profile) -> bool) -> Vec<&'a Profile> {
        let is_free = |it: &&Profile| {
            self.proposal.role_of(it.column).is_none() && self.sample.header.can_name(it.column)
        };
        self.sample.columns.iter().filter(is_free).filter(|it| suits(it)).collect()
    }

    /// Those of them whose headers fit the terms best. A name is better than an id.
    pub fn named(&self, terms: Terms, suits: impl Fn(&Profile) -> bool) -> Vec<&'a Profile> {
        let merit = |it: &Profile| it.heading.fit(terms).map(|fit| (fit, it.heading.is_id()));
        let mut columns = self.free(suits);
        let best = columns.iter().filter_map(|it| merit(it)).min();
        columns.retain(|it| best.is_some() && merit(it) == best);
        columns
    }

    pub fn assign(&mut self, role: Role, column: &Profile) {
        self.proposal.roles.retain(|(name, _)| *name != role.name);
        self.proposal.roles.push((role.name, column.column));
    }

    /// Gives an open role to the only candidate, or asks which of several has it. Returns whether
    /// that settles the matter.
    pub fn choose(&mut self, role: Role, candidates: &[&'a Profile]) -> bool {
        match candidates {
            _ if !self.is_open(role) => {}
            [] => return false,
            [only] => self.assign(role, only),
            several => self.offer(role, format!("Which column is the {}?", role.name), several),
        }
        true
    }

    /// Likewise among the columns that are named for it.
    pub fn find(&mut self, role: Role, terms: Terms, suits: impl Fn(&Profile) -> bool) -> bool {
        self.choose(role, &self.named(terms, suits))
    }

    /// Leaves a role with the column that takes it unasked, if there is one.
    pub fn keep_default(&mut self, role: Role) {
        if let [column] = self.clues().candidates(role)[..]
            && self.get(role).is_none()
            && (self.proposal.role_of(column).is_none() || self.clues().is_chosen(role))
        {
            self.proposal.roles.push((role.name, column));
        }
    }

    /// Asks which of some columns has a role.
    pub fn offer(&mut self, role: Role, question: String, columns: &[&Profile]) {
        let mut answers: Vec<_> = columns.iter().take(OFFERED).map(|it| choice(role, it)).collect();
        if answers.is_empty() {
            answers.push(Step::new("--column", format!("{}=HEADER", role.name)));
        }
        self.proposal.ask(question, answers);
    }

    /// Finds the people by the header, or else as the only text that could be their names.
    pub fn find_people(&mut self, role: Role, terms: Terms) {
        let is_named =
            |it: &Profile| it.may_name() && (it.has_few_values() || it.heading.is(terms));
        if self.find(role, terms, is_named) {
            return;
        }
        let possible = self.free(Profile::may_be_people);
        let likely = self.free(|it| it.may_be_people() && it.has_full_names());
        match (&possible[..], &likely[..]) {
            ([only], _) | (_, [only]) => self.guess(role, only, &possible),
            _ => self.offer(role, format!("Which column is the {}?", role.name), &possible),
        }
    }

    /// Gives a role on the strength of the values alone, and says so.
    pub fn guess(&mut self, role: Role, column: &Profile, possible: &[&Profile]) {
        self.assign(role, column);
        let name = quote(&column.name);
        let question = format!("Is {name} the {}? Only its values suggest it.", role.name);
        self.offer(role, question, possible);
    }

    /// Adds the `--column` options: for each role that would not find its column unasked, and to
    /// turn off those of `examined` that would take a wrong one.
    pub fn finish(mut self, roles: &[Role], examined: &[Role]) -> Proposal {
        let mut steps = Vec::new();
        // A chosen column is no longer a candidate for other roles, so there is a second pass.
        for &role in roles.iter().chain(roles) {
            if let Some(column) = self.get(role)
                && self.clues().candidates(role) != [column.column]
            {
                steps.push(choice(role, column));
                self.choices
                    .push(Assignment { role: role.name.into(), header: column.name.clone() });
            }
        }
        for &role in roles {
            let defaults = self.clues().candidates(role);
            if let ([column], true) =
                (&defaults[..], examined.contains(&role) && self.is_open(role))
            {
                let name = quote(self.sample.header.name(*column));
                let step = Step::new("--column", format!("{}=", role.name));
                steps.push(step.because(format!("{name} does not hold what that role needs")));
            }
        }
        self.proposal.steps.splice(..0, steps);
        self.proposal
    }
}

fn choice(role: Role, column: &Profile) -> Step {
    Step::new("--column", format!("{}={}", role.name, column.name))
}
