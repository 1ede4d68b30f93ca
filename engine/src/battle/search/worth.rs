//! What a position is worth to a team: who stands how well, and what has been learnt of everything else.

use std::sync::Arc;

use crate::{
    battle::{Runner, Verdict, Why},
    ids::{Holder, PoolId, TeamId, UnitId},
    rules::{Lesson, RuleTables},
};

/// Worth is in points. A whole team at full health is this many.
const TEAM: f64 = 100.0;
const VICTORY: f64 = 50.0;
/// A summon counts as this much of a member.
const SUMMON: f64 = 0.3;
/// Features of each kind of unit besides its pools: that it lives, and the root of its share of HP.
const LIFE_FEATURES: usize = 2;

/// How a position's features are numbered. After a constant come one side's and then the other's: those of each kind of
/// unit, then each effect and its stacks, then the team's pools.
#[derive(Clone, Copy)]
struct Features {
    of_unit: usize,
    effects: usize,
    stock: usize,
    of_side: usize,
}

impl Features {
    #[inline]
    fn of(rules: &RuleTables) -> Self {
        let of_unit = LIFE_FEATURES + rules.pools.len();
        let effects = rules.templates.len() * of_unit;
        let stock = effects + 2 * rules.effects.len();
        Self { of_unit, effects, stock, of_side: stock + rules.team_pools.len() }
    }

    /// Those of the first side's pools, but for HP.
    fn spendable(self, rules: &RuleTables) -> impl Iterator<Item = usize> {
        let pools = (0..rules.pools.len()).filter(|&pool| PoolId::from(pool) != PoolId::HP);
        let of_units = pools.flat_map(move |pool| (1 + LIFE_FEATURES + pool..=self.effects).step_by(self.of_unit));
        of_units.chain(1 + self.stock..=self.of_side)
    }
}

impl Runner<'_> {
    /// From 0 to 1. A pool with no maximum levels off.
    fn share_of_pool(&mut self, unit: UnitId, pool: PoolId) -> f64 {
        let held = self.state.stored(unit, pool).max(0) as f64;
        (held / self.pool_max(unit, pool).map_or(held + 20.0, |max| max.max(1) as f64)).min(1.0)
    }

    /// The team's standing less its foes'. The root makes a last few HP count for most, so that it is better to fell one
    /// foe than to scratch two. `note` is given each other feature of the position, by number.
    #[inline(always)]
    pub(super) fn standing(&mut self, team: TeamId, mut note: impl FnMut(usize, f64)) -> f64 {
        let (rules, Features { of_unit, effects, stock, of_side }) = (self.rules, Features::of(self.rules));
        let side_of = |other: TeamId| 1 + usize::from(other != team) * of_side;
        let (mut members, mut health) = ([0.0_f64; 2], [0.0; 2]);
        note(0, 1.0);
        for id in self.state.unit_ids() {
            let unit = &self.state.units[id];
            let (side, is_foe, is_member) =
                (side_of(unit.team), usize::from(unit.team != team), unit.summoner.is_none());
            let first = side + unit.template.0 as usize * of_unit;
            members[is_foe] += f64::from(is_member);
            if !unit.lives() {
                continue;
            }
            for instance in unit.derived.held.iter().map(|&slot| &self.state.instances[slot]) {
                let first = side + effects + 2 * instance.effect.0 as usize;
                note(first, 1.0);
                if instance.stacks > 1 {
                    note(first + 1, f64::from(instance.stacks.min(20) - 1) / 4.0);
                }
            }
            let root = self.share_of_pool(id, PoolId::HP).sqrt();
            health[is_foe] += root * if is_member { 1.0 } else { SUMMON };
            note(first, 1.0);
            note(first + 1, root);
            for pool in (0..rules.pools.len()).map(PoolId::from).filter(|&pool| pool != PoolId::CTR) {
                note(first + LIFE_FEATURES + usize::from(pool.0), self.share_of_pool(id, pool));
            }
        }
        for instance in self.state.derived.shared_held.iter().map(|&slot| &self.state.instances[slot]) {
            let side = side_of(if let Holder::Team(owner) | Holder::Position(owner, _) = instance.holder {
                owner
            } else {
                team
            });
            note(side + effects + 2 * instance.effect.0 as usize, f64::from(instance.stacks.min(5)));
        }
        for (owner, pools) in self.state.team_ids().zip(self.state.stock.iter()) {
            for (pool, &held) in pools.iter().enumerate() {
                note(side_of(owner) + stock + pool, held.clamp(0, 20) as f64 / 4.0);
            }
        }
        TEAM * (health[0] / members[0].max(1.0) - health[1] / members[1].max(1.0))
    }

    /// What the battle's end adds, if it has ended.
    pub(super) fn result(&self, team: TeamId) -> f64 {
        match self.state.course.verdict {
            None => 0.0,
            Some(Verdict::Victory(winner)) if winner == team => VICTORY,
            Some(_) => -VICTORY,
        }
    }
}

/// Judges positions for one unit.
pub struct Judge {
    unit: UnitId,
    team: TeamId,
    pub lesson: Arc<Lesson>,
    /// By feature, the most that its team's pools are worth in a later battle of its sequence.
    later: Vec<f64>,
}

fn weight(weights: &[f64], feature: usize) -> f64 {
    weights.get(feature).copied().unwrap_or(0.0)
}

impl Judge {
    pub fn new(runner: &Runner, unit: UnitId) -> Self {
        let (rules, team) = (runner.rules, runner.state.units[unit].team);
        let (name, mut later) = (runner.state.teams[team].id, Vec::new());
        let sequence = runner.state.sequence(rules).filter(|(_, sequence)| sequence.team == name);
        for &encounter in
            sequence.iter().flat_map(|(journey, all)| &all.battles[usize::from(journey.place) + 1..]).flatten()
        {
            let lesson = runner.lesson(encounter, name);
            later.resize(Features::of(rules).of_side + 1, 0.0_f64);
            for feature in Features::of(rules).spendable(rules) {
                later[feature] = later[feature].max(weight(&lesson.weights, feature));
            }
        }
        Self { unit, team, lesson: runner.lesson(runner.state.encounter, name), later }
    }

    fn learnt_worth(&self, runner: &mut Runner) -> f64 {
        let mut learnt = 0.0;
        let weigh = |feature, amount: f64| {
            learnt += (weight(&self.lesson.weights, feature) + weight(&self.later, feature)) * amount
        };
        runner.standing(self.team, weigh) + learnt
    }

    /// Whether the battle is as good as won, so that less thought will do.
    pub fn is_clear(&self, runner: &mut Runner) -> bool {
        self.later.is_empty() && self.learnt_worth(runner) > 0.5 * self.lesson.spread
    }

    pub fn worth(&self, runner: &mut Runner) -> f64 {
        let unit = runner.state.units.get(usize::from(self.unit.0));
        match unit.and_then(|unit| runner.rules.templates[unit.template].score) {
            Some(score) => runner.calculate_program(score, self.unit, self.unit, &mut Why(None)).unwrap_or(0.0),
            None => self.learnt_worth(runner) + runner.result(self.team),
        }
    }
}
