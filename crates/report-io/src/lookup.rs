//! Looking many keys up in a table that is larger than the cache.

use hashbrown::HashTable;

/// How many keys to [`fetch`] at a time: enough to keep memory busy, few enough to stay cached.
pub const BATCH: usize = 128;

/// Brings the likely entries of a batch of hashes into the cache. `peek` reads any field.
///
/// A real look-up branches on its entry, so it waits for memory alone. Here no branch depends on
/// an entry, and the waits overlap.
#[inline]
pub fn fetch<T>(table: &HashTable<T>, hashes: &[u64], peek: impl Fn(&T) -> u64) {
    let (mut entries, mut found) = ([None; BATCH], 0);
    for &hash in hashes.iter().take(BATCH) {
        entries[found] = table.find(hash, |_| true);
        found += usize::from(entries[found].is_some());
    }
    std::hint::black_box(entries[..found].iter().flatten().fold(0, |all, entry| all ^ peek(entry)));
}
