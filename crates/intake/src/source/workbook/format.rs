//! What a number format says of its numbers: that they are dates, times, money or per cents.

use std::collections::HashMap;

use record_parse::cell::parse_amount;

use super::time::{Epoch, length};
use crate::problem::Problem;
use crate::source::cell::{Cell, PER_CENT};
use crate::text::clip;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum NumberFormat {
    #[default]
    Number,
    /// With its sign or code.
    Money(String),
    PerCent,
    /// A code that is shown with zeros before it, with its format such as `0000`.
    Padded(String),
    /// A date, a time of day, or both.
    Moment,
    /// Elapsed time, such as `[h]:mm`.
    Length,
}

impl NumberFormat {
    /// The format of each style, from its id and the formats that the workbook spells out.
    pub(super) fn of_styles(
        ids: &[u32],
        spelled_out: &HashMap<u32, Self>,
    ) -> Result<Vec<Self>, Problem> {
        Ok(ids
            .iter()
            .map(|id| spelled_out.get(id).cloned().unwrap_or(Self::built_in(*id)))
            .collect())
    }

    /// A format that the workbook numbers but does not spell out.
    ///
    /// Numbers 5 to 8, 42 and 44 show the currency of whoever opens the file, so they name none.
    fn built_in(id: u32) -> Self {
        match id {
            14..=22 | 27..=36 | 45 | 47 | 50..=58 => Self::Moment,
            9 | 10 => Self::PerCent,
            46 => Self::Length,
            _ => Self::Number,
        }
    }

    /// A format such as `#,##0.00 "€"`.
    pub(super) fn of_code(code: &str) -> Self {
        let FormatSection { bare, shown, brackets } = FormatSection::first(code);
        let letters = bare.to_ascii_lowercase().replace("general", "");
        let letters = letters.replace("e+", "").replace("e-", "");
        let has_digits = letters.contains('#') || letters.contains("0.0");
        let has_date_letters = letters.contains(['y', 'm', 'd', 'h', 's', 'b', 'e', 'g']);
        if brackets.iter().any(|inside| is_elapsed(inside)) {
            Self::Length
        } else if !has_digits && (has_date_letters || letters.contains("aaa")) {
            Self::Moment
        } else if code.len() > 1 && code.bytes().all(|byte| byte == b'0') {
            Self::Padded(code.to_owned())
        } else if bare.contains('%') {
            Self::PerCent
        } else {
            let tagged = brackets.iter().find_map(|inside| tagged_currency(inside));
            tagged.or_else(|| currency_in(&shown)).map_or(Self::Number, Self::Money)
        }
    }

    pub(super) fn sign(&self) -> Option<&str> {
        match self {
            Self::Money(sign) | Self::Padded(sign) => Some(sign),
            Self::PerCent => Some(PER_CENT),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn cell(&self, value: f64, epoch: Epoch) -> Cell<&str> {
        match self {
            Self::Number | Self::Money(_) | Self::PerCent | Self::Padded(_) => {
                Cell::Number { value, sign: self.sign() }
            }
            Self::Moment => epoch.moment(value),
            Self::Length => length(value),
        }
    }
}

/// One of the parts that `;` separates in a format.
#[derive(Default)]
struct FormatSection {
    /// What is not quoted, escaped or in brackets.
    bare: String,
    /// That, with what is quoted or escaped.
    shown: String,
    brackets: Vec<String>,
}

impl FormatSection {
    /// The part for positive numbers.
    fn first(code: &str) -> Self {
        let mut section = Self::default();
        let mut chars = code.chars();
        while let Some(c) = chars.next() {
            match c {
                ';' => break,
                '"' => section.shown.extend(chars.by_ref().take_while(|&c| c != '"')),
                '\\' => section.shown.extend(chars.next()),
                '[' => section.brackets.push(chars.by_ref().take_while(|&c| c != ']').collect()),
                // Padding: `_€` is a gap as wide as a euro sign, and shows none.
                '_' | '*' => section.shown.extend(chars.next().map(|_| ' ')),
                _ => {
                    section.bare.push(c);
                    section.shown.push(c);
                }
            }
        }
        section
    }
}

fn is_elapsed(inside: &str) -> bool {
    let is_all = |unit: char| inside.chars().all(|c| c.eq_ignore_ascii_case(&unit));
    !inside.is_empty() && ['h', 'm', 's'].into_iter().any(is_all)
}

/// The `CHF` of `[$CHF-807]`. `[$-409]` is a language alone.
fn tagged_currency(inside: &str) -> Option<String> {
    let sign = inside.strip_prefix('$')?.split('-').next()?.trim();
    (!sign.is_empty()).then(|| currency_in(sign).unwrap_or_else(|| clip(sign, 12).into_owned()))
}

/// The first word or sign that would be a currency in a cell of text, spelled as it is there.
pub(super) fn currency_in(text: &str) -> Option<String> {
    let text = text.replace('￥', "¥");
    let words = text.split(|c: char| !c.is_alphabetic() && c != '$');
    let signs = text.matches(|c: char| !c.is_alphanumeric());
    words
        .chain(signs)
        .find_map(|word| Some(parse_amount(&format!("1 {word}")).ok()?.currency()?.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_currency_is_what_the_format_shows() {
        for (code, currency) in [
            ("[$€-407]#,##0.00", "€"),
            ("[$¥-411]#,##0", "¥"),
            ("\"￥\"#,##0", "¥"),
            ("$#,##0.00_);[Red]($#,##0.00)", "$"),
            ("[$$-409]0", "$"),
            ("[$CHF-807] #,##0.00", "CHF"),
            ("[$лв.-402]0", "лв."),
            ("#,##0.00\\ [$€-x-euro2]", "€"),
            ("_-* #,##0.00\\ \"€\"_-;\\-* #,##0.00\\ \"€\"_-;_-* \"-\"??\\ \"€\"_-;_-@_-", "€"),
            ("\"R$\"\\ #,##0.00", "R$"),
            ("0\\ \\U\\S\\D", "USD"),
            ("#,##0.00 EUR", "EUR"),
            ("0,\"k€\"", "€"),
            ("\\£0", "£"),
        ] {
            assert_eq!(NumberFormat::of_code(code), NumberFormat::Money(currency.into()), "{code}");
        }
    }

    #[test]
    fn other_formats_are_numbers_dates_or_lengths() {
        let numbers = "General|[$-409]0.00|#,##0.00\\ _€|0 \"days\"|0E+00|0\"%\"|@|0;h|\\d0|";
        let moments = "yyyy-mm-dd|[$-F400]h:mm:ss\\ AM/PM|mm:ss.00|h:mm:00|[$-411]ggge|aaa|D/M";
        let lengths = "[h]:mm:ss|[MM]:SS|[$-409][ss].00";
        for (codes, format) in [
            (numbers, NumberFormat::Number),
            ("0%|[Red]0.0\\ %", NumberFormat::PerCent),
            (moments, NumberFormat::Moment),
            (lengths, NumberFormat::Length),
        ] {
            codes
                .split('|')
                .for_each(|code| assert_eq!(NumberFormat::of_code(code), format, "{code}"));
        }
    }
}
