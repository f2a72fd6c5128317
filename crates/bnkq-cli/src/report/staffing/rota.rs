//! A branch's rota. A terminal, a page and a workbook all show this one table.

use std::collections::BTreeSet;

use report_io::sheet::{Sheet, Value};

use super::summary::titled;
use crate::clock::Stretch;
use crate::hours::weekday_name;
use crate::planning::forecast::{self, Day, Source};
use crate::shift::Shift;
use crate::week::stretches;

/// A row for each shift, with its tellers on each weekday and a bar for its place in the day.
pub(super) fn sheet(days: &[Day], source: Source) -> Sheet<'_> {
    let rotas = || forecast::rotas(days, source);
    let shifts: BTreeSet<_> =
        rotas().flat_map(|(_, rota)| &rota.shifts).map(|(shift, _)| shift).collect();
    let whole = Stretch::around(shifts.iter().map(|shift| shift.whole()));

    let mut sheet = Sheet::of(titled(source, days), shifts);
    sheet.for_people("Shift", |shift| Value::text(shift.whole())).name();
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

/// As in `12:00-12:30,15:00-15:15`.
pub(super) fn breaks(shift: &Shift) -> String {
    stretches(&Vec::from_iter(shift.breaks()))
}
