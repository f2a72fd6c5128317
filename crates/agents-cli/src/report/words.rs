//! What a report calls its agents, groups, periods and rules.

use intake::text::grouped;
use intake::time::Length;

use super::contents::Report;
use crate::rank::Standings;
use crate::rules::Rule;
use crate::sale::Group;

impl Report<'_> {
    pub(super) fn ranked_heading(&self) -> &str {
        self.sales.headings.ranked.as_deref().unwrap_or("Agent")
    }

    pub(super) fn region_heading(&self) -> &str {
        self.sales.headings.region.as_deref().unwrap_or("Region")
    }

    pub(super) fn shift_heading(&self) -> &str {
        self.sales.headings.shift.as_deref().unwrap_or("Shift")
    }

    /// For one column that names the whole group.
    pub(super) fn group_heading(&self) -> String {
        let by_region = self.groups.iter().any(|standings| standings.group.region.is_some());
        let by_shift = self.groups.iter().any(|standings| standings.shift().is_some());
        let (region, shift) = (self.region_heading(), self.shift_heading());
        match (by_region, by_shift) {
            (true, true) => format!("{region} and {}", shift.to_lowercase()),
            (true, false) => region.to_owned(),
            (false, true) => shift.to_owned(),
            (false, false) => "Group".to_owned(),
        }
    }

    pub(super) fn period_heading(&self) -> &'static str {
        match self.settings.each {
            Some(Length::Week(_)) => "Week",
            Some(Length::Month) => "Month",
            Some(Length::Quarter(_)) => "Quarter",
            Some(Length::Year(_)) => "Year",
            Some(Length::Day) | None => "Period",
        }
    }

    pub(super) fn period_word(&self) -> String {
        self.period_heading().to_lowercase()
    }

    /// An id for a sentence or a card, where a bare number would be taken for a figure.
    pub(super) fn label(&self, id: &str) -> String {
        if self.is_numbered { format!("{} {id}", self.ranked_heading()) } else { id.to_owned() }
    }

    /// The period, region and shift, as far as there are any.
    pub(super) fn group_title(&self, group: &Standings<'_>) -> String {
        group.names(self.settings.each).join(" ")
    }

    pub(super) fn within(&self, group: &Standings<'_>) -> String {
        within(group.group, group.period_name(self.settings.each))
    }

    /// What breaks a full tie.
    pub(super) fn last_rule(&self) -> &'static str {
        if self.is_numbered { "id" } else { "name" }
    }

    pub(super) fn rules_sentence(&self) -> String {
        let rules: Vec<_> = self.settings.rank_by.iter().map(|&rule| best(rule)).collect();
        let last = if self.is_numbered { "lowest id" } else { "by name" };
        format!("Ranked by {}, then {last}.", rules.join(", then "))
    }

    pub(super) fn why_no_winner(&self, group: &Standings<'_>) -> String {
        match group.sold {
            Some(sold) if sold.sales > 0 => format!("nobody has {} sales", self.settings.min_sales),
            _ => "no sales".into(),
        }
    }
}

impl Standings<'_> {
    /// The name of its period under `--each`, such as `2024-Q1`.
    pub(super) fn period_name(&self, each: Option<Length>) -> Option<String> {
        self.period.name(each)
    }

    pub(super) fn shift(&self) -> Option<&str> {
        self.group.shift.as_ref().map(|shift| shift.name())
    }

    /// The period, region and shift, as far as there are any.
    pub(super) fn names(&self, each: Option<Length>) -> Vec<String> {
        self.period_name(each).into_iter().chain(self.group.names()).collect()
    }
}

/// ` in North morning in 2024-Q1`, or as much of that as there is.
pub(super) fn within(group: &Group, period: Option<String>) -> String {
    let parts = [group.names().join(" "), period.unwrap_or_default()];
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!(" in {part}")).collect()
}

/// What it takes to be first under a rule.
fn best(rule: Rule) -> &'static str {
    match rule {
        Rule::Sales => "most sales",
        Rule::Total => "highest total",
        Rule::Average => "highest average",
        Rule::Attainment => "highest attainment",
        Rule::WinRate => "highest win rate",
    }
}

pub(super) fn heading(rule: Rule) -> &'static str {
    match rule {
        Rule::Sales => "Sales",
        Rule::Total => "Total",
        Rule::Average => "Average",
        Rule::Attainment => "Attainment",
        Rule::WinRate => "Win rate",
    }
}

pub(super) fn ordinal(rank: usize) -> String {
    let ending = match (rank % 100, rank % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    grouped(rank) + ending
}

#[test]
fn ordinals() {
    let ranks = [1, 2, 3, 4, 11, 12, 13, 21, 111, 1002].map(ordinal).join(" ");
    assert_eq!(ranks, "1st 2nd 3rd 4th 11th 12th 13th 21st 111th 1,002nd");
}
