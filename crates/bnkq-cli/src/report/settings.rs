//! The tool's own part of what a report was made from.

use report_io::format::SettingsList;

use super::contents::Report;
use super::measures::length;
use crate::hours::Opening;
use crate::settings::By;
use crate::share::Share;

impl Report<'_> {
    pub(super) fn describe(&self, opening: Option<Opening>, listed: &mut SettingsList) {
        let settings = self.settings;

        listed.list("served_if", &settings.served_if);
        let units = settings.units.iter().map(ToString::to_string);
        listed.text("unit", units.reduce(|all, next| all + ", " + &next));
        let visited = self.days - self.empty_days;
        let days = match self.empty_days {
            0 => visited.to_string(),
            _ => format!("{visited} with a visit that passes the filters, of {}", self.days),
        };
        listed.add("days", visited, Some(days));
        let week = settings.week.as_ref().map(ToString::to_string);
        listed.text("hours", week.or(opening.map(|opening| opening.to_string())));
        listed.add("target", settings.target, Some(length(settings.target)));
        listed.add(
            "short_leave",
            settings.short_leave,
            (settings.short_leave > 0).then(|| length(settings.short_leave)),
        );
        listed.list("by", settings.breakdown().into_iter().flatten().map(|by| by.name()));
        if settings.staff.is_some() || settings.is_by(By::Interval) {
            listed.add("interval", settings.interval, Some(length(settings.interval)));
        }
        if let Some(goal) = settings.staff {
            let shares = [
                ("staff", goal),
                ("max_occupancy", settings.max_occupancy),
                ("shrinkage", settings.shrinkage),
            ];
            for (key, share) in shares {
                listed.add(key, share.fraction(), Some(share.to_string()));
            }
            listed.add("handle", settings.handle, settings.handle.map(length));
            let demand = settings.demand;
            listed.add(
                "demand",
                demand.fraction(),
                (demand.0 != Share::WHOLE).then(|| demand.to_string()),
            );
            let lengths = Vec::from_iter(settings.shift_lengths.iter().copied());
            let text = lengths
                .iter()
                .map(|&seconds| length(seconds))
                .reduce(|all, next| all + ", " + &next);
            listed.add("shift_length", lengths, text);
            let shifts: Vec<_> = settings.shifts.iter().map(ToString::to_string).collect();
            let text = (!shifts.is_empty()).then(|| shifts.join("; "));
            listed.add("shift", shifts, text);
            let most = settings.max_tellers;
            listed.add("max_tellers", most, most.map(|most| most.to_string()));
            listed.text("rota", settings.rota.as_deref().map(intake::open::name));
        }
        listed.list("rank_by", ["served", "name"]);
    }
}
