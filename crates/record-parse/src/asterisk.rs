//! Asterisk's `queue_log`: `TIME|CALL|QUEUE|AGENT|EVENT|DATA…` on each line.
//!
//! ```
//! use record_parse::asterisk::{Event, parse_line};
//!
//! let entry = parse_line("1709542820|1709542799.1|support|SIP/202|CONNECT|20|1709542815.3|4")?;
//! assert_eq!((entry.queue, entry.agent), (Some("support"), Some("SIP/202")));
//! assert_eq!(entry.event, Event::Connect { wait: Some(20) });
//! # Ok::<(), record_parse::Error>(())
//! ```

use nom::Parser;
use nom::bytes::complete::{take_till, take_till1};
use nom::character::complete::{char, digit1, i64};
use nom::combinator::{opt, peek};
use nom::sequence::{preceded, terminated};

use crate::error::Error;
use crate::expected::Expected;
use crate::lines::parse_whole;
use crate::mismatch::{Parsed, expect};

/// One line. A field that is empty or says `NONE` is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// Unix seconds.
    pub time: i64,
    /// The id that all the lines of one call have.
    pub call: Option<&'a str>,
    /// The name of the queue.
    pub queue: Option<&'a str>,
    /// The member of the queue, such as `SIP/201`.
    pub agent: Option<&'a str>,
    /// The name of the event, such as `EXITWITHTIMEOUT`.
    pub name: &'a str,
    /// What happened.
    pub event: Event<'a>,
}

/// What a line says. Its lengths are in seconds, and older versions of Asterisk omit some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Event<'a> {
    /// `ENTERQUEUE`: the caller joins the queue.
    Enter,
    /// `CONNECT`: an agent answers.
    Connect { wait: Option<u32> },
    /// `ABANDON`, `EXITEMPTY`, `EXITWITHKEY`, `EXITWITHTIMEOUT`, `WITHDRAW` or `SYSCOMPAT`: the
    /// caller is out of the queue without an answer.
    Leave { wait: Option<u32> },
    /// `COMPLETEAGENT`, `COMPLETECALLER` or a transfer: the agent's part is over.
    Complete { talk: Option<u32> },
    /// Any other event, by its name. A dialplan may write any.
    Other(&'a str),
}

/// Parses one line.
pub fn parse_line(text: &str) -> Result<Entry<'_>, Error> {
    parse_whole(text, entry)
}

/// `entry = time "|" field "|" field "|" field "|" name ["|" data]`
pub fn entry(input: &str) -> Parsed<'_, Entry<'_>> {
    let data = opt(preceded(char('|'), take_till(|c| matches!(c, '\r' | '\n'))));
    (time, field, field, field, name, data)
        .map(|(time, call, queue, agent, name, data)| {
            let event = Event::new(name, data.unwrap_or_default());
            Entry { time, call, queue, agent, name, event }
        })
        .parse(input)
}

/// `time = digits ["." digits]`
fn time(input: &str) -> Parsed<'_, i64> {
    let seconds = preceded(peek(digit1), terminated(i64, opt((char('.'), digit1)))).parse(input);
    expect(Expected::UnixTime, input, seconds)
}

/// `"|" field`, in which a field is any text up to the next bar.
fn field(input: &str) -> Parsed<'_, Option<&str>> {
    let text = take_till(|c| matches!(c, '|' | '\r' | '\n'));
    let named = text.map(|text| Some(text).filter(|text| !matches!(*text, "" | "NONE")));
    expect(Expected::Field, input, preceded(char('|'), named).parse(input))
}

/// `"|" name`, in which a name is a field that is not empty.
fn name(input: &str) -> Parsed<'_, &str> {
    let name = take_till1(|c| matches!(c, '|' | '\r' | '\n'));
    expect(Expected::Event, input, preceded(char('|'), name).parse(input))
}

impl<'a> Event<'a> {
    /// The event of this name. `data` is the fields that follow it, with bars between them.
    ///
    /// ```
    /// use record_parse::asterisk::Event;
    ///
    /// assert_eq!(Event::new("ABANDON", "1|1|45"), Event::Leave { wait: Some(45) });
    /// ```
    pub fn new(name: &'a str, data: &str) -> Self {
        let seconds = |at: usize| data.split('|').nth(at)?.parse().ok();
        match name {
            "ENTERQUEUE" => Self::Enter,
            // wait|agent's call|ringing
            "CONNECT" => Self::Connect { wait: seconds(0) },
            // position|first position|wait
            "ABANDON" | "EXITEMPTY" | "EXITWITHTIMEOUT" | "WITHDRAW" => {
                Self::Leave { wait: seconds(2) }
            }
            // key|position|first position|wait
            "EXITWITHKEY" => Self::Leave { wait: seconds(3) },
            "SYSCOMPAT" => Self::Leave { wait: None },
            // wait|talk|first position
            "COMPLETEAGENT" | "COMPLETECALLER" => Self::Complete { talk: seconds(1) },
            // LINK|channel|channel|wait|talk|first position
            "ATTENDEDTRANSFER" if data.starts_with("LINK|") => Self::Complete { talk: seconds(4) },
            // two fields that say where to|wait|talk|first position
            "TRANSFER" | "BLINDTRANSFER" | "ATTENDEDTRANSFER" => {
                Self::Complete { talk: seconds(3) }
            }
            _ => Self::Other(name),
        }
    }
}

#[test]
fn each_event_has_its_length_in_its_own_place() {
    let leave = |wait| Event::Leave { wait };
    let complete = |talk| Event::Complete { talk: Some(talk) };
    for (text, event) in [
        ("ENTERQUEUE||5550101|1|Ann", Event::Enter),
        ("CONNECT|20|1709542815.3|4", Event::Connect { wait: Some(20) }),
        ("ABANDON|1|1|45", leave(Some(45))),
        ("EXITEMPTY|2|3|44", leave(Some(44))),
        ("EXITWITHKEY|9|1|1|30", leave(Some(30))),
        ("EXITWITHTIMEOUT|1|2|60", leave(Some(60))),
        ("EXITWITHTIMEOUT|1", leave(None)),
        ("WITHDRAW|1|1|45|callback", leave(Some(45))),
        ("SYSCOMPAT|", leave(None)),
        ("COMPLETEAGENT|10|60|1", complete(60)),
        ("COMPLETECALLER|10|61|1", complete(61)),
        ("TRANSFER|300|default|10|24", complete(24)),
        ("BLINDTRANSFER|300|default|10|25|1", complete(25)),
        ("ATTENDEDTRANSFER|BRIDGE|a1b2|10|26|1", complete(26)),
        ("ATTENDEDTRANSFER|APP|Queue|10|27|1", complete(27)),
        ("ATTENDEDTRANSFER|LINK|Local/2@x;1|Local/2@x;2|10|28|1", complete(28)),
        ("RINGNOANSWER|15000", Event::Other("RINGNOANSWER")),
        ("AGENTDUMP|", Event::Other("AGENTDUMP")),
        ("COMPLETESURVEY|1|5", Event::Other("COMPLETESURVEY")),
        ("Call-back 2", Event::Other("Call-back 2")),
    ] {
        assert_eq!(parse_line(&format!("1709542800|1.1|q|NONE|{text}")).unwrap().event, event);
    }
    for text in ["time|call|queue|agent|EVENT", "1709542800|1.1|q|NONE", "1709542800|1|q|a||5"] {
        assert!(parse_line(text).is_err(), "{text}");
    }
}
