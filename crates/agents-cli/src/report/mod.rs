//! Each group's ranking. Its field names are those of the JSON form.

mod page;
mod text;

use ranking::{Comparator, Ranked, Ranking, by};
use report_io::Notes;
use report_io::format;
use report_io::sheet::Sheet;
use report_io::text::count;
use serde::Serialize;

use crate::args::Args;
use crate::money::{Sold, decimal};
use crate::rules::{Contender, LowestId, Rule};
use crate::tally::{Group, Tally};

#[derive(Debug, Serialize)]
pub struct Report {
    groups: Vec<Standings>,
    #[serde(skip)]
    rules: Vec<Rule>,
    /// The decimals of every total.
    #[serde(skip)]
    scale: u8,
}

#[derive(Debug, Serialize)]
struct Standings {
    region: Option<String>,
    shift: Option<String>,
    agents: Vec<Place>,
    #[serde(skip)]
    region_id: Option<i64>,
}

#[derive(Debug, Serialize)]
struct Place {
    rank: usize,
    agent: String,
    sales: u64,
    total: String,
    average: Option<String>,
    ahead_on: Option<&'static str>,
    #[serde(skip)]
    sold: Sold,
    #[serde(skip)]
    next: Option<Next>,
}

/// The agent who comes next in the group, shown or not.
#[derive(Debug)]
struct Next {
    agent: String,
    sold: Sold,
    /// The rule that put them behind; `None` for a full tie.
    behind_on: Option<Rule>,
}

impl Report {
    pub fn new(tally: &Tally, args: &Args, notes: &mut Notes) -> Self {
        let mut report =
            Self { groups: Vec::new(), rules: args.rank_by.clone(), scale: tally.scale };
        let lowest_id = LowestId { numbered: tally.all_ids_are_integers() };
        let mut emptied = Vec::new();
        for (group, mut contenders) in tally.groups() {
            contenders.retain(|contender| contender.sold.sales >= args.min_sales);
            let standings = report.standings(group, &contenders, lowest_id, args);
            if contenders.is_empty() { &mut emptied } else { &mut report.groups }.push(standings);
        }
        warn_of_emptied(&emptied, args.min_sales, notes);
        report
    }

    fn standings(
        &self,
        group: &Group,
        contenders: &[Contender<'_>],
        lowest_id: LowestId,
        args: &Args,
    ) -> Standings {
        let ranked = Ranking::new(args.options.top, self.rules.clone())
            .order_ties(lowest_id)
            .keep_ties(args.options.ties)
            .rank(contenders.iter().copied());
        let order = by(|a, b| self.rules.compare(a, b)).then(lowest_id);
        let first_unshown = ranked.last().and_then(|last| {
            let unshown =
                contenders.iter().filter(|other| order.compare(&last.item, other).is_lt());
            unshown.min_by(|a, b| order.compare(a, b))
        });
        let next = ranked.iter().skip(1).map(|place| Some(&place.item)).chain([first_unshown]);
        Standings {
            region: group.region.clone(),
            shift: group.shift.as_ref().map(|shift| shift.name().to_owned()),
            agents: ranked.iter().zip(next).map(|(place, next)| self.place(place, next)).collect(),
            region_id: group.region_id,
        }
    }

    fn place<'a>(
        &self,
        Ranked { rank, item }: &Ranked<Contender<'a>>,
        next: Option<&Contender<'a>>,
    ) -> Place {
        let next = next.map(|next| Next {
            agent: next.id.to_owned(),
            sold: *next.sold,
            behind_on: self.rules.decide(item, next).map(|decision| self.rules[decision.link]),
        });
        Place {
            rank: *rank,
            agent: item.id.to_owned(),
            sales: item.sold.sales,
            total: decimal(item.sold.total, self.scale),
            average: item.sold.average_cents(self.scale).map(|cents| decimal(cents, 2)),
            ahead_on: next.as_ref().map(|next| next.behind_on.map_or("id", Rule::name)),
            sold: *item.sold,
            next,
        }
    }

    fn places(&self) -> impl Iterator<Item = (&Standings, &Place)> {
        self.groups.iter().flat_map(|group| group.agents.iter().map(move |place| (group, place)))
    }
}

impl Standings {
    /// The region and shift, as far as there are any.
    fn names(&self) -> Vec<&str> {
        self.region.iter().chain(&self.shift).map(String::as_str).collect()
    }
}

fn warn_of_emptied(groups: &[Standings], min_sales: u64, notes: &mut Notes) {
    const NAMED: usize = 20;
    let name = |group: &Standings| match group.names().join(" ") {
        name if name.is_empty() => "the company".to_owned(),
        name => name,
    };
    for index in 0..groups.len() {
        notes.warn("empty-group", None, || {
            // Outside `--check` only the first is shown, so it names the others too.
            let named = groups[index..].iter().take(if index == 0 { NAMED } else { 1 });
            let names = named.map(name).collect::<Vec<_>>().join(", ");
            format!(
                "--min-sales leaves no winner, as nobody has {}, in: {names}",
                count(min_sales, "sale")
            )
        });
    }
}

impl format::Report for Report {
    fn title(&self) -> String {
        "Best agents".into()
    }

    fn plain(&self) -> Vec<String> {
        self.places()
            .map(|(group, place)| [group.names(), vec![&place.agent]].concat().join(" "))
            .collect()
    }

    fn sheets(&self) -> Vec<Sheet<'_>> {
        vec![self.sheet()]
    }

    fn csv(&self) -> Sheet<'_> {
        self.sheet()
    }

    fn page(&self) -> maud::Markup {
        self.body()
    }
}
