//! An id that is cheap to keep, hash and compare.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

/// Most ids are short, and holding those inline spares each visit two allocations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Id<'a> {
    /// Up to 15 bytes, then zeros, then the length.
    Short([u8; 16]),
    Long(Cow<'a, str>),
}

impl<'a> Id<'a> {
    #[inline(always)]
    pub fn new(text: &'a str) -> Self {
        let (bytes, length) = (text.as_bytes(), text.len());
        // Two overlapping loads cover any length without a call to `memcpy`.
        let packed = match (
            bytes.first_chunk(),
            bytes.last_chunk(),
            bytes.first_chunk(),
            bytes.last_chunk(),
        ) {
            _ if length > 15 => return Self::Long(text.into()),
            (Some(&head), Some(&tail), ..) => {
                let tail = u64::from_le_bytes(tail) >> 8 >> (8 * (15 - length));
                u128::from(u64::from_le_bytes(head)) | u128::from(tail) << 64
            }
            (.., Some(&head), Some(&tail)) => {
                let tail = u64::from(u32::from_le_bytes(tail)) << (8 * (length - 4));
                (u64::from(u32::from_le_bytes(head)) | tail).into()
            }
            _ => bytes.iter().rfold(0, |packed, &byte| packed << 8 | u32::from(byte)).into(),
        };
        Self::Short((packed | (length as u128) << 120).to_le_bytes())
    }

    /// `BRANCH/NAME`, or the name alone.
    pub fn within(branch: Option<&str>, name: &'a str) -> Self {
        branch.map_or_else(
            || Self::new(name),
            |branch| Id::new(&format!("{branch}/{name}")).to_static(),
        )
    }

    #[inline(always)]
    pub fn to_static(&self) -> Id<'static> {
        match self {
            Self::Short(bytes) => Id::Short(*bytes),
            Self::Long(text) => Id::Long(text.as_ref().to_owned().into()),
        }
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Short(bytes) => str::from_utf8(&bytes[..bytes[15].into()]).unwrap_or_default(),
            Self::Long(text) => text,
        }
    }
}

impl Hash for Id<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Short(bytes) => hasher.write_u128(u128::from_le_bytes(*bytes)),
            Self::Long(text) => text.hash(hasher),
        }
    }
}

#[test]
fn text_of_any_length_comes_back() {
    let text = "a\0cdefghijklmnopqrstuvwxyz";
    for length in 0..text.len() {
        assert_eq!(Id::new(&text[..length]).to_static().as_str(), &text[..length]);
    }
}
