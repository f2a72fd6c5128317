//! The tables of a report.

use report_io::Tool;
use report_io::sheet::{Sheet, SheetBuilder, Value};

use super::Report;
use crate::money::Sold;
use crate::rank::{Place, Standings};
use crate::rules::Rule;

/// A place, or with `None` a group that has no winner.
type Row<'r> = (&'r Standings<'r>, Option<&'r Place<'r>>);

impl Report<'_> {
    pub(super) fn ranked_heading(&self) -> &str {
        self.sales.headings.ranked.as_deref().unwrap_or("Agent")
    }

    pub(super) fn region_heading(&self) -> &str {
        self.sales.headings.region.as_deref().unwrap_or("Region")
    }

    pub(super) fn shift_heading(&self) -> &str {
        self.sales.headings.shift.as_deref().unwrap_or("Shift")
    }

    /// People see no winner where a group sold nothing in a period; CSV has every place.
    pub(super) fn ranking_sheet(&self, title: &str, is_for_people: bool) -> Sheet<'_> {
        let mut rows = Vec::<Row<'_>>::new();
        for group in &self.groups {
            if is_for_people && self.has_no_winner(group) {
                rows.push((group, None));
            } else {
                rows.extend(group.places.iter().map(|place| (group, Some(place))));
            }
        }
        let mut sheet = Sheet::of(title, rows);
        let each = self.args.each();
        let period = move |(group, _): &Row<'_>| group.period_name(each).map(Value::Text);
        sheet.for_people("Period", period).name();
        let region = |(group, _): &Row<'_>| group.group.region.as_ref().map(Value::text);
        sheet.column("region", self.region_heading(), region).name();
        sheet
            .column("shift", self.shift_heading(), |(group, _)| group.shift().map(Value::text))
            .name();
        sheet.column("rank", "#", of_place(|it| Some(Value::Count(it.rank as u64)))).usefulness(9);
        let name = |(_, place): &Row<'_>| Value::text(place.map_or("no winner", |it| it.who.id));
        sheet.column("agent", self.ranked_heading(), name).name();

        self.add_rule(&mut sheet, Rule::Sales, "sales", "Sales");
        self.add_rule(&mut sheet, Rule::Total, "total", "Total");
        self.add_rule(&mut sheet, Rule::Average, "average", "Average");
        sheet.for_csv("ahead_on", of_place(|place| place.ahead_on().map(Value::text)));
        if each.is_some() {
            sheet.for_csv("period", period);
        }
        if !self.args.won.is_empty() {
            sheet.for_csv("lost", of_place(|place| Some(Value::Count(place.who.sold.lost))));
            self.add_rule(&mut sheet, Rule::WinRate, "win_rate", "Win rate");
            let sides = of_place(|place| self.sides(Rule::WinRate, &place.who).map(Value::Text));
            sheet.for_people("Won", sides).usefulness(7);
        }
        if self.sales.has_quotas {
            let quota = of_place(|place| Some(self.money(place.who.quota?)));
            sheet.column("quota", "Quota", quota).usefulness(7);
            self.add_rule(&mut sheet, Rule::Attainment, "attainment", "Attainment");
        }
        if self.args.options.table.compare {
            self.add_comparison(&mut sheet);
        }

        let next = of_place(|place| Some(Value::text(place.next?.who.id)));
        sheet.for_people("Ahead of", next).usefulness(2);
        let margin = of_place(|place| Some(Value::Text(self.margin(&place.who, &place.next?))));
        sheet.for_people("By", margin).usefulness(3);
        let cautions = |place: &Place<'_>| place.cautions().collect::<Vec<_>>().join(", ");
        let note =
            move |(_, place): &Row<'_>| Value::Text(place.map_or("no sales".into(), cautions));
        sheet.for_people("Note", note).usefulness(8);
        sheet.finish()
    }

    fn add_rule<'s>(
        &'s self,
        sheet: &mut SheetBuilder<'s, Row<'s>>,
        rule: Rule,
        key: &str,
        heading: &str,
    ) {
        let column =
            sheet.column(key, heading, of_place(move |it| Some(self.figure(rule, &it.who))));
        match rule {
            _ if self.args.rank_by.first() == Some(&rule) => column.deciding(),
            Rule::Average => column.usefulness(1),
            _ => column.usefulness(7),
        }
    }

    fn add_comparison<'s>(&'s self, sheet: &mut SheetBuilder<'s, Row<'s>>) {
        let before = |place: &Place<'_>| Some(place.previous?.item.sold);
        sheet.for_csv("previous_rank", of_place(|it| Some(Value::Count(it.previous?.rank as u64))));
        sheet.for_csv("previous_sales", of_place(move |it| Some(Value::Count(before(it)?.sales))));
        sheet.for_csv("previous_total", of_place(move |it| Some(self.money(before(it)?.total))));
        let rise = of_place(|place| {
            let rise =
                place.rise().map(|rise| Value::Difference { number: rise as f64, decimals: 0 });
            Some(rise.unwrap_or(Value::text("new")))
        });
        sheet.for_people("Places gained", rise).usefulness(6);
        let change = of_place(move |it| Some(change_in_total(before(it)?, it.who.sold)));
        sheet.for_people("Change in total", change).usefulness(6);
    }

    /// Each group's sum over all its agents, then the run's.
    pub(super) fn totals_sheet(&self) -> Sheet<'_> {
        let each = self.args.each();
        let of_group = |group: &Standings<'_>| {
            (group.names(each).join(" "), group.sold.unwrap_or_default(), group.sold_before)
        };
        let groups = self.groups.iter().map(of_group).filter(|(name, ..)| !name.is_empty());
        let mut sheet =
            Sheet::of("Totals", groups.chain([("All".into(), self.sold, self.sold_before)]));
        sheet.for_people("Group", |(name, ..)| Value::text(name)).name();
        sheet.for_people("Sales", |(_, sold, _)| Value::Count(sold.sales)).usefulness(9);
        sheet.for_people("Lost", |(_, sold, _)| Value::Count(sold.lost));
        sheet.for_people("Total", |(_, sold, _)| self.money(sold.total)).deciding();
        sheet.for_people("Change in total", |(_, sold, before)| {
            Some(change_in_total((*before)?, *sold))
        });
        sheet.finish()
    }
}

pub(super) fn change_in_total(before: Sold, now: Sold) -> Value {
    Value::change(before.total as f64, now.total as f64)
}

fn of_place<'r>(value: impl Fn(&Place<'r>) -> Option<Value>) -> impl Fn(&Row<'r>) -> Option<Value> {
    move |(_, place)| value((*place)?)
}
