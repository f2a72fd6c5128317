//! What exists only for speed. Nothing here defines a format.
//!
//! A shortcut reads the usual spelling of a line or a token, and returns `None` for any other,
//! which leaves it to the nom rule. Tests hold each one equal to its plain counterpart.

pub(crate) mod amount;
pub(crate) mod line_ends;
pub(crate) mod queue;
pub(crate) mod row_ends;
pub(crate) mod sales;
#[cfg(test)]
mod samples;
pub(crate) mod time;
pub(crate) mod token;
mod window;

use crate::error::Parsed;

/// What a shortcut read from `input`, or else what the plain rule reads.
#[inline(always)]
pub(crate) fn or_plain<'a, T>(
    shortcut: Option<(&'a str, T)>,
    input: &'a str,
    plain: impl FnOnce(&'a str) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    if let Some(read) = shortcut {
        return Ok(read);
    }
    // Taken apart, the result stays in registers, and a value that nobody uses is not computed.
    let (rest, value) = out_of_line(input, plain)?;
    Ok((rest, value))
}

#[cold]
#[inline(never)]
fn out_of_line<'a, T>(
    input: &'a str,
    plain: impl FnOnce(&'a str) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    plain(input)
}
