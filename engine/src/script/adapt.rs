//! Adapts Rhai's tree where a script would not mean what it reads as:
//!
//! - `switch` compares by hash, so its subject first loses what rounding has left on it.
//! - A key that a map lacks is a fault, except where the script is ready for `()`.
//! - `a?.b > 1` is false where there is no `a`, though ordering `()` is otherwise a fault.
//! - After `a.b.method()` Rhai assigns `a.b` again, so each place where it may assign is told from the others.

use hashbrown::{HashMap, HashSet};
use rhai::{
    AST, ASTFlags, ASTNode, Engine, Expr, FnCallExpr, ImmutableString, Module, Position, ScriptFuncPayload, Stmt,
    StmtBlock,
};

use super::{intrinsics, lists::Change, syntax_error::place};

/// Why Rhai assigns a property. Where there is no reason, the script only read it.
#[derive(Clone, Copy, PartialEq)]
pub enum Write {
    Assigned,
    /// Something in it may have been changed.
    Changed,
    /// Something was taken from it to be used, which is as good from a copy.
    Taken,
}

/// By the line and column of the dot or bracket before the property.
pub type Writes = HashMap<(u16, u16), Write>;

struct Adapter<'a> {
    engine: &'a Engine,
    /// The variables that are tested for `()` somewhere.
    tested: HashSet<ImmutableString>,
    writes: Writes,
}

/// What is done with an expression.
#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Read,
    /// It is tested for `()`.
    Tested,
    Dropped,
    Assigned,
}

pub fn adapt(engine: &Engine, ast: &AST) -> (AST, Writes) {
    let mut adapter = Adapter { engine, tested: tested_variables(ast), writes: Writes::new() };
    let (mut statements, mut functions) = (ast.statements().to_vec(), Module::new());
    adapter.statements(&mut statements);
    for (.., definition) in ast.shared_lib().iter_script_fn_info() {
        let mut definition = (**definition).clone();
        let ScriptFuncPayload::Statements(body) = &mut definition.body;
        adapter.block(body);
        functions.set_script_fn(definition);
    }
    (AST::new(statements, functions), adapter.writes)
}

/// Which of two sides is compared with `()`.
fn side_tested(call: &FnCallExpr) -> Option<usize> {
    let nothing = call.args.iter().position(Expr::is_unit).filter(|_| call.name == "==" || call.name == "!=");
    nothing.map(|side| 1 - side)
}

fn tested_variables(ast: &AST) -> HashSet<ImmutableString> {
    let mut names = HashSet::new();
    ast.walk(&mut |path| {
        let tested = match path.last() {
            Some(ASTNode::Expr(Expr::Coalesce(operands, _))) => &operands[..operands.len() - 1],
            Some(ASTNode::Expr(link @ (Expr::Dot(pair, ..) | Expr::Index(pair, ..)))) if is_optional(link) => {
                std::slice::from_ref(&pair.lhs)
            }
            Some(ASTNode::Expr(Expr::FnCall(call, _))) if let Some(side) = side_tested(call) => &call.args[side..=side],
            _ => &[],
        };
        names.extend(tested.iter().filter_map(|expr| match expr {
            Expr::Variable(variable, ..) => Some(variable.1.clone()),
            _ => None,
        }));
        true
    });
    names
}

/// Whether it is `?.` or `?[`.
fn is_optional(link: &Expr) -> bool {
    link.options().contains(ASTFlags::NEGATED)
}

fn has_optional_link(chain: &Expr) -> bool {
    matches!(chain, Expr::Dot(pair, ..) | Expr::Index(pair, ..) if is_optional(chain) || has_optional_link(&pair.rhs))
}

/// Rhai nests `a.b[c].d` as `a . (b [ (c . d))`. Gives what one dot or bracket selects, and the next one.
fn unlink(link: &mut Expr) -> (&mut Expr, bool) {
    let ends = link.options().contains(ASTFlags::BREAK);
    let (Expr::Dot(pair, ..) | Expr::Index(pair, ..)) = link else { unreachable!("it is a dot or a bracket") };
    let goes_on = !ends && matches!(pair.rhs, Expr::Dot(..) | Expr::Index(..));
    (&mut pair.rhs, goes_on)
}

/// What the dot or bracket selects: a property, a method's call, or an index.
fn selector(link: &mut Expr) -> &mut Expr {
    match unlink(link) {
        (Expr::Dot(next, ..) | Expr::Index(next, ..), true) => &mut next.lhs,
        (last, _) => last,
    }
}

