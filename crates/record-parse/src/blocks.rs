//! Cutting a stream into blocks of whole lines.

use std::io::{self, Read};

use memchr::{memchr2, memrchr2};

use crate::delimited::Delimiter;
use crate::error::{Error, ErrorKind};
use crate::fast::line_ends::count_line_ends;
use crate::fast::row_ends::whole_rows;
use crate::lines::first_line;

/// The most bytes that a line, or a row of a table, may have: 1 MiB.
pub const MAX_LINE: usize = 1 << 20;

/// How far to look for the end of a refused line before taking it to be endless.
const MAX_SKIP: usize = 64 * MAX_LINE;

/// Whole lines of a stream, and a buffer to be used again.
#[derive(Clone, Debug, Default)]
pub struct Block {
    buffer: Vec<u8>,
    length: usize,
    first_line: u64,
}

impl Block {
    /// The lines, with their ends.
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// The number of the first line, from 1.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }
}

/// Reads a stream in blocks that can be parsed apart from each other, on any thread.
///
/// ```
/// use record_parse::{Block, Blocks};
///
/// let (mut blocks, mut block) = (Blocks::new(&b"one\ntwo\n"[..], 6), Block::default());
/// assert!(blocks.read(&mut block)? && block.bytes() == b"one\n");
/// assert!(blocks.read(&mut block)? && block.first_line() == 2);
/// assert!(!blocks.read(&mut block)?);
/// # Ok::<(), record_parse::Error>(())
/// ```
#[derive(Debug)]
pub struct Blocks<R> {
    source: R,
    size: usize,
    delimiter: Option<Delimiter>,
    /// What was read beyond the last block.
    carry: Vec<u8>,
    next_line: u64,
    /// The last block ended with CR, so an LF that comes next belongs to it.
    after_cr: bool,
    in_long_line: bool,
    ended: bool,
}

impl<R: Read> Blocks<R> {
    /// Asks `source` for `size` bytes at a time. A block is ready once a read completes a line.
    pub fn new(source: R, size: usize) -> Self {
        Self {
            source,
            size: size.clamp(1, MAX_LINE),
            delimiter: None,
            carry: Vec::new(),
            next_line: 1,
            after_cr: false,
            in_long_line: false,
            ended: false,
        }
    }

    /// Never cuts inside a quoted cell, so that blocks hold whole rows of a table.
    #[must_use]
    pub fn of_rows(self, delimiter: Delimiter) -> Self {
        Self { delimiter: Some(delimiter), ..self }
    }

    /// Fills `block` with the next lines, or returns `false` at the end.
    ///
    /// # Errors
    ///
    /// After [`ErrorKind::LineTooLong`] the next call goes on with the following line, unless
    /// that is over 64 MiB away. After [`ErrorKind::Io`] the stream has ended.
    pub fn read(&mut self, block: &mut Block) -> Result<bool, Error> {
        block.length = 0;
        block.first_line = self.next_line;
        match self.fill(&mut block.buffer) {
            Ok(Some(length)) => {
                block.length = length;
                self.next_line += count_line_ends(block.bytes());
                Ok(length > 0)
            }
            Ok(None) => {
                self.next_line += 1;
                Err(Error::new(ErrorKind::LineTooLong, block.first_line, ""))
            }
            Err(error) => {
                (self.ended, self.in_long_line) = (true, false);
                Err(Error::new(ErrorKind::Io(error), self.next_line, ""))
            }
        }
    }

    /// The length of the whole lines put in `buffer`, or `None` if the first is too long.
    fn fill(&mut self, buffer: &mut Vec<u8>) -> io::Result<Option<usize>> {
        if std::mem::take(&mut self.in_long_line) {
            self.skip_line(buffer)?;
        }
        let mut filled = self.carry.len();
        grow(buffer, filled)[..filled].copy_from_slice(&self.carry);
        self.carry.clear();
        let mut searched = 0;
        loop {
            if filled > 0 && std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                buffer.copy_within(1..filled, 0);
                filled -= 1;
            }
            let end = memrchr2(b'\n', b'\r', &buffer[searched..filled]).map(|at| searched + at + 1);
            let end = match (end, self.delimiter) {
                (Some(end), Some(delimiter)) => whole_rows(&buffer[..end], delimiter),
                (end, _) => end.unwrap_or(0),
            };
            if end > 0 {
                self.carry.extend_from_slice(&buffer[end..filled]);
                self.after_cr = buffer[end - 1] == b'\r';
                return Ok(Some(end));
            }
            if filled > MAX_LINE {
                self.in_long_line = true;
                return Ok(None);
            }
            // Holding at most one byte over the limit means that no block can hide a longer line.
            let wanted = (filled + self.size.max(filled)).min(MAX_LINE + 1);
            searched = filled;
            match self.read_some(&mut grow(buffer, wanted)[filled..wanted])? {
                0 => return Ok(Some(filled)),
                count => filled += count,
            }
        }
    }

    fn skip_line(&mut self, buffer: &mut Vec<u8>) -> io::Result<()> {
        let mut skipped = 0;
        while skipped < MAX_SKIP {
            let count = self.read_some(&mut grow(buffer, MAX_LINE)[..MAX_LINE])?;
            let bytes = &buffer[..count];
            if count == 0 || memchr2(b'\n', b'\r', bytes).is_some() {
                let (line, rest) = bytes.split_at(first_line(bytes).1);
                self.after_cr = line.ends_with(b"\r");
                self.carry.extend_from_slice(rest);
                return Ok(());
            }
            skipped += count;
        }
        self.next_line -= 1;
        Err(io::Error::new(io::ErrorKind::InvalidData, "the line has no end within 64 MiB"))
    }

    fn read_some(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A terminal would block if asked again after its end.
        while !self.ended {
            match self.source.read(buffer) {
                Ok(0) => self.ended = true,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
    }
}

fn grow(buffer: &mut Vec<u8>, length: usize) -> &mut [u8] {
    if buffer.len() < length {
        buffer.resize(length, 0);
    }
    buffer
}
