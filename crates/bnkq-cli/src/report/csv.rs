//! The rows of the CSV form.

use super::{Figures, Report, Teller};
use crate::args::By;

impl Report {
    pub(super) fn csv_rows(&self) -> (Vec<&'static str>, Vec<Vec<String>>) {
        let (leading, rows): (&[_], Vec<_>) = match self.by {
            By::Teller => {
                let names = |row: &Teller| {
                    vec![row.rank.to_string(), row.teller.clone(), or_empty(row.peak)]
                };
                (
                    &["rank", "teller", "peak"],
                    self.tellers.iter().map(|row| (names(row), &row.figures)).collect(),
                )
            }
            By::Hour => (
                &["hour"],
                self.hours.iter().map(|row| (vec![row.hour.to_string()], &row.figures)).collect(),
            ),
        };
        let rows = rows.into_iter().map(|(names, figures)| [names, figures.csv().into()].concat());
        ([leading, &Figures::CSV].concat(), rows.collect())
    }
}

impl Figures {
    const CSV: [&str; 9] = [
        "arrived",
        "served",
        "left",
        "waiting",
        "wait_mean",
        "wait_median",
        "wait_p90",
        "wait_max",
        "service_level",
    ];

    fn csv(&self) -> [String; 9] {
        [
            self.arrived.to_string(),
            self.served.to_string(),
            self.left.to_string(),
            self.waiting.to_string(),
            or_empty(self.wait.mean.map(|mean| format!("{mean:.2}"))),
            or_empty(self.wait.median),
            or_empty(self.wait.p90),
            or_empty(self.wait.max),
            or_empty(self.service_level.map(|level| format!("{level:.4}"))),
        ]
    }
}

fn or_empty(figure: Option<impl ToString>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}
