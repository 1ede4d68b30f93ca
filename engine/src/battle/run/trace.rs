//! Recorded traces. A program is a function of the answers that the battle gives it, so its calls form a tree:
//! a node is the next call, and an edge is an answer.

use hashbrown::HashMap;

use super::{
    answers::Answers,
    atom::{Atom, Tag},
    call::{Call, Footprint, Operand},
};
use crate::{ids::ProgramId, value::Value};

/// What one thread records, in nodes and values. Past either bound, unseen paths are interpreted each time.
const PROGRAM_BUDGET: usize = 150_000;
const TOTAL_BUDGET: usize = 300_000;
/// A node is crowded once its edges, times the size of its tree, pass this: 128 edges alone, or 8 in a tree of 2,048.
const CROWDED: usize = 16_384;

/// A crowded tree of this size has grown by several numbers at once.
const BUSHY: usize = 1_024;

pub type NodeId = u32;
pub const UNSEEN: NodeId = NodeId::MAX;
/// Whole answers below this are looked up by index. So are larger ones, where they are dense enough.
const SMALL: u64 = 256;
/// The most places that a larger table has for each edge.
const SPARSEST: u64 = 8;
const RECENT: usize = 8;
/// A program has one root for each way that its first two arguments can be `()`.
pub const ROOTS: usize = 4;
/// Keys that no answer has: of a veiled number, of an edge that is not in use, and of a node with edges in the tables.
pub const VEILED: Atom = Atom::new(Tag::Nothing, 2);
const UNUSED: Atom = Atom::new(Tag::Nothing, 1);
const MANY: Atom = Atom::new(Tag::Nothing, 1 << 32);

/// A call's operands, or a program's result.
#[derive(Clone, Copy)]
pub struct Operands {
    /// The operands themselves, if they are at most two constants that fit.
    pub atoms: [Atom; 2],
}

impl Operands {
    /// Where they are in [`Traces::operands`], if they are not here.
    #[inline]
    pub fn listed(self) -> Option<std::ops::Range<usize>> {
        let [start, end] = self.atoms;
        (!start.is_before(Tag::Boxed)).then(|| start.payload() as usize..end.payload() as usize)
    }
}

#[derive(Clone, Copy)]
pub enum Instruction {
    Call(Call),
    /// With the steps that the interpreter took.
    Return(u32, Footprint),
}

/// One cache line.
#[repr(align(64))]
pub struct Node {
    pub instruction: Instruction,
    pub operands: Operands,
    /// The answers seen. After a third they are [`MANY`] and a count, and `next` is a range of [`Traces::small`].
    keys: [Atom; 2],
    next: [NodeId; 2],
}

/// Where a node hangs.
#[derive(Clone, Copy)]
pub enum Edge {
    Root(usize),
    After(NodeId, Atom),
}

/// What one program has recorded. One table for all would scatter the few busy edges among the many idle ones.
#[derive(Default)]
struct Recorded {
    /// The edges that are neither in their nodes nor in [`Traces::small`].
    branches: HashMap<(NodeId, Atom), NodeId>,
    spent: usize,
    /// What it had spent when its present tree began.
    discarded: usize,
    /// The calls whose answers are veiled, each with the first root for which that holds.
    veiled: Vec<(Veil, NodeId)>,
}

/// Which of a program's numbers are veiled, of those that may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Veil {
    At((u16, u16)),
    All,
}

#[derive(Default)]
pub struct Traces {
    roots: Vec<NodeId>,
    pub nodes: Vec<Node>,
    /// For nodes with many edges, those of small whole numbers.
    small: Vec<NodeId>,
    programs: Vec<Recorded>,
    /// Paths that end alike share their last node, which is then likelier to be in the cache.
    endings: HashMap<(Atom, u32, Footprint), NodeId>,
    pub operands: Vec<Operand>,
    shapes: HashMap<Vec<u8>, u64>,
    /// The keys of some lists and maps that hold no handle. Those in state and params are read again and again.
    recent: [Option<(Value, Atom)>; RECENT],
    scratch: Vec<u8>,
    pub total_spent: usize,
}

/// Writes all that a script can tell about a value.
fn write_shape(value: &Value, shape: &mut Vec<u8>) {
    let mut header = |kind: u8, bits: u64| {
        shape.push(kind);
        shape.extend(bits.to_le_bytes());
    };
    match value {
        Value::Int(whole) => header(0, *whole as u64),
        Value::Text(text) => {
            header(1, text.len() as u64);
            shape.extend(text.bytes());
        }
        Value::List(items) => {
            header(2, items.len() as u64);
            items.iter().for_each(|item| write_shape(item, shape));
        }
        Value::Map(entries) => {
            header(3, entries.len() as u64);
            for (key, item) in entries.iter() {
                shape.extend(key.len().to_le_bytes());
                shape.extend(key.bytes());
                write_shape(item, shape);
            }
        }
        other => header(4, Answers::unboxed(other).unwrap_or(Atom::new(Tag::Action, 0)).visible().bits()),
    }
}

#[inline]
fn small_index(key: Atom) -> u64 {
    key.bits().wrapping_sub(Atom::from(0_i64).bits())
}

