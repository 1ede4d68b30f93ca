//! Learning what a position's features are worth, from battles that the written rules play.
//!
//! It fits how a battle ends, and not only who wins, so there is something to learn where one side always does. The fit
//! is of what standing alone leaves unexplained, so a unit or an effect that it never met is judged by standing.

use std::{collections::HashMap, sync::Arc};

use crate::{
    battle::{Control, Phase, Runner, State, Why},
    ids::{EncounterId, PoolId, TeamId, Word},
    rules::Lesson,
};

/// It plays this many battles, or fewer if they take this many steps.
const BATTLES: u64 = 1500;
const STEPS: u64 = 30_000_000;
/// One position in so many turns is looked at.
const STRIDE: u32 = 5;
/// The chance, in percent, that the command after it is a random one.
const EXPLORING: f64 = 40.0;
/// Each weight is pulled towards zero as if by this many positions.
const PULL: f64 = 300.0;
/// Any that come up later are left out.
const MOST_FEATURES: usize = 500;
const SWEEPS: usize = 200;
/// A battle is given up after this many turns.
const LONGEST: u32 = 600;

/// Least squares, as its normal equations.
#[derive(Default)]
struct Fit {
    columns: HashMap<usize, usize>,
    /// The lower triangle.
    products: Vec<Vec<f64>>,
    moments: Vec<f64>,
    squares: f64,
    rows: usize,
}

impl Fit {
    fn add(&mut self, features: &[(usize, f64)], target: f64) {
        let mut row = Vec::with_capacity(features.len());
        for &(feature, amount) in features {
            if self.columns.len() < MOST_FEATURES && !self.columns.contains_key(&feature) {
                self.columns.insert(feature, self.moments.len());
                self.moments.push(0.0);
                self.products.push(vec![0.0; self.moments.len()]);
            }
            row.extend(self.columns.get(&feature).map(|&column| (column, amount)));
        }
        row.sort_by_key(|&(column, _)| column);
        row.dedup_by(|later, first| {
            later.0 == first.0 && {
                first.1 += later.1;
                true
            }
        });
        for (place, &(column, amount)) in row.iter().enumerate() {
            self.moments[column] += amount * target;
            let products = &mut self.products[column];
            row[..=place].iter().for_each(|&(other, other_amount)| products[other] += amount * other_amount);
        }
        (self.squares, self.rows) = (self.squares + target * target, self.rows + 1);
    }

    /// The weights by feature, each pulled towards zero, and the spread of what they leave unexplained.
    fn solve(&self) -> (Vec<f64>, f64) {
        let size = self.moments.len();
        let product = |one: usize, other: usize| self.products[one.max(other)][one.min(other)];
        let mut solved = vec![0.0; size];
        for column in (0..SWEEPS).flat_map(|_| 0..size) {
            let fitted: f64 = solved.iter().enumerate().map(|(other, weight)| weight * product(column, other)).sum();
            solved[column] +=
                (self.moments[column] - fitted - PULL * solved[column]) / (product(column, column) + PULL);
        }
        let explained: f64 = solved.iter().zip(&self.moments).map(|(weight, moment)| weight * moment).sum();
        let mut weights = vec![0.0; self.columns.keys().max().map_or(0, |last| last + 1)];
        self.columns.iter().for_each(|(&feature, &column)| weights[feature] = solved[column]);
        (weights, ((self.squares - explained).max(0.0) / self.rows.max(1) as f64).sqrt())
    }
}

impl Runner<'_> {
    /// It is of the encounter as the pack lines it up, so a restored battle finds the same one.
    pub fn lesson(&self, encounter: EncounterId, team: Word) -> Arc<Lesson> {
        self.rules.lessons.get(encounter, team, || self.apart(State::default(), |runner| runner.learn(encounter, team)))
    }

    fn learn(&mut self, encounter: EncounterId, team: Word) -> Lesson {
        self.scratch.session.is_imagined = true;
        self.line_up(encounter);
        let team = self.state.teams.iter().position(|known| known.id == team).map(TeamId::from);
        let (lined_up, mut fit, mut turns) = (self.state.clone(), Fit::default(), 0);
        self.limit_steps(STEPS);
        for battle in 0..BATTLES {
            self.begin_chain();
            if self.is_overdue() {
                break;
            }
            self.state.restart(&lined_up, 1 << 62 | battle);
            self.set_up();
            self.vary_pools(team.unwrap_or_default());
            self.conclude();
            self.learn_from_battle(team.unwrap_or_default(), battle as u32, &mut fit);
            turns += u64::from(self.state.course.turns);
        }
        self.begin_chain();
        let (weights, spread) = team.map(|_| fit.solve()).unwrap_or_default();
        Lesson { weights, spread, steps_a_turn: self.steps_taken(STEPS) / turns.max(1) }
    }

    /// As earlier battles might have left them. Otherwise a low pool would only ever mean that the end is near.
    fn vary_pools(&mut self, team: TeamId) {
        for unit in self.state.unit_ids().filter(|&unit| self.state.units[unit].team == team).collect::<Vec<_>>() {
            for pool in (0..self.rules.pools.len()).map(PoolId::from).filter(|&pool| pool != PoolId::CTR) {
                let share = self.variance(if pool == PoolId::HP { 0.25 } else { 1.0 });
                let held = self.state.stored(unit, pool) as f64 * share.min(1.0);
                self.state.write_pool(unit, pool, held.ceil() as i64);
            }
        }
        for pool in self.rules.team_pool_ids() {
            let held = crate::number::round(self.state.in_stock(team, pool) as f64 * self.variance(1.0));
            self.set_stock(team, pool, held.min(self.stock_max(pool).unwrap_or(held)));
        }
    }

    /// Now and then a unit does anything at all, or what the written rules never do would seem to be worth nothing.
    fn explore(&mut self, team: TeamId) {
        let actor = self.state.course.turn.map(|turn| turn.unit).filter(|&unit| self.state.units[unit].team == team);
        if let Some(unit) = actor.filter(|_| self.chance("explore", EXPLORING, false, &mut Why(None))) {
            let (plan, orders) = (self.random_plan(unit), self.state.orders_mut(unit));
            (orders.control, orders.plan) = (Some(Control::Script), Some(Box::new(plan)));
        }
    }

    fn learn_from_battle(&mut self, team: TeamId, number: u32, fit: &mut Fit) {
        let mut positions = Vec::new();
        for turn in (1 + number % STRIDE..LONGEST).step_by(STRIDE as usize) {
            self.play_until_turn(turn);
            if self.state.phase == Phase::End || self.is_overdue() {
                break;
            }
            let mut features = Vec::new();
            let standing = self.standing(team, |feature, amount| features.push((feature, amount)));
            positions.push((features, standing));
            self.explore(team);
        }
        if !self.is_overdue() {
            let end = self.standing(team, |_, _| {}) + self.result(team);
            positions.iter().for_each(|(features, standing)| fit.add(features, end - standing));
        }
    }
}
