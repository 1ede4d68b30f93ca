//! A number that a script reads only to compare it, as in `unit.hp < unit.mhp / 2`, is veiled: the script gets a
//! handle, and the comparison is a call. Its trace then has two edges there, instead of one for every value of `hp`.

use std::cmp::Ordering;

use rhai::{AST, ASTNode, Dynamic, Expr, Position, Stmt};

use super::{
    api::{Answer, Arguments},
    arithmetic::{self, COMPARISONS, Holds},
    atom::{Atom, Tag},
    call::Operand,
    convert::Handle,
};
use crate::{battle::Play, value::Value};

/// A number as such a script holds it.
#[derive(Clone, Copy)]
pub struct Veiled(pub Handle);

/// What a comparison takes on either side.
pub trait Side: Copy + Send + Sync + 'static {
    fn operand(self) -> Operand;
}

impl Side for Veiled {
    fn operand(self) -> Operand {
        Operand::Answer(self.0.0)
    }
}

impl Side for i64 {
    fn operand(self) -> Operand {
        Operand::constant(Value::Int(self))
    }
}

impl Side for f64 {
    fn operand(self) -> Operand {
        Operand::constant(Value::Float(self))
    }
}

/// The places of the properties in a script that are one whole side of a comparison.
#[derive(Default)]
pub struct ComparedReads(hashbrown::HashSet<Position>);

impl ComparedReads {
    pub fn of(ast: &AST) -> Self {
        let mut reads = Self::default();
        ast.walk(&mut |path| {
            if let Some(ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))) = path.last()
                && COMPARISONS.iter().any(|(operator, _)| call.name == *operator)
            {
                reads.0.extend(call.args.iter().filter_map(last_property));
            }
            true
        });
        reads
    }

    pub fn contains(&self, position: Position) -> bool {
        self.0.contains(&position)
    }
}

/// Rhai places a read at the dot before it. Past its last line or column, places are no longer told apart.
fn last_property(expr: &Expr) -> Option<Position> {
    let is_exact = |count: Option<usize>| count.is_some_and(|count| count < u16::MAX.into());
    match expr {
        Expr::Dot(pair, _, at) if matches!(pair.rhs, Expr::Property(..)) => {
            (is_exact(at.line()) && is_exact(at.position())).then_some(*at)
        }
        Expr::Dot(pair, ..) if matches!(pair.rhs, Expr::Dot(..)) => last_property(&pair.rhs),
        _ => None,
    }
}

/// A comparison of a veiled number with another number.
pub struct Comparison {
    pub veiled: Handle,
    pub other: Operand,
    /// A bit for each of less, equal and greater that makes it true, and [`VEILED_IS_RIGHT`].
    pub test: u16,
}

const VEILED_IS_RIGHT: u16 = 8;

fn bit(ordering: Ordering) -> u16 {
    1 << (ordering as i8 + 1)
}

impl Comparison {
    pub fn new(Veiled(veiled): Veiled, other: impl Side, holds: Holds, veiled_is_right: bool) -> Self {
        let orderings = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter().filter(|&order| holds(order));
        let test = orderings.map(bit).sum::<u16>() + if veiled_is_right { VEILED_IS_RIGHT } else { 0 };
        Self { veiled, other: other.operand(), test }
    }
}

/// The arguments are a [`Comparison`]'s `other` and `test`.
pub fn compare(play: &mut Play, veiled: Atom, arguments: &Arguments) -> Answer {
    let (other, test) = (arguments[0], arguments[1].whole() as u16);
    let (left, right) = if test & VEILED_IS_RIGHT == 0 { (veiled, other) } else { (other, veiled) };
    let ordering = if left.is(Tag::Whole) && right.is(Tag::Whole) {
        left.whole().cmp(&right.whole())
    } else {
        let number = |side: Atom| play.number(side).unwrap_or_default();
        arithmetic::compare(number(left), number(right))?
    };
    Ok((test & bit(ordering) != 0).into())
}

/// The answer at `index` as a script gets it, if it is a number.
pub fn veiled(answer: Atom, index: u32) -> Option<Dynamic> {
    answer.as_number().map(|_| Dynamic::from(Veiled(Handle(index))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_property_that_is_a_whole_side_of_a_comparison_is_veiled() {
        let text = "a.hp < b.team.size && 2 >= a?.mp && a.ctr + 1 > a.max_of(a.pool) && [a].all(|c| c.rank == 1)";
        let reads = ComparedReads::of(&crate::script::sandbox::engine().compile(text).unwrap());
        let mut columns: Vec<_> = reads.0.iter().filter_map(|at| at.position()).collect();
        columns.sort_unstable();
        let column = |dot: &str| text.find(dot).unwrap() + 1;
        assert_eq!(columns, [column(".hp"), column(".size"), column("?.mp"), column(".rank")]);
    }
}
