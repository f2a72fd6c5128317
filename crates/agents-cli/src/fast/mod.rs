//! What exists only for speed: a sales file's chunks that hold nothing but good sales.

use foldhash::HashMap;
use intake::Chunk;
use record_parse::cell::Decimal;
use record_parse::sales;

use crate::money::Sold;
use crate::sale::{Refunds, Seat};
use crate::tally::Tally;

/// The whole values that one thread has added up, by seat.
///
/// Sums are 64 bits wide, which halves the memory that each sale has to reach into.
#[derive(Debug, Default)]
pub struct Subtotals {
    sums: Vec<(u64, i64)>,
    /// What would have overflowed a sum.
    carried: HashMap<usize, i128>,
    /// The agent and value of each sale in the chunk last read, and then its seat.
    read: Vec<(i64, i64)>,
    seats: Vec<Seat>,
}

impl Subtotals {
    /// Reads a chunk, and returns its number of sales and last line if it has nothing else.
    pub fn read(&mut self, chunk: &Chunk<'_>, agents: &HashMap<i64, Seat>) -> Option<(u64, u64)> {
        self.read.clear();
        self.seats.clear();
        let mut lines = chunk.lines();
        while let Some(sale) = lines.parse_next(sales::sale) {
            self.read.push(sale.ok().map(|sale| (sale.agent, sale.value))?);
        }
        // In a loop of their own, the look-ups wait for memory together.
        for (agent, _) in &self.read {
            self.seats.push(*agents.get(agent)?);
        }
        (!chunk.refused).then_some((self.read.len() as u64, lines.line()))
    }

    /// Forgets the chunk last read, which turned out not to be due.
    pub fn forget(&mut self) {
        self.seats.clear();
    }

    /// Adds up the chunk last read.
    pub fn add(&mut self, refunds: Refunds) {
        for (Seat(seat), &(_, value)) in self.seats.drain(..).zip(&self.read) {
            let seat = seat as usize;
            if self.sums.len() <= seat {
                self.sums.resize(seat + 1, (0, 0));
            }
            let (sales, sum) = &mut self.sums[seat];
            *sales += u64::from(refunds.is_sale(value < 0));
            match sum.checked_add(value) {
                Some(new) => *sum = new,
                None => *self.carried.entry(seat).or_default() += i128::from(value),
            }
        }
    }

    pub fn add_to(mut self, tally: &mut Tally) {
        self.add(tally.refunds);
        for (seat, &(sales, sum)) in self.sums.iter().enumerate() {
            let units = i128::from(sum) + self.carried.get(&seat).unwrap_or(&0);
            let total = tally.units(Decimal { units, scale: 0 });
            tally.add_sold(Tally::WHOLE, Seat(seat as u32), Sold { sales, lost: 0, total });
        }
    }
}
