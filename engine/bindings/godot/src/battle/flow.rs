//! One battle under way: moving it on a phase at a time, and deciding which signal comes next.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use engine::{
    Event, Happening, Input, Outcome, SchedulerKind, Status,
    protocol::{Failure, Hosted, Server, read},
};
use godot::{global::PrintLevel, prelude::*};
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::listeners::Listeners;
use crate::{
    errors::{print, print_diagnostic, report},
    rules::TurnwrightRules,
    values::Converter,
};

/// How far a battle is to go.
pub enum Pace {
    /// Until it needs something.
    AtOnce,
    /// As far as one frame takes it. `time` is the frame's, until the gauge has been given it.
    Frame { time: Option<Duration>, deadline: Instant },
}

pub struct Flow {
    server: Server,
    handle: String,
    rules: Gd<TurnwrightRules>,
    /// Those of the rules when the battle last took them.
    revision: u64,
    locale: GString,
    /// It may be able to go on with no input.
    can_move: bool,
    is_over: bool,
    events: VecDeque<Event>,
    signals: VecDeque<(StringName, Variant)>,
    listeners: Listeners,
    converter: Converter,
    told: Told,
    /// The seconds that a gauge's replay has been shown up to.
    replay_clock: f64,
}

/// What the game has been told of what the battle waits for.
#[derive(Default)]
struct Told {
    unit: Option<String>,
    question: bool,
    end: bool,
}

impl Flow {
    /// Calls a method that begins a battle, in the place of `earlier`. Also gives its notes.
    pub fn open(
        mut rules: Gd<TurnwrightRules>,
        method: &str,
        mut params: Map<String, Json>,
        earlier: Option<&mut Self>,
    ) -> Result<(Self, Vec<String>), Failure> {
        let mut server = Server::new();
        rules.bind_mut().follow_edits();
        params.insert("rules".into(), server.keep_rules(rules.bind_mut().rules()?).into());
        let mut started = server.call(method, params.into())?;
        let (revision, locale) = (rules.bind().revision(), rules.bind().locale());
        let flow = Self {
            server,
            handle: read(started["battle"].take())?,
            rules,
            revision,
            locale,
            can_move: true,
            is_over: false,
            events: VecDeque::new(),
            signals: VecDeque::new(),
            listeners: Listeners::default(),
            told: Told::default(),
            replay_clock: 0.0,
            converter: earlier.map(|earlier| std::mem::take(&mut earlier.converter)).unwrap_or_default(),
        };
        Ok((flow, read(started["notes"].take())?))
    }

    fn hosted(&mut self) -> &mut Hosted {
        self.server.hosted(&self.handle).expect("the handle is never released")
    }

    pub fn is_running(&self) -> bool {
        !self.told.end
    }

    pub fn pending(&mut self) -> Vec<String> {
        let hosted = self.hosted();
        if hosted.is_playback() { Vec::new() } else { hosted.battle().pending() }
    }

    pub fn ask(&mut self, method: &str, mut params: Map<String, Json>) -> Result<Json, Failure> {
        self.follow_locale();
        params.insert("battle".into(), self.handle.clone().into());
        self.server.call(method, params.into())
    }

    pub fn give(&mut self, input: &Input) -> Result<(), Failure> {
        self.hosted().perform(input)?;
        match input {
            Input::Submit(command) => _ = self.told.unit.take_if(|unit| *unit == command.unit),
            Input::Answer(_) => self.told.question = false,
            _ if self.is_over && self.hosted().battle().outcome().is_none() => {
                (self.is_over, self.told.end) = (false, false)
            }
            _ => {}
        }
        self.can_move = true;
        Ok(())
    }

    fn follow_locale(&mut self) {
        let locale = self.rules.bind().locale();
        if locale != self.locale {
            self.hosted().set_language(&locale.to_string());
            self.locale = locale;
        }
    }

    /// Takes up rules that have been loaded again.
    pub fn follow_edits(&mut self) {
        self.rules.bind_mut().follow_edits();
        let revision = self.rules.bind().revision();
        if std::mem::replace(&mut self.revision, revision) == revision || self.hosted().is_playback() {
            return;
        }
        let rules = self.rules.bind_mut().rules();
        match rules.and_then(|rules| Ok(self.hosted().reload(&rules)?)) {
            Ok(notes) => self.send("reloaded", &notes),
            Err(failure) => _ = report("reload", &failure),
        }
        self.can_move = true;
    }

    pub fn next_signal(&mut self) -> Option<(StringName, Variant)> {
        self.listeners.scripts_have_run();
        self.signals.pop_front()
    }

