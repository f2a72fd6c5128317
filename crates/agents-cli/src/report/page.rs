//! The body of the HTML form.

use maud::{Markup, html};
use report_io::format::html::bar;
use report_io::text::count;

use super::{Place, Report, Standings};
use crate::money::Sold;
use crate::rules::Rule;

impl Report {
    pub(super) fn body(&self) -> Markup {
        let rules = self.rules.iter().map(|rule| match rule {
            Rule::Sales => "most sales",
            Rule::Total => "highest total",
            Rule::Average => "highest average",
        });
        let longest = self.places().map(|(_, place)| self.length(place.sold)).fold(0.0, f64::max);
        let regions =
            self.groups.chunk_by(|a, b| (&a.region, a.region_id) == (&b.region, b.region_id));
        // Regions with no shifts share one grid, where each would otherwise fill a row.
        let by_shift = self.groups.iter().any(|group| group.shift.is_some());
        html! {
            p.note {
                "Ranked by " (rules.collect::<Vec<_>>().join(", then ")) ", then lowest id. "
                "Bars show " (self.leading_rule().name()) "; a hollow one is the next agent's."
            }
            @if self.groups.is_empty() { p { "There are no agents to rank." } }
            @if by_shift {
                @for groups in regions {
                    @if let Some(region) = &groups[0].region { h2 { (region) } }
                    .cards.wide { @for group in groups { (self.card(group, &group.shift, longest)) } }
                }
            } @else {
                .cards.wide { @for group in &self.groups { (self.card(group, &group.region, longest)) } }
            }
        }
    }

    fn card(&self, group: &Standings, title: &Option<String>, longest: f64) -> Markup {
        let measure = |sold: Sold, hollow| {
            let share = if longest > 0.0 { self.length(sold) / longest } else { 0.0 };
            bar(share, hollow, &self.figure(self.leading_rule(), sold))
        };
        let runner_up = group.agents.last().and_then(|last| last.next.as_ref());
        html! { .card {
            @if let Some(title) = title { h3.name { (title) } }
            ol {
                @for place in &group.agents { li {
                    strong.name { (place.rank) ". " (label(&place.agent)) }
                    @for caution in place.cautions() { " " span.flag { (caution) } }
                    (measure(place.sold, false))
                    small.name { (self.details(place)) }
                } }
                @if let Some(next) = runner_up { li {
                    span.name { (if group.agents.len() == 1 { "Runner-up: " } else { "Next: " }) (label(&next.agent)) }
                    (measure(next.sold, true))
                } }
            }
        } }
    }

    fn details(&self, place: &Place) -> Markup {
        html! {
            (count(place.sales, "sale")) " · total\u{a0}" (self.figure(Rule::Total, place.sold))
            " · average\u{a0}" (self.figure(Rule::Average, place.sold))
            br;
            @match &place.next {
                Some(next) => { "Ahead of " (label(&next.agent)) " by " (self.margin(place.sold, next)) }
                None => "Nobody else follows in this group",
            }
        }
    }

    fn leading_rule(&self) -> Rule {
        self.rules.first().copied().unwrap_or(Rule::Sales)
    }

    /// The length of a bar. Floats only draw; they never rank.
    fn length(&self, sold: Sold) -> f64 {
        match self.leading_rule() {
            Rule::Sales => sold.sales as f64,
            Rule::Total => sold.total as f64,
            Rule::Average => sold.total as f64 / sold.sales.max(1) as f64,
        }
    }
}

/// A bare number beside a rank would be hard to read.
fn label(agent: &str) -> String {
    if agent.parse::<i128>().is_ok() { format!("Agent {agent}") } else { agent.to_owned() }
}
