//! The node that plays a battle.

mod flow;
mod holds;
mod listeners;

use std::{
    cell::{RefCell, RefMut},
    rc::Rc,
    time::{Duration, Instant},
};

use engine::{
    Input,
    protocol::{Failure, read},
};
use flow::{Flow, Pace};
use godot::{classes::notify::NodeNotification, global::PrintLevel, prelude::*};
use holds::Holds;
use serde_json::{Value as Json, json};

use crate::{
    arguments::{Argument, params, unless},
    errors::{answer, bad_argument, print},
    rules::TurnwrightRules,
    values::to_variant,
};

/// A battle that needs no commands and shows nothing takes this much of each frame.
const FRAME_SHARE: Duration = Duration::from_millis(8);

/// Plays a battle, and has a signal for everything that happens in it.
///
/// Give it `rules` and `host_teams`, connect `command_needed`, and call `start`. Answer each `command_needed` with
/// `submit`, at once or whenever the player has chosen. To animate an event, call `hold` in its handler and `resume`
/// when the animation is over, or give the animation's signal to `wait_for`.
///
/// The battle goes on each frame while the node can process, so it stops when the tree is paused. Under the gauge its
/// clock follows the frames' time.
///
/// A method that fails prints an error, sets `last_error`, changes nothing, and gives false or an empty value.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct TurnwrightBattle {
    /// The rules to play by. A battle under way keeps the resource that it began with.
    #[export]
    rules: Option<Gd<TurnwrightRules>>,
    /// The id of an encounter or a sequence. If it is empty, the first of the last pack that has any.
    #[export]
    encounter: GString,
    /// The teams whose commands the game gives. The AI plays the others.
    #[export]
    host_teams: PackedStringArray,
    /// By team, how the AI plays it, such as `{"monsters": "search:quick"}`: `pack`, `rules`, `random`, `search`,
    /// `search:quick` or `search:deep`. Default: as the pack says.
    #[export]
    ai: VarDictionary,
    /// The same seed, packs and commands always give the same battle. With -1, each `start` draws one with `randi()`.
    #[export]
    #[init(val = -1)]
    seed: i64,
    /// Calls `start` when the node is ready.
    #[export]
    autostart: bool,
    /// Keeps what is done to the battle, for `replay`. Set it before the battle begins.
    #[export]
    record: bool,
    /// Gives events the steps of their calculations, for `explain`. Set it before the battle begins.
    #[export]
    explained: bool,
    /// A team as `party` gave it after an earlier battle. Unless it is empty, `start` puts it in its team's place.
    #[var]
    starting_party: VarDictionary,
    /// Drops from `starting_party` what the packs no longer have, and says so in `notes`, instead of failing.
    #[export]
    carry_over: bool,
    /// The seed of the last `start`.
    #[var(no_set)]
    last_seed: i64,
    /// What had to be dropped or changed, to fit the last save or party to the rules.
    #[var(no_set)]
    notes: VarArray,
    /// Why the last call failed: its `kind`, `message` and perhaps `code` or `diagnostics`. Empty if it did not.
    #[var(no_set)]
    last_error: VarDictionary,
    live: Rc<RefCell<Live>>,
    base: Base<Node>,
}

/// What the node shares with the one call that is sending its signals.
#[derive(Default)]
struct Live {
    flow: Option<Flow>,
    holds: Holds,
}

impl Live {
    fn replace(&mut self, flow: Option<Flow>) {
        self.flow = flow;
        self.holds.clear();
    }

    fn next_signal(&mut self, node: &Gd<Node>, pace: &mut Pace) -> Option<(StringName, Variant)> {
        let flow = self.flow.as_mut()?;
        if !self.holds.any() && (matches!(pace, Pace::AtOnce) || (node.is_inside_tree() && node.can_process())) {
            flow.go_on(node, pace);
        }
        flow.next_signal()
    }
}

/// How an input holds its arguments.
enum Payload {
    Bare,
    Single,
    Named,
}

include!(concat!(env!("OUT_DIR"), "/TurnwrightBattle.rs"));

