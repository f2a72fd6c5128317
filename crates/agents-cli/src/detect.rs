//! Telling a sales file from a table.

use record_parse::queue::{self, Line};
use record_parse::{Lines, sales};
use report_io::Problem;
use report_io::input::Kind;
use report_io::table::Header;

pub fn kind(prefix: &str, header: Option<&Header>) -> Result<Kind, Problem> {
    if let Some(Ok(_)) = Lines::new(prefix).parse_next(sales::counts) {
        return Ok(Kind::Log);
    }
    if header.is_some_and(|header| header.known > 0) {
        return Ok(Kind::Table);
    }
    if is_queue_log(Lines::new(prefix)) {
        return Err(Problem::new("this looks like a bank's queue log, not a sales file")
            .at_start_of(prefix)
            .help("give it to `bnkq`"));
    }
    Ok(if header.is_some_and(|header| header.wordy) { Kind::Table } else { Kind::Log })
}

/// Whether a time or the end comes before anything that is not a record.
fn is_queue_log(mut lines: Lines<'_>) -> bool {
    std::iter::from_fn(|| lines.parse_next(queue::line)?.ok())
        .any(|line| !matches!(line, Line::Record(record) if record.time.is_none()))
}
