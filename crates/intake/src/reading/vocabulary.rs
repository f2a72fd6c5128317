//! The words in which a column says what its rows are. Each tool has its own, as data.

use crate::warning::Kind;
use crate::words::{Heading, NEGATIONS, NO, Terms, YES};

#[derive(Debug)]
pub struct Vocabulary {
    /// With `--allow`, it counts the rows as they are written.
    pub kind: Kind,
    pub effect: Effect,
    /// What the good rows are, as in `are sales`.
    pub counted: &'static str,
    /// Whether a column under its headers must say which rows count, as `Status` must. `Type` need
    /// not, so a word that we do not know is in doubt there only beside one that we do.
    pub is_decisive: bool,
    /// The words of such a header, and those that may stand beside them, as in `Order Status`.
    pub headers: Terms,
    pub subjects: Terms,
    /// Headers under which yes is good, and those under which it is bad.
    pub good_if_yes: Terms,
    pub bad_if_yes: Terms,
    /// The values of each [`Verdict`].
    pub sure: Terms,
    pub good: Terms,
    pub pending: Terms,
    pub bad: Terms,
    /// Bad too, unless another column says `Won`: some exports keep a won deal's last stage.
    pub early: Terms,
    pub refund: Terms,
    /// Those of the bad values, and of the headers, that say that a sale was given back.
    pub refunded: Terms,
}

/// What becomes of a row that is not good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    LeftOut,
    /// It counts, as a visit that was not served.
    Unserved,
}

/// What a value says of its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Good, and what is pending beside it is not: `Won`.
    Sure,
    Good,
    /// Not yet good, which may or may not count: `On hold`.
    Pending,
    Bad,
    Refund,
    Unknown,
    Empty,
}

impl Effect {
    /// The option by which the user names the good rows.
    pub(crate) fn option(self) -> &'static str {
        match self {
            Self::LeftOut => "--where",
            Self::Unserved => "--served-if",
        }
    }
}

impl Verdict {
    pub(crate) fn is_good(self) -> bool {
        matches!(self, Self::Sure | Self::Good)
    }

    pub(crate) fn is_known(self) -> bool {
        !matches!(self, Self::Unknown | Self::Empty)
    }

    pub(crate) fn fails(self) -> bool {
        matches!(self, Self::Pending | Self::Bad)
    }
}

impl Vocabulary {
    pub fn verdict(&self, heading: &Heading, text: &str) -> Verdict {
        let value = Heading::new(text);
        let (is_yes, is_no) = (value.is_exactly(YES), text.is_empty() || value.is_exactly(NO));
        if (is_yes || is_no) && heading.is(self.good_if_yes) {
            return if is_yes { Verdict::Sure } else { Verdict::Bad };
        }
        if (is_yes || is_no) && heading.is(self.bad_if_yes) {
            return if is_yes { Verdict::Bad } else { Verdict::Good };
        }
        let lists = [
            (self.bad, Verdict::Bad),
            (self.early, Verdict::Bad),
            (self.refund, Verdict::Refund),
            (self.pending, Verdict::Pending),
            (self.sure, Verdict::Sure),
            (self.good, Verdict::Good),
        ];
        match lists.into_iter().find(|&(terms, _)| value.says_only(terms)) {
            Some((_, verdict)) => verdict,
            None if text.is_empty() => Verdict::Empty,
            None => self.verdict_of_phrase(&value),
        }
    }

    /// Whether a value says that its row fell through, and not just that it is not yet good.
    pub(crate) fn undoes(&self, heading: &Heading, text: &str) -> bool {
        self.verdict(heading, text) == Verdict::Bad
            && !heading.is(self.good_if_yes)
            && !Heading::new(text).has(self.early)
    }

    /// `Lost to a rival` is lost, but `Waiting for payment` is not paid.
    fn verdict_of_phrase(&self, value: &Heading) -> Verdict {
        let is_bad = value.has(self.bad) || value.has(self.early);
        if value.has(NEGATIONS) || value.has(self.sure) {
            Verdict::Unknown
        } else if is_bad && self.is_decisive && !value.has(self.good) {
            Verdict::Bad
        } else if is_bad || value.has(self.pending) || value.has(self.refund) {
            Verdict::Pending
        } else {
            Verdict::Unknown
        }
    }
}
