//! Totals as named figures. Nothing here depends on time or threads.

use std::{collections::BTreeMap, ops::Range};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Estimate, Measures, PoolsLeft, SequenceFigures, Simulation, Totals, interval::ratio, totals::Group};
use crate::{
    battle::{HealthTotals, Tally, UnitTotals, ai_of_team, unit_key},
    diagnostic::Diagnostic,
    ids::EncounterId,
    rules::{Kind, Placement, RuleTables, SchedulerKind},
    spec::Ai,
};

/// What a simulation found. Amounts are means for one battle, and count HP that really moved.
/// For a sequence a whole run counts as one battle, which is won by whoever wins the last that it comes to.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Statistics {
    /// The encounter's id.
    pub encounter: String,
    /// By team, the AI that played it.
    pub ai: IndexMap<String, Ai>,
    /// Battles played.
    pub battles: u64,
    /// Battles won, by team.
    pub wins: IndexMap<String, u64>,
    /// Battles that ended with no winner.
    pub draws: u64,
    /// Battles that could not end.
    pub stalemates: u64,
    /// Battles in which a script failed; each stopped there.
    pub faults: u64,
    /// Wins by team, as a percentage of the battles won or drawn; none if there were none.
    pub win_percent: IndexMap<String, Option<Estimate>>,
    /// Turns begun.
    pub mean_turns: f64,
    /// The spread of battle length.
    pub turns: Lengths,
    /// Seeds that reopen notable battles.
    pub seeds: Seeds,
    /// The fault of `seeds.fault`.
    pub first_fault: Option<Diagnostic>,
    /// By unit; summons are counted together by kind, as `KIND+`.
    pub units: IndexMap<String, UnitFigures>,
    /// By skill, for those that were used.
    pub skills: IndexMap<String, SkillFigures>,
    /// By effect, for those that were applied or did anything.
    pub effects: IndexMap<String, EffectFigures>,
    /// The spread of battle length in rounds, under that scheduler.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<Lengths>,
    /// Battles that a script ended, by the rules' `outcomes`. Each battle of a sequence counts.
    pub endings: IndexMap<String, u64>,
    /// What pools held at the end, by unit or `team:ID`. Summons are left out, and in a sequence all but the travellers.
    pub pools_left: PoolsLeft,
    /// The pack's `measures` at the end, by team; in a sequence, for the travellers.
    pub measures: Measures,
    /// For a sequence, its clear rate and each of its battles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sequence: Option<SequenceFigures>,
}

/// The spread of battle length, in turns or rounds.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Lengths {
    /// The mean, with its interval.
    pub mean: Estimate,
    /// The shortest battle.
    pub min: u32,
    /// One battle in ten is this short.
    pub p10: u32,
    /// The median.
    pub median: u32,
    /// Nine battles in ten are no longer.
    pub p90: u32,
    /// The longest battle.
    pub max: u32,
    /// Each length that occurred, with its number of battles.
    pub histogram: Vec<(u32, u64)>,
}

/// One bar of a histogram of battle length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Bin {
    /// The fewest turns that it counts.
    pub min: u32,
    /// The most.
    pub max: u32,
    /// Battles of those lengths.
    pub battles: u64,
}

impl Lengths {
    fn of(lengths: &BTreeMap<u32, Group>) -> Self {
        let moment = |power| -> i128 {
            lengths.iter().map(|(&length, group)| i128::from(length).pow(power) * i128::from(group.count)).sum()
        };
        let mean = Estimate::mean(moment(1), moment(2), moment(0) as u64);
        let [min, p10, median, p90, max] = [0, 10, 50, 90, 100].map(|percent| percentile(lengths, percent).0);
        let histogram = lengths.iter().map(|(&length, group)| (length, group.count)).collect();
        Self { mean, min, p10, median, p90, max, histogram }
    }

    /// Covers `turns` with at most `most` bins of one width, empty ones included.
    pub fn bins(&self, turns: Range<u32>, most: usize) -> Vec<Bin> {
        let width = turns.len().div_ceil(most.max(1)).max(1);
        let bin = |min: u32| {
            let max = min.saturating_add(width as u32 - 1);
            let within = self.histogram.iter().filter(|(length, _)| (min..=max).contains(length));
            Bin { min, max, battles: within.map(|(_, battles)| battles).sum() }
        };
        turns.step_by(width).map(bin).collect()
    }
}

/// For each kind of battle, the lowest seed that gave one.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Seeds {
    /// The shortest battle.
    pub shortest: Option<u64>,
    /// A battle of median length.
    pub median: Option<u64>,
    /// The longest battle.
    pub longest: Option<u64>,
    /// A stalemate.
    pub stalemate: Option<u64>,
    /// A script fault.
    pub fault: Option<u64>,
}

