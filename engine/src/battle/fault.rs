//! What happens when a script fails: the handler stops, the fault is reported, and the battle goes on being valid.

use super::{Link, Reach, Runner, run::Atom};
use crate::{diagnostic::Diagnostic, ids::ProgramId, limits, log::Happening, rules::Code, types::Type};

impl Runner<'_> {
    /// Reports a fault at a line and column of `program`; (0, 0) is its start.
    #[cold]
    pub fn fault(&mut self, program: ProgramId, at: (u16, u16), message: String) {
        self.looked_at(Reach::Fleeting);
        self.scratch.faulted = true;
        if self.scratch.fault_places.contains(&(program, at)) {
            return;
        }
        self.scratch.fault_places.push((program, at));
        let span = self.rules.programs[program].span(at);
        self.report(|_| Happening::Fault {
            message: message.clone(),
            pack: span.file.pack.clone(),
            file: span.file.path.clone(),
            line: span.line(),
            column: span.column(),
        });
        if self.scratch.session.faults.len() < limits::FAULTS {
            let place = format!("in pack `{}`, on turn {}", span.file.pack, self.state.course.turns);
            self.scratch.session.faults.push(Diagnostic::error("script-fault", message).at(span).help(place));
        }
    }

    #[cold]
    pub fn wrong_result(&mut self, program: ProgramId, expected: &str, found: Atom) {
        self.fault(
            program,
            (0, 0),
            format!("this must give {expected}, but gave {}", Type::of(&self.value(found)).describe()),
        );
    }

    /// Ends a chain that has outrun a limit: no further script runs in it.
    #[cold]
    pub(super) fn stop_runaway(&mut self, program: ProgramId) {
        const STOPPED: u64 = 1 << 40;
        self.looked_at(Reach::Fleeting);
        if self.scratch.steps >= STOPPED {
            return;
        }
        let limit = if self.is_past_step_limit() {
            format!("took more than {} script steps", self.scratch.step_limit)
        } else if self.scratch.depth >= limits::HANDLER_DEPTH {
            format!("went more than {} handlers deep", limits::HANDLER_DEPTH)
        } else {
            format!("grew longer than {} handlers", limits::CHAIN_LENGTH)
        };
        self.scratch.steps = STOPPED;
        self.fault(program, (0, 0), format!("a chain of events {limit}: {}", self.describe_chain(&self.scratch.chain)));
    }

    pub(super) fn describe_chain(&self, chain: &[Link]) -> String {
        const SHOWN: usize = 8;
        let name = |&(_, program): &Link| match &self.rules.programs[program].code {
            Code::Function { file, name, .. } => format!("{} {name}", file.path),
            Code::Inline(_) => "a formula".to_owned(),
        };
        let names: Vec<_> = chain.iter().take(SHOWN).map(name).collect();
        format!("{}{}", names.join(" -> "), if chain.len() > SHOWN { " -> ..." } else { "" })
    }
}
