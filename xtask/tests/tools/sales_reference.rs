//! `agents` on tables of deals, against the rules written as plainly as possible.

use std::cmp::Ordering;

use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::{Value, json};

use crate::expect::{assert_holds, at_every_split, distinct, ratio};
use crate::pick;
use crate::scratch::Scratch;

struct Agent {
    name: &'static str,
    region: &'static str,
    manager: &'static str,
    quota: i64,
}

const ROSTER: [Agent; 7] = [
    Agent { name: "Ann", region: "East", manager: "Kim", quota: 100 },
    Agent { name: "Bo", region: "East", manager: "Kim", quota: 250 },
    Agent { name: "Cy", region: "East", manager: "Lee", quota: 0 },
    Agent { name: "Di", region: "East", manager: "Max", quota: 100 },
    Agent { name: "Ed", region: "West", manager: "Lee", quota: 30 },
    Agent { name: "Flo", region: "West", manager: "Max", quota: 70 },
    // Never sells.
    Agent { name: "Gus", region: "West", manager: "Max", quota: 5 },
];

#[derive(Clone)]
struct Row {
    agent: &'static Agent,
    day: Date,
    order: Option<u8>,
    is_won: bool,
    tenths: i64,
    cents: i64,
    /// Whether it is a refund, and another row is the sale of its order.
    is_later_refund: bool,
}

fn random_row(random: &mut Rng) -> Row {
    let agent = random.u8(..6);
    let order = random.bool().then(|| 1 + 12 * agent + random.u8(..12));
    Row {
        agent: &ROSTER[usize::from(agent)],
        is_later_refund: false,
        day: date(2020, 11, 20) + random.i64(0..80).days(),
        order,
        is_won: order.unwrap_or(random.u8(..)) % 4 > 0,
        tenths: random.choice([10, 10, 25, 3]).unwrap(),
        cents: random.choice([1000, 1000, 1999, 35, 0, -1000, -5]).unwrap(),
    }
}

/// The rows, with the lines of each order moved to the day of the earliest.
fn as_orders(rows: &[Row]) -> Vec<Row> {
    let is_line = |row: &Row| row.cents >= 0 || !row.is_won;
    let in_order = |(index, row): (usize, &Row)| {
        let is_same = |other: &&Row| row.order.is_some() && other.order == row.order;
        let first = rows.iter().filter(is_same).filter(|row| is_line(row)).map(|row| row.day).min();
        let has_other = first.is_some() || rows[..index].iter().any(|other| is_same(&other));
        let day = first.filter(|_| is_line(row)).unwrap_or(row.day);
        Row { day, is_later_refund: !is_line(row) && has_other, ..row.clone() }
    };
    rows.iter().enumerate().map(in_order).collect()
}

fn decimal(units: i64, scale: usize) -> String {
    format!("{:.scale$}", units as f64 / 10_f64.powi(scale as i32))
}

/// The number of the file makes its rows unlike those of the others.
fn table(rows: &[Row], file: u32) -> String {
    let line = |(number, row): (usize, &Row)| {
        let order = row.order.map(|id| format!("S{id}")).unwrap_or_default();
        let stage = if row.is_won { "Won" } else { "Lost" };
        let amounts = [decimal(row.tenths, 1), decimal(row.cents, 2)].join(",");
        format!("{},{},{order},{stage},{amounts},{file}-{number}\n", row.agent.name, row.day)
    };
    "agent,date,ref,stage,qty,value,memo\n".to_owned()
        + &rows.iter().enumerate().map(line).collect::<String>()
}

#[derive(Debug)]
struct Options {
    has_orders: bool,
    has_quantities: bool,
    nets_refunds: bool,
    ranks_managers: bool,
    rules: &'static str,
}

struct Standing {
    name: &'static str,
    sales: i64,
    lost: i64,
    total: i64,
    quota: i64,
}

impl Standing {
    /// A rule's value as a fraction. With nothing below the line, it is last.
    fn score(&self, rule: &str) -> [i64; 2] {
        match rule {
            "sales" => [self.sales, 1],
            "total" => [self.total, 1],
            "average" => [self.total, self.sales],
            "attainment" => [self.total, self.quota],
            _ => [self.sales, self.sales + self.lost],
        }
    }

