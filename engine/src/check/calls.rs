//! Calls, resolved in Rhai's order: the script's own functions, then the battle's, then the language's.

use super::{
    Frame, Rights, Walk, builtins,
    shape::{Shape, Shapes, Source},
};
use crate::{
    battle::api,
    diagnostic::{Diagnostic, closest},
    script::{
        NUMBER_FUNCTIONS,
        builtins::{Signature, signatures},
        lists::Change,
        sandbox, stack,
        syntax::{Expr, Form, Offset},
    },
    types::Type,
};

/// A function is walked once for each different way that it is called, up to this many.
const MOST_WAYS: usize = 16;

/// One way in which a function has been called.
pub(super) struct Call<'a> {
    rights: Rights,
    this: Option<Shapes<'a>>,
    arguments: Vec<Shapes<'a>>,
    /// The state key that each argument is a copy of.
    origins: Vec<Option<&'a str>>,
    result: Shapes<'a>,
    changes_this: bool,
}

/// An argument, and what it may be.
pub(super) type Argument<'a> = (&'a Expr, Shapes<'a>);

impl<'a> Walk<'a> {
    pub(super) fn call_function(
        &mut self,
        index: usize,
        this: Option<Shapes<'a>>,
        arguments: Vec<Shapes<'a>>,
    ) -> Shapes<'a> {
        self.call_with_copies(index, this, arguments, Vec::new())
    }

    fn call_with_copies(
        &mut self,
        index: usize,
        this: Option<Shapes<'a>>,
        arguments: Vec<Shapes<'a>>,
        origins: Vec<Option<&'a str>>,
    ) -> Shapes<'a> {
        let (function, rights, way) = (&self.syntax.functions[index], self.rights, self.calls[index].len());
        let is_same = |call: &&Call| {
            call.rights == rights && call.this == this && call.arguments == arguments && call.origins == origins
        };
        if let Some(call) = self.calls[index].iter().find(is_same) {
            return call.result.clone();
        }
        self.called[index] = true;
        // The battle refuses to go deeper.
        if way >= MOST_WAYS || self.depth > sandbox::MAX_CALL_DEPTH {
            return Shapes::any();
        }
        let outer = std::mem::replace(&mut self.frame, Frame { this: this.clone(), ..Default::default() });
        self.depth += 1;
        self.declare(&function.parameters, arguments.iter().cloned(), &origins);
        self.calls[index].push(Call { rights, this, arguments, origins, result: Shapes::any(), changes_this: false });
        let mut result = stack::with_stack(|| self.expr(&function.body));
        self.leave_scope(0);
        self.depth -= 1;
        self.calls[index][way].changes_this = self.frame.changes_this;
        result.join(std::mem::replace(&mut self.frame, outer).returned);
        self.calls[index][way].result = result.or_any();
        self.calls[index][way].result.clone()
    }

    fn declare(
        &mut self,
        parameters: &'a [String],
        given: impl Iterator<Item = Shapes<'a>>,
        origins: &[Option<&'a str>],
    ) {
        for (index, (name, value)) in parameters.iter().zip(given).enumerate() {
            self.note_copy(name, origins.get(index).copied().flatten());
            self.frame.locals.push((name, value));
        }
    }

    pub(super) fn closure(
        &mut self,
        parameters: &'a [String],
        body: &'a Expr,
        given: Vec<Shapes<'a>>,
        origins: &[Option<&'a str>],
    ) -> Shapes<'a> {
        let outer = self.frame.locals.len();
        let (captured, returned) = (self.frame.captured.replace(outer), std::mem::take(&mut self.frame.returned));
        self.declare(parameters, given.into_iter().chain(std::iter::repeat_with(Shapes::any)), origins);
        let mut result = self.expr(body);
        self.leave_scope(outer);
        self.frame.captured = captured;
        result.join(std::mem::replace(&mut self.frame.returned, returned));
        result
    }

    pub(super) fn misplaced_closure(&mut self, at: Offset) {
        let message = "a closure or function can only be the first argument of a list's method, such as `filter`";
        let help = "to share code, write a `fn` and call it";
        self.report(Source::Code(at), Diagnostic::error("misplaced-closure", message).help(help));
    }

    /// The function that `expr` names, if it is no variable.
    fn named_function(&self, expr: &Expr) -> Option<usize> {
        let Form::Variable(name) = &expr.form else { return None };
        self.syntax.named(name).filter(|_| self.local(name).is_none())
    }

    pub(super) fn call(
        &mut self,
        receiver: Option<&'a Expr>,
        name: &'a str,
        rest: &'a [Expr],
        at: Offset,
    ) -> Shapes<'a> {
        if let Some(index) = self.syntax.find(name, rest.len()) {
            let (this, arguments) = (receiver.map(|receiver| self.expr(receiver)), self.all(rest));
            let origins = rest.iter().map(|argument| self.state_copied_by(argument)).collect();
            let result = self.call_with_copies(index, this.clone(), arguments, origins);
            let changes_it = self.calls[index].iter().any(|call| call.this == this && call.changes_this);
            receiver.filter(|_| changes_it).into_iter().for_each(|place| self.note_change_by_helper(place, at));
            return result;
        }
        let exprs: Vec<_> = receiver.into_iter().chain(rest).collect();
        if let [list, function, extra @ ..] = &exprs[..]
            && (matches!(function.form, Form::Closure(..)) || self.named_function(function).is_some())
            && signatures(name).iter().any(|taken| taken.len() == exprs.len() && taken[1].is_none())
        {
            // It passes the item as `this`, which a closure may not use.
            if name == "for_each" {
                let problem = Diagnostic::error("unknown-method", "scripts cannot use `for_each`");
                self.report(Source::Code(at), problem.help("use a `for` loop"));
            }
            let result = self.call_with_closure(name, list, function, extra);
            if name != "for_each" {
                self.note_method(name, list, receiver.is_some(), at);
            }
            return result;
        }
        let arguments: Vec<Argument> = exprs.into_iter().map(|expr| (expr, self.used(expr))).collect();
        let first = arguments.first().map(|(_, first)| first.clone()).unwrap_or_default();
        let of_first = first.present().find_map(|shape| Some((shape, api::find(Some(shape.kind()), name, true)?)));
        let (free, any) = (api::find(None, name, true), Shape::Plain(Type::Any));
        match (of_first, free) {
            (Some((on, member)), _) => self.call_member(member, on, &arguments[1..], at),
            (_, Some(member)) if receiver.is_none() || !first.present().any(Shape::is_handle) && name != "cue" => {
                self.call_member(member, &any, &arguments, at)
            }
            _ if let Some(result) = self.call_builtin(name, &arguments) => {
                let may_be_handle = first.is_unknown() && api::members().any(|member| member.name == name);
                let only_reads = name == "split" && first.may_be(Type::Text);
                if !may_be_handle && !only_reads {
                    self.note_method(name, arguments[0].0, receiver.is_some(), at);
                }
                result
            }
            _ if !arguments.is_empty()
                && first.is_unknown()
                && let Some(result) = self.call_on_unknown(name, &arguments[1..], at) =>
            {
                result
            }
            _ => {
                // It may be in a file of `lib` that could not be read.
                if receiver.is_some() || !self.tables.source.incomplete {
                    let problem = self.missing_function(name, receiver.map(|_| &first), &arguments);
                    self.report(Source::Code(at), problem);
                }
                // It is called, if wrongly.
                if let Some(index) = self.syntax.named(name) {
                    let arity = self.syntax.functions[index].parameters.len();
                    self.call_function(index, Some(Shapes::any()), vec![Shapes::any(); arity]);
                }
                Shapes::any()
            }
        }
    }

    fn call_with_closure(&mut self, name: &str, list: &'a Expr, function: &'a Expr, extra: &[&'a Expr]) -> Shapes<'a> {
        let receiver = self.used(list);
        if !receiver.may_be(Type::Map) {
            self.expect(&format!("what `{name}` is called on"), Type::List(&Type::Any), &receiver, list.at, false);
        }
        extra.iter().for_each(|argument| _ = self.expr(argument));
        let mut given = builtins::closure_parameters(name, receiver.items());
        let (arities, is_comparator) = (builtins::closure_arities(name), builtins::is_sorting(name));
        if let Form::Closure(parameters, _) = &function.form
            && !receiver.may_be(Type::Map)
            && !arities.contains(&parameters.len())
        {
            let problem = super::verbs::argument_count(&format!("the closure of `{name}`"), arities, parameters.len());
            let advised =
                if is_comparator { problem.help("compare two items, as in `|a, b| a.hp - b.hp`") } else { problem };
            self.report(Source::Code(function.at), advised);
        }
        let result = match (&function.form, self.named_function(function)) {
            (Form::Closure(parameters, body), _) => {
                let (state, reduces) = (self.state_behind(list), name.starts_with("reduce"));
                if reduces
                    && extra.is_empty()
                    && !self.text()[function.at..]
                        .lines()
                        .take(5)
                        .any(|line| line.contains("()") || line.contains("??"))
                {
                    let problem =
                        Diagnostic::error("argument-count", format!("`{name}` would start from nothing, `()`"));
                    self.report(
                        Source::Code(function.at),
                        problem.help("give a start after the closure: `reduce(|sum, x| sum + x, 0)`"),
                    );
                }
                self.closure(parameters, body, given, &if reduces { [None, state] } else { [state, None] })
            }
            (_, index) => {
                let index = index.unwrap_or_default();
                given.resize(self.syntax.functions[index].parameters.len(), Shapes::any());
                self.call_function(index, None, given)
            }
        };
        if ["filter", "some", "all", "find", "index_of", "retain", "drain"].contains(&name) {
            self.expect(&format!("what `{name}`'s closure gives"), Type::Bool, &result, function.at, false);
        } else if is_comparator {
            let expected = Type::Either(&[Type::Number, Type::Bool]);
            self.expect(&format!("what `{name}`'s closure gives"), expected, &result, function.at, false);
        }
        if Change::by(name).is_some() {
            self.store(list, Shapes::default(), None);
        }
        builtins::result(name, &receiver, Some(result))
    }

    fn call_builtin(&mut self, name: &str, arguments: &[Argument<'a>]) -> Option<Shapes<'a>> {
        let fits = |signature: &Signature| {
            signature.len() == arguments.len()
                && signature.iter().zip(arguments).all(|(&parameter, (_, value))| builtins::fits(parameter, value))
        };
        let [(place, receiver), .., (last, value)] = arguments else {
            let fitting = signatures(name).iter().any(fits);
            let (place, receiver) = arguments.first().filter(|_| fitting)?;
            if Change::by(name).is_some() && !receiver.is_unknown() {
                self.store(place, Shapes::default(), None);
            }
            if (name.starts_with("sort") || name.starts_with("order"))
                && !receiver.items().is_unknown()
                && receiver.items().present().all(Shape::is_handle)
            {
                let problem = Diagnostic::error("wrong-type", "only numbers or texts have an order of their own");
                self.report(Source::Code(place.at), problem.help("give a comparator, such as `|a, b| a.hp - b.hp`"));
            }
            return Some(builtins::result(name, receiver, None));
        };
        signatures(name).iter().any(fits).then_some(())?;
        let is_list = !receiver.may_be(Type::Map) && !receiver.may_be(Type::Text);
        if ["contains", "get", "remove"].contains(&name) {
            self.look_up(receiver, value, last);
        }
        if is_list && ["contains", "index_of"].contains(&name) {
            self.compare(&receiver.items(), value, last);
            self.compare_names(value, &receiver.items(), place);
        }
        if Change::by(name).is_some() && !receiver.is_unknown() {
            let added = match name {
                "push" | "insert" | "pad" | "set" if is_list => Shapes::list(value.clone()),
                "append" | "splice" | "mixin" | "fill_with" => value.clone(),
                "set" => Type::Map.into(),
                _ => Shapes::default(),
            };
            self.store(place, added, None);
        }
        Some(builtins::result(name, receiver, None))
    }

    /// A method of something that could be anything. Where only one of the battle's fits, it is that.
    fn call_on_unknown(&mut self, name: &str, arguments: &[Argument<'a>], at: Offset) -> Option<Shapes<'a>> {
        let named = || api::members().filter(|member| member.name == name && member.parameters.is_some());
        let mut fitting = named().filter(|member| !member.on.is_empty() && member.arities().contains(&arguments.len()));
        match (fitting.next().or(named().next())?, fitting.next()) {
            (member, None) => Some(self.call_member(member, &Shape::Plain(Type::Any), arguments, at)),
            _ => Some(Shapes::any()),
        }
    }

    fn missing_function(&self, name: &str, receiver: Option<&Shapes<'a>>, arguments: &[Argument<'a>]) -> Diagnostic {
        let first = arguments.first().map(|(_, first)| first.clone()).unwrap_or_default();
        let (given, own) = (arguments.len() - usize::from(receiver.is_some()), &self.syntax.functions);
        if let Some(function) = own.iter().find(|function| function.name == name) {
            return super::verbs::argument_count(
                &format!("`{name}`"),
                function.parameters.len()..=function.parameters.len(),
                given,
            );
        }
        let is_handle = receiver.is_some_and(|on| on.present().any(Shape::is_handle));
        let exists = match receiver {
            Some(on) => builtins::names_for(on).any(|known| known == name),
            None => !signatures(name).is_empty(),
        };
        if exists && !is_handle {
            let kinds: Vec<_> = arguments.iter().map(|(_, value)| value.clone().or_any().describe()).collect();
            return Diagnostic::error("wrong-type", format!("`{name}` cannot be called with ({})", kinds.join("; ")));
        }
        let has = |member: &&api::Member| match receiver {
            Some(on) => on.is_unknown() || on.present().any(|shape| member.is_on(Some(shape.kind()))),
            None => member.is_on(None),
        };
        let members = api::members().filter(has);
        let problem = match receiver.filter(|on| !on.is_unknown()) {
            Some(on) => Diagnostic::error("unknown-method", format!("{} has no method `{name}`", on.describe())),
            None if receiver.is_some() => Diagnostic::error("unknown-method", format!("nothing has a method `{name}`")),
            None => Diagnostic::error("unknown-function", format!("there is no function `{name}`")),
        };
        if members.clone().any(|member| member.name == name) || (is_handle && self.is_quantity(name)) {
            return problem.help("it is a property: leave out the parentheses");
        } else if receiver.is_none() && api::find(Some(Type::Unit), name, true).is_some() {
            return problem.help(format!("it is a unit's method: write `unit.{name}(...)`"));
        } else if matches!(&first.0[..], [Shape::List(_)]) && api::find(Some(Type::Unit), name, true).is_some() {
            return problem.help("go through the list with `for`");
        }
        let methods = members.filter(|member| member.parameters.is_some()).map(|member| member.name);
        let of_language = builtins::names_for(&first).filter(|_| !is_handle);
        let own = own.iter().map(|function| function.name.as_str()).filter(|name| !super::hooks::looks_like_hook(name));
        let own = own.chain(self.tables.source.library.names().filter(|_| receiver.is_none()));
        let known: Vec<_> = own.chain(methods.chain(of_language).map(|name| -> &str { name })).collect();
        if receiver.is_some() || closest(name, &known).is_some() {
            return self.suggest(problem, name, known);
        }
        let of_battle = api::members().filter(|member| member.is_on(None)).map(|member| member.name);
        let of_numbers = NUMBER_FUNCTIONS.iter().filter_map(|function| function.signature.split('(').next());
        let free: Vec<_> = of_battle.chain(of_numbers).chain(["range"]).map(|name| format!("`{name}`")).collect();
        problem.help(format!("besides the script's own, the functions are {}; a power is `**`", free.join(", ")))
    }
}