    fn send(&mut self, signal: &str, argument: &impl Serialize) {
        self.signals.push_back((signal.into(), self.converter.convert(argument)));
    }

    /// Goes on until there is a signal to send, or nothing left to do. The battle moves only when every event has
    /// been sent, so that what a handler sees is no more than a phase ahead of its event.
    pub fn go_on(&mut self, node: &Gd<Node>, pace: &mut Pace) {
        while self.signals.is_empty() {
            if self.is_early(pace) {
                return;
            } else if let Some(event) = self.events.pop_front() {
                self.send_event(node, &event);
            } else if matches!(pace, Pace::Frame { deadline, .. } if Instant::now() > *deadline) {
                return;
            } else if !self.move_on(pace) {
                return self.tell_what_is_needed();
            }
        }
    }

    /// Whether the next event is a gauge's replayed one, and its time has not come.
    fn is_early(&mut self, pace: &mut Pace) -> bool {
        let (Pace::Frame { time, .. }, Some(tick)) = (pace, self.events.front().map(|event| event.tick)) else {
            return false;
        };
        let hosted = self.hosted();
        if !hosted.is_playback() || hosted.battle().rules().scheduler() != SchedulerKind::Gauge {
            return false;
        }
        self.replay_clock += time.take().unwrap_or_default().as_secs_f64();
        // The next battle of a sequence starts at 0 again.
        self.replay_clock = if tick == 0.0 { 0.0 } else { self.replay_clock };
        tick > self.replay_clock
    }

    /// Returns whether there was anything to do.
    fn move_on(&mut self, pace: &mut Pace) -> bool {
        let (can_move, is_over, hosted) = (self.can_move, self.is_over, self.hosted());
        let in_real_time = hosted.battle().rules().scheduler() == SchedulerKind::Gauge && !hosted.is_playback();
        let input = match pace {
            Pace::Frame { time, .. } if in_real_time => time.take().map(Input::advance_by),
            _ => can_move.then_some(Input::Step),
        };
        let status = input.filter(|_| !is_over).and_then(|input| hosted.perform(&input).ok()?.status());
        let can_move = hosted.can_go_on();
        self.events = hosted.take_events().into();
        if let Some(status) = status {
            (self.can_move, self.is_over) = (can_move, status == Status::Over);
        }
        status.is_some() || !self.events.is_empty()
    }

    fn send_event(&mut self, node: &Gd<Node>, event: &Event) {
        if let Happening::Fault { message, file, line, .. } = &event.kind {
            print(PrintLevel::Error, message, Some((file.clone(), *line)));
        }
        if let Some(signal) = self.listeners.of_lines(node) {
            self.follow_locale();
            let line = self.hosted().narrate(event);
            self.signals.extend(line.map(|line| (signal, self.converter.convert(&line))));
        }
        let mut dictionary = None;
        for signal in self.listeners.of_event(node, &event.kind).into_iter().flatten() {
            self.signals.push_back((signal, dictionary.get_or_insert_with(|| self.converter.convert(event)).clone()));
        }
    }

    fn tell_what_is_needed(&mut self) {
        self.follow_locale();
        let (pending, hosted) = (self.pending(), self.hosted());
        let question = hosted.battle().question().filter(|_| !hosted.is_playback());
        if let Some(unit) = self.told.unit.take_if(|unit| !pending.contains(unit)) {
            self.send("command_withdrawn", &unit);
        } else if self.is_over {
            self.tell_end();
        } else if let Some(question) = question {
            if !std::mem::replace(&mut self.told.question, true) {
                self.send("question_asked", &question);
            }
        } else if let Some(unit) = pending.into_iter().next().filter(|_| self.told.unit.is_none()) {
            self.send("command_needed", &unit);
            self.told.unit = Some(unit);
        }
    }

    fn tell_end(&mut self) {
        if std::mem::replace(&mut self.told.end, true) {
            return;
        }
        let hosted = self.hosted();
        let (battle, divergence) = (hosted.battle(), hosted.divergence());
        divergence.iter().for_each(print_diagnostic);
        let (outcome, winner) = match battle.outcome() {
            _ if divergence.is_some_and(|divergence| divergence.is_error()) => ("diverged", String::new()),
            Some(Outcome::Victory(team)) => ("victory", team),
            Some(Outcome::Draw) => ("draw", String::new()),
            Some(Outcome::Stalemate) => ("stalemate", String::new()),
            None => ("unfinished", String::new()),
        };
        let goes_on = battle.sequence().is_some_and(|sequence| sequence.goes_on) && !hosted.is_playback();
        let result = json!({ "winner": winner, "outcome": outcome, "ending": battle.ending(), "goes_on": goes_on });
        self.send("finished", &result);
    }
}
