//! The programs of the zip, under Wine. `.ci/windows` sets that up and runs these tests.

use std::fs::{self, File};
use std::process::Command;

use jiff::ToSpan;
use xtask::{TOOLS, windows_guide};

use crate::scratch::Scratch;
use crate::{BINARIES, Outcome};

const SALES: &str = "agent,value\nZoë,9\n";

/// A folder with all that the zip holds, and these files.
fn unpacked(files: &[(&str, &str)]) -> Scratch {
    assert!(BINARIES.for_windows, "run .ci/windows");
    let folder = Scratch::with(files);
    let everything = BINARIES.path("bnkq").with_file_name(".");
    xtask::succeed(Command::new("cp").arg("-r").arg(everything).arg(folder.path(""))).unwrap();
    folder
}

/// Types a line at the prompt of Wine's cmd.exe.
fn cmd(folder: &Scratch, line: &str) -> Outcome {
    // From a pipe, it would read the first line alone.
    let keyboard = Scratch::with(&[("typed", &format!("{line}\r\nexit %errorlevel%\r\n"))]);
    let typed = File::open(keyboard.path("typed")).unwrap();
    let mut cmd = Command::new("wine");
    cmd.arg("cmd").stdin(typed).current_dir(folder.path("")).output().unwrap().into()
}

/// PowerShell 5.1 runs on Windows alone. This is a later one, set to pass arguments as 5.1 does.
fn powershell(folder: &Scratch, line: &str) -> Outcome {
    for tool in TOOLS {
        folder.write(tool, "#!/bin/sh\nexec wine \"$0.exe\" \"$@\"\n");
        folder.shell(&format!("chmod +x {tool}"));
    }
    let script = format!("$PSNativeCommandArgumentPassing = 'Legacy'\n{line}\nexit $LASTEXITCODE");
    let mut pwsh = Command::new("pwsh");
    pwsh.args(["-NoProfile", "-Command", &script]).env("POWERSHELL_TELEMETRY_OPTOUT", "1");
    pwsh.current_dir(folder.path("")).output().unwrap().into()
}

/// The code in the page on Windows that is marked as this language.
fn recipe(language: &str) -> String {
    let guide = windows_guide().unwrap();
    let start = format!("{language}\n");
    let code: String = guide.split("```").filter_map(|block| block.strip_prefix(&start)).collect();
    assert!(!code.is_empty(), "{language}");
    code
}

#[test]
#[ignore = "needs Wine"]
fn the_guide_leads_from_the_zip_to_reports_in_either_shell() {
    for shell in [cmd, powershell] {
        let folder = unpacked(&[]);
        for line in recipe("bat").lines() {
            let outcome = shell(&folder, line);
            assert!(
                outcome.status == Some(0) && !outcome.stderr.contains("warning"),
                "{outcome:?}"
            );
            for report in line.split(" -o ").skip(1).filter_map(|rest| rest.split(' ').next()) {
                assert!(folder.path(report).is_file(), "{line}");
            }
        }
        assert!(folder.read("best.html").contains("<title>Top sellers"));
        assert!(folder.read("best.csv").starts_with('\u{feff}'));
    }
}

#[test]
#[ignore = "needs Wine"]
fn the_monthly_script_runs_from_any_folder_and_tells_of_a_failure() {
    let folder = unpacked(&[("monthly.cmd", &recipe("batchfile").replace('\n', "\r\n"))]);
    cmd(&folder, recipe("bat").lines().next().unwrap());
    let as_scheduled = || {
        let mut cmd = Command::new("wine");
        cmd.args(["cmd", "/c", r"..\monthly.cmd"]).current_dir(folder.path("doc"));
        cmd.output().unwrap().status.code()
    };
    assert_eq!(as_scheduled(), Some(1));
    assert!(folder.read("last-run.txt").contains("no file matches"));

    let today = jiff::ZonedDateTime::now().date();
    for (teller, day) in [("Ann", today - 1.month()), ("Bob", today)] {
        let header = "Date,Service,Staff,Arrived,Called,Finished";
        let export = format!("{header}\n{day},Cash,{teller},09:00,09:02,09:05\n");
        folder.write(&format!("exports/{teller}.csv"), &export);
    }
    assert_eq!(as_scheduled(), Some(0), "{}", folder.read("last-run.txt"));
    let page = folder.read("last-month.html");
    assert!(page.contains(">Ann<") && !page.contains(">Bob<"), "{page}");
}

#[test]
#[ignore = "needs Wine"]
fn the_options_that_answer_can_be_pasted_into_either_shell() {
    let table = "Who's name; R&D,\"Lolly ($), 5% net\",Stage <a|b>\nJo,5,Closed Won\nLi,90,Lost\n";
    let folder = unpacked(&[("deals.csv", table)]);
    let asked = folder.run("agents deals.csv").stderr;
    let answer = |role: &str| {
        let line = asked.lines().find(|line| line.contains(&format!("--column \"{role}=")));
        line.unwrap().trim().split("  (").next().unwrap()
    };
    let proposed = format!(r".\agents deals.csv {} {}", answer("agent"), answer("value"));
    for shell in [cmd, powershell] {
        let outcome = shell(&folder, &format!("{proposed} -o best.txt"));
        assert_eq!(outcome.status, Some(0), "{proposed}: {outcome:?}");
        assert_eq!(folder.read("best.txt"), "Jo\n");
        fs::remove_file(folder.path("best.txt")).unwrap();
    }
}

