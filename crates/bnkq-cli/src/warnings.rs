//! The kinds of warning that `bnkq` gives beside those of reading. Their names never change.

intake::kinds! {
    AFTER_END = "after-end",
    CLOSED_DEMAND = "closed-demand",
    ENDED_EARLY = "ended-early",
    LONG_HANDLE = "long-handle",
    LONG_WAIT = "long-wait",
    MACHINE = "machine",
    MISSING_WEEKDAYS = "missing-weekdays",
    NO_END = "no-end",
    NONE_SERVED = "none-served",
    OTHER_UNIT = "other-unit",
    OUTBOUND = "outbound",
    OUTSIDE_HOURS = "outside-hours",
    SERVED_ASSUMED = "served-assumed",
    SERVED_BEFORE_JOINING = "served-before-joining",
    STILL_WAITING = "still-waiting",
    STRAY_DATE = "stray-date",
    TWELVE_HOURS = "twelve-hours",
    UNKNOWN_HANDLES = "unknown-handles",
    UNKNOWN_WAITS = "unknown-waits",
}
