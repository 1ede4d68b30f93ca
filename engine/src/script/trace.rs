//! Trace replay. A program is a function of the answers that the battle gives it, so its calls form a tree:
//! a node is the next call, and an edge is an answer. Walking the tree makes the same calls without the interpreter.

use hashbrown::HashMap;

use super::{
    call::{Call, Operand, Request},
    interpret::Compiled,
    sandbox::MAX_OPERATIONS,
};
use crate::{
    battle::Play,
    ids::{ProgramId, StatId, UnitId},
    limits,
    value::{Refusal, Value},
};

/// What one thread records, in nodes and values. Past either bound, unseen paths are interpreted each time.
const PROGRAM_BUDGET: u32 = 60_000;
const TOTAL_BUDGET: usize = 200_000;

pub type NodeId = u32;
const UNSEEN: NodeId = NodeId::MAX;
/// Whole answers below this are looked up by index.
const SMALL: u64 = 256;

/// All that a script can tell about an answer: a scalar's value, a handle's type, or a container's shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u32, u64);

impl Key {
    #[inline(always)]
    fn whole(number: i64) -> Self {
        Self(0, number as u64)
    }

    #[inline(always)]
    fn is_small(self) -> bool {
        self.0 == 0 && self.1 < SMALL
    }
}

#[derive(Clone, Copy)]
pub enum Instruction {
    Call(Call),
    /// The operand that is the result, and the steps that the interpreter took.
    Return {
        result: u32,
        steps: u32,
    },
}

struct Node {
    instruction: Instruction,
    /// The first answer seen, which is usually the only one.
    first: (Key, NodeId),
    /// The next other than a small whole number, as where the answer is true or false.
    second: (Key, NodeId),
    /// Once there are more, the edges of small whole numbers. The others are in [`Traces::branches`].
    small: Vec<NodeId>,
}

/// Where a node hangs.
#[derive(Clone, Copy)]
pub enum Edge {
    Root(usize),
    After(NodeId, Key),
}

#[derive(Default)]
pub struct Traces {
    /// For each program, one root for each way that its first two arguments can be `()`.
    roots: Vec<NodeId>,
    nodes: Vec<Node>,
    branches: HashMap<(NodeId, Key), NodeId>,
    pub operands: Vec<Operand>,
    shapes: HashMap<Vec<u8>, u64>,
    scratch: Vec<u8>,
    spent: Vec<u32>,
    total_spent: usize,
}

/// A thread's scripting state for one set of rules.
#[derive(Default)]
pub struct Scripts {
    pub traces: Traces,
    pub compiled: Compiled,
    /// The arguments and answers of every running program. The handles in a container follow it.
    pub answers: Vec<Value>,
}

#[inline(always)]
fn scalar_key(value: &Value) -> Option<Key> {
    Some(match *value {
        Value::Int(whole) => Key::whole(whole),
        Value::Float(number) => Key(1, number.to_bits()),
        Value::Nothing => Key(2, 0),
        Value::Bool(flag) => Key(3, flag.into()),
        Value::Word(word) => Key(4, word.0.into()),
        Value::Unit(_) => Key(5, 0),
        Value::Team(_) => Key(6, 0),
        Value::Position(..) => Key(7, 0),
        Value::Field => Key(8, 0),
        Value::Effect(_) => Key(9, 0),
        Value::Event(kind, _) => Key(10, kind as u64),
        Value::Action { .. } => Key(11, 0),
        Value::Text(_) | Value::List(_) | Value::Map(_) => return None,
    })
}

const SHAPE: u32 = 12;

fn write_shape(value: &Value, shape: &mut Vec<u8>) {
    let header = |shape: &mut Vec<u8>, tag: u32, bits: u64| {
        shape.push(tag as u8);
        shape.extend(bits.to_le_bytes());
    };
    let text = |shape: &mut Vec<u8>, text: &str| {
        header(shape, SHAPE, text.len() as u64);
        shape.extend(text.bytes());
    };
    match value {
        Value::Text(own) => text(shape, own),
        Value::List(items) => {
            header(shape, SHAPE + 1, items.len() as u64);
            items.iter().for_each(|item| write_shape(item, shape));
        }
        Value::Map(entries) => {
            header(shape, SHAPE + 2, entries.len() as u64);
            for (key, item) in entries.iter() {
                text(shape, key);
                write_shape(item, shape);
            }
        }
        scalar => scalar_key(scalar).into_iter().for_each(|Key(tag, bits)| header(shape, tag, bits)),
    }
}

