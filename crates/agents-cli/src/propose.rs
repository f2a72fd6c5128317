//! The command that would read an unknown table of sales, for `--inspect`.

use intake::survey::{Content, Draft, Profile, Proposal, Repeats, Sample, Subject, Watching};
use intake::table::{Column, DATE, Plan};
use intake::text::{count, quote};
use intake::words::DATES;
use intake::words::sales::{
    AMOUNTS, CLOSINGS, ORDERS, PRICES, QUANTITIES, QUOTAS, REGIONS, SELLERS, SHIFTS, SOLD,
};
use report_io::Tool;

use crate::args::Args;
use crate::read::{AGENT, ORDER, QUANTITY, QUOTA, REGION, ROLES, SHIFT, TIME, VALUE};

static SALES: Subject = Subject {
    person_role: AGENT.name,
    id_role: ORDER.name,
    ids: ORDERS,
    success: "sold",
    success_option: "--where",
    outcomes: SOLD,
};

/// What to look for in the columns that a table of sales leaves unused.
pub fn watching(region: Option<Column>, has_orders: bool) -> Watching {
    let repeats = (!has_orders).then_some(Repeats::OfOnePerson);
    Watching { subject: &SALES, group: region, has_outcomes: true, repeats }
}

pub fn command(args: &Args, sales: &Sample, roster: Option<&Sample>) -> Proposal {
    let mut draft = Draft::new(sales, ROLES);
    draft.respect(&args.won);
    let mut listing = roster.map(groups_in_roster);
    let is_grouped_there = listing.as_ref().is_some_and(|it| it.get(REGION).is_some());

    find_groups(&mut draft, !is_grouped_there);
    find_date(&mut draft);
    find_agent(&mut draft, listing.as_mut());
    find_value(&mut draft);
    choose_rows(&mut draft);
    draft.name_placeholders();
    draft.settle_dates();

    if args.rank.is_none() || roster.is_some() {
        draft.require(&[AGENT], |it| it.may_name() && it.has_few_values());
    }
    draft.require(&[VALUE], |it| it.content == Content::Number);
    if sales.spec.period.is_set() || args.each().is_some() {
        draft.require(&[DATE, TIME], Profile::has_dates);
    }
    let mut proposal = draft.finish(ROLES, &[REGION, SHIFT]);
    if let Some(listing) = listing {
        proposal.add_for_other_table(listing.finish(ROLES, &[]));
    }
    proposal
}

fn groups_in_roster(roster: &Sample) -> Draft<'_> {
    let mut draft = Draft::new(roster, ROLES);
    find_groups(&mut draft, true);
    draft.find(QUOTA, QUOTAS, |it| it.content == Content::Number);
    draft
}

fn find_groups(draft: &mut Draft<'_>, may_add_region: bool) {
    let is_group = |it: &Profile| it.may_name() && it.distinct > 1 && it.has_few_values();
    draft.keep_default(REGION);
    draft.keep_default(SHIFT);
    if may_add_region {
        draft.find(REGION, REGIONS, is_group);
    }
    draft.find(SHIFT, SHIFTS, |it| is_group(it) && it.heading.is(SHIFTS));
}

fn find_date(draft: &mut Draft<'_>) {
    let _ = draft.find(DATE, CLOSINGS, Profile::has_dates)
        || draft.find(DATE, DATES, Profile::has_dates)
        || draft.choose(DATE, &draft.free(Profile::has_dates));
}

/// With a roster, the agent is what the two tables have in common.
fn find_agent<'a>(draft: &mut Draft<'a>, roster: Option<&mut Draft<'a>>) {
    let Some(roster) = roster else { return draft.find_people(AGENT, SELLERS) };
    let candidates = |draft: &Draft<'a>| match draft.get(AGENT) {
        Some(given) => vec![given],
        None => draft.free(Profile::may_name),
    };
    let listed = candidates(roster);
    let pairs = candidates(draft)
        .into_iter()
        .flat_map(|own| listed.iter().map(move |&listed| (own, listed)))
        .filter(|(own, listed)| listed.has_unique_values() && own.is_mostly_among(listed));
    // Small numbers are among other small numbers by chance.
    let is_telling = |own: &Profile| own.content == Content::Text || own.heading.has(SELLERS);
    match pairs.filter(|(own, _)| is_telling(own)).max_by_key(|(own, _)| own.distinct) {
        Some((own, listed)) => {
            draft.choose(AGENT, &[own]);
            roster.choose(AGENT, &[listed]);
        }
        None => {
            draft.find_people(AGENT, SELLERS);
            roster.find_people(AGENT, SELLERS);
        }
    }
}

/// An amount, or else a price with its quantity, or else the only number that could be money.
fn find_value(draft: &mut Draft<'_>) {
    let is_number = |it: &Profile| it.content == Content::Number && !it.heading.is_id();
    if draft.find(VALUE, AMOUNTS, |it| is_number(it) && !it.heading.is(PRICES)) {
        return;
    }
    if draft.find(VALUE, PRICES, is_number) {
        draft.find(QUANTITY, QUANTITIES, is_number);
        return;
    }
    let possible = draft.free(Profile::may_be_money);
    draft.guess(VALUE, &possible, &draft.free(|it| it.may_be_money() && it.has_currency()));
}

fn choose_rows(draft: &mut Draft<'_>) {
    let column = |draft: &Draft<'_>, role| draft.get(role).map(|it| it.column);
    if let Some(value) = draft.get(VALUE) {
        for names in [AGENT, REGION].map(|role| draft.get(role)).into_iter().flatten() {
            draft.fill_down(names, value);
        }
    }
    let plan = Plan { amount: column(draft, VALUE), date: column(draft, DATE), ..Plan::default() };
    let watching = watching(column(draft, REGION), draft.get(ORDER).is_some());
    draft.heed(watching, plan, draft.get(AGENT));

    // A run would stop at a row with no value, or with no group.
    if let Some(value) = draft.get(VALUE)
        && let rows @ 1.. = draft.successes_without(value)
    {
        let reason = format!("{} is empty in {}", quote(&value.name), count(rows, "row"));
        draft.narrow("--where", &[format!("{}!=", value.name)], &reason);
    }
    for role in [REGION, SHIFT] {
        if draft.get(role).is_some_and(|group| draft.successes_without(group) > 0) {
            draft.release(role);
        }
    }
}
