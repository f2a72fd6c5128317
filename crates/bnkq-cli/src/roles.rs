//! The jobs that the columns of a table of visits, or of events, can have.

pub use intake::layout::DATE;
use intake::layout::Unasked::{ByExactHeader, ByWords, Never};
use intake::layout::{Holds, Role};
use intake::words::terms;

use crate::words;

pub const TELLER: Role = Role {
    name: "teller",
    meaning: "who served",
    words: words::STAFF,
    unasked: ByWords,
    holds: Holds::Names,
};
pub const JOINED: Role = Role {
    name: "joined",
    meaning: "when a customer joined the queue",
    words: words::ARRIVALS,
    unasked: ByWords,
    holds: Holds::Times,
};
pub const SERVED: Role = Role {
    name: "served",
    meaning: "when service began",
    words: words::SERVICE_STARTS,
    unasked: ByWords,
    holds: Holds::Times,
};
pub const ENDED: Role = Role {
    name: "ended",
    meaning: "when a visit ended",
    words: words::ENDS,
    unasked: ByWords,
    holds: Holds::Times,
};
pub const WAIT: Role = Role {
    name: "wait",
    meaning: "how long a customer waited",
    words: words::WAITS,
    unasked: ByWords,
    holds: Holds::Lengths,
};
pub const HANDLE: Role = Role {
    name: "handle",
    meaning: "how long service took",
    words: words::HANDLE_TIMES,
    unasked: ByWords,
    holds: Holds::Lengths,
};
/// It changes what a visit is, so no header alone gives it.
pub const VISIT: Role = Role {
    name: "visit",
    meaning: "which visit a row belongs to",
    words: words::VISITS,
    unasked: Never,
    holds: Holds::Ids,
};

// How to group is the user's choice, so only these very headers do it unasked.
pub const BRANCH: Role = Role {
    name: "branch",
    meaning: "at which branch a visit was",
    words: terms("branch"),
    unasked: ByExactHeader,
    holds: Holds::Names,
};
pub const TYPE: Role = Role {
    name: "type",
    meaning: "what kind of service it was",
    words: terms("type"),
    unasked: ByExactHeader,
    holds: Holds::Names,
};

// A table of events has these in place of the times and lengths.
pub const CUSTOMER: Role = Role {
    name: "customer",
    meaning: "whose event it is",
    words: terms("customer ticket"),
    unasked: ByExactHeader,
    holds: Holds::Text,
};
pub const TIME: Role = Role {
    name: "time",
    meaning: "when an event was",
    words: terms("time"),
    unasked: ByExactHeader,
    holds: Holds::Times,
};

/// The roles that `--column` takes, the person first.
pub const ROLES: &[Role] =
    &[TELLER, CUSTOMER, TIME, JOINED, SERVED, WAIT, DATE, BRANCH, HANDLE, ENDED, TYPE, VISIT];
