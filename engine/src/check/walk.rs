//! Statements and variables.

use super::{
    Subject, Walk,
    shape::{Field, Shape, Shapes, Source},
};
use crate::{
    diagnostic::Diagnostic,
    script::syntax::{Expr, Form, Offset},
    types::Type,
};

const LIST: Type = Type::List(&Type::Any);

impl<'a> Walk<'a> {
    pub(super) fn block(&mut self, statements: &'a [Expr]) -> Shapes<'a> {
        let (outer, mut value) = (self.frame.locals.len(), Type::Nothing.into());
        for (index, statement) in statements.iter().enumerate() {
            value = self.expr(statement);
            match statement.form {
                _ if index + 1 == statements.len() => {}
                Form::If(..) | Form::Switch(..) => self.note_dropped(statement),
                _ => self.discard(statement),
            }
        }
        self.leave_scope(outer);
        value
    }

    /// Nothing uses the value of `expr`, so a calculation there was meant to be something else.
    pub(super) fn discard(&mut self, expr: &'a Expr) {
        match &expr.form {
            Form::Block(statements) => statements.last().into_iter().for_each(|last| self.discard(last)),
            Form::If(_, branches) => branches.iter().for_each(|branch| self.discard(branch)),
            Form::Return(value) => self.discard(value),
            Form::Operator(operator, _) if ["&&", "||", "??"].contains(&operator.as_str()) => {}
            Form::Operator(..) | Form::Number(_) | Form::Bool => {
                let help = "assign it with `=`, or pass it to a method such as `stat.set(...)`; a hook returns nothing";
                let problem = Diagnostic::error("unused-value", "nothing uses this value").help(help);
                self.report(Source::Code(expr.at), problem);
            }
            _ => self.note_dropped(expr),
        }
    }

    pub(super) fn all(&mut self, exprs: &'a [Expr]) -> Vec<Shapes<'a>> {
        exprs.iter().map(|expr| self.used(expr)).collect()
    }

    pub(super) fn condition(&mut self, condition: &'a Expr) {
        let value = self.expr(condition);
        self.expect("a condition", Type::Bool, &value, condition.at, false);
    }

    /// What `expr` may be; no shape at all if it never ends normally.
    pub(super) fn expr(&mut self, expr: &'a Expr) -> Shapes<'a> {
        let at = expr.at;
        match &expr.form {
            Form::Nothing => Type::Nothing.into(),
            Form::Bool => Type::Bool.into(),
            Form::Number(number) => Shape::number(*number, Source::Code(at)).into(),
            Form::Text(text) => Shape::Literal(text, Source::Code(at)).into(),
            Form::Template(parts) => {
                self.all(parts);
                Type::Text.into()
            }
            Form::List(items) => Shapes::list(self.all(items).into_iter().collect()),
            Form::Map(entries) => {
                let fields = entries.iter().map(|entry| Field {
                    key: &entry.key,
                    source: Source::Code(entry.at),
                    value: self.expr(&entry.value),
                });
                Shape::Record(fields.collect()).into()
            }
            Form::Variable(name) => self.variable(name, at),
            Form::This => self.this(at),
            Form::Property(on, name) => {
                let on = self.look_into(on);
                self.property(&on, name, at)
            }
            Form::Index(on, index) => {
                let on = self.look_into(on);
                self.index(&on, index)
            }
            Form::Call(receiver, name, arguments) => self.call(receiver.as_deref(), name, arguments, at),
            Form::Operator(operator, operands) => self.operator(operator, operands, at),
            Form::Closure(parameters, body) => {
                self.misplaced_closure(at);
                self.closure(parameters, body, Vec::new(), &[]);
                Shapes::any()
            }
            Form::Block(statements) => self.block(statements),
            Form::Let(name, value) => {
                // `()` or `false` stands in for whatever is assigned later, perhaps further down a loop.
                let shapes = Some(self.used(value)).filter(|_| !matches!(value.form, Form::Nothing | Form::Bool));
                self.note_declaration(name, value);
                self.frame.locals.push((name, shapes.unwrap_or_default()));
                Type::Nothing.into()
            }
            Form::Assign(target, operator, value) => {
                self.assign(target, *operator, value, at);
                Type::Nothing.into()
            }
            Form::If(condition, branches) => {
                self.condition(condition);
                self.all(&branches[..]).into_iter().collect()
            }
            Form::Switch(subject, arms) => {
                let (subject, mut value) = (self.expr(subject), Shapes::default());
                for arm in arms {
                    for label in &arm.labels {
                        let text = self.expr(label);
                        self.compare(&subject, &text, label);
                    }
                    self.condition(&arm.guard);
                    value.join(self.expr(&arm.body));
                }
                value
            }
            Form::While(condition, body) => {
                self.in_loop(|walk| {
                    if !matches!(condition.form, Form::Nothing) {
                        walk.condition(condition);
                    }
                    walk.expr(body);
                });
                self.note_dropped(body);
                Shapes::any()
            }
            Form::For(item, counter, list, body) => {
                let (items, outer) = (self.look_into(list), self.frame.locals.len());
                if !items.is_unknown() && items.present().all(|shape| shape.kind() == Type::Map) {
                    let problem = Diagnostic::error("wrong-type", "`for` cannot go through a map");
                    self.report(Source::Code(list.at), problem.help("go through its `keys()` or `values()`"));
                } else if !items.may_be(Type::Text) {
                    self.expect("what `for` goes through", LIST, &items, list.at, false);
                }
                self.in_loop(|walk| {
                    let state = walk.state_behind(list);
                    walk.note_copy(item, state);
                    walk.frame.locals.push((item, items.items()));
                    walk.frame.locals.extend(counter.as_deref().map(|counter| (counter, Type::Number.into())));
                    walk.expr(body);
                });
                self.note_dropped(body);
                self.leave_scope(outer);

                Shapes::any()
            }
            Form::Return(value) => {
                let value = self.expr(value);
                self.frame.returned.join(value);
                Shapes::default()
            }
            Form::Jump(value) => {
                self.expr(value);
                Shapes::default()
            }
        }
    }

    /// As [`Self::expr`], where only a part of it is wanted.
    fn look_into(&mut self, expr: &'a Expr) -> Shapes<'a> {
        let value = self.used(expr);
        self.note_partial_read(expr);
        value
    }

    pub(super) fn local(&self, name: &str) -> Option<usize> {
        self.frame.locals.iter().rposition(|(known, _)| *known == name)
    }

    fn variable(&mut self, name: &str, at: Offset) -> Shapes<'a> {
        self.note_read(name, at);
        let constant = self.constants.iter().rfind(|(known, _)| *known == name && name != "EFFECT");
        if let Some((_, value)) = self.local(name).map(|index| &self.frame.locals[index]).or(constant) {
            return value.clone().or_any();
        } else if name == "battle" {
            return Type::Field.into();
        }
        let problem = Diagnostic::error("unknown-variable", format!("there is no variable `{name}`"));
        let unit = self.frame.locals.iter().find(|(_, value)| value.0 == [Shape::Plain(Type::Unit)]);
        let problem = if name == "EFFECT" && matches!(self.subject, Subject::Script(..)) {
            let help = "read `this.NAME`, which has what a skill, item or mod has overridden";
            Diagnostic::error("effect-in-function", "a function cannot read `EFFECT`").help(help)
        } else if name == "b" && matches!(self.subject, Subject::Formula(_)) && self.depth == 0 {
            problem.help("no target has been chosen yet; to narrow the targets, set `skill.targets` in `modify_skill`")
        } else if name == "option" && matches!(self.subject, Subject::Formula(_)) {
            problem.help("it needs a skill with `options`, and is not yet chosen in `costs`, `requires` or `options`")
        } else if self.syntax.named(name).is_some() {
            self.misplaced_closure(at);
            return Shapes::any();
        } else if self.own_effect().is_some_and(|own| self.variables_of(own).any(|known| known == name)) {
            problem.help(format!("did you mean `this.{name}`?"))
        } else if let Some((unit, _)) = unit.filter(|_| self.is_quantity(name)) {
            problem.help(format!("did you mean `{unit}.{name}`?"))
        } else {
            let known = self.frame.locals.iter().chain(&self.constants).map(|(known, _)| *known);
            self.suggest(problem, name, known.filter(|&known| known != "EFFECT").chain(["battle"]))
        };
        self.report(Source::Code(at), problem);
        Shapes::any()
    }

    fn this(&mut self, at: Offset) -> Shapes<'a> {
        let (place, help) = match (&self.frame.this, self.frame.captured, self.subject) {
            (_, _, Subject::Formula(_)) if self.depth == 0 => ("a formula", "the user is `a` and the target is `b`"),
            (_, Some(_), _) => ("a closure", "before it, write `let effect = this;`, and use `effect`"),
            (None, ..) => ("a function that is called plainly", "call it as `this.NAME(...)`, or pass `this` to it"),
            (Some(this), ..) => return this.clone(),
        };
        let problem = Diagnostic::error("unbound-this", format!("`this` is not the effect in {place}"));
        self.report(Source::Code(at), problem.help(help));
        Shapes::any()
    }
}
