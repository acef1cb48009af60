//! A group and its tournaments as anyone may see them. Reading changes nothing.

use noughts_protocol::{self as wire, GroupInfo, TournamentSummary};

use super::Groups;
use crate::director::{HostedGroup, People, Round, Tournament};
use crate::store::{Page, StoreResult};
use crate::values::{Group, PlayerId};

/// The rounds whose games and byes a view lists.
#[derive(Clone, Copy)]
pub(crate) enum Rounds {
    All,
    Current,
    Only(u32),
}

impl Groups {
    pub(crate) async fn info(
        &self,
        code: &Group,
        rounds: Rounds,
    ) -> StoreResult<Option<GroupInfo>> {
        let Some(group) = self.current(code).await? else { return Ok(None) };
        let mut people = self.people(code, group.people()).await?;
        people.connected = self.roll.call(group.members()).await?;
        let rounds = match group.tournament() {
            Some(tournament) => self.rounds(code, tournament, rounds).await?,
            None => Vec::new(),
        };
        Ok(Some(group.view(&people, &rounds, self.store.now().at)))
    }

    pub(crate) async fn tournament(
        &self,
        code: &Group,
        number: u32,
        rounds: Rounds,
    ) -> StoreResult<Option<wire::Tournament>> {
        let Some(group) = self.current(code).await? else { return Ok(None) };
        let Some(tournament) = self.find(&group, number).await? else { return Ok(None) };
        let mut people = self.people(code, tournament.players()).await?;
        people.connected = self.roll.call(group.members()).await?;
        let rounds = self.rounds(code, &tournament, rounds).await?;
        Ok(Some(tournament.view(&people, &rounds, self.store.now().at)))
    }

    /// About how many games [`Rounds::All`] lists for that tournament, or else the latest.
    pub(crate) async fn games_so_far(&self, code: &Group, number: Option<u32>) -> StoreResult<u32> {
        let Some(group) = self.current(code).await? else { return Ok(0) };
        let games = match number {
            Some(number) => self.find(&group, number).await?.map(|it| it.games_so_far()),
            None => group.tournament().map(Tournament::games_so_far),
        };
        Ok(games.unwrap_or(0))
    }

    /// Newest first.
    pub(crate) async fn tournaments(
        &self,
        code: &Group,
        page: Page,
    ) -> StoreResult<Option<Vec<TournamentSummary>>> {
        let Some(group) = self.current(code).await? else { return Ok(None) };
        let latest = group.tournament().filter(|it| u64::from(it.number()) < page.before);
        let mut outlines = Vec::from_iter(latest.map(Tournament::outline));
        let before = latest.map_or(page.before, |latest| latest.number().into());
        outlines.extend(self.store.past_outlines(code, Page { before, ..page }).await?);
        let winners = Vec::from_iter(outlines.iter().flat_map(|it| &it.winners).copied());
        let people = self.people(code, winners).await?;
        Ok(Some(outlines.into_iter().map(|outline| outline.view(&people)).collect()))
    }

    /// With every result that has been acknowledged, whether or not it has been counted yet.
    async fn current(&self, code: &Group) -> StoreResult<Option<HostedGroup>> {
        let stored = self.store.group(code).await?;
        Ok(stored.map(|it| it.group.counting(&it.scoresheets, self.store.now().at)))
    }

    async fn find(&self, group: &HostedGroup, number: u32) -> StoreResult<Option<Tournament>> {
        match group.tournament().filter(|latest| latest.number() == number) {
            Some(latest) => Ok(Some(latest.clone())),
            None => self.store.past_tournament(group.code(), number).await,
        }
    }

    async fn people(
        &self,
        code: &Group,
        ids: impl IntoIterator<Item = PlayerId>,
    ) -> StoreResult<People> {
        let profiles = self.store.profiles_in(code, &Vec::from_iter(ids)).await?;
        Ok(People { profiles, ..People::default() })
    }

    async fn rounds(
        &self,
        code: &Group,
        of: &Tournament,
        which: Rounds,
    ) -> StoreResult<Vec<Round>> {
        let current = of.round().number;
        let wanted = match which {
            Rounds::All => 1..=current,
            Rounds::Current => current..=current,
            Rounds::Only(number) => number..=number,
        };
        let past = *wanted.start()..=(current - 1).min(*wanted.end());
        let mut rounds = match past.is_empty() {
            true => Vec::new(),
            false => self.store.past_rounds(code, of.number(), past).await?,
        };
        rounds.extend(wanted.contains(&current).then(|| of.round().clone()));
        Ok(rounds)
    }
}
