//! Finding all the fields of a line in one step.

use wide::i8x16;

/// The start of a line: 33 bytes to search, and room to read a field that begins at their end.
pub(super) type Window = [u8; 48];

/// The positions in a window at which fields stop.
pub(super) struct Stops(u32);

impl Stops {
    /// Marks each of bytes 1 to 32 for which `stops` holds. Byte 0 is left to the caller: it has
    /// been read before, and the compiler would build the vector around it piece by piece.
    #[inline(always)]
    pub(super) fn find(window: &Window, stops: impl Fn(i8x16) -> i8x16) -> Self {
        let sixteen = |from: usize| {
            stops(i8x16::from(std::array::from_fn(|at| window[from + at] as i8))).to_bitmask()
        };
        Self(sixteen(1) | sixteen(17) << 16)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<usize> {
        let at = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(at as usize + 1)
    }
}

#[inline(always)]
pub(super) fn splat(byte: u8) -> i8x16 {
    i8x16::splat(byte as i8)
}

#[inline(always)]
pub(super) fn is_separator(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

#[inline(always)]
pub(super) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}
