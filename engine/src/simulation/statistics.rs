//! Totals as named figures. Nothing here depends on time or threads.

use std::ops::Range;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Estimate, Simulation, Totals, interval::ratio, totals::Group};
use crate::{
    battle::{HealthTotals, Tally, UnitTotals, unit_key},
    diagnostic::Diagnostic,
    rules::Placement,
};

/// What a simulation found. Amounts are means for one battle, and count HP that really moved.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Statistics {
    /// The encounter's id.
    pub encounter: String,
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
}

/// The spread of battle length, in turns.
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
fn percentile(totals: &Totals, percent: u64) -> (u32, Group) {
    let (wanted, mut seen) = ((totals.battles() * percent).div_ceil(100), 0);
    let reached = totals.lengths.iter().find(|(_, group)| {
        seen += group.count;
        seen >= wanted
    });
    reached.map(|(&turns, &group)| (turns, group)).unwrap_or_default()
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
        let moment = |power| {
            totals.lengths.iter().map(|(&turns, group)| i128::from(turns).pow(power) * i128::from(group.count)).sum()
        };
        let mean = Estimate::mean(moment(1), moment(2), battles);
        let [min, p10, median, p90, max] = [0, 10, 50, 90, 100].map(|percent| percentile(totals, percent));
        let histogram = totals.lengths.iter().map(|(&turns, group)| (turns, group.count)).collect();
        let per_battle = |total: i64| ratio(total as f64, battles as f64);
        Statistics {
            encounter: rules.text(encounter.id),
            battles,
            win_percent: wins.iter().map(|(team, &wins)| (team.clone(), Estimate::percent(wins, decided))).collect(),
            wins,
            draws: totals.draws,
            stalemates: totals.stalemates.count,
            faults: totals.faults.count,
            mean_turns: mean.value,
            turns: Lengths { mean, min: min.0, p10: p10.0, median: median.0, p90: p90.0, max: max.0, histogram },
            seeds: Seeds {
                shortest: min.1.seed,
                median: median.1.seed,
                longest: max.1.seed,
                stalemate: totals.stalemates.seed,
                fault: totals.faults.seed,
            },
            first_fault: totals.fault.clone(),
            units: self.unit_figures(&totals.tally, per_battle),
            skills: self.skill_figures(&totals.tally, per_battle),
            effects: self.effect_figures(&totals.tally, per_battle),
        }
    }

    /// The encounter's units, and the kinds that were summoned, each with its row and id.
    fn units<'a>(&self, tally: &'a Tally) -> Vec<(usize, String, &'a UnitTotals)> {
        let (rules, listed) = (&self.rules.0, &self.rules.0.encounters[self.encounter].units);
        let id = |row: usize| match listed.get(row) {
            Some(&Placement { template, .. }) => unit_key(
                rules,
                template,
                listed[..=row].iter().filter(|other| other.template == template).count() as u16,
            ),
            None => format!("{}+", rules.text(rules.templates[row - listed.len()].id)),
        };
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
