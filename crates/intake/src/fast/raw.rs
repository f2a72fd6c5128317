//! A cell's bytes, for the shortcuts.

use super::memo::Key;

/// A cell's bytes within a text. Reading a fixed number of bytes around it takes no loop.
#[derive(Clone, Copy)]
pub(crate) struct Raw<'a> {
    pub text: &'a [u8],
    pub start: usize,
    pub end: usize,
}

impl<'a> Raw<'a> {
    pub(crate) fn of(text: &'a str) -> Self {
        Self { text: text.as_bytes(), start: 0, end: text.len() }
    }

    /// The cell of a usual row as it is written, given its start and that of the next.
    #[inline(always)]
    pub(crate) fn between(text: &'a str, start: u32, next: u32) -> Self {
        Self { text: text.as_bytes(), start: start as usize, end: next as usize - 1 }
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> &'a [u8] {
        self.text.get(self.start..self.end).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn key(self) -> Option<Key> {
        Key::at(self.text, self.start, self.end - self.start)
    }

    #[inline(always)]
    pub(crate) fn first(self, length: usize) -> Self {
        Self { end: self.start + length, ..self }
    }

    /// The cell of a usual row without its quotes, or the CR of its line end.
    #[inline(always)]
    pub(crate) fn unquoted(self) -> Self {
        let Self { text, mut start, mut end } = self;
        if end > start && text.get(end - 1).is_some_and(|last| matches!(last, b'\r' | b'"')) {
            end -= usize::from(text[end - 1] == b'\r');
            if text[start] == b'"' {
                (start, end) = (start + 1, end - 1);
            }
        }
        Self { text, start, end }
    }
}

/// The bytes near the end of a text, then zeros.
#[cold]
pub(super) fn padded<const N: usize>(rest: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0))
}

/// Up to 16 bytes, ready to be compared with others in one step.
#[derive(Clone, Copy)]
pub(crate) struct Short {
    bytes: u128,
    mask: u128,
    length: usize,
}

impl Short {
    #[inline(always)]
    pub(crate) fn of(raw: Raw<'_>) -> Option<Self> {
        let length = raw.end - raw.start;
        let unused = 8 * 16_usize.checked_sub(length)?;
        let mask = u128::MAX.checked_shr(unused as u32).unwrap_or(0);
        Some(Self { bytes: sixteen(raw)? & mask, mask, length })
    }

    /// Near the end of a text, it may deny what is so.
    #[inline(always)]
    pub(crate) fn is(&self, raw: Raw<'_>) -> bool {
        raw.end - raw.start == self.length
            && sixteen(raw).is_some_and(|bytes| bytes & self.mask == self.bytes)
    }
}

#[inline(always)]
fn sixteen(raw: Raw<'_>) -> Option<u128> {
    raw.text.get(raw.start..raw.start + 16)?.first_chunk().copied().map(u128::from_le_bytes)
}
