//! Plays one question under many falls of the dice: all of them if they are few, and otherwise the extremes and a sample.
//! Its effort is a count, so the same battle always gets the same answer.

use std::collections::BTreeMap;

use crate::{
    battle::{Die, Loading, Luck, Mark, Runner, Trial},
    host::Battle,
    ids::Holder,
    script::stack::with_stack,
};

/// The work that each of the three stages may do, in script steps or their like.
const EFFORT: u64 = 200_000;
/// The work of copying one unit or instance, of throwing one die, and of one hit or application.
const COPY: u64 = 1;
const DEED: u64 = 5;
/// The most runs of the tree, and of the sample.
const RUNS: u32 = 1_000;
/// A sample is whole decks, unless one would take several times the effort.
const BATCH: u32 = 100;
/// Dice in one run, past which the tree is not walked.
const DEPTH: usize = 32;
/// Kinds of die whose ends are tried in every combination.
const LEANED: usize = 6;
/// Halvings of a variance: to see what it can do, and to find where an outcome changes.
const PROBES: u32 = 4;
const NARROWINGS: u32 = 16;
/// Changes of outcome along one variance, past which more may hide between the probes.
const CHANGES: u32 = 3;

/// What one run came to.
pub struct Run {
    /// The numbers whose ranges are wanted; as many in every run.
    pub values: Vec<i64>,
    /// Its script steps, and like work.
    pub effort: u64,
}

/// What all the runs came to.
pub struct Findings {
    pub typical: Vec<i64>,
    /// The least and the most of each value.
    pub ranges: Vec<[i64; 2]>,
    /// In percent, for each mark that any run made.
    pub chances: BTreeMap<(Holder, Mark), f64>,
    /// The size of the sample, if the dice could fall in too many ways to try them all.
    pub samples: Option<u32>,
}

/// The likelihood of each mark that can be made.
type Odds = BTreeMap<(Holder, Mark), f64>;

/// All that can follow one result of a die.
struct Branch {
    odds: Odds,
    /// If the rest fall typically.
    values: Vec<i64>,
}

/// A stretch of one variance's fractions.
#[derive(Clone, Copy, Default)]
struct Part {
    from: f64,
    halvings: u32,
    /// The outcome changes within a stretch that holds this one.
    near_change: bool,
}

struct Survey<'b, F> {
    battle: &'b Battle,
    job: F,
    luck: Option<Box<Luck>>,
    ranges: Vec<[i64; 2]>,
    /// How many runs have made each mark.
    seen: BTreeMap<(Holder, Mark), u32>,
    runs: u32,
    /// The runs and the effort of this stage.
    spent: (u32, u64),
}

impl Runner<'_> {
    /// Every die falls typically from now on.
    pub(super) fn load_dice(&mut self) {
        self.scratch.session.luck = Some(Box::new(Luck { trial: Some(Box::default()), ..Default::default() }));
    }
}

impl Battle {
    /// Runs `job` on copies, the first time with typical dice.
    pub(super) fn survey(&self, job: impl FnMut(&mut Runner) -> Run) -> Findings {
        // On a small thread, each of the many runs would otherwise get a new stack of its own.
        with_stack(|| self.run_survey(job))
    }

    fn run_survey(&self, job: impl FnMut(&mut Runner) -> Run) -> Findings {
        let mut survey =
            Survey { battle: self, job, luck: None, ranges: Vec::new(), seen: BTreeMap::new(), runs: 0, spent: (0, 0) };
        let (first, dice) = survey.follow(&[]);
        let typical = first.values.clone();
        let leaves = dice.iter().fold(1_u64, |leaves, &die| leaves.saturating_mul(width(die)));
        let small = leaves <= RUNS.into() && leaves.saturating_mul(survey.spent.1) <= EFFORT;
        let exact = match dice.first() {
            None => Some(first.odds),
            Some(&die) => small.then(|| survey.fan_out(&mut Vec::new(), die)).flatten(),
        };
        let (odds, samples) = exact.map(|odds| (odds, None)).unwrap_or_else(|| survey.estimate());
        // Only what never happened is 0, and only what always did is 100.
        let percent = |mark, runs| match runs == survey.runs {
            true => 100.0,
            false => (odds.get(mark).unwrap_or(&0.0) * 1e4).round().clamp(1.0, 9_999.0) / 100.0,
        };
        let chances = survey.seen.iter().map(|(mark, &runs)| (*mark, percent(mark, runs))).collect();
        Findings { typical, ranges: survey.ranges, chances, samples }
    }
}

