//! A battle's data. Everything under "derived" can be rebuilt from the rest, and changes no result.

use rand_pcg::{Pcg32, rand_core::SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Cached, Instance, ShortList, Stamps, cached::STAMP_STEP};
use crate::{
    hook::{Audience, HookSet},
    ids::*,
    limits,
    value::Value,
};

pub type Units = SmallVec<[UnitId; 8]>;

/// Where a battle stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The units are in place, and nothing has happened yet.
    #[default]
    Start,
    /// Between turns: the scheduler is finding the next one.
    Clock,
    /// A turn has begun, and its action is to come.
    Turn,
    /// The turn's action has resolved, and the turn is about to end.
    Action,
    /// The battle is over.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Victory(TeamId),
    Draw,
    Stalemate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Life {
    #[default]
    Alive,
    /// Knocked out, while its effects still hear the blow.
    Falling,
    Fallen,
    Gone,
}

/// Who chooses a unit's next action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Host,
    #[default]
    Ai,
    Script,
}

/// An action chosen ahead of its moment. No skill means waiting.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub skill: Option<SkillId>,
    pub target: Option<UnitId>,
    pub moved: bool,
    pub inputs: Vec<(InputId, Value)>,
    pub by_host: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    pub unit: UnitId,
    pub extra: bool,
    pub skipped: bool,
    pub acted: bool,
    pub moved: bool,
    /// The skill that was the turn's action.
    pub skill: Option<SkillId>,
}

/// One stat of one unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub base: f64,
    /// Derived: the value when no effect listens.
    pub plain: f64,
    pub cached: Cached<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Listener {
    pub hook: HookId,
    pub slot: Slot,
    pub program: ProgramId,
}

/// A handler that hears more than one unit.
#[derive(Clone, Copy, Debug)]
pub struct SharedListener {
    pub listener: Listener,
    pub holder: Holder,
    pub audience: Audience,
    /// The holder's team, kept here to spare a lookup on every event. The field has none.
    pub team: Option<TeamId>,
}

#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub template: TemplateId,
    /// 1 for the first unit of its kind, 2 for the next.
    pub ordinal: u16,
    pub team: TeamId,
    pub rank: u16,
    pub life: Life,
    pub summoner: Option<UnitId>,
    /// Of its own actions; reactions do not count.
    pub last_skill: Option<SkillId>,
    /// The host has stopped its gauge and timers.
    pub inactive: bool,
    pub pools: [i64; limits::POOLS],
    pub worn: Vec<ItemId>,
    /// Every input, once any has been set.
    pub inputs: Vec<Value>,
    /// `None` until the question has been put for its next turn.
    pub control: Option<Control>,
    pub plan: Option<Box<Plan>>,
    /// What it has chosen for its ordinary turn, while an extra one is open.
    pub shelved: Option<Box<Plan>>,
    /// It has yet to act in this round.
    pub to_act: bool,
    /// Its last turn check was a denial.
    pub denied: bool,

    // Derived.
    /// Oldest first.
    pub held: ShortList<Slot, 16>,
    /// Its effects' handlers for its own events.
    pub listeners: ShortList<Listener, 8>,
    pub hears: HookSet,
    /// Its row in a simulation's totals.
    pub tally_row: u32,
    /// Changes with its effects and equipment.
    pub stamp: u32,
    pub gain: Cached<i64>,
    /// Its gain came from its speed and its handlers' params alone, so no other effect can change it.
    pub gain_is_plain: bool,
    pub denial: Cached<()>,
    pub settled: Cached<()>,
    /// A script has changed its `standing`: it is alive and not counted for its team, or fallen and counted.
    pub recounted: bool,
    /// It may need a second look after a change; see [`State::watching`].
    pub watched: bool,
    pub turn_clocks: TurnClocks,
}

/// What may be counting turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct TurnClocks {
    pub pulses: bool,
    pub timers: bool,
}

impl Unit {
    #[inline]
    pub fn alive(&self) -> bool {
        self.life == Life::Alive
    }

    #[inline]
    pub fn counter(&self) -> i64 {
        self.pools[PoolId::CTR.0 as usize]
    }

