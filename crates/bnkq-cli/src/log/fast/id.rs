//! Ids that are cheap to keep, hash and compare.

use std::hash::{Hash, Hasher};

pub trait Id: Clone + Default + Eq + Hash {
    fn text(&self) -> String;

    /// Reads a little of it, to bring it into the cache.
    fn peek(&self) -> u64;
}

/// For ids of any length, at the cost of an allocation for each.
impl Id for Box<str> {
    fn text(&self) -> String {
        self.to_string()
    }

    fn peek(&self) -> u64 {
        self.bytes().next().unwrap_or(0).into()
    }
}

/// An id of fewer than 16 × `N` bytes, then zeros, and in the last byte its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedId<const N: usize>([[u64; 2]; N]);

/// The most bytes that a [`PackedId`] may have.
const MOST: usize = 128;

/// The bytes from `MOST - n` on keep the first `n` of any others.
static MASKS: [u8; 2 * MOST] = {
    let mut masks = [0; 2 * MOST];
    let mut index = 0;
    while index < MOST {
        masks[index] = 0xff;
        index += 1;
    }
    masks
};

impl<const N: usize> PackedId<N> {
    /// Packs `id`, which is a part of `text`, if it fits.
    #[inline]
    pub fn of(id: &str, text: &str) -> Option<Self> {
        if id.len() >= 16 * N {
            return None;
        }
        // Reading what follows the id as well takes no loop over its bytes.
        let start = id.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        match text.as_bytes().get(start..start.wrapping_add(16 * N)) {
            Some(bytes) => Some(Self::masked(bytes, id.len())),
            None => Some(Self::masked(&padded(id), id.len())),
        }
    }

    #[inline]
    fn masked(bytes: &[u8], length: usize) -> Self {
        let word = |bytes: &[u8], index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let mask = &MASKS[MOST - length..];
        let mut words = [[0; 2]; N];
        for (index, kept) in words.as_flattened_mut().iter_mut().enumerate() {
            *kept = word(bytes, index) & word(mask, index);
        }
        words[N - 1][1] |= (length as u64) << 56;
        Self(words)
    }
}

impl<const N: usize> Default for PackedId<N> {
    fn default() -> Self {
        Self([[0; 2]; N])
    }
}

#[cold]
fn padded(id: &str) -> [u8; MOST] {
    std::array::from_fn(|index| id.as_bytes().get(index).copied().unwrap_or(0))
}

impl<const N: usize> Hash for PackedId<N> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for [low, high] in self.0 {
            hasher.write_u128(u128::from(low) | u128::from(high) << 64);
        }
    }
}

impl<const N: usize> Id for PackedId<N> {
    fn text(&self) -> String {
        let words = self.0.map(|pair| pair.map(u64::to_le_bytes));
        let bytes = words.as_flattened().as_flattened();
        String::from_utf8_lossy(&bytes[..bytes[16 * N - 1].into()]).into_owned()
    }

    #[inline]
    fn peek(&self) -> u64 {
        self.0[0][0]
    }
}

#[test]
fn an_id_comes_back_whatever_follows_it() {
    let text = &"-a\0cdefghijklmnopqrstuvwxyz".repeat(4);
    for length in 0..82 {
        let id = &text[1..=length];
        let alone = id.to_owned();
        assert_eq!(PackedId::<1>::of(id, text), PackedId::of(&alone, &alone));
        assert_eq!(PackedId::<5>::of(id, text), PackedId::of(&alone, &alone));
        assert_eq!(
            PackedId::<1>::of(id, text).map(|packed| packed.text()),
            (length < 16).then(|| id.into())
        );
        assert_eq!(
            PackedId::<5>::of(id, text).map(|packed| packed.text()),
            (length < 80).then(|| id.into())
        );
    }
}