/// Lists and maps lie about 48 bytes apart, so neighbours get different places.
#[inline]
fn recent_place(address: usize) -> usize {
    address / 48 % RECENT
}

impl Node {
    /// The next node, if the answer is exactly the key of one of the first two edges.
    #[inline(always)]
    pub fn follow_first(&self, key: Atom) -> Option<NodeId> {
        if self.keys[0] == key {
            Some(self.next[0])
        } else if self.keys[1] == key {
            Some(self.next[1])
        } else {
            None
        }
    }
}

impl Traces {
    fn recorded(&mut self, program: ProgramId) -> &mut Recorded {
        self.programs.resize_with(self.programs.len().max(program.0 as usize + 1), Recorded::default);
        &mut self.programs[program]
    }

    /// Takes `weight` from the program's budget, if that much is left.
    fn afford(&mut self, program: ProgramId, weight: usize) -> bool {
        let fits = self.recorded(program).spent + weight <= PROGRAM_BUDGET && self.total_spent + weight <= TOTAL_BUDGET;
        if fits {
            self.programs[program].spent += weight;
            self.total_spent += weight;
        }
        fits
    }

    /// What to veil, if the call that `edge` leaves has had too many numbers and there is room for a new tree.
    /// Veiling a bushy tree's numbers one by one would spend its budget on trees that are thrown away.
    pub fn crowded(&self, program: ProgramId, edge: Edge) -> Option<Veil> {
        let Edge::After(id, key) = edge else { return None };
        let Node { instruction: Instruction::Call(call), keys: [MANY, count], .. } = self.nodes[id as usize] else {
            return None;
        };
        let (recorded, edges) = (&self.programs[program], (count.payload() - MANY.payload()) as usize);
        let has_room = recorded.spent < PROGRAM_BUDGET / 2 && self.total_spent < TOTAL_BUDGET - PROGRAM_BUDGET / 2;
        let size = recorded.spent - recorded.discarded;
        let is_crowded = key.as_number().is_some() && has_room && edges * size > CROWDED;
        let veil = if size > BUSHY { Veil::All } else { Veil::At(call.at) };
        (is_crowded && !self.is_veiled(program, NodeId::MAX, call.at)).then_some(veil)
    }

    /// Starts the program's tree again, with more of it veiled. Runs under way go on in the old tree.
    pub fn veil(&mut self, program: ProgramId, veil: Veil) {
        let (since, recorded) = (self.nodes.len() as NodeId, self.recorded(program));
        recorded.veiled.push((veil, since));
        recorded.discarded = recorded.spent;
        self.roots.iter_mut().skip(program.0 as usize * ROOTS).take(ROOTS).for_each(|root| *root = UNSEEN);
    }

    /// Whether the call at `at` is veiled in the tree that starts at `root`, if it may be.
    pub fn is_veiled(&self, program: ProgramId, root: NodeId, at: (u16, u16)) -> bool {
        let covers = |&(veil, since): &(Veil, NodeId)| (veil == Veil::All || veil == Veil::At(at)) && since <= root;
        self.programs.get(program.0 as usize).is_some_and(|recorded| recorded.veiled.iter().any(covers))
    }

    /// The key of this very list or map, if it was lately seen to hold no handle.
    #[inline]
    pub fn recent_key(&self, value: &Value) -> Option<Atom> {
        let address = value.address()?;
        let (known, key) = self.recent[recent_place(address)].as_ref()?;
        (known.address() == Some(address)).then_some(*key)
    }

    /// The key of a boxed answer. `None` if its shape is new and there is no room for it.
    pub fn shape_key(&mut self, value: &Value, program: ProgramId) -> Option<Atom> {
        self.scratch.clear();
        write_shape(value, &mut self.scratch);
        let next = self.shapes.len() as u64;
        let shape = self.shapes.get(&self.scratch).copied().or_else(|| {
            let fits = self.afford(program, 1 + self.scratch.len() / 32);
            fits.then(|| *self.shapes.entry(self.scratch.clone()).or_insert(next))
        });
        let key = Atom::new(Tag::Shape, shape?);
        let mut has_handles = false;
        value.for_each_leaf(&mut |leaf| has_handles |= leaf.is_handle());
        if let (Some(address), false) = (value.address(), has_handles) {
            self.recent[recent_place(address)] = Some((value.clone(), key));
        }
        Some(key)
    }

    #[inline(always)]
    pub fn follow(&self, program: ProgramId, edge: Edge) -> NodeId {
        let (id, key) = match edge {
            Edge::Root(root) => return self.roots.get(root).copied().unwrap_or(UNSEEN),
            Edge::After(id, key) => (id, key),
        };
        let node @ Node { keys, next, .. } = &self.nodes[id as usize];
        if let Some(next) = node.follow_first(key) {
            next
        } else if keys[0] == MANY && small_index(key) < next[1].into() {
            self.small[next[0] as usize + small_index(key) as usize]
        } else {
            self.follow_branch(program, id, key)
        }
    }

