//! Two versions of an encounter on the same seeds. Pairing the battles takes shared luck out of the difference.

use std::ops::Range;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Estimate, Played, Simulation, Statistics, Totals};
use crate::{battle::Verdict, ids::TeamId};

/// Two simulations to be played on the same seeds.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The version to start from.
    pub before: Simulation,
    /// The changed version.
    pub after: Simulation,
}

/// The sums of some pairs of battles of one [`Comparison`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PairedTotals {
    before: Totals,
    after: Totals,
    /// Pairs in which both battles were won or drawn.
    decided: u64,
    /// Among those, by team: the wins gained and lost.
    swings: IndexMap<String, (u64, u64)>,
    /// Among those, the runs through a sequence, and the clears gained and lost.
    runs: u64,
    clears: (u64, u64),
    /// The sum of the differences in turns, and of their squares.
    turns: (i128, i128),
}

/// What a comparison found. A difference is `after` minus `before`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Difference {
    /// The first version's figures.
    pub before: Statistics,
    /// The changed version's.
    pub after: Statistics,
    /// The change in each team's win rate, in points, over the seeds that both versions won or drew.
    pub win_points: IndexMap<String, Option<Estimate>>,
    /// For a sequence, the same for its clear rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clear_points: Option<Estimate>,
    /// The change in mean turns.
    pub turns: Estimate,
}

impl Simulation {
    /// The winner's id, which is `None` for a draw; nothing if the battle was not decided.
    fn winner(&self, played: Played) -> Option<Option<&str>> {
        let name = |team: TeamId| self.rules.0.words.text(self.rules.0.encounters[self.encounter].teams[team]);
        match played.verdict? {
            Verdict::Victory(team) => Some(Some(name(team))),
            Verdict::Draw => Some(None),
            Verdict::Stalemate => None,
        }
    }
}

impl Comparison {
    /// Plays both versions for each seed.
    pub fn run(&self, seeds: Range<u64>) -> PairedTotals {
        let (mut first, mut paired) = (Vec::new(), PairedTotals::default());
        paired.before = self.before.run_watching(seeds.clone(), &mut None, |played| first.push(played));
        let mut first = first.into_iter();
        let after = self.after.run_watching(seeds, &mut None, |after| {
            let Some(before) = first.next() else { return };
            let change = i128::from(after.turns) - i128::from(before.turns);
            paired.turns = (paired.turns.0 + change, paired.turns.1 + change * change);
            if let Some((was, is)) = before.cleared.zip(after.cleared) {
                paired.runs += 1;
                paired.clears = (paired.clears.0 + u64::from(is && !was), paired.clears.1 + u64::from(was && !is));
            }
            let Some((was, is)) = self.before.winner(before).zip(self.after.winner(after)) else { return };
            paired.decided += 1;
            if was != is {
                is.into_iter().for_each(|team| paired.swings.entry(team.to_owned()).or_default().0 += 1);
                was.into_iter().for_each(|team| paired.swings.entry(team.to_owned()).or_default().1 += 1);
            }
        });
        PairedTotals { after, ..paired }
    }

    /// Turns totals from this comparison into figures.
    #[must_use]
    pub fn report(&self, totals: &PairedTotals) -> Difference {
        let (before, after) = (self.before.report(&totals.before), self.after.report(&totals.after));
        let points = |team: &String| {
            let (gained, lost) = totals.swings.get(team).copied().unwrap_or_default();
            (team.clone(), Estimate::paired_points(gained, lost, totals.decided))
        };
        let win_points = before.wins.keys().chain(after.wins.keys()).map(points).collect();
        let clear_points = Estimate::paired_points(totals.clears.0, totals.clears.1, totals.runs);
        Difference {
            win_points,
            clear_points,
            turns: Estimate::mean(totals.turns.0, totals.turns.1, before.battles),
            before,
            after,
        }
    }
}

impl PairedTotals {
    /// Adds other pairs of the same comparison.
    pub fn merge(&mut self, other: Self) {
        self.before.merge(other.before);
        self.after.merge(other.after);
        self.decided += other.decided;
        self.runs += other.runs;
        self.clears = (self.clears.0 + other.clears.0, self.clears.1 + other.clears.1);
        self.turns = (self.turns.0 + other.turns.0, self.turns.1 + other.turns.1);
        for (team, (gained, lost)) in other.swings {
            let swing = self.swings.entry(team).or_default();
            *swing = (swing.0 + gained, swing.1 + lost);
        }
    }
}
