//! Schedulers' settings, and the clocks that each one advances.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    hook::HookSet,
    ids::StatId,
    number,
    spec::{CommandTiming, DurationSpec, Expire, SchedulerSpec, Ties},
};

/// The gauge's quantum is a millisecond.
pub const QUANTA_PER_SECOND: i64 = 1_000;
/// The gauge is stored in millionths.
pub const GAUGE_SCALE: i64 = 1_000_000;

/// What a duration is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    /// Ticks; a round or a second counts as one.
    Ticks,
    /// The holder's turns.
    Turns,
    /// The turns of the unit that applied the effect.
    SourceTurns,
    /// Rounds.
    Rounds,
    /// Seconds under the gauge.
    Seconds,
}

impl Clock {
    pub(crate) const ALL: [Self; 5] = [Self::Ticks, Self::Turns, Self::SourceTurns, Self::Rounds, Self::Seconds];

    /// The clock's key in YAML and scripts.
    pub fn key(self) -> &'static str {
        ["ticks", "turns", "source_turns", "rounds", "seconds"][self as usize]
    }

    #[inline]
    pub(crate) fn counts_turns(self) -> bool {
        matches!(self, Self::Turns | Self::SourceTurns)
    }
}

/// A span of time on one clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TimeSpan {
    /// How much.
    pub amount: f64,
    /// Of what.
    pub clock: Clock,
}

impl From<DurationSpec> for TimeSpan {
    fn from(spec: DurationSpec) -> Self {
        let (clock, amount) = match spec {
            DurationSpec::Ticks(amount) => (Clock::Ticks, amount),
            DurationSpec::Turns(amount) => (Clock::Turns, amount),
            DurationSpec::SourceTurns(amount) => (Clock::SourceTurns, amount),
            DurationSpec::Rounds(amount) => (Clock::Rounds, amount),
            DurationSpec::Seconds(amount) => (Clock::Seconds, amount),
        };
        Self { amount, clock }
    }
}

impl std::fmt::Display for TimeSpan {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let plural = self.clock.key().replace('_', " ");
        let noun = if self.amount == 1.0 { plural.trim_end_matches('s') } else { &plural };
        write!(f, "{} {noun}", number::show(self.amount))
    }
}

/// How the next turn is decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SchedulerKind {
    /// Counters fill tick by tick.
    #[default]
    Ctr,
    /// Gauges fill in real time.
    Gauge,
    /// Everyone acts once a round.
    Rounds,
}

impl SchedulerKind {
    /// Whether its clock is the host's time, which goes on while commands are awaited.
    #[inline]
    pub fn is_real_time(self) -> bool {
        self == Self::Gauge
    }

    /// The time for a status line, from a view's `tick` and `round`: "tick 26", "4.0 s" or "round 3".
    pub fn show_time(self, tick: f64, round: u32) -> String {
        match self {
            Self::Ctr => format!("tick {tick}"),
            Self::Gauge => format!("{tick:.1} s"),
            Self::Rounds => format!("round {round}"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scheduler {
    pub kind: SchedulerKind,
    pub speed: StatId,
    /// The hooks that a counter's gain passes through.
    pub charging: HookSet,
    /// In the counter's stored unit.
    pub threshold: i64,
    pub turn_cost: i64,
    pub move_cost: i64,
    pub action_cost: i64,
    pub expire: Expire,
    pub choosing_time_scale: f64,
    pub commands: CommandTiming,
    pub ties: Ties,
}

impl Scheduler {
    /// The settings as written or by default, and the name of the speed stat. The linker checks and completes them.
    pub fn unlinked(spec: &SchedulerSpec) -> (Self, &str) {
        let mut new = Self::default();
        let (speed, threshold) = match spec {
            SchedulerSpec::Ctr(counter) => {
                let threshold = counter.threshold.unwrap_or(1000);
                new.turn_cost = counter.turn_cost.unwrap_or(threshold).into();
                (new.move_cost, new.action_cost) = (counter.move_cost.into(), counter.action_cost.into());
                (new.expire, new.ties) = (counter.expire, counter.ties);
                (&counter.speed, threshold)
            }
            SchedulerSpec::Gauge(gauge) => {
                (new.kind, new.ties) = (SchedulerKind::Gauge, gauge.ties);
                new.choosing_time_scale = gauge.choosing_time_scale.unwrap_or(1.0);
                (&gauge.speed, gauge.threshold.unwrap_or(100))
            }
            SchedulerSpec::Rounds(rounds) => {
                (new.kind, new.commands, new.ties) = (SchedulerKind::Rounds, rounds.commands, rounds.ties);
                (&rounds.speed, 1)
            }
        };
        (Self { threshold: threshold.into(), ..new }, speed)
    }

    /// Whether units have a counter that fills. If not, they act by rounds.
    #[inline]
    pub fn has_counters(&self) -> bool {
        self.kind != SchedulerKind::Rounds
    }

    #[inline]
    pub fn is_real_time(&self) -> bool {
        self.kind.is_real_time()
    }

    /// The most that a counter holds, if there is a most.
    #[inline]
    pub fn full_counter(&self) -> Option<i64> {
        self.is_real_time().then_some(self.threshold)
    }

    pub fn advances(&self, clock: Clock) -> bool {
        match clock {
            Clock::Rounds => !self.has_counters(),
            Clock::Seconds => self.is_real_time(),
            _ => true,
        }
    }

    /// The counter's stored units in one of a script's.
    #[inline]
    pub fn counter_scale(&self) -> i64 {
        if self.is_real_time() { GAUGE_SCALE } else { 1 }
    }

    /// The battle counts whole quanta: turns, ticks, rounds or milliseconds.
    #[inline]
    pub fn quanta_in(&self, clock: Clock) -> i64 {
        if self.is_real_time() && !clock.counts_turns() { QUANTA_PER_SECOND } else { 1 }
    }

    #[inline]
    pub fn quanta(&self, span: TimeSpan) -> i64 {
        number::floor(span.amount * self.quanta_in(span.clock) as f64).min(number::LARGEST)
    }

    pub fn span(&self, clock: Clock, quanta: i64) -> TimeSpan {
        TimeSpan { amount: quanta as f64 / self.quanta_in(clock) as f64, clock }
    }

    /// Why a duration could never run out.
    pub fn idle_clock(&self, clock: Clock) -> Option<String> {
        (!self.advances(clock))
            .then(|| format!("this scheduler never advances `{}`; use `ticks` or `turns`", clock.key()))
    }
}
