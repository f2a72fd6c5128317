//! Where the report goes.

use std::fs::{self, File};
use std::process::Stdio;

use xtask::TOOLS;

use crate::scratch::Scratch;
use crate::{Outcome, command, fixture, run};

const SALES: &str = "agent,value\nAnn,9\n";

fn example(tool: &str) -> File {
    File::open(fixture(&format!("{tool}/example.in"))).unwrap()
}

#[test]
fn a_closed_pipe_is_quiet() {
    for tool in TOOLS {
        for args in [
            "-f plain",
            "-f table",
            "-f csv",
            "-f json",
            "-f html",
            "-f xlsx",
            "--completions bash",
        ] {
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

    assert_eq!(fs::read_to_string(&report).unwrap(), "old");

    assert_eq!(write("", example("bnkq").into()), Some(0));
    assert_eq!(
        fs::read_to_string(&report).unwrap(),
        run("bnkq -f json", fs::read(fixture("bnkq/example.in")).unwrap()).stdout
    );
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
}

/// The limit on a file's size lets the first file be written and not the second, as a full disk might.
#[test]
#[cfg(unix)]
fn a_write_cut_short_leaves_every_old_file_and_no_draft() {
    let folder = Scratch::with(&[("in.csv", SALES), ("best.csv", "old")]);
    let script = "ulimit -f 1; exec agents in.csv -o best.csv -o new/best.html";
    folder.shell(script).assert_refused("cannot write the report to new/best.html");
    assert_eq!(folder.read("best.csv"), "old");
    assert_eq!(folder.names(), ["best.csv", "in.csv"]);
}

#[test]
#[cfg(unix)]
fn an_open_descriptor_is_appended_to() {
    for ending in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/5 5>> log", "link >> log"]
    {
        let folder = Scratch::with(&[("in.csv", SALES), ("log", "before\n")]);
        folder.shell(&format!("ln -s /dev/stdout link; agents in.csv -o {ending}"));
        assert_eq!(folder.read("log"), "before\nAnn\n", "{ending}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_even_if_it_dangles() {
    let folder = Scratch::with(&[("in.csv", SALES), ("reports/other", "")]);
    folder.shell("ln -s reports/latest link; ln -s may reports/latest; agents in.csv -o link");
    assert_eq!(folder.read("reports/may"), "Ann\n");
    assert!(folder.path("link").is_symlink() && folder.path("reports/latest").is_symlink());
    folder.shell("ln -s loop loop; agents in.csv -o loop").assert_refused("cannot write");
}

#[test]
#[cfg(unix)]
fn a_file_keeps_its_owner_and_permissions() {
    use std::os::unix::fs::MetadataExt;

    let folder = Scratch::with(&[("in.csv", SALES), ("best", "old")]);
    let access = || {
        let file = folder.path("best").metadata().unwrap();
        (file.uid(), file.gid(), file.mode())
    };
    // Only root can give the file away; for others, this tests the permissions alone.
    folder.shell("chmod 640 best; chown 4321:4322 best");
    let before = access();
    folder.run("agents in.csv -o best");
    assert_eq!((folder.read("best").as_str(), access()), ("Ann\n", before));

    folder.shell("chmod 444 best; agents in.csv -f csv -o best").assert_refused("read-only");
    assert_eq!(folder.read("best"), "Ann\n");
}

#[test]
fn one_reading_writes_several_files() {
    let folder = Scratch::with(&[("in.csv", SALES)]);
    assert_eq!(folder.run("agents in.csv -f table -o a.html -o b.CSV -o c.txt").status, Some(0));
    for (name, format) in [("a.html", "html"), ("b.CSV", "csv"), ("c.txt", "table")] {
        assert_eq!(folder.read(name), folder.run(&format!("agents in.csv -f {format}")).stdout);
    }
    assert_eq!(folder.run("agents in.csv -o a.html -o -").stdout, "Ann\n");

    folder.run("agents in.csv -f plain -o a.html");
    assert_eq!(folder.read("a.html"), "Ann\n");
}

#[test]
fn one_bad_name_stops_every_file() {
    let folder = Scratch::with(&[("in.csv", SALES)]);
    for (name, message) in [
        ("best.pdf", "print it from a browser"),
        ("best.XLS", "no .xls format"),
        ("./best.html", "given twice"),
        ("in.csv", "also an input"),
    ] {
        folder.assert_usage_error(&format!("agents in.csv -o best.html -o {name}"), message);
    }
    for name in ["in.csv/best.csv", "absent/", "."] {
        folder.run(&format!("agents in.csv -o best.html -o {name}")).assert_refused("cannot write");
    }
    assert_eq!(folder.names(), ["in.csv"]);

    folder.run("agents in.csv -o best.pdf -f plain");
    assert_eq!(folder.read("best.pdf"), "Ann\n");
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

/// The run waits for a reader of the pipe, with all its drafts written.
#[test]
#[cfg(unix)]
fn an_interrupted_run_changes_no_file_and_says_so() {
    let folder = Scratch::with(&[("sales.csv", SALES), ("all.html", "old")]);
    let outcome = folder.shell(
        "mkfifo pipe; agents sales.csv -o pipe -o all.html -o 'out/{agent}.html' & \
         until [ -d out ] || ! kill -0 $!; do sleep 0.01; done; kill $!; wait $!",
    );
    assert!(
        outcome.status == Some(130) && outcome.stderr.contains("no file was changed"),
        "{outcome:?}"
    );
    assert_eq!(folder.names(), ["all.html", "pipe", "sales.csv"]);
    assert_eq!(folder.read("all.html"), "old");
}
