//! The commands in the READMEs do what they are shown to do.

use std::fs;
use std::process::Command;

use xtask::{TOOLS, root};

use crate::{Outcome, command, run};

const MANUALS: [&str; 4] =
    ["README.md", "crates/bnkq-cli/README.md", "crates/agents-cli/README.md", "xtask/README.md"];

fn blocks(language: &str) -> Vec<String> {
    let mut blocks = Vec::new();
    for manual in MANUALS {
        let text = fs::read_to_string(root().join(manual)).unwrap().replace("\r\n", "\n");
        let fenced = text.split("```").skip(1).step_by(2);
        blocks.extend(
            fenced.filter_map(|block| Some(block.strip_prefix(language)?.replace("\\\n", ""))),
        );
    }
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn console_sessions_show_the_real_output() {
    let directory = tempfile::tempdir().unwrap();
    for block in blocks("console") {
        for session in block.split("\n$ ").skip(1) {
            let (line, shown) = session.split_once('\n').unwrap_or((session, ""));
            let line = TOOLS.iter().fold(line.to_owned(), |line, tool| {
                line.replace(&format!("cargo run -q -p {tool}-cli --"), tool)
            });
            let (line, report) = line
                .split_once(" -o ")
                .map_or((&*line, None), |(line, name)| (line, Some(directory.path().join(name))));
            let mut command = command(line);
            command.args(report.iter().flat_map(|path| ["-o".as_ref(), path.as_os_str()]));
            let Outcome { stdout, stderr, .. } = command.output().unwrap().into();
            assert_eq!((stderr + &stdout).trim_end(), shown.trim_end(), "{line}");
            assert!(report.is_none_or(|path| path.exists()), "{line}");
        }
    }
}

#[test]
fn tasks_and_paths_in_shell_commands_exist() {
    for line in blocks("sh").concat().lines() {
        let words = shlex::split(line).unwrap();
        for path in
            words.iter().filter(|word| word.starts_with("crates/") || word.starts_with("fixtures/"))
        {
            assert!(root().join(path).exists(), "{line}");
        }
        if line.starts_with("cargo xtask") {
            let task =
                Command::new(env!("CARGO_BIN_EXE_xtask")).args(&words[2..]).arg("--help").output();
            assert!(task.unwrap().status.success(), "{line}");
        }
    }
}

#[test]
fn every_option_is_in_its_manual() {
    for tool in TOOLS {
        let manual =
            fs::read_to_string(root().join(format!("crates/{tool}-cli/README.md"))).unwrap();
        let manual =
            manual + &fs::read_to_string(root().join("crates/report-io/README.md")).unwrap();
        let help = run(&format!("{tool} --help"), "").stdout;
        let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        words
            .filter(|word| word.starts_with("--"))
            .for_each(|option| assert!(manual.contains(option), "{tool} {option}"));
    }
}
