//! The parts of a page that both tools use.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use crate::sheet::Value;

/// A headline figure.
#[derive(Debug)]
pub struct Card {
    title: String,
    figure: Value,
    detail: Option<String>,
    remarks: Vec<(String, Verdict)>,
}

/// Whether a change is welcome. It sets only the colour; the words must say it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Good,
    Bad,
    Neutral,
}

impl Verdict {
    /// The verdict on a rise of `gain` in something of which more is better.
    pub fn of_gain(gain: f64) -> Self {
        if gain > 0.0 {
            Self::Good
        } else if gain < 0.0 {
            Self::Bad
        } else {
            Self::Neutral
        }
    }
}

impl Card {
    pub fn new(title: impl Into<String>, figure: impl Into<Value>) -> Self {
        Self { title: title.into(), figure: figure.into(), detail: None, remarks: Vec::new() }
    }

    /// Sets the small print under the figure.
    #[must_use]
    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = Some(detail.into());
        self
    }

    /// Adds a line such as `+4.2% on February` or `3.1 pts under the goal`.
    #[must_use]
    pub fn change(mut self, change: impl Into<String>, verdict: Verdict) -> Self {
        self.remarks.push((change.into(), verdict));
        self
    }
}

/// A row of headline figures, less those that do not exist.
pub fn cards(cards: impl IntoIterator<Item = Card>) -> Markup {
    html! { .cards { @for card in cards.into_iter().filter(|card| !card.figure.is_empty()) {
        .card {
            h3 { (card.title) }
            @let figure = card.figure.to_string();
            span.figure style=(format!("--characters:{}", figure.width())) { (figure) }
            @for (remark, verdict) in &card.remarks {
                span.change.good[*verdict == Verdict::Good].bad[*verdict == Verdict::Bad] {
                    (remark)
                }
            }
            @if let Some(detail) = &card.detail { small { (detail) } }
        }
    } } }
}

/// A horizontal bar, followed by its figure. A `hollow` one differs in more than colour.
pub fn bar(share: f64, hollow: bool, figure: &str) -> Markup {
    html! {
        .measure {
            span.bar.hollow[hollow] style=(format!("--share:{:.3}", share.clamp(0.0, 1.0))) {}
            span { (figure) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_shows_its_change_and_one_without_a_figure_is_left_out() {
        let served =
            Card::new("Served", Value::Count(1200)).change("-4.0%", Verdict::of_gain(-0.04));
        let row = cards([served, Card::new("Mean wait", Value::None)]).into_string();
        assert!(row.contains(r#">1,200</span><span class="change bad">-4.0%</span>"#), "{row}");
        assert!(!row.contains("Mean wait"), "{row}");
    }
}
