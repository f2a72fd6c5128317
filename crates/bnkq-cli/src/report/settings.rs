//! The tool's own part of what a report was made from.

use report_io::format::Settings;

use super::{Report, length};
use crate::hours::Opening;
use crate::tally::By;

impl Report<'_> {
    pub(super) fn describe(&self, opening: Option<Opening>, settings: &mut Settings) {
        let args = self.args;

        settings.list("served_if", &args.served_if);
        settings.text("unit", args.unit().map(|unit| format!("{unit:?}").to_lowercase()));
        let visited = self.days - self.empty_days;
        let days = match self.empty_days {
            0 => visited.to_string(),
            _ => format!("{visited} with a visit of this type, of {}", self.days),
        };
        settings.add("days", visited, Some(days));
        settings.text("hours", opening);
        settings.add("target", args.target, Some(length(args.target)));
        settings.add(
            "short_leave",
            args.short_leave,
            (args.short_leave > 0).then(|| length(args.short_leave)),
        );
        settings.list("by", args.breakdown().into_iter().flatten().map(|by| by.name()));
        if args.staff.is_some() || args.is_by(By::Interval) {
            settings.add("interval", args.interval, Some(length(args.interval)));
        }
        if let Some(goal) = args.staff {
            let shares = [
                ("staff", goal),
                ("max_occupancy", args.max_occupancy),
                ("shrinkage", args.shrinkage),
            ];
            for (key, share) in shares {
                settings.add(key, share.fraction(), Some(share.to_string()));
            }
            settings.add("handle", args.handle, args.handle.map(length));
        }
        settings.list("rank_by", ["served", "name"]);
    }
}
