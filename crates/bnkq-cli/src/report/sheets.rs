//! The tables of figures.

use report_io::format::Medium;
use report_io::sheet::{Drawn, Sheet, SheetBuilder, Value};

use super::breakdown::BreakdownRow;
use super::contents::Report;
use super::figures::Figures;
use super::hours::HourFigures;
use super::measures::{self, ARRIVED, IN_TARGET, LEFT, LEFT_CLOSED, Measure, SERVED};
use super::tellers::TellerFigures;
use crate::settings::By;
use crate::tally::SHORT_SERVICE;

/// A page has only the main figures.
fn measures_for(medium: Medium) -> impl Iterator<Item = &'static Measure> {
    measures::ALL.iter().filter(move |measure| medium != Medium::Page || measure.usefulness >= 4)
}

impl Report<'_> {
    pub(super) fn is_by_hour(&self) -> bool {
        self.breakdown.is_none() && self.settings.is_by(By::Hour)
    }

    /// Without waits, the share in target would count only those who left.
    pub(super) fn has_waits(&self) -> bool {
        self.branch.wait.known > 0
    }

    pub(super) fn overall_sheet(&self, medium: Medium) -> Sheet<'_> {
        let mut sheet = Sheet::of("Overall", [&self.branch]);
        add_figures(&mut sheet, measures_for(medium), |_| true, |branch| branch);
        sheet.finish()
    }

    pub(super) fn change_sheet(&self, medium: Medium) -> Option<Sheet<'_>> {
        let previous = self.previous.as_ref()?;
        let before = &previous.branch;
        let now = &self.branch;
        // Here a figure takes a line, so a terminal has no more room than a page.
        let medium = if medium == Medium::Terminal { Medium::Page } else { medium };
        let measures = measures_for(medium)
            .filter(|measure| measure.is_above_zero(before) || measure.is_above_zero(now));
        let mut sheet = Sheet::of("Change", measures);
        sheet.names("Figure", |measure| Value::text(measure.heading));
        sheet.for_people("Now", |measure| measure.value(now)).usefulness(9);
        sheet.for_people("Before", |measure| measure.value(before));
        sheet.for_people("Change", |measure| measure.change(before, now)).deciding();
        sheet.note(format!("Before: {}.", previous.span));
        Some(sheet.finish())
    }

    pub(super) fn teller_sheet(&self, medium: Medium) -> Sheet<'_> {
        let mut sheet = Sheet::of("Tellers", &self.tellers);
        sheet.column("rank", "#", |row| Value::Count(row.rank as u64)).usefulness(9);
        sheet.column("teller", "Teller", |row| Value::text(&row.teller)).name();
        sheet.for_csv("peak", |row| row.peak.map(Value::text));
        sheet.for_people("Peak", |row| Some(Value::Text(row.peak?.clock()))).usefulness(7);
        // In a shared queue, those who leave have no teller, and arrivals only repeat the served.
        let repeats = self.tellers.iter().all(|row| row.figures.arrived == row.figures.served);
        let is_shown =
            |measure: &Measure| !(measure.is_of_waits() || repeats && measure.is(&ARRIVED));
        add_figures(&mut sheet, measures_for(medium), is_shown, |row| &row.figures);
        add_days(&mut sheet, self.days > 1, |row| row.days);
        sheet.for_csv("per_hour", |row| Some(Value::number(row.per_hour?, 2)));
        sheet.for_people("Per hour", |row| Some(Value::number(row.per_hour?, 1))).usefulness(5);
        if self.previous.is_some() {
            add_standing(&mut sheet);
        }
        add_pace(&mut sheet);
        add_left_closed(&mut sheet, |row| &row.figures);
        sheet.finish().with_chart("Served, by teller", &[(SERVED.heading, Drawn::Bars)])
    }

    pub(super) fn breakdown_sheet(&self, medium: Medium) -> Option<Sheet<'_>> {
        Some(Self::sheet_by(self.settings.breakdown()?, self.breakdown.as_ref()?, medium))
    }

    pub(super) fn sheet_by<'r>(keys: &[By], rows: &'r [BreakdownRow], medium: Medium) -> Sheet<'r> {
        let names: Vec<_> = keys.iter().map(|by| by.name()).collect();
        let mut sheet = Sheet::of(format!("By {}", names.join(" and ")), rows);
        if !keys.contains(&By::Weekday) {
            let weekday = |row: &&BreakdownRow| Some(Value::text(row.key.days.day?.strftime("%a")));
            sheet.for_people("Weekday", weekday).usefulness(7);
        }
        for (index, by) in keys.iter().enumerate() {
            let name = move |row: &&BreakdownRow| row.names.0[index].1.clone();
            if *by == By::Hour {
                sheet.for_csv("hour", name);
                sheet.names("Hour", |row| Some(Value::Text(row.key.hour?.clock())));
            } else {
                sheet.column(&by.name(), &format!("{by:?}"), name).name();
            }
        }
        let has_means = rows.iter().any(|row| row.days > 1);
        add_days(&mut sheet, has_means, |row| row.days as u64);
        if has_means {
            let mean = |row: &&BreakdownRow| Value::number(row.daily_arrivals(), 1);
            sheet.for_people("Arrived a day", mean).usefulness(8);
        }
        let is_by_teller = keys.contains(&By::Teller);
        let is_shown = |measure: &Measure| !(is_by_teller && measure.is_of_waits());
        add_figures(&mut sheet, measures_for(medium), is_shown, |row| &row.figures);
        let seen = |row: &&BreakdownRow| Value::Count(row.tellers_seen as u64);
        if is_by_teller {
            sheet.for_csv("tellers_seen", seen);
        } else {
            sheet.column("tellers_seen", "Tellers seen", seen).usefulness(7);
        }
        add_left_closed(&mut sheet, |row| &row.figures);
        if keys == [By::Day] { with_timeline(sheet.finish(), "day") } else { sheet.finish() }
    }

    pub(super) fn hour_sheet(&self, medium: Medium) -> Sheet<'_> {
        let is_whole = medium == Medium::Spreadsheet || self.is_by_hour();
        let rows = if is_whole { self.hours.iter().collect() } else { self.day_hours() };
        let most = rows.iter().map(|row| row.figures.arrived).max().unwrap_or(0);

        let mut sheet = Sheet::of("Hours", rows);
        sheet.for_csv("hour", |row| Value::text(row.hour));
        sheet.names("Hour", |row| Value::Text(row.hour.clock()));
        if self.days > 1 {
            let days = self.days as f64;
            let mean =
                move |row: &&HourFigures| Value::number(row.figures.arrived as f64 / days, 1);
            sheet.for_people("Arrived a day", mean).usefulness(7);
        }
        add_figures(&mut sheet, measures_for(medium), |_| true, |row| &row.figures);
        if medium == Medium::Terminal {
            let bar = move |row: &&HourFigures| Value::bar(row.figures.arrived, most);
            sheet.for_people("Arrivals", bar).usefulness(2);
        }
        add_left_closed(&mut sheet, |row| &row.figures);
        let folded = self.night_sentence().filter(|_| !is_whole);
        let timing = "Served goes by the time of service, and all else by the time of joining.";
        sheet.note(folded.map_or(timing.into(), |folded| format!("{timing} {folded}")));
        with_timeline(sheet.finish(), "hour of joining")
    }
}

