//! What a table of visits makes evident, and what it leaves open about who was served.

use intake::layout::{Column, Mapping, Role};
use intake::reading::{Content, Given, Probe, Profile, is_several};
use intake::text::{has_nonzero_digit, quote};
use intake::words::{DATES, Heading, terms};
use intake::{Cell, NameColumn, Notes, Question, Table, warning};

use crate::roles::{BRANCH, DATE, ENDED, HANDLE, JOINED, SERVED, TELLER, TYPE, WAIT};
use crate::settings::{By, Settings};
use crate::warnings;
use crate::words::{
    ANSWERERS, BRANCHES, CALL_TYPES, CALL_UPS, COUNTERS, DIRECTIONS, EVENTS, MACHINES,
    OTHER_LENGTHS, OTHER_TIMES, OUTCOMES, STARTS, TYPES, VOLUMES,
};

/// It comes before the roles are mapped. Returns whether a column or an option says who was served.
pub(super) fn find(table: &mut Table<'_>, settings: &Settings) -> bool {
    find_start(table);
    find_date(table);
    find_teller(table);
    find_groups(table, settings);
    table.sort_rows(&DIRECTIONS, Given::default());
    table.sort_rows(&CALL_TYPES, Given::default());
    table.sort_rows(&ANSWERERS, Given::default());
    // A time of service tells it better than words that we may not know. A bare start that every
    // row has tells nothing.
    let tells = |&column: &_| {
        let served = table.sample.of(column);
        served.filled < table.sample.rows || served.heading.is(SERVED.words)
    };
    let told_by = table.clues().candidates(SERVED).into_iter().find(tells);
    let may_be_no_show =
        told_by.is_some_and(|column| table.sample.of(column).heading.has(CALL_UPS));
    let given = Given {
        successes: &settings.served_if,
        refunds: &[],
        told_by,
        may_mislead: may_be_no_show,
    };
    table.sort_rows(&OUTCOMES, given) || !settings.served_if.is_empty()
}

/// A bare `Start` or `Time` is whichever of the joining and the service no other column is.
fn find_start(table: &mut Table<'_>) {
    let clues = table.clues();
    let has = |role| !clues.candidates(role).is_empty();
    let others = [JOINED, SERVED, ENDED].map(|role| clues.candidates(role)).concat();
    let starts = clues.free(|column| {
        column.content == Content::Time
            && column.heading.is(STARTS)
            && !others.contains(&column.column)
    });
    let role = match (has(JOINED), has(SERVED)) {
        (true, true) => return,
        // Beside an arrival, a bare `Time` may as well be the end.
        (true, false) if starts.iter().all(|column| column.heading.has(intake::words::STARTS)) => {
            SERVED
        }
        (true, false) => return,
        (false, false)
            if has(WAIT) && starts.iter().all(|column| column.heading.has(terms("call"))) =>
        {
            JOINED
        }
        // The wait may come before it or after it.
        (false, false) if has(ENDED) && has(WAIT) => return,
        (false, false) if has(ENDED) => SERVED,
        (false, _) => JOINED,
    };
    if let [only] = starts[..] {
        table.find_evident(role, only.column);
    }
}

/// A person goes before the counter that they sat at, if they are named as fully.
fn find_teller(table: &mut Table<'_>) {
    let columns =
        table.clues().candidates(TELLER).into_iter().map(|column| table.sample.of(column));
    let (counters, people): (Vec<_>, Vec<_>) =
        columns.partition(|column| column.heading.has(COUNTERS));
    if let ([counter], [person]) = (&counters[..], &people[..])
        && 10 * person.filled >= 9 * counter.filled
        && person.distinct >= counter.distinct
    {
        table.find_evident(TELLER, person.column);
    }
}

