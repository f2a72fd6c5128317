//! The rule of the queue: what a customer's record means.
//!
//! | The customer is | The record has a time | It has none |
//! |---|---|---|
//! | not in the teller's queue | joins it | counts as one who left |
//! | in it | is served | leaves |

use intake::Notes;
use intake::text::quote;

use crate::warnings;

/// `T` is a time, with whatever else the reader knows of it.
pub enum Step<T> {
    Joins(T),
    IsServed { joined: T, at: T },
    Leaves,
}

/// `joined` is when the customer joined the queue, if they are in it.
#[inline]
pub fn step<T>(joined: Option<T>, time: Option<T>) -> Step<T> {
    match (joined, time) {
        (None, Some(now)) => Step::Joins(now),
        (Some(joined), Some(at)) => Step::IsServed { joined, at },
        (_, None) => Step::Leaves,
    }
}

pub fn warn_still_waiting(names: impl FnOnce() -> [String; 2], line: u64, notes: &mut Notes) {
    notes.warn(warnings::STILL_WAITING, line, || {
        let [customer, teller] = names().map(|name| quote(&name));
        format!("{customer} joined the queue of {teller} and is still waiting at the end")
    });
}
