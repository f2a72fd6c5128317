//! `--settings` and `--save-settings`.

use serde_json::json;

use crate::scratch::Scratch;

const DEALS: &str = "\
Owner,Closer,Price,Stage,Kind
Jo,Al,5,Won,New
Li,Bo,90,Lost,New
Mo,Cy,80,Won,Old
Na,Di,1,Won,New
";
const ROLES: &str = "--column agent=Owner --column value=Price";

/// A folder with `deals.csv`, and `s.toml` with the roles and these lines.
fn saved(lines: &str) -> Scratch {
    let settings = format!("version = 1\ncolumn = ['agent=Owner', 'value=Price']\n{lines}\n");
    Scratch::with(&[("deals.csv", DEALS), ("s.toml", &settings)])
}

#[test]
fn a_saved_run_repeats() {
    let folder = Scratch::with(&[("deals.csv", DEALS)]);
    let options = "-n 2 --ties --rank-by total,sales --where Stage=Won --missing=- -f json";
    let first = folder
        .run(&format!("agents deals.csv {ROLES} {options} --title 007 --save-settings s.toml"));
    assert_eq!(first.json()["groups"][0]["agents"][0]["agent"], json!("Mo"));
    assert_eq!(folder.run("agents deals.csv --settings s.toml"), first);

    let text = folder.read("s.toml");
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    let expected = [
        "",
        "# Options for agents --settings",
        r#"Stage = ["Won", "Lost"]"#,
        "[seen]",
        r#"column = ["agent=Owner", "value=Price"]"#,
        r#"format = "json""#,
        r#"missing = ["-"]"#,
        r#"rank-by = ["total", "sales"]"#,
        "ties = true",
        r#"title = "007""#,
        "top = 2",
        "version = 1",
        r#"where = ["Stage=Won"]"#,
    ];
    assert_eq!(lines, expected);
}

#[test]
fn the_command_line_wins() {
    let folder = saved("where = ['Stage=Won']\ntop = 3\nrank-by = ['total']\nstrict = false");
    for (options, ranking) in [
        ("", "Mo\nJo\nNa\n"),
        ("-n 1", "Mo\n"),
        ("--where Kind=New", "Jo\nNa\n"),
        ("--column Agent=Closer", "Cy\nAl\nDi\n"),
        ("--rank-by sales", "Jo\nMo\nNa\n"),
    ] {
        let outcome = folder.run(&format!("agents deals.csv --settings s.toml {options}"));
        assert_eq!(outcome.stdout, ranking, "{options}: {outcome:?}");
    }
}

#[test]
fn a_saved_report_is_left_alone_by_a_run_that_asks_for_something_else() {
    let folder = saved("output = ['best.html']\nformat = 'html'");
    for options in ["--check", "-f csv", "--completions bash", "-o other.csv"] {
        let outcome = folder.run(&format!("agents deals.csv --settings s.toml {options}"));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        assert!(!folder.path("best.html").exists(), "{options}");
    }
    assert!(folder.read("other.csv").starts_with("region,"));

    folder.run("agents deals.csv --settings s.toml --check --ties --save-settings s.toml");
    let text = folder.read("s.toml");
    assert!(
        text.contains("best.html") && text.contains("ties") && !text.contains("check"),
        "{text}"
    );
    let routine = folder.run("agents deals.csv --settings s.toml --where Stage=Won");
    assert_eq!(routine.stderr, "note: wrote best.html\n");
}

