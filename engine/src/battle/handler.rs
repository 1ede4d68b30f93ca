//! Running one hook or formula, within the limits on a chain of them.

use super::{HookEvent, Origin, Runner, Running, run::Atom};
use crate::{
    hook::{EventKind, Mode},
    ids::*,
    limits,
    log::Reading,
};

impl Runner<'_> {
    /// Whether this handler led to what is happening. A query changes nothing, so it is always asked.
    #[inline]
    pub(super) fn is_own_consequence(&self, slot: Slot, program: ProgramId) -> bool {
        self.scratch.chain.contains(&(self.state.instances[slot].serial, program))
            && self.rules.programs[program].usage.mode != Mode::Query
    }

    /// Runs one hook of one instance, unless what is happening is that handler's own consequence.
    #[inline(never)]
    pub fn run_handler(
        &mut self,
        slot: Slot,
        program: ProgramId,
        unit: Option<UnitId>,
        frame: FrameId,
    ) -> Option<Atom> {
        let instance = &self.state.instances[slot];
        let (id, link) = (InstanceId { slot, serial: instance.serial }, (instance.serial, program));
        if self.is_own_consequence(slot, program) {
            return None;
        }
        let running =
            Running { program, instance: Some(id), source: instance.source.or(instance.holder.unit()), at: (0, 0) };
        let arguments = [id.into(), unit.into(), Atom::event(self[frame].kind(), frame)];
        let origin = Origin::Effect(instance.effect);
        self.scratch.chain.push(link);
        let result = self.because(origin, |runner| runner.run_program(running, arguments));
        self.scratch.chain.pop();
        result
    }

    /// Runs one of an instance's own hooks, if the script has it.
    #[inline(always)]
    pub fn run_own(
        &mut self,
        slot: Slot,
        program: Option<ProgramId>,
        event: impl FnOnce() -> HookEvent,
    ) -> Option<Atom> {
        let program = program?;
        let event = event();
        let frame = self.open(event);
        let result = self.run_handler(slot, program, event.unit, frame);
        self.close(frame);
        result
    }

    /// Evaluates a formula. `None` means that it failed, which has been reported.
    #[inline(never)]
    pub fn evaluate(&mut self, program: ProgramId, a: UnitId, b: UnitId) -> Option<Atom> {
        let hit = self.scratch.hit.filter(|_| self.rules.programs[program].usage.event.is_some());
        let hit = hit.map(|frame| Atom::event(EventKind::Hit, frame)).into();
        self.run_program(Running { program, instance: None, source: Some(a), at: (0, 0) }, [hit, a.into(), b.into()])
    }

    #[inline(always)]
    fn run_program(&mut self, running: Running, arguments: [Atom; 3]) -> Option<Atom> {
        let scratch = &self.scratch;
        if self.is_past_step_limit()
            || scratch.depth >= limits::HANDLER_DEPTH
            || scratch.chain.len() > limits::CHAIN_LENGTH
        {
            self.stop_runaway(running.program);
            return None;
        }
        let session = &scratch.session;
        let is_observed = self.explaining() || session.coverage.is_some() || session.profiler.is_some();
        let outer_reads = is_observed.then(|| self.observe(running.program));
        let outer = std::mem::replace(&mut self.scratch.running, running);
        self.scratch.depth += 1;
        self.scratch.deepest = self.scratch.deepest.max(self.scratch.depth);
        let result = self.run_script(arguments);
        if let Some(outer_reads) = outer_reads {
            self.profile_run();
            self.scratch.last_reads = std::mem::replace(&mut self.scratch.reads, outer_reads);
        }
        self.scratch.depth -= 1;
        self.scratch.running = outer;
        result
    }

    /// Notes that a program is about to run, and sets aside what the one around it has read.
    #[cold]
    fn observe(&mut self, program: ProgramId) -> Vec<Reading> {
        self.profile_time();
        if let Some(coverage) = &mut self.scratch.session.coverage {
            coverage[program] = true;
        }
        std::mem::take(&mut self.scratch.reads)
    }
}
