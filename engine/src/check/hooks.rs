//! Where checking starts: a script's hooks and state functions, or a formula.

use super::{
    Rights, Walk,
    shape::{Shape, Shapes, Source},
};
use crate::{
    diagnostic::{Diagnostic, closest},
    hook::{EventKind, Hook, Mode},
    ids::EffectId,
    rules::{OptionList, Program, STATE_ROLES, StatKind, Usage},
    script::syntax::{Expr, Form, Function},
    types::Type,
};

/// How the engine calls a function.
#[derive(Clone, Copy)]
struct Entry {
    rights: Rights,
    event: EventKind,
    result: Option<Type>,
}

impl<'a> Walk<'a> {
    pub(super) fn formula(&mut self, program: &Program) {
        let Usage { mode, event, gives: result, has_target } = program.usage;
        if let Some(skill) = program.skill {
            self.constants.push(("skill", Shape::Params(skill).into()));
            let options = self.tables.skills[skill].options.as_ref().filter(|_| has_target);
            let kinds = |options: &OptionList| match options {
                OptionList::Fixed(list) if !list.items().is_empty() => {
                    list.items().iter().map(|item| Type::of(item).into()).collect()
                }
                _ => Shapes::any(),
            };
            self.constants.extend(options.map(|options| ("option", kinds(options))));
        }
        self.rights.mode = mode;
        self.frame.locals = vec![("a", Type::Unit.into())];
        self.frame.locals.extend(has_target.then(|| ("b", Type::Unit.into())));
        self.frame.locals.extend(event.map(|kind| ("hit", Type::Event(kind).into())));
        let mut value = self.block(&self.syntax.statements);
        value.join(std::mem::take(&mut self.frame.returned));
        match (result, self.syntax.statements.last()) {
            (Some(_), Some(last)) if lacks_else(last) => {
                self.report(
                    Source::Code(last.at),
                    Diagnostic::error("wrong-type", "this formula gives nothing where its test fails")
                        .help("add an `else`"),
                );
            }
            (Some(result), last) => self.expect("this formula", result, &value, last.map_or(0, |last| last.at), false),
            (None, Some(last)) => self.discard(last),
            (None, None) => {}
        }
        self.check_comments();
        self.report_lost_writes();
    }

    pub(super) fn script(&mut self, effect: EffectId) {
        for statement in &self.syntax.statements {
            self.expr(statement);
        }
        self.constants = std::mem::take(&mut self.frame.locals);
        let functions = || self.syntax.functions.iter().enumerate();
        let (hooks, mut others): (Vec<_>, Vec<_>) = functions()
            .map(|(index, function)| (index, function, self.entry(effect, &function.name)))
            .partition(|(_, function, entry)| entry.is_some() && function.parameters.len() == 2);
        let hears_rounds = |entry: &Option<Entry>| {
            matches!(entry.and_then(|entry| entry.rights.hook), Some(Hook::RoundBegan | Hook::RoundEnded))
        };
        if let [(_, first, _), ..] = hooks[..]
            && self.tables.scheduler.has_counters()
            && hooks.iter().all(|(.., entry)| hears_rounds(entry))
        {
            let problem =
                Diagnostic::warning("idle-clock", "this effect hears only rounds, and this scheduler has none");
            self.report(Source::Code(first.at), problem.help("use `on_turn_began`, or a `pulse` in `ticks`"));
        }
        for (index, _, entry) in hooks {
            self.enter(effect, index, entry);
        }
        // A misspelt hook is walked before the helpers that only it calls.
        others.sort_by_key(|(_, function, entry)| (entry.is_none() && !looks_like_hook(&function.name), function.at));
        for (index, function, entry) in others {
            if self.calls[index].is_empty() && self.shared_place(Source::Code(function.at)).is_none() {
                let likely = if self.called[index] { None } else { self.report_uncalled(effect, function, entry) };
                self.enter(effect, index, likely.filter(|_| function.parameters.len() == 2));
            }
        }
        self.check_comments();
        self.report_lost_writes();
        self.found.stalls = self.stalls();
    }

    fn entry(&self, effect: EffectId, name: &str) -> Option<Entry> {
        if let Some(handler) = self.checker.handlers.get_or_init(|| self.tables.handler_names()).get(name) {
            let stat = handler.stat.map_or(StatKind::Number, |stat| self.tables.stats[stat].kind);
            let (info, stat) = (handler.info, Some(stat));
            let result = (info.hook == Hook::LastsWhile).then_some(Type::Bool);
            return Some(Entry {
                rights: Rights { mode: info.mode, stat, hook: Some(info.hook) },
                event: info.event,
                result,
            });
        }
        let (role, state) = name.split_once('_')?;
        (STATE_ROLES.contains(&role) && self.states(Some(effect)).contains(&state)).then(|| Entry {
            rights: Rights::of(Mode::Did),
            event: EventKind::Step,
            result: (role == "next").then_some(Type::Either(&[Type::StateName, Type::Nothing])),
        })
    }

