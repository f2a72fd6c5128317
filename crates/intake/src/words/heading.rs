//! The words of a header or of a short cell, and what they say.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::headers::{CLOSED, ENDINGS, FALSE_ENDINGS, FILLERS, IDS, JOINERS};
use super::terms::Terms;

#[derive(Clone, Debug)]
pub struct Heading {
    /// The words run together, in lower case and without accents.
    text: String,
    words: Vec<Range<usize>>,
}

impl Heading {
    pub fn new(header: &str) -> Self {
        let mut spaced = String::new();
        let mut before = ' ';
        for c in end_of_path(header).nfkd().filter(|&c| !is_combining_mark(c)) {
            if c.is_uppercase() && before.is_lowercase() || c.is_numeric() != before.is_numeric() {
                spaced.push(' ');
            }
            match c {
                '#' => spaced.push_str(" no "),
                _ if c.is_alphanumeric() => spaced.extend(c.to_lowercase()),
                _ => spaced.push(' '),
            }
            before = c;
        }
        let mut heading = Self { text: String::new(), words: Vec::new() };
        for word in spaced.split_whitespace().flat_map(without_ending).filter(|it| !it.is_empty()) {
            heading.words.push(heading.text.len()..heading.text.len() + word.len());
            heading.text.push_str(word);
        }
        heading
    }

    pub fn has(&self, terms: Terms) -> bool {
        self.unopposed(terms).next().is_some()
    }

    /// Whether it has only the terms, apart from words that add nothing to a header.
    pub fn is(&self, terms: Terms) -> bool {
        self.consists_of(terms, "", is_idle)
    }

    /// Likewise, with any of the `subjects` beside them: `Order Status`.
    pub fn is_about(&self, terms: Terms, subjects: Terms) -> bool {
        self.consists_of(terms, subjects.any, is_idle)
    }

    /// Whether a value has only the terms, apart from its place in a list: `6 - Closed Won`.
    pub fn says_only(&self, terms: Terms) -> bool {
        self.consists_of(terms, CLOSED.any, |word| word.starts_with(char::is_numeric))
    }

    fn consists_of(&self, terms: Terms, others: &'static str, is_idle: fn(&str) -> bool) -> bool {
        let mut spans: Vec<_> = self.unopposed(terms).collect();
        let has_term = !spans.is_empty();
        spans.extend(self.matches(others).take_while(|_| has_term));
        let is_met = |word: &Range<usize>| {
            spans.iter().any(|span| span.start < word.end && word.start < span.end)
                || is_idle(&self.text[word.clone()])
        };
        has_term && self.words.iter().all(is_met)
    }

    /// The spans of the terms that no other word makes into something else.
    fn unopposed(&self, terms: Terms) -> impl Iterator<Item = Range<usize>> {
        self.matches(terms.any).filter(move |span| {
            self.matches(terms.unless)
                .all(|other| span.start <= other.start && other.end <= span.end)
        })
    }

    /// Whether it is one of the terms and no more.
    pub fn is_exactly(&self, terms: Terms) -> bool {
        is_among(&self.text, terms)
    }

    pub fn is_id(&self) -> bool {
        self.has(IDS)
    }

    /// Whether it heads the ids of one of these things: `Order`, `Order No.`, `Número de pedido`.
    pub fn is_id_of(&self, things: Terms) -> bool {
        let is_id = |word: &str| is_among(word, IDS) || is_among(word, JOINERS);
        self.matches(things.any).any(|span| self.words_outside(span).all(is_id))
    }

    /// Whether it heads the ids of what `names` heads: `Rep ID` beside `Sales Rep Name`.
    pub fn is_id_for(&self, names: &Self) -> bool {
        let (own, theirs) = (self.stem(), names.stem());
        self.is_id() && !names.is_id() && !own.is_empty() && theirs.ends_with(&own)
    }

    /// Whether they head two sides of one thing: `Start Date` and `Start Time`.
    pub fn goes_with(&self, other: &Self) -> bool {
        self.stem() == other.stem()
    }

