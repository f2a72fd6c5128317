//! The rules that follow from how options are declared, tried on a command of their own.

use std::fs;

use super::*;

#[derive(Debug, Parser)]
#[command(name = "tool")]
struct SampleArgs {
    #[arg(long, conflicts_with = "from")]
    period: Option<String>,
    #[arg(long)]
    from: Option<String>,
    #[arg(long, requires = "period")]
    compare: bool,
    #[arg(long)]
    column: Vec<String>,
    #[arg(long)]
    inspect: bool,
    #[arg(long)]
    format: Option<String>,
    #[command(flatten)]
    settings: SettingsArgs,
}

/// Parses a command line that ends with this file's name.
fn parse_with(line: &str, file: &Path) -> Result<(SampleArgs, Routine), Usage> {
    parse(line.split(' ').map(OsString::from).chain([file.into()]).collect())
}

fn over(saved: &str, options: &str) -> Result<SampleArgs, Usage> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("version = 1\n{saved}")).unwrap();
    Ok(parse_with(&format!("tool {options} --settings"), file.path())?.0)
}

#[test]
fn a_saved_key_gives_way_to_an_option_that_excludes_it() {
    let tool = over("period = 2024", "--from 2025-01-01").unwrap();
    assert_eq!((tool.period, tool.from.as_deref()), (None, Some("2025-01-01")));
    let tool = over("from = 2025-01-01", "--period 2024").unwrap();
    assert_eq!((tool.period.as_deref(), tool.from), (Some("2024"), None));

    let Usage(both) = over("from = 2025-01-01\nperiod = 2024", "--inspect").unwrap_err();
    assert!(both.ends_with(":3: `period` cannot be used with `from`"), "{both}");
}

#[test]
fn what_an_option_requires_may_come_from_either_side() {
    assert_eq!(over("period = 2024", "--compare").unwrap().period.as_deref(), Some("2024"));
    assert!(over("compare = true", "--period 2024").unwrap().compare);
}
