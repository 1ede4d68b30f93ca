//! What some battles added up to. Merging is exact, so neither threads nor their order can change a figure.

use std::collections::BTreeMap;

use super::{Played, remains::Remains, runs::RunTotals};
use crate::{
    battle::{Tally, Verdict},
    diagnostic::Diagnostic,
    ids::Word,
};

/// How many battles were of some kind, and the lowest seed among them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Group {
    pub count: u64,
    pub seed: Option<u64>,
}

impl Group {
    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.seed = self.seed.into_iter().chain(other.seed).min();
    }
}

/// The sums of some battles of one [`Simulation`](super::Simulation).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Totals {
    /// By team.
    pub(super) wins: BTreeMap<u8, u64>,
    pub(super) draws: u64,
    pub(super) stalemates: Group,
    pub(super) faults: Group,
    /// That of the lowest seed.
    pub(super) fault: Option<Diagnostic>,
    /// By turns.
    pub(super) lengths: BTreeMap<u32, Group>,
    /// By rounds, which are 0 under the other schedulers.
    pub(super) rounds: BTreeMap<u32, Group>,
    pub(super) endings: BTreeMap<Word, u64>,
    pub(super) tally: Tally,
    pub(super) remains: Remains,
    pub(super) runs: RunTotals,
}

impl Totals {
    pub(super) fn add(&mut self, seed: u64, played: Played, fault: Option<Diagnostic>) {
        let one = Group { count: 1, seed: Some(seed) };
        self.lengths.entry(played.turns).or_default().merge(one);
        self.rounds.entry(played.rounds).or_default().merge(one);
        match played.verdict {
            Some(Verdict::Victory(team)) => *self.wins.entry(team.0).or_default() += 1,
            Some(Verdict::Draw) => self.draws += 1,
            Some(Verdict::Stalemate) => self.stalemates.merge(one),
            None => self.add_faults(one, fault),
        }
    }

    fn add_faults(&mut self, faults: Group, first: Option<Diagnostic>) {
        self.faults.merge(faults);
        if self.faults.seed == faults.seed {
            self.fault = first;
        }
    }

    /// Adds other battles of the same simulation.
    pub fn merge(&mut self, other: Self) {
        other.wins.into_iter().for_each(|(team, wins)| *self.wins.entry(team).or_default() += wins);
        other.lengths.into_iter().for_each(|(turns, group)| self.lengths.entry(turns).or_default().merge(group));
        other.rounds.into_iter().for_each(|(rounds, group)| self.rounds.entry(rounds).or_default().merge(group));
        other.endings.into_iter().for_each(|(name, count)| *self.endings.entry(name).or_default() += count);
        self.remains.merge(other.remains);
        self.runs.merge(other.runs);
        self.draws += other.draws;
        self.stalemates.merge(other.stalemates);
        self.add_faults(other.faults, other.fault);
        self.tally.merge(other.tally);
    }

    /// How many battles were played, or runs through a sequence.
    pub fn battles(&self) -> u64 {
        self.lengths.values().map(|group| group.count).sum()
    }
}
