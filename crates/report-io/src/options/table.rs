//! The options that say how to read a table.

use clap::{Args, ValueEnum};
use intake::layout::{Assignment, Condition, HeaderRow, SameId, TableSpec};
use intake::open::Encoding;
use intake::time::{DateFormat, Period};
use jiff::tz::TimeZone;

#[derive(Args, Debug)]
#[command(next_help_heading = "Tables")]
pub struct TableOptions {
    /// Give a column its role; `ROLE=` turns a role off
    #[arg(long = "column", value_name = "ROLE=HEADER")]
    columns: Vec<Assignment>,

    /// Keep only matching rows; also !=, <, <=, > and >=
    #[arg(long = "where", value_name = "HEADER=VALUE")]
    conditions: Vec<Condition>,

    /// How dates are written, such as %d.%m.%Y [default: as they show]
    #[arg(long, value_name = "FORMAT", hide_short_help = true, help_heading = "Awkward files")]
    date_format: Option<DateFormat>,

    /// Convert times that have an offset, and Unix times, to a zone such as America/Chicago
    #[arg(long, value_parser = zone, hide_short_help = true, help_heading = "Awkward files")]
    zone: Option<TimeZone>,

    /// The decimal mark of the numbers [default: as they show]
    #[arg(long, value_name = "MARK", hide_short_help = true, help_heading = "Awkward files")]
    decimal: Option<DecimalMarkArg>,

    /// Take a placeholder, in any column or one, for an empty cell
    #[arg(
        long,
        value_name = "[HEADER=]TEXT",
        allow_hyphen_values = true,
        hide_short_help = true,
        help_heading = "Awkward files"
    )]
    missing: Vec<String>,

    /// Give an empty cell in this column the value above it
    #[arg(long, value_name = "HEADER", hide_short_help = true, help_heading = "Awkward files")]
    fill_down: Vec<String>,

    /// The encoding of a text that is not UTF-8, such as gbk, shift_jis or windows-1251
    #[arg(long, value_name = "LABEL", value_parser = encoding, hide_short_help = true, help_heading = "Awkward files")]
    encoding: Option<&'static Encoding>,

    /// A sheet of a workbook; may be repeated [default: the one with the table]
    #[arg(long, value_name = "NAME", hide_short_help = true, help_heading = "Awkward files")]
    sheet: Vec<String>,

    /// The row of the header; with `none`, columns are called by number [default: searched for]
    #[arg(long, value_name = "ROW|none", hide_short_help = true, help_heading = "Awkward files")]
    header: Option<HeaderRow>,

    /// Read quotes as text, not as the ends of a cell
    #[arg(long, hide_short_help = true, help_heading = "Awkward files")]
    no_quotes: bool,

    /// Count rows that look like totals as any other
    #[arg(long, hide_short_help = true, help_heading = "Awkward files")]
    keep_totals: bool,

    /// Count a row once if it was exported twice
    #[arg(long, hide_short_help = true, help_heading = "Awkward files")]
    drop_repeats: bool,

    /// Which counts, if rows have one id and disagree
    #[arg(long, value_name = "ROW", hide_short_help = true, help_heading = "Awkward files")]
    same_id: Option<SameIdArg>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SameIdArg {
    /// The earlier row
    First,
    /// The later row
    Last,
    /// In sales, each of an order's agents has an equal part
    Split,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum DecimalMarkArg {
    Point,
    Comma,
}

impl TableOptions {
    pub(crate) fn spec(&self, period: Period) -> TableSpec {
        TableSpec {
            encoding: self.encoding,
            sheets: self.sheet.clone(),
            header: self.header,
            no_quotes: self.no_quotes,
            columns: self.columns.clone(),
            conditions: self.conditions.clone(),
            period,
            date_format: self.date_format.clone(),
            zone: self.zone.clone(),
            decimal: self.decimal.map(|mark| match mark {
                DecimalMarkArg::Point => record_parse::cell::DecimalMark::Point,
                DecimalMarkArg::Comma => record_parse::cell::DecimalMark::Comma,
            }),
            missing: self.missing.clone(),
            fill_down: self.fill_down.clone(),
            keep_totals: self.keep_totals,
            drop_repeats: self.drop_repeats,
            same_id: self.same_id.map(|row| match row {
                SameIdArg::First => SameId::First,
                SameIdArg::Last => SameId::Last,
                SameIdArg::Split => SameId::Split,
            }),
            ..TableSpec::default()
        }
    }
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "expected a label such as windows-1250, windows-1251, gbk, big5, shift_jis or euc-kr",
    )
}

fn zone(text: &str) -> Result<TimeZone, &'static str> {
    TimeZone::get(text).map_err(|_| "expected a zone such as America/Chicago, Europe/Paris or UTC")
}