    #[inline(never)]
    fn follow_branch(&self, program: ProgramId, node: NodeId, key: Atom) -> NodeId {
        self.programs[program].branches.get(&(node, key)).copied().unwrap_or(UNSEEN)
    }

    /// Hangs an instruction at `edge`, unless a nested run of the same program already has or there is no room.
    pub fn record(
        &mut self,
        program: ProgramId,
        edge: Edge,
        instruction: Instruction,
        operands: &[Operand],
    ) -> Option<NodeId> {
        let existing = self.follow(program, edge);
        if existing != UNSEEN {
            return Some(existing);
        }
        self.afford(program, 1 + operands.iter().map(Operand::weight).sum::<usize>() / 3).then_some(())?;
        let (operands, fresh) = (self.store(operands), self.nodes.len() as NodeId);
        let id = match instruction {
            Instruction::Return(steps, footprint) => {
                *self.endings.entry((operands.atoms[0], steps, footprint)).or_insert(fresh)
            }
            Instruction::Call(_) => fresh,
        };
        if id == fresh {
            self.nodes.push(Node { instruction, operands, keys: [UNUSED; 2], next: [UNSEEN; 2] });
        }
        match edge {
            Edge::Root(root) => {
                self.roots.resize(self.roots.len().max(root + 1), UNSEEN);
                self.roots[root] = id;
            }
            Edge::After(parent, key) => self.link(program, parent, key, id),
        }
        Some(id)
    }

    fn store(&mut self, operands: &[Operand]) -> Operands {
        let given = operands.iter().rposition(|operand| *operand != Operand::Atom(Atom::NOTHING));
        let atoms = match operands[..given.map_or(0, |last| last + 1)] {
            [] => [Atom::NOTHING; 2],
            [Operand::Atom(only)] => [only, Atom::NOTHING],
            [Operand::Atom(first), Operand::Atom(second)] => [first, second],
            ref others => {
                let start = self.operands.len();
                self.operands.extend_from_slice(others);
                [start, self.operands.len()].map(|index| Atom::new(Tag::Boxed, index as u64))
            }
        };
        Operands { atoms }
    }

    fn link(&mut self, program: ProgramId, parent: NodeId, key: Atom, child: NodeId) {
        let node = &mut self.nodes[parent as usize];
        if let Some(free) = node.keys.iter().position(|&key| key == UNUSED) {
            (node.keys[free], node.next[free]) = (key, child);
            return;
        }
        if node.keys[0] != MANY {
            let Node { keys, next, .. } = *node;
            (node.keys, node.next) = ([MANY; 2], [0; 2]);
            keys.into_iter().zip(next).for_each(|(key, child)| self.link(program, parent, key, child));
        }
        let (Node { keys: [_, count], next: [start, length], .. }, index) =
            (&mut self.nodes[parent as usize], small_index(key));
        *count = Atom::new(Tag::Nothing, count.payload() + 1);
        if index >= u64::from(*length) {
            if index >= SMALL.max(SPARSEST * (count.payload() - MANY.payload())) {
                self.programs[program].branches.insert((parent, key), child);
                return;
            }
            // The table moves to the end, at least doubled, so what it leaves behind is less than it holds.
            let (moved, grown) = (self.small.len(), (index as u32 + 1).next_power_of_two());
            self.small.extend_from_within(*start as usize..(*start + *length) as usize);
            let adopted =
                |whole: u32| self.programs[program].branches.remove(&(parent, whole.into())).unwrap_or(UNSEEN);
            self.small.extend((*length..grown).map(adopted));
            (*start, *length) = (moved as u32, grown);
            self.total_spent += grown as usize / 16;
        }
        self.small[*start as usize + index as usize] = child;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::Word;

    #[test]
    fn every_recorded_edge_is_found_again_however_many_a_node_has() {
        let (mut traces, program) = (Traces::default(), ProgramId(0));
        let call = Instruction::Call(Call {
            run: |_, on, _| Ok(on),
            receiver: 0,
            at: (1, 1),
            reads_stat: false,
            veiled: false,
        });
        let root = traces.record(program, Edge::Root(0), call, &[]).unwrap();
        // Scattered, so that large answers come both before and after their table has grown to reach them.
        let wholes = (0..3_000_i64).map(|step| Atom::from(step * 1_237 % 3_001 - 40));
        let others = [Atom::NOTHING, true.into(), 0.5.into(), Word(7).into(), Atom::from(1_i64 << 40)];
        let keys: Vec<_> = others.into_iter().chain(wholes).collect();
        let edge = |key| Edge::After(root, key);
        let nodes: Vec<_> = keys.iter().map(|&key| traces.record(program, edge(key), call, &[]).unwrap()).collect();
        assert_eq!(nodes, (1..=keys.len() as NodeId).collect::<Vec<_>>());
        assert_eq!(keys.iter().map(|&key| traces.follow(program, edge(key))).collect::<Vec<_>>(), nodes);
        for unseen in [false.into(), Word(8).into(), Atom::from(3_500_i64), Atom::from(-41_i64)] {
            assert_eq!(traces.follow(program, edge(unseen)), UNSEEN);
        }
    }
}
