//! One self-contained page. Input text reaches it only through maud, which escapes it.

use maud::{DOCTYPE, Markup, html};

use super::{Context, Report};
use crate::text::printable;

pub(super) fn render(report: &impl Report, context: &Context<'_>) -> String {
    let page = html! {
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'";
                title { (report.title()) }
                style {}
            }
            body { main {
                h1 { (report.title()) }
                @if !context.warnings.is_empty() {
                    section.warnings {
                        h2 { "Warnings" }
                        ul { @for warning in &context.warnings { li { (warning) } } }
                    }
                }
                (report.html())
                footer {
                    h2 { "Made from" }
                    dl { @for (label, text) in context.settings.shown(context.skipped) {
                        dt { (label) } dd { (text) }
                    } }
                }
            } }
        }
    };
    // Mail servers break very long lines, so each row and block ends one.
    let page = ["</tr>", "</div>", "</li>"]
        .iter()
        .fold(printable(&page.into_string()).into_owned(), |page, tag| {
            page.replace(tag, &format!("{tag}\n"))
        });
    let page = page.replacen("<style>", concat!("\n<style>\n", include_str!("page.css")), 1);
    format!("{}\n{page}\n", DOCTYPE.0)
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
