//! `agents` against the rules written as plainly as possible.

use std::cmp::{Ordering, Reverse};
use std::fmt::Write;

use fastrand::Rng;

use crate::{pick, run};

const SHIFTS: [&str; 3] = ["morning", "afternoon", "night"];
const REGIONS: [&str; 3] = ["North", "east", "New South"];

struct Agent {
    id: i64,
    region: usize,
    shift: usize,
    values: Vec<i64>,
}

impl Agent {
    fn sales(&self) -> i128 {
        self.values.len() as i128
    }

    fn total(&self) -> i128 {
        self.values.iter().map(|&value| i128::from(value)).sum()
    }

    /// `Greater` is better.
    fn compare(&self, other: &Self, rule: &str) -> Ordering {
        match rule {
            "sales" => self.sales().cmp(&other.sales()),
            "total" => self.total().cmp(&other.total()),
            _ if self.sales() * other.sales() == 0 => self.sales().cmp(&other.sales()),
            _ => (self.total() * other.sales()).cmp(&(other.total() * self.sales())),
        }
    }
}

fn agents(random: &mut Rng) -> Vec<Agent> {
    let mut ids: Vec<i64> = (-5..25).collect();
    random.shuffle(&mut ids);
    ids.truncate(random.usize(1..30));
    let values = [1, 2, 2, 3, -2, i64::MAX, i64::MIN];
    let agent = |id| {
        let values = (0..random.usize(..4)).map(|_| values[random.usize(..values.len())]).collect();
        Agent { id, region: random.usize(..3), shift: random.usize(..3), values }
    };
    ids.into_iter().map(agent).collect()
}

fn reference(agents: &[&Agent], rules: &str, top: usize, ties: bool) -> String {
    let merit = |a: &Agent, b: &Agent| {
        rules.split(',').fold(Ordering::Equal, |order, rule| order.then(a.compare(b, rule)))
    };
    let mut lines = Vec::new();
    for agent in agents {
        let rivals = || {
            agents.iter().filter(|other| (other.region, other.shift) == (agent.region, agent.shift))
        };
        let better = rivals().filter(|other| merit(other, agent).is_gt()).count();
        let ahead = rivals()
            .filter(|other| {
                merit(other, agent).then(Reverse(other.id).cmp(&Reverse(agent.id))).is_gt()
            })
            .count();
        if (if ties { better } else { ahead }) < top {
            lines.push((REGIONS[agent.region], agent.shift, ahead, agent.id));
        }
    }
    lines.sort();
    lines
        .iter()
        .map(|(region, shift, _, id)| format!("{region} {} {id}\n", SHIFTS[*shift]))
        .collect()
}

#[test]
fn random_sales_files_and_their_tables() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let agents = agents(random);
        let mut sales: Vec<_> = agents
            .iter()
            .flat_map(|agent| agent.values.iter().map(move |value| (agent, value)))
            .collect();
        random.shuffle(&mut sales);

        let (mut file, mut table) = (
            format!("3 {} {}\n", agents.len(), sales.len()),
            "agent;region;shift;value\n".to_owned(),
        );
        REGIONS.iter().enumerate().for_each(|(id, name)| writeln!(file, "{id} {name}").unwrap());
        agents
            .iter()
            .for_each(|a| writeln!(file, "{} {} {}", a.id, a.region, SHIFTS[a.shift]).unwrap());
        for (id, (agent, value)) in sales.iter().enumerate() {
            writeln!(file, "{id} {} {value}", agent.id).unwrap();
            writeln!(
                table,
                "{};{};{};{value}",
                agent.id, REGIONS[agent.region], SHIFTS[agent.shift]
            )
            .unwrap();
        }

        let mut everyone: Vec<_> = agents.iter().collect();
        assert_eq!(
            run("agents", &file).stdout,
            reference(&everyone, "sales,total,average", 1, false),
            "seed {seed}"
        );

        let rules = pick(random, &["total", "average,sales", "total,sales", "sales"]);
        let (top, ties) = (random.usize(1..4), random.bool());
        // Small blocks take the sales through each thread's own sums.
        let line = format!(
            "agents --block-size 16 --rank-by {rules} -n {top} {}",
            if ties { "--ties" } else { "" }
        );
        assert_eq!(run(&line, &file).stdout, reference(&everyone, rules, top, ties), "seed {seed}");
        everyone.retain(|agent| agent.sales() > 0);
        let outcome = run(&format!("{line} --refunds count --allow no-rows"), &table);
        assert_eq!(outcome.stdout, reference(&everyone, rules, top, ties), "{table}{outcome:?}");
    }
}