/// One unit's means for a battle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnitFigures {
    /// Its name for players.
    pub name: String,
    /// Its team; none for summons.
    pub team: Option<String>,
    /// HP that it and its effects took from other teams.
    pub damage: f64,
    /// HP that it and its effects gave to its own team.
    pub healing: f64,
    /// HP that it and its effects took from its own team, costs included.
    pub own_side_damage: f64,
    /// HP that it and its effects gave to other teams.
    pub foe_healing: f64,
    /// HP that it lost.
    pub damage_taken: f64,
    /// HP that it regained.
    pub healing_taken: f64,
    /// Its turns.
    pub turns: f64,
    /// Times that it was knocked out.
    pub knock_outs: f64,
}

/// One skill's means for a battle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SkillFigures {
    /// Its name for players.
    pub name: String,
    /// Times used.
    pub uses: f64,
    /// HP that it took from other teams than its user's; that of the effects it applies is under those.
    pub damage: f64,
    /// HP that it gave to its user's team.
    pub healing: f64,
    /// HP that it took from its user's team, costs included.
    pub own_side_damage: f64,
    /// HP that it gave to other teams.
    pub foe_healing: f64,
}

/// One effect's means for a battle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EffectFigures {
    /// Its name for players.
    pub name: String,
    /// Times that it landed.
    pub applications: f64,
    /// The percentage of all units' living time that they spent under it.
    pub uptime_percent: f64,
    /// The same percentage for each unit that spent any time under it.
    pub uptime_by_unit: IndexMap<String, f64>,
    /// HP that it took, except from its source's team.
    pub damage: f64,
    /// HP that it gave, except to its source's foes.
    pub healing: f64,
    /// HP that it took from its source's team.
    pub own_side_damage: f64,
    /// HP that it gave to its source's foes.
    pub foe_healing: f64,
    /// Damage that it reduced, absorbed or cancelled in the damage hooks.
    pub damage_prevented: f64,
    /// Turns that it made a unit skip, and runs of turn checks that it denied.
    pub turns_denied: f64,
}

/// The shortest length that this percentage of battles do not exceed.
fn percentile(lengths: &BTreeMap<u32, Group>, percent: u64) -> (u32, Group) {
    let battles: u64 = lengths.values().map(|group| group.count).sum();
    let (wanted, mut seen) = ((battles * percent).div_ceil(100), 0);
    let reached = lengths.iter().find(|(_, group)| {
        seen += group.count;
        seen >= wanted
    });
    reached.map(|(&turns, &group)| (turns, group)).unwrap_or_default()
}

/// The ids of the units that an encounter lists.
pub(super) fn listed_ids(rules: &RuleTables, encounter: EncounterId) -> impl Iterator<Item = String> {
    let mut counts = hashbrown::HashMap::new();
    rules.encounters[encounter].units.iter().map(move |unit| {
        let ordinal = counts.entry(unit.template).and_modify(|count| *count += 1).or_insert(1);
        unit_key(rules, unit.template, *ordinal)
    })
}

/// Damage, healing, damage to the own side and healing of foes.
fn by_side(dealt: HealthTotals, astray: HealthTotals) -> [i64; 4] {
    [dealt.damage - astray.damage, dealt.healing - astray.healing, astray.damage, astray.healing]
}

impl Simulation {
    /// Turns totals from this simulation into figures.
    #[must_use]
    pub fn report(&self, totals: &Totals) -> Statistics {
        let (rules, battles) = (&self.rules.0, totals.battles());
        let encounter = &rules.encounters[self.encounter];
        let wins_of = |team: usize| totals.wins.get(&(team as u8)).copied().unwrap_or(0);
        let wins: IndexMap<_, _> =
            encounter.teams.iter().enumerate().map(|(team, &id)| (rules.text(id), wins_of(team))).collect();
        let decided = wins.values().sum::<u64>() + totals.draws;
        let turns = Lengths::of(&totals.lengths);
        let seed = |percent| percentile(&totals.lengths, percent).1.seed;
        let ending = |name: &str| rules.words.find(name).and_then(|word| totals.endings.get(&word)).copied();
        let per_battle = |total: i64| ratio(total as f64, battles as f64);
        Statistics {
            encounter: rules.text(encounter.id),
            ai: encounter.teams.iter().map(|&team| (rules.text(team), ai_of_team(&self.ais, team))).collect(),
            battles,
            win_percent: wins.iter().map(|(team, &wins)| (team.clone(), Estimate::percent(wins, decided))).collect(),
            wins,
            draws: totals.draws,
            stalemates: totals.stalemates.count,
            faults: totals.faults.count,
            mean_turns: turns.mean.value,
            turns,
            seeds: Seeds {
                shortest: seed(0),
                median: seed(50),
                longest: seed(100),
                stalemate: totals.stalemates.seed,
                fault: totals.faults.seed,
            },
            first_fault: totals.fault.clone(),
            units: self.unit_figures(&totals.tally, per_battle),
            skills: self.skill_figures(&totals.tally, per_battle),
            effects: self.effect_figures(&totals.tally, per_battle),
            rounds: (rules.scheduler.kind == SchedulerKind::Rounds).then(|| Lengths::of(&totals.rounds)),
            endings: rules.words.all(Kind::Outcome).map(|name| (name.to_owned(), ending(name).unwrap_or(0))).collect(),
            pools_left: totals.remains.pools_left(rules, self.encounter),
            measures: totals.remains.measures(rules, self.encounter),
            sequence: self.sequence_figures(&totals.runs, decided),
        }
    }

