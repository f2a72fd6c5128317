//! Two charts in SVG over the same days or hours: arrivals as bars, and the share in target.

use std::ops::Range;

use maud::{Markup, html};
use report_io::sheet::Value;

use crate::report::figures::{ENOUGH, Figures};
use crate::share::Share;

/// The share of its slot that a bar fills.
const BAR: f64 = 0.76;
/// With more slots than this, each chart takes the whole width and its dots are small.
const CROWDED: i64 = 62;

/// Equal slots from left to right, numbered from 0.
pub(super) struct Timeline<'a> {
    /// What a slot is, such as `day`.
    pub unit: &'static str,
    pub slots: i64,
    pub points: Vec<Point<'a>>,
    pub labels: Vec<(i64, String)>,
    /// Slots that should have had customers and have none.
    pub gaps: Vec<Range<i64>>,
}

pub(super) struct Point<'a> {
    pub slot: i64,
    pub name: String,
    pub figures: &'a Figures,
}

impl Timeline<'_> {
    pub(super) fn charts(&self, has_waits: bool, goal: Option<Share>) -> Markup {
        html! { .figures.crowded[self.slots > CROWDED] {
            (self.arrivals())
            @if has_waits { (self.levels(goal)) }
        } }
    }

    fn x(&self, slot: f64) -> String {
        percent(slot / self.slots as f64)
    }

    fn middle(&self, slot: i64) -> String {
        self.x(slot as f64 + 0.5)
    }

    fn arrivals(&self) -> Markup {
        let most = self.points.iter().map(|point| point.figures.arrived).max().unwrap_or(0);
        let step = round_step(most);
        let steps = most.div_ceil(step).max(1);
        let height = |count: u64| count as f64 / (steps * step) as f64;
        let bar = |point: &Point<'_>, class: &str, count: u64| {
            let Figures { arrived, left, .. } = point.figures;
            html! {
                rect class=(class) x=(self.x(point.slot as f64 + (1.0 - BAR) / 2.0))
                    y=(percent(1.0 - height(*arrived))) width=(self.x(BAR))
                    height=(percent(height(count))) {
                    title { (point.name) ": " (Value::Count(*arrived)) " arrived, "
                        (Value::Count(*left)) " left" }
                }
            }
        };
        let marks = html! { @for point in &self.points { g {
            (bar(point, "arrived", point.figures.arrived))
            @if point.figures.left > 0 { (bar(point, "left", point.figures.left)) }
        } } };
        let legend = html! {
            @if self.points.iter().any(|point| point.figures.left > 0) { span.key.left { "left" } }
            @if !self.gaps.is_empty() { span.key.gap { "no data" } }
        };
        let scale: Vec<_> = (0..=steps).map(|line| Value::Count(line * step).to_string()).collect();
        self.frame("Arrivals", &legend, &scale, &marks)
    }

    fn levels(&self, goal: Option<Share>) -> Markup {
        let y = |level: f64| percent(1.0 - level);
        let is_thin = |point: &Point<'_>| (1..ENOUGH).contains(&point.figures.level_sample_size());
        let is_joined = |a: &Point<'_>, b: &Point<'_>| {
            !self.gaps.iter().any(|gap| (a.slot..b.slot).contains(&gap.start))
        };
        let marks = html! {
            @if let Some(goal) = goal.map(|goal| y(goal.fraction())) {
                line.goal x2="100%" y1=(goal) y2=(goal) {}
            }
            @for (point, next) in self.points.iter().zip(self.points.iter().skip(1)) {
                @let levels = point.figures.service_level.zip(next.figures.service_level);
                @if let Some((from, to)) = levels.filter(|_| is_joined(point, next)) { g {
                    line.level x1=(self.middle(point.slot)) y1=(y(from))
                        x2=(self.middle(next.slot)) y2=(y(to)) {}
                } }
            }
            @for point in &self.points { @if let Some(level) = point.figures.service_level { g {
                circle.thin[is_thin(point)] cx=(self.middle(point.slot)) cy=(y(level))
                    r=(if self.slots > CROWDED { 1 } else { 3 }) {
                    title { (point.name) ": " (Value::Share(level)) }
                }
            } } }
        };
        let legend = html! {
            @if let Some(goal) = goal { span.key.goal { "goal of " (goal) } }
            @if self.points.iter().any(is_thin) { span.key.thin { "under " (ENOUGH) " customers" } }
        };
        let scale = [0, 25, 50, 75, 100].map(|share| format!("{share}%"));
        self.frame("In target", &legend, &scale, &marks)
    }

    /// `scale` labels the vertical axis at equal steps, from the bottom to the top.
    fn frame(&self, title: &str, legend: &Markup, scale: &[String], marks: &Markup) -> Markup {
        let title = format!("{title}, by {}", self.unit);
        let digits = scale.iter().map(String::len).max().unwrap_or(0);
        html! { figure {
            figcaption { b { (title) } (legend) }
            .plot style=(format!("--digits:{digits}")) { svg role="img" aria-label=(title) {
                @for gap in &self.gaps { g {
                    rect.gap x=(self.x(gap.start as f64))
                        width=(self.x((gap.end - gap.start) as f64)) height="100%" {}
                } }
                @for (step, label) in scale.iter().enumerate() { g {
                    @let y = percent(1.0 - step as f64 / (scale.len() - 1) as f64);
                    line.rule x2="100%" y1=(y) y2=(y) {}
                    text.side x="-6" y=(y) { (label) }
                } }
                @for (slot, label) in &self.labels { g {
                    text x=(self.middle(*slot)) y="100%" dy="1.1em" { (label) }
                } }
                (marks)
            } }
        } }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that reaches `most` in five steps.
fn round_step(most: u64) -> u64 {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.find(|step| step * 5 >= most).unwrap_or(most)
}

#[test]
fn an_axis_has_round_steps() {
    assert_eq!([0, 5, 6, 25, 26, 2093].map(round_step), [1, 1, 2, 5, 10, 500]);
}

/// A length in SVG or CSS, as a share of the whole. Text beside such lengths keeps its size on
/// any screen, which it would not in a scaled drawing.
pub(super) fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}
