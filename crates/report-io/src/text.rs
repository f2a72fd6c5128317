//! Showing and comparing text that came from the input.

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt};
use unicode_normalization::UnicodeNormalization;

use crate::Notes;

/// Whether `c` could move the cursor, or reorder the text around it.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with control characters spelled out, as `\n` or `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let spell =
        |c: char| if is_control(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect::<String>().into()
}

pub(crate) fn clip(text: &str, characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// The text as a message cites it.
pub fn quote(text: &str) -> String {
    format!("`{}`", clip(text, 60))
}

/// `1 sale`, `2 sales`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let start = usize::from(text.starts_with('-'));
    let mut end = text.find('.').unwrap_or(text.len());
    while end > start + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// Whether two texts differ at most in letter case.
pub(crate) fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || !(a.is_ascii() && b.is_ascii()) && fold(a) == fold(b)
}

pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfkc().flat_map(char::to_lowercase).collect()
    }
}

/// The characters that a reader takes in.
fn seen(text: &str) -> impl Iterator<Item = char> {
    let unseen = |c: char| {
        c.is_whitespace() || is_control(c) || matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}')
    };
    text.trim_end_matches('.').chars().filter(move |&c| !unseen(c))
}

/// Whether a reader would take two texts for one.
pub(crate) fn look_alike(a: &str, b: &str) -> bool {
    seen(a).flat_map(char::to_lowercase).eq(seen(b).flat_map(char::to_lowercase))
}

/// Finds names that a reader would take for one: they differ only in case, spacing, invisible
/// characters or a final full stop.
#[derive(Debug)]
pub struct Lookalikes {
    noun: &'static str,
    spellings: HashMap<String, Vec<Box<str>>>,
}

impl Lookalikes {
    pub fn new(noun: &'static str) -> Self {
        Self { noun, spellings: HashMap::new() }
    }

    /// Warns if `name` is new and resembles an earlier one.
    pub fn check(&mut self, name: &str, line: u64, notes: &mut Notes) {
        let key = seen(&fold(name)).collect();
        let spellings = self.spellings.entry(key).or_default();
        if let Err(place) = spellings.binary_search_by(|known| (**known).cmp(name)) {
            if let Some(other) = spellings.first() {
                notes.warn("similar-names", line, || {
                    let (noun, name, other) = (self.noun, quote(name), quote(other));
                    format!(
                        "{noun} {name} and {other} are counted apart; if they are one, spell them \
                         alike"
                    )
                });
            }
            spellings.insert(place, name.into());
        }
    }
}
