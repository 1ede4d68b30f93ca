//! What a command would do.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::survey::{Findings, Run};
use crate::{
    battle::{Mark, State},
    error::Error,
    host::{Battle, Command},
    ids::{Holder, PoolId, UnitId},
    log::{Event, LogLevel},
};

/// What a command would do, with the reactions to it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Preview {
    /// The units whose HP changes in the typical result, or can change by a hit, in roster order.
    pub changes: Vec<HpPreview>,
    /// The other units whose HP can change, such as a user who may stumble.
    pub unlikely_changes: Vec<HpPreview>,
    /// What can happen to whom: the field, teams and positions first, then units in roster order.
    pub chances: Vec<Chances>,
    /// The typical result, explained: the likelier side of each chance, the middle of each roll and variance,
    /// and the first choice of each pick.
    pub events: Vec<Event>,
    /// Set if this is an estimate, because the dice can fall in too many ways to try them all. The chances are then
    /// shares of this many runs, and a rare result may lie outside a range.
    pub samples: Option<u32>,
}

/// One unit's change in HP; a loss is negative.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HpPreview {
    /// The unit's id.
    pub unit: String,
    /// The end of the range that is nearer to no change.
    pub low: i64,
    /// In the typical result.
    pub typical: i64,
    /// The other end of the range.
    pub high: i64,
}

/// The chances, in percent, that things happen to one holder at least once. Only 0 is never, and only 100 is always.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Chances {
    /// A unit's id; or for effects alone, `field`, `team:ID` or `position:TEAM:RANK`.
    pub holder: String,
    /// A hit lands on it.
    pub hit: f64,
    /// A critical hit lands on it.
    pub critical: f64,
    /// It is knocked out, and is still down after the reactions.
    pub knock_out: f64,
    /// An effect lands on it, by the effect's id.
    pub effects: IndexMap<String, f64>,
    /// The `low` and `high` of its change in HP, in the results in which it is hit.
    pub hp_if_hit: Option<[i64; 2]>,
}

fn hp(state: &State, unit: UnitId) -> i64 {
    state.units[unit].pools[usize::from(PoolId::HP.0)]
}

fn mildest_first([least, most]: [i64; 2]) -> [i64; 2] {
    if least.abs() > most.abs() { [most, least] } else { [least, most] }
}

impl Battle {
    /// What a command would do, reactions included. The unit need not be pending. A charge lands at once, as does the
    /// one under way if the command is the unit's `intent`.
    pub fn preview(&self, command: &Command) -> Result<Preview, Error> {
        let (user, plan) = self.imagine(|runner| {
            let charging =
                runner.state.find_unit(runner.rules, &command.unit).ok().filter(|&unit| {
                    runner.charging(unit).is_some_and(|(_, plan)| runner.command(unit, plan) == *command)
                });
            charging.map_or_else(
                || runner.legal_plan(command).map(|(user, plan)| (user, Some(plan))),
                |user| Ok((user, None)),
            )
        })?;
        let (before, mut events) = (self.state.shown(), None);
        let mut if_hit = vec![None::<[i64; 2]>; before.units.len()];
        let findings = self.survey(|runner| {
            runner.scratch.session.level = if events.is_none() { LogLevel::Explained } else { LogLevel::Off };
            let was_charging = runner.charging(user).is_some();
            if let Some(plan) = &plan {
                runner.follow_plan(user, plan);
                runner.conclude();
            }
            if !was_charging || plan.is_none() {
                runner.land_early(user);
            }
            events.get_or_insert_with(|| std::mem::take(&mut runner.scratch.session.events));
            let values: Vec<_> = before.unit_ids().map(|unit| hp(&runner.state, unit) - hp(before, unit)).collect();
            for unit in before.unit_ids() {
                // A unit may leave the battle as it falls.
                let down = !runner.state.lives(unit) && hp(&runner.state, unit) == 0;
                if down && before.lives(unit) {
                    runner.mark(Holder::Unit(unit), Mark::KnockOut);
                }
            }
            for &(holder, mark) in runner.trial().map_or(&[][..], |trial| &trial.marks) {
                if let (Some(unit), Mark::Hit) = (holder.unit().filter(|&unit| self.has(unit)), mark) {
                    let [least, most] = if_hit[unit].unwrap_or([values[unit]; 2]);
                    if_hit[unit] = Some([least.min(values[unit]), most.max(values[unit])]);
                }
            }
            Run { values, effort: runner.scratch.steps }
        });
        let expected = |&unit: &UnitId| findings.typical[unit] != 0 || if_hit[unit].is_some();
        let (changed, unlikely): (Vec<_>, _) =
            before.unit_ids().filter(|&unit| findings.ranges[unit] != [0, 0]).partition(expected);
        Ok(Preview {
            changes: self.changes(&changed, &findings),
            unlikely_changes: self.changes(&unlikely, &findings),
            chances: self.chances(&findings, &if_hit),
            events: events.unwrap_or_default(),
            samples: findings.samples,
        })
    }

    /// A summon that a command would bring has no id yet.
    fn has(&self, unit: UnitId) -> bool {
        usize::from(unit.0) < self.state.shown().units.len()
    }

    fn changes(&self, units: &[UnitId], findings: &Findings) -> Vec<HpPreview> {
        let describe = |unit: UnitId| {
            let [low, high] = mildest_first(findings.ranges[unit]);
            HpPreview { unit: self.state.shown().key(&self.rules.0, unit), low, typical: findings.typical[unit], high }
        };
        units.iter().copied().map(describe).collect()
    }

    fn chances(&self, findings: &Findings, if_hit: &[Option<[i64; 2]>]) -> Vec<Chances> {
        let rules = &*self.rules.0;
        let known = findings.chances.iter().filter(|((holder, _), _)| holder.unit().is_none_or(|unit| self.has(unit)));
        let known: Vec<_> = known.map(|(&(holder, mark), &percent)| (holder, mark, percent)).collect();
        let describe = |marks: &[(Holder, Mark, f64)]| {
            let holder = marks[0].0;
            let mut chances = Chances {
                holder: self.state.shown().holder_key(rules, holder),
                hp_if_hit: holder.unit().and_then(|unit| if_hit[usize::from(unit.0)]).map(mildest_first),
                ..Default::default()
            };
            for &(_, mark, percent) in marks {
                match mark {
                    Mark::Hit => chances.hit = percent,
                    Mark::Critical => chances.critical = percent,
                    Mark::KnockOut => chances.knock_out = percent,
                    Mark::Effect(effect) => _ = chances.effects.insert(rules.text(rules.effects[effect].id), percent),
                }
            }
            chances
        };
        known.chunk_by(|a, b| a.0 == b.0).map(describe).collect()
    }
}
