//! Holding a whole input in memory.

use std::io::Read;

use super::stream::Stream;
use crate::problem::Problem;

/// The most that a workbook or a zip may be, and that a workbook may be once unpacked.
pub(crate) const MAX_HELD: u64 = 1 << 30;

/// All of an input. A zip's index is at its end, so even a pipe is held whole.
pub(crate) fn load(stream: Stream) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    match stream.take(MAX_HELD + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 <= MAX_HELD => Ok(bytes),
        Ok(_) => Err(Problem::new("is over 1 GiB").help("give the table as a CSV file")),
        Err(error) => Err(Problem::unreadable(&error)),
    }
}
