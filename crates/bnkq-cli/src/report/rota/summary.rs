//! The totals of a rota, and what is said about it.

use intake::text::{count, listed};
use report_io::sheet::Value;

use crate::hours::weekday_name;
use crate::planning::forecast::{self, Day, Forecast, Source, Worked};
use crate::report::contents::Report;
use crate::report::measures::length;
use crate::report::plan::{hours, meets_or_misses};
use crate::settings::Settings;
use crate::share::Share;

#[derive(Clone, Copy)]
pub(in crate::report) struct RotaSummary<'a> {
    pub source: Source,
    pub forecast: &'a Forecast,
    pub goal: Share,
    pub level: f64,
    pub(super) settings: &'a Settings,
}

impl Report<'_> {
    /// The rota that was found, then the user's own.
    pub(in crate::report) fn rotas(&self) -> impl Iterator<Item = RotaSummary<'_>> {
        [Source::Found, Source::Given].into_iter().filter_map(|source| {
            RotaSummary::of(self.forecast.as_ref()?.as_ref().ok()?, source, self.settings)
        })
    }
}

impl<'a> RotaSummary<'a> {
    fn of(forecast: &'a Forecast, source: Source, settings: &'a Settings) -> Option<Self> {
        let level = forecast::level(&forecast.days, |day| Some(day.rota(source)?.level))?;
        Some(Self { source, forecast, goal: settings.staff?, level, settings })
    }

    pub(in crate::report) fn title(&self) -> &'static str {
        match self.source {
            Source::Found => "Rota",
            Source::Given => "Your rota",
        }
    }

    /// The title for the branch of these days.
    pub(in crate::report) fn title_of(&self, days: &[Day]) -> String {
        let branch = days.first().and_then(|day| day.branch.as_ref());
        branch.map_or(self.title().into(), |branch| format!("{}: {branch}", self.title()))
    }

    /// Each branch's days.
    pub(in crate::report) fn branches(&self) -> impl Iterator<Item = &'a [Day]> + use<'a> {
        self.forecast.days.chunk_by(|a, b| a.branch == b.branch)
    }

    pub(in crate::report) fn on(
        &self,
        days: &'a [Day],
    ) -> impl Iterator<Item = (&'a Day, &'a Worked)> + use<'a> {
        forecast::rotas(days, self.source)
    }

    pub(in crate::report) fn hours(&self) -> f64 {
        forecast::hours(&self.forecast.days, self.source).unwrap_or_default()
    }

    /// Without shrinkage they are its hours, and go unsaid.
    pub(in crate::report) fn rostered_hours(&self) -> Option<f64> {
        self.settings.with_shrinkage(self.hours())
    }

    pub(in crate::report) fn verdict(&self) -> String {
        let subject = if self.source == Source::Found { "The rota" } else { "Your rota" };
        let rostered = self.rostered_hours().map(|it| format!(" ({} with shrinkage)", hours(it)));
        let mut text = format!(
            "{subject} takes {} hours a week{}, against {} worked. Its forecast is {} served within \
             {}, which {}.",
            hours(self.hours()),
            rostered.unwrap_or_default(),
            worked_hours(&self.forecast.days),
            Value::Share(self.level),
            length(self.settings.target),
            meets_or_misses(self.level, self.goal),
        );
        let days = self.on(&self.forecast.days);
        let missed = days.filter(|(_, worked)| worked.level < self.goal.fraction());
        let missed: Vec<_> = missed.map(|(day, _)| day.name()).collect();
        if self.level >= self.goal.fraction() && !missed.is_empty() {
            text += &format!(" It misses the goal on {}.", listed(missed, 7));
        }
        // Two rotas rest on the same days, so this is said of the first.
        let is_first = self.source == Source::Found || self.settings.shift_lengths.is_empty();
        let caveats = [self.missing_weekdays(), self.single_days()].into_iter().flatten();
        text.extend(caveats.filter(|_| is_first).map(|caveat| format!(" {caveat}")));
        text
    }

    fn single_days(&self) -> Option<String> {
        let single = self.forecast.days.iter().filter(|day| day.demand.days == 1).map(Day::name);
        let single = listed(single, 7);
        (!single.is_empty()).then(|| {
            format!("For {single} it rests on a single day, and may be several points off.")
        })
    }

    fn missing_weekdays(&self) -> Option<String> {
        let missing = self.forecast.missing_weekdays.iter().map(|(branch, weekdays)| {
            let names = listed(weekdays.iter().map(|&weekday| weekday_name(weekday).into()), 7);
            branch.as_ref().map_or(names.clone(), |branch| format!("{names} in {branch}"))
        });
        let missing = listed(missing, 3);
        (!missing.is_empty())
            .then(|| format!("It leaves out {missing}, for which the input has no demand."))
    }

    pub(in crate::report) fn definitions(&self) -> Vec<String> {
        let mut notes = vec![
            "Worked: the hours from each teller's first service to the end of their last, less long \
             absences, on a mean day of the input."
                .to_owned(),
        ];
        if self.settings.week.is_none() {
            notes.push("Open: as the input suggests; correct it with --hours.".into());
        }
        if self.forecast.turned_away > 0 {
            let customers = count(self.forecast.turned_away as u64, "customer");
            notes.push(format!("The forecast leaves out {customers} who joined in closed time."));
        }
        notes
    }
}

/// The hours that tellers were at work on these days, on average.
pub(in crate::report) fn worked_hours(days: &[Day]) -> Value {
    Value::number(days.iter().map(|day| day.demand.worked_hours).sum(), 1)
}
