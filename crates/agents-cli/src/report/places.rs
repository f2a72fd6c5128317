//! The tables that have a row for each place.

use report_io::sheet::{Drawn, Sheet, SheetBuilder, Value};

use super::contents::Report;
use super::figures::{bar_length, change_in_total, size};
use super::movement::Movement;
use super::words::heading;
use crate::rank::{Place, Standings};
use crate::rules::Rule;

/// A place, or with `None` a group that has no winner.
type PlaceRow<'r> = (&'r Standings<'r>, Option<&'r Place<'r>>);
type PlaceSheet<'r> = SheetBuilder<'r, PlaceRow<'r>>;

impl Report<'_> {
    /// CSV has every place, even where people see no winner. With pay it has everyone.
    pub(super) fn ranking_csv(&self) -> Sheet<'_> {
        if self.payroll.is_some() {
            let everyone = self.in_full.iter().flat_map(|group| {
                group.places.iter().chain(&group.unranked).map(move |place| (group, Some(place)))
            });
            return self.sheet_of("Ranking", everyone);
        }
        self.sheet_of("Ranking", self.places().map(|(group, place)| (group, Some(place))))
    }

    pub(super) fn ranking_sheet(&self, title: &str) -> Sheet<'_> {
        self.sheet_of(title, self.groups.iter().flat_map(|group| self.rows_of(group)))
    }

    /// A workbook draws the figure that the page's bars show. Over several periods the page has none.
    pub(super) fn charted_ranking(&self) -> Sheet<'_> {
        let (sheet, figure) = (self.ranking_sheet("Ranking"), heading(self.leading_rule()));
        let title = format!("{figure} by {}", self.ranked_heading().to_lowercase());
        if self.settings.each.is_some() {
            sheet
        } else {
            sheet.with_chart(title, &[(figure, Drawn::Bars)])
        }
    }

    pub(super) fn winners_sheet(&self) -> Sheet<'_> {
        let rows = self.groups.iter().flat_map(|group| {
            self.rows_of(group).into_iter().take(self.winners_of(group).len().max(1))
        });
        self.sheet_of("Winners", rows)
    }

    /// One group's places. Its title names the group, and the next row the next agent.
    pub(super) fn group_sheet<'s>(&'s self, group: &'s Standings<'s>) -> Sheet<'s> {
        let mut sheet = Sheet::of(self.group_title(group), self.rows_of(group));
        self.add_name(&mut sheet);
        let rule = self.leading_rule();
        let longest = group.places.first().map_or(0.0, |first| size(rule, &first.who));
        let bar =
            move |place: &Place<'_>| Some(Value::Bar(bar_length(size(rule, &place.who), longest)));
        let extras =
            [!self.settings.won.is_empty(), self.sales.has_quotas, self.settings.is_compared];
        // With more columns than this, bars would shrink the type on paper.
        if extras.into_iter().filter(|&has| has).count() <= 1 {
            sheet.for_people("", of_place(bar));
        }
        self.add_figures(&mut sheet);
        self.add_margin(&mut sheet, "Ahead by");
        sheet.finish()
    }

    fn rows_of<'s>(&self, group: &'s Standings<'s>) -> Vec<PlaceRow<'s>> {
        if self.has_winner(group) {
            group.places.iter().map(|place| (group, Some(place))).collect()
        } else {
            vec![(group, None)]
        }
    }

    fn sheet_of<'s>(&'s self, title: &str, rows: impl Iterator<Item = PlaceRow<'s>>) -> Sheet<'s> {
        let mut sheet = Sheet::of(title, rows);
        self.add_group(&mut sheet);
        self.add_name(&mut sheet);
        self.add_figures(&mut sheet);
        let next = of_place(|place| Some(Value::text(place.next?.who.id)));
        sheet.for_people("Ahead of", next).usefulness(2);
        self.add_margin(&mut sheet, "By");
        if self.payroll.is_some() {
            sheet.for_csv("pay", |&(group, place)| Some(self.amount(self.pay_for(group, place?)?)));
        }
        sheet.finish()
    }

    fn add_group<'s>(&'s self, sheet: &mut PlaceSheet<'s>) {
        sheet.names(self.period_heading(), |row| self.period_of(row));
        let region = |(group, _): &PlaceRow<'_>| group.group.region.as_ref().map(Value::text);
        sheet.column("region", self.region_heading(), region).name();
        let shift = |(group, _): &PlaceRow<'_>| group.shift().map(Value::text);
        sheet.column("shift", self.shift_heading(), shift).name();
    }

    fn period_of(&self, (group, _): &PlaceRow<'_>) -> Option<Value> {
        group.period_name(self.settings.each).map(Value::Text)
    }

    fn add_name<'s>(&'s self, sheet: &mut PlaceSheet<'s>) {
        sheet
            .column(
                "rank",
                "#",
                of_place(|place| place.is_ranked().then_some(Value::Count(place.rank as u64))),
            )
            .usefulness(9);
        let name = |(_, place): &PlaceRow<'_>| {
            Value::text(place.map_or("no winner", |place| place.who.id))
        };
        sheet.column("agent", self.ranked_heading(), name).name();
    }

    fn add_figures<'s>(&'s self, sheet: &mut PlaceSheet<'s>) {
        self.add_rule(sheet, Rule::Sales);
        self.add_rule(sheet, Rule::Total);
        self.add_rule(sheet, Rule::Average);
        sheet.for_csv("ahead_on", of_place(|place| place.ahead_on().map(Value::text)));
        if self.settings.each.is_some() {
            sheet.for_csv("period", |row| self.period_of(row));
        }
        if !self.settings.won.is_empty() {
            sheet.for_csv("lost", of_place(|place| Some(Value::Count(place.who.sold.lost))));
            let sides = of_place(|place| self.sides(Rule::WinRate, &place.who).map(Value::Text));
            sheet.for_people("Won", sides).usefulness(self.usefulness(Rule::WinRate));
            self.add_rule(sheet, Rule::WinRate);
        }
        if self.sales.has_quotas {
            let quota = of_place(|place| Some(self.money(place.who.quota?)));
            sheet.column("quota", "Quota", quota).usefulness(self.usefulness(Rule::Attainment));
            self.add_rule(sheet, Rule::Attainment);
        }
        if self.settings.is_compared {
            let before = |place: &Place<'_>| Some(place.previous?.item.sold);
            let rank = of_place(|place| Some(Value::Count(place.previous?.rank as u64)));
            sheet.for_csv("previous_rank", rank);
            let sales = of_place(move |place| Some(Value::Count(before(place)?.sales)));
            sheet.for_csv("previous_sales", sales);
            sheet.for_csv(
                "previous_total",
                of_place(move |place| Some(self.money(before(place)?.total))),
            );
            add_changes(sheet);
        }
    }

    fn add_rule<'s>(&'s self, sheet: &mut PlaceSheet<'s>, rule: Rule) {
        let figure = of_place(move |place| Some(self.figure(rule, &place.who)));
        let column = sheet.column(&rule.name().replace('-', "_"), heading(rule), figure);
        if rule == self.leading_rule() {
            column.deciding();
        } else {
            column.usefulness(self.usefulness(rule));
        }
    }

    /// A percentage that ranks keeps its two sides beside it. One that does not gives way.
    fn usefulness(&self, rule: Rule) -> u8 {
        match rule {
            _ if rule == self.leading_rule() => 9,
            Rule::Sales | Rule::Total => 8,
            Rule::Average => 1,
            _ if self.settings.rank_by.contains(&rule) => 7,
            _ => 4,
        }
    }

    fn add_margin<'s>(&'s self, sheet: &mut PlaceSheet<'s>, title: &str) {
        let margin = of_place(|place| Some(Value::Text(self.margin(&place.who, &place.next?))));
        sheet.for_people(title, margin).usefulness(3);
        let note = |(group, place): &PlaceRow<'_>| match place {
            Some(place) => Value::Text(place.cautions().collect::<Vec<_>>().join(", ")),
            None => Value::Text(self.why_no_winner(group)),
        };
        sheet.for_people("Note", note).usefulness(8);
    }
}

fn add_changes(sheet: &mut PlaceSheet<'_>) {
    let movement = |&(group, place): &PlaceRow<'_>| Some(Movement::of(group, place?)?.value());
    sheet.for_people("Places gained", movement).usefulness(6);
    let change = of_place(|place| Some(change_in_total(place.previous?.item.sold, place.who.sold)));
    sheet.for_people("Change in total", change).usefulness(6);
}

fn of_place<'r>(
    value: impl Fn(&Place<'r>) -> Option<Value>,
) -> impl Fn(&PlaceRow<'r>) -> Option<Value> {
    move |(_, place)| value((*place)?)
}
