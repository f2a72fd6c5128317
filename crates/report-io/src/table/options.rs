//! The options that say how to read a table.

use std::fmt;
use std::str::FromStr;

use clap::Args;
use jiff::civil::Date;

#[derive(Args, Debug)]
pub struct TableOptions {
    /// Give a column its role; `ROLE=` turns a role off
    #[arg(long = "column", value_name = "ROLE=HEADER", help_heading = "Tables")]
    pub(super) columns: Vec<Assignment>,

    /// Keep only matching rows; `HEADER!=VALUE` drops them
    #[arg(long = "where", value_name = "HEADER=VALUE", help_heading = "Tables")]
    pub(super) conditions: Vec<Condition>,

    /// The first day to count
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = iso_date, help_heading = "Tables")]
    pub(super) from: Option<Date>,

    /// The last day to count
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = iso_date, help_heading = "Tables")]
    pub(super) to: Option<Date>,

    /// How dates are written, for --from and --to, such as '%d.%m.%Y'
    #[arg(long, value_name = "FORMAT", help_heading = "Tables")]
    pub(super) date_format: Option<String>,

    /// Take a placeholder, in any column or one, for an empty cell
    #[arg(long, value_name = "[HEADER=]TEXT", allow_hyphen_values = true, help_heading = "Tables")]
    pub(super) missing: Vec<String>,

    /// The sheet of a workbook [default: the first]
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    pub(super) sheet: Option<String>,
}

impl TableOptions {
    pub fn has_period(&self) -> bool {
        self.from.or(self.to).is_some()
    }

    pub(crate) fn is_used(&self) -> bool {
        self.filter_name().or(self.layout_name()).is_some()
    }

    /// An option in use that chooses rows.
    pub(crate) fn filter_name(&self) -> Option<&'static str> {
        let used = [!self.conditions.is_empty(), self.from.is_some(), self.to.is_some()];
        first_used(["--where", "--from", "--to"], used)
    }

    /// An option in use that says what cells mean.
    pub(super) fn layout_name(&self) -> Option<&'static str> {
        let used = [!self.columns.is_empty(), !self.missing.is_empty(), self.sheet.is_some()];
        first_used(["--column", "--missing", "--sheet"], used)
    }
}

fn first_used(names: [&'static str; 3], used: [bool; 3]) -> Option<&'static str> {
    names.into_iter().zip(used).find_map(|(name, used)| used.then_some(name))
}

fn iso_date(text: &str) -> Result<Date, &'static str> {
    super::period::iso(text).ok_or("expected a date such as 2024-03-31")
}

/// `ROLE=HEADER`
#[derive(Clone, Debug)]
pub(super) struct Assignment {
    pub role: String,
    pub header: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (role, header) = text.split_once('=').ok_or("expected ROLE=HEADER")?;
        Ok(Self { role: role.trim().to_lowercase(), header: header.trim().into() })
    }
}

/// `HEADER=VALUE` or `HEADER!=VALUE`
#[derive(Clone, Debug)]
pub struct Condition {
    pub(super) header: String,
    pub(super) value: String,
    pub(super) equal: bool,
}

impl FromStr for Condition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (left, value) = text.split_once('=').ok_or("expected HEADER=VALUE or HEADER!=VALUE")?;
        let header = left.strip_suffix('!');
        let (header, equal) = (header.unwrap_or(left).trim().into(), header.is_none());
        Ok(Self { header, value: value.trim().into(), equal })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.header, if self.equal { "=" } else { "!=" }, self.value)
    }
}
