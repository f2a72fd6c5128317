//! The form of a list of words.

/// Words for one thing, with blanks between them. Each is written without spaces
/// or accents, and matches whole words: `salesrep` is in `Sales Rep ID`. A `*` at either end stands
/// for the rest of a word.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub any: &'static str,
    /// Words that make it another thing, as `tax` does in `Sales Tax`.
    pub unless: &'static str,
}

/// Terms that no other word overrules.
pub const fn terms(any: &'static str) -> Terms {
    Terms { any, unless: "" }
}
