//! Aligned text for a terminal.

use anstyle::Style;

use super::{Context, Report, Screen};
use crate::text::printable;

pub(super) fn render(report: &impl Report, context: &Context<'_>, screen: Screen) -> String {
    let style = match screen {
        Screen::Colour => anstyle::AnsiColor::Cyan.on_default().bold(),
        _ => Style::new(),
    };
    let section = |heading: &str, body: &str| format!("{style}{heading}{style:#}\n{body}\n");
    let list = |lines: Vec<String>| {
        lines.iter().map(|line| format!("  {}", printable(line))).collect::<Vec<_>>().join("\n")
    };
    let mut sections: Vec<_> =
        report.table().iter().map(|(heading, grid)| section(heading, &grid.text())).collect();
    if !context.warnings.is_empty() {
        let warnings = context.warnings.iter().map(ToString::to_string).collect();
        sections.push(section("Warnings", &list(warnings)));
    }
    let settings = context.settings.shown(context.skipped);
    let settings = settings.iter().map(|(label, text)| format!("{label}: {text}")).collect();
    sections.push(section("Made from", &list(settings)));
    sections.join("\n")
}

/// A bar of up to 16 blocks. Anything above zero shows.
pub fn bar(value: u64, most: u64) -> String {
    "█".repeat((u128::from(value) * 16).div_ceil(most.max(1).into()) as usize)
}
