//! The node that simulates an encounter on another thread.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use engine::{
    Ai, Simulation, Statistics,
    protocol::{Failure, FailureKind, read},
};
use godot::{classes::notify::NodeNotification, prelude::*};

use crate::{
    arguments::params,
    errors::{answer, bad_argument},
    rules::TurnwrightRules,
    values::to_variant,
};

/// Batches grow until one takes this long, which is about how soon a cancel is noticed.
const BATCH_TIME: Duration = Duration::from_millis(10);

/// Plays an encounter many times on another thread, with the AI on every side.
///
/// Put it in the tree, call `start`, and await `finished`. The figures are those of the rules' `simulate`.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct TurnwrightSimulation {
    /// The rules to play by.
    #[export]
    rules: Option<Gd<TurnwrightRules>>,
    /// The id of an encounter or a sequence. If it is empty, the first of the last pack that has any.
    #[export]
    encounter: GString,
    /// By team, how the AI plays it, such as `{"monsters": "search:quick"}`: `pack`, `rules`, `random`, `search`,
    /// `search:quick` or `search:deep`. Default: as the pack says.
    #[export]
    ai: VarDictionary,
    /// How many battles to play.
    #[export]
    #[init(val = 1000)]
    battles: u32,
    /// The first battle's seed; each later one has the next.
    #[export]
    seed: u32,
    /// Why the last `start` failed: its `kind`, `message` and perhaps `code` or `diagnostics`. Empty if it did not.
    #[var(no_set)]
    last_error: VarDictionary,
    job: Option<Job>,
    base: Base<Node>,
}

#[derive(Default)]
struct Progress {
    played: AtomicU64,
    is_cancelled: AtomicBool,
}

struct Job {
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Statistics>>,
}

impl Job {
    fn start(simulation: Simulation, first: u64, battles: u64) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        let thread = thread::spawn(move || {
            let (mut totals, mut played, mut batch) = (simulation.run(first..first + 1), 1, 1);
            while played < battles && !shared.is_cancelled.load(Relaxed) {
                let (began, reached) = (Instant::now(), battles.min(played + batch));
                totals.merge(simulation.run(first + played..first + reached));
                (played, batch) = (reached, if began.elapsed() < BATCH_TIME { 2 * batch } else { batch });
                shared.played.store(played, Relaxed);
            }
            simulation.report(&totals)
        });
        Self { progress, thread: Some(thread) }
    }
}

impl Drop for Job {
    // The thread must not outlive the library, which Godot unloads as it quits.
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

#[godot_api]
impl TurnwrightSimulation {
    /// Every battle has been played. `statistics` is empty if the engine failed.
    #[signal]
    fn finished(statistics: VarDictionary);

    /// Begins, in the place of any simulation under way. Returns whether it began.
    #[func]
    fn start(&mut self) -> bool {
        let started = self.simulation().map(|simulation| {
            self.job = Some(Job::start(simulation, self.seed.into(), self.battles.into()));
            self.base_mut().set_process_internal(true);
            true.into()
        });
        answer("start", started, &mut self.last_error)
    }

    /// Stops, with no `finished`.
    #[func]
    fn cancel(&mut self) {
        self.job = None;
        self.base_mut().set_process_internal(false);
    }

    /// Whether it has begun, and has neither finished nor been cancelled.
    #[func]
    fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// How many battles the simulation under way has played.
    #[func]
    fn played(&self) -> i64 {
        self.job.as_ref().map_or(0, |job| job.progress.played.load(Relaxed) as i64)
    }
}

impl TurnwrightSimulation {
    fn simulation(&mut self) -> Result<Simulation, Failure> {
        let rules = self.rules.as_mut().ok_or_else(|| bad_argument("the simulation has no `rules`"))?;
        if self.battles == 0 {
            return Err(bad_argument("`battles` is at least 1"));
        }
        let encounter = Some(self.encounter.to_string()).filter(|id| !id.is_empty());
        let ai: BTreeMap<String, Ai> = read(params(&[("ai", Some(self.ai.to_variant()))])?["ai"].take())?;
        Ok(Simulation::new(&rules.bind_mut().rules()?, encounter.as_deref())?.with_ai(&ai)?)
    }
}

#[godot_api]
impl INode for TurnwrightSimulation {
    fn on_notification(&mut self, what: NodeNotification) {
        let thread =
            self.job.as_mut().filter(|_| what == NodeNotification::INTERNAL_PROCESS).map(|job| &mut job.thread);
        let Some(thread) = thread.and_then(|thread| thread.take_if(|thread| thread.is_finished())) else { return };
        self.cancel();
        let statistics = match thread.join() {
            Ok(statistics) => to_variant(&statistics),
            Err(_) => {
                let bug = Failure::new(FailureKind::Internal, "the engine failed in this simulation; please report it");
                answer::<VarDictionary>("start", Err(bug), &mut self.last_error).to_variant()
            }
        };
        self.base_mut().call_deferred("emit_signal", vslice!["finished", statistics]);
    }
}
