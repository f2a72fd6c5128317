//! The jobs that the columns of a table of sales, or of a roster, can have.

use intake::layout::Unasked::{ByExactHeader, ByWords, Never};
use intake::layout::{Holds, Role};
use intake::words::terms;

use crate::words;

pub const AGENT: Role = Role {
    name: "agent",
    meaning: "who sold",
    words: words::SELLERS,
    unasked: ByWords,
    holds: Holds::Names,
};
pub const VALUE: Role = Role {
    name: "value",
    meaning: "what a sale is worth",
    words: words::AMOUNTS,
    unasked: ByWords,
    holds: Holds::Money,
};
pub const DATE: Role = Role {
    name: "date",
    meaning: "on which day a sale counts",
    words: words::CLOSINGS,
    unasked: ByWords,
    holds: Holds::Dates,
};
pub const QUOTA: Role = Role {
    name: "quota",
    meaning: "what the quota is",
    words: words::QUOTAS,
    unasked: ByWords,
    holds: Holds::Numbers,
};

// How to group is the user's choice, so only these very headers do it unasked.
pub const REGION: Role = Role {
    name: "region",
    meaning: "in which region an agent sells",
    words: terms("region"),
    unasked: ByExactHeader,
    holds: Holds::Names,
};
pub const SHIFT: Role = Role {
    name: "shift",
    meaning: "in which shift an agent sells",
    words: terms("shift"),
    unasked: ByExactHeader,
    holds: Holds::Names,
};
pub const TIME: Role = Role {
    name: "time",
    meaning: "at what time a sale was made",
    words: terms("time"),
    unasked: ByExactHeader,
    holds: Holds::Times,
};

pub const SALE: Role = Role {
    name: "sale",
    meaning: "which sale a row is",
    words: terms("sale"),
    unasked: ByExactHeader,
    holds: Holds::Ids,
};
/// The roster looks for its header itself, since a title above a table of sales may have it too.
pub const PERIOD: Role = Role {
    name: "period",
    meaning: "which period a quota is for",
    words: terms(""),
    unasked: Never,
    holds: Holds::Text,
};

// These change what a sale is, so no header alone gives them.
pub const ORDER: Role = Role {
    name: "order",
    meaning: "which order a row belongs to",
    words: words::ORDERS,
    unasked: Never,
    holds: Holds::Ids,
};
pub const QUANTITY: Role = Role {
    name: "quantity",
    meaning: "how many were sold",
    words: words::QUANTITIES,
    unasked: Never,
    holds: Holds::Numbers,
};
pub const ORDER_VALUE: Role = Role {
    name: "order-value",
    meaning: "what a whole order is worth",
    words: words::ORDER_TOTALS,
    unasked: Never,
    holds: Holds::Money,
};
pub const DISCOUNT: Role = Role {
    name: "discount",
    meaning: "what comes off the price",
    words: words::DISCOUNTS,
    unasked: Never,
    holds: Holds::Numbers,
};
pub const REFUND: Role = Role {
    name: "refund",
    meaning: "what was given back",
    words: words::REFUNDED_AMOUNTS,
    unasked: Never,
    holds: Holds::Numbers,
};
pub const ORDER_REFUND: Role =
    Role { name: "order-refund", meaning: "what was given back of a whole order", ..REFUND };
pub const SHARE: Role = Role {
    name: "share",
    meaning: "what the agent's share is",
    words: words::SHARES,
    unasked: Never,
    holds: Holds::Numbers,
};

/// The roles that `--column` takes, the person first.
pub const ROLES: &[Role] = &[
    AGENT,
    VALUE,
    REGION,
    SHIFT,
    SALE,
    TIME,
    DATE,
    ORDER,
    QUANTITY,
    ORDER_VALUE,
    DISCOUNT,
    REFUND,
    ORDER_REFUND,
    SHARE,
    QUOTA,
    PERIOD,
];

/// The column of `--rank`.
pub const TEAM: Role = Role {
    name: "rank",
    meaning: "who is ranked",
    words: terms(""),
    unasked: Never,
    holds: Holds::Names,
};

/// The agent, where the column of `--rank` has taken their role.
pub const MEMBER: Role = Role { name: "member", ..TEAM };
