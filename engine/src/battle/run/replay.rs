//! Runs a program by walking its trace, which makes the same calls without the interpreter.

use super::{
    answers::{Answers, Base},
    atom::{Atom, Tag},
    call::Call,
    compile::Compiled,
    failure::Failure,
    trace::{Edge, Instruction, Node, NodeId, Operands, ROOTS, Traces, UNSEEN, VEILED},
    veil,
};
use crate::{
    battle::{
        Runner,
        api::{Answer, NO_ARGUMENTS},
    },
    ids::{ProgramId, StatId, UnitId},
    limits,
    script::sandbox::MAX_OPERATIONS,
    value::Refusal,
};

/// A thread's scripting state for one set of rules.
#[derive(Default)]
pub struct Scripts {
    pub traces: Traces,
    pub compiled: Compiled,
    pub answers: Answers,
}

pub type RunResult = Result<Atom, Box<Failure>>;

impl Scripts {
    /// The size of its traces, in nodes and values.
    pub fn weight(&self) -> usize {
        self.traces.total_spent
    }
    /// The key of the answer just noted, if it can have one. The handles in it are noted after it.
    #[inline(always)]
    pub fn key(&mut self, answer: Atom, veiled: bool, program: ProgramId) -> Option<Atom> {
        if veiled && veil::can_hide(answer) {
            Some(VEILED)
        } else if answer.is_before(Tag::Handles) {
            Some(answer.visible())
        } else {
            self.container_key(answer, program)
        }
    }

    #[inline(never)]
    fn container_key(&mut self, answer: Atom, program: ProgramId) -> Option<Atom> {
        let Some(value) = self.answers.in_box(answer) else {
            self.answers.push_listed();
            return Some(Atom::new(Tag::Length, answer.payload()));
        };
        self.traces.recent_key(value).or_else(|| {
            self.answers.push_boxed_handles(answer);
            self.traces.shape_key(self.answers.in_box(answer)?, program)
        })
    }
}

#[inline]
fn root(program: ProgramId, [first, second]: [bool; 2]) -> Edge {
    Edge::Root(program.0 as usize * ROOTS + usize::from(first) + 2 * usize::from(second))
}

