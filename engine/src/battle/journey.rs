//! A battle's place in a sequence, and the bare state of the battle that follows it.

use super::{RealTime, State, Verdict};
use crate::{
    ids::{EncounterId, Word},
    rules::{RuleTables, Sequence},
};

#[derive(Clone, Copy, Debug)]
pub struct Journey {
    pub sequence: EncounterId,
    /// Battles before this one.
    pub place: u16,
    /// With none, as under a scenario's neutral luck, each draw takes the first encounter.
    pub seed: Option<u64>,
    /// A bit for each of the sequence's teams that the host plays, in this battle or not.
    pub hosted: u64,
}

/// SplitMix64's output at `step`. Stored replays depend on it.
fn derive(seed: u64, step: u64) -> u64 {
    let mixed = seed.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

impl Journey {
    /// No draw depends on how earlier battles went, so two versions of a pack meet the same foes with the same dice.
    fn state(self, sequence: &Sequence) -> State {
        let (choices, step) = (&sequence.battles[usize::from(self.place)], 2 * u64::from(self.place));
        let drawn = self.seed.map_or(0, |seed| derive(seed, step + 1) % choices.len() as u64);
        // The first battle is the one that its encounter gives alone.
        let seed = self.seed.map(|seed| if self.place == 0 { seed } else { derive(seed, step) });
        let dice = seed.map_or_else(State::default, State::seeded);
        State { encounter: choices[drawn as usize], journey: Some(self), ..dice }
    }

    /// The teams that the host plays.
    pub fn hosted_teams(self, rules: &RuleTables) -> impl Iterator<Item = Word> {
        let teams = rules.encounters[self.sequence].teams.iter().enumerate();
        teams.filter(move |(bit, _)| self.hosted >> bit & 1 == 1).map(|(_, &team)| team)
    }

    /// Hands a team to the host. Returns it, if the sequence has it.
    pub fn host(&mut self, rules: &RuleTables, name: &str) -> Option<Word> {
        let teams = &rules.encounters[self.sequence].teams;
        let bit = teams.iter().position(|&team| rules.words.text(team) == name)?;
        self.hosted |= 1 << bit;
        Some(teams[bit])
    }
}

impl State {
    /// An encounter's battle, or a sequence's first, with nobody in it yet.
    pub fn opening(rules: &RuleTables, encounter: EncounterId, seed: Option<u64>) -> Self {
        match rules.sequence(encounter) {
            Some(sequence) => Journey { sequence: encounter, place: 0, seed, hosted: 0 }.state(sequence),
            None => Self { encounter, ..seed.map_or_else(Self::default, Self::seeded) },
        }
    }

    /// The encounter that was asked for: its sequence, if it is part of one.
    pub fn whole_encounter(&self) -> EncounterId {
        self.journey.map_or(self.encounter, |journey| journey.sequence)
    }

    pub fn sequence<'r>(&self, rules: &'r RuleTables) -> Option<(Journey, &'r Sequence)> {
        self.journey.and_then(|journey| Some((journey, rules.sequence(journey.sequence)?)))
    }

    /// Whether the battle has ended in a way that lets the travellers go on.
    pub fn is_passed(&self, sequence: &Sequence) -> bool {
        matches!(self.course.verdict, Some(Verdict::Victory(team)) if self.teams[team].id == sequence.team)
            || self.course.ending.is_some_and(|name| sequence.goes_on_after.contains(&name))
    }

    /// The next battle with nobody in it yet, if the sequence goes on. Events keep counting, and the host's clock
    /// keeps its settings.
    pub fn following(&self, rules: &RuleTables) -> Option<Self> {
        let (journey, sequence) = self.sequence(rules)?;
        let next = Journey { place: journey.place + 1, ..journey };
        let real_time = RealTime { unspent: 0, progress: 0, ..self.real_time };
        (usize::from(next.place) < sequence.battles.len() && self.is_passed(sequence)).then(|| Self {
            events: self.events,
            ais: self.ais.clone(),
            real_time,
            ..next.state(sequence)
        })
    }
}
