//! One self-contained page. Input text reaches it only through maud, which escapes it.

mod pieces;
mod table;

use maud::{DOCTYPE, Markup, html};

pub use pieces::{Card, Verdict, bar, cards};
pub use table::titled_table;

use super::document::Document;
use super::report::Report;
use super::section::{Medium, Section};
use intake::text::printable;

pub(super) fn render(document: &Document<'_, impl Report>) -> String {
    // Mail servers break very long lines, so each row and block ends one.
    let mut page = printable(&frame(document).into_string()).into_owned();
    for tag in ["</tr>", "</div>", "</li>", "</g>"] {
        page = page.replace(tag, &format!("{tag}\n"));
    }
    let styles = format!("\n<style>\n{}{}", include_str!("page.css"), document.report.css());
    format!("{}\n{}\n", DOCTYPE.0, page.replacen("<style>", &styles, 1))
}

fn frame(document: &Document<'_, impl Report>) -> Markup {
    let (warnings, made_from) = document.for_mail();
    html! {
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'";
                title { (document.heading()) }
                style {}
            }
            body { main {
                header {
                    h1 { (document.heading()) }
                    @if let Some(scope) = document.scope() { p.scope { (scope) } }
                    // The first page may be passed on alone, and must not hide that there are warnings.
                    @if !warnings.is_empty() {
                        a.flag href="#warnings" {
                            (intake::text::count(warnings.len() as u64, "warning")) " at the end"
                        }
                    }
                }
                @for section in &document.report.sections(Medium::Page).0 { (draw(section)) }
                @if !warnings.is_empty() {
                    section #warnings .warnings {
                        h2 { "Warnings" }
                        ul { @for warning in &warnings { li { (warning) } } }
                    }
                }
                footer {
                    h2 { "Made from" }
                    dl { @for (label, text) in made_from {
                        div { dt { (label) } dd { (text) } }
                    } }
                }
            } }
        }
    }
}

fn draw(section: &Section<'_>) -> Markup {
    match section {
        Section::Findings(sentences) | Section::Notes(sentences) if sentences.is_empty() => {
            html! {}
        }
        Section::Findings(sentences) => html! {
            ul.findings { @for sentence in sentences { li { (sentence) } } }
        },
        Section::Table(table) => titled_table(table),
        Section::Figures(draw, _) | Section::Chart(draw, _) => draw(),
        Section::Notes(notes) => html! {
            p.note.definitions { @for note in notes { span { (note) } " " } }
        },
    }
}
