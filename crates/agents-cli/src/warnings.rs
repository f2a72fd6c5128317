//! The kinds of warning that `agents` gives beside those of reading. Their names never change.

intake::kinds! {
    CANCELLED_ROWS = "cancelled-rows",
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

/// Drops the questions whose answers change amounts, and no number of sales.
pub fn withdraw_about_money(notes: &mut intake::Notes) {
    let value = intake::Kind(crate::roles::VALUE.name);
    let mark = intake::warning::DECIMAL_ASSUMED;
    notes.withdraw(&[value, mark, DISCOUNT_COLUMN, FRACTIONS, QUANTITY_COLUMN, REFUND_COLUMN]);
    notes.withdraw(&[ORDER_REFUND, ORDER_TOTAL, SHARES_OVER]);
    // A column of shares is the answer to an order that stands under two agents.
    if notes.questions().iter().all(|question| question.kind == SHARE_COLUMN) {
        notes.withdraw(&[SHARE_COLUMN]);
    }
}
