//! Where a script's numbers go. A number may be veiled only if all that can happen to it is arithmetic, a comparison,
//! or being handed to the battle: then the script cannot tell.

use hashbrown::{HashMap, HashSet};
use rhai::{AST, Position};

use crate::{
    battle::api,
    script::{
        arithmetic::{ASSIGNING, OPERATIONS},
        builtins::signatures,
        lower::{Offsets, lower},
        syntax::{Expr, Form, Function, Offset, Syntax},
    },
};

/// Stands for the keys of `this`. The battle takes what is assigned to them, unless `this` may be a map.
const THIS: &str = "this";

/// The reads, calls and operations of a script whose results may be veiled.
pub struct Veilable {
    offsets: Offsets,
    sites: HashSet<Offset>,
}

impl Veilable {
    pub fn of(ast: &AST, text: &str) -> Self {
        let syntax = lower(ast, text);
        let mut flow = Flow {
            text,
            syntax: &syntax,
            sites: Vec::new(),
            seen: HashSet::new(),
            sources: HashMap::new(),
            in_closure: false,
            keeps_function: false,
            calls_by_text: false,
        };
        flow.block(&syntax.statements, Use::Blind, Use::Blind);
        for Function { name, body, .. } in &syntax.functions {
            flow.expr(body, Use::Kept(name), Use::Kept(name));
        }
        if flow.calls_by_text {
            flow.seen.extend(syntax.functions.iter().map(|function| function.name.as_str()).chain([THIS]));
        }
        let mut spreading: Vec<_> = flow.seen.iter().copied().collect();
        while let Some(name) = spreading.pop() {
            let sources = flow.sources.remove(name).unwrap_or_default();
            spreading.extend(sources.into_iter().filter(|source| flow.seen.insert(source)));
        }
        // A function kept in a map could stand in for any method. Past 65,535, Rhai's lines and columns run together.
        if flow.keeps_function || text.len() >= u16::MAX.into() {
            flow.sites.clear();
        }
        let sites = flow.sites.iter().filter(|(_, usage)| match usage {
            Use::Seen => false,
            Use::Blind => true,
            Use::Kept(name) => !flow.seen.contains(name),
        });
        Self { offsets: Offsets::new(text), sites: sites.map(|&(at, _)| at).collect() }
    }

    pub fn contains(&self, (line, column): (u16, u16)) -> bool {
        line > 0 && self.sites.contains(&self.offsets.of(Position::new(line, column)))
    }
}

/// What becomes of an expression's value.
#[derive(Clone, Copy)]
enum Use<'a> {
    /// Something may look at it.
    Seen,
    /// It is dropped, or goes to something that takes a veiled number.
    Blind,
    /// It goes into the variable or parameter of this name, or out of the function.
    Kept(&'a str),
}

struct Flow<'a> {
    text: &'a str,
    syntax: &'a Syntax,
    sites: Vec<(Offset, Use<'a>)>,
    /// The variables and results that something may look at. A name counts across the script: `f!()` shares a scope.
    seen: HashSet<&'a str>,
    /// For each variable or result, those whose values may go into it.
    sources: HashMap<&'a str, Vec<&'a str>>,
    in_closure: bool,
    keeps_function: bool,
    /// It may name a function in a text, as `list.map("name")` does.
    calls_by_text: bool,
}

fn is_operation(name: &str, arity: usize) -> bool {
    OPERATIONS.iter().any(|operation| operation.name == name && operation.arity == arity)
}

fn blind_if(blind: bool) -> Use<'static> {
    if blind { Use::Blind } else { Use::Seen }
}

impl<'a> Flow<'a> {
    /// Notes a use of a variable, or of a function's result.
    fn take(&mut self, name: &'a str, usage: Use<'a>) {
        match usage {
            Use::Seen => _ = self.seen.insert(name),
            Use::Blind => {}
            Use::Kept(keeper) => self.sources.entry(keeper).or_default().push(name),
        }
    }

    fn block(&mut self, statements: &'a [Expr], usage: Use<'a>, returned: Use<'a>) {
        for (index, statement) in statements.iter().enumerate() {
            self.expr(statement, if index + 1 == statements.len() { usage } else { Use::Blind }, returned);
        }
    }

