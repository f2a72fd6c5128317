//! What the rows of one order, or of one shared deal, come to.
//!
//! | Of an id's rows | |
//! |---|---|
//! | the sale | is counted once for each agent or team, on the earliest day of its lines |
//! | a refund | counts on its own day |
//! | `order-value`, `order-refund` | count once for each agent |

use intake::ids::{Group, IdRow, Quantity, Rule, sets};
use intake::layout::SameId;
use intake::text::quote;
use intake::{Question, warning};

use crate::warnings;

/// A share in hundredths of a per cent.
pub(super) const WHOLE: u16 = 10_000;
/// Shares that were rounded, such as three of 33.34%, may exceed the whole by so much.
const ROUNDING: u32 = 10;

/// The headers of one table's columns, as far as it has them.
pub(super) struct Orders {
    pub id: String,
    /// Whether the ids number orders, and whether the user has said so.
    pub has_orders: bool,
    pub is_chosen: bool,
    pub value: String,
    /// Whether that is the role `order-value`, and whether its header says that it should be.
    pub is_total: bool,
    pub seems_total: bool,
    pub share: Option<String>,
    pub refund: String,
    /// Whether that is the role `order-refund`.
    pub is_refund_total: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    /// A hash of the agent or team that is ranked.
    pub ranked: u32,
    /// A hash of its refund, or 0 if it has none that could be the whole order's.
    pub refund: u32,
    pub share: u16,
    pub standing: Standing,
    /// Whether its quantity is its value, and no hash of that.
    pub is_exact: bool,
}

/// An order is what the greatest of its lines is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// Its cell for the order's total is empty.
    #[default]
    Empty,
    Refund,
    Lost,
    Free,
    Sold,
}

/// What another line of its order does in a line's place.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Verdict {
    pub is_counted_elsewhere: bool,
    pub has_total_elsewhere: bool,
    pub has_refund_elsewhere: bool,
    /// Whether it has a share of a total that stands only on another agent's line, and that total.
    /// An `Option` would make every verdict half as large again.
    pub has_shared_total: bool,
    pub shared_total: Quantity,
    /// Under `--same-id split`: how many others divide its worth, and how many of them come first.
    pub others: u8,
    pub before: u8,
}

type Order<'a> = Group<'a, Orders>;

impl Rule for Orders {
    type Detail = Line;
    type Verdict = Verdict;

    fn judge(&self, order: &mut Order<'_>) {
        let rows = order.rows;
        let (mut has_agents, mut has_days, mut has_refunds) = (false, false, false);
        for row in rows {
            has_agents |= row.person != rows[0].person;
            has_days |= row.day != rows[0].day;
            has_refunds |= row.detail.refund != 0;
        }
        if has_agents {
            match &self.share {
                Some(header) => self.check_shares(header, order),
                None if self.has_orders => self.settle_agents(order),
                None => {}
            }
        }
        if self.has_orders && has_days {
            date_by_first_line(order);
        }
        if self.has_orders && (self.is_total || has_refunds || !order.has_lines) {
            sets(
                rows.len(),
                |row| rows[row].person,
                |own| {
                    if self.is_total {
                        self.count_total_once(own, order);
                    } else if !order.has_lines {
                        self.check_value(own, order);
                    }
                    self.count_refund_once(own, order);
                },
            );
        }
        if self.has_orders || self.share.is_some() {
            count_once(order);
        }
    }

    fn for_now(row: &IdRow<Line>) -> Verdict {
        Verdict {
            has_total_elsewhere: row.detail.standing == Standing::Empty,
            ..Verdict::default()
        }
    }
}

fn is_sold(row: &IdRow<Line>) -> bool {
    row.detail.standing >= Standing::Free && !row.is_refund
}

/// An order's total, if all its lines that have one agree.
fn only_total(rows: &[IdRow<Line>]) -> Option<Quantity> {
    let mut sold = rows.iter().filter(|row| is_sold(row));
    let first = sold.next().filter(|row| row.detail.is_exact)?;
    sold.all(|row| row.quantity == first.quantity).then_some(first.quantity)
}

fn date_by_first_line(order: &mut Order<'_>) {
    let lines = order.rows.iter().zip(&*order.rulings);
    let lines = lines.filter(|(row, ruling)| !row.is_refund && !ruling.is_repeat);
    let Some(first) = lines.filter_map(|(row, _)| row.day.filter(|day| day.is_known())).min()
    else {
        return;
    };
    for (row, ruling) in order.rows.iter().zip(&mut *order.rulings) {
        if !row.is_refund && !ruling.is_repeat && row.day.is_some_and(|day| day.is_known()) {
            ruling.day = Some(first);
        }
    }
}

