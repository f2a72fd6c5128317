//! The bridge of `agents`, against taking the rows away step by step.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::expect::at_every_split;
use crate::{pick, run};

struct Row {
    agent: &'static str,
    day: &'static str,
    stage: &'static str,
    channel: &'static str,
    kind: &'static str,
    /// Less its discount and refund it is in hundreds, so that every per cent of that is whole.
    value: i64,
    discount: i64,
    refund: i64,
    share: i64,
}

fn random_row(random: &mut Rng) -> Row {
    let kind = pick(random, &["Invoice", "Invoice", "Credit"]);
    Row {
        agent: pick(random, &["Ann", "Bo", "Cy", "Ann", "Bo", "Cy", ""]),
        day: pick(random, &["2024-01-31", "2024-02-29", "2024-03-01", "2024-03-31", "2024-03-15"]),
        stage: pick(random, &["Won", "Won", "Won", "Lost", "Open"]),
        channel: pick(random, &["Shop", "Web", "Web", "Staff"]),
        kind,
        value: random.i64(4..90) * 100 + 4,
        discount: random.i64(0..3) * 100 + 4,
        refund: if kind == "Credit" { 0 } else { random.i64(0..2) * 100 },
        share: random.choice([100, 100, 35]).unwrap(),
    }
}

fn sum(rows: &[&Row], amount: impl Fn(&Row) -> i64) -> i64 {
    rows.iter().map(|row| amount(row)).sum()
}

fn step(name: &str, rows: usize, amount: i64) -> Value {
    json!({"step": name, "rows": rows, "amount": amount.to_string()})
}

fn bridge(all: &[Row]) -> Vec<Value> {
    let mut rows: Vec<_> = all.iter().filter(|row| row.day.starts_with("2024-03")).collect();
    let mut steps = vec![step("period", rows.len(), sum(&rows, |row| row.value))];
    let mut leave_out = |name, condition: Option<&str>, is_out: fn(&Row) -> bool| {
        let out: Vec<_> = rows.extract_if(.., |row| is_out(row)).collect();
        let mut step = step(name, out.len(), -sum(&out, |row| row.value));
        if let Some(condition) = condition {
            step["condition"] = condition.into();
            if !out.is_empty() {
                let value = if condition.starts_with("Stage") { "Open" } else { "Staff" };
                step["parts"] = json!([{"step": "value", "value": value, "rows": out.len(), "amount": step["amount"]}]);
            }
        }
        steps.extend((!out.is_empty()).then_some(step));
    };
    leave_out("filter", Some("Stage=Won or Stage=Lost"), |row| row.stage == "Open");
    leave_out("filter", Some("Channel!=Staff"), |row| row.channel == "Staff");
    leave_out("no_name", None, |row| row.agent.is_empty());
    leave_out("lost", None, |row| row.stage == "Lost" && row.kind != "Credit");

    let discounted = |row: &Row| row.value - row.discount;
    let netted = |row: &Row| match row.kind {
        "Credit" => -discounted(row),
        _ => discounted(row) - row.refund,
    };
    let shared = |row: &Row| netted(row) * row.share / 100;
    let changes = [
        ("discount", sum(&rows, |row| -row.discount)),
        ("refund", sum(&rows, |row| netted(row) - discounted(row))),
        ("share", sum(&rows, |row| shared(row) - netted(row))),
    ];
    steps.extend(changes.iter().filter(|(_, it)| *it != 0).map(|&(name, it)| step(name, 0, it)));
    let mut counted = step("counted", rows.len(), sum(&rows, shared));
    let (refunds, sales): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.kind == "Credit");
    if !refunds.is_empty() {
        let parts = [("sales", sales), ("refunds", refunds)];
        counted["parts"] =
            parts.iter().map(|(name, rows)| step(name, rows.len(), sum(rows, shared))).collect();
    }
    steps.push(counted);
    steps
}

#[test]
fn the_steps_are_those_of_the_rules() {
    for seed in 0..10 {
        let random = &mut Rng::with_seed(seed);
        let rows: Vec<_> = (0..random.usize(1..120)).map(|_| random_row(random)).collect();
        let mut table = String::from("agent,date,Stage,Channel,Kind,value,Off,Back,Part\n");
        for Row { agent, day, stage, channel, kind, value, discount, refund, share } in &rows {
            table += &format!(
                "{agent},{day},{stage},{channel},{kind},{value},{discount},{refund},{share}\n"
            );
        }
        let line = format!(
            "agents --period 2024-03 --where Stage=Won --where Channel!=Staff --where Stage=Lost \
             --won Stage=Won --refund-if Kind=Credit --column discount=Off --column refund=Back \
             --column share=Part --keep-totals --allow open-deals -f json {}",
            pick(random, &["", "--compare", "--each month --compare"])
        );
        let report = at_every_split(&line, |line| run(line, &table)).json();
        let mut steps = report["totals"]["bridge"].as_array().unwrap().clone();
        steps.retain(|step| step["step"] != "filter" || step["rows"] != 0);
        assert_eq!(steps, bridge(&rows), "seed {seed}");
    }
}
