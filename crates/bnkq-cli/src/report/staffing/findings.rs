//! What is said in words about a plan or a rota.

use intake::text::{count, grouped, listed};
use report_io::format::Medium;
use report_io::sheet::Value;

use super::grid::{seen, shortfall};
use super::summary::{StaffingReport, hours};
use crate::hours::weekday_name;
use crate::planning::forecast::{self, Day, Source};
use crate::planning::model::Drift;
use crate::planning::staffing::Interval;
use crate::report::measures::length;

/// How many shortfalls a sentence names.
const NAMED: usize = 3;
/// Chance alone gives a small branch a tested error of about this.
const USUAL_ERROR: f64 = 0.05;

impl StaffingReport<'_> {
    pub fn findings(self, medium: Medium) -> Vec<String> {
        if !self.has_demand() {
            return vec![
                "There is nothing to plan, since no customer came in opening hours.".into(),
            ];
        }
        let verdicts = self.sources().into_iter().filter_map(|source| self.verdict(source));
        let others = [
            self.too_few_people(),
            self.no_forecast(medium),
            self.drift(medium).or_else(|| self.large_error()),
            self.shortfalls(),
        ];
        verdicts.chain(others.into_iter().flatten()).collect()
    }

    fn verdict(self, source: Source) -> Option<String> {
        let total = self.total(source);
        let subject = match source {
            Source::Plan => "The plan",
            Source::Found => "The rota",
            Source::Given => "Your rota",
        };
        let rostered = total.rostered.map(|paid| format!(" ({} with shrinkage)", hours(paid)));
        let takes = format!(
            "{subject} takes {} hours {}{}, against {} worked.",
            hours(total.hours),
            self.cycle(),
            rostered.unwrap_or_default(),
            hours(self.worked().hours),
        );
        let (level, goal) = (total.level?, self.planning.goal);
        let served =
            format!("{} served within {}", Value::Share(level), length(self.settings.target));
        let Some(range) = total.range_text() else {
            return Some(format!("{takes} By Erlang C it gives {served}."));
        };
        let days = forecast::rotas(self.days(), source);
        let missed = days.filter(|(_, rota)| rota.level.mean < goal.fraction());
        let outcome = match listed(missed.map(|(day, _)| day.name()), 7) {
            _ if level < goal.fraction() => format!("misses the goal of {goal}"),
            missed if missed.is_empty() => format!("meets the goal of {goal}"),
            missed => format!("meets the goal of {goal}, though not on {missed}"),
        };
        Some(format!(
            "{takes} Its forecast is {served}, which {outcome}. Eight weeks in ten should give {range}."
        ))
    }

    fn too_few_people(self) -> Option<String> {
        let days = forecast::rotas(self.days(), Source::Found);
        let short: Vec<_> = days.filter(|(_, rota)| rota.people_needed.is_some()).collect();
        let needed = short.iter().filter_map(|(_, rota)| rota.people_needed).max()?;
        let levels = short
            .iter()
            .map(|(day, rota)| format!("{} on {}", Value::Share(rota.level.mean), day.name()));
        let is_ever_empty =
            |&(day, rota): &(&Day, _)| day.cover(rota).iter().any(|&(_, on)| on == 0);
        let flaw = if short.iter().any(is_ever_empty) {
            ", and leaves some open time with no teller"
        } else if short.iter().any(|(_, rota)| rota.level.mean >= self.planning.goal.fraction()) {
            ", and keeps tellers busier than the occupancy allows"
        } else {
            ""
        };
        Some(format!(
            "With at most {} a day, the best rota gives {}{flaw}. It would take {} people to reach \
             the goal.",
            count(self.settings.max_tellers?.into(), "teller"),
            listed(levels, 7),
            grouped(needed),
        ))
    }

    fn no_forecast(self, medium: Medium) -> Option<String> {
        let why = self.planning.forecast.as_ref().err()?;
        let hint = (medium == Medium::Terminal).then(|| format!(" For a forecast: {}.", why.help));
        Some(format!(
            "There is no forecast, since {}. Erlang C errs on the hopeful side: it knows nothing of \
             pauses between services, or of busy days.{}",
            why.reason,
            hint.unwrap_or_default()
        ))
    }

    fn drift(self, medium: Medium) -> Option<String> {
        let Drift { change, from, demand } = self.forecast()?.drift?;
        let demand = format!("{:.0}%", demand * 100.0);
        let hint = (medium == Medium::Terminal)
            .then(|| format!(" To plan for those, use --demand {demand} or --from {from}."));
        Some(format!(
            "Demand {} by {:.0}% from the first half of the days to the second, which is beyond \
             chance. The days from {} on had {demand} of the mean demand.{}",
            if change < 0.0 { "fell" } else { "rose" },
            change.abs() * 100.0,
            from.strftime("%-d %b %Y"),
            hint.unwrap_or_default()
        ))
    }

    fn large_error(self) -> Option<String> {
        let error = self.forecast()?.fit.tested_error.filter(|&error| error > USUAL_ERROR)?;
        Some(format!(
            "The input's weeks differ: a forecast from half of its days was {:.0} points off on the \
             rest, so allow as much in this one.",
            error * 100.0
        ))
    }

    /// The largest first; among equals, that with the most demand.
    fn shortfalls(self) -> Option<String> {
        let intervals =
            self.planning.staffing.intervals.iter().filter(|_| !self.settings.has_rota());
        let mut all: Vec<_> =
            intervals.filter_map(|interval| Some((interval, shortfall(interval)?))).collect();
        all.sort_by(|(a, a_short), (b, b_short)| {
            b_short.total_cmp(a_short).then(b.demand.total_cmp(&a.demand))
        });
        let name = |&(interval, _): &(&Interval, f64)| {
            let place = [interval.branch.as_deref(), interval.weekday, Some(&interval.interval)];
            let place: Vec<_> = place.into_iter().flatten().collect();
            format!("{} ({} needed, {} seen)", place.join(" "), interval.needed, seen(interval))
        };
        let named = listed(all.iter().take(NAMED).map(name), NAMED);
        match all.len() {
            0 => None,
            1 => Some(format!("One interval was short by a teller or more: {named}.")),
            all => Some(format!(
                "{} intervals were short by a teller or more, most of all {named}.",
                grouped(all)
            )),
        }
    }

    /// Definitions, and what the forecast leaves out.
    pub fn notes(self) -> Vec<String> {
        let Some(forecast) = self.forecast() else {
            let note = "Worked: the intervals in which each teller began a service, on a mean day.";
            return Vec::from_iter(self.has_demand().then(|| note.into()));
        };
        let tested = match forecast.fit.tested_error {
            Some(error) => format!(
                "Made from half of the days, it was {:.1} points off on the rest.",
                error * 100.0
            ),
            None => "It takes two weeks to test it on days that it was not made from.".into(),
        };
        let mut notes = vec![
            "Worked: the hours in which tellers were serving or free to, on a mean day. The share in \
             target is that of opening hours on ordinary days."
                .to_owned(),
            format!(
                "Forecast: the share in target on simulated days, with the input's own demand, handle \
                 times, pauses and patience. {tested}"
            ),
        ];
        if self.settings.week.is_none() {
            notes.push("Open: when most such weekdays in the input had customers.".into());
        }
        if forecast.turned_away > 0 {
            let customers = count(forecast.turned_away as u64, "customer");
            notes.push(format!("Nobody is planned for {customers} who joined in closed time."));
        }
        let missing = forecast.missing_weekdays.iter().map(|(branch, weekdays)| {
            let names = listed(weekdays.iter().map(|&weekday| weekday_name(weekday).into()), 7);
            branch.as_ref().map_or(names.clone(), |branch| format!("{names} in {branch}"))
        });
        let missing = listed(missing, 3);
        if !missing.is_empty() {
            notes.push(format!(
                "Nobody is planned for {missing}, with no usual demand in the input."
            ));
        }
        let rotas = || forecast::rotas(&forecast.days, Source::Found);
        let used =
            || rotas().flat_map(|(_, rota)| &rota.shifts).map(|(shift, _)| shift.to_string());
        let own = self.settings.shifts.iter().map(ToString::to_string);
        let unused = listed(own.filter(|own| used().all(|shift| shift != *own)), 7);
        if !unused.is_empty() {
            notes.push(format!(
                "Not used, as not needed or not within the opening hours: {unused}."
            ));
        }
        let single = forecast.days.iter().filter(|day| day.demand.days == 1).map(Day::name);
        let single = listed(single, 7);
        if !single.is_empty() {
            notes.push(format!(
                "For {single} the forecast rests on a single day, and may be several points off."
            ));
        }
        notes
    }
}
