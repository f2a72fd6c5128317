//! The leaves of the grammars: blanks, words, integers and line ends.
//!
//! Nearly all parsing time is spent here, so the common ASCII case is read eight bytes at a time.

use nom::Parser;
use nom::character::complete::{digit1, one_of};
use nom::combinator::opt;

use crate::error::{Expected, Mismatch, Parsed, mismatch};

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = 0x80 * ONES;

/// Whether `c` separates fields: a space, tab, no-break space, or the byte-order mark and
/// Ctrl-Z that editors put around a file.
#[inline]
pub fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}' | '\u{202f}' | '\u{feff}' | '\u{1a}')
}

#[inline]
pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// NUL ends a word and starts nothing, so the zeros left by a crash never become part of an id.
#[inline]
pub(crate) fn ends_word(c: char) -> bool {
    is_blank(c) || is_line_end(c) || c == '\0'
}

/// The bytes that nearly every word ends at.
#[inline(always)]
fn is_usual_end(byte: u8) -> bool {
    byte == b' ' || byte == b'\n' || byte == b'\r'
}

#[inline(always)]
pub(crate) fn at_word_end(input: &str) -> bool {
    input.bytes().next().is_none_or(is_usual_end) || input.starts_with(ends_word)
}

#[inline(always)]
pub(crate) fn at_line_end(input: &str) -> bool {
    matches!(input.as_bytes(), [] | [b'\n' | b'\r', ..])
}

#[inline(always)]
pub(crate) fn skip_blanks(input: &str) -> &str {
    // As signed bytes, all that is not ASCII is below the space too.
    let solid = |byte: u8| byte as i8 > b' ' as i8;
    if let &[first, second, ..] = input.as_bytes() {
        if first == b' ' && solid(second) {
            return &input[1..];
        }
        if solid(first) || first == b'\n' || first == b'\r' {
            return input;
        }
    }
    &input[input.len() - skip_any_blanks(input).len()..]
}

#[cold]
fn skip_any_blanks(input: &str) -> &str {
    input.trim_start_matches(is_blank)
}

/// `blanks = *blank`
#[inline(always)]
pub fn blanks(input: &str) -> Parsed<'_, ()> {
    Ok((skip_blanks(input), ()))
}

/// `end-of-line = blanks (CRLF / LF / CR / end of input)`
#[inline(always)]
pub fn end_of_line(input: &str) -> Parsed<'_, ()> {
    if let [b'\n', ..] = input.as_bytes() {
        return Ok((&input[1..], ()));
    }
    let input = skip_blanks(input);
    match input.as_bytes() {
        [b'\r', b'\n', ..] => Ok((&input[2..], ())),
        [b'\r' | b'\n', ..] => Ok((&input[1..], ())),
        [] => Ok((input, ())),
        _ => mismatch(input, Expected::EndOfLine),
    }
}

/// `word = 1*(any character but a blank, a line end or NUL)`
#[inline(always)]
pub fn word(input: &str) -> Parsed<'_, &str> {
    let mut length = 0;
    while let Some(eight) = eight_bytes(input, length) {
        // Flags bytes outside `!`..=DEL. Borrows only spoil the flags after the first.
        let unusual = (eight.wrapping_sub(0x21 * ONES) | eight) & HIGH_BITS;
        if unusual != 0 {
            length += unusual.trailing_zeros() as usize / 8;
            if length > 0 && is_usual_end(input.as_bytes()[length]) {
                return Ok((&input[length..], &input[..length]));
            }
            break;
        }
        length += 8;
    }
    match input.split_at(plain_word_length(input)) {
        ("", _) => mismatch(input, Expected::Other),
        (word, rest) => Ok((rest, word)),
    }
}

#[cold]
fn plain_word_length(input: &str) -> usize {
    input.find(ends_word).unwrap_or(input.len())
}

