//! Checking a workbook's container first: calamine sets no limit on size, and stops reading a
//! sheet before its checksum.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Cursor, Read};

use record_parse::MAX_LINE;

use crate::Problem;
use crate::open::Stream;

const MAX_UNPACKED: u64 = 1 << 30;

pub(super) fn damaged(cause: impl Display) -> Problem {
    Problem::new(format!("is cut short, corrupt or not an .xlsx workbook ({cause})"))
        .help("get a new copy, or open it and save it as .xlsx or CSV")
}

/// The bytes of a sound workbook. A zip's index is at its end, so even a pipe is held whole.
pub(super) fn load(stream: Stream) -> Result<Vec<u8>, Problem> {
    let too_large = || Problem::new("is over 1 GiB unpacked").help("save the sheet as CSV");
    let mut bytes = Vec::new();
    let read = stream.take(MAX_UNPACKED + 1).read_to_end(&mut bytes);
    if read.map_err(|error| Problem::unreadable(&error))? as u64 > MAX_UNPACKED {
        return Err(too_large());
    }
    let mut zip = zip::ZipArchive::new(Cursor::new(&bytes)).map_err(damaged)?;
    let mut declared = 0_u64;
    for index in 0..zip.len() {
        declared = declared.saturating_add(zip.by_index_raw(index).map_err(damaged)?.size());
    }
    if declared > MAX_UNPACKED {
        return Err(too_large());
    }
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(damaged)?;
        let (size, is_xml) = (part.size(), part.name_raw().ends_with(b".xml"));
        if length(BufReader::new(part.take(size + 1)), is_xml)? != size {
            return Err(damaged("a part has the wrong size"));
        }
    }
    Ok(bytes)
}

/// Reads a part to its end, which checks its checksum.
fn length(mut part: impl BufRead, is_xml: bool) -> Result<u64, Problem> {
    let (mut length, mut since_tag) = (0, 0);
    loop {
        let bytes = part.fill_buf().map_err(damaged)?;
        let count = bytes.len();
        since_tag = bytes.iter().rev().position(|&byte| byte == b'<').unwrap_or(since_tag + count);
        if is_xml && since_tag > MAX_LINE {
            return Err(
                Problem::new("has a cell longer than 1 MiB").help("shorten it, or get a new copy")
            );
        }
        if count == 0 {
            return Ok(length);
        }
        length += count as u64;
        part.consume(count);
    }
}
