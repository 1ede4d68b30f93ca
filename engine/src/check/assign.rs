//! Assignments: what may be written, where, and what the target can then hold.

use super::{
    Walk,
    shape::{Field, Shape, Shapes, Source},
};
use crate::{
    battle::{
        api::{self, Access},
        run::resolve::assignable,
    },
    diagnostic::Diagnostic,
    hook::EventKind,
    rules::Kind,
    script::syntax::{Expr, Form, Offset},
    types::Type,
};

impl<'a> Walk<'a> {
    pub(super) fn assign(&mut self, target: &'a Expr, operator: Option<&str>, value: &'a Expr, at: Offset) {
        let mut new = self.used(value);
        let old = self.expr(target);
        match operator {
            Some("+") if !old.is_unknown() && old.may_be(Type::List(&Type::Any)) => {
                new = if new.may_be(Type::List(&Type::Any)) { new } else { Shapes::list(new) };
            }
            Some(operator) => new = self.arithmetic(operator, &[old, new], at),
            None => {}
        }
        // Text that is added to was only the start of a name.
        if let (Some(_), Form::Variable(name)) = (operator, &target.form)
            && let Some(index) = self.local(name)
        {
            self.frame.locals[index].1.0.retain(|shape| !matches!(shape, Shape::Literal(..)));
        }
        self.store(target, new, Some(value));
        self.note_assignment(target, value);
    }

