//! JSON: the report's own fields, then what it was made from.

use anyhow::Result;
use serde::Serialize;

use super::{Context, Report};
use crate::text::is_control;

#[derive(Serialize)]
struct Document<'a, R> {
    #[serde(flatten)]
    report: &'a R,
    #[serde(flatten)]
    context: &'a Context<'a>,
}

pub(super) fn render(report: &impl Report, context: &Context<'_>) -> Result<String> {
    let mut json = String::new();
    for c in serde_json::to_string_pretty(&Document { report, context })?.chars() {
        // serde_json leaves the controls above ASCII raw, and terminals obey some of them.
        if is_control(c) && c != '\n' {
            json += &format!("\\u{:04x}", u32::from(c));
        } else {
            json.push(c);
        }
    }
    Ok(json + "\n")
}
