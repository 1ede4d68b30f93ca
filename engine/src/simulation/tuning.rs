//! Solving for the numbers that give wanted figures.
//!
//! A figure moves in steps and flattens at 0% and 100%, and each look at it costs thousands of battles. So slopes are
//! measured over wide spans, and each move goes to the nearest numbers that those slopes say would do.

use std::collections::HashMap;

const ROUNDS: usize = 10;
const LINE_TRIES: usize = 12;
/// The share of a goal's tolerance that is aimed for. The rest is left for the luck of the seeds.
const AIM: f64 = 0.3;

/// A number that may be changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variable {
    /// What it is now.
    pub now: f64,
    /// The least that it may be.
    pub low: f64,
    /// The most; above `low`.
    pub high: f64,
    /// It takes only whole numbers.
    pub is_whole: bool,
}

/// A figure that is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// What it should be.
    pub target: f64,
    /// How far off it may be; above 0.
    pub tolerance: f64,
    /// It lies from 0 to 100, and flattens at both ends.
    pub is_percent: bool,
}

impl Variable {
    fn span(self) -> f64 {
        self.high - self.low
    }

    fn grain(self) -> f64 {
        if self.is_whole { 1.0 } else { libm::pow(10.0, libm::floor(libm::log10(self.span())) - 3.0) }
    }

    fn nearest(self, value: f64) -> f64 {
        let rounded = (value / self.grain()).round() * self.grain();
        ((rounded * 1e12).round() / 1e12).clamp(self.low, self.high)
    }
}

impl Goal {
    /// In tolerances, on a scale that is nearer to a straight line.
    fn miss(self, figure: f64) -> f64 {
        let share = |percent: f64| (percent / 100.0).clamp(0.002, 0.998);
        let log_odds = |percent| libm::log(share(percent) / (1.0 - share(percent)));
        let points_a_unit = 100.0 * share(self.target) * (1.0 - share(self.target));
        let off = if self.is_percent {
            (log_odds(figure) - log_odds(self.target)) * points_a_unit
        } else {
            figure - self.target
        };
        off / self.tolerance
    }
}

struct Tuner<'a, F> {
    variables: &'a [Variable],
    goals: &'a [Goal],
    measure: F,
    seen: HashMap<Vec<u64>, Vec<f64>>,
}

fn squares(numbers: &[f64]) -> f64 {
    numbers.iter().map(|number| number * number).sum()
}

