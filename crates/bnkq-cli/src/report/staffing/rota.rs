//! A branch's rota. A terminal, a page and a workbook all show it as the same table.

use std::collections::BTreeSet;

use report_io::sheet::{Drawn, Sheet, Value};

use super::summary::titled;
use crate::clock::Stretch;
use crate::hours::weekday_name;
use crate::planning::forecast::{self, Day, Source};
use crate::shift::Shift;
use crate::week::stretches;

/// A row for each shift, with its tellers on each weekday and a bar for its place in the day.
pub fn sheet(days: &[Day], source: Source) -> Sheet<'_> {
    let rotas = || forecast::rotas(days, source);
    let shifts: BTreeSet<_> =
        rotas().flat_map(|(_, rota)| &rota.shifts).map(|(shift, _)| shift).collect();
    let whole = Stretch::around(shifts.iter().map(|shift| shift.whole()));

    let mut sheet = Sheet::of(titled(source, days), shifts);
    sheet.names("Shift", |shift| Value::text(shift.whole()));
    sheet.for_people("Break", |shift| Value::Text(breaks(shift))).usefulness(9);
    for (day, rota) in rotas() {
        let tellers = |&shift: &&Shift| {
            let (_, tellers) = rota.shifts.iter().find(|(own, _)| own == shift)?;
            Some(Value::Count((*tellers).into()))
        };
        sheet.for_people(weekday_name(day.demand.weekday), tellers).usefulness(9);
    }
    if let Some(whole) = whole {
        let place = move |second| f64::from(second - whole.start) / f64::from(whole.seconds());
        let bar = move |shift: &&Shift| {
            Value::Spans(
                shift.parts().iter().map(|part| [part.start, part.end].map(place)).collect(),
            )
        };
        sheet.for_people(&format!("{} to {}", whole.start_clock(), whole.end_clock()), bar);
    }
    sheet.finish()
}

/// The tellers who are on through a branch's week, against the work.
pub fn cover_sheet(days: &[Day], source: Source) -> Sheet<'_> {
    let rows = forecast::rotas(days, source).flat_map(|(day, rota)| {
        day.cover(rota).into_iter().map(move |(time, tellers)| (&day.demand, time, tellers))
    });
    let mut sheet = Sheet::of(format!("Cover of {}", titled(source, days)), rows);
    sheet.names("When", |(demand, time, _)| {
        Value::Text(format!("{} {}", demand.weekday_at(time.start), time.start_clock()))
    });
    sheet.for_people("Demand", |&(demand, time, _)| Value::number(demand.joining(time), 1));
    sheet.for_people("Work", |&(demand, time, _)| Value::number(demand.load(time), 1));
    sheet.for_people("Tellers", |&(.., tellers)| Value::Count(tellers));
    sheet.note("Work: how many tellers the demand would keep serving without a pause.");
    let series = [("Tellers", Drawn::Columns), ("Work", Drawn::Line)];
    sheet.finish().with_chart(titled(source, days), &series)
}

/// As in `12:00-12:30,15:00-15:15`.
pub(super) fn breaks(shift: &Shift) -> String {
    stretches(&Vec::from_iter(shift.breaks()))
}
