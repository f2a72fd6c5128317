//! Telling a queue log from a table.

use intake::layout::Header;
use intake::{Form, Problem, separator_to_blanks};
use record_parse::delimited::Delimiter;
use record_parse::{Lines, asterisk, queue, sales};

/// The names that options call the fields of Asterisk's log by.
const ASTERISK_FIELDS: &[&str] =
    &["time", "call", "queue", "agent", "event", "data1", "data2", "data3", "data4", "data5"];

/// Whether the text is an Asterisk queue log, whose first line may be cut off.
fn is_asterisk_log(text: &str) -> bool {
    let lines = Vec::from_iter(Lines::new(text).take(50).map(asterisk::parse_line));
    let entries = Vec::from_iter(lines.iter().flatten());
    // Any table with bars and a number in front has the shape of a line, so it takes more than that.
    let is_asterisks_own = |entry: &&asterisk::Entry<'_>| match entry.event {
        asterisk::Event::Other(name) => {
            entry.time > 100_000_000 && name.chars().all(|c| c.is_ascii_uppercase())
        }
        _ => true,
    };
    entries.iter().any(is_asterisks_own) && entries.len() * 4 >= lines.len() * 3
}

pub fn form(prefix: &str, header: Option<&Header>) -> Result<Form, Problem> {
    if is_asterisk_log(prefix) {
        return Ok(Form::Fixed(Delimiter::Pipe, ASTERISK_FIELDS));
    }
    if let Some(Ok(_)) = Lines::new(prefix).parse_next(sales::counts)
        && AsLog::read(prefix).first_timed.is_none()
    {
        return Err(Problem::new("this looks like a sales file, not a queue log")
            .at_start_of(prefix)
            .help("give it to `agents`"));
    }
    let Some((header, delimiter)) =
        header.and_then(|header| Some((header, header.dialect?.delimiter)))
    else {
        return Ok(Form::Log);
    };

    // Any two words read as a customer who left, so it takes a time or the end to prove a log.
    let log = AsLog::read(prefix);
    let timed_from_the_top = log.first_timed.is_some_and(|line| line <= header.line);
    let tabbed = delimiter == Delimiter::Tab && log.first_timed.is_some();
    let proven = log.ended || timed_from_the_top || tabbed;
    if proven && (log.bad == 0 || header.known == 0 && log.is_likely(header)) {
        return Ok(Form::Log);
    }
    let separated = AsLog::read(&separator_to_blanks(prefix, delimiter));
    let flawless =
        separated.bad == 0 && separated.first_timed.is_some_and(|line| line < header.line);
    let is_log = flawless || header.known == 0 && separated.is_likely(header);
    Ok(if is_log { Form::SeparatedLog(delimiter) } else { Form::Table })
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
        let mut log = Self::default();
        let mut records = queue::parse(text);
        while let Some(record) = records.next() {
            let Ok(record) = record else {
                log.bad += 1;
                continue;
            };
            log.good += 1;
            if record.time.is_some() {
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
