//! Where the report goes.

use std::fs::{self, File};
use std::process::Stdio;

use xtask::TOOLS;

use crate::{Outcome, command, fixture, run};

fn example(tool: &str) -> File {
    File::open(fixture(&format!("{tool}/example.in"))).unwrap()
}

#[test]
fn a_closed_pipe_is_quiet() {
    for tool in TOOLS {
        for args in ["-f plain", "-f table", "-f csv", "-f json", "-f html", "--completions bash"] {
            let (_, writer) = std::io::pipe().unwrap();
            let output =
                command(&format!("{tool} {args}")).stdin(example(tool)).stdout(writer).output();
            let Outcome { status, stderr, .. } = output.unwrap().into();
            assert_eq!((status, stderr.as_str()), (Some(0), ""), "{tool} {args}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = File::create("/dev/full").unwrap();
    let to_stdout = command("bnkq").stdin(example("bnkq")).stdout(full).output();
    Outcome::from(to_stdout.unwrap()).assert_refused("cannot write the report");
    run("agents fixtures/agents/example.in -o /dev/full", "").assert_refused("No space left");
}

#[test]
fn a_file_is_replaced_only_by_a_whole_report() {
    let directory = tempfile::tempdir().unwrap();
    let report = directory.path().join("Report.JSON");
    let write = |args: &str, input: Stdio| {
        command(&format!("bnkq {args} -o"))
            .arg(&report)
            .stdin(input)
            .output()
            .unwrap()
            .status
            .code()
    };
    fs::write(&report, "old").unwrap();
    assert_eq!(write("", example("agents").into()), Some(1));
    assert_eq!(write("--strict", Stdio::null()), Some(1));
    assert_eq!(write("", File::open(&report).unwrap().into()), Some(2));

    let mut interrupted = command("bnkq -o").arg(&report).stdin(Stdio::piped()).spawn().unwrap();
    std::io::Write::write_all(interrupted.stdin.as_mut().unwrap(), &b"T1 C1\n".repeat(100_000))
        .unwrap();
    interrupted.kill().unwrap();
    interrupted.wait().unwrap();
    assert_eq!(fs::read_to_string(&report).unwrap(), "old");

    assert_eq!(write("", example("bnkq").into()), Some(0));
    assert_eq!(
        fs::read_to_string(&report).unwrap(),
        run("bnkq -f json", fs::read(fixture("bnkq/example.in")).unwrap()).stdout
    );
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
}

#[test]
fn an_input_is_never_the_output_under_any_name() {
    let directory = tempfile::tempdir().unwrap();
    let (roster, link) = (directory.path().join("roster.csv"), directory.path().join("link.csv"));
    fs::write(&roster, "agent,region\nAnn,North\n").unwrap();
    fs::hard_link(&roster, &link).unwrap();
    let output = command("agents --roster").arg(&roster).arg("-o").arg(&link).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(fs::read_to_string(&link).unwrap(), "agent,region\nAnn,North\n");
}

#[test]
fn the_tools_describe_themselves() {
    for tool in TOOLS {
        assert_eq!(
            run(&format!("{tool} --version"), "").stdout,
            format!("{tool} {}\n", env!("CARGO_PKG_VERSION"))
        );
        for args in [
            "--help",
            "--man",
            "--completions bash",
            "--completions zsh",
            "--completions fish",
            "--completions powershell",
        ] {
            assert!(run(&format!("{tool} {args}"), "").stdout.contains("strict"), "{tool} {args}");
        }
    }
}
