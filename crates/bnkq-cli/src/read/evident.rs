//! What a table of visits makes evident, and what it leaves open about who was served.

use intake::layout::{Mapping, Role};
use intake::reading::{Content, Given, Probe, Profile, is_several};
use intake::text::quote;
use intake::words::{DATES, Heading, terms};
use intake::{Cell, NameColumn, Notes, Question, Table, warning};

use crate::roles::{BRANCH, DATE, ENDED, HANDLE, JOINED, SERVED, TELLER, TYPE, WAIT};
use crate::settings::{By, Settings};
use crate::warnings;
use crate::words::{
    ANSWERERS, BRANCHES, CALL_TYPES, DIRECTIONS, MACHINES, OTHER_LENGTHS, OTHER_TIMES, OUTCOMES,
    STARTS, TYPES, VOLUMES,
};

/// It comes before the roles are mapped. Returns whether a column or an option says who was served.
pub(super) fn find(table: &mut Table<'_>, settings: &Settings) -> bool {
    find_start(table);
    find_date(table);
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
    let is_timed = table.clues().candidates(SERVED).iter().any(tells);
    let given = Given { successes: &settings.served_if, is_told: is_timed, ..Given::default() };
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

/// Once `--by` asks for a group, the only column that is headed like one is it.
fn find_groups(table: &mut Table<'_>, settings: &Settings) {
    for (by, role, words) in [(By::Branch, BRANCH, BRANCHES), (By::Type, TYPE, TYPES)] {
        let clues = table.clues();
        let headed =
            clues.free(|column| column.content == Content::Text && column.heading.is(words));
        if let ([only], [], true) = (&headed[..], &clues.candidates(role)[..], settings.is_by(by)) {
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
    if roles.get(SERVED).is_some() {
        return;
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
        let is_zero = |cell: Cell<&str>| {
            !cell.is_empty() && !cell.text().contains(|c| matches!(c, '1'..='9'))
        };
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
    let mut question = Question::new(intake::Kind(SERVED.name), text);
    for column @ Profile { name, .. } in &others {
        let cells: Vec<_> = column.texts().take(3).collect();
        question =
            question.answer(cells.join(" | "), ["--column".to_owned(), format!("served={name}")]);
    }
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
