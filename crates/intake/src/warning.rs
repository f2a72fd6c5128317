//! The kinds of question and warning. Their names are in JSON reports and `--allow`, and never change.
//!
//! These are the kinds that reading gives. A tool declares its own with [`kinds!`](crate::kinds).

use std::fmt;

/// Kinds sort by name, which is the order of warnings about one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(pub &'static str);

/// Declares a constant for each kind of warning, and `KINDS`, the list of them.
#[macro_export]
macro_rules! kinds {
    ($($constant:ident = $name:literal,)*) => {
        $(pub const $constant: $crate::Kind = $crate::Kind($name);)*
        pub const KINDS: &[$crate::Kind] = &[$($constant,)*];
    };
}

kinds! {
    DATE_ORDER = "date-order",
    DECIMAL_ASSUMED = "decimal-assumed",
    DIFFERENT_ROLES = "different-roles",
    ENCODING = "encoding",
    MERGED_CELLS = "merged-cells",
    MIXED_CURRENCIES = "mixed-currencies",
    MIXED_OUTCOMES = "mixed-outcomes",
    NEW_VALUE = "new-value",
    NO_HEADER = "no-header",
    NO_ROWS = "no-rows",
    NO_TIME = "no-time",
    OTHER_SHEET = "other-sheet",
    OTHER_TABLE = "other-table",
    PARTIAL_PERIOD = "partial-period",
    PLACEHOLDER = "placeholder",
    POSSIBLE_TOTAL = "possible-total",
    REFUND_ROWS = "refund-rows",
    REPEATED_ID = "repeated-id",
    REPEATED_ROWS = "repeated-rows",
    ROWS_IN_QUOTES = "rows-in-quotes",
    SHARED_NAME = "shared-name",
    SIMILAR_VALUE = "similar-value",
    SKIPPED = "skipped",
    SUMMED_ROWS = "summed-rows",
    TOTAL_DIFFERS = "total-differs",
    UNEVEN_ROW = "uneven-row",
    UNKNOWN_OUTCOMES = "unknown-outcomes",
    UNUSED_OPTION = "unused-option",
    UTC = "utc",
    ZONE_IGNORED = "zone-ignored",
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Whether it is about how a column is written, so that a count of rows would add nothing.
    pub(crate) fn is_said_once(self) -> bool {
        self == ZONE_IGNORED
    }
}

/// One kind of warning, with its first place and its count.
#[derive(Clone, Debug)]
pub struct Warning {
    pub kind: Kind,
    pub message: String,
    pub count: u64,
    pub file: Option<String>,
    pub line: Option<u64>,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message)?;
        if self.count > 1 && self.kind != SKIPPED {
            write!(f, " (first of {})", self.count)?;
        }
        Ok(())
    }
}