with_protocol! {
    /// A unit of the `host_teams` needs a command: offer its `commands`, and `submit` one. Units are asked for one at a
    /// time, although any of the `pending` ones can be given its command.
    #[signal]
    fn command_needed(unit: GString);

    /// The unit that was asked for no longer needs its command, because it fell while the gauge ran on, or because a
    /// question has come first. After the answer it is asked for again.
    #[signal]
    fn command_withdrawn(unit: GString);

    /// A script needs an `answer` from one of the game's units. `question` has its `unit`, `name`, `prompt` and `choices`.
    #[signal]
    fn question_asked(question: VarDictionary);

    /// The battle is over, and all its events have been sent. `result` has the id of the `winner`, or an empty string;
    /// the `outcome`, which is `"victory"`, `"draw"` or `"stalemate"`; the `ending` that a script named, or null; and
    /// `goes_on`, which says that `next_battle` can be called. A replay that stops short has the outcome `"unfinished"`,
    /// and one that went another way has `"diverged"`.
    #[signal]
    fn finished(result: VarDictionary);

    /// An event in words, just before its own signals. `line` has its `text` and `tone`, the `event`'s number, and perhaps
    /// a `heading` to show above it.
    #[signal]
    fn narrated(line: VarDictionary);

    /// The battle has gone on under new rules, after a saved edit or the rules' `reload`. `notes` lists what did not fit.
    #[signal]
    fn reloaded(notes: VarArray);

    /// Plays on now, not at the next frame, until a command is needed, the battle is held, or it ends. Under the gauge
    /// it skips the waiting. It works outside the tree too.
    #[func(gd_self)]
    fn advance(this: Gd<Self>) {
        Self::play(this, Pace::AtOnce);
    }

    /// Stops the battle after the current event, and its clock too, until `resume` has been called as many times.
    #[func]
    fn hold(&mut self) {
        self.live.borrow_mut().holds.add();
    }

    /// Ends one `hold`.
    #[func]
    fn resume(&mut self) {
        let result = if self.live.borrow_mut().holds.remove() { Ok(Json::Null) } else { Err(bad_argument("it follows no `hold`")) };
        answer::<Variant>("resume", result, &mut self.last_error);
    }

    /// Holds the battle until a signal comes, such as a tween's `finished`, or until its object is freed or killed.
    #[func]
    fn wait_for(&mut self, until: Signal) {
        let result = if self.live.borrow_mut().holds.until(&until) { Ok(Json::Null) } else { Err(bad_argument("no object has that signal")) };
        answer::<Variant>("wait_for", result, &mut self.last_error);
    }

    /// Whether a `hold` or a `wait_for` is stopping the battle.
    #[func]
    fn is_held(&self) -> bool {
        self.live.borrow_mut().holds.any()
    }

    /// Whether a battle has begun and has not `finished`.
    #[func]
    fn is_running(&self) -> bool {
        self.flow().is_ok_and(|flow| flow.is_running())
    }

    /// The ids of the units that need a command.
    #[func]
    fn pending(&mut self) -> VarArray {
        to_variant(&self.flow().map(|mut flow| flow.pending()).unwrap_or_default()).to()
    }

    /// Drops the battle and its holds, with no further signal.
    #[func]
    fn stop(&mut self) {
        self.live.borrow_mut().replace(None);
        self.base_mut().set_process_internal(false);
    }

    #[func(gd_self)]
    fn _play_frame(this: Gd<Self>, seconds: f64) {
        if this.bind().flow().map(|mut flow| flow.follow_edits()).is_ok() {
            let time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
            Self::play(this, Pace::Frame { time: Some(time), deadline: Instant::now() + FRAME_SHARE });
        }
    }
}

#[godot_api]
impl INode for TurnwrightBattle {
    // Unlike `_ready` and `_process`, these still come when a script extends the class.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY if self.autostart => _ = self.start(),
            NodeNotification::INTERNAL_PROCESS => {
                // Deferred, so that the node is not borrowed while handlers run: one may free it.
                let seconds = self.base().get_process_delta_time();
                self.base_mut().call_deferred("_play_frame", vslice![seconds]);
            }
            _ => {}
        }
    }
}

impl TurnwrightBattle {
    /// Sends signals until there is none to send. Nothing is borrowed while a handler runs.
    fn play(this: Gd<Self>, mut pace: Pace) {
        let (live, mut node) = (this.bind().live.clone(), this.clone().upcast::<Node>());
        // From a handler it would send later events ahead of the one that other handlers have yet to hear.
        if Rc::strong_count(&live) > 2 {
            return;
        }
        while node.is_instance_valid() {
            let Some((signal, argument)) = live.borrow_mut().next_signal(&node, &mut pace) else { return };
            node.emit_signal(&signal, &[argument]);
        }
    }

    /// Begins a battle with a method whose optional params, the `settings`, are the node's properties.
    fn open(&mut self, method: &str, arguments: &[Argument], settings: &[&str]) -> bool {
        if settings.contains(&"seed") {
            self.last_seed = if self.seed == -1 { godot::global::randi() } else { self.seed };
        }
        let properties = [
            ("encounter", unless(&self.encounter, &"".to_variant())),
            // As text, since the protocol takes only the numbers that a float can hold.
            ("seed", Some((self.last_seed as u64).to_string().to_variant())),
            ("host_teams", Some(self.host_teams.to_variant())),
            ("ai", Some(self.ai.to_variant())),
            ("log", self.explained.then(|| "explained".to_variant())),
            ("party", (!self.starting_party.is_empty()).then(|| self.starting_party.to_variant())),
            ("carry_over", Some(self.carry_over.to_variant())),
            ("record", Some(self.record.to_variant())),
        ];
        let wanted = properties.into_iter().filter(|(name, _)| settings.contains(name));
        let arguments: Vec<_> = arguments.iter().cloned().chain(wanted).collect();
        let rules = self.rules.clone().ok_or_else(|| bad_argument("the battle has no `rules`"));
        let opened = rules.and_then(|rules| {
            let (flow, notes) = Flow::open(rules, method, params(&arguments)?, self.live.borrow_mut().flow.as_mut())?;
            notes.iter().for_each(|note| print(PrintLevel::Warn, &format!("{method}(): {note}"), None));
            self.live.borrow_mut().replace(Some(flow));
            self.notes = to_variant(&notes).to();
            self.base_mut().set_process_internal(true);
            Ok(true.into())
        });
        answer(method, opened, &mut self.last_error)
    }

    fn flow(&self) -> Result<RefMut<'_, Flow>, Failure> {
        let flow = RefMut::filter_map(self.live.borrow_mut(), |live| live.flow.as_mut());
        flow.map_err(|_| bad_argument("no battle has begun; call `start` first"))
    }

    fn ask<T: FromGodot + Default>(&mut self, method: &str, arguments: &[Argument]) -> T {
        let result = self.flow().and_then(|mut flow| flow.ask(method, params(arguments)?));
        answer(method, result, &mut self.last_error)
    }

    fn give(&mut self, name: &str, payload: Payload, arguments: &[Argument]) -> bool {
        let result = params(arguments).and_then(|params| {
            let input: Input = read(match payload {
                Payload::Bare => name.into(),
                Payload::Single => json!({ name: params.into_values().next() }),
                Payload::Named => json!({ name: params }),
            })?;
            self.flow()?.give(&input).map(|()| true.into())
        });
        answer(name, result, &mut self.last_error)
    }
}