    fn compare(&self, other: &Self, rule: &str) -> Ordering {
        match (self.score(rule), other.score(rule)) {
            ([_, b], [_, d]) if b == 0 || d == 0 => b.cmp(&d),
            ([a, b], [c, d]) => (a * d).cmp(&(c * b)),
        }
    }
}

impl Options {
    fn line(&self) -> String {
        let flags = [
            (self.has_orders, "--column order=ref"),
            (!self.has_orders, "--column sale="),
            (self.has_quantities, "--column quantity=qty"),
            (!self.nets_refunds, "--refunds count"),
            (self.ranks_managers, "--rank manager"),
        ];
        let flags = flags.map(|(is_on, flag)| if is_on { flag } else { "" }).join(" ");
        format!("--won stage=Won --rank-by {} {flags}", self.rules)
    }

    fn scale(&self) -> usize {
        if self.has_quantities { 3 } else { 2 }
    }

    fn name(&self, agent: &Agent) -> &'static str {
        if self.ranks_managers { agent.manager } else { agent.name }
    }

    fn deals<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> i64 {
        let ids: Vec<_> = rows.map(|row| row.order.filter(|_| self.has_orders)).collect();
        (ids.iter().filter(|id| id.is_none()).count() + distinct(ids.iter().flatten()).len()) as i64
    }

    fn standing(&self, rows: &[&Row], region: &str, name: &'static str) -> Standing {
        let is_own = |agent: &Agent| agent.region == region && self.name(agent) == name;
        let own = rows.iter().copied().filter(|row| is_own(row.agent));
        let won = own.clone().filter(|row| row.is_won);
        let value = |row: &Row| row.cents * if self.has_quantities { row.tenths } else { 1 };
        let quota: i64 = ROSTER.iter().filter(|agent| is_own(agent)).map(|it| it.quota).sum();
        Standing {
            name,
            sales: self.deals(
                won.clone()
                    .filter(|row| row.cents >= 0 || !self.nets_refunds && !row.is_later_refund),
            ),
            lost: self.deals(own.filter(|row| !row.is_won)),
            total: won.map(value).sum(),
            quota: quota * 10_i64.pow(self.scale() as u32),
        }
    }

    fn group(&self, rows: &[&Row], region: &str) -> Value {
        let names =
            distinct(ROSTER.iter().filter(|it| it.region == region).map(|it| self.name(it)));
        let mut all: Vec<_> = names.iter().map(|name| self.standing(rows, region, name)).collect();
        let decider = |a: &Standing, b| self.rules.split(',').find(|it| a.compare(b, it).is_ne());
        let merit = |a: &Standing, b: &Standing| {
            let orders = self.rules.split(',').map(|rule| a.compare(b, rule));
            orders.fold(Ordering::Equal, Ordering::then)
        };
        all.sort_by(|a, b| merit(b, a));
        let place = |(index, it): (usize, &Standing)| {
            json!({
                "agent": it.name, "sales": it.sales, "lost": it.lost,
                "rank": 1 + all.iter().filter(|other| merit(other, it).is_gt()).count(),
                "total": decimal(it.total, self.scale()),
                "win_rate": ratio(it.sales as usize, (it.sales + it.lost) as usize),
                "attainment": it.total as f64 / it.quota as f64,
                "ahead_on": all.get(index + 1).map(|next| decider(it, next).unwrap_or("id")),
            })
        };
        json!({
            "region": region,
            "sales": all.iter().map(|it| it.sales).sum::<i64>(),
            "total": decimal(all.iter().map(|it| it.total).sum(), self.scale()),
            "agents": all.iter().enumerate().map(place).collect::<Vec<_>>(),
        })
    }

    fn groups(&self, rows: &[Row], keep: impl Fn(Date) -> bool) -> [Value; 2] {
        let rows: Vec<_> = rows.iter().filter(|row| keep(row.day)).collect();
        ["East", "West"].map(|region| self.group(&rows, region))
    }
}