/// The branches that a die has at least.
fn width(die: Die) -> u64 {
    match die {
        Die::Chance(_) => 2,
        Die::Roll(faces) | Die::Pick(faces) => faces,
        Die::Variance => 5,
    }
}

fn add(total: &mut Odds, odds: &Odds, weight: f64) {
    odds.iter().for_each(|(&mark, likelihood)| *total.entry(mark).or_default() += likelihood * weight);
}

fn same(a: &Odds, b: &Odds) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-9)
}

impl<F: FnMut(&mut Runner) -> Run> Survey<'_, F> {
    fn trial(&mut self) -> &mut Trial {
        self.luck.get_or_insert_default().trial.get_or_insert_default()
    }

    /// Every run is one way for the real dice to fall, so each counts towards the ranges.
    fn run(&mut self, loading: Loading) -> Vec<i64> {
        self.trial().load(loading);
        let Run { values, effort } = self.battle.imagine(|runner| {
            runner.scratch.session.luck = self.luck.take();
            let run = (self.job)(runner);
            self.luck = runner.scratch.session.luck.take();
            run
        });
        let (state, trial) = (&self.battle.state, self.luck.get_or_insert_default().trial.get_or_insert_default());
        let copied = state.units.len() + state.instances.iter().filter(|instance| instance.live).count();
        let effort =
            effort.saturating_add(COPY * copied as u64 + DEED * (trial.thrown.len() + trial.marks.len()) as u64);
        trial.marks.sort_unstable();
        trial.marks.dedup();
        trial.marks.iter().for_each(|&mark| *self.seen.entry(mark).or_default() += 1);
        self.ranges.resize(values.len(), [i64::MAX, i64::MIN]);
        for ([least, most], &value) in self.ranges.iter_mut().zip(&values) {
            (*least, *most) = (value.min(*least), value.max(*most));
        }
        self.runs += 1;
        self.spent = (self.spent.0 + 1, self.spent.1.saturating_add(effort));
        values
    }

    fn can_afford_more(&self) -> bool {
        self.spent.0 < RUNS && self.spent.1 < EFFORT
    }

    /// The run that starts with `path`, and the dice that it throws after those.
    fn follow(&mut self, path: &[f64]) -> (Branch, Vec<Die>) {
        let values = self.run(Loading::Path(path.to_vec()));
        let trial = self.trial();
        let odds = trial.marks.iter().map(|&mark| (mark, 1.0)).collect();
        (Branch { odds, values }, trial.thrown.get(path.len()..).unwrap_or_default().to_vec())
    }

    /// All that can follow `path` and then `fraction`. `None` if it is too much.
    fn branch(&mut self, path: &mut Vec<f64>, fraction: f64) -> Option<Branch> {
        if !self.can_afford_more() || path.len() == DEPTH {
            return None;
        }
        path.push(fraction);
        let (mut branch, dice) = self.follow(path);
        if let Some(&die) = dice.first() {
            branch.odds = self.fan_out(path, die)?;
        }
        path.pop();
        Some(branch)
    }

    /// Weighs every result of the die that comes after `path`.
    fn fan_out(&mut self, path: &mut Vec<f64>, die: Die) -> Option<Odds> {
        let mut odds = Odds::new();
        match die {
            Die::Chance(likelihood) => {
                add(&mut odds, &self.branch(path, 0.0)?.odds, likelihood);
                add(&mut odds, &self.branch(path, 1.0)?.odds, 1.0 - likelihood);
            }
            Die::Roll(faces) | Die::Pick(faces) => {
                for face in 0..faces {
                    add(&mut odds, &self.branch(path, Die::face(face, faces))?.odds, 1.0 / faces as f64);
                }
            }
            Die::Variance => {
                let ends = [&self.branch(path, 0.0)?, &self.branch(path, 1.0)?];
                self.sweep(path, Part::default(), ends, &mut odds)?;
            }
        }
        Some(odds)
    }

    /// Adds one part of a variance. Returns how often the outcome changes in it.
    fn sweep(&mut self, path: &mut Vec<f64>, part: Part, [low, high]: [&Branch; 2], odds: &mut Odds) -> Option<u32> {
        let (half, changes) = (0.5 / f64::from(1 << part.halvings), !same(&low.odds, &high.odds));
        let skips_values = low.values.iter().zip(&high.values).any(|(low, high)| low.abs_diff(*high) > 1);
        let in_doubt = part.halvings == 0 || (part.halvings < PROBES && (skips_values || part.near_change));
        if part.halvings == NARROWINGS || !(changes || in_doubt) {
            [low, high].into_iter().for_each(|end| add(odds, &end.odds, half));
            return Some(changes.into());
        }
        let middle = self.branch(path, part.from + half)?;
        let near_change = part.near_change || changes || !same(&low.odds, &middle.odds);
        let lower = Part { halvings: part.halvings + 1, near_change, ..part };
        let below = self.sweep(path, lower, [low, &middle], odds)?;
        let above = self.sweep(path, Part { from: part.from + half, ..lower }, [&middle, high], odds)?;
        Some(below + above).filter(|&changes| changes <= CHANGES)
    }

    fn estimate(&mut self) -> (Odds, Option<u32>) {
        self.spent = (0, 0);
        let before = self.seen.clone();
        let cheap = |(runs, effort): (u32, u64)| effort / u64::from(runs) < 4 * EFFORT / u64::from(BATCH);
        while self.can_afford_more() || (!self.spent.0.is_multiple_of(BATCH) && cheap(self.spent)) {
            self.run(Loading::Dealt);
        }
        let samples = self.spent.0;
        let share = |mark, runs: u32| f64::from(runs - before.get(mark).unwrap_or(&0)) / f64::from(samples);
        let odds = self.seen.iter().map(|(mark, &runs)| (*mark, share(mark, runs))).collect();
        self.try_extremes();
        (odds, Some(samples))
    }

    /// Finds what a sample is too small to meet: each kind of die at each end, and every pick on one choice.
    fn try_extremes(&mut self) {
        self.spent = (0, 0);
        let (mut strongest, mut choices) = ((0, 0), 0);
        self.run(Loading::Lean { ends: 0, once: false, aim: None });
        for once in [false, true] {
            let mut combination = 0_u64;
            // A run may bring up a kind of die that none has met yet.
            while combination < 1 << self.trial().kinds().min(LEANED) && (combination == 0 || self.can_afford_more()) {
                // From all high on. The other kinds lean in a different mixture each time.
                let ends = !(combination | combination.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> LEANED << LEANED);
                let values = self.run(Loading::Lean { ends, once, aim: None });
                strongest = strongest.max((values.iter().map(|value| value.unsigned_abs()).sum(), ends));
                let faces = |die: &Die| if let Die::Pick(faces) = *die { faces } else { 0 };
                choices = self.trial().thrown.iter().map(faces).fold(choices, u64::max);
                combination += 1;
            }
            if !self.trial().repeats {
                break;
            }
        }
        for aim in 0..choices {
            if self.can_afford_more() {
                self.run(Loading::Lean { ends: strongest.1, once: false, aim: Some(aim) });
            }
        }
    }
}
