//! The figures as people read them.

use report_io::format::Align::{Left, Right};
use report_io::format::{Align, Grid, NONE, bar};
use report_io::text::grouped;

use super::{Figures, Report};

const COLUMNS: [(&str, Align); 9] = [
    ("Arrived", Right),
    ("Served", Right),
    ("Left", Right),
    ("Waiting", Right),
    ("Mean wait", Right),
    ("Median", Right),
    ("P90", Right),
    ("Max", Right),
    ("In target", Right),
];

/// `45s`, `4m 05s`, `1h 04m 05s`.
pub fn duration(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds}s"),
        (0, minutes, seconds) => format!("{minutes}m {seconds:02}s"),
        (hours, minutes, seconds) => format!("{hours}h {minutes:02}m {seconds:02}s"),
    }
}

pub(super) fn wait(seconds: Option<impl Into<f64>>) -> String {
    seconds.map_or(NONE.into(), |seconds| duration(seconds.into()))
}

pub(super) fn percent(share: Option<f64>) -> String {
    share.map_or(NONE.into(), |share| format!("{:.1}%", share * 100.0))
}

impl Figures {
    fn cells(&self) -> Vec<String> {
        let counts = [self.arrived, self.served, self.left, self.waiting].map(grouped);
        let waits = [self.wait.median, self.wait.p90, self.wait.max].map(wait);
        [&counts[..], &[wait(self.wait.mean)], &waits, &[percent(self.service_level)]].concat()
    }
}

impl Report {
    pub(super) fn branch_grid(&self) -> Grid {
        Grid { columns: COLUMNS.into(), rows: vec![self.branch.cells()] }
    }

    pub(super) fn teller_grid(&self) -> Grid {
        let rows = self.tellers.iter().map(|row| {
            let peak = row.peak.map_or(NONE.into(), |peak| peak.to_string());
            [vec![row.rank.to_string(), row.teller.clone(), peak], row.figures.cells()].concat()
        });
        let names = [("#", Right), ("Teller", Left), ("Peak", Left)];
        Grid { columns: [&names[..], &COLUMNS].concat(), rows: rows.collect() }
    }

    pub(super) fn hour_grid(&self) -> Grid {
        let most = self.hours.iter().map(|row| row.figures.arrived).max().unwrap_or(0);
        let rows = self.hours.iter().map(|row| {
            [vec![row.hour.to_string()], row.figures.cells(), vec![bar(row.figures.arrived, most)]]
                .concat()
        });
        let columns = [&[("Hour", Left)][..], &COLUMNS, &[("Arrivals", Left)]].concat();
        Grid { columns, rows: rows.collect() }
    }
}