impl Runner<'_> {
    /// A formula's number, if its trace only reads stats that are at hand. Nothing runs, so there is nothing to note
    /// or undo; for any other formula, or path not yet seen, the answer is `None`.
    #[inline(always)]
    pub fn look_up_formula(&mut self, program: ProgramId, units: [UnitId; 2]) -> Option<f64> {
        let (scratch, traces) = (&self.scratch, &self.scratch.scripts.traces);
        // So shallow that no kept stat could have met a limit on depth.
        if self.explaining()
            || !self.takes_shortcuts()
            || scratch.depth + scratch.chain.len() >= limits::HANDLER_DEPTH / 2
        {
            return None;
        }
        let (mut id, mut spent) =
            (traces.follow(program, root(program, [scratch.hit.is_none(), false])), scratch.steps);
        loop {
            let Node { instruction, operands: Operands { atoms: [operand, _] }, .. } = traces.nodes.get(id as usize)?;
            match *instruction {
                Instruction::Call(Call { reads_stat: true, receiver: unit @ 1..=2, .. }) => {
                    let (value, steps) = self.settled_stat(units[unit as usize - 1], StatId(operand.whole() as u16))?;
                    spent += u64::from(steps);
                    id = traces.follow(program, Edge::After(id, (value as i64).into()));
                }
                Instruction::Call(_) => return None,
                Instruction::Return(steps, _) => {
                    let number = operand.as_number().filter(|_| spent <= scratch.step_limit)?;
                    self.scratch.steps = spent + u64::from(steps);
                    return Some(number);
                }
            }
        }
    }

    /// Runs the program in `scratch.running`. `None` means that it failed, which has been reported.
    #[inline(always)]
    pub fn run_script(&mut self, arguments: [Atom; 3]) -> Option<Atom> {
        let (program, base) = (self.scratch.running.program, self.scratch.scripts.answers.begin(arguments));
        let root = root(program, [arguments[0] == Atom::NOTHING, arguments[1] == Atom::NOTHING]);
        let outcome =
            if !self.takes_shortcuts() { self.interpret(base, None, None) } else { self.walk(program, base, root) };
        self.scratch.scripts.answers.end(base);
        match outcome {
            Ok(result) => Some(result),
            Err(failure) => {
                self.scratch.steps += MAX_OPERATIONS * self.scratch.verb_weight;
                self.fault(program, failure.at, failure.message);
                None
            }
        }
    }

    #[inline(always)]
    fn walk(&mut self, program: ProgramId, base: Base, root: Edge) -> RunResult {
        let tree = self.scratch.scripts.traces.follow(program, root);
        if tree == UNSEEN {
            return self.interpret(base, Some(self.scratch.scripts.traces.nodes.len() as NodeId), Some(root));
        }
        let (mut id, mut arguments) = (tree, NO_ARGUMENTS);
        loop {
            let Node { instruction, operands, .. } = &self.scratch.scripts.traces.nodes[id as usize];
            // Field by field, so that the call stays in registers.
            let call = match *instruction {
                Instruction::Call(Call { run, receiver, at, reads_stat, veiled }) => {
                    Call { run, receiver, at, reads_stat, veiled }
                }
                Instruction::Return(steps, footprint) => {
                    let result = *operands;
                    self.finish_program(steps, footprint);
                    return Ok(result
                        .listed()
                        .map_or(result.atoms[0], |listed| self.listed_result(listed.start, base)));
                }
            };
            let answer = if operands.listed().is_some() {
                self.perform_listed(id, base)
            } else {
                [arguments[0], arguments[1]] = operands.atoms;
                self.perform(call, base, &arguments)
            };
            let answer = answer.map_err(|refusal| self.failure_at(id, refusal))?;
            let scripts = &mut self.scratch.scripts;
            scripts.answers.push(answer);
            // Most answers are their own keys.
            if let Some(next) = scripts.traces.nodes[id as usize].follow_first(answer) {
                id = next;
                continue;
            }
            let edge = scripts.key(answer, call.veiled, program).map(|key| Edge::After(id, key));
            id = edge.map_or(UNSEEN, |edge| scripts.traces.follow(program, edge));
            if id == UNSEEN {
                return self.interpret(base, Some(tree), edge);
            }
        }
    }

    #[inline(never)]
    fn perform_listed(&mut self, id: NodeId, base: Base) -> Answer {
        let (Scripts { traces, answers, .. }, mut arguments) = (&mut self.scratch.scripts, NO_ARGUMENTS);
        let Node { instruction, operands, .. } = &traces.nodes[id as usize];
        let (&Instruction::Call(call), Some(listed)) = (instruction, operands.listed()) else {
            return Ok(Atom::NOTHING);
        };
        answers.fill(&mut arguments, &traces.operands[listed.clone()], base);
        let answer = self.perform(call, base, &arguments);
        self.scratch.scripts.answers.release(&arguments[..listed.len()]);
        answer
    }

    /// Reads the place again, so that the loop need not keep it across the call.
    #[cold]
    fn failure_at(&self, id: NodeId, refusal: Refusal) -> Box<Failure> {
        match self.scratch.scripts.traces.nodes[id as usize].instruction {
            Instruction::Call(call) => Failure::new(call.at, refusal),
            Instruction::Return(..) => Failure::new((0, 0), refusal),
        }
    }

    #[inline(never)]
    fn listed_result(&mut self, operand: usize, base: Base) -> Atom {
        let Scripts { traces, answers, .. } = &mut self.scratch.scripts;
        answers.result(traces.operands[operand].value(answers, base))
    }
}
