//! What anyone paying on a ranking should hear about it.

use intake::text::{count, listed, quote};
use intake::{Intake, Notes};

use super::contents::Report;
use crate::rank::Standings;
use crate::sale::Period;
use crate::settings::Settings;
use crate::warnings;

pub(super) fn check(groups: &[Standings<'_>], settings: &Settings, intake: &mut Intake) {
    let notes = &mut intake.notes;
    warn_of_emptied(groups, settings, notes);
    // A sales file's rules say that the lowest id wins.
    if !settings.ties && !intake.history.tables.is_empty() {
        groups.iter().for_each(|group| warn_of_tie(group, settings, notes));
    }
    let has_rows = intake.rows.counted > 0;
    let has_sales = groups.iter().any(|group| group.sold.is_some_and(|sold| sold.sales > 0));
    if let Some(first) = settings.won.first().filter(|_| has_rows && !has_sales) {
        let text = format!("no row matches --won {first}; check the value");
        notes.ask(
            None,
            intake::Question::new(intake::warning::NO_ROWS, text).or_allow("every deal is lost"),
        );
    }
    if let Some(each) = settings.each.filter(|_| settings.is_compared) {
        let mut ends: Vec<_> = groups.first().into_iter().chain(groups.last()).collect();
        ends.dedup_by_key(|group| group.period);
        for group in ends {
            if let Period::From(start) = group.period {
                intake.history.coverage.warn_unless_covering(
                    intake.spec.period.calendar.name(each.around(start)),
                    notes,
                );
            }
        }
    }
}

impl Report<'_> {
    pub(super) fn warn_of_negative_pay(&self, notes: &mut Notes) {
        let people = self.people_due();
        let owing = people.iter().filter(|person| self.has_earlier_pay() && person.due.units < 0);
        let owing = owing.map(|person| (person.agent, person.due, String::new()));
        let earning =
            self.payslips.iter().filter(|payslip| payslip.paid.is_none() && payslip.pay.units < 0);
        let earning = earning.map(|payslip| {
            let period = payslip.period.name(self.settings.each).map(|name| format!(" for {name}"));
            (&*payslip.agent, payslip.pay, period.unwrap_or_default())
        });
        for (agent, amount, period) in owing.chain(earning) {
            notes.warn(warnings::NEGATIVE_PAY, None, || {
                let (agent, amount) = (quote(agent), self.amount(amount));
                format!("{agent} is due {amount}{period}, which is below zero; decide whether to take it back")
            });
        }
    }
}

fn name(group: &Standings<'_>, settings: &Settings) -> String {
    Some(group.names(settings.each).join(" "))
        .filter(|text| !text.is_empty())
        .unwrap_or("the company".into())
}

fn warn_of_emptied(groups: &[Standings<'_>], settings: &Settings, notes: &mut Notes) {
    let emptied: Vec<_> = groups.iter().filter(|group| group.places.is_empty()).collect();
    if !emptied.is_empty() {
        notes.warn(warnings::EMPTY_GROUP, None, || {
            let names = listed(emptied.iter().map(|group| name(group, settings)), 20);
            let sales = count(settings.min_sales, "sale");
            format!("--min-sales leaves no winner, as nobody has {sales}, in: {names}")
        });
    }
}

fn warn_of_tie(group: &Standings<'_>, settings: &Settings, notes: &mut Notes) {
    let Some(winner) = group.places.first() else { return };
    if let Some(next) = winner.next.filter(|next| next.behind_on.is_none()) {
        let is_idle = group.sold.is_some_and(|sold| sold.sales == 0);
        notes.warn(warnings::WON_BY_NAME, None, || {
            let (winner, next, group) =
                (quote(winner.who.id), quote(next.who.id), name(group, settings));
            if is_idle {
                return format!(
                    "in {group}, nobody sold, and {winner} is first by name alone; --min-sales 1 \
                     leaves such a group with no winner"
                );
            }
            format!(
                "in {group}, {winner} is level with {next} on every rule, and first by name alone; \
                 --ties shows both"
            )
        });
    }
}
