//! A battle in a server's keeping, which may be being recorded or played back.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Battle, Diagnostic, Error, ErrorCode, Event, Input, Line, Playback, Recording, Replay, Reply, Rules, Status,
};

/// What a battle's handle names.
#[derive(Clone, Debug)]
pub struct Hosted {
    mode: Mode,
    /// Of the last line given, so that headings do not depend on how the inputs are split into requests.
    narrated_tick: f64,
}

#[derive(Clone, Debug)]
pub(super) enum Mode {
    Plain(Box<Battle>),
    Recording(Box<Recording>),
    /// With the events that have yet to be taken.
    Playback(Box<Playback<'static>>, Vec<Event>),
}

/// One event in words.
#[derive(Serialize, JsonSchema)]
pub struct Sentence {
    /// The event's number.
    event: u64,
    /// A heading for its time, such as "Tick 26", for when it falls between turns.
    moment: String,
    /// The `moment`, if it belongs above this line: without it, the line would read as part of the last turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<String>,
    #[serde(flatten)]
    line: Line,
}

impl Sentence {
    pub(super) fn of(rules: &Rules, event: &Event, last_tick: &mut f64) -> Option<Self> {
        let line = rules.narrate(event)?;
        let heading = rules.heading(event, &line, std::mem::replace(last_tick, event.tick));
        Some(Self { event: event.number, moment: rules.moment(event), heading, line })
    }
}

impl Mode {
    pub fn of(battle: Battle, record: bool) -> Self {
        if record { Self::Recording(Recording::resume(battle).into()) } else { Self::Plain(battle.into()) }
    }

    fn battle(&self) -> &Battle {
        match self {
            Self::Plain(battle) => battle,
            Self::Recording(recording) => recording.battle(),
            Self::Playback(playback, _) => playback.battle(),
        }
    }
}

fn in_playback() -> Error {
    Error::Illegal(ErrorCode::Playback.because("this battle follows a replay, which can only be played on"))
}

fn play_back(playback: &mut Playback, unread: &mut Vec<Event>) -> Reply {
    unread.extend(playback.next().into_iter().flatten());
    Reply::Status(if playback.has_ended() { Status::Over } else { Status::Running })
}

impl Hosted {
    pub(super) fn new(mode: Mode) -> Self {
        let battle = mode.battle();
        Self { narrated_tick: battle.state.shown().tick(&battle.rules.0), mode }
    }

    /// The battle, to look at.
    pub fn battle(&self) -> &Battle {
        self.mode.battle()
    }

    /// Whether it follows a replay, and so needs no commands.
    pub fn is_playback(&self) -> bool {
        matches!(self.mode, Mode::Playback(..))
    }

    /// Whether the last advance or step left work that needs neither an input nor real time.
    pub fn can_go_on(&self) -> bool {
        if let Mode::Playback(playback, _) = &self.mode {
            !playback.has_ended()
        } else {
            self.battle().session.unfinished
        }
    }

    /// As [`Battle::perform`]. A replay goes on by one recorded input.
    pub fn perform(&mut self, input: &Input) -> Result<Reply, Error> {
        match (&mut self.mode, input) {
            (Mode::Plain(battle), _) => battle.perform(input),
            (Mode::Recording(recording), _) => recording.perform(input.clone()),
            (Mode::Playback(playback, unread), Input::Advance | Input::Step) => Ok(play_back(playback, unread)),
            (Mode::Playback(..), _) => Err(in_playback()),
        }
    }

    /// Performs all of `inputs` or none.
    pub(super) fn perform_all(&mut self, inputs: &[Input]) -> Result<Vec<Reply>, Error> {
        match &mut self.mode {
            Mode::Plain(battle) => {
                let mut copy = battle.clone();
                let replies = inputs.iter().map(|input| copy.perform(input)).collect::<Result<_, _>>()?;
                *battle = copy;
                Ok(replies)
            }
            Mode::Recording(recording) => recording.perform_all(inputs),
            Mode::Playback(playback, unread) => {
                let moves_on = inputs.iter().all(|input| matches!(input, Input::Advance | Input::Step));
                moves_on.then(|| inputs.iter().map(|_| play_back(playback, unread)).collect()).ok_or_else(in_playback)
            }
        }
    }

    /// The events since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        match &mut self.mode {
            Mode::Plain(battle) => battle.take_events(),
            Mode::Recording(recording) => recording.take_events(),
            Mode::Playback(_, unread) => std::mem::take(unread),
        }
    }

    /// The next event in words, if it is worth reading.
    pub fn narrate(&mut self, event: &Event) -> Option<Sentence> {
        Sentence::of(self.mode.battle().rules(), event, &mut self.narrated_tick)
    }

    /// As [`Battle::reload`].
    pub fn reload(&mut self, rules: &Rules) -> Result<Vec<String>, Error> {
        match &mut self.mode {
            Mode::Plain(battle) => battle.reload(rules),
            Mode::Recording(recording) => recording.reload(rules),
            Mode::Playback(..) => Err(in_playback()),
        }
    }

    /// As [`Battle::set_language`].
    pub fn set_language(&mut self, language: &str) {
        match &mut self.mode {
            Mode::Plain(battle) => battle.set_language(language),
            Mode::Recording(recording) => recording.set_language(language),
            Mode::Playback(playback, _) => playback.set_language(language),
        }
    }

    /// Once a replay has ended, its [`Playback::diagnostic`].
    pub fn divergence(&self) -> Option<Diagnostic> {
        let Mode::Playback(playback, _) = &self.mode else { return None };
        playback.has_ended().then(|| playback.diagnostic())?
    }

    pub(super) fn replay(&self) -> Result<Replay, Error> {
        let Mode::Recording(recording) = &self.mode else {
            return Err(Error::Illegal(ErrorCode::NotRecorded.because("this battle was not begun with `record`")));
        };
        Ok(recording.replay())
    }
}
