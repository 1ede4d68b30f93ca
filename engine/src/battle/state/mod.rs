//! A battle's data. What scripts can read is [`Guarded`], and is written only through `writes`, which makes every
//! result that looked at it stale. What `derived` holds can be rebuilt from the rest, and changes no result.

mod cached;
mod derived;
mod listeners;
mod remembered;
mod writes;

use std::sync::Arc;

pub use cached::{Cached, Extent, Reach, Stamps};
pub use derived::*;
pub use listeners::{Listener, Precedence, SharedListener, first_of};
use rand_pcg::{Pcg32, rand_core::SeedableRng};
pub use remembered::Remembered;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Instance, Journey, OpenQuestion, TeamAis};
use crate::{ids::*, limits, log::Step, rules::Overrides, value::Value};

/// Anyone may read it, and only this module write it.
#[derive(Clone, Debug, Default)]
pub struct Guarded<T>(T);

impl<T> std::ops::Deref for Guarded<T> {
    type Target = T;
    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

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
    /// Alive, and in reserve.
    Waiting,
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
    /// Those of an area that the host has named.
    pub targets: Option<Vec<UnitId>>,
    /// Nothing, if the skill has no options or one is to be drawn.
    pub option: Value,
    pub moved: bool,
    pub inputs: Vec<(InputId, Value)>,
    pub by_host: bool,
    /// Why an AI chose it, when explaining.
    pub reasons: Vec<Step>,
}

/// An action that has been paid for, and lands when an effect on its user expires.
#[derive(Clone, Debug)]
pub struct Charge {
    /// The instance's serial.
    pub held_by: u32,
    pub plan: Plan,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    pub unit: UnitId,
    pub extra: bool,
    pub skipped: bool,
    pub acted: bool,
    pub moved: bool,
    /// The skill of the turn's latest action, free ones apart.
    pub skill: Option<SkillId>,
    /// Under the counter, what those before it cost.
    pub owed: i64,
    /// The turn ends when there are none.
    pub actions_left: u16,
    /// Free ones included.
    pub actions_taken: u16,
}

/// How far the battle has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Course {
    pub round: u32,
    /// Turns begun.
    pub turns: u32,
    pub turn: Option<Turn>,
    pub verdict: Option<Verdict>,
    /// The name that a script gave the verdict.
    pub ending: Option<Word>,
}

#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub template: TemplateId,
    /// 1 for the first unit of its kind, 2 for the next.
    pub ordinal: u16,
    pub team: TeamId,
    pub rank: u16,
    pub life: Life,
    /// It is out of the line-up, alive or fallen. Its `rank` is where it last stood, or 0.
    pub reserve: bool,
    pub own: Option<Arc<Overrides>>,
    pub summoner: Option<UnitId>,

    /// The host has stopped its gauge and timers.
    pub inactive: bool,
    pub pools: [i64; limits::POOLS],
    pub worn: Vec<ItemId>,
    /// Every input, once any has been set.
    pub inputs: Vec<Value>,
    pub orders: Orders,
    pub derived: UnitDerived,
}

/// What a unit is to do, and has done. No kept result looks at these.
#[derive(Clone, Debug, Default)]
pub struct Orders {
    /// `None` until the question has been put for its next turn.
    pub control: Option<Control>,
    pub plan: Option<Box<Plan>>,
    /// The commands that it gave in this round before `plan`.
    pub earlier: Vec<Plan>,
    pub charge: Option<Box<Charge>>,
    /// What it has chosen for its ordinary turn, while an extra one is open.
    pub shelved: Option<Box<Plan>>,
    /// It has yet to act in this round.
    pub to_act: bool,
    /// Its last turn check was a denial.
    pub denied: bool,
    /// Of its own actions; reactions do not count.
    pub last_skill: Option<SkillId>,
}

impl Orders {
    /// What it does first.
    pub fn next(&self) -> Option<&Plan> {
        self.earlier.first().or(self.plan.as_deref())
    }

    /// It has chosen nothing, and nobody has been asked.
    pub fn forget_commands(&mut self) {
        self.forget_latest_command();
        self.earlier.clear();
    }

    pub fn forget_latest_command(&mut self) {
        (self.control, self.plan) = (None, None);
    }
}

