//! The settings that both tools report, so that a forwarded report hides nothing.

use intake::time::Date;
use intake::{Intake, TableRead, Warning, open};
use record_parse::cell::DateOrder;
use serde_json::json;

use crate::format::{SettingsList, json::warning};
use crate::options::Options;

/// Which column took which role, a line for each file.
pub(crate) fn roles(intake: &Intake) -> Vec<String> {
    let line = |table: &TableRead| {
        let roles: Vec<_> = table.roles().map(|(role, name)| format!("{role} = {name}")).collect();
        format!("{}: {}", table.file, roles.join(", "))
    };
    intake.history.tables.iter().map(line).collect()
}

/// The files, and how they were read.
pub(crate) fn reading(intake: &Intake) -> SettingsList {
    let spec = &intake.spec;
    let tables = &intake.history.tables;
    let mut settings = SettingsList::default();
    settings.list("files", intake.inputs.iter().map(|path| open::name(path)));
    if let Some(encoding) = spec.encoding {
        settings.text("encoding", Some(encoding.name()));
    }
    settings.text("sheet", Some(spec.sheets.join(", ")).filter(|sheets| !sheets.is_empty()));
    settings.text("header", spec.header);

    let columns = tables.iter().flat_map(|table| {
        table.roles().map(|(role, name)| json!({"file": table.file, "role": role, "header": name}))
    });
    let text = Some(roles(intake).join("; ")).filter(|text| !text.is_empty());
    settings.add("columns", columns.collect::<Vec<_>>(), text);

    settings.list("reading", intake.notes.decisions());
    settings.list("filters", spec.filters());
    settings.add("from", spec.period.from.map(|date| date.to_string()), None);
    settings.add("to", spec.period.to.map(|date| date.to_string()), None);
    let previous = spec.period.previous;
    let dates =
        previous.map(|span| json!({"from": span.from.to_string(), "to": span.to.to_string()}));
    settings.add("compared_with", dates, spec.period.previous_named().map(|span| span.to_string()));
    let calendar = spec.period.calendar;
    let month = |month| Some(Date::new(2000, month, 1).ok()?.strftime("%B"));
    settings.text("year_starts", calendar.year_starts.and_then(month));
    settings.text("week_starts", calendar.week_starts.map(|day| format!("{day:?}")));
    settings.text(
        "day_starts",
        calendar.day_starts.map(|time| format!("{:02}:{:02}", time.hour(), time.minute())),
    );

    settings.text("date_format", spec.date_format.as_ref());
    let orders = DateOrder::ALL.into_iter().zip(["day first", "month first", "year first"]);
    let found =
        orders.filter(|(order, _)| tables.iter().any(|table| table.date_order == Some(*order)));
    let found: Vec<_> = found.map(|(_, words)| words).collect();
    settings.text("date_order", (!found.is_empty()).then(|| found.join(", ")));
    settings.text("zone", spec.zone.as_ref().and_then(|zone| zone.iana_name()));
    settings.text("decimal", spec.decimal.map(|mark| format!("{mark:?}").to_lowercase()));
    settings.list("missing", &spec.missing);
    settings.list("fill_down", &spec.fill_down);
    settings.flag("no_quotes", spec.no_quotes);
    settings.flag("keep_totals", spec.keep_totals);
    settings.flag("drop_repeats", spec.drop_repeats);
    settings.text("same_id", spec.same_id.map(|row| format!("{row:?}").to_lowercase()));
    settings
}

/// The places shown, and the warnings that were accepted.
pub(crate) fn add_choices(options: &Options, allowed: &[Warning], settings: &mut SettingsList) {
    settings.places(options.top, options.ties);
    settings.list("allow", options.allow.iter().map(|kind| kind.name()));
    let texts: Vec<_> = allowed.iter().map(ToString::to_string).collect();
    let text = (!texts.is_empty()).then(|| texts.join("; "));
    settings.add("allowed", allowed.iter().map(warning).collect::<Vec<_>>(), text);
}
