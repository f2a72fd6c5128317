//! Which column does which job.

use super::header::{Header, key};
use super::options::Assignment;
use crate::Problem;
use crate::text::quote;

/// A job that a column can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    pub name: &'static str,
    /// Other headers that can mean nothing else.
    pub synonyms: &'static [&'static str],
}

/// The role that `--from` and `--to` look at.
pub const DATE: Role = Role::new("date");

impl Role {
    pub const fn new(name: &'static str) -> Self {
        Self { name, synonyms: &[] }
    }

    /// The keys of the headers that take this role unasked.
    pub(super) fn keys(self) -> impl Iterator<Item = String> {
        (std::iter::once(self.name).chain(self.synonyms.iter().copied()))
            .flat_map(|name| ["", "id", "name"].map(|suffix| name.replace(' ', "") + suffix))
    }
}

/// The position of a role's column. Those at `reserved` take it only by choice.
pub(super) fn find(
    header: &Header,
    role: Role,
    choices: &[Assignment],
    reserved: &[usize],
) -> Result<Option<usize>, Problem> {
    let present = choices.iter().filter(|choice| choice.is_in(header));
    let own = present.clone().filter(|choice| choice.role == role.name);
    let mut found = own
        .map(|choice| header.position(&choice.header, "--column"))
        .collect::<Result<Vec<_>, _>>()?;
    found.dedup();
    if found.is_empty() && !choices.iter().any(|choice| choice.turns_off(role)) {
        let taken: Vec<_> = present.flat_map(|choice| header.positions(&choice.header)).collect();
        let keys: Vec<_> = role.keys().collect();
        let fits = |at: &usize| {
            keys.contains(&key(&header.names[*at])) && !taken.contains(at) && !reserved.contains(at)
        };
        found = (0..header.names.len()).filter(fits).collect();
    }
    match found[..] {
        [first, second, ..] => Err(two_candidates(header, role, [first, second])),
        _ => Ok(found.pop()),
    }
}

impl Assignment {
    pub(super) fn is_in(&self, header: &Header) -> bool {
        !self.header.is_empty() && !header.positions(&self.header).is_empty()
    }

    pub(super) fn turns_off(&self, role: Role) -> bool {
        self.role == role.name && self.header.is_empty()
    }
}

fn two_candidates(header: &Header, role: Role, positions: [usize; 2]) -> Problem {
    let [first, second] = positions.map(|at| header.names[at].as_str());
    let (role, [one, other]) = (role.name, [first, second].map(quote));
    let help = if first == second {
        "rename one of them".to_owned()
    } else {
        format!("choose one with --column '{role}={first}' or --column '{role}={second}'")
    };
    header.problem(format!("both {one} and {other} could be the {role}")).help(help)
}
