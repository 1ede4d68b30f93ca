//! What is left when a battle ends: pools, and the pack's measures.

use indexmap::IndexMap;

use super::{Estimate, interval::ratio, statistics::listed_ids};
use crate::{
    battle::Runner,
    ids::{EncounterId, PoolId, TeamId},
    limits,
    rules::{Measure, RuleTables},
    spec::Pooling,
};

/// Mean amounts by unit's id or `team:ID`, and then by pool.
pub type PoolsLeft = IndexMap<String, IndexMap<String, f64>>;
/// Means by measure, and then by team; none where no battle gave one.
pub type Measures = IndexMap<String, IndexMap<String, Option<Estimate>>>;

/// Measures are summed as whole numbers of this many parts, so that their order cannot matter.
const PARTS: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default)]
struct Moments {
    count: u64,
    sum: i128,
    squares: u128,
}

impl Moments {
    fn of(value: f64) -> Self {
        let parts = (value * PARTS).round() as i128;
        Self { count: 1, sum: parts, squares: parts.unsigned_abs().pow(2) }
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }

    fn mean(self) -> Option<Estimate> {
        Estimate::real_mean(self.sum as f64 / PARTS, self.squares as f64 / (PARTS * PARTS), self.count)
    }
}

/// The first `units` and `teams` of an encounter are followed: all of them, or in a sequence only the travellers.
#[derive(Clone, Debug, Default)]
pub struct Remains {
    units: usize,
    teams: usize,
    /// For each unit, the battles that it was in and then the sum of each pool.
    pools: Vec<i128>,
    /// The same for each team.
    stock: Vec<i128>,
    /// For each team, each measure.
    measures: Vec<Moments>,
}

/// How many of an encounter's units and teams are followed.
fn followed(rules: &RuleTables, encounter: EncounterId) -> (usize, usize) {
    let encounter = &rules.encounters[encounter];
    match encounter.sequence {
        Some(_) => (encounter.units.partition_point(|unit| unit.team == TeamId(0)), 1),
        None => (encounter.units.len(), encounter.teams.len()),
    }
}

/// The keys that [`PoolsLeft`] can have: units, and then teams.
pub(crate) fn pool_holders(rules: &RuleTables, encounter: EncounterId) -> Vec<String> {
    let ((units, teams), listed) = (followed(rules, encounter), &rules.encounters[encounter].teams);
    let teams = listed[..teams].iter().map(|&team| format!("team:{}", rules.words.text(team)));
    listed_ids(rules, encounter).take(units).chain(teams).collect()
}

fn add_row(row: &mut [i128], amounts: &[i64]) {
    row[0] += 1;
    row[1..].iter_mut().zip(amounts).for_each(|(sum, &amount)| *sum += i128::from(amount));
}

impl Remains {
    pub fn new(rules: &RuleTables, encounter: EncounterId) -> Self {
        let (units, teams) = followed(rules, encounter);
        Self {
            units,
            teams,
            pools: vec![0; units * (1 + rules.pools.len())],
            stock: vec![0; teams * (1 + rules.team_pools.len())],
            measures: vec![Moments::default(); teams * rules.measures.len()],
        }
    }

    /// Adds the battle as it stands, unless a script has failed in it or a measure does now.
    pub fn add(&mut self, runner: &mut Runner) {
        let rules = runner.rules;
        if !rules.measures.is_empty() && !runner.scratch.faulted {
            self.add_measures(runner);
        }
        if runner.scratch.faulted {
            return;
        }
        let width = 1 + rules.pools.len();
        for unit in runner.state.units.iter() {
            let row = unit.derived.tally_row as usize;
            if row < self.units {
                add_row(&mut self.pools[row * width..][..width], &unit.pools);
            }
        }
        if !rules.team_pools.is_empty() {
            let rows = self.stock.chunks_mut(1 + rules.team_pools.len());
            rows.zip(followed_teams(runner, self.teams))
                .for_each(|(row, team)| add_row(row, &runner.state.stock[team]));
        }
    }

