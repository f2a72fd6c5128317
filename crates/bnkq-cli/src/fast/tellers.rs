//! Numbering the tellers.

use foldhash::fast::RandomState;

use super::id::{Id, KeptId};
use super::index::Index;
use crate::visit::Teller;

#[derive(Debug, Default)]
pub struct Tellers {
    names: Vec<KeptId>,
    index: Index,
    hasher: RandomState,
}

impl Tellers {
    pub fn number(&mut self, name: &str) -> Teller {
        let id = Id::new(name);
        self.find(&id, id.hash(&self.hasher))
    }

    /// The numbers of a batch of tellers, whose look-ups wait for memory together.
    #[inline]
    pub(super) fn numbers<'a>(
        &mut self,
        ids: impl ExactSizeIterator<Item = &'a Id<'a>> + Clone,
    ) -> [Teller; Index::BATCH] {
        let mut hashes = [0; Index::BATCH];
        for (hash, id) in hashes.iter_mut().zip(ids.clone()) {
            *hash = id.hash(&self.hasher);
        }
        self.index.fetch(&hashes[..ids.len()], |number| self.names[number].peek());
        let mut numbers = [Teller(0); Index::BATCH];
        for ((number, id), hash) in numbers.iter_mut().zip(ids).zip(hashes) {
            *number = self.find(id, hash);
        }
        numbers
    }

    #[inline(always)]
    fn find(&mut self, id: &Id<'_>, hash: u64) -> Teller {
        let found = self.index.find(hash, |number| self.names[number].is(id));
        let number = found.unwrap_or_else(|| {
            self.index.insert(hash, self.names.len());
            self.names.push(id.keep());
            self.names.len() - 1
        });
        Teller(number as u32)
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, Teller(number): Teller) -> String {
        self.names[number as usize].get().text()
    }

    /// The one who stands for visits with no teller, if there are any.
    pub fn nameless(&self) -> Option<Teller> {
        let id = Id::new("");
        let found = self.index.find(id.hash(&self.hasher), |number| self.names[number].is(&id));
        found.map(|number| Teller(number as u32))
    }

    /// Each teller who has a name.
    pub fn named(&self) -> impl Iterator<Item = (String, Teller)> {
        let all =
            (0..self.names.len() as u32).map(|number| (self.name(Teller(number)), Teller(number)));
        all.filter(|(name, _)| !name.is_empty())
    }

    /// Takes in the tellers of another, and returns their numbers here.
    pub fn merge(&mut self, other: &Self) -> Vec<Teller> {
        let ids = other.names.iter().map(KeptId::get);
        ids.map(|id| self.find(&id, id.hash(&self.hasher))).collect()
    }
}
