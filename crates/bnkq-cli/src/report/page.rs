//! The body of the HTML form.

use intake::text::{count, grouped};
use maud::{Markup, html};
use report_io::format::html::bar;
use report_io::sheet::{NONE, Value, duration};

use super::{HourFigures, Report};
use crate::hours::Hour;

fn wait(seconds: Option<impl Into<f64>>) -> String {
    seconds.map_or(NONE.into(), |seconds| duration(seconds.into()))
}

fn percent(share: Option<f64>) -> String {
    Value::from(share.map(Value::Share)).to_string()
}

impl Report<'_> {
    pub(super) fn body(&self) -> Markup {
        html! {
            (self.headline())
            @if let Some(HourFigures { hour, figures }) = self.slowest_hour() {
                p.callout {
                    "The longest waits began in the " strong { (hour) } " hour: "
                    strong { (wait(figures.wait.mean)) } " on average. "
                    (count(figures.arrived, "customer")) " joined in it, and "
                    (grouped(figures.left)) " of them left."
                }
            }
            h2 { "Busiest tellers" }
            @if self.tellers.is_empty() { p { "There are no tellers." } } @else {
                (self.teller_sheet())
                h2 { "Customers served, by teller and hour" }
                (self.heat_map())
            }
            @if !self.hours.is_empty() {
                h2 { "The branch, hour by hour" }
                (self.hour_chart())
            }
            p.note {
                "In target: the share served within " (duration(self.args.target.into()))
                ", of those served with a known wait and those who left. "
                "P90: nine in ten waited no longer. "
                "By hour, “served” goes by the time of service, and all else by the time of joining."
            }
        }
    }

    fn headline(&self) -> Markup {
        let branch = &self.branch;
        let share = |part: u64| (branch.arrived > 0).then(|| part as f64 / branch.arrived as f64);
        let cards = [
            ("Arrived", grouped(branch.arrived), format!("in {}", count(self.days as u64, "day"))),
            (
                "Served",
                grouped(branch.served),
                format!("{} still waiting", grouped(branch.waiting)),
            ),
            ("Left", grouped(branch.left), format!("{} of arrivals", percent(share(branch.left)))),
            ("Mean wait", wait(branch.wait.mean), format!("median {}", wait(branch.wait.median))),
            ("P90 wait", wait(branch.wait.p90), format!("longest {}", wait(branch.wait.max))),
            (
                "In target",
                percent(branch.service_level),
                format!("within {}", duration(self.args.target.into())),
            ),
        ];
        html! { .cards { @for (title, figure, detail) in cards {
            .card { h3 { (title) } span.figure { (figure) } small { (detail) } }
        } } }
    }

    /// The hour of the longest mean wait; the earliest among equals.
    fn slowest_hour(&self) -> Option<&HourFigures> {
        let means = self.hours.iter().filter_map(|row| Some((row, row.figures.wait.mean?)));
        means.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(row, _)| row)
    }

    fn heat_map(&self) -> Markup {
        let worked = || self.tellers.iter().flat_map(|row| row.hours.keys().copied());
        let span = worked().min()..=worked().max();
        let hours: Vec<_> = Hour::all().filter(|&hour| span.contains(&Some(hour))).collect();
        let most = self
            .tellers
            .iter()
            .flat_map(|row| row.hours.values())
            .max()
            .map_or(1.0, |&most| most as f64);
        html! {
            .scroll tabindex="0" { table.heat {
                thead { tr {
                    th scope="col" { "Teller" }
                    @for hour in &hours { th scope="col" { (hour) } }
                } }
                tbody { @for teller in &self.tellers { tr {
                    th scope="row" { (teller.teller) }
                    @for hour in &hours {
                        @let served = teller.hours.get(hour).copied().unwrap_or(0);
                        td style=(format!("--share:{:.2}", served as f64 / most)) {
                            @if teller.peak == Some(*hour) { strong { (grouped(served)) " ★" } }
                            @else { (grouped(served)) }
                        }
                    }
                } } }
            } }
            p.note { "★ marks the peak hour." }
        }
    }

    fn hour_chart(&self) -> Markup {
        let most = self.hours.iter().map(|row| row.figures.arrived.max(row.figures.served)).max();
        let share = |count: u64| count as f64 / most.unwrap_or(1) as f64;
        let slowest = self.slowest_hour().map(|row| row.hour);
        html! { .scroll tabindex="0" { table {
            thead { tr {
                th scope="col" { "Hour" }
                th.chart scope="col" { "□ Arrived  ■ Served" }
                @for title in ["Mean wait", "P90", "Left", "In target"] { th.number scope="col" { (title) } }
            } }
            tbody { @for HourFigures { hour, figures } in &self.hours {
                tr.marked[slowest == Some(*hour)] {
                    th scope="row" { (hour) }
                    td {
                        (bar(share(figures.arrived), true, &grouped(figures.arrived)))
                        (bar(share(figures.served), false, &grouped(figures.served)))
                    }
                    td.number {
                        @if slowest == Some(*hour) { span.flag { "longest" } " " }
                        (wait(figures.wait.mean))
                    }
                    td.number { (wait(figures.wait.p90)) }
                    td.number { (grouped(figures.left)) }
                    td.number { (percent(figures.service_level)) }
                }
            } }
        } } }
    }
}