    /// With no `entry`, nothing is known of how it would be called.
    fn enter(&mut self, effect: EffectId, index: usize, entry: Option<Entry>) {
        let (function, this) = (&self.syntax.functions[index], Some(Shape::Instance(effect).into()));
        let Some(Entry { rights, event, result }) = entry else {
            self.rights = Rights::of(Mode::Will);
            self.call_function(index, this, vec![Shapes::any(); function.parameters.len()]);
            return;
        };
        self.rights = rights;
        let value = self.call_function(index, this, vec![Type::Unit.into(), Shape::OwnEvent(event).into()]);
        match result {
            Some(result) => self.expect(&format!("what `{}` gives", function.name), result, &value, function.at, true),
            None => self.discard(&function.body),
        }
    }

    /// Returns how it was probably meant to be called.
    fn report_uncalled(&mut self, effect: EffectId, function: &Function, entry: Option<Entry>) -> Option<Entry> {
        let (name, at) = (&function.name, Source::Code(function.at));
        if let Some(Entry { event, .. }) = entry {
            let message = format!("`{name}` must take two parameters, not {}", function.parameters.len());
            let help = format!("write `fn {name}(unit, {})`; the effect itself is `this`", event.name());
            self.report(at, Diagnostic::error("hook-arity", message).help(help));
            return entry;
        }
        let states = self.states(Some(effect));
        let of_states = states.iter().flat_map(|state| STATE_ROLES.map(|role| format!("{role}_{state}")));
        let hooks: Vec<_> = self.checker.handlers.get()?.keys().cloned().chain(of_states).collect();
        let likely = closest(name, &hooks);
        let problem = match name.split_once('_') {
            Some((role, state)) if STATE_ROLES.contains(&role) => {
                let problem = Diagnostic::error("unknown-state", format!("`{state}` is not in this effect's `states`"));
                self.suggest(problem, state, states)
            }
            // The stat or pool may be in the file that could not be read.
            _ if self.tables.source.incomplete && likely.is_none() => return None,
            _ if likely.is_some() => {
                Diagnostic::error("unknown-hook", format!("there is no hook `{name}`")).suggest(name, &hooks)
            }
            _ if looks_like_hook(name) || function.parameters.len() == 2 => {
                let problem = Diagnostic::error("unknown-hook", format!("`{name}` is no hook, and nothing calls it"));
                problem.help(related_hooks(name, &hooks))
            }
            _ => Diagnostic::warning("unused-function", format!("nothing calls `{name}`")),
        };
        self.report(at, problem);
        self.entry(effect, &likely?)
    }

    /// Whether it denies every turn, or stops every gain of the counter, whatever else is true.
    fn stalls(&self) -> bool {
        let always = |hook: &str, method: &str| {
            self.syntax.find(hook, 2).is_some_and(|index| {
                let function = &self.syntax.functions[index];
                always_calls(&function.body, &function.parameters[1], method)
            })
        };
        let has_counter = self.tables.scheduler.has_counters() && !self.syntax.grants_turns;
        always("on_turn_check", "deny") || (has_counter && always("on_ctr_will_change", "cancel"))
    }
}

fn lacks_else(expr: &Expr) -> bool {
    matches!(&expr.form, Form::If(_, branches) if branches[1].statements().last().is_none_or(lacks_else))
}

pub(super) fn looks_like_hook(name: &str) -> bool {
    name.starts_with("on_") || name.starts_with("modify_")
}

/// The hooks that share the most words with `name`.
fn related_hooks(name: &str, hooks: &[String]) -> String {
    let shared = |hook: &str| hook.split('_').filter(|&word| name.split('_').any(|own| own == word)).count();
    let own = hooks.iter().filter(|hook| !["_ally_", "_foe_", "_any_"].iter().any(|prefix| hook.contains(prefix)));
    let most = own.clone().map(|hook| shared(hook)).max().unwrap_or(0);
    let related: Vec<_> = own.filter(|hook| shared(hook) == most).map(|hook| format!("`{hook}`")).collect();
    match related.len() {
        1..=16 if most > 0 => format!("the nearest hooks are {}", related.join(", ")),
        _ => "`turnwright new editor` writes .turnwright/reference.md, which lists the hooks".to_owned(),
    }
}

/// Whether `body` calls `event.method()` before it can leave, outright or for every gain (`if event.delta > 0`).
fn always_calls(body: &Expr, event: &str, method: &str) -> bool {
    let is_gain = |condition: &Expr| {
        matches!(&condition.form, Form::Operator(operator, sides) if operator == ">"
            && matches!(&sides[0].form, Form::Property(on, name) if on.is_variable(event) && name == "delta")
            && matches!(sides[1].form, Form::Number(0.0)))
    };
    for statement in body.statements() {
        match &statement.form {
            Form::Call(Some(on), name, _) if on.is_variable(event) && name == method => return true,
            Form::If(condition, branches) if is_gain(condition) => return always_calls(&branches[0], event, method),
            Form::Call(..) | Form::Let(..) | Form::Assign(..) => {}
            _ => return false,
        }
    }
    false
}
