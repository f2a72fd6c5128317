//! A memo's short keys once more, each at one fixed place. While they are few, nearly all have a
//! place to themselves, and finding one takes half the work.

use super::memo::{Key, MASKS};
use super::raw::Raw;

/// Beyond this many keys, too many would share a place.
pub(super) const FEW: usize = 100;
const PLACES: usize = 1024;

/// Up to 15 bytes, then zeros, then their number.
type ShortKey = [u64; 2];

#[derive(Debug)]
pub(super) struct Few<T>(Box<[Option<(ShortKey, T)>; PLACES]>);

impl<T: Copy> Few<T> {
    pub(super) fn new() -> Self {
        Self(Box::new([None; PLACES]))
    }

    pub(super) fn keep(&mut self, key: Key, value: T) {
        if let Some(key) = key.short() {
            self.0[place(key)] = Some((key, value));
        }
    }

    /// It may miss what was kept.
    #[inline(always)]
    pub(super) fn get(&self, Raw { text, start, end }: Raw<'_>) -> Option<T> {
        let word = |bytes: &[u8], index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let (bytes, mask) = (text.get(start..start + 16)?, MASKS[..16].get(end - start)?);
        let kept = |index| word(bytes, index) & word(mask, index);
        let key = [kept(0), kept(1) | ((end - start) as u64) << 56];
        let (known, value) = self.0[place(key)].as_ref()?;
        (known[0] == key[0] && known[1] == key[1]).then_some(*value)
    }
}

#[inline(always)]
fn place([low, high]: ShortKey) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let hash = u128::from(low ^ ODD) * u128::from(high ^ ODD.rotate_left(32));
    ((hash as u64 ^ (hash >> 64) as u64).wrapping_mul(ODD) >> (64 - PLACES.ilog2())) as usize
}