    /// The encounter's units, and the kinds that were summoned, each with its row and id.
    fn units<'a>(&self, tally: &'a Tally) -> Vec<(usize, String, &'a UnitTotals)> {
        let (rules, listed) = (&self.rules.0, listed_ids(&self.rules.0, self.encounter).collect::<Vec<_>>());
        let summoned = |row: usize| format!("{}+", rules.text(rules.templates[row - listed.len()].id));
        let id = |row: usize| listed.get(row).cloned().unwrap_or_else(|| summoned(row));
        let rows = tally.units.iter().enumerate();
        let seen = rows.filter(|&(row, totals)| row < listed.len() || *totals != Default::default());
        seen.map(|(row, totals)| (row, id(row), totals)).collect()
    }

    fn unit_figures(&self, tally: &Tally, per_battle: impl Fn(i64) -> f64) -> IndexMap<String, UnitFigures> {
        let (rules, encounter) = (&self.rules.0, &self.rules.0.encounters[self.encounter]);
        let figures = self.units(tally).into_iter().map(|(row, id, totals)| {
            let (name, team) = match encounter.units.get(row) {
                Some(Placement { team, own, .. }) => (
                    own.as_ref().and_then(|own| own.name.clone()).unwrap_or_else(|| self.rules.holder_name(&id)),
                    Some(rules.text(encounter.teams[*team])),
                ),
                None => (format!("{} (summoned)", rules.templates[row - encounter.units.len()].name), None),
            };
            let [damage, healing, own_side_damage, foe_healing] = by_side(totals.dealt, totals.astray).map(&per_battle);
            let figures = UnitFigures {
                name,
                team,
                damage,
                healing,
                own_side_damage,
                foe_healing,
                damage_taken: per_battle(totals.taken.damage),
                healing_taken: per_battle(totals.taken.healing),
                turns: per_battle(totals.turns),
                knock_outs: per_battle(totals.falls),
            };
            (id, figures)
        });
        figures.collect()
    }

    fn skill_figures(&self, tally: &Tally, per_battle: impl Fn(i64) -> f64) -> IndexMap<String, SkillFigures> {
        let used = self.rules.0.skills.iter().zip(&tally.skills).filter(|(_, totals)| totals.uses > 0);
        let figures = used.map(|(skill, totals)| {
            let (name, uses) = (skill.name.clone(), per_battle(totals.uses));
            let [damage, healing, own_side_damage, foe_healing] = by_side(totals.dealt, totals.astray).map(&per_battle);
            (self.rules.0.text(skill.id), SkillFigures { name, uses, damage, healing, own_side_damage, foe_healing })
        });
        figures.collect()
    }

    fn effect_figures(&self, tally: &Tally, per_battle: impl Fn(i64) -> f64) -> IndexMap<String, EffectFigures> {
        let units = self.units(tally);
        let presence: i64 = units.iter().map(|(.., unit)| unit.presence).sum();
        let percent = |part: i64, whole: i64| ratio(100.0 * part as f64, whole as f64);
        let effects = self.rules.0.effects.iter().zip(&tally.effects).enumerate();
        let figures = effects.filter_map(|(index, (effect, totals))| {
            let under = units.iter().filter_map(|(_, id, unit)| Some((id, *unit.under.get(index)?, unit.presence)));
            let under: Vec<_> = under.filter(|&(_, quanta, _)| quanta > 0).collect();
            if under.is_empty() && *totals == Default::default() {
                return None;
            }
            let [damage, healing, own_side_damage, foe_healing] = by_side(totals.dealt, totals.astray).map(&per_battle);
            let figures = EffectFigures {
                name: effect.name.clone(),
                applications: per_battle(totals.applications),
                uptime_percent: percent(under.iter().map(|(_, quanta, _)| quanta).sum(), presence),
                uptime_by_unit: under.iter().map(|&(id, quanta, alive)| (id.clone(), percent(quanta, alive))).collect(),
                damage,
                healing,
                own_side_damage,
                foe_healing,
                damage_prevented: ratio(per_battle(totals.prevented), 1000.0),
                turns_denied: per_battle(totals.turns_denied),
            };
            Some((self.rules.0.text(effect.id), figures))
        });
        figures.collect()
    }
}
