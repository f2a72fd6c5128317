//! The kinds of warning. Their names are in JSON reports and `--allow`, and never change.

use std::fmt;

macro_rules! kinds {
    ($($kind:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Kind { $($kind,)* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }
        }
    };
}

// In the order of their names, which is the order of warnings about one line.
kinds! {
    AfterEnd = "after-end",
    DayFractions = "day-fractions",
    DecimalAssumed = "decimal-assumed",
    DifferentRoles = "different-roles",
    DoubleNegative = "double-negative",
    EmptyGroup = "empty-group",
    Encoding = "encoding",
    EndedEarly = "ended-early",
    LongWait = "long-wait",
    MergedCells = "merged-cells",
    MixedCurrencies = "mixed-currencies",
    MixedOutcomes = "mixed-outcomes",
    NoAgent = "no-agent",
    NoEnd = "no-end",
    NoGroup = "no-group",
    NoQuota = "no-quota",
    NoRows = "no-rows",
    NoTime = "no-time",
    NoneLost = "none-lost",
    NoneServed = "none-served",
    NotPositive = "not-positive",
    OpenDeals = "open-deals",
    OtherDay = "other-day",
    OtherTable = "other-table",
    OtherUnit = "other-unit",
    OutsideHours = "outside-hours",
    PartialPeriod = "partial-period",
    Placeholder = "placeholder",
    PossibleTotal = "possible-total",
    RepeatedFile = "repeated-file",
    RepeatedId = "repeated-id",
    RepeatedRows = "repeated-rows",
    RepeatedSale = "repeated-sale",
    RowsInQuotes = "rows-in-quotes",
    SameRegionName = "same-region-name",
    ServedAssumed = "served-assumed",
    ServedAtMidnight = "served-at-midnight",
    ServedBeforeJoining = "served-before-joining",
    SharedName = "shared-name",
    SimilarNames = "similar-names",
    SimilarValue = "similar-value",
    Skipped = "skipped",
    StillWaiting = "still-waiting",
    TotalDiffers = "total-differs",
    TotalRow = "total-row",
    UnevenRow = "uneven-row",
    UnknownHandles = "unknown-handles",
    UnknownWaits = "unknown-waits",
    UnusedOption = "unused-option",
    Utc = "utc",
    WonByName = "won-by-name",
    ZoneIgnored = "zone-ignored",
}

impl Kind {
    /// Whether it is about how a column is written, so that a count of rows would add nothing.
    pub(crate) fn is_said_once(self) -> bool {
        matches!(self, Self::Utc | Self::ZoneIgnored)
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
        if self.count > 1 && self.kind != Kind::Skipped {
            write!(f, " (first of {})", self.count)?;
        }
        Ok(())
    }
}
