//! Who is ranked for a row of a table, and in which group.

use intake::Problem;
use intake::layout::{Column, Row};
use intake::text::quote;

use super::columns::{Layout, Who, validate_group};
use super::roster::Roster;
use crate::roles::{AGENT, TEAM};
use crate::sale::{Group, GroupKey};
use crate::settings::Settings;
use crate::tally::Tally;

#[derive(Clone, Copy)]
pub(super) struct Grouper<'a> {
    pub layout: &'a Layout,
    pub settings: &'a Settings,
    pub roster: Option<&'a Roster>,
}

/// The names in one row.
#[derive(Clone, Copy)]
pub(super) struct Seller<'a> {
    pub who: &'a Who<'a>,
    pub index: usize,
    /// The position among `--shifts` of the row's time, if shifts come from that.
    pub shift: Option<usize>,
}

impl<'a> Grouper<'a> {
    /// What the row says wins over the roster.
    pub(super) fn place(
        self,
        Seller { who, index, shift }: Seller<'a>,
    ) -> (Option<&'a str>, Group) {
        let agent = who.agent.text(index);
        let mut group = who.group(index);
        if let Some((starts, position)) = self.layout.starts.as_ref().zip(shift) {
            group.shift = Some(starts.shift(position).clone());
        }
        let listing = self.roster.zip(agent).and_then(|(roster, agent)| roster.listings.get(agent));
        if let Some(listing) = listing {
            group.region = group.region.or_else(|| listing.group.region.clone());
            group.shift = group.shift.or_else(|| listing.group.shift.clone());
        }
        let team = || who.team.text(index).or_else(|| listing?.team.as_deref());
        (if self.settings.rank.is_some() && self.roster.is_some() { team() } else { agent }, group)
    }

    /// Finds or makes the key of a row that is counted.
    #[cold]
    pub(super) fn key(
        self,
        seller: Seller<'a>,
        row: &Row<'_>,
        tally: &mut Tally,
    ) -> Result<GroupKey, Problem> {
        let roles = &self.layout.roles;
        let agent = seller.who.agent.text(seller.index).unwrap_or_default();
        let column = roles.get(AGENT).unwrap_or(Column(0));
        let member = self.roster.map(|roster| {
            roster.listings.get_index_of(agent).ok_or_else(|| {
                let names = roster.columns.headers.get(roster.columns.agent).map_or("", String::as_str);
(row.problem(column, format!("{} is not on the roster", quote(agent))))
.help(format!("add them to it under {}, spelt the same, or leave their sales out with --where", quote(names)))
            })
        });
        let member = member.transpose()?;
        let (ranked, group) = self.place(seller);
        validate_group(&group, roles, row)?;
        let ranked = ranked.ok_or_else(|| {
            let name = self.settings.rank.as_deref().unwrap_or_default();
            (row.problem(
                roles.get(TEAM).unwrap_or(column),
                format!("{} has no {name}", quote(agent)),
            ))
            .help("fill it in, or leave their sales out with --where")
        })?;
        let group = tally.group(group);
        let key = tally.key(group, ranked.into());
        tally.members.extend(member.map(|member| (key, member)));
        Ok(key)
    }
}
