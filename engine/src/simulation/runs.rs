//! Runs through a sequence: playing one, and where many ended.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Estimate, Measures, Played, PoolsLeft, Simulation, Totals, interval::ratio, remains::Remains, totals::Group,
};
use crate::{
    battle::{Runner, Verdict},
    diagnostic::Diagnostic,
    ids::EncounterId,
    rules::Sequence,
    save::Party,
};

/// How the runs through a sequence went.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SequenceFigures {
    /// The team that travels.
    pub team: String,
    /// Runs that got through the last battle.
    pub clears: u64,
    /// Those, as a percentage of the runs with no stalemate or script fault; none if there were none.
    pub clear_percent: Option<Estimate>,
    /// By the battle's number, from 1.
    pub battles: IndexMap<u32, StageFigures>,
}

/// One battle of a sequence.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StageFigures {
    /// Whichever encounter was drawn.
    #[serde(flatten)]
    pub all: DrawFigures,
    /// By the encounter that was drawn.
    pub encounters: IndexMap<String, DrawFigures>,
    /// What the travellers had left, in the runs that got through it, before the effects of `between`.
    pub pools_left: PoolsLeft,
    /// The pack's measures of the travellers, at the same point.
    pub measures: Measures,
}

/// The runs that came to one battle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DrawFigures {
    /// How many came to it.
    pub reached: u64,
    /// How many did not get through it, stalemates and script faults included.
    pub ended: u64,
    /// Those, as a percentage of the runs that came to it.
    pub ended_percent: f64,
    /// Turns begun in it.
    pub mean_turns: f64,
    /// The lowest seed of a run that ended there.
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct DrawTotals {
    reached: u64,
    turns: u64,
    ended: Group,
}

impl DrawTotals {
    fn merge(&mut self, other: Self) {
        self.reached += other.reached;
        self.turns += other.turns;
        self.ended.merge(other.ended);
    }

    fn figures(self) -> DrawFigures {
        DrawFigures {
            reached: self.reached,
            ended: self.ended.count,
            ended_percent: ratio(100.0 * self.ended.count as f64, self.reached as f64),
            mean_turns: ratio(self.turns as f64, self.reached as f64),
            seed: self.ended.seed,
        }
    }
}

/// Keyed by a battle's place in the sequence.
#[derive(Clone, Debug, Default)]
pub struct RunTotals {
    clears: u64,
    draws: BTreeMap<(u16, EncounterId), DrawTotals>,
    remains: BTreeMap<u16, Remains>,
}

impl RunTotals {
    pub fn merge(&mut self, other: Self) {
        self.clears += other.clears;
        other.draws.into_iter().for_each(|(draw, totals)| self.draws.entry(draw).or_default().merge(totals));
        other.remains.into_iter().for_each(|(place, remains)| self.remains.entry(place).or_default().merge(remains));
    }
}

impl Simulation {
    /// Plays on from a battle that has been set up, until the run ends. Its verdict is that of its last battle.
    #[inline(never)]
    pub(super) fn play_run(&self, runner: &mut Runner, sequence: &Sequence, seed: u64, totals: &mut Totals) -> Played {
        let (rules, mut turns, mut rounds) = (runner.rules, 0_u32, 0_u32);
        loop {
            super::finish_battle(runner, totals);
            let place = runner.state.journey.map_or(0, |journey| journey.place);
            turns = turns.saturating_add(runner.state.course.turns);
            rounds = rounds.saturating_add(runner.state.course.round);
            if runner.state.is_passed(sequence) {
                totals.runs.remains.entry(place).or_insert_with(|| Remains::new(rules, self.encounter)).add(runner);
            }
            let next = runner.state.following(rules).filter(|_| !runner.scratch.faulted);
            if next.is_none() {
                totals.remains.add(runner);
            }
            let passed = runner.state.is_passed(sequence) && !runner.scratch.faulted;
            let ended = if passed { Group::default() } else { Group { count: 1, seed: Some(seed) } };
            let battle = DrawTotals { reached: 1, turns: runner.state.course.turns.into(), ended };
            totals.runs.draws.entry((place, runner.state.encounter)).or_default().merge(battle);
            let Some(next) = next else {
                let verdict = runner.state.course.verdict.filter(|_| !runner.scratch.faulted);
                let cleared = verdict.filter(|&verdict| verdict != Verdict::Stalemate).map(|_| passed);
                totals.runs.clears += u64::from(passed);
                return Played {
                    verdict: verdict.map(|verdict| self.among_all(runner, verdict)),
                    turns,
                    rounds,
                    cleared,
                };
            };
            let party = Party::travelling(rules, &runner.state);
            runner.begin_chain();
            runner.state = next;
            runner.tally_start();
            if let Err(error) = party.and_then(|party| runner.arrive(&party)) {
                let problem = Diagnostic::error("bad-sequence", format!("battle {} cannot start: {error}", place + 2));
                runner.scratch.session.faults.push(problem);
                runner.scratch.faulted = true;
            }
        }
    }

    /// The verdict, with its winner numbered among the teams of the whole sequence.
    fn among_all(&self, runner: &Runner, verdict: Verdict) -> Verdict {
        let Verdict::Victory(team) = verdict else { return verdict };
        let teams = &runner.rules.encounters[self.encounter].teams;
        Verdict::Victory(teams.iter().position(|&id| id == runner.state.teams[team].id).unwrap_or_default().into())
    }

    /// `decided` runs had no stalemate or fault.
    pub(super) fn sequence_figures(&self, totals: &RunTotals, decided: u64) -> Option<SequenceFigures> {
        let (rules, sequence) = (&self.rules.0, self.rules.0.sequence(self.encounter)?);
        let stage = |(choices, place): (&Vec<EncounterId>, u16)| {
            let draws: IndexMap<_, _> =
                choices.iter().map(|&id| (id, totals.draws.get(&(place, id)).copied().unwrap_or_default())).collect();
            let mut all = DrawTotals::default();
            draws.values().for_each(|&draw| all.merge(draw));
            let remains = totals.remains.get(&place).cloned().unwrap_or_default();
            let figures = StageFigures {
                all: all.figures(),
                encounters: draws
                    .iter()
                    .map(|(&id, draw)| (rules.text(rules.encounters[id].id), draw.figures()))
                    .collect(),
                pools_left: remains.pools_left(rules, self.encounter),
                measures: remains.measures(rules, self.encounter),
            };
            (u32::from(place) + 1, figures)
        };
        Some(SequenceFigures {
            team: rules.text(sequence.team),
            clears: totals.clears,
            clear_percent: Estimate::percent(totals.clears, decided),
            battles: sequence.battles.iter().zip(0..).map(stage).collect(),
        })
    }
}
