//! The body of the HTML form.

use maud::{Markup, html};
use report_io::format::Report as _;
use report_io::format::html::{findings, section};

use super::Report;

impl Report<'_> {
    pub(super) fn body(&self) -> Markup {
        html! {
            (findings(&self.findings()))
            @for sheet in self.sheets() { (section(&sheet)) }
        }
    }
}
