//! Customers who queue before the branch opens.

use crate::clock::Stretch;
use crate::tally::{Customer, UNKNOWN};

/// One who joined in closed time and was still waiting at opening is demand from that moment on.
pub fn let_in(customer: Customer, open: &[Stretch]) -> Customer {
    let Some(next) = open.iter().find(|open| customer.joined < open.end) else { return customer };
    let outside = next.start.saturating_sub(customer.joined);
    if customer.wait == UNKNOWN || customer.wait < outside {
        return customer;
    }
    Customer { joined: customer.joined + outside, wait: customer.wait - outside, ..customer }
}
