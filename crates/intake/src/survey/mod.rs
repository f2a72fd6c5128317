//! What a look at a table shows: how its cells are written, what its unused columns say, and which
//! command would read it.

mod content;
mod date_order;
mod draft;
mod evidence;
mod heading;
mod profile;
mod sample;
mod spelling;
mod timing;

pub use content::Content;
pub use draft::{Draft, Proposal, Question, Step};
pub(crate) use evidence::{Remembered, Watch};
pub use evidence::{Repeats, Subject, Watching};
pub use heading::{Fit, Heading};
pub use profile::Profile;
pub use sample::{Sample, sheets};
pub(crate) use spelling::{Mark, Spelling, implies_point};
pub use timing::Clock;
