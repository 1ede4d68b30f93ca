//! Going from one battle of a sequence to the next.

use schemars::JsonSchema;
use serde::Serialize;

use super::Battle;
use crate::{
    battle::{Attempt, Runner, State},
    diagnostic::ErrorCode,
    error::Error,
    ids::{Holder, UnitId},
    rules::RuleTables,
    save::Party,
};

/// Where a sequence stands.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SequenceView {
    /// The sequence's id.
    pub id: String,
    /// Its name for players.
    pub name: String,
    /// The team that travels.
    pub team: String,
    /// Which battle this is, from 1.
    pub battle: u32,
    /// How many battles it has.
    pub battles: u32,
    /// The id of this battle's encounter.
    pub encounter: String,
    /// This battle is over, and the next can be started.
    pub goes_on: bool,
    /// The last battle is over, and the team got through it.
    pub cleared: bool,
}

impl SequenceView {
    pub(crate) fn of(rules: &RuleTables, state: &State) -> Option<Self> {
        let (journey, sequence) = state.sequence(rules)?;
        let (battle, battles) = (u32::from(journey.place) + 1, sequence.battles.len() as u32);
        let (whole, passed) = (&rules.encounters[journey.sequence], state.is_passed(sequence));
        Some(Self {
            id: rules.text(whole.id),
            name: rules.language.name("encounters", rules.words.text(whole.id)).unwrap_or_else(|| whole.name.clone()),
            team: rules.text(sequence.team),
            battle,
            battles,
            encounter: rules.text(rules.encounters[state.encounter].id),
            goes_on: passed && battle < battles,
            cleared: passed && battle == battles,
        })
    }
}

impl Party {
    /// The team that travels, as it stands.
    pub(crate) fn travelling(rules: &RuleTables, state: &State) -> Result<Self, Error> {
        let (_, sequence) =
            state.sequence(rules).ok_or_else(|| no_next_battle("this battle is not part of a sequence"))?;
        let mut party = Self::of(rules, state, rules.words.text(sequence.team))?;
        // One that left may have had its position filled. The fallen give way first, and then those at the back.
        let mut in_line: Vec<_> = party.members.iter_mut().filter(|member| !member.reserve).collect();
        in_line.sort_by_key(|member| member.fallen.unwrap_or(member.pools.get("hp") == Some(&0)));
        in_line.into_iter().skip(rules.team_size.into()).for_each(|member| member.reserve = true);
        Ok(party)
    }
}

fn no_next_battle(why: &str) -> Error {
    Error::Illegal(ErrorCode::NoNextBattle.because(why))
}

impl Runner<'_> {
    /// Sets up a battle from [`State::following`], with the party in its team's place.
    pub(crate) fn arrive(&mut self, party: &Party) -> Result<(), Error> {
        let rules = self.rules;
        let Some((journey, sequence)) = self.state.sequence(rules) else { return Ok(()) };
        let name = rules.words.text(sequence.team);
        if party.team != name {
            return Err(Error::Invalid(format!("the team that travels is `{name}`, not `{}`", party.team).into()));
        }
        let dropped = party.enter(self, self.state.encounter)?;
        super::all_fit(&dropped)?;
        for team in &mut self.state.teams {
            team.hosted = journey.hosted_teams(rules).any(|hosted| hosted == team.id);
        }
        self.conclude();
        let team = self.state.find_team(rules, name)?;
        let travels = |&unit: &UnitId| self.state.units[unit].team == team && self.state.units[unit].summoner.is_none();
        let members: Vec<_> = self.state.unit_ids().filter(travels).collect();
        for apply in &sequence.between {
            for &unit in &members {
                if self.state.lives(unit) && self.state.course.verdict.is_none() {
                    self.begin_chain();
                    self.apply(apply, &Attempt::on(Holder::Unit(unit), None));
                    self.conclude();
                }
            }
        }
        Ok(())
    }
}

impl Battle {
    /// A sentence on how its sequence came out, once that has no battle left to play.
    #[must_use]
    pub fn sequence_result(&self) -> Option<String> {
        let view = self.sequence().filter(|view| self.outcome().is_some() && !view.goes_on)?;
        Some(self.rules.sequence_result(view.name, (!view.cleared).then_some((view.battle, view.battles))))
    }

    /// Where its sequence stands, if it is part of one.
    #[must_use]
    pub fn sequence(&self) -> Option<SequenceView> {
        SequenceView::of(&self.rules.0, &self.state)
    }

    /// Becomes the next battle of its sequence, once [`SequenceView::goes_on`]. The travellers are in place and have had
    /// the effects of `between`; nothing more happens until [`Battle::advance`]. An error changes nothing.
    pub fn next_battle(&mut self) -> Result<(), Error> {
        self.go_on(self.following()?, &Party::travelling(&self.rules.0, &self.state)?)
    }

    /// As [`Battle::next_battle`], with the travelling team as the host has changed it, starting from [`Battle::party`].
    pub fn next_battle_with(&mut self, party: &Party) -> Result<(), Error> {
        self.go_on(self.following()?, party)
    }

    pub(crate) fn following(&self) -> Result<State, Error> {
        self.state.following(&self.rules.0).ok_or_else(|| {
            no_next_battle(match self.sequence() {
                None => "this battle is not part of a sequence",
                Some(_) if self.outcome().is_none() => "this battle is not over",
                Some(view) if view.cleared => "the sequence has been cleared",
                Some(_) => "the sequence has ended, because the team did not get through this battle",
            })
        })
    }

    pub(crate) fn go_on(&mut self, mut state: State, party: &Party) -> Result<(), Error> {
        // A party that enters amends the log's `joined` events, which must not reach those of the last battle.
        let unread = self.take_events();
        let mut session = self.session.clone();
        let arrived = Runner::enter(&self.rules, &mut state, &mut session, |runner| runner.arrive(party));
        if arrived.is_ok() {
            (self.state, self.session) = (state, session);
        }
        self.session.events.splice(0..0, unread);
        arrived
    }
}
