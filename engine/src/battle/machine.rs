//! Scripted state machines.

use super::{Details, HookEvent, Origin, Runner, hook_event::MachineStep, run::Atom};
use crate::{
    ids::{ProgramId, Slot},
    log::Happening,
    rules::{MachineState, unknown},
    value::{Refusal, Value},
};

impl<'r> Runner<'r> {
    pub fn machine_state(&self, slot: Slot) -> Option<&'r MachineState> {
        let instance = &self.state.instances[slot];
        self.rules.effects[instance.effect].machine.get(usize::from(instance.machine_state))
    }

    fn run_state(&mut self, slot: Slot, pick: fn(&MachineState) -> Option<ProgramId>) -> Option<Atom> {
        let instance = &self.state.instances[slot];
        let program = self.machine_state(slot).filter(|_| instance.live).and_then(pick);
        let beat = self.rules.effects[instance.effect].pulse.map_or(1.0, |span| span.amount);
        let step = MachineStep { elapsed: beat * f64::from(instance.machine_beats) };
        let event = HookEvent::about(self.state.occupant(instance.holder), Details::Step(step));

        self.run_own(slot, program, || event)
    }

    pub(super) fn start_machine(&mut self, slot: Slot) {
        // `on_apply` may already have chosen a state.
        if self.state.instances[slot].machine_state == 0 {
            self.enter_state(slot, None, 0);
        }
    }

    /// At most one change, then the current state's update.
    pub(super) fn step_machine(&mut self, slot: Slot) {
        if !self.state.instances[slot].listens() {
            return;
        }
        let beats = self.state.machine_beats_mut(slot);
        *beats = beats.saturating_add(1);
        if let Some(program) = self.machine_state(slot).and_then(|state| state.next)
            && let Some(next) = self.run_state(slot, |state| state.next).and_then(Atom::given)
            && let Err(refusal) = self.go_to(slot, &self.value(next))
        {
            self.fault(program, (0, 0), refusal.into_message());
        }
        self.run_state(slot, |state| state.update);
    }

    /// Leaves the current state for the named one, unless that is the same.
    pub fn go_to(&mut self, slot: Slot, name: &Value) -> Result<(), Refusal> {
        let (words, instance) = (&self.rules.words, &self.state.instances[slot]);
        let mut names = self.rules.effects[instance.effect].machine.iter().map(|state| words.text(state.id));
        let (name, known) = (words.as_text(name).ok_or("a state is named by text")?, names.clone());
        let next = names.position(|known| known == name).ok_or_else(|| unknown("state", name, known))?;
        if next != usize::from(instance.machine_state) {
            self.run_state(slot, |state| state.exit);
            self.enter_state(slot, self.machine_state(slot), next);
        }
        Ok(())
    }

    fn enter_state(&mut self, slot: Slot, from: Option<&MachineState>, next: usize) {
        if !self.state.instances[slot].live {
            return;
        }
        let instance = self.instance_mut(slot);
        (instance.machine_state, instance.machine_beats) = (next as u16, 0);
        let (holder, effect) = (instance.holder, instance.effect);
        self.because(Origin::Effect(effect), |runner| {
            runner.report_about(slot, |runner| Happening::StateChanged {
                holder: runner.holder_key(holder),
                effect: runner.effect_key(effect),
                from: from.map(|state| runner.rules.text(state.id)),
                to: runner.rules.text(runner.rules.effects[effect].machine[next].id),
            });
        });
        self.run_state(slot, |state| state.enter);
    }
}
