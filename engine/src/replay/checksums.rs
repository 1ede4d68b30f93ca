//! A checksum of each turn's events. Stored replays hold these, so what goes into one never changes: the fields are
//! listed here, and a field or a kind of event that is not listed is no part of it.

use serde::Serialize;

use crate::{
    host::Battle,
    log::{Event, Happening},
    pack::Fnv,
    rules::TimeSpan,
};

/// A turn here is everything from its beginning to the next one's.
#[derive(Clone, Debug)]
pub struct Checksums {
    /// The battles that have been seen, of which there is at least one.
    battles: Vec<Stretch>,
    sums: Vec<Fnv>,
}

/// The sums of one battle, whose turns count from 0 again.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    /// Its number in a sequence.
    battle: Option<u32>,
    /// The turns begun when recording began.
    first_turn: u32,
    /// That turn's place among the sums.
    start: usize,
}

/// Its number in its sequence.
pub fn number_of(battle: &Battle) -> Option<u32> {
    battle.state.journey.map(|journey| u32::from(journey.place) + 1)
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn span(span: &Option<TimeSpan>) -> String {
    let text = |span: TimeSpan| format!(r#"{{"amount":{},"clock":"{}"}}"#, json(&span.amount), span.clock.key());
    span.map_or("null".to_owned(), text)
}

/// Writes each listed kind as a JSON object, with the listed fields in the listed order.
macro_rules! summed {
    (@text $field:ident) => { json($field) };
    (@text $field:ident $text:ident) => { $text($field) };
    ($($name:literal: $kind:ident { $($field:ident $(as $text:ident)?),* })*) => {
        fn summed(kind: &Happening) -> Option<String> {
            match kind {
                $(Happening::$kind { $($field,)* .. } => Some(
                    [
                        concat!("{\"type\":\"", $name, "\""),
                        $(concat!(",\"", stringify!($field), "\":"), &summed!(@text $field $($text)?),)*
                        "}",
                    ]
                    .concat(),
                ),)*
                // Where a failing script lies, and what is said of it, may differ while the battle is the same.
                other => matches!(other, Happening::Fault { .. }).then(|| "null".to_owned()),
            }
        }
    };
}

summed! {
    "joined": Joined { unit, team, rank, hp, summoner }
    "battle_began": BattleBegan { encounter }
    "round_began": RoundBegan { round }
    "round_ended": RoundEnded { round }
    "turn_began": TurnBegan { unit, ctr, extra }
    "turn_denied": TurnDenied { unit }
    "turn_skipped": TurnSkipped { unit }
    "turn_ended": TurnEnded { unit, acted, moved, ctr }
    "waited": Waited { unit }
    "action": Action { unit, skill, targets, reaction }
    "action_failed": ActionFailed { unit, skill, reason }
    "redirected": Redirected { skill, from, to }
    "missed": Missed { source, target, skill }
    "absorbed": Absorbed { target, amount, to }
    "damage": Damage { source, target, pool, amount, from, to, element, resistance, critical }
    "healed": Healed { source, target, pool, amount, from, to }
    "pool_changed": PoolChanged { source, unit, pool, amount, from, to }
    "effect_added": EffectAdded { holder, effect, source, stacks, time_left as span }
    "effect_reapplied": EffectReapplied { holder, effect, source, stacks, time_left as span }
    "effect_resisted": EffectResisted { holder, effect, immune }
    "effect_removed": EffectRemoved { holder, effect, reason }
    "effect_transferred": EffectTransferred { effect, from, to }
    "effect_suspended": EffectSuspended { holder, effect, muted, frozen }
    "state_changed": StateChanged { holder, effect, from, to }
    "equipped": Equipped { unit, item }
    "unequipped": Unequipped { unit, item }
    "knocked_out": KnockedOut { unit, source }
    "revived": Revived { unit, hp }
    "left": Left { unit }
    "moved": Moved { unit, from, to }
    "cancelled": Cancelled { what, unit, id }
    "rolled": Rolled { name, result }
    "cue": Cue { name, holder, data }
    "battle_ended": BattleEnded { outcome }
    "charge_began": ChargeBegan { unit, skill, targets, option }
    "interrupted": Interrupted { unit, skill }
    "answered": Answered { unit, name, answer }
    "withdrew": Withdrew { unit }
    "deployed": Deployed { unit, rank }
    "base_changed": BaseChanged { unit, stat, from, to }
}

impl Checksums {
    pub fn from_turn(first_turn: u32) -> Self {
        Self { battles: vec![Stretch { battle: None, first_turn, start: 0 }], sums: vec![Fnv::default()] }
    }

    /// For a battle as it stands.
    pub fn of(battle: &Battle) -> Self {
        let mut checksums = Self::from_turn(battle.turns());
        checksums.battles[0].battle = number_of(battle);
        checksums
    }

    fn current(&self) -> Stretch {
        self.battles[self.battles.len() - 1]
    }

    /// Call it after each input, before adding its events: it may have started the next battle.
    pub fn follow(&mut self, battle: &Battle) {
        if number_of(battle).is_some_and(|number| Some(number) != self.current().battle) {
            self.battles.push(Stretch { battle: number_of(battle), first_turn: 0, start: self.sums.len() });
            self.sums.push(Fnv::default());
        }
    }

    /// Which sum an event of the current battle goes into.
    pub fn index_of(&self, event: &Event) -> usize {
        self.current().start + (event.turn - self.current().first_turn) as usize
    }

    /// The battle and the turn that a sum is of.
    pub fn place_of(&self, index: usize) -> (Option<u32>, u32) {
        let stretch = self.battles[self.battles.partition_point(|stretch| stretch.start <= index) - 1];
        (stretch.battle, stretch.first_turn.saturating_add((index - stretch.start) as u32))
    }

    pub fn add(&mut self, events: &[Event]) {
        for event in events {
            let Some(kind) = summed(&event.kind) else { continue };
            let index = self.index_of(event);
            self.sums.resize(self.sums.len().max(index + 1), Fnv::default());
            self.sums[index].text(&format!("[{},{kind},{}]", json(&event.tick), json(&event.cause)));
        }
    }

    /// Turns seen; the last may be unfinished.
    pub fn len(&self) -> usize {
        self.sums.len()
    }

    pub fn get(&self, index: usize) -> Option<String> {
        self.sums.get(index).map(|sum| format!("{:08x}", (sum.0 ^ (sum.0 >> 32)) as u32))
    }
}