#[test]
fn paths_start_from_the_settings_file() {
    let folder =
        Scratch::with(&[("deals.csv", DEALS), ("team/roster.csv", "Owner,region\nJo,East\n")]);
    let options = "--where Owner=Jo --roster team/roster.csv -o best.txt";
    folder.run(&format!("agents deals.csv {ROLES} {options} --save-settings team/s.toml"));
    let text = folder.read("team/s.toml");
    assert!(
        text.contains(r#"roster = "roster.csv""#) && text.contains(r#"["../best.txt"]"#),
        "{text}"
    );

    std::fs::rename(folder.path("team"), folder.path("moved")).unwrap();
    folder.write("best.txt", "old");
    folder.run("agents deals.csv --settings moved/s.toml");
    assert_eq!(folder.read("best.txt"), "East Jo\n");
}

#[test]
fn a_fault_is_a_usage_error_at_its_line() {
    for (line, message) in [
        ("wehre = ['a=b']", "s.toml:3: unknown key `wehre`; the nearest is `where`"),
        ("\nrank_by = ['total']", "s.toml:4: unknown key `rank_by`; the nearest is `rank-by`"),
        ("top = 0", "s.toml:3: invalid value '0'"),
        ("format = 'pdf'", "s.toml:3: invalid value 'pdf'"),
        ("top = [1, 2]", "s.toml:3: `top` takes one text or number"),
        ("ties = 'yes'", "s.toml:3: `ties` takes true or false"),
        ("check = true", "s.toml:3: `check` is for one run"),
        ("settings = 's.toml'", "s.toml:3: `settings` is for one run"),
        ("title = May", "s.toml:3: a settings file is TOML"),
    ] {
        saved(line).assert_usage_error("agents deals.csv --settings s.toml", message);
    }
    for (text, message) in [
        ("later = 1\nversion = 2", "s.toml:2: unknown version `2`"),
        ("top = 2", "s.toml:1: add the line `version = 1`"),
    ] {
        Scratch::with(&[("s.toml", text)]).assert_usage_error("bnkq --settings s.toml", message);
    }
    Scratch::with(&[]).assert_usage_error("bnkq --settings s.toml", "cannot read the settings");
}

#[test]
fn a_file_from_a_windows_editor_opens() {
    let folder = saved("");
    folder.write("s.toml", &format!("\u{feff}{}", folder.read("s.toml").replace('\n', "\r\n")));
    assert_eq!(folder.run("agents deals.csv --settings s.toml").stdout, "Mo\n");
}

#[test]
fn a_path_with_backslashes_works_or_the_error_shows_how_to_write_it() {
    let line = "agents deals.csv --settings s.toml --where Owner=Jo";
    for path in [r"'data\teams.csv'", r#""data\\teams.csv""#, "'data/teams.csv'"] {
        let folder = saved(&format!("roster = {path}\noutput = ['data\\new.txt']"));
        folder.write("data/teams.csv", "Owner,region\nJo,East\n");
        folder.run(&format!("{line} --save-settings s.toml"));
        assert_eq!(folder.read("data/new.txt"), "East Jo\n", "{path}");
        assert!(folder.read("s.toml").contains(r#"roster = "data/teams.csv""#), "{path}");
    }
    for (written, mended) in [
        (r#"roster = "C:\Users\jo.csv""#, r#"roster = "C:\\Users\\jo.csv""#),
        (r#"roster = "data\teams.csv""#, r#"roster = "data\\teams.csv""#),
        (r#"output = ["data\new.txt"]"#, r#"output = ["data\\new.txt"]"#),
    ] {
        let message = "s.toml:3: in double quotes, a backslash must be written twice";
        saved(written).assert_usage_error(line, &format!("{message}: {mended}\n"));
    }
}

#[test]
fn saving_replaces_only_a_settings_file_and_only_after_success() {
    let folder = saved("");
    folder.write("other.toml", "version = 1\n[package]\n");
    let contents = || ["deals.csv", "other.toml", "s.toml"].map(|name| folder.read(name));
    let before = contents();
    for (options, message) in [
        ("--save-settings deals.csv", "is also an input"),
        ("--save-settings other.toml", "not a settings file"),
        ("--save-settings new -o new", "where the report goes"),
        ("-o s.toml", "is also an input"),
    ] {
        folder
            .assert_usage_error(&format!("agents deals.csv --settings s.toml {options}"), message);
    }
    let line = "agents deals.csv --settings s.toml -o new --save-settings deals.csv/s.toml";
    folder.run(line).assert_refused("cannot save");
    folder.run("agents absent.csv --ties --save-settings s.toml").assert_refused("absent.csv");
    assert_eq!(contents(), before);
    assert_eq!(folder.names().len(), 3);
}

#[test]
fn the_other_tools_settings_are_not_replaced() {
    for theirs in
        ["# Options for bnkq --settings\nversion = 1\n", "version = 1\ncolumn = ['teller=T']\n"]
    {
        let folder = Scratch::with(&[("deals.csv", DEALS), ("s.toml", theirs)]);
        let line = format!("agents deals.csv {ROLES} --save-settings s.toml");
        folder.assert_usage_error(&line, "not a settings file of agents");
        assert_eq!(folder.read("s.toml"), theirs);
    }
}

#[test]
fn outside_its_folder_a_settings_file_replaces_only_a_report() {
    for (output, is_replaced) in [("../notes", false), ("../best.csv", true), ("notes", true)] {
        let path = format!("theirs/{output}");
        let settings = format!("version = 1\noutput = ['{output}']\n");
        let folder =
            Scratch::with(&[("deals.csv", DEALS), ("theirs/s.toml", &settings), (&path, "mine")]);
        let outcome = folder.run(&format!("agents deals.csv {ROLES} --settings theirs/s.toml"));
        assert_eq!(outcome.status, Some(if is_replaced { 0 } else { 2 }), "{outcome:?}");
        assert_eq!(folder.read(&path) != "mine", is_replaced, "{output}");
    }
}
