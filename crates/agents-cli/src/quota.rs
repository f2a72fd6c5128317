//! One agent's quotas, and what they come to for a run of days.

use intake::time::{Date, Span, add_days};
use record_parse::cell::Decimal;

/// Each with its days. One that has none is the target of whatever period is ranked.
#[derive(Clone, Debug, Default)]
pub struct Quotas(Vec<(Option<Span>, Decimal)>);

/// The quotas within some days.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Parts {
    pub amounts: Vec<Decimal>,
    /// The runs of those days that have no quota.
    pub gaps: Vec<Span>,
}

/// A quota's days, which lie partly outside those asked for.
#[derive(Debug, PartialEq, Eq)]
pub struct Straddling(pub Span);

impl Quotas {
    pub fn only(days: Span, amount: Decimal) -> Self {
        Self(vec![(Some(days), amount)])
    }

    /// Returns whether it is the first for those days. If not, the two are added up.
    pub fn add(&mut self, days: Option<Span>, amount: Decimal) -> bool {
        if let Some((_, known)) = self.0.iter_mut().find(|(own, _)| *own == days) {
            *known = known.checked_add(amount).unwrap_or(*known);
            return false;
        }
        self.0.push((days, amount));
        true
    }

    /// Whether there are quotas that add up to just these days.
    pub fn cover(&self, days: Span) -> bool {
        self.within(days).is_ok_and(|parts| parts.gaps.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn periods(&self) -> impl Iterator<Item = Span> {
        self.0.iter().filter_map(|(days, _)| *days)
    }

    pub fn undated(&self) -> Option<Decimal> {
        self.0.iter().find_map(|&(days, amount)| days.is_none().then_some(amount))
    }

    /// Covers the days with the longest quotas that fit, so that a year's is not added to its
    /// quarters'.
    pub fn within(&self, days: Span) -> Result<Parts, Straddling> {
        let dated = || self.0.iter().filter_map(|&(own, amount)| Some((own?, amount)));
        let mut parts = Parts::default();
        let mut next = Some(days.from);
        while let Some(from) = next {
            let fitting = dated().filter(|(own, _)| own.from == from && own.to <= days.to);
            let to = if let Some((own, amount)) = fitting.max_by_key(|(own, _)| own.to) {
                parts.amounts.push(amount);
                own.to
            } else if let Some(own) =
                self.periods().filter(|own| own.contains(from)).min_by_key(|own| own.to)
            {
                return Err(Straddling(own));
            } else {
                let later = self.periods().map(|own| own.from).filter(|&start| start > from);
                let to = later.map(|start| add_days(start, -1)).fold(days.to, Date::min);
                parts.gaps.push(Span { from, to });
                to
            };
            next = (to < days.to).then(|| add_days(to, 1));
        }
        Ok(parts)
    }
}

#[test]
fn quotas_add_up_once_and_are_never_cut() {
    let days = |name| intake::time::BusinessCalendar::default().period(name).unwrap().1;
    let amount = |units| Decimal { units, scale: 0 };
    let mut quotas = Quotas::default();
    for (name, units) in [("2024-01", 1), ("2024-Q1", 10), ("2024-04", 2), ("2024-06", 3)] {
        assert!(quotas.add(Some(days(name)), amount(units)));
    }
    assert!(!quotas.add(Some(days("2024-01")), amount(5)));

    let half = Span { to: days("2024-06").to, ..days("2024") };
    let parts = Parts { amounts: [10, 2, 3].map(amount).into(), gaps: vec![days("2024-05")] };
    assert_eq!(quotas.within(half), Ok(parts));
    assert_eq!(quotas.within(days("2024-01")).unwrap().amounts, [amount(6)]);
    assert_eq!(quotas.within(days("2024-02")), Err(Straddling(days("2024-Q1"))));
    assert_eq!(quotas.within(days("2025")).unwrap().gaps, [days("2025")]);
}
