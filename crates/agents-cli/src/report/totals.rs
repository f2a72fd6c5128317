//! The sums over all agents, ranked or not: by group, and under `--each` by period.

use report_io::sheet::{Drawn, Sheet, SheetBuilder, Value};

use super::contents::Report;
use super::figures::{bar_length, change_in_total, won_of_all};
use crate::rank::Standings;
use crate::sale::Period;
use crate::sold::Sold;
use crate::tally::Tally;

/// A line of a table of totals. The line for the whole run has no group.
#[derive(Clone, Copy)]
pub(super) struct TotalsLine<'r> {
    /// For a period, any of its groups.
    pub group: Option<&'r Standings<'r>>,
    pub sold: Sold,
    pub before: Option<Sold>,
}

/// Adds the groups that have rows only in the period before, since their loss is part of the change.
pub(super) fn add_lapsed_groups<'a>(groups: &mut Vec<Standings<'a>>, tally: &'a Tally) {
    let fields = tally.contenders(Period::Whole).into_iter().zip(tally.contenders(Period::Before));
    let mut lapsed = Vec::new();
    for (group, (now, before)) in tally.groups().zip(fields) {
        if now.is_empty() && !before.is_empty() {
            lapsed.push(Standings {
                period: Period::Whole,
                group,
                sold: Some(Sold::default()),
                places: Vec::new(),
                field: 0,
                unranked: Vec::new(),
                sold_before: Sold::of_all(before.iter().map(|who| who.sold)),
            });
        }
    }
    lapsed.sort_unstable_by_key(|standings| standings.group);
    groups.append(&mut lapsed);
    groups.sort_by_key(|standings| &standings.group.region);
}

impl Report<'_> {
    fn group_sums(&self) -> impl Iterator<Item = TotalsLine<'_>> {
        self.groups.iter().map(|group| TotalsLine {
            group: Some(group),
            sold: group.sold.unwrap_or_default(),
            before: group.sold_before,
        })
    }

    pub(super) fn period_sums(&self) -> Vec<TotalsLine<'_>> {
        let sums = self.groups.chunk_by(|a, b| a.period == b.period).filter_map(|groups| {
            let (first, each) = (groups.first()?, self.settings.each?);
            let Period::From(start) = first.period else { return None };
            let previous = Period::From(self.settings.start_before(each, start));
            let before = first.sold_before.and_then(|_| self.sales.tally.sum_in(previous));
            let sold = Sold::of_all(groups.iter().filter_map(|group| group.sold))?;
            Some(TotalsLine { group: Some(first), sold, before })
        });
        sums.collect()
    }

    pub(super) fn period_totals_sheet(&self) -> Option<Sheet<'_>> {
        let each = self.settings.each?;
        let title = format!("Totals by {}", self.period_word());
        let sums = self.period_sums();
        let mut sheet = self.start_totals(&title, &sums);
        sheet.names(self.period_heading(), named(move |group| group.period_name(Some(each))));
        Some(self.finish_totals(sheet, &sums).with_chart(title, &[("Total", Drawn::Columns)]))
    }

    /// `None` if it would only repeat the totals by period.
    pub(super) fn group_totals_sheet(&self) -> Option<Sheet<'_>> {
        let each = self.settings.each;
        let is_grouped = self.groups.iter().any(|group| !group.names(None).is_empty());
        if each.is_some() && !is_grouped {
            return None;
        }
        let sums: Vec<_> = self.group_sums().filter(|_| is_grouped).collect();
        let mut sheet = self.start_totals("Totals", &sums);
        let heading = self.group_heading();
        let period = move |sum: &TotalsLine<'_>| sum.group?.period_name(each).map(Value::Text);
        sheet.names(self.period_heading(), period);
        sheet.names(&heading, named(|group| Some(group.names(None).join(" "))));
        let (sheet, title) =
            (self.finish_totals(sheet, &sums), format!("Totals by {}", heading.to_lowercase()));
        Some(if each.is_some() {
            sheet
        } else {
            sheet.with_chart(title, &[("Total", Drawn::Bars)])
        })
    }

    fn start_totals<'s>(
        &self,
        title: &str,
        sums: &[TotalsLine<'s>],
    ) -> SheetBuilder<'s, TotalsLine<'s>> {
        let all = TotalsLine { group: None, sold: self.sold, before: self.sold_before };
        Sheet::of(title, sums.iter().copied().chain([all]))
    }

    fn finish_totals<'s>(
        &'s self,
        mut sheet: SheetBuilder<'s, TotalsLine<'s>>,
        sums: &[TotalsLine<'s>],
    ) -> Sheet<'s> {
        sheet.ends_in_sum();
        sheet.for_people("Sales", |sum| Value::Count(sum.sold.sales)).usefulness(9);
        if !self.settings.won.is_empty() {
            sheet.for_people("Won", |sum| Value::Text(won_of_all(sum.sold))).usefulness(4);
            sheet.for_people("Win rate", |sum| Some(Value::Share(sum.sold.win_rate()?.as_f64())));
        }
        sheet.for_people("Total", |sum| self.money(sum.sold.total)).deciding();
        let change = |sum: &TotalsLine<'_>| Some(change_in_total(sum.before?, sum.sold));
        sheet.for_people("Change in total", change).usefulness(8);
        if sums.len() > 1 {
            let longest = sums.iter().map(|sum| sum.sold.total as f64).fold(0.0, f64::max);
            let bar = move |sum: &TotalsLine<'_>| match sum.group {
                Some(_) => Value::Bar(bar_length(sum.sold.total as f64, longest)),
                None => Value::text(""),
            };
            sheet.for_people("", bar).usefulness(1);
        }
        sheet.finish()
    }
}

fn named<'r>(
    name: impl Fn(&Standings<'r>) -> Option<String>,
) -> impl Fn(&TotalsLine<'r>) -> Option<Value> {
    move |sum| sum.group.map_or(Some("All".into()), &name).map(Value::Text)
}
