//! How a table is to be read: which column has which role, and which rows count.
//!
//! Each point is given by an option, or evident, or open. What is evident is done, and said in the
//! run's one note. What is open is a [`Question`](crate::Question), and the run prints no result.
//!
//! The first rows, a [`Sample`], show which columns matter. What those columns say is then read in
//! every row.

mod choices;
mod content;

mod namesakes;

mod roles;
mod sample;
mod sorting;
mod values;
mod vocabulary;
mod watched;

pub(crate) use choices::which_rows;
pub use content::Content;

pub(crate) use namesakes::{Namesakes, Pairing};

pub use roles::{Clues, Need};
pub(crate) use sample::is_data;
pub use sample::{Profile, Sample};
pub use sorting::Given;
pub(crate) use sorting::Sorting;
pub use values::{Value, Values, named};
pub use vocabulary::{Effect, Verdict, Vocabulary};
pub(crate) use watched::{BareRows, Chooser, MOST_REMEMBERED, WatchList, WatchedColumn};
pub use watched::{Probe, is_several};
