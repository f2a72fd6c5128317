//! The kinds of warning that `agents` gives beside those of reading. Their names never change.

intake::kinds! {
    CHANGED_TERMS = "changed-terms",
    DISCOUNT_COLUMN = "discount-column",
    EMPTY_GROUP = "empty-group",
    FRACTIONS = "fractions",
    MISSING_PAYROLL = "missing-payroll",
    NEGATIVE_PAY = "negative-pay",
    NO_AGENT = "no-agent",
    NO_QUOTA = "no-quota",
    NONE_LOST = "none-lost",
    NOT_POSITIVE = "not-positive",
    OPEN_DEALS = "open-deals",
    NO_TOTAL = "no-total",
    ORDER_IN_FULL = "order-in-full",
    ORDER_REFUND = "order-refund",
    ORDER_TOTAL = "order-total",
    PARTIAL_PAID_PERIOD = "partial-paid-period",
    QUOTA_PERIOD = "quota-period",
    REFUND_COLUMN = "refund-column",
    REPEATED_SALE = "repeated-sale",
    SAME_REGION_NAME = "same-region-name",
    SHARE_COLUMN = "share-column",
    SHARES_OVER = "shares-over",
    QUANTITY_COLUMN = "quantity-column",
    TWO_QUOTAS = "two-quotas",
    WON_BY_NAME = "won-by-name",
}

/// The questions whose answers change amounts, and no number of sales.
pub const ABOUT_MONEY: &[intake::Kind] = &[
    intake::Kind(crate::roles::VALUE.name),
    intake::warning::DECIMAL_ASSUMED,
    DISCOUNT_COLUMN,
    FRACTIONS,
    NO_TOTAL,
    ORDER_REFUND,
    ORDER_TOTAL,
    QUANTITY_COLUMN,
    REFUND_COLUMN,
    SHARE_COLUMN,
    SHARES_OVER,
];
