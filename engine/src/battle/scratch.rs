//! A thread's scratch space: what exists only while the battle is running, and the traces that outlive it.

use std::collections::VecDeque;

use super::{
    Luck, Manner, Plan, Profiler, Reach, Remembered, Runner, State, Tally, Verdict, asking::Dialogue,
    budget::Allowance, dispatch::Delivery, frames::Frame, kept, run::Scripts,
};
use crate::{
    diagnostic::Diagnostic,
    ids::*,
    log::{Event, LogLevel, Reading, Step},
    rules::Rules,
    script::stack,
    value::{Refusal, Value},
};

/// What is making things happen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    Rules,
    Host,
    Skill(SkillId),
    Effect(EffectId),
    Item(ItemId),
}

/// The hook or formula that is running.
#[derive(Clone, Copy, Debug, Default)]
pub struct Running {
    pub program: ProgramId,
    pub instance: Option<InstanceId>,
    /// Who gets the credit for its verbs.
    pub source: Option<UnitId>,
    /// The line and column of its latest call.
    pub at: (u16, u16),
}

/// A handler: one hook of the instance with this serial.
pub type Link = (u32, ProgramId);

pub enum Deferred {
    Action { user: UnitId, plan: Plan, manner: Manner },
    Revive { unit: UnitId, hp: f64, source: Option<UnitId> },
}

/// An area hit that has further targets to come to. If its user falls, its effects are cleared only after the last, so
/// that every target is hit alike.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub user: UnitId,
    /// Who has the credit for the user's fall, once it has fallen.
    pub felled_by: Option<Option<UnitId>>,
}

pub struct Queued {
    pub deed: Deferred,
    pub origin: Origin,
    pub chain: Vec<Link>,
}

/// How a battle is being run, and what it has reported. None of it is saved.
#[derive(Clone, Debug, Default)]
pub struct Session {
    pub level: LogLevel,
    /// Use no trace, cache or other shortcut.
    pub interpret_only: bool,
    /// Nobody is asked to choose: a scenario or forecast decides what each turn does.
    pub manual: bool,
    /// The last advance handed control back with work still to do.
    pub unfinished: bool,
    /// It is a search's copy, in which the written rules play everyone.
    pub is_imagined: bool,
    /// Stands in for the dice.
    pub luck: Option<Box<Luck>>,
    pub events: Vec<Event>,
    pub faults: Vec<Diagnostic>,
    pub tally: Option<Box<Tally>>,
    /// Which programs have run, if anyone wants to know.
    pub coverage: Option<Vec<bool>>,
    pub profiler: Option<Box<Profiler>>,
    pub watch: Option<Box<Watch>>,
}

impl Session {
    /// For a copy of the battle that nobody watches.
    pub fn silent(&self) -> Self {
        Self { level: LogLevel::Off, interpret_only: self.interpret_only, ..Default::default() }
    }
}

/// Asks for a copy of the state as it is when the event with this number is logged.
#[derive(Clone, Debug)]
pub struct Watch {
    pub event: u64,
    pub seen: Option<State>,
}

#[derive(Default)]
pub struct Scratch {
    pub session: Session,
    pub scripts: Scripts,
    pub frames: Vec<Frame>,
    /// How many of `frames` are in flight.
    pub open_frames: usize,
    pub deliveries: Vec<Delivery>,
    pub running: Running,
    pub origin: Origin,
    /// The handlers that led to what is happening now.
    pub chain: Vec<Link>,
    /// Programs running inside one another.
    pub depth: usize,
    /// The greatest `depth` in what is being measured.
    pub deepest: usize,
    /// Script steps in this chain.
    pub steps: u64,
    /// The most steps that a chain may take in this battle.
    pub step_limit: u64,
    /// What each step of a script that uses verbs or dice counts as.
    pub verb_weight: u64,
    pub allowance: Allowance,
    /// Items that scripts have stored in this chain.
    pub items_written: usize,
    /// Where scripts have failed in this chain.
    pub fault_places: Vec<(ProgramId, (u16, u16))>,
    /// A script has failed since the host last had control.
    pub faulted: bool,
    /// Found deep inside a call; it stops the script that made the call.
    pub refusal: Option<Refusal>,
    pub hit: Option<FrameId>,
    pub queue: VecDeque<Queued>,
    /// With its name.
    pub ending: Option<(Verdict, Option<Word>)>,
    /// That of the action under way, or the one that a formula is being asked about.
    pub option: Value,
    /// A charge that a preview lands early. What scripts bar now says nothing of when it would really land.
    pub lands_early: Option<(UnitId, SkillId)>,
    /// Instances that are muted until a hit is over.
    pub ignored: Vec<(FrameId, Slot)>,
    /// Base stats that are yet to be worked out, each with whether that has begun.
    pub unworked: Vec<(StatId, bool)>,
    /// Set while the host can be asked questions.
    pub dialogue: Option<Box<Dialogue>>,
    /// The team that is trying an answer, and the seed of the dice that follow it.
    pub imagining_from_answer: Option<(TeamId, u64)>,
    /// Why the AI chose the action that is about to be reported, when explaining.
    pub reasons: Vec<Step>,
    /// Slots of ended instances that a running handler may still read.
    pub retired: Vec<Slot>,
    pub reach: Reach,
    /// A script has made a call whose answer or effect is particular to this battle.
    pub depends_on_battle: bool,
    pub remembered: Remembered,
    /// A like instance would have done just as the last program to end did.
    pub repeatable: bool,
    /// A gauge's gain is being worked out, which reads the clock in whole seconds.
    pub sampling: bool,
    pub sweep: Option<Sweep>,
    /// The battle's end is being heard, so an effect that lasts can still land.
    pub hearing_end: bool,
    /// Stats being derived, with the length of `chain` when each began.
    pub deriving: Vec<(UnitId, StatId, usize)>,
    /// What the running program has read, when explaining.
    pub reads: Vec<Reading>,
    /// What the last finished program read.
    pub last_reads: Vec<Reading>,
    /// The effect whose modifier last changed a value.
    pub last_shaper: Option<EffectId>,
}

impl Runner<'_> {
    /// Lends `state` and `session` to `job`, with this thread's scratch space for these rules.
    pub fn enter<T>(rules: &Rules, state: &mut State, session: &mut Session, job: impl FnOnce(&mut Runner) -> T) -> T {
        let mut scratch = kept::take(&rules.0);

        std::mem::swap(&mut scratch.session, session);
        (scratch.faulted, scratch.allowance) = (false, Allowance::default());
        let mut runner = Runner { rules: &rules.0, shared_rules: &rules.0, state: std::mem::take(state), scratch };
        runner.fit_step_limit();
        if !runner.takes_shortcuts() {
            runner.state.drop_filters();
        }

        // On a small thread, each script that Rhai runs would otherwise get a new stack of its own.
        let result = stack::with_stack(|| job(&mut runner));
        runner.close_chain();
        runner.scratch.queue.clear();
        runner.scratch.reasons.clear();
        (runner.scratch.ending, runner.scratch.refusal, runner.scratch.origin) = (None, None, Origin::Rules);
        std::mem::swap(&mut runner.scratch.session, session);
        *state = runner.state;
        kept::put_back(&rules.0, runner.scratch);

        result
    }

    /// Runs `job` with its events credited to `origin`.
    #[inline(always)]
    pub fn because<T>(&mut self, origin: Origin, job: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scratch.origin, origin);
        let result = job(self);
        self.scratch.origin = outer;
        result
    }
}
