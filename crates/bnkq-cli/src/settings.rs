//! What a run is asked to do, apart from how it reads its tables. Lengths are in seconds.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::ValueEnum;
use intake::layout::Condition;

use crate::hours::Opening;
use crate::share::Share;
use crate::shift::Shift;
use crate::unit::GivenUnit;
use crate::week::Week;

#[derive(Debug)]
pub struct Settings {
    /// How many places are shown, and whether all who are level with the last are.
    pub top: usize,
    pub ties: bool,
    pub is_compared: bool,
    /// The longest wait that is good service.
    pub target: u32,
    pub by: Vec<By>,
    pub interval: u32,
    /// One who leaves sooner than this is not held against the service.
    pub short_leave: u32,
    /// The opening hours of each weekday, and the one stretch that holds them all.
    pub week: Option<Week>,
    pub hours: Option<Opening>,
    /// The share to serve within the target, if staff is to be planned.
    pub staff: Option<Share>,
    /// The lengths that a rota is to be found from.
    pub shift_lengths: BTreeSet<u32>,
    /// Or else the branch's own shifts.
    pub shifts: Vec<Shift>,
    /// The most people that a rota may have on one day.
    pub max_tellers: Option<u32>,
    /// A table of the user's own rota.
    pub rota: Option<PathBuf>,
    /// The share of the input's customers to plan for.
    pub demand: Share,
    pub handle: Option<u32>,
    pub max_occupancy: Share,
    pub shrinkage: Share,
    pub served_if: Vec<Condition>,
    pub units: Vec<GivenUnit>,
}

impl Settings {
    /// The keys of the breakdown. `teller` or `hour` alone picks a table that every report has.
    pub fn breakdown(&self) -> Option<&[By]> {
        (!matches!(self.by[..], [] | [By::Teller | By::Hour])).then_some(&self.by)
    }

    pub fn finds_rota(&self) -> bool {
        !self.shift_lengths.is_empty() || !self.shifts.is_empty()
    }

    /// Whether a rota is to be found or scored.
    pub fn has_rota(&self) -> bool {
        self.finds_rota() || self.rota.is_some()
    }

    /// The hours to pay so that these are worked, if there is any shrinkage.
    pub fn with_shrinkage(&self, hours: f64) -> Option<f64> {
        let at_work = f64::from(Share::WHOLE - self.shrinkage.0);
        (self.shrinkage > Share(0)).then(|| hours * f64::from(Share::WHOLE) / at_work)
    }

    pub fn is_by(&self, key: By) -> bool {
        self.by.contains(&key)
    }

    /// An option in use that a log has nothing for.
    pub fn table_option(&self) -> Option<String> {
        let key = self.by.iter().find(|key| !matches!(key, By::Teller | By::Hour | By::Interval));
        let key = key.map(|key| format!("--by {}", key.name()));
        key.or(self.served_if.first().map(|_| "--served-if".into()))
    }
}

/// A key of a breakdown, as `--by` takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum By {
    Month,
    Week,
    Day,
    Weekday,
    Hour,
    Interval,
    Branch,
    Type,
    Teller,
}

impl By {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn needs_dates(self) -> bool {
        matches!(self, Self::Month | Self::Week | Self::Day | Self::Weekday)
    }
}
