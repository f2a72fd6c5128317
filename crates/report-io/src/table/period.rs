//! Choosing rows by date. Only spellings with one meaning are read unasked.

use jiff::civil::Date;
use jiff::fmt::strtime;

use super::options::TableOptions;
use super::row::{CellKind, Column, Row};
use crate::Problem;
use crate::text::quote;

#[derive(Debug)]
pub struct Period<'a> {
    pub(super) options: &'a TableOptions,
    pub(super) date: Option<Column>,
    /// Where to look if there is no date column.
    pub(super) times: Vec<Column>,
}

impl Period<'_> {
    pub fn holds(&self, row: &Row<'_>) -> Result<bool, Problem> {
        let filled = self.times.iter().find(|&&column| row.text(column).is_some());
        let Some(column) = self.date.or(filled.or(self.times.first()).copied()) else {
            return Ok(true);
        };
        let Some(text) = row.date(Some(column)) else {
            return Err(row.problem(column, "there is no date for --from or --to").help(
                "name the dates with --column date=HEADER, or leave such rows out with --where",
            ));
        };
        let date = match &self.options.date_format {
            Some(format) if row.cell(column).kind != CellKind::Clock => {
                formatted(format, text).or_else(|| formatted(format, row.text(column)?))
            }
            _ => iso(text).or_else(|| with_month_name(text)),
        };
        let Some(date) = date else {
            return Err(self.unreadable(row, column, text));
        };
        let (from, to) = (self.options.from, self.options.to);
        Ok(from.is_none_or(|from| from <= date) && to.is_none_or(|to| date <= to))
    }

    fn unreadable(&self, row: &Row<'_>, column: Column, text: &str) -> Problem {
        let message = match &self.options.date_format {
            Some(format) => {
                format!("{} is not a date in the format {}", quote(text), quote(format))
            }
            None => format!("{} is neither an ISO date nor a day with a month's name", quote(text)),
        };
        let is_digit = |c: char| c.is_ascii_digit();
        let mark = text.chars().find(|c| "-/.".contains(*c)).unwrap_or('.');
        let year = if text.rsplit(|c| !is_digit(c)).next().is_some_and(|last| last.len() == 2) {
            "%y"
        } else {
            "%Y"
        };
        let formats = match text.find(|c| !is_digit(c)) {
            Some(4) => format!("'%Y{mark}%m{mark}%d'"),
            _ => format!(
                "'%d{mark}%m{mark}{year}' if the day is first, or '%m{mark}%d{mark}{year}' if the \
                 month is"
            ),
        };
        row.problem(column, message)
            .help(format!("say how it is written, as in --date-format {formats}"))
    }
}

fn formatted(format: &str, text: &str) -> Option<Date> {
    // `%Y` would take the 20 of `20-10-16` for the year 20.
    strtime::parse(format, text).ok()?.to_date().ok().filter(|date| date.year() >= 1000)
}

pub(super) fn iso(text: &str) -> Option<Date> {
    formatted("%Y-%m-%d", text)
}

fn with_month_name(text: &str) -> Option<Date> {
    let words: Vec<_> =
        text.split([' ', '-', '/', '.', ',']).filter(|word| !word.is_empty()).collect();
    // In `Jan 2024` the formats would find the day 20 and the year 24.
    if words.len() != 3 {
        return None;
    }
    let text = words.join(" ").to_lowercase().replace("sept ", "sep ");
    ["%d %b %y", "%d %b %Y", "%d %B %y", "%d %B %Y", "%b %d %y", "%b %d %Y", "%B %d %Y", "%Y %b %d"]
        .iter()
        .find_map(|format| formatted(format, &text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unambiguous_dates_are_read() {
        let read = |text| iso(text).or_else(|| with_month_name(text));
        for text in ["2022-07-07", "7-jul-22", "07-JUL-2022", "7 July 2022", "Jul. 7, 2022"] {
            assert_eq!(read(text), Some(jiff::civil::date(2022, 7, 7)), "{text}");
        }
        for text in [
            "22-07-07",
            "07/07/2022",
            "220707",
            "2022-02-30",
            "jul 22",
            "July 2022",
            "Jan 2024",
            "7 jul",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