fn set_against(groups: &mut [Value; 2], before: &[Value; 2]) {
    for (group, before) in groups.iter_mut().zip(before) {
        let total = before["total"].as_str().unwrap();
        let was_idle = before["sales"] == 0 && total.trim_matches(['0', '.']).is_empty();
        for now in group["agents"].as_array_mut().unwrap() {
            let mut ranked = before["agents"].as_array().unwrap().iter();
            let then = ranked.find(|then| then["agent"] == now["agent"]).unwrap();
            let then =
                json!({"rank": then["rank"], "sales": then["sales"], "total": then["total"]});
            now["previous"] = if was_idle { Value::Null } else { then };
        }
    }
}

/// Holds three files of random rows to the groups that `reference` finds in them.
fn check(seed: u64, more: &str, reference: impl Fn(&Options, &[Row]) -> Vec<Value>) {
    let random = &mut Rng::with_seed(seed);
    let rows: Vec<_> = (0..300).map(|_| random_row(random)).collect();
    let options = Options {
        has_orders: random.bool(),
        has_quantities: random.bool(),
        nets_refunds: random.bool(),
        ranks_managers: random.bool(),
        rules: pick(random, &["sales,total", "total", "average", "attainment", "win-rate,sales"]),
    };
    let member = |it: &Agent| format!("{},{},{},{}\n", it.name, it.region, it.manager, it.quota);
    let roster =
        "agent,region,manager,quota\n".to_owned() + &ROSTER.each_ref().map(member).concat();
    let folder = Scratch::with(&[("roster.csv", &roster)]);
    (1..)
        .zip(rows.chunks(100))
        .for_each(|(n, rows)| folder.write(&format!("{n}.csv"), &table(rows, n)));

    let files = "1.csv 2.csv 3.csv --roster roster.csv";
    let line = format!("agents {files} -f json -n all {} {more}", options.line());
    let groups = reference(&options, &if options.has_orders { as_orders(&rows) } else { rows });
    let sum = |field: &str| -> i64 {
        let digits = |group: &Value| group[field].to_string().replace(['"', '.'], "");
        groups.iter().map(|group| digits(group).parse::<i64>().unwrap()).sum()
    };
    let totals = json!({"sales": sum("sales"), "total": decimal(sum("total"), options.scale())});
    let report = at_every_split(&line, |line| folder.run(line)).json();
    let expected = json!({"groups": groups, "totals": totals});
    assert_holds(&report, &expected, &format!("seed {seed}, {line}: "));
}

#[test]
fn orders_refunds_quotas_and_totals() {
    (0..24).for_each(|seed| check(seed, "", |options, rows| options.groups(rows, |_| true).into()));
}

#[test]
fn a_month_against_the_one_before() {
    for seed in 0..10 {
        check(seed, "--period 2021-01 --compare", |options, rows| {
            let mut groups = options.groups(rows, |day| day.month() == 1);
            set_against(&mut groups, &options.groups(rows, |day| day.month() == 12));
            groups.into()
        });
    }
}

#[test]
fn each_period_against_the_one_before() {
    for (seed, each) in (0..12).zip(["week", "month", "quarter", "year"].into_iter().cycle()) {
        let label = |day: Date| match each {
            "week" => day.strftime("%G-W%V").to_string(),
            "month" => day.strftime("%Y-%m").to_string(),
            "quarter" => format!("{}-Q{}", day.year(), (day.month() + 2) / 3),
            _ => day.year().to_string(),
        };
        check(seed, &format!("--each {each} --compare"), |options, rows| {
            let mut all = Vec::new();
            let mut before = None;
            for period in distinct(rows.iter().map(|row| label(row.day))) {
                let mut groups = options.groups(rows, |day| label(day) == period);
                groups.iter_mut().for_each(|group| group["period"] = json!(period));
                before.inspect(|before| set_against(&mut groups, before));
                before = Some(groups.clone());
                all.extend(groups);
            }
            all
        });
    }
}
