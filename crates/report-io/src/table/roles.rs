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

/// A role and the position of its column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cast {
    pub role: Role,
    pub position: usize,
    /// `--column` chose it.
    pub chosen: bool,
}

/// Gives out the roles. The columns at `reserved` are taken only by choice.
pub(super) fn cast(
    header: &Header,
    roles: &[Role],
    assignments: &[Assignment],
    reserved: &[usize],
) -> Result<Vec<Cast>, Problem> {
    let present: Vec<_> = (assignments.iter())
        .filter(|choice| !choice.header.is_empty() && !header.positions(&choice.header).is_empty())
        .map(|choice| Ok((&choice.role, header.position(&choice.header, "--column")?)))
        .collect::<Result<_, Problem>>()?;
    let is_free =
        |at: &usize| !reserved.contains(at) && present.iter().all(|(_, taken)| taken != at);

    let mut cast = Vec::new();
    for &role in roles {
        let mut found: Vec<_> =
            present.iter().filter(|(name, _)| *name == role.name).map(|(_, at)| *at).collect();
        found.dedup();
        let chosen = !found.is_empty();
        let off =
            assignments.iter().any(|choice| choice.role == role.name && choice.header.is_empty());
        if !chosen && !off {
            let keys: Vec<_> = role.keys().collect();
            let fits = |at: &usize| keys.contains(&key(&header.names[*at]));
            found = (0..header.names.len()).filter(is_free).filter(fits).collect();
        }
        match found[..] {
            [] => {}
            [position] => cast.push(Cast { role, position, chosen }),
            [first, second, ..] => return Err(two_candidates(header, role, [first, second])),
        }
    }
    Ok(cast)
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
