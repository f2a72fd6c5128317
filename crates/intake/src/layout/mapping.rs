//! Which column does which job.

use super::header::Column;
use super::role::{Holds, Role};
use crate::problem::Problem;

/// The column of each role that has one.
#[derive(Clone, Debug, Default)]
pub struct Mapping(pub Vec<(Role, Column)>);

impl Mapping {
    pub fn get(&self, role: Role) -> Option<Column> {
        self.0.iter().find_map(|&(own, column)| (own == role).then_some(column))
    }

    /// The column of the first role that holds this.
    pub fn first(&self, holds: Holds) -> Option<Column> {
        self.0.iter().find_map(|&(role, column)| (role.holds == holds).then_some(column))
    }

    /// Gives a role its column, in place of any other.
    pub fn set(&mut self, role: Role, column: Column) {
        self.remove(role);
        self.0.push((role, column));
    }

    pub fn remove(&mut self, role: Role) {
        self.0.retain(|&(own, _)| own != role);
    }

    /// The column of a role that is always needed.
    pub fn needed(&self, role: Role) -> Result<Column, Problem> {
        self.get(role).ok_or_else(|| Problem::new(format!("no column is the {}", role.name)))
    }
}
