//! JSON: the report's own fields, then what it was made from.

use anyhow::Result;
use serde::Serialize;

use super::document::Context;
use super::report::Report;
use super::settings::SettingsList;
use intake::text::is_control;
use intake::{Ledger, Reason, Warning};
use serde_json::{Map, Value, json};

#[derive(Serialize)]
struct JsonDocument<'a, R> {
    #[serde(flatten)]
    report: &'a R,
    settings: &'a SettingsList,
    warnings: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Value>,
}

pub(crate) fn warning(Warning { kind, message, count, file, line }: &Warning) -> Value {
    json!({"kind": kind.name(), "message": message, "count": count, "file": file, "line": line})
}

fn rows(rows: &Ledger) -> Value {
    // Only a log of events has unrelated rows.
    let reasons = Reason::ALL
        .into_iter()
        .filter(|&reason| reason != Reason::Unrelated || rows.left_out(reason) > 0);
    let left_out = reasons.map(|reason| (reason.name().into(), rows.left_out(reason).into()));
    json!({"read": rows.read, "counted": rows.counted, "left_out": Map::from_iter(left_out)})
}

pub(super) fn render(report: &impl Report, context: &Context<'_>) -> Result<String> {
    let document = JsonDocument {
        report,
        settings: &context.settings,
        warnings: context.warnings.iter().map(warning).collect(),
        skipped: (!context.is_personal).then_some(context.skipped),
        rows: (!context.is_personal).then(|| rows(context.rows)),
    };
    let mut json = String::new();
    for c in serde_json::to_string_pretty(&document)?.chars() {
        // serde_json leaves the controls above ASCII raw, and terminals obey some of them.
        if is_control(c) && c != '\n' {
            json += &format!("\\u{:04x}", u32::from(c));
        } else {
            json.push(c);
        }
    }
    Ok(json + "\n")
}
