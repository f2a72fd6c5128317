//! What the inputs hold.

use crate::hours::Opening;
use crate::planning::rota::GivenShift;
use crate::tally::Tally;

pub struct Visits {
    pub now: Tally,
    /// Under `--compare`, the period before.
    pub before: Tally,
    /// As given, or a bank's if an input is a log.
    pub opening: Option<Opening>,
    /// Whether some input has what it takes to know a wait.
    pub can_know_waits: bool,
    /// The header of a column that has no role, and could be the kind of service.
    pub possible_type: Option<String>,
    /// The rows of `--rota`.
    pub rota: Vec<GivenShift>,
}
