//! The report under `--explain`: an agent's rows, then their place between their neighbours.

use intake::text::count;
use report_io::Tool;
use report_io::sheet::{Sheet, Value};

use super::Report;
use crate::explain::Explained;
use crate::rank::Standings;
use crate::rules::Rule;

/// Cuts a group's places down to the agent's and the two beside it.
pub(super) fn keep_neighbours(group: &mut Standings<'_>, agent: &str) {
    let own = group.places.iter().position(|place| place.who.id == agent);
    let kept = own.map_or(0..0, |own| own.saturating_sub(1)..group.places.len().min(own + 2));
    group.places = group.places[kept].to_vec();
}

impl Report<'_> {
    pub(super) fn explained_sheet(&self) -> Sheet<'_> {
        let mut sheet = Sheet::of("Rows", &self.sales.explained);
        let text = |text: Option<&str>| text.map(Value::text);
        sheet.column("file", "File", |row| Value::text(&row.file)).usefulness(2);
        sheet.column("line", "Line", |row| Value::text(row.line)).name();
        let date = |text: &str| intake::time::iso(text).map_or(Value::text(text), Value::Date);
        sheet.column("date", "Date", move |row| row.date.as_deref().map(date));
        sheet.column("id", "Id", move |row| text(row.id.as_deref()));
        sheet.column("region", self.region_heading(), move |row| text(row.group.region.as_deref()));
        sheet.column("shift", self.shift_heading(), move |row| text(row.shift()));
        sheet.column("value", "Value", |row| Some(self.amount(row.value?))).deciding();
        sheet.for_csv("left_out", move |row| text(row.left_out.map(|reason| reason.name())));
        sheet.for_csv("lost", |row| Value::text(row.is_lost));
        sheet.for_people("Outcome", |row| Value::Text(row.outcome())).usefulness(9);
        sheet.finish()
    }

    pub(super) fn explained_lines(&self) -> Vec<String> {
        let line = |row: &Explained| {
            let parts = [
                Some(format!("{}:{}", row.file, row.line)),
                row.date.clone(),
                row.id.clone(),
                row.group.region.clone(),
                row.shift().map(String::from),
                row.value.map(|value| value.to_string()),
                Some(row.outcome()),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        self.sales.explained.iter().map(line).collect()
    }

    /// A sentence for each group in which the agent is ranked.
    pub(super) fn explained_standing(&self) -> Vec<String> {
        let Some(agent) = &self.args.explain else { return Vec::new() };
        let sentences: Vec<_> =
            self.groups.iter().filter_map(|it| self.standing(it, agent)).collect();
        if sentences.is_empty() { vec![format!("{agent} is not ranked.")] } else { sentences }
    }

    fn standing(&self, group: &Standings<'_>, agent: &str) -> Option<String> {
        let own = group.places.iter().position(|place| place.who.id == agent)?;
        let place = &group.places[own];
        let within: String =
            group.names(self.args.each()).iter().map(|it| format!(" {it}")).collect();
        let mut text = format!(
            "{agent} is number {}{}{within}, with {} and a total of {}",
            place.rank,
            if within.is_empty() { "" } else { " in" },
            count(place.who.sold.sales, "sale"),
            self.figure(Rule::Total, &place.who)
        );
        for &rule in &self.args.rank_by {
            if let Some(sides) = self.sides(rule, &place.who) {
                text += &format!(", {} {} ({sides})", rule.name(), self.figure(rule, &place.who));
            }
        }
        if let Some((above, next)) = group.places[..own].last().and_then(|it| Some((it, it.next?)))
        {
            text += &format!("; behind {} by {}", above.who.id, self.margin(&above.who, &next));
        }
        if let Some(next) = place.next {
            text += &format!("; ahead of {} by {}", next.who.id, self.margin(&place.who, &next));
        }
        Some(text + ".")
    }
}

impl Explained {
    pub(super) fn shift(&self) -> Option<&str> {
        self.group.shift.as_ref().map(|shift| shift.name())
    }

    fn outcome(&self) -> String {
        match self.left_out {
            Some(reason) => format!("left out {}", reason.words()),
            None if self.is_lost => "lost".into(),
            None => "counted".into(),
        }
    }
}
