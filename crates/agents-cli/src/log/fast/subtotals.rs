//! One thread's sums of a sales file's chunks that hold nothing but good sales.

use foldhash::HashMap;
use intake::Chunk;
use record_parse::cell::Decimal;
use record_parse::sales;

use super::agents::Agents;
use crate::sale::{GroupKey, Refunds};
use crate::sold::Sold;
use crate::tally::Tally;

/// The whole values that one thread has added up, by key.
///
/// Figures are 32 bits wide, so that those of many agents fit the cache.
#[derive(Debug, Default)]
pub struct Subtotals {
    sums: Vec<(u32, i32)>,
    /// The sales and totals that would have overflowed a 32-bit figure, by key.
    carried: HashMap<usize, (u64, i128)>,
    /// The agent and value of each sale in the chunk last read, and then its key.
    read: Vec<(i64, i64)>,
    keys: Vec<GroupKey>,
}

impl Subtotals {
    /// Reads a chunk, and returns its number of sales and last line if it has nothing else.
    pub fn read(&mut self, chunk: &Chunk<'_>, agents: &Agents) -> Option<(u64, u64)> {
        self.read.clear();
        self.keys.clear();
        let mut lines = chunk.lines();
        while let Some(sale) = lines.parse_next(sales::sale) {
            match sale {
                Ok(sale) => self.read.push((sale.agent, sale.value)),
                Err(_) => return None,
            }
        }
        // In a loop of their own, the look-ups wait for memory together.
        self.keys.resize(self.read.len(), GroupKey(0));
        for (key, (agent, _)) in self.keys.iter_mut().zip(&self.read) {
            *key = agents.get(*agent)?;
        }
        (!chunk.refused).then_some((self.read.len() as u64, lines.line()))
    }

    /// Adds up the chunk last read.
    pub fn add(&mut self, refunds: Refunds) {
        let keys = self.keys.iter().map(|key| key.0).max().map_or(0, |last| last as usize + 1);
        self.sums.resize(self.sums.len().max(keys), (0, 0));
        let sums = &mut self.sums[..];
        for (&GroupKey(key), &(_, value)) in self.keys.iter().zip(&self.read) {
            let (sales, sum) = &mut sums[key as usize];
            let is_sale = refunds.is_sale(value < 0);
            let new_sum = i32::try_from(value).ok().and_then(|value| sum.checked_add(value));
            if let Some(new) = sales.checked_add(is_sale.into()).zip(new_sum) {
                (*sales, *sum) = new;
            } else {
                let carried = self.carried.entry(key as usize).or_default();
                carried.0 += u64::from(std::mem::take(sales)) + u64::from(is_sale);
                carried.1 += i128::from(std::mem::take(sum)) + i128::from(value);
            }
        }
    }

    pub fn add_to(self, tally: &mut Tally) {
        for (key, &(sales, sum)) in self.sums.iter().enumerate() {
            let (more_sales, more) = self.carried.get(&key).copied().unwrap_or_default();
            let sales = u64::from(sales) + more_sales;
            let total = tally.units(Decimal { units: i128::from(sum) + more, scale: 0 });
            tally.add_sold(Tally::WHOLE, GroupKey(key as u32), Sold { sales, lost: 0, total });
        }
    }
}
