//! Playing on from a copy that knows no more than a player would.

use serde_json::Value as Json;

use super::{
    race::{Weighed, race},
    worth::Judge,
};
use crate::{
    battle::{Control, Dice, Horizon, Phase, Plan, Progress, Runner, Session, State},
    ids::{TeamId, UnitId},
    limits,
    log::LogLevel,
    rules::Rules,
    spec::Effort,
};

/// The script steps that a decision of normal effort is planned to take.
const STEPS: f64 = 400_000.0;
/// Its trials, however cheap or dear a turn is; the fewest are also those of a battle that is as good as won.
const TRIALS: (f64, f64) = (40.0, 256.0);
/// A trial lasts about a turn for each unit. Any shorter, and it would not see the answer to its command.
const TURNS: (usize, usize) = (4, 8);

/// How much one decision may try.
struct Budget {
    trials: usize,
    turns: u32,
}

impl Budget {
    fn new(effort: Effort, judge: &Judge, state: &State, is_clear: bool) -> Self {
        let scale = match effort {
            Effort::Quick => 0.25,
            Effort::Normal => 1.0,
            Effort::Deep => 8.0,
        };
        let turns = state.units.iter().filter(|unit| unit.alive()).count().clamp(TURNS.0, TURNS.1);
        let affordable = STEPS / (judge.lesson.steps_a_turn.max(1) as f64 * turns as f64);
        let trials = if is_clear { TRIALS.0 } else { affordable.clamp(TRIALS.0, TRIALS.1) };
        Self { trials: (scale * trials) as usize, turns: turns as u32 }
    }
}

impl State {
    /// Gives it other dice, and other draws for ties.
    pub fn reseed(&mut self, seed: u64) {
        (self.dice, self.tie_seed) = (Dice::seeded(seed), self.tie_seed.map(|_| seed));
        self.journey.iter_mut().for_each(|journey| journey.seed = journey.seed.map(|_| seed));
    }
}

/// Each decision has dice of its own, which owe nothing to the battle's.
fn seed_of(state: &State, trial: usize) -> u64 {
    let taken = state.course.turn.map_or(0, |turn| turn.actions_taken);
    1 << 63 | u64::from(state.course.turns) << 32 | u64::from(taken) << 20 | trial as u64
}

impl Runner<'_> {
    /// Runs `job` on a silent copy.
    pub(super) fn apart<T>(&self, mut state: State, job: impl FnOnce(&mut Runner) -> T) -> T {
        let mut session = Session { level: LogLevel::Off, ..Default::default() };
        Runner::enter(&Rules(self.shared_rules.clone()), &mut state, &mut session, job)
    }

    /// From here on the written rules play everyone, and what `team` cannot know is drawn afresh.
    pub(in crate::battle) fn start_imagining(&mut self, team: TeamId, seed: u64) {
        self.scratch.session.is_imagined = true;
        let state = &mut self.state;
        state.reseed(seed);
        state.real_time = Default::default();
        state.teams.iter_mut().for_each(|team| team.hosted = false);
        for id in state.unit_ids() {
            let unit = &state.units[id];
            if unit.team != team && !self.rules.templates[unit.template].shows_intent {
                state.orders_mut(id).forget_commands();
                state.orders_mut(id).shelved = None;
            } else if unit.awaits_host() {
                state.orders_mut(id).control = None;
            }
        }
    }

    /// Plays until the turn with this number is about to begin, or has.
    pub(super) fn play_until_turn(&mut self, turn: u32) {
        while self.state.phase != Phase::End
            && self.state.course.turns < turn
            && !self.is_overdue()
            && self.step(Horizon::Open) == Progress::Moved
        {}
    }

    /// The unit's commands, the one to give first.
    pub fn weigh_commands(&self, unit: UnitId, effort: Effort) -> Vec<Weighed<Plan>> {
        let team = self.state.units[unit].team;
        self.apart(self.state.clone(), |runner| {
            runner.start_imagining(team, seed_of(&runner.state, usize::from(unit.0) << 10 | 1 << 19));
            let start = runner.state.clone();
            let plans = runner.candidates(unit);
            runner.scratch.queue.clear();
            runner.try_each(unit, effort, &start, plans, |runner, plan, seed| {
                runner.state.reseed(seed);
                let orders = runner.state.orders_mut(unit);
                let by_host = orders.earlier.first().is_some_and(|earlier| earlier.by_host);
                orders.control = Some(if by_host { Control::Host } else { Control::Script });
                orders.plan = Some(Box::new(Plan { by_host, ..plan.clone() }));
            })
        })
    }

    /// The choices of the open question, the one to give first.
    pub fn weigh_answers(&self, effort: Effort) -> Vec<Weighed<Json>> {
        let Some(open) = &self.state.question else { return Vec::new() };
        let (team, mut choices) = (open.shown.units[open.unit].team, open.choices.clone());
        choices[..=open.usual].rotate_right(1);
        self.apart(State::default(), |runner| {
            runner.try_each(open.unit, effort, &self.state, choices, |runner, choice, seed| {
                // The phase is played again with its own dice, as far as the question.
                (runner.scratch.session.is_imagined, runner.scratch.imagining_from_answer) =
                    (false, Some((team, seed)));
                runner.answer(choice.clone());
                // Out of steps, it may not have come that far.
                if runner.scratch.imagining_from_answer.take().is_some() {
                    runner.start_imagining(team, seed);
                }
            })
        })
    }

    /// `take` makes one choice in a fresh copy of `start`, with the dice of a seed.
    fn try_each<T>(
        &mut self,
        unit: UnitId,
        effort: Effort,
        start: &State,
        choices: Vec<T>,
        take: impl Fn(&mut Self, &T, u64),
    ) -> Vec<Weighed<T>> {
        self.state = start.shown().clone();
        self.fit_step_limit();
        let judge = Judge::new(self, unit);
        let is_clear = judge.is_clear(self);
        let budget = Budget::new(effort, &judge, &self.state, is_clear);
        // The chooser's own turn may have yet to begin.
        let last = self.state.course.turns + budget.turns + 1 + u32::from(self.state.course.turn.is_none());
        self.limit_steps(limits::IMAGINED_STEPS);
        race(choices, budget.trials, |choice, trial| {
            self.begin_chain();
            if self.is_overdue() {
                return None;
            }
            self.state.clone_from(start);
            self.fit_step_limit();
            take(self, choice, seed_of(start, trial));
            self.play_until_turn(last);
            Some(judge.worth(self))
        })
    }
}
