//! The questions that the values of a column raise, once all tables are read.

use intake::layout::Condition;
use intake::reading::{Value, Verdict, named};
use intake::text::{look_alike, quote};
use intake::words::{CURRENCIES, Heading};
use intake::{Intake, Question, warning};

use crate::{warnings, words, written};

pub(super) fn ask_of_currencies(Intake { history, notes, .. }: &mut Intake) {
    for (name, values) in history.values().filter(|(name, _)| Heading::new(name).has(CURRENCIES)) {
        let all: Vec<_> = values.in_play().filter(|value| !value.text.is_empty()).collect();
        let is_other = |value: &&&Value| !written::may_be_one_currency(&all[0].text, &value.text);
        let Some(other) = all.iter().find(is_other) else { continue };
        let text = format!(
            "{} holds {}; are the amounts in these currencies?",
            quote(name),
            named(all.iter().copied())
        );
        let mut question = Question::new(warning::MIXED_CURRENCIES, text);
        for value in all.iter().take(30) {
            let meaning = format!("yes: rank only {}", named([*value]));
            question =
                question.answer(meaning, ["--where".to_owned(), format!("{name}={}", value.text)]);
        }
        other.ask(name, question.or_allow("no: they are all converted to one"), notes);
    }
}

/// Under `--won`, every other row is a lost deal, which one that is still open is not.
pub(super) fn ask_of_open_deals(won: &[Condition], Intake { history, notes, .. }: &mut Intake) {
    let Some(first) = &history.first else { return };
    let won: Vec<_> = won.iter().filter_map(|condition| condition.under(&first.header)).collect();
    for (name, values) in history.values() {
        let own = || {
            won.iter().filter(|parts| {
                first.header.positions(parts.header) == first.header.positions(name)
            })
        };
        if own().next().is_none()
            || own().any(|parts| parts.operator != intake::layout::Operator::Is)
        {
            continue;
        }
        let is_won = |value: &Value| own().any(|parts| look_alike(parts.value, &value.text));
        let lost: Vec<_> = values.in_play().filter(|value| !is_won(value)).collect();
        let heading = Heading::new(name);
        let may_be_open = |value: &&Value| match words::OUTCOMES.verdict(&heading, &value.text) {
            Verdict::Bad => Heading::new(&value.text).has(words::OPEN_STAGES),
            Verdict::Pending => true,
            _ => lost.len() > 1,
        };
        let open: Vec<_> = lost.iter().copied().filter(may_be_open).collect();
        let Some(first) = open.first() else { continue };
        let text = format!(
            "{} holds {}; are such deals lost, or still open?",
            quote(name),
            named(open.iter().copied())
        );
        let leave_out = |value: &&Value| ["--where".to_owned(), format!("{name}!={}", value.text)];
        let mut question = Question::new(warnings::OPEN_DEALS, text);
        if open.len() < lost.len() || open.len() == 1 {
            question = question.answer("open: leave them out", open.iter().flat_map(leave_out));
        }
        for value in open.iter().take(30).filter(|_| open.len() > 1) {
            question = question.answer(format!("{} is open", named([*value])), leave_out(value));
        }
        first.ask(name, question.or_allow("lost"), notes);
    }
}
