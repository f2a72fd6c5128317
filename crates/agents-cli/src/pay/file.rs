//! The payroll file. It is a stored format, so its columns are only ever added to, at the end.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use csv::StringRecord;
use intake::text::{quote, same};
use intake::time::{BusinessCalendar, Span, iso};
use record_parse::cell::{Decimal, DecimalMark, parse_amount};
use report_io::sheet::{Sheet, Value};

use super::payslip::{Payslip, Terms};
use super::plan::Plan;
use crate::rules::Rule;

const VERSION: &str = "1";
/// The roster's other columns stand between these two lists.
const FIRST: [&str; 2] = ["period", "agent"];
const LAST: [&str; 17] = [
    "pay",
    "paid",
    "due",
    "rules",
    "kind",
    "currency",
    "sales",
    "total",
    "quota",
    "from",
    "to",
    "first_row",
    "last_row",
    "rank_by",
    "min_sales",
    "counted",
    "version",
];
const OF_ROSTER: &str = "roster ";

/// A row of an earlier payroll.
#[derive(Debug)]
pub struct PaidRow {
    pub file: String,
    pub days: Span,
    pub agent: String,
    /// The person's cells on the roster, each with its header.
    pub roster_cells: Vec<(String, String)>,
    pub pay: Decimal,
    pub paid: Decimal,
    pub is_correction: bool,
    pub sales: u64,
    pub quota: Option<Decimal>,
    pub terms: Terms,
}

/// Such a header of the roster gets [`OF_ROSTER`] before it.
fn is_taken(header: &str) -> bool {
    FIRST.iter().chain(&LAST).any(|own| same(own, header))
}

pub fn sheet<'a>(
    payslips: impl Iterator<Item = &'a Payslip>,
    roster_headers: &[String],
    calendar: BusinessCalendar,
) -> Sheet<'a> {
    let rows = payslips.map(|payslip| cells(payslip, calendar));
    let mut sheet = Sheet::of("Payroll", rows);
    let headers = (FIRST.into_iter().map(String::from))
        .chain(roster_headers.iter().map(|header| {
            if is_taken(header) { format!("{OF_ROSTER}{header}") } else { header.clone() }
        }))
        .chain(LAST.map(String::from));
    for (at, header) in headers.enumerate() {
        sheet.for_csv(&header, move |cells: &Vec<String>| cells.get(at).map(Value::text));
    }
    sheet.finish()
}

fn cells(payslip: &Payslip, calendar: BusinessCalendar) -> Vec<String> {
    fn text(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let Payslip { terms, figures, .. } = payslip;
    let rules: Vec<_> =
        terms.plan.0.iter().map(|rule| rule.to_string().replace(';', ";;")).collect();
    let rank_by: Vec<_> = terms.rank_by.iter().map(|rule| rule.name()).collect();
    let first: [_; FIRST.len()] =
        [text(terms.days.map(|days| calendar.label(days))), payslip.agent.to_string()];
    let last: [_; LAST.len()] = [
        payslip.pay.to_string(),
        payslip.paid.unwrap_or(Decimal::ZERO).padded(terms.decimals).to_string(),
        payslip.due.to_string(),
        rules.join("; "),
        if payslip.paid.is_some() { "correction" } else { "pay" }.to_owned(),
        text(terms.currency.as_ref()),
        figures.sales.to_string(),
        // A run's decimals are those of its most precise value, in whichever period that is.
        figures.total.trimmed().padded(terms.decimals).to_string(),
        text(figures.quota.map(|quota| quota.trimmed().padded(terms.decimals))),
        text(terms.days.map(|days| days.from)),
        text(terms.days.map(|days| days.to)),
        text(terms.rows.map(|rows| rows.from)),
        text(terms.rows.map(|rows| rows.to)),
        rank_by.join(" "),
        terms.min_sales.to_string(),
        terms.counted.clone(),
        VERSION.to_owned(),
    ];
    [&first[..], &payslip.roster_cells, &last].concat()
}

pub fn read(path: &Path) -> Result<Vec<PaidRow>> {
    let file = path.display().to_string();
    let cannot_read = || format!("cannot read the payroll {file}");
    let mut reader = csv::Reader::from_path(path).with_context(cannot_read)?;
    let header = reader.headers().with_context(cannot_read)?.clone();
    if let Some(missing) =
        FIRST.iter().chain(&LAST).find(|&&name| !header.iter().any(|own| own == name))
    {
        bail!("{file} has no column `{missing}`; --paid takes files as --payroll wrote them");
    }
    let mut rows = Vec::new();
    for cells in reader.records() {
        let cells = cells.with_context(cannot_read)?;
        let line = cells.position().map_or(0, csv::Position::line);
        rows.push(Row { header: &header, cells }.read(&file).map_err(|error| {
            anyhow!("{file}:{line}: {error}; --paid takes files as --payroll wrote them")
        })?);
    }
    Ok(rows)
}

struct Row<'a> {
    header: &'a StringRecord,
    cells: StringRecord,
}

