//! The report of one period or one agent, cut from that of the whole run.

use std::collections::BTreeMap;

use intake::time::Span;

use super::contents::Report;
use crate::rank::{Place, Standings};
use crate::sale::Period;
use crate::sold::Sold;

impl<'a> Report<'a> {
    /// The same run, with nobody in it yet.
    fn empty_part(&self) -> Self {
        Self {
            groups: Vec::new(),
            in_full: Vec::new(),
            listed: Vec::new(),
            payslips: Vec::new(),
            corrections: Vec::new(),
            rows: self.rows.clone(),
            bridge: None,
            grand_totals: Vec::new(),
            currency: self.currency.clone(),
            ..*self
        }
    }

    /// Under `--each`, the label, the days and the report of each period.
    pub(super) fn by_period(&self) -> Option<Vec<(String, Span, Self)>> {
        let each = self.settings.each?;
        let mut parts = BTreeMap::new();
        for group in &self.groups {
            parts
                .entry(group.period)
                .or_insert_with(|| self.empty_part())
                .groups
                .push(group.clone());
        }
        for group in &self.in_full {
            parts.entry(group.period).and_modify(|part| part.in_full.push(group.clone()));
        }
        for (period, row) in self.listed.iter().filter_map(|&row| Some((row.period?, row))) {
            parts.entry(period).and_modify(|part| part.listed.push(row));
        }
        for &payslip in &self.payslips {
            parts.entry(payslip.period).and_modify(|part| part.payslips.push(payslip));
        }
        if let Some(last) = parts.values_mut().next_back() {
            last.corrections.clone_from(&self.corrections);
        }
        let labelled = parts.into_iter().filter_map(|(period, mut part)| {
            let Period::From(start) = period else { return None };
            part.sold = Sold::of_all(part.groups.iter().filter_map(|group| group.sold))?;
            Some((each.label(start), self.days.part_of(each.around(start)), part))
        });
        Some(labelled.collect())
    }

    /// A statement for everyone who has a place, is left out by `--min-sales`, or has a correction.
    pub(super) fn by_agent(&self) -> Vec<(&'a str, Self)> {
        let mut parts = BTreeMap::new();
        let blank = |agent| Self { agent: Some(agent), is_statement: true, ..self.empty_part() };
        for group in &self.in_full {
            let is_wanted =
                |place: &&Place<'_>| self.agent.is_none_or(|agent| agent == place.who.id);
            for place in group.places.iter().chain(&group.unranked).filter(is_wanted) {
                let id = place.who.id;
                let part = parts.entry(id).or_insert_with(|| blank(id));
                // The next in line would give their total away.
                let places = vec![Place { next: None, ..*place }];
                part.groups.reserve_exact(1);
                part.groups.push(Standings { places, unranked: Vec::new(), ..*group });
            }
        }
        for &payslip in &self.payslips {
            parts
                .entry(&payslip.agent)
                .or_insert_with(|| blank(&payslip.agent))
                .payslips
                .push(payslip);
        }
        for &payslip in &self.corrections {
            parts
                .entry(&payslip.agent)
                .or_insert_with(|| blank(&payslip.agent))
                .corrections
                .push(payslip);
        }
        for row in self.listed.iter().filter(|row| row.period.is_some()) {
            parts.entry(&row.agent).and_modify(|part| part.listed.push(row));
        }
        parts.values_mut().for_each(|part| part.listed.sort_by_key(|&row| &row.date));
        parts.into_iter().collect()
    }
}
