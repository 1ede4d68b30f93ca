//! Finding the best of some choices from noisy trials, by dropping the worse half again and again.

/// The share of the trials that goes on finding the best. The rest compare it with the usual choice.
const HEATS: f64 = 0.7;

/// A choice, and how it fared.
pub struct Weighed<T> {
    pub choice: T,
    /// Over the usual choice with the same dice, on average.
    pub gain: f64,
    pub trials: usize,
    /// The written rules would have made it.
    pub is_usual: bool,
}

#[derive(Clone, Copy, Default)]
struct Gains {
    count: usize,
    sum: f64,
    squares: f64,
}

impl Gains {
    fn add(&mut self, gain: f64) {
        *self = Self { count: self.count + 1, sum: self.sum + gain, squares: self.squares + gain * gain };
    }

    fn mean(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// Whether the mean is above zero by more than its standard error.
    fn is_clear(&self) -> bool {
        let count = self.count as f64;
        let variance = (self.squares - self.sum * self.mean()).max(0.0) / (count - 1.0).max(1.0);
        self.count > 0 && self.mean() > (variance / count).sqrt() + 1e-9
    }
}

struct Race<'a, T, F> {
    choices: &'a [T],
    play: F,
    /// The number of the next trial.
    next: usize,
}

impl<T, F: FnMut(&T, usize) -> Option<f64>> Race<'_, T, F> {
    /// Plays the usual choice and each of `runners` with the same dice, `times` over. `None` if it had to stop.
    fn heat(&mut self, runners: &[usize], times: usize, gains: &mut [Gains]) -> Option<()> {
        for trial in self.next..self.next + times {
            let usual = (self.play)(&self.choices[0], trial)?;
            for &runner in runners {
                gains[runner].add((self.play)(&self.choices[runner], trial)? - usual);
            }
        }
        self.next += times;
        Some(())
    }

    fn winner(&mut self, trials: usize, gains: &mut [Gains]) -> Option<usize> {
        let (others, heats) = (self.choices.len() - 1, (trials as f64 * HEATS) as usize);
        // With too many to try them all, an even spread of them.
        let entered = others.min((heats / 2).max(2));
        let mut runners: Vec<_> = (0..entered).map(|place| 1 + place * others / entered).collect();
        let mut left = heats;
        while runners.len() > 1 {
            let rounds = runners.len().next_power_of_two().ilog2() as usize;
            let times = (left / rounds / (runners.len() + 1)).max(1);
            self.heat(&runners, times, gains)?;
            left = left.saturating_sub(times * (runners.len() + 1));
            runners.sort_by(|&one, &other| gains[other].mean().total_cmp(&gains[one].mean()));
            runners.truncate(if left == 0 { 1 } else { runners.len().div_ceil(2) });
        }
        // Fresh dice, since the best of many has been lucky.
        let (best, mut last) = (*runners.first()?, vec![Gains::default(); gains.len()]);
        self.heat(&runners, ((trials - heats) / 2).max(2), &mut last)?;
        gains[best] = last[best];
        last[best].is_clear().then_some(best)
    }
}

/// The first of `choices` is the usual one. `play` gives how one fares with the dice of a numbered trial, or nothing if
/// there is no time left. The result starts with the choice to make, and goes on from the best to the worst.
pub fn race<T>(choices: Vec<T>, trials: usize, play: impl FnMut(&T, usize) -> Option<f64>) -> Vec<Weighed<T>> {
    let mut gains = vec![Gains::default(); choices.len()];
    let mut race = Race { choices: &choices, play, next: 0 };
    let winner = race.winner(trials, &mut gains).unwrap_or(0);
    gains[0].count = race.next;
    let weighed = choices.into_iter().zip(gains).enumerate().map(|(place, (choice, gains))| {
        let gain = (gains.mean() * 1e3).round() / 1e3 + 0.0;
        (place != winner, Weighed { choice, gain, trials: gains.count, is_usual: place == 0 })
    });
    let mut weighed: Vec<_> = weighed.filter(|(_, one)| one.trials > 0 || one.is_usual).collect();
    weighed.sort_by(|one, other| one.0.cmp(&other.0).then(other.1.gain.total_cmp(&one.1.gain)));
    weighed.into_iter().map(|(_, one)| one).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From -1 to 1, and different for each choice.
    fn noise(choice: usize, trial: usize) -> f64 {
        ((trial * 7919 + choice * 104_729) % 201) as f64 / 100.0 - 1.0
    }

    #[test]
    fn a_clearly_better_choice_wins_and_an_equal_one_does_not() {
        let found =
            race((0..20).collect(), 300, |&choice, trial| Some(noise(choice, trial) + f64::from(choice == 13) * 3.0));
        assert_eq!(found[0].choice, 13);
        assert!((found[0].gain - 3.0).abs() < 0.5, "{}", found[0].gain);
        assert!(race((0..20).collect(), 300, |_: &usize, trial| Some(noise(0, trial)))[0].is_usual);
    }

    #[test]
    fn with_no_time_or_no_other_choice_the_usual_one_stands() {
        assert_eq!(race(vec![4, 5], 100, |_, _| None)[0].choice, 4);
        assert_eq!(race(vec![4], 100, |_, _| Some(1.0))[0].choice, 4);
    }
}
