//! What an earlier reading of the inputs has shown about some rows.

use crate::source::Block;
use crate::time::Day;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Amendment {
    pub line: u32,
    /// The day that the row counts on.
    pub day: Option<Day>,
    pub is_repeat: bool,
}

/// Those `items` whose lines are in a block, each with its row. They must be in order of `line`.
pub(crate) fn on_rows<'a, T>(
    items: &'a [T],
    line: impl Fn(&T) -> u32 + Copy,
    block: &'a Block,
) -> impl Iterator<Item = (usize, &'a T)> {
    let line = move |item: &T| u64::from(line(item));
    let (first, last) = match block.len() {
        0 => (1, 0),
        rows => (block.row(0).line(), block.row(rows - 1).line()),
    };
    let items = &items[items.partition_point(|item| line(item) < first)..];
    let has_line_each = last + 1 - first == block.len() as u64;
    items.iter().take_while(move |item| line(item) <= last).map(move |item| {
        let row = line(item);
        (if has_line_each { (row - first) as usize } else { block.first_row_from(row) }, item)
    })
}