    /// `returned` is what becomes of a value that is returned from inside it.
    fn expr(&mut self, expr: &'a Expr, usage: Use<'a>, returned: Use<'a>) {
        let mut visit = |expr, usage| self.expr(expr, usage, returned);
        match &expr.form {
            Form::Nothing | Form::Bool | Form::Number(_) | Form::Text(_) => {}
            Form::This => self.seen.extend(self.in_closure.then_some(THIS)),
            Form::Template(items) | Form::List(items) => items.iter().for_each(|item| visit(item, Use::Seen)),
            Form::Map(entries) => entries.iter().for_each(|entry| visit(&entry.value, Use::Seen)),
            Form::Variable(name) => {
                self.keeps_function |= self.syntax.named(name).is_some();
                self.take(name, usage);
            }
            Form::Property(receiver, _) => {
                visit(receiver, Use::Seen);
                // Rhai places a read at the dot before it.
                let before = self.text[..expr.at].trim_end();
                self.sites.extend(before.strip_suffix("?.").or(before.strip_suffix('.')).map(|to| (to.len(), usage)));
            }
            Form::Index(receiver, index) => [receiver, index].into_iter().for_each(|part| visit(part, Use::Seen)),
            Form::Call(receiver, name, arguments) => {
                self.call(receiver.as_deref(), name, arguments, usage, returned);
                self.sites.push((expr.at, usage));
            }
            Form::Operator(name, operands) => {
                operands.iter().for_each(|operand| visit(operand, blind_if(is_operation(name, operands.len()))));
                self.sites.push((expr.at, usage));
            }
            Form::Closure(..) => self.keeps_function = true,
            Form::Block(statements) => self.block(statements, usage, returned),
            Form::Let(name, value) => visit(value, Use::Kept(name)),
            Form::Assign(target, operator, value) => {
                let kept = match &target.form {
                    Form::Variable(name) => Use::Kept(name),
                    Form::Property(on, _) if matches!(on.form, Form::This) => Use::Kept(THIS),
                    _ => Use::Seen,
                };
                self.seen.extend(matches!(target.form, Form::This).then_some(THIS));
                let mut visit = |expr, usage| self.expr(expr, usage, returned);

                let Some(operator) = operator else {
                    visit(target, Use::Blind);
                    return visit(value, kept);
                };
                [target, value].into_iter().for_each(|operand| visit(operand, blind_if(ASSIGNING.contains(operator))));
                self.sites.push((expr.at, kept));
            }
            Form::If(condition, branches) => {
                visit(condition, Use::Seen);
                branches.iter().for_each(|branch| visit(branch, usage));
            }
            Form::Switch(subject, arms) => {
                visit(subject, Use::Seen);
                for arm in arms {
                    visit(&arm.guard, Use::Seen);
                    visit(&arm.body, usage);
                }
            }
            Form::While(subject, body) | Form::For(_, _, subject, body) => {
                visit(subject, Use::Seen);
                visit(body, Use::Blind);
            }
            Form::Return(value) => visit(value, returned),
            Form::Jump(value) => visit(value, Use::Seen),
        }
    }

    fn call(
        &mut self,
        receiver: Option<&'a Expr>,
        name: &'a str,
        arguments: &'a [Expr],
        usage: Use<'a>,
        returned: Use<'a>,
    ) {
        let (built_in, is_own) = (signatures(name), self.syntax.named(name).is_some());
        let rebinds_this = receiver.is_some_and(|receiver| !matches!(receiver.form, Form::This));
        if is_own {
            self.take(name, usage);
            self.seen.extend(rebinds_this.then_some(THIS));
        }
        let takes_closure = built_in.iter().any(|signature| signature.contains(&None));
        let computes = !is_own && is_operation(name, usize::from(receiver.is_some()) + arguments.len());
        let is_verb = !is_own && built_in.is_empty() && api::members().any(|member| member.name == name);
        let own = self.syntax.find(name, arguments.len()).map(|function| &self.syntax.functions[function].parameters);
        for (place, argument) in receiver.into_iter().chain(arguments).enumerate() {
            // A built-in's closure comes right after its list or map.
            let is_callback = takes_closure && place == 1;
            if let (Form::Closure(_, body), true) = (&argument.form, is_callback && !is_own) {
                let outer = std::mem::replace(&mut self.in_closure, true);
                self.expr(body, Use::Seen, Use::Seen);
                self.in_closure = outer;
            } else {
                self.calls_by_text |= is_callback;
                let index = place.checked_sub(receiver.is_some().into());
                let parameter = own.zip(index).map(|(parameters, index)| Use::Kept(&parameters[index]));
                self.expr(argument, parameter.unwrap_or(blind_if(computes || is_verb)), returned);
            }
        }
    }
}
