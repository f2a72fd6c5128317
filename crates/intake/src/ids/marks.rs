//! Finding the ids that may have been seen before, without keeping them.
//!
//! Ids are mostly counted up, so fifty that differ only in their last two digits share one hash and
//! have a bit each. Ids in no order take eight bytes each.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashMapExt};

/// Hashes are dealt into so many parts, each of which fits the processor's cache.
pub(super) const PARTS: usize = 128;

/// The bits of a hash that are used. Tests keep few, so that they meet collisions.
pub(super) const HASH_BITS: u64 = if cfg!(test) { 0x3ff << 54 } else { !0 << 6 };
const IDS_TO_A_HASH: u8 = 50;
/// In place of an id's bit: the mark is that of a row's contents.
const NO_ID: u64 = 63;

/// A hash, and in its last six bits the number of a bit. Equal ids have equal marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mark(u64);

impl Mark {
    /// `scope` is a hash of whatever else equal ids must agree in.
    #[inline(always)]
    pub(super) fn of_id(id: &[u8], scope: u32) -> Self {
        let (stem, number) = match id {
            [stem @ .., tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                (stem, (tens - b'0') * 10 + (ones - b'0'))
            }
            _ => (id, 100),
        };
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(stem);
        hasher.write_u64(u64::from(scope) << 8 | u64::from(number / IDS_TO_A_HASH));
        Self(hasher.finish() & HASH_BITS | u64::from(number % IDS_TO_A_HASH))
    }

    /// The mark of a row that has no id.
    pub(super) fn of_contents(contents: impl Hash) -> Self {
        Self(hash(contents) & HASH_BITS | NO_ID)
    }

    pub(super) fn bits(self) -> u64 {
        self.0
    }

    fn hash(self) -> u64 {
        self.0 & HASH_BITS
    }

    fn bit(self) -> u64 {
        1 << (self.0 & 63)
    }

    pub(super) fn part(self) -> usize {
        (self.0 >> (64 - PARTS.ilog2())) as usize
    }
}

#[inline]
pub(super) fn hash(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// A hash, and the bits of its ids. For a row with no id, that bit and the number of its table.
#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    bits: u64,
}

#[derive(Clone, Default)]
struct Part {
    entries: Vec<Entry>,
    /// The ids that shared a hash with neither neighbour. They need no bits of their own.
    lone: Vec<Mark>,
}

impl Part {
    fn iter(&self) -> impl Iterator<Item = Entry> {
        let lone = self.lone.iter().map(|mark| Entry { hash: mark.hash(), bits: mark.bit() });
        self.entries.iter().copied().chain(lone)
    }

    fn len(&self) -> usize {
        self.entries.len() + self.lone.len()
    }
}

/// The marks that one thread has seen.
pub(super) struct Seen {
    parts: Vec<Part>,
    /// It is in no part yet, since the next id is likely to share its hash.
    last: Entry,
    /// The ids whose rows are alike. They are suspects unless some id turns out to have lines.
    pub alike: Vec<Mark>,
}

impl Default for Seen {
    fn default() -> Self {
        Self { parts: vec![Part::default(); PARTS], last: Entry::default(), alike: Vec::new() }
    }
}

impl Seen {
    #[inline(always)]
    pub(super) fn add_id(&mut self, mark: Mark) {
        if self.last.hash != mark.hash() || self.last.bits & mark.bit() != 0 {
            self.close();
            self.last.hash = mark.hash();
        }
        self.last.bits |= mark.bit();
    }

    /// Such a mark is a suspect only if another table has it too.
    pub(super) fn add_contents(&mut self, mark: Mark, table: u32) {
        self.parts[mark.part()].entries.push(Entry { hash: mark.0, bits: u64::from(table) });
    }

    /// Makes an id a suspect, as if it had been seen twice.
    #[cold]
    pub(super) fn suspect(&mut self, mark: Mark) {
        self.parts[mark.part()].lone.extend([mark; 2]);
    }

    pub(super) fn finish(&mut self, has_lines: bool) {
        self.close();
        if !has_lines {
            std::mem::take(&mut self.alike).into_iter().for_each(|mark| self.suspect(mark));
        }
    }

    #[inline(always)]
    fn close(&mut self) {
        let Entry { hash, bits } = self.last;
        let part = &mut self.parts[Mark(hash).part()];
        if bits.is_power_of_two() {
            part.lone.push(Mark(hash | u64::from(bits.trailing_zeros())));
        } else if bits != 0 {
            part.entries.push(self.last);
        }
        self.last.bits = 0;
    }
}

/// The marks that were seen more than once.
pub(super) enum Suspects {
    /// For each part, the bits of each hash.
    Some(Vec<HashMap<u64, u64>>),
    /// They are so many that looking each up costs more than gathering the others too.
    All,
}

impl Suspects {
    /// Those in one part of what all threads have seen.
    pub(super) fn among(seen: &[Seen], part: usize) -> HashMap<u64, u64> {
        let lists = || seen.iter().map(|seen| &seen.parts[part]);
        let mut known = HashMap::with_capacity(lists().map(Part::len).sum());
        let mut suspects = HashMap::new();
        for Entry { hash, bits } in lists().flat_map(Part::iter) {
            let again = if hash & 63 == NO_ID {
                u64::from(*known.entry(hash).or_insert(bits) != bits) << NO_ID
            } else {
                let known = known.entry(hash).or_insert(0);
                std::mem::replace(known, *known | bits) & bits
            };
            if again != 0 {
                *suspects.entry(Mark(hash).hash()).or_default() |= again;
            }
        }
        suspects
    }

    /// Takes the parts, and how many runs of rows were marked.
    pub(super) fn new(parts: Vec<HashMap<u64, u64>>, runs: u64) -> Self {
        let marks = parts.iter().flat_map(HashMap::values).map(|bits| u64::from(bits.count_ones()));
        if 4 * marks.sum::<u64>() > runs && runs > 0 { Self::All } else { Self::Some(parts) }
    }

    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::Some(parts) if parts.iter().all(HashMap::is_empty))
    }

    pub(super) fn are_all(&self) -> bool {
        matches!(self, Self::All)
    }

    #[inline]
    pub(super) fn has(&self, mark: Mark) -> bool {
        let Self::Some(parts) = self else { return true };
        let bits = parts.get(mark.part()).and_then(|part| part.get(&mark.hash()));
        bits.is_some_and(|bits| bits & mark.bit() != 0)
    }
}

#[test]
fn ids_that_are_counted_up_take_little_room_and_a_repeat_among_them_is_found() {
    let mark = |number: u32| Mark::of_id(format!("D{number}").as_bytes(), 0);
    let mut seen = [Seen::default()];
    (1000..1500).chain([1234]).for_each(|number| seen[0].add_id(mark(number)));
    seen[0].close();
    assert_eq!(seen[0].parts.iter().map(Part::len).sum::<usize>(), 11);
    let suspects = Suspects::Some((0..PARTS).map(|part| Suspects::among(&seen, part)).collect());
    assert_eq!(Vec::from_iter((1000..1500).filter(|&number| suspects.has(mark(number)))), [1234]);
}
