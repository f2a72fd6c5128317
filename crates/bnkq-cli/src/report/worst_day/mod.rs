//! The worst day, if there is one beyond chance, and any outage.
//!
//! `day` finds each day's own opening hours, and `outlier` tests the lowest days against the others.
//! The cause of a bad day is an `outage`, or else what `causes` finds in its hours.

mod causes;
mod day;
mod outage;
mod outlier;

use intake::text::grouped;

use crate::clock::Stretch;
use crate::hours::Hour;
use crate::tally::{Details, STEP, Tally};
use day::{Day, level};
use outage::Outage;
use outlier::BadDay;

/// A sentence on the worst day, and one on the greatest outage of any other.
pub(super) fn sentences(tally: &Tally, details: &Details, has_waits: bool) -> Vec<String> {
    let days = details.timeline.dates().into_iter();
    let days = Vec::from_iter(days.filter_map(|(date, steps)| Day::new(date, &steps)));
    let writer = Writer { days: &days, tally, details };
    let bad = outlier::worst(&days).filter(|_| has_waits);
    let (own, others): (Vec<_>, Vec<_>) = outage::all(&days)
        .partition(|outage| bad.as_ref().is_some_and(|bad| bad.day.date == outage.day.date));

    let worst = bad.map(|bad| {
        let cause = own.first().map(|outage| format!("It had {}.", writer.outage(outage)));
        format!("{}. {}", writer.verdict(&bad), cause.unwrap_or_else(|| writer.causes(&bad)))
    });
    let lost = |outage: &Outage<'_>| outage.usual - outage.arrived;
    let greatest = others.iter().max_by(|a, b| lost(a).total_cmp(&lost(b)));
    let other = greatest
        .map(|outage| format!("{} had {}.", writer.date(outage.day), writer.outage(outage)));
    worst.into_iter().chain(other).collect()
}

struct Writer<'a> {
    days: &'a [Day],
    tally: &'a Tally,
    details: &'a Details,
}

impl Writer<'_> {
    fn verdict(&self, BadDay { day, others, own, usual }: &BadDay<'_>) -> String {
        // A lower day may be a small one, or usual for its weekday.
        let has_lower = self.days.iter().any(|other| level(other.whole()) < level(day.whole()));
        let verdict = if has_lower { "an unusually bad day" } else { "the worst day" };
        let [own, usual, whole] =
            [*own, *usual, day.whole()].map(|joined| format!("{:.0}%", level(joined) * 100.0));
        format!(
            "{} was {verdict}: {own} in target{}, against {usual} in the same hours of {}",
            self.date(day),
            if own == whole { "" } else { " while it was open" },
            called(day, others),
        )
    }

    fn causes(&self, BadDay { day, others, .. }: &BadDay<'_>) -> String {
        let calendar = self.details.wanted.calendar;
        let step_of = |second: u32| (calendar.seconds_into_day(second) / STEP) as usize;
        let is_open = |hour: &Hour| {
            let mut seconds = (hour.first_second()..hour.last_second()).step_by(STEP as usize);
            seconds.any(|second| day.is_open[step_of(second)])
        };
        let mut hours = Vec::from_iter(Hour::all().filter(is_open));
        hours.sort_by_key(|hour| step_of(hour.last_second()));
        causes::sentence(
            day.date,
            others.iter().map(|other| other.date),
            hours,
            self.tally,
            self.details,
        )
    }

    fn outage(&self, Outage { day, others, steps, arrived, usual }: &Outage<'_>) -> String {
        let day_starts = self.details.wanted.calendar.day_starts.map_or(0, |time| time.seconds());
        let [start, end] = [steps.start, steps.end].map(|step| day_starts + step as u32 * STEP);
        let stretch = Stretch { start, end };
        format!(
            "what looks like an outage: {} arrived from {} to {}, against {} on {}",
            if *arrived > 0.0 { format!("only {}", grouped(arrived)) } else { "nobody".into() },
            stretch.start_clock(),
            stretch.end_clock(),
            grouped(usual.round()),
            called(day, others),
        )
    }

    fn date(&self, day: &Day) -> String {
        let is_one_year = self.days.iter().all(|other| other.date.year() == day.date.year());
        day.date.strftime(if is_one_year { "%a %-d %b" } else { "%a %-d %b %Y" }).to_string()
    }
}

/// The words for the `others` with which a day is compared.
fn called(day: &Day, others: &[&Day]) -> String {
    let are_alike = others.iter().all(|other| other.date.weekday() == day.date.weekday());
    day.date.strftime(if are_alike { "other %As" } else { "the other days" }).to_string()
}
