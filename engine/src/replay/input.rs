//! Everything that a host can do to a battle, as data.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    error::Error,
    host::{Application, Battle, Command, Removal, Status},
    save::Party,
};

/// One call that changes a battle. Each is the method of [`Battle`] with the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[allow(missing_docs, reason = "the fields are the method's arguments")]
#[non_exhaustive]
pub enum Input {
    /// Plays on until a command is needed.
    Advance,
    /// Lets real time pass.
    AdvanceBy { nanoseconds: u64 },
    /// Does everything that needs neither a command nor real time.
    CatchUp,
    /// Goes to the next phase.
    Step,
    /// Gives a pending unit its command.
    Submit(Command),
    /// Answers the open question.
    Answer(serde_json::Value),
    /// Applies an effect.
    Apply(Application),
    /// Cures effects.
    Remove { holder: String, which: Removal },
    /// Holds a value for a unit's scripts.
    SetInput { unit: String, input: String, value: serde_json::Value },
    /// Stops or restarts a unit.
    SetActive { unit: String, active: bool },
    /// Sets how fast real time runs.
    SetTimeScale(f64),
    /// Stops or restarts the gauge's clock.
    SetPaused(bool),
    /// Gives the battle other dice from here on.
    Reseed(u32),
    /// Starts the next battle of a sequence.
    NextBattle,
    /// Starts it with the travelling team as the host has changed it.
    NextBattleWith(Party),
}

impl Input {
    /// [`Input::AdvanceBy`] this much time.
    pub fn advance_by(time: Duration) -> Self {
        Self::AdvanceBy { nanoseconds: u64::try_from(time.as_nanos()).unwrap_or(u64::MAX) }
    }
}

/// What the method behind an [`Input`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reply {
    /// Why an advance or a step handed control back. A battle that has just been started is running.
    Status(Status),
    /// The instance's number, if the effect landed.
    Applied(Option<u32>),
    /// How many instances ended.
    Removed(u32),
    /// The others return nothing.
    Done,
}

impl Reply {
    /// The status, if the input was an advance, a step, an answer or the start of the next battle.
    pub fn status(self) -> Option<Status> {
        if let Self::Status(status) = self { Some(status) } else { None }
    }
}

impl Battle {
    /// The input that would finish `input`'s work, if it has just handed control back early with `reply`.
    pub(super) fn rest_of(&self, input: &Input, reply: Reply) -> Option<Input> {
        let rest = match input {
            Input::Advance => Input::Advance,
            Input::AdvanceBy { .. } => Input::AdvanceBy { nanoseconds: 0 },
            _ => return None,
        };
        (self.session.unfinished && reply == Reply::Status(Status::Running)).then_some(rest)
    }

    /// Calls the method that `input` stands for. An error changes nothing.
    pub fn perform(&mut self, input: &Input) -> Result<Reply, Error> {
        let (done, running) = (|()| Reply::Done, |()| Reply::Status(Status::Running));
        match input {
            Input::Advance => Ok(Reply::Status(self.advance())),
            Input::AdvanceBy { nanoseconds } => Ok(Reply::Status(self.advance_by(Duration::from_nanos(*nanoseconds)))),
            Input::CatchUp => {
                self.catch_up();
                Ok(Reply::Done)
            }
            Input::Step => Ok(Reply::Status(self.step())),
            Input::Submit(command) => self.submit(command).map(done),
            Input::Answer(answer) => self.answer(answer.clone()).map(Reply::Status),
            Input::Apply(application) => self.apply(application).map(Reply::Applied),
            Input::Remove { holder, which } => self.remove(holder, which).map(Reply::Removed),
            Input::SetInput { unit, input, value } => self.set_input(unit, input, value.clone()).map(done),
            Input::SetActive { unit, active } => self.set_active(unit, *active).map(done),
            Input::SetTimeScale(scale) => self.set_time_scale(*scale).map(done),
            Input::Reseed(seed) => self.reseed((*seed).into()).map(done),
            Input::NextBattle => self.next_battle().map(running),
            Input::NextBattleWith(party) => self.next_battle_with(party).map(running),
            Input::SetPaused(paused) => {
                self.set_paused(*paused);
                Ok(Reply::Done)
            }
        }
    }
}
