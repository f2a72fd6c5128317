//! The shaded tables: the week by hour, and the tellers by hour.

use maud::{Markup, html};
use report_io::format::Medium;
use report_io::sheet::{Drawn, Shade, Sheet, Value};

use super::breakdown::BreakdownRow;
use super::contents::Report;
use super::figures::ENOUGH;
use crate::hours::weekday_name;

const ARRIVALS: &str = "Arrivals a day";
const LEVELS: &str = "In target";

impl Report<'_> {
    pub(super) fn week_sheets(&self, medium: Medium) -> Vec<Sheet<'_>> {
        let levels = self.has_waits().then(|| self.levels_by_weekday(medium));
        [self.arrivals_by_weekday(medium)].into_iter().chain(levels).collect()
    }

    /// The two maps of the week, side by side.
    pub(super) fn week_maps(&self) -> Markup {
        let has_levels = self.has_waits() && self.week_cells().any(has_enough);
        html! { @if self.week_cells().next().is_some() { section.whole {
            h2 { "The week, hour by hour" }
            .figures {
                figure {
                    figcaption { b { (ARRIVALS) } span.key.shade { "most" } }
                    (self.arrivals_by_weekday(Medium::Page))
                }
                @if has_levels { figure.missed {
                    figcaption { b { (LEVELS) } span.key.shade { "worst" } }
                    (self.levels_by_weekday(Medium::Page))
                } }
            }
            p.note {
                @if has_levels && !self.week_cells().all(has_enough) {
                    "A dot stands for under " (ENOUGH) " customers. "
                }
                @if self.at_night(|figures| figures.arrived) > 0 { "Near-empty hours are left out." }
            }
        } } }
    }

    fn week_cells(&self) -> impl Iterator<Item = &BreakdownRow> {
        let hours = self.night().day();
        self.by_weekday_and_hour.iter().filter(move |row| {
            row.key.days.weekday.is_some() && row.key.hour.is_some_and(|hour| hours.contains(&hour))
        })
    }

    fn arrivals_by_weekday(&self, medium: Medium) -> Sheet<'_> {
        let most = self.week_cells().map(BreakdownRow::daily_arrivals).fold(0.0, f64::max);
        self.by_weekday(ARRIVALS, move |row| {
            let mean = row.daily_arrivals();
            let has_decimal = medium != Medium::Page || most < 10.0 || mean < 1.0;
            (Value::number(mean, has_decimal.into()), mean / most)
        })
    }

    fn levels_by_weekday(&self, medium: Medium) -> Sheet<'_> {
        self.by_weekday(LEVELS, move |row| {
            match (row.figures.service_level.filter(|_| has_enough(row)), medium) {
                (Some(level), Medium::Page) => {
                    (Value::Text(format!("{:.0}%", level * 100.0)), 1.0 - level)
                }
                (None, Medium::Page) => (Value::text("·"), 0.0),
                (level, _) => (level.map(Value::Share).into(), 0.0),
            }
        })
    }

    /// Hours run down, so that the seven weekdays fit a phone. `cell` gives a value and its shade.
    fn by_weekday<'r>(
        &'r self,
        name: &str,
        cell: impl Fn(&BreakdownRow) -> (Value, f64) + Copy + 'r,
    ) -> Sheet<'r> {
        let mut sheet = Sheet::of(format!("{name}, by weekday"), self.night().day());
        sheet.names("Hour", |hour| Value::Text(hour.clock()));
        for weekday in 0..7 {
            sheet.shaded(weekday_name(weekday), move |&hour| {
                let is_here = |row: &&BreakdownRow| {
                    row.key.days.weekday == Some(weekday) && row.key.hour == Some(hour)
                };
                let row = self.by_weekday_and_hour.iter().find(is_here);
                let (value, strength) = row.map_or((Value::None, 0.0), cell);
                (value, Shade { strength, is_framed: false })
            });
        }
        let lines: Vec<_> = (0..7).map(|weekday| (weekday_name(weekday), Drawn::Line)).collect();
        sheet.finish().with_chart(format!("{name}, by weekday and hour"), &lines)
    }

    /// It has no rows if there is only one hour to show.
    pub(super) fn tellers_by_hour(&self) -> Sheet<'_> {
        let hours = self.night().day();
        let tellers = self.tellers.iter().filter(|row| row.figures.served > 0 && hours.len() > 1);
        let most = tellers.clone().flat_map(|row| row.hours.values().copied()).max().unwrap_or(1);
        let cell = move |served: u64, is_framed| {
            let strength = (served as f64 / most as f64).min(1.0);
            ((served > 0).then_some(Value::Count(served)).into(), Shade { strength, is_framed })
        };

        let mut sheet = Sheet::of("Served, by teller and hour", tellers);
        sheet.names("Teller", |row| Value::text(&row.teller));
        for &hour in &hours {
            sheet.shaded(&hour.clock(), move |row| {
                cell(row.hours.get(&hour).copied().unwrap_or(0), row.peak == Some(hour))
            });
        }
        sheet.shaded("Other", move |row| {
            let at_night = row.hours.iter().filter(|(hour, _)| !hours.contains(hour));
            cell(at_night.map(|(_, served)| served).sum(), false)
        });
        sheet.note("A frame marks each teller's peak hour.");
        sheet.finish()
    }
}

fn has_enough(row: &BreakdownRow) -> bool {
    row.figures.level_sample_size() >= ENOUGH
}
