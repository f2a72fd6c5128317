//! The questions that offer a table's columns, or a column's values.

use super::sample::Profile;
use super::values::Value;
use crate::layout::Role;
use crate::question::{Question, Tick};
use crate::text::{clip, count, listed, quote};
use crate::warning::{self, Kind};

/// Asks for the column of a role, or of one of several. Its kind is the name of the first.
pub(super) fn which_column(doubt: &str, offers: Vec<(Role, Vec<&Profile>)>) -> Question {
    let meanings: Vec<_> = offers.iter().map(|(role, _)| role.meaning).collect();
    let meanings = meanings.join(", or ");
    let kind = Kind(offers.first().map_or("", |(role, _)| role.name));
    let mut question = Question::new(kind, format!("{doubt} {meanings}; which column is it?"));
    for (role, columns) in offers {
        for column in columns {
            let cells: Vec<_> = column.texts().take(3).map(|text| clip(text, 24)).collect();
            let choice = format!("{}={}", role.name, column.name);
            question = question.answer(cells.join(" | "), ["--column".to_owned(), choice]);
        }
    }
    if question.answers.is_empty() {
        question.text =
            format!("no column's cells could say {meanings}; export the table with such a column");
    }
    question
}

/// Asks which rows count, where nothing that we know says so and one of these columns may.
/// `counted` is what such rows are, as in `are sales`.
pub(crate) fn which_rows(counted: &str, option: &str, columns: &[Profile]) -> Question {
    let names = listed(columns.iter().map(|column| quote(&column.name)), usize::MAX);
    let text = format!("{names} may say which rows {counted}; which do?");
    let mut question = Question::new(warning::UNKNOWN_OUTCOMES, text);
    for column in columns {
        for value in column.values.iter() {
            let tick = tick(option, &column.name, value, false);
            question = question.answer(count(value.rows, "row"), tick.options.clone());
            question.ticks.push(tick);
        }
    }
    question.or_allow("all of them")
}

/// The choice that rows with a value count.
pub(super) fn tick(option: &str, header: &str, value: &Value, is_set: bool) -> Tick {
    let condition = format!("{header}={}", value.text);
    let label = format!("{condition} ({})", count(value.rows, "row"));
    Tick { label, options: vec![option.to_owned(), condition], is_set }
}