    #[inline]
    pub fn awaits_host(&self) -> bool {
        self.control == Some(Control::Host) && self.plan.is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Team {
    pub id: Word,
    /// The host chooses for its units.
    pub hosted: bool,
    /// Derived, in roster order.
    pub living: Units,
}

/// The host's time, on its way to becoming quanta.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RealTime {
    /// Nanoseconds given but not yet spent.
    pub unspent: u64,
    /// Towards the next quantum, in nanoseconds times `scale`.
    pub progress: u64,
    /// In millionths.
    pub scale: u64,
    pub paused: bool,
}

impl Default for RealTime {
    fn default() -> Self {
        Self { unspent: 0, progress: 0, scale: 1_000_000, paused: false }
    }
}

#[derive(Clone, Debug)]
pub struct Dice(pub Pcg32);

impl Dice {
    pub fn seeded(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }
}

impl Default for Dice {
    fn default() -> Self {
        Self(Pcg32::new(0, 0))
    }
}

#[derive(Clone, Debug, Default)]
pub struct State {
    pub encounter: EncounterId,
    pub phase: Phase,
    pub verdict: Option<Verdict>,
    pub dice: Dice,
    /// What random ties are drawn from. With none, they go in roster order.
    pub tie_seed: Option<u64>,
    /// Quanta since the start: ticks, finished rounds or milliseconds.
    pub time: i64,
    /// The time up to which timers have dropped; it trails `time` within a tick.
    pub aged: i64,
    /// The time of the last turn, or of the host's last word.
    pub idle_since: i64,
    pub real_time: RealTime,
    pub round: u32,
    pub round_open: bool,
    /// Turns begun.
    pub turns: u32,
    pub turn: Option<Turn>,
    /// Units yet to be checked in this tick, the next one last.
    pub ready: Vec<UnitId>,
    pub extra_turns: Vec<UnitId>,
    /// Events logged.
    pub events: u64,
    pub teams: Vec<Team>,
    pub units: Vec<Unit>,
    /// Each unit's stats, one unit after another.
    pub cells: Vec<Cell>,
    pub instances: Vec<Instance>,
    pub next_serial: u32,
    /// Who stands has changed since the battle was last judged.
    pub casualties: bool,
    /// Copies of the `lasting` effects, taken as the battle ended.
    pub survivors: Vec<Instance>,
    /// Each unit's pools before the end of the battle lowered any maximum; only a save from the first rules has these.
    pub final_pools: Vec<[i64; limits::POOLS]>,
    /// The base stats that a party set.
    pub own_stats: Vec<(UnitId, StatId, i64)>,

    // Derived.
    /// For each slot, when its next pulse or expiry falls.
    pub due: Vec<i64>,
    /// No later than the earliest of `due`.
    pub next_due: i64,
    pub free_slots: Vec<Slot>,
    /// Instances held by positions, teams and the field, oldest first.
    pub shared_held: Vec<Slot>,
    pub shared_listeners: Vec<SharedListener>,
    pub shared_hears: HookSet,
    /// Every hook that anything has listened to in this battle.
    pub heard: HookSet,
    /// Changes with anything but the clock and the counters.
    pub stamp: u32,
    /// Changes with anyone's effects or equipment, and with the line-up.
    pub shared_stamp: u32,
    /// When a gauge's gain that read the clock must next be worked out, if there is one.
    pub gains_due: Option<i64>,
    /// Changes with the effects or equipment of any holder but a unit that is not watched.
    pub holder_stamp: u32,
    /// Something has needed a second look after each change: a condition, a pool's maximum, suspension or standing.
    pub watching: bool,
    pub settled: Cached<()>,
    /// What has counted the turns of a unit that does not hold it.
    pub turn_clocks: TurnClocks,
    /// An effect has counted its source's turns.
    pub counts_source_turns: bool,
    /// No less than the items that scripts keep.
    pub kept_at_most: usize,
}

impl State {
    pub fn seeded(seed: u64) -> Self {
        Self { dice: Dice::seeded(seed), tie_seed: Some(seed), ..Default::default() }
    }

