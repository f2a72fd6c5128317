//! Results and messages are the same at every thread count and block size.

use fastrand::Rng;

use crate::{pick, run};

/// A first part, then random lines, a few of them faulty. In a line, `#` is a random digit.
fn input(random: &mut Rng, start: &str, usual: &[&str], faulty: &[&str]) -> Vec<u8> {
    let end = pick(random, &["\n", "\r\n", "\r"]);
    let rarity = [15, 200, 100_000][random.usize(..3)];
    let mut text = start.replace('\n', end);
    for _ in 0..300 {
        let lines = if random.u32(..rarity) == 0 { faulty } else { usual };
        let line = pick(random, lines).chars();
        text.extend(line.map(|c| if c == '#' { random.digit(6) } else { c }).chain(end.chars()));
    }
    // `~` stands for a byte that is not UTF-8.
    text.bytes().map(|byte| if byte == b'~' { 0xe9 } else { byte }).collect()
}

fn assert_alike(tool: &str, start: &str, usual: &[&str], faulty: &[&str]) {
    let mut statuses = std::collections::BTreeSet::new();
    for seed in 0..24 {
        let random = &mut Rng::with_seed(seed);
        let input = input(random, start, usual, faulty);
        for mode in ["-f json -n all", "-f json -n all --skip-invalid", "--check"] {
            let expected = run(&format!("{tool} {mode} --threads 1"), &input);
            let split = format!("--threads {} --block-size {}", random.u8(2..6), random.u8(1..90));
            assert_eq!(
                run(&format!("{tool} {mode} {split}"), &input),
                expected,
                "seed {seed}, {mode} {split}"
            );
            statuses.insert(expected.status);
        }
    }
    assert_eq!(statuses, [Some(0), Some(1)].into(), "the inputs should both pass and fail");
}

#[test]
fn queue_logs() {
    let usual = ["T# C# 1#:##:##", "T# C# 0#:##", "T# C#", ""];
    assert_alike("bnkq", "", &usual, &["T1", "T~ C1 9:00", "T1 C1 9:99", "ENDOFINPUT"]);
}

#[test]
fn tables_of_events_and_visits() {
    let faulty = ["T1,,10:00,1", "t1,C~,,", "Total,,,", "T1,\"open,10:00,1", "T1,C1,late,1"];
    let usual = ["T#,\"C\n#\",1#:##,#", "T#,C#,,", "T#,C#,1#:##,#"];
    // Records at random times would be refused as out of order.
    let events = ["T#,\"C\n#\",10:00,#", "T#,C#,,", "T#,C#,10:00,#"];
    assert_alike("bnkq", "teller,customer,time,date\n", &events, &faulty);
    assert_alike("bnkq --unit wait=seconds", "teller,note,joined,wait\n", &usual, &faulty);
}

#[test]
fn sales_files() {
    let agents: String = (0..6).map(|id| format!("{id} {} night\n", id % 2)).collect();
    let start = format!("2 6 300\n0 North\n1 South\n{agents}");
    let faulty = ["1 9 5", "1 1 5,5", "", "1 1 5\n1 1 5", "~"];
    assert_alike("agents", &start, &["### # ##", "### # -#"], &faulty);
}

#[test]
fn tables_of_sales() {
    let usual = ["A#;R#;1.###", "\"A\n#\";R#;#", "A#;R#;-##,#"];
    let faulty = ["A1;;5", "a1;R~;$5", "A1;R1;€5", "A1;R1;1.5", ";R1;5", "A1;R1;5;6", "A1;\"R1;5"];
    assert_alike("agents", "Title\nagent;region;value\n", &usual, &faulty);
}

#[test]
fn tables_with_dates_totals_and_headers() {
    let header = "agent,date,note,value";
    let usual = ["A#,1#/03/2024,,#", "A#,2024-01-1#,x,#.#", ",2024-02-1#,,#", "Total,,,#"];
    let faulty = [header, "value,agent", "A1,01/14/2024,,1", "A1,,,1", "A1,,\"x,1\nA2,,y\",2"];
    assert_alike("agents --each month --compare", &format!("{header}\n"), &usual, &faulty);
}

/// Enough names and waiting customers to make every table grow.
#[test]
fn many_tellers_and_agents() {
    let visits = || (0..20_000).map(|n| (n % 3000, format!("{n:0width$}", width = n % 2 * 20)));
    let lines = |time: &'static str| visits().map(move |(t, c)| format!("T{t} C{c} {time}\n"));
    let log: String = lines("9:00").chain(lines("10:00").rev().skip(2)).collect();
    let sales: String = visits().map(|(agent, _)| format!("{agent},{agent}\n")).collect();
    for threads in [1, 3] {
        let options = format!("-f json -n 1 --threads {threads} --block-size 999");
        let report = run(&format!("bnkq {options}"), &log).json();
        let (branch, first) = (&report["branch"], &report["tellers"][0]);
        assert_eq!([&branch["served"], &branch["waiting"], &first["served"]], [19_998, 2, 7]);
        assert_eq!(report["warnings"][0]["line"], 19_999);

        let report = run(&format!("agents {options}"), format!("agent,value\n{sales}")).json();
        let first = &report["groups"][0]["agents"][0];
        assert_eq!([&first["agent"], &first["total"]], ["1999", "13993"]);
    }
}

/// Each thread keeps a sum in 32 bits for as long as it fits.
#[test]
fn large_ids_and_sums_in_a_sales_file() {
    let sales = "1 7 1500000000\n2 -9000000000 -7\n\n".repeat(500);
    let file = format!("1 2 1000\n1 North\n7 1 night\n-9000000000 1 night\n{sales}");
    let report = run("agents -f json -n all --threads 2 --block-size 200", file).json();
    let [first, second] = [0, 1].map(|place| &report["groups"][0]["agents"][place]);
    assert_eq!([&first["total"], &second["total"]], ["750000000000", "-3500"]);
    assert_eq!([&first["sales"], &second["sales"]], [500, 500]);
}
