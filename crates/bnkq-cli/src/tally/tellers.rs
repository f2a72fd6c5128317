//! Numbering the tellers.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::visit::Teller;

#[derive(Debug, Default)]
pub struct Tellers(IndexSet<Box<str>, RandomState>);

impl Tellers {
    pub fn number(&mut self, name: impl Into<Box<str>>) -> Teller {
        Teller(self.0.insert_full(name.into()).0 as u32)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn name(&self, Teller(number): Teller) -> String {
        self.0[number as usize].to_string()
    }

    /// The one who stands for visits with no teller, if there are any.
    pub fn nameless(&self) -> Option<Teller> {
        self.0.get_index_of("").map(|number| Teller(number as u32))
    }

    /// Each teller who has a name.
    pub fn named(&self) -> impl Iterator<Item = (String, Teller)> {
        let all = self.0.iter().zip(0..).filter(|(name, _)| !name.is_empty());
        all.map(|(name, number)| (name.to_string(), Teller(number)))
    }

    /// Takes in the tellers of another, and returns their numbers here.
    pub(super) fn merge(&mut self, other: Self) -> Vec<Teller> {
        self.0.reserve(other.count());
        other.0.into_iter().map(|name| self.number(name)).collect()
    }
}
