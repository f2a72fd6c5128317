//! The parts of each kind of report, in their order.

use maud::html;
use report_io::format::html::titled_table;
use report_io::format::{Medium, Sections};

use super::contents::Report;
use super::findings::MOST_FINDINGS;
use super::grid::Grid;

impl Report<'_> {
    /// A summary that stands alone, then the longer tables.
    pub(super) fn ranking_sections(&self, medium: Medium) -> Sections<'_> {
        let mut sections = Sections::default();
        sections.figures(|| self.headline(), []);
        sections.tables(self.pay_sheets());
        sections.findings(self.what_stands_out());
        let winners = self.grid().map(Grid::sheet).into_iter().chain([self.charted_ranking()]);
        sections.figures(|| self.winners_section(), winners);
        let totals = [self.period_totals_sheet(), self.group_totals_sheet()];
        // A page has room for one of them, and with one group its headline has the same figures.
        let most =
            if medium == Medium::Page { usize::from(self.groups.len() > 1) } else { totals.len() };
        sections.tables(totals.into_iter().flatten().take(most));
        sections.tables(self.bridge_sheet());
        sections.figures(|| html! { @if self.has_more_places() { .end-of-summary {} } }, []);
        sections.tables([self.movers_sheet()]);
        sections.figures(|| self.all_places(), []);
        sections.notes([self.definitions(), self.audit()].concat());
        sections
    }

    /// Under `--explain`. It has no audit, whose amounts would be taken for the agent's.
    pub(super) fn explained_sections(&self) -> Sections<'_> {
        let mut sections = self.own_summary();
        sections.tables([self.outcomes_sheet()]);
        let rows = |title, are_left_out| {
            let rows = self.rows_of_period().filter(|row| row.left_out.is_some() == are_left_out);
            titled_table(&self.rows_sheet(title, rows))
        };
        sections.figures(
            move || html! { (rows("Rows that count", false)) (rows("Rows left out", true)) },
            [self.rows_sheet("Rows", self.rows_of_period())],
        );
        sections.tables([self.ranking_sheet("Standing")]);
        sections.notes(self.definitions());
        sections
    }

    /// One agent's place, pay and deals, and nobody else's.
    pub(super) fn statement_sections(&self) -> Sections<'_> {
        let mut sections = self.own_summary();
        sections.tables((self.groups.len() > 1).then(|| self.ranking_sheet("Places")));
        let (counted, others) = self.listed.iter().partition::<Vec<_>, _>(|row| row.counts());
        sections.tables([self.rows_sheet("Deals that count", counted)]);
        sections.tables([self.rows_sheet("Deals that do not count", others)]);
        sections
    }

    fn own_summary(&self) -> Sections<'_> {
        let mut sections = Sections::default();
        sections.figures(|| self.own_headline(), []);
        let standings = self.explained_standing();
        // More places than this read better in their table.
        if standings.len() <= MOST_FINDINGS {
            sections.findings(standings);
        }
        sections.tables([self.working_sheet()]);
        sections
    }
}