impl Traces {
    /// Takes `weight` from the program's budget, if that much is left.
    pub fn afford(&mut self, program: ProgramId, weight: usize) -> bool {
        self.spent.resize(self.spent.len().max(program.0 as usize + 1), 0);
        let fits = self.spent[program] as usize + weight <= PROGRAM_BUDGET as usize
            && self.total_spent + weight <= TOTAL_BUDGET;
        if fits {
            self.spent[program] += weight as u32;
            self.total_spent += weight;
        }
        fits
    }

    /// `None` if the shape is new and there is no room for it.
    fn shape_key(&mut self, value: &Value, program: ProgramId) -> Option<Key> {
        self.scratch.clear();
        write_shape(value, &mut self.scratch);
        if let Some(&known) = self.shapes.get(&self.scratch) {
            return Some(Key(SHAPE, known));
        }
        let next = self.shapes.len() as u64;
        self.afford(program, 1 + self.scratch.len() / 32)
            .then(|| Key(SHAPE, *self.shapes.entry(self.scratch.clone()).or_insert(next)))
    }

    #[inline(always)]
    fn follow(&self, edge: Edge) -> NodeId {
        match edge {
            Edge::Root(root) => self.roots.get(root).copied().unwrap_or(UNSEEN),
            Edge::After(id, key) => {
                let node = &self.nodes[id as usize];
                match node.small.get(key.1 as usize) {
                    Some(&next) if key.is_small() => next,
                    _ if node.first.0 == key => node.first.1,
                    _ if node.second.0 == key => node.second.1,
                    _ => self.follow_branch(id, key),
                }
            }
        }
    }

    #[inline(never)]
    fn follow_branch(&self, node: NodeId, key: Key) -> NodeId {
        self.branches.get(&(node, key)).copied().unwrap_or(UNSEEN)
    }

    /// The node at `edge`, which a nested run of the same program may have added already.
    #[inline(always)]
    pub fn existing(&self, edge: Edge) -> Option<(NodeId, Instruction)> {
        let node = self.follow(edge);
        self.nodes.get(node as usize).map(|known| (node, known.instruction))
    }

    pub fn add(&mut self, edge: Edge, instruction: Instruction) -> NodeId {
        let id = self.nodes.len() as NodeId;
        let unused = (Key(u32::MAX, 0), UNSEEN);
        self.nodes.push(Node { instruction, first: unused, second: unused, small: Vec::new() });
        match edge {
            Edge::Root(root) => {
                self.roots.resize(self.roots.len().max(root + 1), UNSEEN);
                self.roots[root] = id;
            }
            Edge::After(parent, key) => match &mut self.nodes[parent as usize] {
                Node { first: first @ (_, UNSEEN), .. } => *first = (key, id),
                Node { first, small, .. } if key.is_small() => {
                    for (key, next) in [*first, (key, id)].into_iter().filter(|(key, _)| key.is_small()) {
                        let missing = (key.1 as usize + 1).saturating_sub(small.len());
                        small.resize(small.len() + missing, UNSEEN);
                        small[key.1 as usize] = next;
                        self.total_spent += missing / 8;
                    }
                }
                Node { second: second @ (_, UNSEEN), .. } => *second = (key, id),
                _ => _ = self.branches.insert((parent, key), id),
            },
        }
        id
    }
}

impl Scripts {
    /// Few answers own anything, and `truncate` would call out to drop each one.
    #[inline(always)]
    fn forget_answers(&mut self, base: usize) {
        while self.answers.len() > base {
            match self.answers.last() {
                Some(Value::Text(_) | Value::List(_) | Value::Map(_)) => self.answers.truncate(self.answers.len() - 1),
                _ => std::mem::forget(self.answers.pop()),
            }
        }
    }

    /// Notes an answer, and returns its key if it can have one.
    #[inline(always)]
    pub(super) fn push_answer(&mut self, answer: Value, program: ProgramId) -> Option<Key> {
        let mut push = |scalar: Value| {
            let key = scalar_key(&scalar);
            self.answers.push(scalar);
            key
        };
        // Rebuilding the commonest answers spares the processor a wide read of narrow writes, which stalls it.
        match answer {
            Value::Nothing => push(Value::Nothing),
            Value::Int(whole) => push(Value::Int(whole)),
            Value::Bool(flag) => push(Value::Bool(flag)),
            Value::Float(number) => push(Value::Float(number)),
            Value::Unit(unit) => push(Value::Unit(unit)),
            Value::Text(_) | Value::List(_) | Value::Map(_) => self.push_shaped_answer(answer, program),
            other => push(other),
        }
    }