/// Once `--by` asks for a group, the only column that is headed like one is it. Each branch has its
/// own counter 1, so counters ask for the branch too.
fn find_groups(table: &mut Table<'_>, settings: &Settings) {
    let tellers = table.clues().candidates(TELLER);
    let has_counters = tellers.iter().any(|&column| table.sample.of(column).heading.has(COUNTERS));
    for (by, role, words) in [(By::Branch, BRANCH, BRANCHES), (By::Type, TYPE, TYPES)] {
        let clues = table.clues();
        let mut headed =
            clues.free(|column| column.content == Content::Text && column.heading.is(words));
        if headed.len() > 1 {
            // Beside an office, it is a place within that.
            headed.retain(|column| !column.heading.has(terms("location")));
        }
        let is_wanted = settings.is_by(by) || role == BRANCH && has_counters;
        if let ([only], [], true) = (&headed[..], &clues.candidates(role)[..], is_wanted) {
            table.find_evident(role, only.column);
        }
    }
}

/// Times with no date of their own take the only date, or the one that is headed like them.
fn find_date(table: &mut Table<'_>) {
    let clues = table.clues();
    let times = [JOINED, SERVED].map(|role| clues.candidates(role)).concat();
    let Some(time) = times.first().map(|&column| table.sample.of(column)) else { return };
    let mut dates = clues.free(|column| {
        column.content == Content::Date
            && column.heading.has(DATES)
            && !column.heading.has(OTHER_TIMES)
    });
    if dates.len() > 1 {
        dates.retain(|date| date.heading.goes_with(&time.heading));
    }
    if let ([only], [], false) = (&dates[..], &clues.candidates(DATE)[..], time.has_dates()) {
        table.find_evident(DATE, only.column);
    }
}

/// `is_said` is what [`find`] returned.
pub(super) fn ask(table: &mut Table<'_>, roles: &Mapping, is_said: bool) {
    ask_of_volumes(table);
    ask_of_events(table);
    if let Some(served) = roles.get(SERVED) {
        return ask_of_call(table, served);
    }
    if roles.get(WAIT).is_none() && !table.clues().is_off(SERVED) {
        ask_of_other_times(table);
    }
    if is_said || table.allows(warnings::SERVED_ASSUMED) {
        return;
    }
    let has_gaps = |role: Role| {
        roles.get(role).is_some_and(|column| table.sample.of(column).filled < table.sample.rows)
    };
    if !has_gaps(TELLER) && !has_gaps(WAIT) {
        table.ask_which_rows(&[]);
    }
    if roles.get(WAIT).is_some() {
        table.notes().decide("a row with a teller and a wait was served".into());
    }
    // With no header that we know for it, any length of time may be that of the talk.
    let mut talks = table.clues().candidates(HANDLE);
    if talks.is_empty() {
        let may_be_talk = |column: &Profile| {
            column.content == Content::Duration && !column.heading.has(OTHER_LENGTHS)
        };
        talks.extend(table.unused(may_be_talk).iter().map(|profile| profile.column));
    }
    for column in talks {
        let unit = if table.sample.of(column).content == Content::Duration { "s" } else { "" };
        let name = table.header.typed(column);
        let text = format!(
            "some rows have a teller and no time under {}; were they served?",
            quote(&name)
        );
        let question = Question::new(warning::MIXED_OUTCOMES, text)
            .answer("no", ["--served-if".to_owned(), format!("{name}>0{unit}")])
            .or_allow("yes");
        let is_zero = |cell: Cell<&str>| !cell.is_empty() && !has_nonzero_digit(&cell.text());
        table.probe(Probe::new(column, is_zero, question));
    }
}

/// A summary by hour and agent has all the columns of a table of visits.
fn ask_of_volumes(table: &mut Table<'_>) {
    let is_volume = |column: &Profile| {
        column.content == Content::Number
            && column.heading.is(VOLUMES)
            && !column.heading.has(terms("id no"))
    };
    for Profile { column, name, .. } in table.unused(is_volume) {
        let text = format!(
            "{} suggests that a row sums up several visits; if so, export a row for each",
            quote(&name)
        );
        let question = Question::new(warning::SUMMED_ROWS, text).or_allow("each row is one visit");
        table.probe(Probe::new(column, is_several, question));
    }
}

