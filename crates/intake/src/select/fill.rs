//! An empty cell takes the value above, under `--fill-down` or within a merged cell.

use super::totals::{Total, TotalRules, Totals};
use crate::column::Blanks;
use crate::layout::{Column, Header, Rows};
use crate::source::{Batch, Block};

/// The cells that the blocks so far leave to be filled down, as one row.
#[derive(Default)]
pub(crate) struct Above {
    cells: Batch,
    blanks: Blanks,
}

impl Above {
    /// Fills the rows of `data`. Totals neither give nor take a value, and one with a label ends
    /// the group in the column of that label, and the groups within it, to its right.
    pub(crate) fn fill(
        &mut self,
        block: &mut Block,
        header: &Header,
        rules: &TotalRules,
        data: &[u32],
        totals: &Totals,
    ) {
        let carried = block.add_hidden(self.cells.first_row());
        let mut last_rows = Vec::new();
        for &Column(position) in &rules.filled_down {
            let merged = rules.merged.iter().find(|(column, _)| column.0 == position);
            // A placeholder says that there is no value, so only an empty cell is filled.
            self.blanks.find(Rows { block, header }, Column(position), data, false);
            let mut blanks = self.blanks.rows.iter().peekable();
            let mut from: Vec<_> = (0..=carried).collect();
            let mut above = Some(carried);
            let mut totals = totals.0.iter().peekable();
            for &row in data {
                let is_empty = blanks.next_if_eq(&&row).is_some()
                    && merged.is_none_or(|(_, lines)| {
                        lines.continues_on(block.row(row as usize).line())
                    });
                match totals.next_if(|(total, _)| *total == row as usize) {
                    Some((_, Total::Labelled(label) | Total::Unproven(label))) => {
                        above = above.filter(|_| position < label.0)
                    }
                    Some((_, Total::Unlabelled)) => {}
                    _ if is_empty => from[row as usize] = above.unwrap_or(row),
                    _ => above = Some(row),
                }
            }
            last_rows.extend(above.map(|row| (position, row as usize)));
            block.fill(position, from);
        }
        last_rows.sort_unstable();
        self.cells.clear();
        self.cells.start_row(0);
        for (position, row) in last_rows {
            self.cells.push(position, block.row(row).get(position));
        }
    }
}

#[test]
fn names_are_filled_across_blocks_until_a_total() {
    let mut above = Above::default();
    let mut filled = |rows: &str, totals: Totals| {
        let mut table = crate::testing::Table::of(&format!("region,agent\n{rows}"));
        let data = table.all();
        let rules = TotalRules { filled_down: vec![Column(0), Column(1)], ..Default::default() };
        above.fill(&mut table.block, &table.header, &rules, &data, &totals);
        table.block.rows().map(|cells| cells.texts().join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(filled("East,Ann\n,Bo\n", Totals::default()), ["East Ann", "East Bo"]);
    let subtotal = Totals(vec![(1, Total::Labelled(Column(1)))]);
    assert_eq!(filled("\"\", \n,Total\n,\n", subtotal), ["East Bo", " Total", "East "]);
}
