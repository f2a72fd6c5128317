//! One line at a time from any `Read`: the part that both formats' readers share.

use std::io::Read;

use crate::blocks::{Block, Blocks};
use crate::error::{Error, ErrorKind};
use crate::lines::{Lines, first_line};
use crate::token::is_blank;

#[derive(Debug)]
pub(crate) struct Stream<R> {
    blocks: Blocks<R>,
    block: Block,
    at: usize,
    line: u64,
    text: String,
}

impl<R: Read> Stream<R> {
    pub(crate) fn new(source: R) -> Self {
        let blocks = Blocks::new(source, 64 * 1024);
        Self { blocks, block: Block::default(), at: 0, line: 0, text: String::new() }
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// The line that `advance` stopped at.
    pub(crate) fn current(&self) -> Lines<'_> {
        Lines::numbered_from(self.line, &self.text)
    }

    /// Moves to the next line that is not blank, or returns `false` at the end.
    pub(crate) fn advance(&mut self) -> Result<bool, Error> {
        loop {
            if self.at == self.block.bytes().len() {
                self.at = 0;
                let read = self.blocks.read(&mut self.block);
                if !read.inspect_err(|error| self.line = error.line())? {
                    return Ok(false);
                }
            }
            let rest = &self.block.bytes()[self.at..];
            let (length, next) = first_line(rest);
            self.at += next;
            self.line += 1;
            match str::from_utf8(&rest[..length]) {
                Ok(text) if text.chars().all(is_blank) => {}
                Ok(text) => {
                    text.clone_into(&mut self.text);
                    return Ok(true);
                }
                Err(error) => {
                    let text = String::from_utf8_lossy(&rest[..length]);
                    let at = error.valid_up_to();
                    let span = at..at + char::REPLACEMENT_CHARACTER.len_utf8();
                    return Err(Error::spanning(ErrorKind::NotUtf8, self.line, &text, span));
                }
            }
        }
    }
}
