//! Questions to the host in mid-action. A script cannot be suspended, but a battle is deterministic: at a question that
//! has no answer yet, the battle goes back to where its phase began, and plays that again once the answer has come.

use serde_json::Value as Json;

use super::{Horizon, Progress, RealTime, Runner, State};
use crate::{ids::UnitId, limits, log::Happening, spec::Ai, value::Value};

/// A question that the host has yet to answer.
#[derive(Clone, Debug)]
pub struct OpenQuestion {
    pub unit: UnitId,
    pub name: String,
    pub prompt: Option<String>,
    pub choices: Vec<Json>,
    /// The place of the one that the script gives the AI, or else 0.
    pub usual: usize,
    /// The battle as it stood when it was asked.
    pub shown: State,
    pub asked: Rehearsal,
}

/// What it takes to play a phase again.
#[derive(Clone, Debug)]
pub struct Rehearsal {
    pub horizon: Horizon,
    /// As the phase began; the host may since have paused.
    pub real_time: RealTime,
    /// Each with its question's name.
    pub answers: Vec<(String, Json)>,
    /// The number of the last event, and how many of the phase's faults, the host has had.
    pub told: (u64, usize),
}

/// A phase in which the host can be asked.
pub struct Dialogue {
    rehearsal: Rehearsal,
    asked: usize,
    /// The first question with no answer, how long the log and the list of faults then were, and whether one had
    /// just been added. All that happens after it is thrown away.
    open: Option<(OpenQuestion, usize, usize, bool)>,
}

impl State {
    /// The battle as the host should see it.
    pub fn shown(&self) -> &Self {
        self.question.as_ref().map_or(self, |question| &question.shown)
    }
}

