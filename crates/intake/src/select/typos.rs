//! Finding a filter's value that matches no row because it is mistyped.

use std::collections::BTreeMap;

use crate::notes::Notes;
use crate::question::Question;
use crate::text::{fold, nearest, quote};
use crate::warning;

/// What each condition has met, by the option as it was typed.
#[derive(Debug, Default)]
pub(crate) struct Typos(BTreeMap<String, Met>);

/// Of two, the lesser is kept.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Met {
    Match,
    /// A cell that is near its value, and the option with that cell in place of the value.
    Near(String, [String; 2]),
}

impl Typos {
    pub(super) fn note_match(&mut self, option: &str) {
        self.note(option, Met::Match);
    }

    pub(super) fn note_miss(
        &mut self,
        option: impl FnOnce() -> String,
        value: &str,
        cell: &str,
        mended: impl FnOnce() -> [String; 2],
    ) {
        if is_near(value, cell) {
            self.note(&option(), Met::Near(cell.to_owned(), mended()));
        }
    }

    fn note(&mut self, option: &str, met: Met) {
        if self.0.get(option).is_none_or(|before| met < *before) {
            self.0.insert(option.to_owned(), met);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(option, met)| self.note(&option, met));
    }

    pub(crate) fn ask(&self, notes: &mut Notes) {
        for (option, met) in &self.0 {
            if let Met::Near(cell, mended) = met {
                let text = format!("no row has the value of {option}; is {} meant?", quote(cell));
                let mut question = Question::new(warning::SIMILAR_VALUE, text);
                // A condition is only a part of a rule of pay, which the user must correct.
                if mended[0] != "--pay" {
                    question = question.answer("yes", mended.clone());
                }
                notes.ask_about(option, None, question.or_allow("no"));
            }
        }
    }
}

/// `Lsot` and `Closed Lost` are near `Lost`, and `01` is near `1`. `Q2` is not near `Q1`.
fn is_near(value: &str, cell: &str) -> bool {
    let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
    if !value.contains(char::is_alphabetic) {
        return value.parse::<f64>().is_ok_and(|number| cell.parse() == Ok(number));
    }
    let is_word = || fold(cell).split(|c: char| !c.is_alphanumeric()).any(|it| it == fold(value));
    let is_typo = || value.len().abs_diff(cell.len()) < 4 && nearest(value, [cell]).is_some();
    digits(value) == digits(cell) && (value.len() > 2 && is_word() || is_typo())
}
