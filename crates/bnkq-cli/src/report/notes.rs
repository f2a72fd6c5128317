//! The definitions of those figures that a report shows.

use intake::text::{count, grouped, listed, quote};
use report_io::sheet::Value;

use super::contents::Report;
use super::figures::{ENOUGH, Figures, ratio};
use super::measures::{
    IN_TARGET, LEAVE_RATE, LEFT_AT_ONCE, LEFT_CLOSED, MEAN_HANDLE, MEDIAN_WAIT, P90_WAIT, length,
};
use crate::tally::AT_ONCE;

pub(super) fn of(report: &Report<'_>) -> Vec<String> {
    let target = length(report.settings.target);
    let short_leave = length(report.settings.short_leave);
    let definitions = [
        (
            IN_TARGET,
            format!(
                "In target: the share served within {target}, of those served with a known wait \
                 and those who left."
            ),
        ),
        (MEDIAN_WAIT, "Median: half waited no longer.".into()),
        (P90_WAIT, "P90 wait: nine in ten waited no longer.".into()),
        (LEAVE_RATE, "Leave rate: those who left, over those served and those who left.".into()),
        (
            LEFT_AT_ONCE,
            format!("Left at once: in less than {short_leave}; they count in neither rate."),
        ),
        (
            LEFT_CLOSED,
            "Left closed: came and left outside the opening hours; they count in neither rate."
                .into(),
        ),
        (MEAN_HANDLE, "Mean handle: how long a service took.".into()),
    ];
    let definitions =
        definitions.into_iter().filter(|(measure, _)| measure.is_above_zero(&report.branch));
    let mut notes = Vec::from_iter(brief_leavers(&report.branch));
    notes.extend(definitions.map(|(_, definition)| definition));
    if report.tellers.iter().any(|teller| teller.per_hour.is_some()) {
        notes.push("Per hour: served, over the clock hours in which they served anyone.".into());
    }
    if report.tellers.iter().any(|teller| teller.pace.handle_ratio.is_some()) {
        let usual = match report.has_types {
            true => "the same kinds of service in their branch",
            false => "any service in their branch",
        };
        let among = if report.is_filtered { ", among the rows that pass the filters" } else { "" };
        notes.push(format!(
            "Handle ratio: a teller's Timed services, against the mean for {usual}{among}. 1 is usual."
        ));
        notes.push(standing_out(report));
    }
    if !report.missing_days.is_empty() {
        let days = report.missing_days.iter().map(|day| day.strftime("%a %-d %b %Y").to_string());
        notes.push(format!("The input has no rows for {}.", listed(days, 5)));
    }
    notes
}

/// The options that bear on the notes.
pub(super) fn hints(report: &Report<'_>) -> Vec<String> {
    let short_leave = brief_leavers(&report.branch)
        .map(|_| format!("--short-leave {AT_ONCE}s sets aside those who left so soon."));
    let has_ratios = report.tellers.iter().any(|teller| teller.pace.handle_ratio.is_some());
    let kinds = (has_ratios && !report.has_types)
        .then(|| "--column type=HEADER names the kinds of service.".into());
    let all = (hidden_marks(report) > 0).then(|| "-n all shows every teller.".into());
    [short_leave, kinds, all].into_iter().flatten().collect()
}

/// How many marked tellers are not in the table.
fn hidden_marks(report: &Report<'_>) -> usize {
    let shown = report.tellers.iter().filter(|teller| !teller.pace.marks.is_empty());
    report.marked_tellers - shown.count()
}

/// Says so if a fifth of those who gave up did so within seconds.
fn brief_leavers(all: &Figures) -> Option<String> {
    let brief =
        Some(all.patience.brief).filter(|&brief| brief >= ENOUGH && brief * 5 >= all.gave_up())?;
    let others = all.gave_up() - brief;
    Some(format!(
        "{} of the {} who gave up left in under {AT_ONCE} seconds. Without them, the \
         leave rate is {} in place of {}.",
        grouped(brief),
        grouped(all.gave_up()),
        Value::Share(ratio(others, all.served + others)?),
        LEAVE_RATE.value(all),
    ))
}

/// Says what a mark means, and that there are more of them than the table shows.
fn standing_out(report: &Report<'_>) -> String {
    if let Some(header) = &report.possible_type {
        return format!(
            "Nobody is marked as slower or faster, since the column {} could be the kind of \
             service, and a teller may only have the longer kinds.",
            quote(header)
        );
    }
    let others = match hidden_marks(report) {
        0 => String::new(),
        more => format!(" The table leaves out {}.", count(more as u64, "marked teller")),
    };
    match report.marked_tellers {
        0 => "No teller's pace differs notably from the usual beyond chance.".into(),
        _ => format!(
            "A teller is marked as slower, faster or with many short services only if that is beyond \
             chance, for the number and the kinds of their services.{others}"
        ),
    }
}
