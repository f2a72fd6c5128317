//! The kinds that `--allow` takes.

use clap::Arg;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use intake::Kind;

/// The kinds of both tools that a settings file of version 1 may hold. Many no longer arise.
const STORED: &str = "\
    after-end changed-owner closed-demand day-fractions decimal-assumed different-roles
    discount-column double-negative empty-group encoding ended-at-midnight ended-early fractions
    long-handle long-wait machine merged-cells missing-weekdays mixed-currencies mixed-outcomes
    negative-pay no-agent no-end no-group no-quota no-rows no-time none-lost none-served
    not-positive open-deals order-total other-day other-table other-unit outbound outside-hours
    partial-period placeholder possible-total quota-period refund-column refund-rows
    repeated-file repeated-id repeated-rows repeated-sale rows-in-quotes same-region-name
    served-another-day served-assumed served-at-midnight served-before-joining share-column
    shared-name shared-order similar-names similar-value skipped still-waiting stray-date
    total-differs total-row uneven-row unknown-handles unknown-waits unused-option utc
    won-by-name zone-ignored";

/// Has `--allow` take a tool's own kinds, beside those that reading gives.
pub fn allowing(own: &'static [Kind]) -> impl FnOnce(Arg) -> Arg {
    move |arg| arg.value_parser(kind(own))
}

pub(super) fn kind(own: &'static [Kind]) -> impl TypedValueParser<Value = Kind> {
    let current = [own, intake::warning::KINDS].concat();
    let mut kinds = current.clone();
    kinds.extend(STORED.split_ascii_whitespace().map(Kind));
    kinds.sort_unstable();
    kinds.dedup();
    let value = |kind: &Kind| PossibleValue::new(kind.name()).hide(!current.contains(kind));
    PossibleValuesParser::new(kinds.iter().map(value)).try_map(move |name: String| {
        kinds.iter().copied().find(|kind| kind.name() == name).ok_or("there is no such kind")
    })
}