/// A ticket machine's history has a row for each step of a visit.
fn ask_of_events(table: &mut Table<'_>) {
    for Profile { name, values, .. } in table.unused(|column| column.heading.is(EVENTS)) {
        let saying =
            |terms| values.filled().filter(move |it| Heading::new(&it.text).says_only(terms));
        let Some(arrival) = saying(JOINED.words).next() else { continue };
        let text = format!(
            "{} suggests that a visit has a row for each step; for waits, export a row for each visit",
            quote(&name)
        );
        let mut question = Question::new(warning::SUMMED_ROWS, text);
        for call in saying(SERVED.words) {
            let options = ["--where".to_owned(), format!("{name}={}", call.text)];
            question = question.answer("take all who were called for served", options);
        }
        if !question.answers.is_empty() {
            arrival.ask(&name, question.or_allow("each row is one visit"), table.notes());
        }
    }
}

/// Beside `Called`, the time under `Served` may be the end of the service.
fn ask_of_call(table: &mut Table<'_>, served: Column) {
    let is_call = |column: &Profile| column.content == Content::Time && column.heading.is(CALL_UPS);
    let Some(called) = table.unused(is_call).pop() else { return };
    if !table.clues().is_chosen(SERVED) {
        let text = "several headers could say when service began; which column is it?";
        let question = offering(text, [table.sample.of(served), &called]);
        let line = table.header.line.max(1);
        table.notes().ask(line, question);
    }
}

/// A question that offers these columns for the time of service.
fn offering<'a>(text: &str, columns: impl IntoIterator<Item = &'a Profile>) -> Question {
    columns.into_iter().fold(Question::new(intake::Kind(SERVED.name), text), |question, column| {
        let cells: Vec<_> = column.texts().take(3).collect();
        question
            .answer(cells.join(" | "), ["--column".to_owned(), format!("served={}", column.name)])
    })
}

/// With no time of service, another time may be it, and rows that lack it were not served.
fn ask_of_other_times(table: &mut Table<'_>) {
    let ends = table.clues().candidates(ENDED);
    let others = table.unused(|column| {
        column.content == Content::Time
            && !column.heading.has(OTHER_TIMES)
            && !ends.contains(&column.column)
    });
    if others.is_empty() {
        return;
    }
    let text = "no header that we know says when service began; does one of these?";
    let question = offering(text, &others);
    let line = table.header.line.max(1);
    table.notes().ask(line, question.answer("none does", ["--column", "served="]));
}

/// It may have its extension: `IVR (802)`.
pub(super) fn is_machine(name: &str) -> bool {
    Heading::new(name).says_only(MACHINES)
}

/// Which of one thread's tellers are voicemail or the like, by their numbers.
pub(super) struct Machines(Option<Vec<bool>>);

impl Machines {
    /// If `are_tellers`, every name is taken for a teller's.
    pub(super) fn new(are_tellers: bool) -> Self {
        Self((!are_tellers).then(Vec::new))
    }

    pub(super) fn are_tellers(&self) -> bool {
        self.0.is_none()
    }

    /// Starts a block.
    pub(super) fn learn(&mut self, tellers: &NameColumn<'_>, notes: &mut Notes) {
        let Some(known) = &mut self.0 else { return };
        for name in &tellers.texts()[known.len()..] {
            known.push(is_machine(name));
            if is_machine(name) {
                notes.decide(format!("{} is a machine, and served nobody", quote(name)));
            }
        }
    }

    #[inline]
    pub(super) fn has(&self, tellers: &NameColumn<'_>, row: usize) -> bool {
        self.0.as_ref().is_some_and(|known| known.get(tellers.get(row).0 as usize) == Some(&true))
    }
}
