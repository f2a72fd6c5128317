//! Opening hours by weekday. Weekdays count from 0 for Monday.

use std::fmt;
use std::str::FromStr;

use intake::Usage;
use intake::time::DAY;

use crate::clock::Stretch;
use crate::hours::{Opening, weekday_name};

/// One value of `--hours`.
#[derive(Clone, Debug)]
pub struct DayHours {
    /// With none, it holds for each weekday that no other value names.
    weekdays: Vec<i8>,
    open: Vec<Stretch>,
}

/// When each weekday is open. Hours that pass midnight belong to the day on which they began.
#[derive(Clone, Debug, Default)]
pub struct Week {
    days: [Vec<Stretch>; 7],
    names_weekdays: bool,
}

impl Week {
    pub fn given(values: &[DayHours]) -> Option<Self> {
        let hours_of = |weekday: usize| {
            let is_named = values.iter().any(|hours| hours.weekdays.contains(&(weekday as i8)));
            let holds = |hours: &&DayHours| {
                hours.weekdays.contains(&(weekday as i8)) || hours.weekdays.is_empty() && !is_named
            };
            Stretch::union(values.iter().filter(holds).flat_map(|hours| hours.open.clone()))
        };
        (!values.is_empty()).then(|| Self {
            days: std::array::from_fn(hours_of),
            names_weekdays: values.iter().any(|hours| !hours.weekdays.is_empty()),
        })
    }

    /// Refuses hours that would belong to two days.
    pub fn check(&self) -> Result<(), Usage> {
        let starts_too_soon = |&day: &i8| {
            self.on(day).first().is_some_and(|first| self.is_day_before(day, first.start))
        };
        (0..7).find(starts_too_soon).map_or(Ok(()), |day| {
            let [before, day] = [day - 1, day].map(weekday_name);
            Err(Usage(format!(
                "--hours opens {day} before {before} has closed; end {before} sooner"
            )))
        })
    }

    /// Adds a stretch that is later than the weekday's others.
    pub fn open(&mut self, weekday: i8, stretch: Stretch) {
        self.days[weekday.rem_euclid(7) as usize].push(stretch);
    }

    pub fn on(&self, weekday: i8) -> &[Stretch] {
        &self.days[weekday.rem_euclid(7) as usize]
    }

    /// Whether this time on a weekday's clock belongs to the working day before.
    pub fn is_day_before(&self, weekday: i8, second: u32) -> bool {
        self.on(weekday - 1).last().is_some_and(|last| second + DAY < last.end)
    }

    pub fn names_weekdays(&self) -> bool {
        self.names_weekdays
    }

    /// From the earliest opening of any weekday to the latest closing.
    pub fn widest(&self) -> Option<Opening> {
        Stretch::around(self.days.iter().flatten().copied()).map(Opening::from)
    }
}

/// As in `09:00-12:00,13:00-17:00`.
pub fn stretches(open: &[Stretch]) -> String {
    open.iter().map(Stretch::to_string).collect::<Vec<_>>().join(",")
}

impl fmt::Display for Week {
    /// As in `Mon-Fri 09:00-17:00; Sat 09:00-13:00`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weekdays: Vec<_> = (0..7).collect();
        let runs = weekdays.chunk_by(|&a, &b| self.on(a) == self.on(b));
        let texts = runs.filter(|run| !self.on(run[0]).is_empty()).map(|run| {
            let (first, open) = (weekday_name(run[0]), stretches(self.on(run[0])));
            match run.len() {
                7 => open,
                1 => format!("{first} {open}"),
                count => format!("{first}-{} {open}", weekday_name(run[count - 1])),
            }
        });
        f.write_str(&texts.collect::<Vec<_>>().join("; "))
    }
}

impl FromStr for DayHours {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (days, times) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        let weekdays = match days.trim() {
            "" => Vec::new(),
            days => parse_weekdays(days)
                .ok_or("expected weekdays and two times such as 'Mon-Fri 09:00-17:00'")?,
        };
        Ok(Self { weekdays, open: times.split(',').map(str::parse).collect::<Result<_, _>>()? })
    }
}

/// `Mon`, `monday`, `Sun-Thu` or `Mon,Wed-Fri`.
pub fn parse_weekdays(text: &str) -> Option<Vec<i8>> {
    const NAMES: [&str; 7] =
        ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let weekday = |text: &str| {
        let text = text.trim().to_lowercase();
        (0..7).find(|&day| text.len() >= 3 && NAMES[day as usize].starts_with(&text))
    };
    let mut weekdays = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        let (first, last): (i8, i8) = (weekday(first)?, weekday(last)?);
        weekdays.extend((0..=(last - first).rem_euclid(7)).map(|later| (first + later) % 7));
    }
    weekdays.sort_unstable();
    weekdays.dedup();
    Some(weekdays)
}

#[test]
fn values_of_hours_make_a_week() {
    let week = |values: &[&str]| {
        Week::given(&values.iter().map(|text| text.parse().unwrap()).collect::<Vec<_>>()).unwrap()
    };
    for (values, shown) in [
        (&["22:00-06:00"][..], "22:00-06:00"),
        (&["sunday-Tue 00:00-24:00"], "Mon-Tue 00:00-24:00; Sun 00:00-24:00"),
        (&["09:00-17:00", "Sat,Sun 09:00-13:00"], "Mon-Fri 09:00-17:00; Sat-Sun 09:00-13:00"),
        (&["Wed 14:00-17:00,09:00-11:00", "Wed 10:00-12:00"], "Wed 09:00-12:00,14:00-17:00"),
    ] {
        assert_eq!(week(values).to_string(), shown);
        assert!(week(values).check().is_ok());
    }
    assert!(week(&["Sun 22:00-06:00", "Mon 05:00-12:00"]).check().is_err());
}
