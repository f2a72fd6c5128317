//! The report: the standings, the totals, and under `--explain` one agent's rows.

mod explained;
mod figures;
mod json;
mod page;
mod sheets;
mod warnings;

use anyhow::{Context, Result};
use intake::time::Length;
use intake::{GrandTotal, Ledger};
use report_io::format::{self, Settings};
use report_io::sheet::Sheet;
use report_io::{Session, Tool};

use crate::args::Args;
use crate::explain;
use crate::money::Sold;
use crate::rank::{self, Place, Standings};
use crate::read::Sales;
use crate::sale::Period;

pub const TOO_MANY_DIGITS: &str =
    "a total needs more than 38 digits; round the values to fewer decimals";

pub struct Report<'a> {
    args: &'a Args,
    sales: &'a Sales,
    groups: Vec<Standings<'a>>,
    /// The sum over every group and period that is ranked.
    sold: Sold,
    /// Under `--compare` of one period, the sum over the period before.
    sold_before: Option<Sold>,
    rows: Ledger,
    grand_totals: Vec<GrandTotal>,
    currency: Option<String>,
    /// Whether ids are numbers, not names.
    is_numbered: bool,
    /// Whether the report is about certain days, so that a group may have sold nothing in them.
    has_period: bool,
}

impl<'a> Report<'a> {
    pub fn new(
        sales: &'a Sales,
        mut groups: Vec<Standings<'a>>,
        args: &'a Args,
        session: &mut Session<'_>,
    ) -> Result<Self> {
        let intake = &mut session.intake;
        let sums: Option<Vec<_>> = groups.iter().map(|group| group.sold).collect();
        let sold = sums.and_then(Sold::of_all).context(TOO_MANY_DIGITS)?;
        warnings::check(&groups, args, intake);
        if let Some(agent) = &args.explain {
            explain::check_known(agent, &sales.explained, &sales.tally)?;
            groups.iter_mut().for_each(|group| explained::keep_neighbours(group, agent));
        }
        groups.retain(|group| !group.places.is_empty());

        let is_one_comparison = args.options.table.compare && args.each().is_none();
        let before = is_one_comparison.then(|| sales.tally.contenders(Period::Before));
        let report = Self {
            args,
            sales,
            groups,
            sold,
            sold_before: before
                .and_then(|all| Sold::of_all(all.iter().flatten().map(|it| it.sold))),
            rows: intake.rows.clone(),
            grand_totals: intake.history.grand_totals.clone(),
            currency: intake.history.denomination.currency.as_deref().map(String::from),
            is_numbered: rank::lowest_id(&sales.tally).numbered,
            has_period: intake.spec.period.is_set() || args.each().is_some(),
        };
        report.describe(&mut session.settings);
        Ok(report)
    }

    fn describe(&self, settings: &mut Settings) {
        let args = self.args;
        settings.text("roster", args.roster.as_ref().map(|path| path.display()));
        settings.text("shifts", self.sales.starts.as_ref());
        settings.text("currency", self.currency.as_ref());
        settings.list("won", &args.won);
        let refunds = format!("{:?}", args.refunds).to_lowercase();
        settings.add("refunds", &*refunds, Some(refunds.clone()).filter(|it| it != "count"));
        settings.text("each", args.each().map(|each| format!("{each:?}").to_lowercase()));
        settings.text("rank", args.rank.as_ref());
        settings.text("explain", args.explain.as_ref());
        let rules: Vec<_> = args.rank_by.iter().map(|rule| rule.name()).collect();
        let text = format!("{}, {}", rules.join(", "), self.last_rule());
        settings.add("rank_by", [&rules[..], &["id"]].concat(), Some(text));
        let least = args.min_sales;
        settings.add("min_sales", least, (least > 0).then(|| least.to_string()));
    }

    /// What breaks a full tie, for people.
    fn last_rule(&self) -> &'static str {
        if self.is_numbered { "id" } else { "name" }
    }

    fn places(&self) -> impl Iterator<Item = (&Standings<'a>, &Place<'a>)> {
        self.groups.iter().flat_map(|group| group.places.iter().map(move |place| (group, place)))
    }

    /// Whether people are told that a group has no winner, since it sold nothing in the period.
    fn has_no_winner(&self, group: &Standings<'_>) -> bool {
        self.has_period && group.sold.is_some_and(|sold| sold.sales == 0)
    }
}

impl Standings<'_> {
    /// The name of its period under `--each`, such as `2024-Q1`.
    fn period_name(&self, each: Option<Length>) -> Option<String> {
        if let Period::From(start) = self.period { Some(each?.label(start)) } else { None }
    }

    fn shift(&self) -> Option<&str> {
        self.group.shift.as_ref().map(|shift| shift.name())
    }

    /// The period, region and shift, as far as there are any.
    fn names(&self, each: Option<Length>) -> Vec<String> {
        let names =
            [self.period_name(each), self.group.region.clone(), self.shift().map(String::from)];
        names.into_iter().flatten().collect()
    }
}

impl format::Report for Report<'_> {
    fn title(&self) -> String {
        match (&self.args.explain, &self.args.rank) {
            (Some(agent), _) => format!("The rows of {agent}"),
            (None, Some(_)) => format!("Best by {}", self.ranked_heading().to_lowercase()),
            (None, None) => "Best agents".into(),
        }
    }

    fn plain(&self) -> Vec<String> {
        if self.args.explain.is_some() {
            return [self.explained_lines(), self.explained_standing()].concat();
        }
        let line = |(group, place): (&Standings<'_>, &Place<'_>)| {
            [group.names(self.args.each()), vec![place.who.id.to_owned()]].concat().join(" ")
        };
        self.places().map(line).collect()
    }

    fn sheets(&self) -> Vec<Sheet<'_>> {
        match self.args.explain {
            Some(_) => vec![self.explained_sheet(), self.ranking_sheet("Standing", true)],
            None => vec![self.ranking_sheet("Ranking", true), self.totals_sheet()],
        }
    }

    fn csv(&self) -> Sheet<'_> {
        match self.args.explain {
            Some(_) => self.explained_sheet(),
            None => self.ranking_sheet("Ranking", false),
        }
    }

    fn findings(&self) -> Vec<String> {
        self.explained_standing()
    }

    fn notes(&self) -> Vec<String> {
        self.audit()
    }

    fn page(&self) -> maud::Markup {
        self.body()
    }
}