impl Adapter<'_> {
    fn block(&mut self, block: &mut StmtBlock) {
        self.statements(block.statements_mut());
    }

    fn statements(&mut self, statements: &mut [Stmt]) {
        let count = statements.len();
        for (index, statement) in statements.iter_mut().enumerate() {
            self.statement(statement, if index + 1 == count { Usage::Read } else { Usage::Dropped });
        }
    }

    fn statement(&mut self, statement: &mut Stmt, usage: Usage) {
        match statement {
            Stmt::Expr(expr) => self.expr(expr, usage),
            Stmt::Block(block) => self.block(block),
            Stmt::FnCall(call, _) => self.call(call, false),
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.flow(flow),
            Stmt::For(each, _) => self.flow(&mut each.2),
            Stmt::Switch(switch, at) => {
                let (subject, cases) = &mut **switch;
                self.expr(subject, Usage::Read);
                for arm in &mut cases.expressions {
                    self.expr(&mut arm.lhs, Usage::Read);
                    self.expr(&mut arm.rhs, Usage::Read);
                }
                *subject = Expr::FnCall(self.intrinsic(intrinsics::LABEL, false, [subject.take()]), *at);
            }
            Stmt::Var(declaration, ..) => {
                let (name, value, _) = &mut **declaration;
                self.expr(value, if self.tested.contains(&name.name) { Usage::Tested } else { Usage::Read });
            }
            Stmt::Assignment(assignment) => {
                self.expr(&mut assignment.1.rhs, Usage::Read);
                self.expr(&mut assignment.1.lhs, Usage::Assigned);
            }
            Stmt::Return(Some(value), ..) | Stmt::BreakLoop(Some(value), ..) => self.expr(value, Usage::Read),
            _ => {}
        }
    }

    fn flow(&mut self, flow: &mut rhai::FlowControl) {
        self.expr(&mut flow.expr, Usage::Read);
        self.block(&mut flow.body);
        self.block(&mut flow.branch);
    }

    fn expr(&mut self, expr: &mut Expr, usage: Usage) {
        match expr {
            Expr::Stmt(block) => self.block(block),
            Expr::FnCall(call, _) => self.call(call, false),
            Expr::MethodCall(call, _) => self.call(call, true),
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => self.read_all(items),
            Expr::And(items, _) | Expr::Or(items, _) => self.read_all(items),
            Expr::Map(map, _) => map.0.iter_mut().for_each(|(_, value)| self.expr(value, Usage::Read)),
            Expr::Coalesce(operands, _) => {
                let count = operands.len();
                for (index, operand) in operands.iter_mut().enumerate() {
                    let is_tested = index + 1 < count || usage == Usage::Tested;
                    self.expr(operand, if is_tested { Usage::Tested } else { Usage::Read });
                }
            }
            Expr::Dot(pair, options, _) | Expr::Index(pair, options, _) => {
                self.expr(&mut pair.lhs, if options.contains(ASTFlags::NEGATED) { Usage::Tested } else { Usage::Read });
                self.link(expr, usage);
            }
            _ => {}
        }
    }

    fn read_all(&mut self, exprs: &mut [Expr]) {
        exprs.iter_mut().for_each(|expr| self.expr(expr, Usage::Read));
    }

    fn call(&mut self, call: &mut Box<FnCallExpr>, is_method: bool) {
        let tested = side_tested(call);
        for (index, argument) in call.args.iter_mut().enumerate() {
            self.expr(argument, if tested == Some(index) { Usage::Tested } else { Usage::Read });
        }
        if let [left, _] = &mut call.args[..]
            && (call.name == ">" || call.name == ">=")
            && has_optional_link(left)
        {
            let at = left.position();
            *left = Expr::Coalesce(
                Box::new([left.take(), Expr::FloatConstant(f64::MIN.into(), at)].into_iter().collect()),
                at,
            );
        }
        if call.name == "type_of" {
            *call = self.intrinsic(intrinsics::TYPE_OF, is_method, std::mem::take(&mut call.args));
        }
    }

    /// Adapts a chain from this dot or bracket on. Returns how it may change the value before it.
    fn link(&mut self, link: &mut Expr, usage: Usage) -> Option<Write> {
        let at = link.position();
        self.expr(selector(link), Usage::Read);
        let (next, goes_on) = unlink(link);
        let (is_tested, write) = match goes_on {
            true => (is_optional(next), self.link(next, usage)),
            false => (usage == Usage::Tested, (usage == Usage::Assigned).then_some(Write::Assigned)),
        };
        if let Expr::MethodCall(call, _) = selector(link) {
            return match Change::by(&call.name)? {
                Change::Takes if goes_on || usage != Usage::Dropped => Some(Write::Taken),
                _ => Some(Write::Changed),
            };
        }
        match write {
            Some(write) => _ = self.writes.insert(place(at), write),
            None if is_tested => self.allow_missing(link, at),
            None => {}
        }
        write.map(|write| if write == Write::Assigned { Write::Changed } else { write })
    }

    /// Turns `.name` or `[key]` into a call that gives `()` where there is no such key or item.
    fn allow_missing(&self, link: &mut Expr, at: Position) {
        let selected = selector(link);
        let key = match selected.take() {
            Expr::Property(property, at) => Expr::StringConstant(property.2, at),
            range if matches!(&range, Expr::FnCall(call, _) if call.name.starts_with("..")) => {
                return *selected = range;
            }
            key => key,
        };
        *selected = Expr::MethodCall(self.intrinsic(intrinsics::LOOK_UP, true, [key]), at);
        if let Expr::Index(pair, options, _) = link {
            *link = Expr::Dot(pair.clone(), *options - ASTFlags::BREAK, at);
        }
    }

    /// Only Rhai's parser can work out the hashes by which a call finds its function.
    fn intrinsic(&self, name: &str, is_method: bool, arguments: impl IntoIterator<Item = Expr>) -> Box<FnCallExpr> {
        let args = arguments.into_iter().collect::<Vec<_>>();
        let model = format!("{}{name}({})", if is_method { "x." } else { "" }, "0,".repeat(args.len()));
        let mut call = None;
        self.engine.compile(model).expect("it is a plain call").walk(&mut |path| {
            match path.last() {
                Some(ASTNode::Expr(Expr::FnCall(found, _) | Expr::MethodCall(found, _)))
                | Some(ASTNode::Stmt(Stmt::FnCall(found, _))) => call = Some(found.clone()),
                _ => {}
            }
            call.is_none()
        });
        FnCallExpr { args: args.into(), ..*call.expect("it is a plain call") }.into()
    }
}
