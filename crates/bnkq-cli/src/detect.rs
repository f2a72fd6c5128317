//! Telling a queue log from a table.

use record_parse::delimited::Delimiter;
use record_parse::{Lines, queue, sales};
use report_io::Problem;
use report_io::input::{Kind, separator_to_blanks};
use report_io::table::Header;

pub fn kind(prefix: &str, header: Option<&Header>) -> Result<Kind, Problem> {
    if let Some(Ok(_)) = Lines::new(prefix).parse_next(sales::counts)
        && AsLog::read(prefix).first_timed.is_none()
    {
        return Err(Problem::new("this looks like a sales file, not a queue log")
            .at_start_of(prefix)
            .help("give it to `agents`"));
    }
    let Some((header, delimiter)) = header.and_then(|header| Some((header, header.delimiter?)))
    else {
        return Ok(Kind::Log);
    };

    // Any two words read as a customer who left, so it takes a time or the end to prove a log.
    let log = AsLog::read(prefix);
    let timed_from_the_top = log.first_timed.is_some_and(|line| line <= header.line);
    let tabbed = delimiter == Delimiter::Tab && log.first_timed.is_some();
    let proven = log.ended || timed_from_the_top || tabbed;
    if proven && (log.bad == 0 || header.known == 0 && log.is_likely(header)) {
        return Ok(Kind::Log);
    }
    let separated = AsLog::read(&separator_to_blanks(prefix, delimiter));
    let flawless =
        separated.bad == 0 && separated.first_timed.is_some_and(|line| line < header.line);
    let is_log = flawless || header.known == 0 && separated.is_likely(header);
    Ok(if is_log { Kind::SeparatedLog(delimiter) } else { Kind::Table })
}

/// How a text fares when read as a log.
#[derive(Default)]
struct AsLog {
    good: usize,
    bad: usize,
    first_timed: Option<u64>,
    ended: bool,
}

impl AsLog {
    fn read(text: &str) -> Self {
        let (mut log, mut records) = (Self::default(), queue::parse(text));
        while let Some(record) = records.next() {
            *if record.is_ok() { &mut log.good } else { &mut log.bad } += 1;
            if record.is_ok_and(|record| record.time.is_some()) {
                log.first_timed.get_or_insert(records.line());
            }
        }
        Self { ended: records.ended(), ..log }
    }

    /// Mostly records, and not below a row of words that could be headers.
    fn is_likely(&self, header: &Header) -> bool {
        let unheaded = |line| line <= header.line || !header.wordy || self.bad == 0;
        self.good >= self.bad && (self.ended || self.first_timed.is_some_and(unheaded))
    }
}
