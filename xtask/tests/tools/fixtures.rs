//! The fixture suites, and the task that runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{Outcome, fixture};

fn test_fixtures(directory: &Path, args: &[&str]) -> Outcome {
    let mut task = Command::new(env!("CARGO_BIN_EXE_xtask"));
    task.args(["test-fixtures", "--from"]).arg(directory).args(args).output().unwrap().into()
}

#[test]
fn every_fixture_passes() {
    let outcome = test_fixtures(&fixture(""), &[]);
    assert!(
        outcome.status == Some(0) && outcome.stdout.ends_with(" passed, 0 failed\n"),
        "{}{}",
        outcome.stdout,
        outcome.stderr
    );
}

#[test]
fn the_task_fails_when_it_should() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path();
    let fails = |args: &[&str], message: &str| {
        let Outcome { status, stdout, stderr } = test_fixtures(path, args);
        assert!(
            status == Some(1) && (stdout.clone() + &stderr).contains(message),
            "{stdout}{stderr}"
        );
    };
    xtask::TOOLS.iter().for_each(|tool| fs::create_dir(path.join(tool)).unwrap());
    fails(&[], "holds no fixtures");

    fs::write(path.join("bnkq/a.in"), "T1 C1 9:00\nT1 C1 9:01\nENDOFINPUT\n").unwrap();
    fs::write(path.join("agents/b.in"), "").unwrap();
    fails(&[], ".out file is missing");
    fails(&["nothing-like-it"], "0 passed, 0 failed");
    assert_eq!(test_fixtures(path, &["--bless"]).status, Some(0));
    assert_eq!(test_fixtures(path, &[]).stdout, "2 passed, 0 failed\n");

    fs::write(path.join("bnkq/a.out"), "T1 1 09AM").unwrap();
    fails(&[], "1 passed, 1 failed");
    fs::remove_file(path.join("agents/b.status")).unwrap();
    fails(&["agents/"], "-0\n+1\n");
}
