//! One person's work on one day.

use std::fmt;
use std::str::FromStr;

use intake::time::DAY;

use crate::clock::Stretch;
use crate::week::stretches;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shift {
    /// From its start to its end, breaks included.
    whole: Stretch,
    /// The stretches that are worked, in order. The gaps are unpaid breaks.
    parts: Vec<Stretch>,
}

impl Shift {
    /// From times on the clock, in the order in which they come: a start, an end, and after a break
    /// another of each. `None` if it would take them more than a day to come in that order.
    pub fn from_clock(times: &[u32]) -> Option<Self> {
        let mut parts: Vec<Stretch> = Vec::new();
        for pair in times.chunks_exact(2) {
            let Stretch { start, end } = Stretch::between(pair[0], pair[1]);
            let is_next_day = parts.last().is_some_and(|before| start < before.end);
            let later = if is_next_day { DAY } else { 0 };
            parts.push(Stretch { start: start + later, end: end + later });
        }
        let is_in_order = parts.windows(2).all(|pair| pair[0].end <= pair[1].start);
        let whole = Stretch::around(parts.iter().copied())?;
        (is_in_order && whole.seconds() <= DAY)
            .then(|| Self { whole, parts: Stretch::union(parts) })
    }

    pub fn parts(&self) -> &[Stretch] {
        &self.parts
    }

    pub fn whole(&self) -> Stretch {
        self.whole
    }

    pub fn breaks(&self) -> impl Iterator<Item = Stretch> {
        self.parts.windows(2).map(|pair| Stretch { start: pair[0].end, end: pair[1].start })
    }

    pub fn paid_seconds(&self) -> u32 {
        self.parts.iter().map(|part| part.seconds()).sum()
    }

    /// The same times after midnight, as part of the working day before.
    pub fn after_midnight(&self) -> Self {
        let later = |part: &Stretch| Stretch { start: part.start + DAY, end: part.end + DAY };
        Self { whole: later(&self.whole), parts: self.parts.iter().map(later).collect() }
    }
}

impl From<Stretch> for Shift {
    fn from(time: Stretch) -> Self {
        Self { whole: time, parts: vec![time] }
    }
}

impl fmt::Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&stretches(&self.parts))
    }
}

impl FromStr for Shift {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (clock_times(text).and_then(|times| Self::from_clock(&times))).ok_or(
            "expected times in order, such as 09:00-17:00, or 09:00-12:00,12:30-17:00 with a break",
        )
    }
}

/// The times in a list such as `09:00-12:00,12:30-17:00`.
pub fn clock_times(text: &str) -> Option<Vec<u32>> {
    let mut times = Vec::new();
    for stretch in text.split([',', ';']) {
        let Stretch { start, end } = stretch.parse().ok()?;
        times.extend([start, end % DAY]);
    }
    Some(times)
}

#[test]
fn a_shift_has_its_breaks_in_order_and_lasts_a_day_at_most() {
    let read = |text: &str| {
        let shift: Shift = text.parse().ok()?;
        Some((shift.paid_seconds() / 60, stretches(&Vec::from_iter(shift.breaks()))))
    };
    assert_eq!(read("09:00-12:00, 12:30-17:00"), Some((450, "12:00-12:30".into())));
    assert_eq!(read("22:00-01:00,01:30-03:00,03:15-06:00").map(|shift| shift.0), Some(435));
    assert_eq!(read("20:00-24:00,00:30-02:00"), Some((330, "00:00-00:30".into())));
    assert_eq!(read("09:00-12:00,12:00-17:00"), Some((480, String::new())));
    for text in ["09:00-12:00,11:00-17:00", "22:00-02:00,01:00-06:00", "09:00", ""] {
        assert_eq!(read(text), None, "{text}");
    }
}
