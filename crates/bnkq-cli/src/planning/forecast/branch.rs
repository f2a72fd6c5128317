//! Finding and trying the plan and the rotas in one branch's model.

use intake::Problem;
use intake::text::{grouped, quote};
use intake::time::DAY;
use report_io::sheet::Value;

use super::day::Day;
use crate::clock::Stretch;
use crate::hours::weekday_name;
use crate::parallel;
use crate::planning::model::{Cover, Demand, Goal, Model, Sample};
use crate::planning::rota::{self, Choices, GivenShift, Rota, Search};
use crate::planning::staffing::{self, Plan};
use crate::settings::Settings;
use crate::shift::Shift;
use crate::week::stretches;

/// Tellers come and go at most this often. In shorter slots a plan would gain most of its hours
/// from services that run on, unpaid, after their teller's time is up.
const SHORTEST_STEP: u32 = 15 * 60;
/// A need for more at once comes from a wrong unit or option, and would take long to simulate.
const MOST_TELLERS: f64 = 10_000.0;

pub(super) struct Branch<'a> {
    pub name: Option<&'a str>,
    pub model: Model,
    pub given: Option<Vec<&'a GivenShift>>,
    pub goal: Goal,
    pub settings: &'a Settings,
}

impl Branch<'_> {
    /// A rota that is found is also tried with `margin` seconds fewer and more.
    pub(super) fn days(&self, margin: u64, threads: usize) -> Result<Vec<Day>, Problem> {
        let weekdays = &self.model.weekdays;
        weekdays.iter().try_for_each(|demand| self.check_size(demand))?;
        let samples = parallel::map(weekdays, threads, |demand| self.model.sample(demand));
        let mut found = self.rotas(&samples, margin, threads)?.into_iter();
        let plans = parallel::map(&samples, threads, |sample| self.plan(sample));
        let day = |(sample, plan): (&Sample<'_>, Result<Rota, Problem>)| {
            Ok(Day {
                branch: self.name.map(String::from),
                demand: sample.demand.clone(),
                plan: plan?,
                found: found.next().flatten(),
                given: self.given.as_ref().map(|given| self.score(sample, given)),
            })
        };
        samples.iter().zip(plans).map(day).collect()
    }

    fn step(&self) -> u32 {
        SHORTEST_STEP.next_multiple_of(self.settings.interval)
    }

    fn plan(&self, sample: &Sample<'_>) -> Result<Rota, Problem> {
        let slots: Vec<_> =
            sample.demand.open.iter().flat_map(|open| open.cut(self.step())).collect();
        let Plan { staff, level } = staffing::fewest_tellers(sample, &slots, self.goal)
            .ok_or_else(|| self.out_of_reach(sample))?;
        Ok(Rota::new(slots.into_iter().map(Into::into).zip(staff), level))
    }

    /// One for each sample, if a rota is to be found.
    fn rotas(
        &self,
        samples: &[Sample<'_>],
        margin: u64,
        threads: usize,
    ) -> Result<Vec<Option<Rota>>, Problem> {
        if !self.settings.finds_rota() {
            return Ok(Vec::new());
        }
        let jobs = samples.iter().map(|sample| Ok((sample, self.choices(sample.demand)?)));
        let jobs: Vec<_> = jobs.collect::<Result<_, Problem>>()?;
        let max_people = self.settings.max_tellers.map(|people| people as usize);
        let searches = parallel::map(&jobs, threads, |(sample, choices)| {
            Search::run(sample, choices, self.goal, max_people)
                .ok_or_else(|| self.out_of_reach(sample))
        });
        let mut searches: Vec<_> = searches.into_iter().collect::<Result<_, _>>()?;
        if self.settings.shifts.is_empty() {
            rota::simplify(&mut searches);
        }
        Ok(searches.into_iter().map(|search| search.finish(margin)).collect())
    }

    fn choices(&self, demand: &Demand) -> Result<Choices, Problem> {
        let Settings { shifts, shift_lengths, .. } = self.settings;
        let (open, day) = (&demand.open, self.day_name(demand));
        if shifts.is_empty() {
            return Choices::of_lengths(open, shift_lengths, self.step()).map_err(
                |gap: Stretch| {
                    let minutes = gap.seconds().div_ceil(60);
                    let length =
                        format!("{}h{:02}m", minutes / 60, minutes % 60).replace("00m", "");
                    Problem::new(format!("no shift of these lengths covers {gap} on {day}"))
                        .help(format!("add {length} to --shift-length, or set other --hours"))
                },
            );
        }
        Choices::of_shifts(open, shifts, self.step()).map_err(|gap| {
            let is_always_open = open.iter().any(|open| open.seconds() == DAY);
            let night = shifts.iter().map(Shift::whole).find(|shift| shift.end > DAY);
            let help = match night.filter(|_| is_always_open).map(Stretch::end_clock) {
                Some(end) => {
                    format!("start the day when the night shift ends: --hours {end}-{end}")
                }
                None => "add a --shift that is on then, or set other --hours".into(),
            };
            Problem::new(format!(
                "no shift that fits the opening hours {} covers {gap} on {day}",
                stretches(open)
            ))
            .help(help)
        })
    }

    fn score(&self, sample: &Sample<'_>, given: &[&GivenShift]) -> Rota {
        let Demand { weekday, ref open, .. } = *sample.demand;
        let (level, _) = sample.work(&[&Cover::new(open, &rota::on_working_day(given, weekday))]);
        let own = given.iter().filter(|row| row.working_day(&self.model.week) == weekday);
        let shifts = own.map(|row| match row.weekday == weekday {
            true => (row.shift.clone(), row.tellers),
            false => (row.shift.after_midnight(), row.tellers),
        });
        Rota::new(shifts, level)
    }

    fn check_size(&self, demand: &Demand) -> Result<(), Problem> {
        let mut loads = demand.periods.iter().map(|period| demand.load(period.time));
        if loads.all(|load| load / self.goal.max_occupancy <= MOST_TELLERS) {
            return Ok(());
        }
        let (day, most) = (self.day_name(demand), grouped(MOST_TELLERS));
        Err(Problem::new(format!("{day} would need over {most} tellers at once"))
            .help("check the handle times and their --unit, --demand and --max-occupancy"))
    }

    fn out_of_reach(&self, sample: &Sample<'_>) -> Problem {
        Problem::new(format!(
            "no staffing reaches the goal on {}: with a teller always free, {} would be served \
             within the target",
            self.day_name(sample.demand),
            Value::Share(sample.best_level())
        ))
        .help("lower --staff, lengthen --target, or excuse those who leave at once with --short-leave")
    }

    fn day_name(&self, demand: &Demand) -> String {
        format!("{}{}", weekday_name(demand.weekday), in_branch(self.name))
    }
}

/// The words that place a message in a branch, if it has a name.
pub(super) fn in_branch(name: Option<&str>) -> String {
    name.map(|name| format!(" in {}", quote(name))).unwrap_or_default()
}