fn count_once(order: &mut Order<'_>) {
    let rows = order.rows;
    sets(
        rows.len(),
        |row| rows[row].detail.ranked,
        |own| {
            let best = own.iter().rev().max_by_key(|&&row| {
                let ruling = &order.rulings[row];
                // As one number, they are compared without a branch.
                u32::from_be_bytes([
                    (!ruling.is_repeat).into(),
                    (!ruling.verdict.has_total_elsewhere).into(),
                    rows[row].detail.standing as u8,
                    (!rows[row].is_refund).into(),
                ])
            });
            for row in own {
                // A refund is no sale in any case.
                let may_count = rows[*row].detail.standing != Standing::Refund;
                order.rulings[*row].verdict.is_counted_elsewhere = may_count & (Some(row) != best);
            }
        },
    );
}

impl Orders {
    /// The rows of one amount are the shares of one line.
    fn check_shares(&self, header: &str, order: &mut Order<'_>) {
        let rows = order.rows;
        let total = only_total(rows).filter(|_| self.is_total);
        let line = |row: usize| match total {
            Some(total) if rows[row].detail.standing == Standing::Empty => (true, total),
            _ => (is_sold(&rows[row]), rows[row].quantity),
        };
        sets(rows.len(), line, |shares| {
            let mut sum = 0_u32;
            sets(
                shares.len(),
                |at| rows[shares[at]].person,
                |own| {
                    sum = sum.saturating_add(rows[shares[own[0]]].detail.share.into());
                },
            );
            if line(shares[0]).0 && sum > u32::from(WHOLE) + ROUNDING {
                let (header, sum) = (quote(header), f64::from(sum) / 100.0);
                order.ask(shares[shares.len() - 1], shares[0], move |id, other| {
                    let text = format!(
                        "the shares of {id} under {header}, here and {other}, add up to {sum}%; \
                         correct them, or is that meant?"
                    );
                    Question::new(warnings::SHARES_OVER, text).or_allow("give each their share")
                });
            }
        });
    }

    /// Takes an order that has several agents and no shares.
    fn settle_agents(&self, order: &mut Order<'_>) {
        let rows = order.rows;
        // For each agent, their first line and the sum of all.
        let mut agents = Vec::new();
        sets(
            rows.len(),
            |row| rows[row].person,
            |own| {
                let lines = own.iter().filter(|&&row| !rows[row].is_refund);
                let sum =
                    lines.clone().fold(0_i64, |sum, &row| sum.wrapping_add(rows[row].quantity.0));
                let mut lines = lines.filter(|&&row| rows[row].detail.standing != Standing::Lost);
                agents.extend(lines.next().map(|&first| (first, sum)));
            },
        );
        agents.sort_unstable();
        let [(first, sum), (second, _), ..] = agents[..] else { return };
        let is_in_full = self.is_total || sum != 0 && agents.iter().all(|agent| agent.1 == sum);
        let owner = match order.same_id {
            _ if !is_in_full && self.is_chosen => return,
            Some(SameId::First) => first,
            Some(SameId::Last) => agents[agents.len() - 1].0,
            Some(SameId::Split) if is_in_full && agents.len() <= u8::MAX.into() => {
                for (row, ruling) in rows.iter().zip(&mut *order.rulings) {
                    let place = agents.iter().position(|agent| rows[agent.0].person == row.person);
                    ruling.verdict.before = place.unwrap_or(0) as u8;
                    ruling.verdict.others = place.map_or(0, |_| agents.len() as u8 - 1);
                }
                return;
            }
            _ => {
                let header = self.id.clone();
                return order
                    .ask(second, first, move |id, other| whose(&header, id, other, is_in_full));
            }
        };
        // A refund stays with whoever has it, unless that too stands under each of them.
        let is_owners = |row: &IdRow<Line>| row.person == rows[owner].person;
        let has_refund = rows.iter().any(|row| row.is_refund && is_owners(row));
        for (row, ruling) in rows.iter().zip(&mut *order.rulings) {
            ruling.is_repeat = !is_owners(row) && (!row.is_refund || has_refund);
        }
    }