impl Row<'_> {
    fn read(&self, file: &str) -> Result<PaidRow> {
        ensure!(self.text("version") == VERSION, "this row is from a later version of agents");
        let amount = |text: &str| parse_amount(text).ok()?.value(DecimalMark::Point);
        let (pay, paid) = (self.get("pay", amount)?, self.get("paid", amount)?);
        let due = self.get("due", amount)?;
        let adds_up = paid.checked_add(due).is_some_and(|sum| sum.cmp_value(&pay).is_eq());
        ensure!(adds_up, "`paid` and `due` do not add up to `pay`");

        let days = Span { from: self.get("from", iso)?, to: self.get("to", iso)? };
        let rows = self.optional("first_row", iso)?.zip(self.optional("last_row", iso)?);
        let terms = Terms {
            days: Some(days),
            plan: self.get("rules", plan)?,
            rank_by: self.get("rank_by", |text| {
                text.split(' ').map(|name| Rule::from_str(name, false).ok()).collect()
            })?,
            min_sales: self.get("min_sales", |text| text.parse().ok())?,
            currency: self.optional("currency", |text| Some(text.to_owned()))?,
            decimals: pay.scale,
            counted: self.text("counted").to_owned(),
            rows: rows.map(|(from, to)| Span { from, to }),
        };
        let of_roster = self.named().skip(FIRST.len()).take_while(|(name, _)| *name != LAST[0]);
        let with_own_header = |(name, cell): (&str, &str)| {
            let name = name.strip_prefix(OF_ROSTER).filter(|name| is_taken(name)).unwrap_or(name);
            (name.to_owned(), cell.to_owned())
        };
        Ok(PaidRow {
            file: file.to_owned(),
            days,
            agent: self.text("agent").to_owned(),
            roster_cells: of_roster.map(with_own_header).collect(),
            pay,
            paid,
            is_correction: self.text("kind") != "pay",
            sales: self.get("sales", |text| text.parse().ok())?,
            quota: self.optional("quota", amount)?,
            terms,
        })
    }

    fn named(&self) -> impl Iterator<Item = (&str, &str)> {
        self.header.iter().map(as_given).zip(self.cells.iter().map(as_given))
    }

    fn text(&self, name: &str) -> &str {
        self.named().find(|(own, _)| *own == name).map_or("", |(_, cell)| cell)
    }

    fn get<T>(&self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        let text = self.text(name);
        parse(text).with_context(|| format!("{} under `{name}` cannot be read", quote(text)))
    }

    fn optional<T>(&self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        (!self.text(name).is_empty()).then(|| self.get(name, parse)).transpose()
    }
}

/// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn as_given(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

/// A semicolon separates the rules, and one within a rule is doubled.
fn plan(text: &str) -> Option<Plan> {
    let text = text.replace(";;", "\0");
    text.split(';')
        .map(|rule| rule.replace('\0', ";").parse().ok())
        .collect::<Option<_>>()
        .map(Plan)
}
