//! An id that is cheap to keep, hash and compare.

use std::hash::{BuildHasher, Hasher};

/// An id in the input.
pub type Id<'a> = Packed<&'a str>;
/// An id that outlives its block of input.
pub type KeptId = Packed<String>;

/// Most ids are short, and holding those inline spares each visit two allocations.
#[derive(Clone, Copy, Debug)]
pub enum Packed<S> {
    /// Up to 15 bytes, then zeros, then the length.
    Short([u64; 2]),
    Long(S),
}

impl<S> Packed<S> {
    /// The same id, with a long one held another way.
    #[inline(always)]
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Packed<T> {
        match self {
            Self::Short(words) => Packed::Short(words),
            Self::Long(text) => Packed::Long(convert(text)),
        }
    }
}

impl<'a> Id<'a> {
    #[inline(always)]
    pub fn new(text: &'a str) -> Self {
        let (bytes, length) = (text.as_bytes(), text.len());
        // Two overlapping loads cover any length without a call to `memcpy`.
        let (low, high) = if length > 15 {
            return Self::Long(text);
        } else if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            (u64::from_le_bytes(head), u64::from_le_bytes(tail) >> 8 >> (8 * (15 - length)))
        } else if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
            let [head, tail] = [head, tail].map(|four| u64::from(u32::from_le_bytes(four)));
            (head | tail << (8 * (length - 4)), 0)
        } else {
            (bytes.iter().rfold(0, |low, &byte| low << 8 | u64::from(byte)), 0)
        };
        Self::Short([low, high | (length as u64) << 56])
    }

    pub fn keep(self) -> KeptId {
        self.map(str::to_owned)
    }

    pub fn text(self) -> String {
        match self {
            Self::Short(words) => {
                let bytes = words.map(u64::to_le_bytes);
                String::from_utf8_lossy(&bytes.as_flattened()[..bytes[1][7].into()]).into_owned()
            }
            Self::Long(text) => text.to_owned(),
        }
    }

    #[inline(always)]
    pub fn hash(&self, state: &impl BuildHasher) -> u64 {
        let mut hasher = state.build_hasher();
        self.feed(&mut hasher);
        hasher.finish()
    }

    #[inline(always)]
    pub fn feed(&self, hasher: &mut impl Hasher) {
        match self {
            Self::Short([low, high]) => {
                hasher.write_u128(u128::from(*low) | u128::from(*high) << 64)
            }
            Self::Long(text) => hasher.write(text.as_bytes()),
        }
    }
}

impl KeptId {
    pub fn get(&self) -> Id<'_> {
        match self {
            Self::Short(words) => Packed::Short(*words),
            Self::Long(text) => Packed::Long(text),
        }
    }

    /// Reads a little of the id, to bring it into the cache.
    #[inline(always)]
    pub fn peek(&self) -> u64 {
        match self {
            Self::Short([low, _]) => *low,
            Self::Long(text) => text.bytes().next().unwrap_or(0).into(),
        }
    }

    #[inline(always)]
    pub fn is(&self, id: &Id<'_>) -> bool {
        match (self, id) {
            (Self::Short(own), Packed::Short(words)) => own == words,
            (Self::Long(own), Packed::Long(text)) => own == text,
            _ => false,
        }
    }

    /// Becomes `id`, in the memory that it already has if that is enough.
    #[inline(always)]
    pub fn set(&mut self, id: &Id<'_>) {
        match (self, id) {
            (Self::Short(own), Packed::Short(words)) => *own = *words,
            (Self::Long(own), Packed::Long(text)) => (*text).clone_into(own),
            (own, _) => *own = id.keep(),
        }
    }
}

#[test]
fn text_of_any_length_comes_back() {
    let (text, mut kept) = ("a\0cdefghijklmnopqrstuvwxyz", Id::new("other").keep());
    for text in (0..text.len()).map(|length| &text[..length]) {
        assert!(!kept.is(&Id::new(text)));
        kept.set(&Id::new(text));
        assert!(kept.is(&Id::new(text)) && kept.get().text() == text);
    }
}