    /// What `expr` may be, when it has been walked already.
    pub(super) fn recall(&mut self, expr: &'a Expr) -> Shapes<'a> {
        let (found, was_recalling) = (std::mem::take(&mut self.found), std::mem::replace(&mut self.is_recalling, true));
        let value = self.expr(expr);
        (self.found, self.is_recalling) = (found, was_recalling);
        value
    }

    /// Notes that `target` may now hold `value`. `written` is `None` where a part of it was changed in place.
    pub(super) fn store(&mut self, target: &'a Expr, value: Shapes<'a>, written: Option<&'a Expr>) {
        let (owner, name) = match &target.form {
            Form::Variable(name) => return self.store_local(name, value, target.at),
            Form::Property(owner, name) => (owner, Some(name)),
            Form::Index(owner, index) => (owner, if let Form::Text(name) = &index.form { Some(name) } else { None }),
            _ => return,
        };
        if self.is_recalling || (!is_place(owner) && written.is_none()) {
            return;
        }
        let on = self.recall(owner);
        match name {
            Some(name) if on.present().any(Shape::is_handle) => {
                self.store_property(&on, name, value, target.at, written)
            }
            _ if on.is_unknown() || on.present().any(Shape::is_handle) => {}
            Some(key) => {
                let field = Field { key, source: Source::Code(target.at), value };
                self.store(owner, Shape::Record([field].into()).into(), None);
            }
            None if on.may_be(Type::Map) => self.store(owner, Shape::Table(value.or_any().into()).into(), None),
            None => self.store(owner, Shapes::list(value), None),
        }
    }

    fn store_local(&mut self, name: &str, value: Shapes<'a>, at: Offset) {
        match self.local(name) {
            Some(index) if self.frame.captured.is_some_and(|captured| index < captured) => {
                let message = format!("a closure has only a copy of `{name}`, so this change would be lost");
                self.report(Source::Code(at), Diagnostic::error("captured-write", message).help("use a `for` loop"));
            }
            Some(index) => self.frame.locals[index].1.join(value),
            None if self.constants.iter().any(|(known, _)| *known == name) => {
                let problem = Diagnostic::error("read-only", format!("`{name}` is a constant"));
                self.report(Source::Code(at), problem.help("keep what changes in the `state` of `EFFECT`"));
            }
            None => {}
        }
    }

    fn store_property(
        &mut self,
        on: &Shapes<'a>,
        name: &'a str,
        value: Shapes<'a>,
        at: Offset,
        written: Option<&'a Expr>,
    ) {
        let Some((shape, writing)) = on.present().find_map(|shape| Some((shape, self.writing(shape, name)?))) else {
            return;
        };
        let (access, expected) = match writing {
            Ok(writing) => writing,
            // Whether that change to a copy is lost is judged with the other copies.
            Err(_) if written.is_none() && api::find(Some(shape.kind()), name, false).is_some() => return,
            Err(problem) => return self.report(Source::Code(at), problem),
        };
        self.permit(access, name, shape, at);
        let (value_at, is_direct) = written.map_or((at, false), |value| (value.at, true));
        self.expect(&format!("`{name}`"), expected, &value, value_at, is_direct);
        if shape.kind() == Type::Event(EventKind::SkillList) {
            self.teach(&value.items());
        }
        if expected == Type::Any && self.own_effect().is_some_and(|own| *shape == Shape::Instance(own)) {
            let kept = self.kept(value, value_at);
            self.state.entry(name).or_default().join(kept);
        }
    }

    /// Whether anything of the battle's has a property of this name that can be assigned.
    pub(super) fn is_assignable_somewhere(&self, name: &str) -> bool {
        self.is_quantity(name)
            || self.checker.variables().contains_key(name)
            || api::members().any(|member| member.name == name && member.write.is_some())
    }

    /// How a property is written, or why it cannot be. `None` if there is no such property.
    fn writing(&self, on: &Shape, name: &str) -> Option<Result<(Access, Type), Diagnostic>> {
        let refuse = |what: &str| Diagnostic::error("read-only", format!("`{name}` {what}"));
        if let Some(member) = self.member(on, name) {
            let refusal = match name {
                "amount" | "delta" | "to" | "base" => refuse("cannot be assigned").help("use `add`, `mult` or `set`"),
                "state" => refuse("cannot be assigned").help("use `go_to`, or return a state from `next_STATE`"),
                _ => refuse("cannot be assigned"),
            };
            return Some(member.write.map(|(access, _)| (access, assignable(member.returns))).ok_or(refusal));
        }
        let is_state = match *on {
            Shape::Plain(Type::Unit) if self.tables.words.index(Kind::Pool, name).is_some() => {
                return Some(Ok((Access::Verb, Type::Number)));
            }
            Shape::Plain(Type::Team) if self.is_quantity(name) => {
                return Some(Err(refuse("cannot be assigned").help("use `gain` or `lose`")));
            }
            Shape::Plain(Type::Unit) if self.is_quantity(name) => {
                let help = format!("change it with `fn modify_{name}(unit, stat)`");
                return Some(Err(refuse("is a stat, which is derived").help(help)));
            }
            Shape::Instance(effect) if self.variables_of(effect).any(|known| known == name) => {
                self.declared(effect, "state").is_some_and(|state| state.get(name).is_some())
            }
            Shape::Plain(Type::Effect) => *self.checker.variables().get(name)?,
            _ => return None,
        };
        let refusal = || refuse("is a param, which scripts only read").help("declare it under `state` instead");
        Some(is_state.then_some((Access::Verb, Type::Any)).ok_or_else(refusal))
    }

    /// A value as it is after the event has passed.
    fn kept(&mut self, value: Shapes<'a>, at: Offset) -> Shapes<'a> {
        let keep = |shape: Shape<'a>| match (shape.kind(), shape) {
            (Type::Event(EventKind::Action), _) => Type::KeptAction.into(),
            (Type::Event(_), _) => {
                let problem = Diagnostic::error("wrong-type", "of all events only an action can be kept");
                self.report(Source::Code(at), problem.help("keep this one's fields instead"));
                Shapes::any()
            }
            (_, Shape::List(items)) => Shapes::list(self.kept((*items).clone(), at)),
            (_, shape) => shape.into(),
        };
        value.0.into_iter().map(keep).collect()
    }
}

/// Whether changing it in place changes a variable or a property, and not the result of a call.
fn is_place(expr: &Expr) -> bool {
    match &expr.form {
        Form::Property(owner, _) | Form::Index(owner, _) => is_place(owner),
        form => matches!(form, Form::Variable(_) | Form::This),
    }
}
