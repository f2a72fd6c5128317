//! Listing agents' rows, counted or not.

use std::sync::Arc;

use intake::{Fates, Reason};

use super::counter::{Counter, SaleColumns};
use super::filters;
use crate::explain::{Explained, cell_in_words};
use crate::roles::{ORDER, SALE};
use crate::sale::Period;

/// Takes a block, once it is settled which of its rows count.
pub(super) fn list(
    file: &str,
    counter: &Counter<'_>,
    columns: &SaleColumns<'_>,
    fates: &Fates,
    listed: &mut Vec<Explained>,
) {
    let grouper = counter.grouper;
    let SaleColumns { all, who, worth, .. } = columns;
    let (roles, filters) = (&grouper.layout.roles, &grouper.layout.filters);
    let settings = grouper.settings;
    let file = Arc::from(file);
    let wanted = settings.explain.as_deref();
    let may_be_theirs = |&row: &usize| match wanted {
        Some(_) => settings.rank.is_some() || who.agent.text(row) == wanted,
        None => filters.is_in_period(all, row) && !all.is_total(row),
    };
    for index in fates.data().iter().map(|&row| row as usize).filter(may_be_theirs) {
        let (ranked, group) = grouper.place(columns.seller(grouper.layout, index));
        let Some(agent) = ranked.filter(|_| wanted.is_none() || ranked == wanted) else { continue };
        let (day, is_in_period) = (all.day(index), filters.is_in_period(all, index));
        let (row, left_out) = (all.rows.row(index), fates.of(index).reason());
        let filter = filters.first_failed(all, index).filter(|_| left_out == Some(Reason::Filter));
        let adjusted = counter.adjusted(index).filter(|_| left_out.is_none());
        let is_lost = left_out.is_none() && fates.has_failed(index);
        let deciding = match filter {
            Some(_) => filters::deciding_column(all, index).into_iter().collect(),
            None if is_lost => grouper.layout.stages.clone(),
            None => Vec::new(),
        };
        let cells = deciding.iter().map(|&column| {
            cell_in_words(all.rows.header.name(column), row.text(column).as_deref())
        });
        let written = || worth.of(index).ok().flatten().filter(|_| !all.is_total(index));
        listed.push(Explained {
            agent: agent.into(),
            period: Period::of(day, settings.each).filter(|_| is_in_period),
            is_outside: !is_in_period && day.is_some_and(|day| day.is_known()),
            file: Arc::clone(&file),
            line: row.line(),
            date: day.map(|day| all.calendar.text(day)),
            id: row.text(roles.get(ORDER).or(roles.get(SALE))).map(String::from),
            group,
            value: adjusted.map(|adjusted| adjusted.worth).or_else(written),
            adjusted: adjusted.map(Box::new),
            is_lost,
            because: cells.reduce(|all, cell| format!("{all}, {cell}")),
            left_out,
            // A condition may name a colleague.
            filter: filter
                .filter(|_| !settings.has_statements)
                .map(|at| filters.conditions[at].clone()),
        });
    }
}
