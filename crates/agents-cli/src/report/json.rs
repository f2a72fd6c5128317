//! The fields of the JSON form. Money is text, so that no reader rounds it.

use std::collections::BTreeSet;

use intake::{GrandTotal, Reason};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::contents::Report;
use crate::bridge::{Cause, Step};
use crate::explain::Explained;
use crate::pay::payslip::Payslip;
use crate::rank::{Place, Standings};
use crate::sold::Ratio;

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_statement {
            return self.statement_json().serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        if self.agent.is_some() {
            map.serialize_entry("explained", &LazyList(&self.listed, |row: &&_| explained(row)))?;
        }
        let ranked: Vec<_> = self.groups.iter().filter(|group| !group.places.is_empty()).collect();
        map.serialize_entry("groups", &LazyList(&ranked, |&group| self.group(group)))?;
        if self.payroll.is_some() {
            let payslip = |payslip: &&_| self.payslip(payslip, false);
            map.serialize_entry("payroll", &LazyList(&self.payslips, payslip))?;
            let correction = |payslip: &&_| self.payslip(payslip, true);
            map.serialize_entry("corrections", &LazyList(&self.corrections, correction))?;
        }
        map.serialize_entry("totals", &self.totals())?;
        map.end()
    }
}

/// A list whose items are made as they are written, so that a long one takes little memory.
struct LazyList<'a, T, F>(&'a [T], F);

impl<'a, T, U: Serialize, F: Fn(&'a T) -> U> Serialize for LazyList<'a, T, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.0.len()))?;
        self.0.iter().try_for_each(|item| list.serialize_element(&self.1(item)))?;
        list.end()
    }
}

#[derive(Serialize)]
struct JsonGroup<'a, Places> {
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<String>,
    region: Option<&'a str>,
    shift: Option<&'a str>,
    sales: u64,
    total: String,
    agents: Places,
}