impl<E, F: FnMut(&[f64]) -> Result<Vec<f64>, E>> Tuner<'_, F> {
    fn misses(&mut self, point: &[f64]) -> Result<Vec<f64>, E> {
        let key: Vec<_> = point.iter().map(|value| value.to_bits()).collect();
        if !self.seen.contains_key(&key) {
            let misses =
                self.goals.iter().zip((self.measure)(point)?).map(|(goal, figure)| goal.miss(figure)).collect();
            self.seen.insert(key.clone(), misses);
        }
        Ok(self.seen[&key].clone())
    }

    fn moved(&self, point: &[f64], place: usize, by: f64) -> Vec<f64> {
        let mut moved = point.to_vec();
        moved[place] = self.variables[place].nearest(point[place] + by);
        moved
    }

    /// How each miss changes over one variable's whole range, going by `reach` of it on either side, or more if flat.
    fn slopes(&mut self, point: &[f64], place: usize, reach: f64) -> Result<Vec<f64>, E> {
        let variable = self.variables[place];
        let by = (reach * variable.span()).max(variable.grain());
        let (below, above) = (self.moved(point, place, -by), self.moved(point, place, by));
        let changes: Vec<_> =
            self.misses(&above)?.iter().zip(self.misses(&below)?).map(|(high, low)| high - low).collect();
        if squares(&changes) < 1.0 && reach < 1.0 {
            return self.slopes(point, place, 3.0 * reach);
        }
        Ok(changes.iter().map(|change| change * variable.span() / (above[place] - below[place])).collect())
    }

    /// The point nearest to today's numbers at which the slopes cancel the misses, or come closest to.
    fn aim(&self, point: &[f64], misses: &[f64], slopes: &[Vec<f64>]) -> Vec<f64> {
        let mut pulls = vec![0.0; misses.len()];
        let position = |pulls: &[f64]| -> Vec<f64> {
            let placed = |(variable, slopes): (&Variable, &Vec<f64>)| {
                let pull: f64 = slopes.iter().zip(pulls).map(|(slope, pull)| slope * pull).sum();
                (variable.now + pull * variable.span()).clamp(variable.low, variable.high)
            };
            self.variables.iter().zip(slopes).map(placed).collect()
        };
        for goal in (0..2000).flat_map(|_| 0..misses.len()) {
            let moves = position(&pulls)
                .into_iter()
                .zip(point)
                .zip(self.variables)
                .map(|((to, from), variable)| (to - from) / variable.span());
            let left = misses[goal] + moves.zip(slopes).map(|(moved, slopes)| moved * slopes[goal]).sum::<f64>();
            // The slack makes a compromise of goals that cannot all be met.
            let (grip, slack) = (slopes.iter().map(|slopes| slopes[goal].powi(2)).sum::<f64>(), 1.0);
            pulls[goal] -= (left + slack * pulls[goal]) / (grip + slack);
        }
        position(&pulls)
    }

    /// The first of `points` that is nearer to the goals than `point`.
    fn better(&mut self, point: &[f64], points: Vec<Vec<f64>>) -> Result<Option<Vec<f64>>, E> {
        let now = squares(&self.misses(point)?);
        for other in points {
            if squares(&self.misses(&other)?) < now {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    /// A better point on the line through `aim`. It goes further where nothing changes yet, and back where it overshoots.
    fn towards(&mut self, point: &[f64], aim: &[f64]) -> Result<Option<Vec<f64>>, E> {
        let (before, mut near, mut far, mut share) = (self.misses(point)?, 0.0, None, 1.0);
        for _ in 0..LINE_TRIES {
            let between =
                |place: usize| self.variables[place].nearest(point[place] + share * (aim[place] - point[place]));
            let tried: Vec<_> = (0..point.len()).map(between).collect();
            let after = self.misses(&tried)?;
            let has_crossed = before.iter().zip(&after).map(|(before, after)| before * after).sum::<f64>() < 0.0;
            if squares(&after) < squares(&before) - 1e-9 {
                return Ok(Some(tried));
            } else if after == before {
                near = share;
            } else if has_crossed || share > 0.25 {
                far = Some(share);
            } else {
                break;
            }
            share = far.map_or(2.0 * share, |far| (near + far) / 2.0);
        }
        Ok(None)
    }

    fn is_met(&mut self, point: &[f64]) -> Result<bool, E> {
        Ok(self.misses(point)?.iter().all(|miss| miss.abs() <= AIM))
    }
}

/// The values of `variables` that come nearest to `goals`, with the least change, as a share of each one's range.
/// `measure` gives the goals' figures at some values, and should use the same seeds each time.
pub fn tune<E>(
    variables: &[Variable],
    goals: &[Goal],
    measure: impl FnMut(&[f64]) -> Result<Vec<f64>, E>,
) -> Result<Vec<f64>, E> {
    let mut tuner = Tuner { variables, goals, measure, seen: HashMap::new() };
    let mut point: Vec<_> = variables.iter().map(|variable| variable.now.clamp(variable.low, variable.high)).collect();
    let (mut reach, mut failures) = (0.1, 0);
    for _ in 0..ROUNDS {
        if failures == 2 || tuner.is_met(&point)? {
            break;
        }
        let slopes = (0..point.len()).map(|place| tuner.slopes(&point, place, reach)).collect::<Result<Vec<_>, _>>()?;
        let misses = tuner.misses(&point)?;
        let aim = tuner.aim(&point, &misses, &slopes);
        match tuner.towards(&point, &aim)? {
            Some(better) => {
                let moves =
                    (0..point.len()).map(|place| (better[place] - point[place]).abs() / variables[place].span());
                (reach, point) = (moves.fold(0.04, f64::max) / 2.0, better);
            }
            None => (reach, failures) = (reach / 3.0, failures + 1),
        }
    }
    // Rounding each number alone may have missed a better neighbour.
    for place in (0..point.len()).filter(|&place| variables[place].is_whole) {
        if !tuner.is_met(&point)? {
            let neighbours = [-1.0, 1.0].map(|by| tuner.moved(&point, place, by));
            point = tuner.better(&point, neighbours.into())?.unwrap_or(point);
        }
    }
    Ok(point)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(variables: &[Variable], targets: &[(f64, bool)], figures: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
        let goals: Vec<_> =
            targets.iter().map(|&(target, is_percent)| Goal { target, tolerance: 1.0, is_percent }).collect();
        tune(variables, &goals, |point| Ok::<_, ()>(figures(point))).unwrap()
    }

    const WHOLE: Variable = Variable { now: 100.0, low: 0.0, high: 1000.0, is_whole: true };

    #[test]
    fn it_finds_a_rate_from_where_that_is_flat() {
        // 50% at 700, and nothing at all below 600.
        let rate = |point: &[f64]| vec![(100.0 / (1.0 + ((700.0 - point[0]) / 10.0).exp())).round()];
        assert_eq!(solve(&[WHOLE], &[(50.0, true)], rate), [700.0]);
    }

    #[test]
    fn it_shares_a_change_and_meets_two_goals() {
        assert_eq!(solve(&[WHOLE; 2], &[(300.0, false)], |point| vec![point[0] + point[1]]), [150.0, 150.0]);
        let both = |point: &[f64]| vec![point[0] + point[1], point[0] - point[1]];
        assert_eq!(solve(&[WHOLE; 2], &[(500.0, false), (100.0, false)], both), [300.0, 200.0]);
    }

    #[test]
    fn it_changes_nothing_for_nothing_and_stops_at_a_bound() {
        assert_eq!(solve(&[WHOLE], &[(100.0, false)], |point| point.to_vec()), [100.0]);
        assert_eq!(solve(&[WHOLE], &[(9.0, false)], |_| vec![5.0]), [100.0]);
        assert_eq!(solve(&[WHOLE], &[(5000.0, false)], |point| point.to_vec()), [1000.0]);
    }
}
