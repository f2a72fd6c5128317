//! The report under `--explain`: an agent's rows, then their place between their neighbours.

use intake::Reason;
use intake::open::without_folders;
use record_parse::cell::Decimal;
use report_io::sheet::{Sheet, Value};

use super::contents::Report;
use super::words::ordinal;
use crate::bridge::Adjustment;
use crate::explain::Explained;
use crate::rank::{Place, Standings};
use crate::rules::Rule;
use crate::sale::Group;

/// The headings of what each [`Adjustment`] did to a row.
const ADJUSTMENTS: [&str; 4] = ["Counted already", "Discount", "Refund", "Others' share"];

/// Cuts a group's places down to the agent's and the two beside it.
pub(super) fn keep_neighbours(group: &mut Standings<'_>, agent: &str) {
    let own = group.places.iter().position(|place| place.who.id == agent);
    let kept = own.map_or(0..0, |own| own.saturating_sub(1)..group.places.len().min(own + 2));
    group.places = group.places[kept].to_vec();
}

/// A line of the table of rows. CSV has one table, so there the agent's places and pay close it.
enum ExplainedLine<'r> {
    Row(&'r Explained),
    Sentence(Option<&'r Group>, String),
}

impl<'a> Report<'a> {
    /// The agent's place in each group and period.
    pub(super) fn own_places(&self) -> impl Iterator<Item = (&Standings<'a>, &Place<'a>)> {
        self.places().filter(|(_, place)| Some(place.who.id) == self.agent)
    }

    pub(super) fn rows_sheet<'s>(
        &'s self,
        title: &str,
        rows: impl IntoIterator<Item = &'s Explained>,
    ) -> Sheet<'s> {
        self.lines_sheet(title, rows.into_iter().map(ExplainedLine::Row))
    }

    /// A statement ends with its `title`, since CSV has no heading.
    pub(super) fn explained_csv(&self, title: Option<String>) -> Sheet<'_> {
        let standings = self.own_places().map(|(group, place)| {
            ExplainedLine::Sentence(Some(group.group), self.standing(group, place))
        });
        let pay = (self.working_lines().into_iter().chain(title))
            .map(|sentence| ExplainedLine::Sentence(None, sentence));
        let rows = self.rows_of_period().map(ExplainedLine::Row);
        self.lines_sheet("Rows", rows.chain(standings).chain(pay))
    }

    fn lines_sheet<'s>(
        &'s self,
        title: &str,
        lines: impl Iterator<Item = ExplainedLine<'s>>,
    ) -> Sheet<'s> {
        let lines: Vec<_> = lines.collect();
        let all_count = lines.iter().filter_map(ExplainedLine::row).all(Explained::counts);
        let mut sheet = Sheet::of(title, lines);
        let rows = &self.listed;
        sheet.for_csv("file", |line| Some(Value::text(&line.row()?.file)));
        // The same name on every row would crowd out the rest.
        if rows.iter().any(|row| row.file != rows[0].file) {
            let file =
                |line: &ExplainedLine<'_>| Some(Value::text(without_folders(&line.row()?.file)));
            sheet.names("File", file);
        }
        sheet.column("line", "Line", |line| Some(Value::text(line.row()?.line))).name();
        let date = |text: &str| intake::time::iso(text).map_or(Value::text(text), Value::Date);
        sheet.column("date", "Date", move |line| line.row()?.date.as_deref().map(date));
        sheet.column("id", "Id", |line| line.row()?.id.as_ref().map(Value::text));
        let region = |line: &ExplainedLine<'_>| line.group()?.region.as_ref().map(Value::text);
        sheet.column("region", self.region_heading(), region);
        let shift =
            |line: &ExplainedLine<'_>| Some(Value::text(line.group()?.shift.as_ref()?.name()));
        sheet.column("shift", self.shift_heading(), shift);
        sheet.for_csv("value", |line| Some(self.amount(line.row()?.value?)));
        let value = |line: &ExplainedLine<'_>| Some(self.amount_like_totals(line.row()?.value?));
        for (adjustment, heading) in Adjustment::ALL.into_iter().zip(ADJUSTMENTS) {
            sheet.for_people(heading, move |line| {
                let change = line.row()?.adjusted.as_ref()?.changes[adjustment as usize];
                (change.units != 0).then(|| self.amount_like_totals(change))
            });
        }
        sheet.for_people("Value", value).deciding();
        if !all_count {
            sheet
                .for_people("Outcome", |line| Some(Value::Text(line.row()?.outcome_in_full())))
                .usefulness(9);
        }
        sheet.for_csv("left_out", |line| Some(Value::text(line.row()?.left_out?.name())));
        sheet.for_csv("lost", |line| Some(Value::text(line.row()?.is_lost)));
        sheet.for_csv("standing", |line| match line {
            ExplainedLine::Row(_) => None,
            ExplainedLine::Sentence(_, sentence) => Some(Value::text(sentence)),
        });
        sheet.for_csv("condition", |line| line.row()?.filter.as_ref().map(Value::text));
        sheet.for_csv("because", |line| line.row()?.because.as_ref().map(Value::text));
        sheet.finish()
    }

    /// How many rows met each fate, and what they are worth.
    pub(super) fn outcomes_sheet(&self) -> Sheet<'_> {
        let reasons = Reason::ALL.map(|reason| (Some(reason), false));
        let fates = [(None, false), (None, true)].into_iter().chain(reasons);
        let outcomes = fates.filter_map(|fate| {
            let rows = self.rows_of_period().filter(|row| (row.left_out, row.is_lost) == fate);
            let sum = Decimal::checked_sum(rows.clone().filter_map(|row| row.value));
            Some((rows.clone().next()?.outcome(), rows.count() as u64, sum))
        });
        let mut sheet = Sheet::of("What became of the rows", outcomes);
        sheet.names("Outcome", |(outcome, _, _)| Value::text(outcome));
        sheet.for_people("Rows", |(_, rows, _)| Value::Count(*rows));
        sheet
            .for_people("Value", |(_, _, value)| Some(self.amount_like_totals((*value)?)))
            .deciding();
        sheet.finish()
    }

    pub(super) fn explained_lines(&self) -> Vec<String> {
        let line = |row: &Explained| {
            let parts = [
                Some(format!("{}:{}", row.file, row.line)),
                row.date.clone(),
                row.id.clone(),
                row.group.region.clone(),
                row.shift().map(String::from),
                row.value.map(|value| value.to_string()),
                Some(row.outcome_in_full()),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        self.rows_of_period().map(line).collect()
    }

    /// A sentence for each group in which the agent is ranked.
    pub(super) fn explained_standing(&self) -> Vec<String> {
        let sentences: Vec<_> =
            self.own_places().map(|(group, place)| self.standing(group, place)).collect();
        let Some(agent) = self.agent.filter(|_| sentences.is_empty()) else {
            return sentences;
        };
        vec![format!("{} is not ranked: {}.", self.label(agent), self.why_unranked())]
    }

    fn why_unranked(&self) -> String {
        match self.settings.min_sales {
            0 => "none of their rows counts".to_owned(),
            least => format!("they have fewer sales than the {least} of --min-sales"),
        }
    }

    fn standing(&self, group: &Standings<'_>, place: &Place<'_>) -> String {
        let (who, within) = (self.label(place.who.id), self.within(group));
        if !place.is_ranked() {
            return format!("{who} is not ranked{within}: {}.", self.why_unranked());
        }
        if !self.has_winner(group) {
            return format!("{who} has no place{within}, since nobody made a sale.");
        }
        let shares =
            self.settings.rank_by.iter().filter(|&&rule| self.sides(rule, &place.who).is_some());
        let rules = [Rule::Sales, Rule::Total].into_iter().chain(shares.copied());
        let figures = rules.map(|rule| self.figure_in_words(rule, &place.who));
        let figures = intake::text::listed(figures, usize::MAX);
        let mut text = format!("{who} is {}{within}, with {figures}", ordinal(place.rank));

        let above = group.places.first().filter(|above| above.who.id != place.who.id);
        if let Some((above, next)) = above.and_then(|above| Some((above.who, above.next?))) {
            text += &format!("; behind {} by {}", self.label(above.id), self.margin(&above, &next));
        }
        if let Some(next) = place.next {
            let margin = self.margin(&place.who, &next);
            text += &format!("; ahead of {} by {margin}", self.label(next.who.id));
        }
        text + "."
    }
}

impl<'r> ExplainedLine<'r> {
    fn row(&self) -> Option<&'r Explained> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }

    fn group(&self) -> Option<&'r Group> {
        match self {
            Self::Row(row) => Some(&row.group),
            Self::Sentence(group, _) => *group,
        }
    }
}

impl Explained {
    pub(super) fn shift(&self) -> Option<&str> {
        self.group.shift.as_ref().map(|shift| shift.name())
    }

    fn outcome_in_full(&self) -> String {
        match (&self.because, &self.filter) {
            (Some(cell), _) if self.is_lost => format!("lost: {cell}"),
            (Some(cell), _) => format!("left out: {cell}"),
            (None, Some(conditions)) => format!("left out: not {conditions} on the roster"),
            (None, None) => self.outcome(),
        }
    }

    fn outcome(&self) -> String {
        match self.left_out {
            Some(reason) => format!("left out {}", reason.words()),
            None if self.is_lost => "lost".into(),
            None => "counted".into(),
        }
    }
}
