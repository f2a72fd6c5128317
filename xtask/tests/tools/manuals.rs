//! The manuals are true: their commands do what they are shown to do, and their links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use xtask::{TOOLS, root};

use crate::{BINARIES, Outcome, command, run};

fn entries(directory: &Path) -> Vec<PathBuf> {
    fs::read_dir(directory).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// A crate's README, and the pages in its `docs`.
fn pages_of(directory: &Path) -> Vec<PathBuf> {
    [vec![directory.join("README.md")], entries(&directory.join("docs"))].concat()
}

fn pages() -> Vec<PathBuf> {
    let mut directories = entries(&root().join("crates"));
    directories.retain(|path| path.is_dir());
    directories.extend(["", "crates", "xtask"].map(|name| root().join(name)));
    let changelog = root().join("crates/CHANGELOG.md");
    directories.iter().flat_map(|directory| pages_of(directory)).chain([changelog]).collect()
}

fn text(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

fn blocks(language: &str) -> Vec<String> {
    let mut blocks = Vec::new();
    for page in pages() {
        let text = text(&page);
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
            let actual = stderr + &stdout;
            let [expected, printed] = [shown, &actual].map(|text| text.trim_end().as_bytes());
            assert!(BINARIES.printed(expected, printed), "{line}\nprints\n{actual}\nnot\n{shown}");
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

/// Words that may hold hyphens, so that `--to` is not found in `--top`.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_lowercase() && c != '-')
}

#[test]
fn every_option_is_in_its_manual() {
    for tool in TOOLS {
        let crates = [&format!("{tool}-cli"), "report-io", "intake"];
        let pages = crates.map(|name| pages_of(&root().join("crates").join(name))).concat();
        let manual: String = pages.iter().map(|page| text(page)).collect();
        let help = run(&format!("{tool} --help"), "").stdout;
        let missing: Vec<_> = words(&help)
            .filter(|word| word.starts_with("--") && !words(&manual).any(|it| it == *word))
            .collect();
        assert!(missing.is_empty(), "{tool} {missing:?}");
    }
}

#[test]
fn every_kind_of_warning_is_explained() {
    let manual = text(&root().join("crates/intake/docs/warnings.md"));
    for tool in TOOLS {
        let refusal = run(&format!("{tool} --allow ?"), "").stderr;
        let (_, kinds) = refusal.split_once("possible values: ").unwrap();
        let kinds: Vec<_> = kinds.split_once(']').unwrap().0.split(", ").collect();
        assert!(kinds.contains(&"no-rows"), "{refusal}");
        for kind in kinds {
            assert!(manual.contains(&format!("`{kind}`")), "{kind}");
        }
    }
}

#[test]
fn links_lead_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let heading = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        heading.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    let mut broken = Vec::new();
    for page in pages() {
        let prose: String = text(&page).split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || text(&target).lines().any(|it| it.starts_with('#') && anchor(it) == heading);
            if !target.exists() || !heading.is_empty() && !has_heading() {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_map_names_files_that_exist() {
    let map = text(&root().join("crates/README.md"));
    let files: Vec<_> = map.split('`').filter(|it| it.contains("/src/")).collect();
    assert!(!files.is_empty());
    for file in files {
        assert!(root().join("crates").join(file).exists(), "{file}");
    }
}