impl Unit {
    /// Whether it is in the line-up, and not knocked out.
    #[inline]
    pub fn alive(&self) -> bool {
        self.life == Life::Alive
    }

    /// As [`Self::alive`], in the line-up or in reserve.
    #[inline]
    pub fn lives(&self) -> bool {
        matches!(self.life, Life::Alive | Life::Waiting)
    }

    /// Whether it has a position, standing or lying.
    pub fn in_line(&self) -> bool {
        self.life != Life::Gone && !self.reserve
    }

    #[inline]
    pub fn counter(&self) -> i64 {
        self.pools[PoolId::CTR.0 as usize]
    }

    #[inline]
    pub fn awaits_host(&self) -> bool {
        self.orders.control == Some(Control::Host) && self.orders.plan.is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Team {
    pub id: Word,
    /// The host chooses for its units.
    pub hosted: bool,
    /// Derived, in roster order.
    pub living: Living,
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
    /// Its place in a sequence.
    pub journey: Option<Journey>,
    pub ais: TeamAis,
    pub phase: Phase,
    pub course: Guarded<Course>,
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
    pub round_open: bool,
    /// Units yet to be checked in this tick, the next one last.
    pub ready: Vec<UnitId>,
    /// Turns that scripts have granted, in order, each with whether it is an extra one.
    pub granted_turns: Vec<(UnitId, bool)>,
    /// Events logged.
    pub events: u64,
    pub teams: Vec<Team>,
    /// Each team's own pools, if the rules have any.
    pub stock: Guarded<Vec<Vec<i64>>>,
    pub units: Guarded<Vec<Unit>>,
    /// Each unit's stats, one unit after another.
    pub cells: Guarded<Vec<Cell>>,
    pub instances: Guarded<Vec<Instance>>,
    pub next_serial: u32,
    /// Who stands has changed since the battle was last judged.
    pub casualties: bool,
    /// A unit has fallen or left since scripts could last replace one.
    pub losses: bool,
    /// Copies of the `lasting` effects, taken as the battle ended.
    pub survivors: Vec<Instance>,
    /// Each unit's pools before the end of the battle lowered any maximum; only a save from the first rules has these.
    pub final_pools: Vec<[i64; limits::POOLS]>,
    /// The rest of this state is then from before the phase that asked it.
    pub question: Option<Box<OpenQuestion>>,

    pub derived: Derived,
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
            teams: refilled(&mut self.teams, &lined_up.teams),
            units: Guarded(refilled(&mut self.units.0, &lined_up.units)),
            cells: Guarded(refilled(&mut self.cells.0, &lined_up.cells)),
            stock: Guarded(refilled(&mut self.stock.0, &lined_up.stock)),
            ready: refilled(&mut self.ready, &[]),
            instances: Guarded(refilled(&mut self.instances.0, &[])),
            derived: Derived {
                stamp: lined_up.derived.stamp,
                shared_stamp: lined_up.derived.shared_stamp,
                due: refilled(&mut self.derived.due, &[]),
                free_slots: refilled(&mut self.derived.free_slots, &[]),
                shared_listeners: refilled(&mut self.derived.shared_listeners, &[]),
                ..Default::default()
            },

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

    #[inline]
    pub fn lives(&self, unit: UnitId) -> bool {
        self.units[unit].lives()
    }

    /// What a pool holds, the unit's own or its team's.
    #[inline(always)]
    pub fn stored(&self, unit: UnitId, pool: PoolId) -> i64 {
        let unit = &self.units[unit];
        unit.pools.get(usize::from(pool.0)).copied().unwrap_or_else(|| self.in_stock(unit.team, pool))
    }

    #[cold]
    pub fn in_stock(&self, team: TeamId, pool: PoolId) -> i64 {
        self.stock[team][usize::from(pool.0) - limits::POOLS]
    }

    /// A unit's instances; for any other holder, those of all such holders.
    #[inline]
    pub fn near(&self, holder: Holder) -> &[Slot] {
        holder.unit().map_or(&self.derived.shared_held, |unit| &self.units[unit].derived.held)
    }

    /// The instances on a holder, hidden ones included, oldest first.
    #[inline]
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
            Holder::Position(team, rank) => (covered.team, covered.rank) == (team, rank) && covered.in_line(),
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
}
