//! What only a page can draw: the headline figures, and the winners on cards or in a grid.

mod grid;
mod headline;
mod podium;

use maud::{Markup, html};
use report_io::format::html::titled_table;

use super::contents::Report;
use crate::rank::Standings;
use podium::PLACES_ON_A_CARD;

/// More cards than this would push the summary off its sheet of paper.
const MOST_CARDS: usize = 12;
/// Cards that go on past the winner are taller, so fewer of them fit on the sheet.
const MOST_LONG_CARDS: usize = 6;

impl Report<'_> {
    pub(super) fn winners_section(&self) -> Markup {
        html! {
            h2 { @if self.groups.len() == 1 { "Winner" } @else { "Winners" } }
            @if self.groups.is_empty() {
                p { "There is nobody to rank." }
            } @else if self.has_cards() {
                (self.podiums(self.has_long_cards()))
            } @else if let Some(grid) = self.grid() {
                (self.grid_tables(&grid))
            } @else {
                (self.winners_sheet())
            }
            p.note {
                (self.rules_sentence())
                @if self.has_cards() && self.groups.len() > 1 { " The bars share one scale." }
            }
        }
    }

    /// Whether the ranking has more than the winners show. Their grid, for one, has no margins.
    pub(super) fn has_more_places(&self) -> bool {
        !self.has_long_cards() && (self.most_places() > 1 || self.grid().is_some())
    }

    /// The ranking in full, with a table for each group if they are long.
    pub(super) fn all_places(&self) -> Markup {
        html! {
            @if self.most_places() > PLACES_ON_A_CARD {
                @for group in &self.groups { (self.group_table(group)) }
            } @else if self.has_more_places() {
                (titled_table(&self.ranking_sheet("Ranking")))
            }
        }
    }

    fn most_places(&self) -> usize {
        self.groups.iter().map(|group| group.places.len()).max().unwrap_or(0)
    }

    fn has_cards(&self) -> bool {
        self.settings.each.is_none() && self.groups.len() <= MOST_CARDS
    }

    fn has_long_cards(&self) -> bool {
        let all_fit =
            self.most_places() <= PLACES_ON_A_CARD && self.groups.len() <= MOST_LONG_CARDS;
        self.has_cards() && all_fit
    }

    fn group_table(&self, group: &Standings<'_>) -> Markup {
        let title = self.group_title(group);
        let has_one_winner = self.winners_of(group).len() == 1;
        html! { .group.led[has_one_winner] {
            h2 { @if title.is_empty() { "Ranking" } @else { (title) } }
            (self.group_sheet(group))
        } }
    }
}