    /// Becomes a copy of a battle that has only been lined up, keeping its own buffers.
    pub fn restart(&mut self, lined_up: &Self, seed: u64) {
        fn refilled<T: Clone>(buffer: &mut Vec<T>, items: &[T]) -> Vec<T> {
            buffer.clear();
            buffer.extend_from_slice(items);
            std::mem::take(buffer)
        }
        *self = Self {
            encounter: lined_up.encounter,
            stamp: lined_up.stamp,
            shared_stamp: lined_up.shared_stamp,
            teams: refilled(&mut self.teams, &lined_up.teams),
            units: refilled(&mut self.units, &lined_up.units),
            cells: refilled(&mut self.cells, &lined_up.cells),
            ready: refilled(&mut self.ready, &[]),
            instances: refilled(&mut self.instances, &[]),
            due: refilled(&mut self.due, &[]),
            free_slots: refilled(&mut self.free_slots, &[]),
            shared_listeners: refilled(&mut self.shared_listeners, &[]),
            ..Self::seeded(seed)
        };
    }

    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len()).map(UnitId::from)
    }

    pub fn team_ids(&self) -> impl Iterator<Item = TeamId> + use<> {
        (0..self.teams.len()).map(TeamId::from)
    }

    #[inline]
    pub fn alive(&self, unit: UnitId) -> bool {
        self.units[unit].alive()
    }

    /// A unit's instances; for any other holder, those of all such holders.
    #[inline(always)]
    pub fn near(&self, holder: Holder) -> &[Slot] {
        holder.unit().map_or(&self.shared_held, |unit| &self.units[unit].held)
    }

    /// The instances on a holder, hidden ones included, oldest first.
    #[inline(always)]
    pub fn held_by(&self, holder: Holder) -> impl Iterator<Item = Slot> {
        self.near(holder).iter().copied().filter(move |&slot| self.instances[slot].holder == holder)
    }

    /// The status effects on a holder, oldest first.
    pub fn statuses(&self, holder: Holder) -> impl Iterator<Item = Slot> {
        self.held_by(holder).filter(|&slot| self.instances[slot].is_status())
    }

    #[inline]
    pub fn covers(&self, holder: Holder, unit: UnitId) -> bool {
        let covered = &self.units[unit];
        match holder {
            Holder::Unit(holder) => holder == unit,
            Holder::Position(team, rank) => (covered.team, covered.rank) == (team, rank) && covered.life != Life::Gone,
            Holder::Team(team) => covered.team == team,
            Holder::Field => true,
        }
    }

    /// The one unit that a holder stands for, if there is one.
    #[inline]
    pub fn occupant(&self, holder: Holder) -> Option<UnitId> {
        match holder {
            Holder::Unit(unit) => Some(unit),
            Holder::Position(..) => self.unit_ids().find(|&unit| self.covers(holder, unit)),
            _ => None,
        }
    }

    #[inline]
    pub fn instance_id(&self, slot: Slot) -> InstanceId {
        InstanceId { slot, serial: self.instances[slot].serial }
    }

    pub fn is_live(&self, id: InstanceId) -> bool {
        self.instances.get(id.slot.0 as usize).is_some_and(|instance| instance.live && instance.serial == id.serial)
    }

    /// Notes a change that may alter anything derived from pools, turns or the line-up.
    #[inline]
    pub fn touch(&mut self) {
        self.stamp = self.stamp.wrapping_add(STAMP_STEP);
    }

    /// Notes a change that anyone's stats may depend on, even those that read no pool.
    #[inline]
    pub fn touch_shared(&mut self) {
        self.touch();
        self.shared_stamp = self.stamp;
    }

    #[inline(always)]
    pub fn stamps(&self, unit: UnitId) -> Stamps {
        Stamps { own: self.units[unit].stamp, shared: self.shared_stamp, wide: self.stamp }
    }

    /// Notes a change to a holder's effects or equipment.
    #[inline]
    pub fn touch_holder(&mut self, holder: Holder) {
        self.touch_shared();
        let watched = holder.unit().is_none_or(|unit| {
            self.units[unit].stamp = self.stamp;
            self.units[unit].watched
        });
        self.holder_stamp = self.holder_stamp.wrapping_add(STAMP_STEP * u32::from(watched));
    }

    /// From now on the holder, and every unit that it may cover, is looked at again after each change.
    #[cold]
    pub fn watch(&mut self, holder: Holder) {
        (self.watching, self.holder_stamp) = (true, self.holder_stamp.wrapping_add(STAMP_STEP));
        match holder {
            Holder::Unit(unit) => self.units[unit].watched = true,
            _ => self.units.iter_mut().for_each(|unit| unit.watched = true),
        }
    }

    /// Turns off the flags that spare the battle from looking for listeners, timers and things to settle.
    pub fn drop_filters(&mut self) {
        (self.heard, self.watching, self.counts_source_turns) = (HookSet::ALL, true, true);
        self.turn_clocks = TurnClocks { pulses: true, timers: true };
    }

    pub fn touch_everyone(&mut self) {
        self.touch_holder(Holder::Field);
        self.units.iter_mut().for_each(|unit| unit.stamp = self.stamp);
    }
}