    /// The words that matter, run together.
    pub(crate) fn stem(&self) -> String {
        self.words_outside(0..0).filter(|word| !is_idle(word)).collect()
    }

    fn words_outside(&self, span: Range<usize>) -> impl Iterator<Item = &str> {
        let outside =
            self.words.iter().filter(move |it| it.end <= span.start || it.start >= span.end);
        outside.map(|word| &self.text[word.clone()])
    }

    /// The span of each term that is found.
    fn matches(&self, terms: &'static str) -> impl Iterator<Item = Range<usize>> {
        terms.split_ascii_whitespace().filter_map(|term| self.find(term))
    }

    fn find(&self, term: &str) -> Option<Range<usize>> {
        let letters = term.trim_matches('*');
        if !self.text.contains(letters) {
            return None;
        }
        let mut spans = self.text.match_indices(letters).map(|(at, _)| at..at + letters.len());
        spans.find(|span| {
            (term.starts_with('*') || self.words.iter().any(|word| word.start == span.start))
                && (term.ends_with('*') || self.words.iter().any(|word| word.end == span.end))
        })
    }
}

/// What a path through a database's fields leads to: `order_id`, from `order_line/order_id/name`.
fn end_of_path(header: &str) -> &str {
    if header.contains(' ') || !header.contains("_id/") && !header.contains("_line/") {
        return header;
    }
    let is_label = |field: &&str| matches!(*field, "name" | "display_name" | "id" | "");
    header.rsplit('/').find(|field| !is_label(field)).unwrap_or(header)
}

fn is_among(word: &str, terms: Terms) -> bool {
    terms.any.split_ascii_whitespace().any(|term| term == word)
}

fn is_idle(word: &str) -> bool {
    [FILLERS, JOINERS, IDS].into_iter().any(|terms| is_among(word, terms))
}

/// `order` and `id`, from `orderid`.
fn without_ending(word: &str) -> [&str; 2] {
    let stem = ENDINGS.iter().find_map(|ending| word.strip_suffix(ending));
    match stem.filter(|_| !FALSE_ENDINGS.iter().any(|it| word.ends_with(it))) {
        Some(stem) => [stem, &word[stem.len()..]],
        None => [word, ""],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SELLERS: Terms =
        Terms { any: "salesperson salesrep* agent rep verkaufer*", unless: "team" };
    const AMOUNTS: Terms = Terms { any: "sales *umsatz*", unless: "tax" };
    const ORDERS: Terms = Terms { any: "order invoice sales pedido bestell*", unless: "" };

    #[test]
    fn terms_match_whole_words_however_they_are_joined() {
        for header in ["Sales Person", "SALES_REP_ID", "salesRep", "Verkäufername", "agentid"] {
            assert!(Heading::new(header).is(SELLERS), "{header}");
        }
        for header in ["Reply", "Agent Team", "Report"] {
            assert!(!Heading::new(header).has(SELLERS), "{header}");
        }
        assert!(Heading::new("Nettoumsatz (EUR)").is(AMOUNTS));
        assert!(!Heading::new("Sales Tax").has(AMOUNTS));
        assert!(!Heading::new("Amount paid").is_id());
    }

    #[test]
    fn ids_are_known_by_what_they_number() {
        for header in ["Order #", "ORDERNUMBER", "Nº de pedido", "Bestellnummer", "Invoice"] {
            assert!(Heading::new(header).is_id_of(ORDERS), "{header}");
        }
        assert!(Heading::new("order_line/order_id/name").is_id_of(ORDERS));
        assert!(!Heading::new("order_id/partner_id/name").is_id_of(ORDERS));
        for header in ["Order Date", "Order Line Number", "Number of orders", "Sales Rep ID"] {
            assert!(!Heading::new(header).is_id_of(ORDERS), "{header}");
        }
        let names = Heading::new("Sales Rep Name");
        assert!(Heading::new("Rep ID").is_id_for(&names));
        assert!(!Heading::new("Rep Phone Number").is_id_for(&names));
        assert!(!Heading::new("ID").is_id_for(&names));
    }
}