impl Report<'_> {
    fn exact(&self, units: i128) -> String {
        self.sales.tally.amount(units).to_string()
    }

    fn group<'s>(&'s self, group: &'s Standings<'s>) -> JsonGroup<'s, impl Serialize> {
        let sold = group.sold.unwrap_or_default();
        JsonGroup {
            period: group.period_name(self.settings.each),
            region: group.group.region.as_deref(),
            shift: group.shift(),
            sales: sold.sales,
            total: self.exact(sold.total),
            agents: LazyList(&group.places, move |place| self.place(group, place)),
        }
    }

    fn place(&self, group: &Standings<'_>, place: &Place<'_>) -> Value {
        let who = &place.who;
        let mut fields = json!({
            "rank": place.is_ranked().then_some(place.rank),
            "agent": who.id,
            "sales": who.sold.sales,
            "total": self.exact(who.sold.total),
            "average": self.average(who).map(|average| average.to_string()),
            "ahead_on": place.ahead_on(),
        });
        if !self.settings.won.is_empty() {
            fields["lost"] = who.sold.lost.into();
            fields["win_rate"] = who.sold.win_rate().map(Ratio::as_f64).into();
        }
        if self.sales.has_quotas {
            fields["quota"] = who.quota.map(|quota| self.exact(quota)).into();
            fields["attainment"] = who.attainment().map(Ratio::as_f64).into();
        }
        if self.settings.is_compared {
            let previous = place.previous.map(|previous| {
                let sold = previous.item.sold;
                json!({"rank": previous.rank, "sales": sold.sales, "total": self.exact(sold.total)})
            });
            fields["previous"] = previous.into();
        }
        if let Some(pay) = self.pay_for(group, place) {
            fields["pay"] = pay.to_string().into();
        }
        fields
    }

    fn payslip(&self, payslip: &Payslip, is_correction: bool) -> Value {
        let working = self.earning_lines(payslip).map(|line| {
            json!({"rule": line.label, "working": line.working, "amount": line.amount.to_string()})
        });
        let period = if is_correction {
            self.days_paid(payslip)
        } else {
            payslip.period.name(self.settings.each)
        };
        json!({
            "period": period,
            "agent": payslip.agent,
            "sales": payslip.figures.sales,
            "total": payslip.figures.total.to_string(),
            "quota": payslip.figures.quota.map(|quota| quota.to_string()),
            "pay": payslip.pay.to_string(),
            "paid": self.sum_of(payslip.paid).to_string(),
            "due": payslip.due.to_string(),
            "working": working.collect::<Vec<_>>(),
        })
    }

    fn step(&self, step: &Step) -> Value {
        let mut fields = json!({"step": step.cause.name()});
        match &step.cause {
            Cause::Filter(conditions) => fields["condition"] = conditions.as_str().into(),
            Cause::Value { value, .. } => fields["value"] = value.as_deref().into(),
            _ => {}
        }
        fields["rows"] = step.rows.into();
        fields["amount"] = self.like_totals(step.amount).to_string().into();
        if !step.parts.is_empty() {
            fields["parts"] = step.parts.iter().map(|part| self.step(part)).collect();
        }
        fields
    }

    /// It has none of the sums over a group or the run, from which another's could be worked out.
    fn statement_json(&self) -> Value {
        let places = self.places().map(|(group, place)| {
            let mut fields = self.place(group, place);
            fields["period"] = group.period_name(self.settings.each).into();
            fields["region"] = group.group.region.as_deref().into();
            fields["shift"] = group.shift().into();
            fields
        });
        json!({
            "agent": self.agent,
            "places": places.collect::<Vec<_>>(),
            "payroll": Vec::from_iter(self.payslips.iter().map(|payslip| self.payslip(payslip, false))),
            "corrections": Vec::from_iter(self.corrections.iter().map(|payslip| self.payslip(payslip, true))),
            "due": self.all_due().map(|due| due.to_string()),
            "explained": self.listed.iter().copied().map(explained).collect::<Vec<_>>(),
        })
    }

    fn totals(&self) -> Value {
        let amount = |reason: Reason| {
            Some((
                reason.name().into(),
                self.sales.account.amount(reason, &self.rows)?.to_string().into(),
            ))
        };
        let left_out: Map<_, _> = Reason::ALL.into_iter().filter_map(amount).collect();
        let mut fields = json!({
            "sales": self.sold.sales,
            "total": self.exact(self.sold.total),
            "left_out": left_out,
            "grand_totals": self.grand_totals.iter().map(grand_total).collect::<Vec<_>>(),
            "bridge": self.bridge.as_ref().map(|steps| steps.iter().map(|step| self.step(step)).collect::<Vec<_>>()),
        });
        if !self.settings.won.is_empty() {
            fields["lost"] = self.sold.lost.into();
        }
        if let Some(payroll) = &self.payroll {
            // Under `--explain` too, the totals are everyone's.
            let periods: BTreeSet<_> = self.in_full.iter().map(|group| group.period).collect();
            let ours = payroll.payslips.iter().filter(|payslip| periods.contains(&payslip.period));
            let corrections = if self.agent.is_some() {
                payroll.corrections.iter().collect()
            } else {
                self.corrections.clone()
            };
            fields["pay"] = self.sum_of(ours.clone().map(|payslip| payslip.pay)).to_string().into();
            fields["due"] =
                self.sum_of(ours.chain(corrections).map(|payslip| payslip.due)).to_string().into();
        }
        if let Some(before) = self.sold_before {
            fields["previous"] = json!({"sales": before.sales, "total": self.exact(before.total)});
        }
        fields
    }
}

fn grand_total(total: &GrandTotal) -> Value {
    json!({
        "file": total.file,
        "line": total.line,
        "stated": total.stated.to_string(),
        "found": total.found.to_string(),
        "agrees": total.agrees(),
    })
}

fn explained(row: &Explained) -> Value {
    json!({
        "file": &*row.file,
        "line": row.line,
        "date": row.date,
        "id": row.id,
        "region": row.group.region,
        "shift": row.shift(),
        "value": row.value.map(|value| value.to_string()),
        "lost": row.is_lost,
        "left_out": row.left_out.map(Reason::name),
        "condition": row.filter,
        "because": row.because,
    })
}