    #[inline(never)]
    fn push_shaped_answer(&mut self, answer: Value, program: ProgramId) -> Option<Key> {
        self.answers.push(answer.clone());
        // The usual list is of units or of instances, and its length is all of its shape.
        if let Value::List(items) = &answer {
            let units = items.iter().all(|item| matches!(item, Value::Unit(_)));
            if units || items.iter().all(|item| matches!(item, Value::Effect(_))) {
                self.answers.extend_from_slice(items);
                return Some(Key(SHAPE + 1 + u32::from(units), items.len() as u64));
            }
        }
        answer.for_each_leaf(&mut |leaf| self.answers.extend(leaf.is_handle().then(|| leaf.clone())));
        self.traces.shape_key(&answer, program)
    }
}

impl Play<'_> {
    /// A formula's number, if its trace only reads stats that are at hand. Nothing runs, so there is nothing to note
    /// or undo; for any other formula, or path not yet seen, the answer is `None`.
    #[inline(always)]
    pub fn skim(&mut self, program: ProgramId, units: [UnitId; 2]) -> Option<f64> {
        let (work, traces) = (&self.work, &self.work.scripts.traces);
        if self.explaining() || work.session.interpret_only || work.steps > limits::CHAIN_STEPS {
            return None;
        }
        let mut edge = Edge::Root(program.0 as usize * 4 + usize::from(work.hit.is_none()));
        loop {
            match traces.existing(edge)? {
                (node, Instruction::Call(Call { request: Request::Stat(stat), receiver: unit @ 1..=2, .. }))
                    if stat >= StatId::INITIATIVE =>
                {
                    edge = Edge::After(node, Key::whole(self.settled_stat(units[unit as usize - 1], stat)? as i64));
                }
                (_, Instruction::Return { result, steps }) => {
                    let Operand::Constant(result) = &traces.operands[result as usize] else { return None };
                    let number = result.as_number()?;
                    self.work.steps += u64::from(steps);
                    return Some(number);
                }
                _ => return None,
            }
        }
    }

    /// Runs the program in `work.running`. `None` means that it failed, which has been reported.
    #[inline(always)]
    pub fn run_script(&mut self, [first, second, third]: [Value; 3]) -> Option<Value> {
        let missing = usize::from(matches!(first, Value::Nothing)) + 2 * usize::from(matches!(second, Value::Nothing));
        let answers = &mut self.work.scripts.answers;
        answers.push(first);
        answers.push(second);
        answers.push(third);
        self.run_on_answers(missing)
    }

    #[inline(never)]
    fn run_on_answers(&mut self, missing: usize) -> Option<Value> {
        let (program, base) = (self.work.running.program, self.work.scripts.answers.len() - 3);
        let root = Edge::Root(program.0 as usize * 4 + missing);
        let outcome =
            if self.work.session.interpret_only { self.interpret(base, None) } else { self.walk(program, base, root) };
        self.work.scripts.forget_answers(base);
        match outcome {
            Ok((result, steps)) => {
                self.work.steps += u64::from(steps);
                Some(result)
            }
            Err(failure) => {
                self.work.steps += MAX_OPERATIONS;
                self.fault(program, failure.at, failure.message);
                None
            }
        }
    }

    #[inline(always)]
    fn walk(&mut self, program: ProgramId, base: usize, root: Edge) -> Result<(Value, u32), Box<Failure>> {
        let mut id = self.work.scripts.traces.follow(root);
        if id == UNSEEN {
            return self.interpret(base, Some(root));
        }
        loop {
            let scripts = &self.work.scripts;
            let call = match scripts.traces.nodes[id as usize].instruction {
                Instruction::Call(call) => call,
                Instruction::Return { result, steps } => {
                    let result = match &scripts.traces.operands[result as usize] {
                        Operand::Constant(Value::Nothing) => Value::Nothing,
                        result => result.value(&scripts.answers[base..]),
                    };
                    return Ok((result, steps));
                }
            };
            let answer = match self.perform(call, base) {
                Ok(answer) => answer,
                Err(refusal) => return Err(self.failure_at(id, refusal)),
            };
            let Some(key) = self.work.scripts.push_answer(answer, program) else { return self.interpret(base, None) };
            match self.work.scripts.traces.follow(Edge::After(id, key)) {
                UNSEEN => return self.interpret(base, Some(Edge::After(id, key))),
                next => id = next,
            }
        }
    }

    #[cold]
    fn failure_at(&self, node: NodeId, refusal: Refusal) -> Box<Failure> {
        let at = match self.work.scripts.traces.nodes[node as usize].instruction {
            Instruction::Call(call) => call.at,
            Instruction::Return { .. } => (0, 0),
        };
        Box::new(Failure { at, message: refusal.into_message() })
    }
}

/// Why a program stopped.
pub struct Failure {
    pub at: (u16, u16),
    pub message: String,
}