    #[inline(never)]
    fn add_measures(&mut self, runner: &mut Runner) {
        let mut values = Vec::with_capacity(self.measures.len());
        for team in followed_teams(runner, self.teams) {
            values.extend(runner.rules.measures.iter().map(|measure| of_team(runner, measure, team)));
        }
        for (total, value) in self.measures.iter_mut().zip(values).filter(|_| !runner.scratch.faulted) {
            total.merge(value.map(Moments::of).unwrap_or_default());
        }
    }

    pub fn merge(&mut self, other: Self) {
        if self.teams == 0 {
            return *self = other;
        }
        self.pools.iter_mut().zip(other.pools).for_each(|(own, other)| *own += other);
        self.stock.iter_mut().zip(other.stock).for_each(|(own, other)| *own += other);
        self.measures.iter_mut().zip(other.measures).for_each(|(own, other)| own.merge(other));
    }

    pub fn pools_left(&self, rules: &RuleTables, encounter: EncounterId) -> PoolsLeft {
        let units = self.pools.chunks(1 + rules.pools.len()).map(|row| (row, 0));
        let teams = self.stock.chunks(1 + rules.team_pools.len()).map(|row| (row, limits::POOLS));
        let rows = pool_holders(rules, encounter).into_iter().zip(units.chain(teams));
        let means = rows.filter(|(_, (row, _))| row[0] > 0).map(|(holder, (row, first_pool))| {
            let sums = (first_pool..).map(PoolId::from).zip(&row[1..]).filter(|&(pool, _)| pool != PoolId::CTR);
            let mean = |(pool, &sum)| (rules.text(rules.pool(pool).id), ratio(sum as f64, row[0] as f64));
            (holder, sums.map(mean).collect())
        });
        means.collect()
    }

    pub fn measures(&self, rules: &RuleTables, encounter: EncounterId) -> Measures {
        let teams = &rules.encounters[encounter].teams[..followed(rules, encounter).1];
        let by_team = |index: usize| {
            let mean = |team: usize| self.measures.get(team * rules.measures.len() + index)?.mean();
            teams.iter().enumerate().map(|(team, &id)| (rules.text(id), mean(team))).collect()
        };
        rules.measures.iter().enumerate().map(|(index, measure)| (measure.id.clone(), by_team(index))).collect()
    }
}

/// The battle's own numbers for the teams that are followed. The travellers need not be first in a later battle.
fn followed_teams(runner: &Runner, count: usize) -> impl Iterator<Item = TeamId> + use<> {
    let travellers = runner.state.sequence(runner.rules).map(|(_, sequence)| sequence.team);
    let first = runner.state.teams.iter().position(|team| Some(team.id) == travellers).unwrap_or(0);
    (first..first + count).map(TeamId::from)
}

/// `None` if there is nothing to take a mean or an extreme of, or a formula has failed.
fn of_team(runner: &mut Runner, measure: &Measure, team: TeamId) -> Option<f64> {
    let (mut count, mut sum, mut min, mut max) = (0.0, 0.0, f64::MAX, f64::MIN);
    for unit in runner.state.unit_ids() {
        if runner.state.units[unit].team != team || runner.state.units[unit].summoner.is_some() {
            continue;
        }
        runner.begin_chain();
        if measure.when.is_some_and(|when| !runner.holds(when, unit, unit)) {
            continue;
        }
        let result = runner.evaluate(measure.formula, unit, unit)?;
        let Some(value) = runner.number(result).filter(|value| value.abs() <= limits::MEASURE) else {
            let message = format!("a measure must give a number from -{0} to {0}", limits::MEASURE);
            runner.fault(measure.formula, (0, 0), message);
            return None;
        };
        (count, sum, min, max) = (count + 1.0, sum + value, value.min(min), value.max(max));
    }
    match measure.pooling {
        Pooling::Sum => Some(sum),
        _ if count == 0.0 => None,
        Pooling::Mean => Some(sum / count),
        Pooling::Min => Some(min),
        Pooling::Max => Some(max),
    }
}
