//! The body of the HTML form: a summary that stands alone, then the longer tables.

mod grid;
mod headline;
mod podium;

use maud::{Markup, html};
use report_io::format::Report as _;
use report_io::format::html::{end_of_summary, findings, section};
use report_io::sheet::Sheet;

use super::contents::Report;
use crate::rank::Standings;
use podium::PLACES_ON_A_CARD;

/// More cards than this would push the summary off its sheet of paper.
const MOST_CARDS: usize = 12;
/// Cards that go on past the winner are taller, so fewer of them fit on the sheet.
const MOST_LONG_CARDS: usize = 6;

impl Report<'_> {
    pub(super) fn ranking_page(&self) -> Markup {
        let most_places = self.groups.iter().map(|group| group.places.len()).max().unwrap_or(0);
        let has_tables = most_places > PLACES_ON_A_CARD;
        let has_cards = self.settings.each.is_none() && self.groups.len() <= MOST_CARDS;
        let grid = self.grid();
        let has_long_cards = has_cards && !has_tables && self.groups.len() <= MOST_LONG_CARDS;
        // The grid has no margins, and the other summaries no second places.
        let has_ranking = !has_tables && !has_long_cards && (grid.is_some() || most_places > 1);
        // With one group, the headline figures are its totals.
        let totals = self.period_totals_sheet().or_else(|| self.group_totals_sheet());
        let totals = totals.filter(|_| self.groups.len() > 1);
        html! {
            (self.headline())
            @for sheet in self.pay_sheets() { @if sheet.has_sum() { .totals { (section(&sheet)) } } @else { (section(&sheet)) } }
            (findings(&self.findings()))
            h2 { @if self.groups.len() == 1 { "Winner" } @else { "Winners" } }
            @if self.groups.is_empty() {
                p { "There is nobody to rank." }
            } @else if has_cards {
                (self.podiums(has_long_cards))
            } @else if let Some(grid) = &grid {
                (self.grid_tables(grid))
            } @else {
                (self.winners_sheet())
            }
            p.note { (self.rules_sentence()) @if has_cards && self.groups.len() > 1 { " The bars share one scale." } }
            @if let Some(totals) = &totals { .totals { (section(totals)) } }
            @if let Some(bridge) = self.bridge_sheet() { .totals { (section(&bridge)) } }
            @if has_tables || has_ranking { (end_of_summary()) }
            .movers { (section(&self.movers_sheet())) }
            @if has_tables { @for group in &self.groups { (self.group_table(group)) } }
            @if has_ranking { (section(&self.ranking_sheet("Ranking"))) }
        }
    }

    fn group_table(&self, group: &Standings<'_>) -> Markup {
        let sheet = self.group_sheet(group);
        let has_one_winner = self.winners_of(group).len() == 1;
        html! { .group.led[has_one_winner] {
            h2 { @if sheet.title().is_empty() { "Ranking" } @else { (sheet.title()) } }
            (sheet)
        } }
    }

    pub(super) fn statement_page(&self, sheets: &[Sheet<'_>]) -> Markup {
        html! {
            (self.own_headline())
            (findings(&self.findings()))
            @for sheet in sheets { (section(sheet)) }
        }
    }

    pub(super) fn explained_page(&self) -> Markup {
        let rows = self.rows_of_period();
        let counted = rows.clone().filter(|row| row.left_out.is_none());
        let left_out = rows.filter(|row| row.left_out.is_some());
        html! {
            (self.own_headline())
            (findings(&self.findings()))
            @if let Some(working) = self.working_sheet() { (section(&working)) }
            (section(&self.outcomes_sheet()))
            (section(&self.rows_sheet("Rows that count", counted)))
            (section(&self.rows_sheet("Rows left out", left_out)))
            .standing { (section(&self.ranking_sheet("Standing"))) }
        }
    }
}