/// Adds the two charts that the page has for a course of time.
fn with_timeline<'a>(sheet: Sheet<'a>, unit: &str) -> Sheet<'a> {
    let arrivals = [(ARRIVED.heading, Drawn::Columns), (LEFT.heading, Drawn::Columns)];
    (sheet.with_chart(format!("Arrivals, by {unit}"), &arrivals))
        .with_chart(format!("In target, by {unit}"), &[(IN_TARGET.heading, Drawn::Line)])
}

/// CSV has them all, and people those that are shown.
fn add_figures<'a, T: 'a>(
    sheet: &mut SheetBuilder<'a, T>,
    measures: impl Iterator<Item = &'static Measure>,
    is_shown: impl Fn(&Measure) -> bool,
    of: fn(&T) -> &Figures,
) {
    for measure in measures {
        let value = move |row: &T| measure.value(of(row));
        if measure.is(&LEFT_CLOSED) {
            sheet.for_people(measure.heading, value).usefulness(measure.usefulness);
        } else if !is_shown(measure) {
            sheet.for_csv(measure.key, value);
        } else if measure.is(&SERVED) {
            sheet.column(measure.key, measure.heading, value).deciding();
        } else {
            sheet.column(measure.key, measure.heading, value).usefulness(measure.usefulness);
        }
    }
}

/// In CSV it follows all other columns, which so keep their places.
fn add_left_closed<'a, T: 'a>(sheet: &mut SheetBuilder<'a, T>, of: fn(&T) -> &Figures) {
    sheet.for_csv(LEFT_CLOSED.key, move |row: &T| LEFT_CLOSED.value(of(row)));
}

fn add_days<'a, T: 'a>(sheet: &mut SheetBuilder<'a, T>, is_shown: bool, days: fn(&T) -> u64) {
    let days = move |row: &T| Value::Count(days(row));
    if is_shown {
        sheet.column("days", "Days", days).usefulness(4);
    } else {
        sheet.for_csv("days", days);
    }
}

/// How long each teller's services took, with the count that this rests on.
fn add_pace<'a>(sheet: &mut SheetBuilder<'a, &'a TellerFigures>) {
    sheet.for_csv("busy_hours", |row| Some(Value::number(row.pace.busy_hours?, 4)));
    sheet.for_csv("handle_ratio", |row| Some(Value::number(row.pace.handle_ratio?, 4)));
    sheet
        .for_people("Busy hours", |row| Some(Value::number(row.pace.busy_hours?, 1)))
        .usefulness(6);
    sheet.for_people("Timed", |row| Value::Count(row.figures.handle.known)).usefulness(8);
    sheet
        .for_people("Handle ratio", |row| Some(Value::number(row.pace.handle_ratio?, 2)))
        .usefulness(8);
    let short = format!("Under {SHORT_SERVICE}s");
    sheet.column("short_share", &short, |row| row.pace.short_share.map(Value::Share)).usefulness(7);
    sheet.for_people("Stands out", |row| Value::Text(row.pace.marks.join(", "))).usefulness(9);
}

/// How each teller stood in the period before.
fn add_standing<'a>(sheet: &mut SheetBuilder<'a, &'a TellerFigures>) {
    let before = |row: &&TellerFigures| row.previous.flatten();
    let rank = move |row: &&TellerFigures| Some(Value::Count(before(row)?.rank as u64));
    sheet.column("previous_rank", "Rank before", rank).usefulness(7);
    sheet.for_csv("previous_served", move |row| Some(Value::Count(before(row)?.served)));
    let change = move |row: &&TellerFigures| {
        Some(Value::change(before(row)?.served as f64, row.figures.served as f64))
    };
    sheet.for_people("Change in served", change).usefulness(8);
}
