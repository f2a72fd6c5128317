//! `agents --pay`, against its rules written as plainly as possible: cent by cent.

use fastrand::Rng;
use serde_json::json;

use crate::expect::{assert_holds, at_every_split, distinct};
use crate::pick;
use crate::scratch::Scratch;

const AGENTS: [&str; 5] = ["Ann", "Bo", "Cy", "Di", "Ed"];
const REGIONS: [&str; 2] = ["East", "West"];

/// Pay is counted in these parts of a cent, so that thousandths of one are whole, and so are the
/// shares of two to five agents.
const PARTS: i64 = 60_000;

struct Sale {
    agent: &'static str,
    region: &'static str,
    cents: i64,
}

/// Rates are in thousandths, and amounts in cents.
struct Scheme {
    base: i64,
    over_quota: i64,
    over_twenty: i64,
    prizes: [i64; 3],
    min_sales: usize,
}

fn money(cents: i64) -> String {
    format!("{}{}.{:02}", if cents < 0 { "-" } else { "" }, cents.abs() / 100, cents.abs() % 100)
}

fn total(sales: &[&Sale]) -> i64 {
    sales.iter().map(|sale| sale.cents).sum()
}

fn commission(total: i64, quota: i64, scheme: &Scheme) -> i64 {
    let tiers = [(quota, scheme.over_quota), (2000, scheme.over_twenty)];
    let rate_of = |cent: i64| {
        let passed = tiers.iter().filter(|(start, _)| *start > 0 && cent > *start);
        passed.max().map_or(scheme.base, |(_, rate)| *rate)
    };
    let thousandths = if total < 0 { total * scheme.base } else { (1..=total).map(rate_of).sum() };
    thousandths * PARTS / 1000
}

fn prize(agent: &str, region: &str, sales: &[Sale], scheme: &Scheme) -> i64 {
    let total_if_ranked = |agent: &str| {
        let own: Vec<_> =
            sales.iter().filter(|it| it.agent == agent && it.region == region).collect();
        (own.len() >= scheme.min_sales.max(1)).then(|| total(&own))
    };
    let Some(own) = total_if_ranked(agent) else { return 0 };
    let field: Vec<_> = AGENTS.into_iter().filter_map(total_if_ranked).collect();
    let ahead = field.iter().filter(|&&other| other > own).count();
    let level = field.iter().filter(|&&other| other == own).count();
    scheme.prizes.iter().skip(ahead).take(level).sum::<i64>() * PARTS / level as i64
}

#[test]
fn everyone_is_paid_as_the_rules_say() {
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let sale = |random: &mut Rng| Sale {
            agent: pick(random, &AGENTS),
            region: pick(random, &REGIONS),
            cents: random.choice([1000, 1000, 1000, 1999, 35, -1250]).unwrap(),
        };
        let sales: Vec<_> = (0..random.usize(4..40)).map(|_| sale(random)).collect();
        let quotas = AGENTS.map(|_| random.choice([0, 1000, 2000, 3050]).unwrap());
        let scheme = Scheme {
            base: random.i64(1..50),
            over_quota: random.i64(1..150),
            over_twenty: random.i64(1..150),
            prizes: [10_000, 5001, 100],
            min_sales: random.usize(..3),
        };

        let pay = |agent: &str, quota| {
            let own: Vec<_> = sales.iter().filter(|sale| sale.agent == agent).collect();
            let prizes: i64 = REGIONS.iter().map(|it| prize(agent, it, &sales, &scheme)).sum();
            let parts = commission(total(&own), quota, &scheme) + prizes;
            parts.signum() * ((parts.abs() + PARTS / 2) / PARTS)
        };
        let sellers = distinct(sales.iter().map(|sale| sale.agent));
        let paid = AGENTS.into_iter().zip(quotas).filter(|(agent, _)| sellers.contains(agent));
        let paid: Vec<_> = paid.map(|(agent, quota)| (agent, pay(agent, quota))).collect();
        let all: i64 = paid.iter().map(|(_, cents)| cents).sum();
        let payroll =
            paid.iter().map(|&(agent, cents)| json!({"agent": agent, "pay": money(cents)}));
        let expected = json!({"payroll": Vec::from_iter(payroll), "totals": {"pay": money(all)}});

        let rows =
            sales.iter().map(|it| format!("{},{},{}\n", it.agent, it.region, money(it.cents)));
        let listed =
            AGENTS.iter().zip(quotas).map(|(agent, it)| format!("{agent},{}\n", money(it)));
        let folder = Scratch::with(&[
            ("sales.csv", &format!("agent,region,value\n{}", String::from_iter(rows))),
            ("roster.csv", &format!("agent,quota\n{}", String::from_iter(listed))),
        ]);
        let [base, over_quota, over_twenty] = [scheme.base, scheme.over_quota, scheme.over_twenty]
            .map(|it| format!("{}.{}%", it / 10, it % 10));
        let [first, second, third] = scheme.prizes.map(money);
        let line = format!(
            "agents sales.csv --roster roster.csv --refunds count --rank-by total --min-sales {} \
             --pay '{over_quota} over quota' --pay {base} --pay '{over_twenty} over 20' \
             --pay '{first} for 1st' --pay '{third} for 3rd' --pay '{second} for 2nd'",
            scheme.min_sales
        );
        let report = at_every_split(&format!("{line} -f json"), |line| folder.run(line)).json();
        assert_holds(&report, &expected, &format!("seed {seed}"));

        // CSV has a row for each of an agent's groups, and those add up to their pay.
        let csv = folder.run(&format!("{line} -f csv")).stdout;
        for (agent, cents) in paid {
            let own = csv.lines().filter(|row| row.contains(agent));
            let pay = own.map(|row| row.rsplit(',').next().unwrap().replace('.', ""));
            assert_eq!(pay.map(|it| it.parse::<i64>().unwrap()).sum::<i64>(), cents, "{csv}");
        }
    }
}