#[test]
#[ignore = "needs Wine"]
fn an_answer_that_cannot_be_pasted_says_so() {
    let folder = Scratch::with(&[("in.csv", "Owner,Lolly in $k\nJo,5\n")]);
    folder.run("agents in.csv").assert_refused("`value=Lolly in $k` (which cannot be pasted;");
}

#[test]
#[ignore = "needs Wine"]
fn a_path_on_another_drive_than_the_settings_is_saved_whole() {
    let folder = Scratch::with(&[("in.csv", SALES)]);
    folder.run("agents in.csv -o best.txt --save-settings C:/s.toml");
    let saved = cmd(&folder, r"type C:\s.toml").stdout;
    assert!(saved.contains(&format!("[\"Z:{}\"]", folder.path("best.txt").display())), "{saved}");
}

#[test]
#[ignore = "needs Wine"]
fn wildcards_match_in_any_case_and_pass_over_lock_files() {
    let table = |agent| format!("agent,value\n{agent},5\nCy,1\n");
    let files = [("q [1]/a.csv", &*table("Ann")), ("q [1]/B.CSV", &table("Bo"))];
    let folder = Scratch::with(&files);
    folder.write("q [1]/~$a.csv", "\u{3}Ann");
    for pattern in [r"q [1]\*.csv".into(), format!("Z:{}", folder.path("q*/*.csv").display())] {
        let outcome = folder.run(&format!("agents '{}'", pattern.replace('/', r"\")));
        assert_eq!((&*outcome.stdout, &*outcome.stderr), ("Cy\n", ""), "{pattern}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_report_that_is_open_elsewhere_stops_every_file() {
    let folder = unpacked(&[("in.csv", SALES), ("best.html", "old"), ("best.xlsx", "old")]);
    let before = folder.names();
    // cmd.exe holds the file behind `>>` as Excel holds a workbook: others may only read it.
    let outcome = cmd(&folder, "agents in.csv -o best.html -o best.xlsx >> best.xlsx");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("best.xlsx: it is open in Excel"), "{outcome:?}");
    assert_eq!([folder.read("best.html"), folder.read("best.xlsx")], ["old", "old"]);
    assert_eq!(folder.names(), before);
}

#[test]
#[ignore = "needs Wine"]
fn a_device_is_written_to_in_place() {
    let outcome = Scratch::with(&[("in.csv", SALES)]).run("agents in.csv -o NUL");
    assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""));
}

#[test]
#[ignore = "needs Wine"]
fn a_console_shows_colour_lines_and_accents() {
    let folder = unpacked(&[("in.csv", SALES)]);
    // `script` gives Wine a terminal, on which it draws what the Windows console holds.
    let drawn = |variables: &str| {
        let line = "stty cols 100 rows 50; wine agents.exe in.csv -f table";
        folder.shell(&format!("{variables} script --quiet --command '{line}' /dev/null")).stdout
    };
    let cyan = "\u{1b}[36m";
    let coloured = drawn("env -u NO_COLOR -u TERM");
    assert!(["Zoë", "───", cyan].iter().all(|it| coloured.contains(it)), "{coloured:?}");
    assert!(!drawn("NO_COLOR=1").contains(cyan));
}

#[test]
#[ignore = "needs Wine"]
fn powershell_completes_options() {
    let line = r"Get-Content -Raw -Encoding utf8 completions\bnkq.ps1 | iex";
    assert!(windows_guide().unwrap().contains(line));
    let tab = "(TabExpansion2 './bnkq --insp' 13).CompletionMatches.CompletionText";
    assert_eq!(powershell(&unpacked(&[]), &format!("{line}\n{tab}")).stdout, "--inspect\n");
}

#[test]
#[ignore = "needs Wine"]
fn the_programs_import_only_what_windows_has() {
    let windows_has =
        ["advapi32", "kernel32", "msvcrt", "ntdll", "userenv", "ws2_32", "bcryptprimitives"];
    for tool in TOOLS {
        let mut objdump = Command::new("x86_64-w64-mingw32-objdump");
        let headers = Outcome::from(objdump.arg("-p").arg(BINARIES.path(tool)).output().unwrap());
        let headers = headers.stdout.to_lowercase();
        let imports: Vec<_> =
            headers.lines().filter_map(|line| line.trim().strip_prefix("dll name: ")).collect();
        assert!(imports.contains(&"kernel32.dll"), "{imports:?}");
        for name in imports.iter().map(|name| name.trim_end_matches(".dll")) {
            assert!(windows_has.contains(&name) || name.starts_with("api-ms-win-core-"), "{name}");
        }
    }
}
