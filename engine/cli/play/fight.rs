//! A battle with its log, and the moves that led to it.

use std::collections::VecDeque;

use indexmap::IndexMap;
use serde_json::Value as Json;
use turnwright::{Battle, Error, Event, Input, Line, Recording, Rules, Setup, Tone, printable};

/// Each checkpoint holds the replay so far.
const UNDO_DEPTH: usize = 200;

/// A line of the log. The program's own notes have no event.
pub struct Entry {
    pub line: Line,
    pub event: Option<Event>,
}

/// How things stood before a move.
struct Checkpoint {
    recording: Recording,
    lines: usize,
    moves: usize,
    fresh: usize,
    reloads: usize,
}

pub struct Fight {
    pub setup: Setup,
    pub recording: Recording,
    pub log: Vec<Entry>,
    /// The first line since the last command.
    pub fresh: usize,
    /// The player's commands and inputs, and the time between them.
    pub moves: Vec<Input>,
    checkpoints: VecDeque<Checkpoint>,
    reloads: usize,
}

impl Fight {
    /// Plays up to the first command.
    pub fn new(rules: &Rules, setup: &Setup) -> Result<Self, Error> {
        let recording = Recording::new(rules, setup)?;
        // A reload can change which encounter is the default.
        let battle = recording.battle();
        let encounter = battle.sequence().map_or_else(|| battle.encounter().to_owned(), |sequence| sequence.id);
        let setup = Setup { encounter: Some(encounter), ..setup.clone() };
        let (log, moves, checkpoints) = Default::default();
        let mut fight = Self { setup, recording, log, moves, checkpoints, fresh: 0, reloads: 0 };
        fight.catch_up()?;
        Ok(fight)
    }

    pub fn battle(&self) -> &Battle {
        self.recording.battle()
    }

    pub fn rules(&self) -> &Rules {
        self.battle().rules()
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.log.iter().filter_map(|entry| entry.event.as_ref())
    }

    fn catch_up(&mut self) -> Result<(), Error> {
        self.recording.perform(Input::CatchUp)?;
        self.read_events();
        Ok(())
    }

    /// Returns whether there were any.
    fn read_events(&mut self) -> bool {
        let events = self.recording.take_events();
        let any = !events.is_empty();
        for event in events {
            if let Some(line) = self.rules().narrate(&event) {
                let heading =
                    self.rules().heading(&event, &line, self.events().next_back().map_or(0.0, |last| last.tick));
                self.log.extend(heading.map(|text| Entry { line: Line { text, tone: Tone::Heading }, event: None }));
                self.log.push(Entry { line, event: Some(event) });
            }
        }
        any
    }

    fn note(&mut self, text: &str) {
        self.log.push(Entry { line: Line { text: printable(text), tone: Tone::Banner }, event: None });
    }

    /// An error changes nothing.
    pub fn make(&mut self, next: Input) -> Result<(), Error> {
        if let Input::AdvanceBy { nanoseconds } = next {
            self.recording.perform(next.clone())?;
            match self.moves.last_mut() {
                Some(Input::AdvanceBy { nanoseconds: earlier }) => *earlier += nanoseconds,
                _ => self.moves.push(next),
            }
            // Quiet frames in a row stay one entry of the replay.
            return if self.read_events() { self.catch_up() } else { Ok(()) };
        }
        let Self { fresh, reloads, .. } = *self;
        let (recording, lines, moves) = (self.recording.clone(), self.log.len(), self.moves.len());
        self.recording.perform(next.clone())?;
        if self.checkpoints.len() == UNDO_DEPTH {
            self.checkpoints.pop_front();
        }
        self.checkpoints.push_back(Checkpoint { recording, lines, moves, fresh, reloads });
        if let Input::Submit(_) | Input::NextBattle = next {
            self.fresh = lines;
        }
        self.moves.push(next);
        self.catch_up()
    }

    /// Goes back to just before the last command or input, keeping the present rules. Returns that move.
    pub fn undo(&mut self) -> Result<Option<Input>, Error> {
        let Some(checkpoint) = self.checkpoints.back() else { return Ok(None) };
        let mut recording = checkpoint.recording.clone();
        if checkpoint.reloads != self.reloads {
            recording.reload(self.rules())?;
        }
        self.log.truncate(checkpoint.lines);
        let undone = self.moves.drain(checkpoint.moves..).next();
        (self.recording, self.fresh) = (recording, checkpoint.fresh);
        self.checkpoints.pop_back();
        self.catch_up().map(|()| undone)
    }

    /// Goes on under other rules. An error changes nothing.
    pub fn reload(&mut self, rules: &Rules) -> Result<(), Error> {
        let notes = self.recording.reload(rules)?;
        self.reloads += 1;
        self.note("Rules reloaded");
        notes.iter().for_each(|note| self.note(note));
        self.catch_up()
    }

    /// The same moves from the start under `rules`, up to the first that is refused.
    pub fn again(&self, rules: &Rules) -> Result<Self, Error> {
        let mut fight = Self::new(rules, &self.setup)?;
        for next in &self.moves {
            if (fight.battle().outcome().is_some() && *next != Input::NextBattle) || fight.make(next.clone()).is_err() {
                break;
            }
        }
        Ok(fight)
    }

    /// Whether the two have the same log, explanations aside.
    pub fn went_as(&self, other: &Self) -> bool {
        self.events().map(|event| &event.kind).eq(other.events().map(|event| &event.kind))
    }

    /// The pack's inputs, with the values that the player has given a unit.
    pub fn inputs(&self, unit: &str) -> IndexMap<String, Json> {
        let mut inputs = self.rules().inputs();
        for next in &self.moves {
            if let Input::SetInput { unit: whose, input, value } = next
                && let Some(held) = inputs.get_mut(input).filter(|_| whose == unit)
            {
                held.clone_from(value);
            }
        }
        inputs
    }
}