impl Runner<'_> {
    #[cold]
    pub(super) fn step_asking(&mut self, horizon: Horizon) -> Progress {
        if self.state.question.is_some() {
            return Progress::Waiting;
        }
        let has_host =
            !self.scratch.session.manual && (self.has_other_ais() || self.state.teams.iter().any(|team| team.hosted));
        let (real_time, told) = (self.state.real_time, (self.state.events, 0));
        self.play_phase(has_host.then(|| Rehearsal { horizon, real_time, answers: Vec::new(), told }), horizon)
    }

    /// Plays the interrupted phase again, with one more answer.
    pub fn answer(&mut self, answer: Json) -> Progress {
        let Some(OpenQuestion { name, mut asked, .. }) = self.state.question.take().map(|question| *question) else {
            return Progress::Moved;
        };
        asked.answers.push((name, answer));
        self.rehearse(asked)
    }

    pub fn rehearse(&mut self, rehearsal: Rehearsal) -> Progress {
        let RealTime { paused, scale, .. } = std::mem::replace(&mut self.state.real_time, rehearsal.real_time);
        let horizon = rehearsal.horizon;
        let progress = self.play_phase(Some(rehearsal), horizon);
        (self.state.real_time.paused, self.state.real_time.scale) = (paused, scale);
        progress
    }

    #[inline(never)]
    fn play_phase(&mut self, rehearsal: Option<Rehearsal>, horizon: Horizon) -> Progress {
        self.begin_chain();
        let (session, allowance) = (&self.scratch.session, self.scratch.allowance);
        let (first_event, first_fault) = (session.events.len(), session.faults.len());
        let before = rehearsal.as_ref().map(|_| (self.state.clone(), session.luck.clone(), session.tally.clone()));
        self.scratch.dialogue = rehearsal.map(|rehearsal| Box::new(Dialogue { rehearsal, asked: 0, open: None }));
        let mut progress = self.next_phase(horizon);
        let Some((dialogue, (state, luck, tally))) = self.scratch.dialogue.take().zip(before) else { return progress };
        if let Some((mut question, events, faults, faulted)) = dialogue.open {
            self.begin_chain();
            let session = &mut self.scratch.session;
            session.events.truncate(events);
            session.faults.truncate(faults);
            question.asked.told = (question.shown.events, faults - first_fault);
            (session.luck, session.tally, self.scratch.faulted, progress) = (luck, tally, faulted, Progress::Waiting);
            self.state = State { question: Some(Box::new(question)), ..state };
            self.fit_step_limit();
        }
        let ((last_told, faults_told), session) = (dialogue.rehearsal.told, &mut self.scratch.session);
        let repeated = session.events[first_event..].partition_point(|event| event.number <= last_told);
        session.events.drain(first_event..first_event + repeated);
        session.faults.drain(first_fault..session.faults.len().min(first_fault + faults_told));
        let Some(answer) = self.searched_answer() else { return progress };
        // With less allowance than it had, the phase might hand back before it came to the question again.
        self.scratch.allowance = allowance;
        let progress = self.answer(answer);
        self.scratch.allowance.spend(limits::SEARCH_STEPS);
        progress
    }

    /// One of `choices`, which are not none: the forced one, the host's for a unit of its own, `by_ai`, or any.
    pub fn ask(
        &mut self,
        unit: UnitId,
        name: &str,
        prompt: Option<&str>,
        choices: &[Value],
        by_ai: Option<usize>,
    ) -> Value {
        let label = |runner: &Self, index: usize| runner.to_json(&choices[index]);
        let chosen = self.forced_pick(name, choices.len(), &label).or_else(|| (choices.len() == 1).then_some(0));
        let chosen = chosen.or_else(|| self.ask_host(unit, name, prompt, choices, by_ai));
        let chosen = chosen.or(by_ai.filter(|_| self.ai_of(unit) != Ai::Random));
        let chosen = chosen.unwrap_or_else(|| self.pick(name, choices.len(), label));
        self.report(|runner| Happening::Answered {
            unit: runner.key(unit),
            name: name.to_owned(),
            answer: label(runner, chosen),
        });
        choices[chosen].clone()
    }

    /// `None` if it is neither the host's to answer nor a search's.
    fn ask_host(
        &mut self,
        unit: UnitId,
        name: &str,
        prompt: Option<&str>,
        choices: &[Value],
        by_ai: Option<usize>,
    ) -> Option<usize> {
        let is_hosted = self.state.teams[self.state.units[unit].team].hosted;
        let waits = is_hosted || matches!(self.ai_of(unit), Ai::Search(_));
        self.scratch
            .dialogue
            .as_ref()
            .filter(|dialogue| waits && dialogue.open.is_none() && dialogue.asked < limits::QUESTIONS)?;
        let choices: Vec<_> = choices.iter().map(|choice| self.to_json(choice)).collect();
        let (dialogue, session) = (self.scratch.dialogue.as_mut()?, &self.scratch.session);
        let given = dialogue.rehearsal.answers.get(dialogue.asked).filter(|(asked, _)| asked == name);
        if let Some(chosen) = given.and_then(|(_, answer)| choices.iter().position(|choice| choice == answer)) {
            dialogue.asked += 1;
            let is_last = dialogue.asked == dialogue.rehearsal.answers.len();
            if let Some((team, seed)) = self.scratch.imagining_from_answer.take_if(|_| is_last) {
                self.start_imagining(team, seed);
            } else if is_hosted {
                // Time stood still from the question on, also for the rest of the frame that it came in.
                self.state.real_time.unspent = 0;
            }
            return Some(chosen);
        }
        // After a patch, the answers that were saved may be to other questions.
        dialogue.rehearsal.answers.truncate(dialogue.asked);
        let (name, prompt, asked) = (name.to_owned(), prompt.map(str::to_owned), dialogue.rehearsal.clone());
        let question =
            OpenQuestion { unit, name, prompt, choices, usual: by_ai.unwrap_or(0), shown: self.state.clone(), asked };
        dialogue.open = Some((question, session.events.len(), session.faults.len(), self.scratch.faulted));
        Some(0)
    }
}