    /// Takes one agent's lines. A credit note may have the id of its order, and a total of its own.
    fn count_total_once(&self, own: &[usize], order: &mut Order<'_>) {
        let rows = order.rows;
        let has_total =
            |&row: &usize| !matches!(rows[row].detail.standing, Standing::Empty | Standing::Lost);
        let document = |at: usize| {
            let row = &rows[own[at]];
            row.is_refund.then_some((row.day, row.quantity))
        };
        sets(own.len(), document, |lines| {
            let totals = || lines.iter().map(|&at| own[at]).filter(has_total);
            let Some(first) = totals().next() else { return };
            let other = totals().find(|&row| rows[row].quantity != rows[first].quantity);
            let counted = match (other, order.same_id) {
                (Some(_), Some(SameId::Last)) => totals().next_back().unwrap_or(first),
                (None, _) | (_, Some(SameId::First)) => first,
                (Some(other), _) => {
                    let header = self.value.clone();
                    order.ask(other, first, move |id, other| two_totals(&header, id, other));
                    first
                }
            };
            for row in totals().filter(|&row| row != counted) {
                order.rulings[row].verdict.has_total_elsewhere = true;
            }
        });
        let is_empty = |&row: &usize| rows[row].detail.standing == Standing::Empty;
        let Some(empty) = own.iter().copied().find(is_empty) else { return };
        for row in own.iter().copied().filter(is_empty) {
            order.rulings[row].verdict.has_total_elsewhere = true;
        }
        if own.iter().any(has_total) || order.rulings[empty].is_repeat || rows[empty].is_refund {
            return;
        }
        if let Some(total) = only_total(rows).filter(|_| self.share.is_some()) {
            let verdict = &mut order.rulings[empty].verdict;
            verdict.has_total_elsewhere = false;
            (verdict.has_shared_total, verdict.shared_total) = (true, total);
        } else {
            let header = quote(&self.value);
            order.ask(empty, empty, move |id, _| {
                let text = format!(
                    "the order {id} has nothing under {header} on this agent's lines that count; \
                     fill it in, or leave the whole order out with --where"
                );
                Question::new(warnings::NO_TOTAL, text)
            });
        }
    }

    /// Takes one agent's lines, in a run in which no order's lines differ in their values.
    fn check_value(&self, own: &[usize], order: &mut Order<'_>) {
        let rows = order.rows;
        let mut sold =
            own.iter().copied().filter(|&row| rows[row].detail.standing == Standing::Sold);
        let (Some(first), Some(second)) = (sold.next(), sold.next()) else { return };
        if sold.chain([second]).any(|row| rows[row].quantity != rows[first].quantity) {
            return;
        }
        let header = self.value.clone();
        let question = move |id: &str, other: &str| {
            let text = format!(
                "{} is the same on all the lines of each order, as for {id} here and {other}; is \
                 it the order's total?",
                quote(&header)
            );
            let option = ["--column".to_owned(), format!("order-value={header}")];
            Question::new(warnings::ORDER_TOTAL, text)
                .answer("count it once for each order", option)
                .or_allow("add up the lines")
        };
        // Everything may have one price, so it takes a telling header or a second example.
        if self.seems_total {
            order.ask(second, first, question);
        } else {
            order.ask_if_quantities_vary(second, first, question);
        }
    }

    /// Takes one agent's lines.
    fn count_refund_once(&self, own: &[usize], order: &mut Order<'_>) {
        let rows = order.rows;
        let refund = |row: usize| rows[row].detail.refund;
        if own.len() < 2 || own.iter().all(|&row| refund(row) == 0) {
            return;
        }
        if self.is_refund_total {
            return sets(
                own.len(),
                |at| refund(own[at]),
                |same| {
                    for &at in same[1..].iter().filter(|&&at| refund(own[at]) != 0) {
                        order.rulings[own[at]].verdict.has_refund_elsewhere = true;
                    }
                },
            );
        }
        if own.iter().all(|&row| refund(row) == refund(own[0])) {
            let header = self.refund.clone();
            order.ask(own[1], own[0], move |id, other| {
                let text = format!(
                    "{} is the same on all the lines of {id}, as here and {other}; is it the \
                     refund of the whole order?",
                    quote(&header)
                );
                let option = ["--column".to_owned(), format!("order-refund={header}")];
                Question::new(warnings::ORDER_REFUND, text)
                    .answer("take it off once for each order", option)
                    .or_allow("take it off each line")
            });
        }
    }
}

fn whose(header: &str, id: &str, other: &str, is_in_full: bool) -> Question {
    let (kind, how) = match is_in_full {
        true => (warnings::ORDER_IN_FULL, "in full under another agent"),
        false => (warning::REPEATED_ID, "under another agent"),
    };
    let text = format!("{id} under {} is also {other}, {how}; whose is it?", quote(header));
    let question = Question::new(kind, text)
        .answer("the earlier row's agent", ["--same-id", "first"])
        .answer("the later row's agent", ["--same-id", "last"]);
    if is_in_full {
        question
            .answer("theirs in equal parts", ["--same-id", "split"])
            .or_allow("each one's in full")
    } else {
        question.or_allow("each has their own lines")
    }
}

fn two_totals(header: &str, id: &str, other: &str) -> Question {
    let text = format!("the order {id} has another {} {other}; which counts?", quote(header));
    let as_value = ["--column", "order-value=", "--column", &format!("value={header}")];
    Question::new(warning::REPEATED_ID, text)
        .answer("the later total", ["--same-id", "last"])
        .answer("the earlier total", ["--same-id", "first"])
        .answer("all, since each line has its own amount", as_value)
}

/// The hash that [`Line::refund`] holds.
pub(super) fn refund_hash(Quantity(refund): Quantity) -> u32 {
    (refund as u64 % u64::from(u32::MAX - 4)) as u32
}