/// The length of the text before an ASCII `delimiter` or a line end. Cells are too short for
/// `memchr` to pay.
#[inline(always)]
pub(crate) fn length_until(delimiter: u8, input: &str) -> usize {
    let stops = |byte: u8| byte == delimiter || byte == b'\n' || byte == b'\r';
    let mut length = 0;
    while let Some(eight) = eight_bytes(input, length) {
        // Flags the delimiter, and every control character up to CR.
        let zeroed = eight ^ (u64::from(delimiter) * ONES);
        let flags =
            (zeroed.wrapping_sub(ONES) | eight.wrapping_sub(0x0e * ONES)) & !eight & HIGH_BITS;
        if flags != 0 {
            length += flags.trailing_zeros() as usize / 8;
            if stops(input.as_bytes()[length]) {
                return length;
            }
            break;
        }
        length += 8;
    }
    length + input.as_bytes()[length..].iter().take_while(|&&byte| !stops(byte)).count()
}

/// `integer = ["-" / "+"] 1*digit`, as a whole word that fits 64 bits.
#[inline(always)]
pub fn integer(input: &str) -> Parsed<'_, i64> {
    if let Some((mut length, mut value)) = leading_digits(input) {
        // Eighteen digits cannot overflow.
        if length == 8 {
            while let (..18, Some(digit @ b'0'..=b'9')) = (length, input.as_bytes().get(length)) {
                value = value * 10 + i64::from(digit - b'0');
                length += 1;
            }
        }
        if input.as_bytes().get(length).is_some_and(|&byte| is_usual_end(byte)) {
            return Ok((&input[length..], value));
        }
    }
    // Taken apart, the result stays in registers, and a value that nobody uses is not computed.
    let (rest, value) = plain_integer(input)?;
    Ok((&input[input.len() - rest.len()..], value))
}

#[cold]
fn plain_integer(input: &str) -> Parsed<'_, i64> {
    let (rest, _) = (opt(one_of("-+")), digit1).parse(input)?;
    if !at_word_end(rest) {
        return mismatch(input, Expected::Other);
    }
    match input[..input.len() - rest.len()].parse() {
        Ok(value) => Ok((rest, value)),
        Err(_) => {
            Err(nom::Err::Failure(Mismatch { rest: input, expected: Expected::SmallerInteger }))
        }
    }
}

/// The number and value of up to eight leading digits.
#[inline(always)]
fn leading_digits(input: &str) -> Option<(usize, i64)> {
    let digits = eight_bytes(input, 0)? ^ (0x30 * ONES);
    let others = (digits.wrapping_add(0x76 * ONES) | digits) & HIGH_BITS;
    let length = others.trailing_zeros() / 8;
    let digits = digits.checked_shl(64 - 8 * length)?;
    // Neighbours combine into pairs, fours, then all eight.
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some((length as usize, (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64))
}

#[inline(always)]
fn eight_bytes(input: &str, from: usize) -> Option<u64> {
    input.as_bytes().get(from..)?.first_chunk().copied().map(u64::from_le_bytes)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 5000, ..Default::default() })]

        #[test]
        fn tuned_word_is_the_plain_one(text in "[!-~]{0,20}[ -\"\t\r\n\0\u{1a}\u{1b}\u{7f}\u{a0}é東]{0,4}.{0,9}") {
            let (expected, rest) = text.split_at(plain_word_length(&text));
            prop_assert_eq!(word(&text).ok(), (!expected.is_empty()).then_some((rest, expected)));
        }

        #[test]
        fn tuned_integer_is_the_plain_one(text in "[-+]?[0-9]{0,21}[ \t\r\n/:,é\u{a0}]?[0-9 ]{0,9}") {
            prop_assert_eq!(integer(&text), plain_integer(&text));
        }

        #[test]
        fn tuned_search_is_the_plain_one(text in "[a+\\-\t¬東]{0,20}[,\r\n]?.{0,9}") {
            let plain = text.find([',', '\r', '\n']).unwrap_or(text.len());
            prop_assert_eq!(length_until(b',', &text), plain);
        }

        #[test]
        fn tuned_blanks_are_the_plain_ones(text in "[ \t\r\n\u{a0}\u{feff}!~é]{0,4}") {
            prop_assert_eq!(skip_blanks(&text), skip_any_blanks(&text));
        }
    }
}
