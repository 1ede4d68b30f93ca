//! Changes that would be lost. Lists and maps are values: a variable, a loop's item, a parameter and a call's result
//! are each a copy, and changing one changes nothing else.

use std::collections::{HashMap, HashSet};

use super::{
    Walk,
    shape::{Shape, Shapes, Source},
};
use crate::{
    battle::api,
    diagnostic::Diagnostic,
    script::{
        lists::Change,
        syntax::{Expr, Form, Offset},
    },
};

/// A variable that began as a copy of something else.
struct Copy<'a> {
    name: &'a str,
    /// Its place among the locals of its function, while it is in scope.
    local: Option<(usize, usize)>,
    /// The state key that it is a copy of, or of a part of.
    state: Option<&'a str>,
    /// How many loops it was declared in.
    loops: usize,
    reads: Vec<Read>,
    changes: Vec<Changed>,
    /// When that state key was last given a new value.
    saved: usize,
}

struct Read {
    moment: usize,
    at: Offset,
    /// All of it went somewhere, so it may have been kept.
    is_whole: bool,
}

#[derive(Clone, Copy)]
struct Changed {
    /// From when a read sees the change: in a loop, the next time round.
    moment: usize,
    at: Offset,
    /// `None` for an assignment to the variable itself.
    change: Option<Change>,
}

/// What is known of the copies in one script or formula. They are judged once all of it has been walked.
#[derive(Default)]
pub(super) struct Copies<'a> {
    all: Vec<Copy<'a>>,
    /// Those in scope.
    open: Vec<usize>,
    /// Counts what has been walked.
    moment: usize,
    /// When each loop that is being walked began.
    pub loops: Vec<usize>,
    /// Calls that are a mistake if nothing uses their result.
    idle_if_dropped: Vec<(Offset, Diagnostic)>,
    /// Calls that are a mistake if anything uses their result.
    wrong_if_used: HashMap<Offset, Diagnostic>,
    dropped: HashSet<Offset>,
}

/// The state key or variable that a chain of reads starts from.
fn origin<'a>(expr: &'a Expr, is_state: &impl Fn(&str) -> bool) -> Option<&'a Expr> {
    match &expr.form {
        Form::Property(_, name) if is_state(name) => Some(expr),
        Form::Property(on, _) | Form::Index(on, _) | Form::Call(Some(on), ..) => origin(on, is_state),
        Form::Operator(operator, sides) if operator == "??" => origin(&sides[0], is_state),
        Form::Variable(_) => Some(expr),
        _ => None,
    }
}

/// Whether it gives what something else holds, and not a new value.
fn is_part(expr: &Expr) -> bool {
    match &expr.form {
        Form::Call(Some(_), name, _) => name == "find" || name == "get",
        Form::Operator(operator, sides) if operator == "??" => is_part(&sides[0]),
        form => matches!(form, Form::Property(..) | Form::Index(..) | Form::Variable(_)),
    }
}

fn lost(what: &str, help: &str) -> Diagnostic {
    Diagnostic::error("lost-write", format!("this changes only a copy of {what}, so the change would be lost"))
        .help(help)
}

impl<'a> Walk<'a> {
    fn copy_named(&mut self, name: &str) -> Option<&mut Copy<'a>> {
        let local = Some((self.depth, self.local(name)?));
        let index = self.copies.open.iter().copied().rfind(|&index| self.copies.all[index].local == local)?;
        (!self.is_recalling).then(|| &mut self.copies.all[index])
    }

    pub(super) fn state_behind(&mut self, expr: &'a Expr) -> Option<&'a str> {
        let checker = self.checker;
        let own = self.own_effect().and_then(|effect| self.declared(effect, "params"));
        let is_state = |name: &str| {
            checker.variables().get(name) == Some(&true) && own.is_none_or(|params| params.get(name).is_none())
        };
        match &origin(expr, &is_state)?.form {
            Form::Property(_, key) => Some(key),
            Form::Variable(name) => self.copy_named(name)?.state,
            _ => None,
        }
    }

    /// Notes that the next local to be declared is a copy, of something in this state key if one is given.
    pub(super) fn note_copy(&mut self, name: &'a str, state: Option<&'a str>) {
        if !self.is_recalling {
            let local = self.frame.locals.len();

            let (local, loops) = (Some((self.depth, local)), self.copies.loops.len());
            self.copies.open.push(self.copies.all.len());
            self.copies.all.push(Copy { name, local, state, loops, reads: Vec::new(), changes: Vec::new(), saved: 0 });
        }
    }

    /// The state key that `expr` gives a copy of, or of a part of.
    pub(super) fn state_copied_by(&mut self, expr: &'a Expr) -> Option<&'a str> {
        self.state_behind(expr).filter(|_| is_part(expr))
    }

    pub(super) fn note_declaration(&mut self, name: &'a str, value: &'a Expr) {
        if is_part(value) {
            let state = self.state_behind(value);
            self.note_copy(name, state);
        }
    }

    /// Forgets the locals from `outer` on.
    pub(super) fn leave_scope(&mut self, outer: usize) {
        self.frame.locals.truncate(outer);
        let Copies { all, open, .. } = &mut self.copies;
        while let Some(index) = open.pop_if(|index| all[*index].local >= Some((self.depth, outer))) {
            all[index].local = None;
        }
    }

    fn now(&mut self) -> usize {
        self.copies.moment += 1;
        self.copies.moment
    }

    pub(super) fn in_loop(&mut self, walk: impl FnOnce(&mut Self)) {
        let now = self.now();
        self.copies.loops.push(now);
        walk(self);
        self.copies.loops.pop();
    }

    pub(super) fn note_read(&mut self, name: &str, at: Offset) {
        let moment = self.now();
        self.copy_named(name).into_iter().for_each(|copy| copy.reads.push(Read { moment, at, is_whole: true }));
    }

    /// `expr` has been read only for a part of it.
    pub(super) fn note_partial_read(&mut self, expr: &Expr) {
        if let Form::Variable(name) = &expr.form
            && let Some(read) =
                self.copy_named(name).and_then(|copy| copy.reads.iter_mut().rfind(|read| read.at == expr.at))
        {
            read.is_whole = false;
        }
    }

    fn note_changed_variable(&mut self, variable: &Expr, name: &str, at: Offset, change: Option<Change>) {
        let (now, loops) = (self.now(), self.copies.loops.clone());
        if let Some(copy) = self.copy_named(name) {
            copy.reads.retain(|read| read.at != variable.at);
            copy.changes.push(Changed { moment: loops.get(copy.loops).copied().unwrap_or(now), at, change });
        }
    }

    fn note_saved(&mut self, key: Option<&str>) {
        let now = self.now();
        self.copies.all.iter_mut().filter(|copy| key.is_some() && copy.state == key).for_each(|copy| copy.saved = now);
    }

    pub(super) fn note_assignment(&mut self, target: &'a Expr, value: &'a Expr) {
        if self.is_recalling {
            return;
        }
        match &target.form {
            Form::Variable(name) => return self.note_changed_variable(target, name, target.at, None),
            Form::Property(owner, name) => {
                let on = self.recall(owner);
                let may_be_handle = on.is_unknown() && self.is_assignable_somewhere(name);
                if !may_be_handle && !on.present().any(Shape::is_handle) {
                    self.note_change(owner, Change::Edits, target.at);
                }
            }
            Form::Index(owner, _) if !self.recall(owner).present().any(Shape::is_handle) => {
                self.note_change(owner, Change::Edits, target.at);
            }
            _ => {}
        }
        // A list that is only filtered has none of the changes that were made to copies of its items.
        let (key, is_derived) = (self.state_behind(target), matches!(value.form, Form::Call(..)));
        let is_through_copy =
            matches!(origin(target, &|name| Some(name) == key), Some(Expr { form: Form::Variable(_), .. }));
        if !is_through_copy && (!is_derived || self.state_behind(value) != key) {
            self.note_saved(key);
        }
    }

    /// Notes that the list, map or text that `place` gives is changed by what stands at `at`.
    pub(super) fn note_change(&mut self, place: &'a Expr, change: Change, at: Offset) {
        let problem = match &place.form {
            _ if self.is_recalling => return,
            Form::Variable(name) => return self.note_changed_variable(place, name, at, Some(change)),
            Form::This => return self.frame.changes_this = true,
            Form::Property(owner, _) | Form::Index(owner, _) => {
                let on = self.recall(owner);
                let Some(handle) = on.present().find(|shape| shape.is_handle()) else {
                    return self.note_change(owner, change, at);
                };
                let Form::Property(_, name) = &place.form else { return };
                match api::find(Some(handle.kind()), name, false) {
                    Some(member) if member.write.is_none() => {
                        let help = "it cannot be assigned; for a list of your own, put it in a variable first";
                        lost(&format!("`{name}`"), help)
                    }
                    _ => return,
                }
            }
            _ => lost("a result", "put it in a variable first, and afterwards use that or assign it back"),
        };
        match change {
            Change::Takes => self.copies.idle_if_dropped.push((at, problem)),
            _ => self.report(Source::Code(at), problem),
        }
    }

    /// As [`Self::note_change`], for a built-in method. `receiver` is `None` where it is called as a function.
    pub(super) fn note_method(&mut self, name: &str, place: &'a Expr, is_method: bool, at: Offset) {
        const RUN_FOR_THEIR_CLOSURE: [&str; 7] = ["map", "some", "all", "find", "find_map", "reduce", "reduce_rev"];
        match Change::by(name) {
            _ if self.is_recalling => {}
            Some(Change::Edits | Change::Rearranges) if !is_method && !matches!(place.form, Form::Variable(_)) => {
                self.report(
                    Source::Code(at),
                    lost("its argument", &format!("call it as a method: `list.{name}(...)`")),
                );
            }
            Some(change) => {
                self.note_change(place, change, at);
                let gives = match (name, change) {
                    ("retain", _) => {
                        Some(("what it removed", "for what is kept, use `filter`; for what is removed, `drain`"))
                    }
                    (_, Change::Takes) => None,
                    _ => Some(("nothing", "call it by itself, and then use what it was called on")),
                };
                self.copies.wrong_if_used.extend(gives.map(|(what, help)| {
                    (
                        at,
                        Diagnostic::error(
                            "wrong-type",
                            format!("`{name}` changes what it is called on, and gives {what}"),
                        )
                        .help(help),
                    )
                }));
                if name == "clear" && !matches!(place.form, Form::Variable(_)) {
                    let key = self.state_behind(place);
                    self.note_saved(key);
                }
            }
            None if RUN_FOR_THEIR_CLOSURE.contains(&name) => {}
            None => {
                if ["len", "is_empty", "contains"].contains(&name) {
                    self.note_partial_read(place);
                }
                let problem = Diagnostic::error(
                    "unused-value",
                    format!("`{name}` changes nothing, and nothing uses what it gives"),
                );
                self.copies.idle_if_dropped.push((at, problem.help("assign its result")));
            }
        }
    }

    /// The script's own function changes its `this`. Rhai does not write that back to a property of the battle's.
    pub(super) fn note_change_by_helper(&mut self, place: &'a Expr, at: Offset) {
        let mut part = place;
        while let Form::Property(owner, _) | Form::Index(owner, _) = &part.form {
            if !self.is_recalling && self.recall(owner).present().any(Shape::is_handle) {
                let help = "have the function return the new value, and assign that";
                return self.report(Source::Code(at), lost("what it is called on", help));
            }
            part = owner;
        }
        self.note_change(place, Change::Rearranges, at);
    }

    /// As [`Self::expr`], where the value is wanted.
    pub(super) fn used(&mut self, expr: &'a Expr) -> Shapes<'a> {
        let value = self.expr(expr);
        match self.copies.wrong_if_used.remove(&expr.at).filter(|_| matches!(expr.form, Form::Call(..))) {
            Some(problem) => self.report(Source::Code(expr.at), problem),
            None => return value,
        }
        Shapes::any()
    }

    /// Nothing uses what `expr` gives.
    pub(super) fn note_dropped(&mut self, expr: &'a Expr) {
        match &expr.form {
            Form::Block(statements) => statements.last().into_iter().for_each(|last| self.note_dropped(last)),
            Form::If(_, branches) => branches.iter().for_each(|branch| self.note_dropped(branch)),
            Form::Switch(_, arms) => arms.iter().for_each(|arm| self.note_dropped(&arm.body)),
            Form::Return(value) => self.note_dropped(value),
            Form::Variable(_) => _ = self.copies.dropped.insert(expr.at),
            Form::Call(_, name, arguments) if self.copies.dropped.insert(expr.at) => {
                if let Some(index) = self.syntax.find(name, arguments.len()) {
                    crate::script::stack::with_stack(|| self.note_dropped(&self.syntax.functions[index].body));
                }
            }
            _ => {}
        }
    }

    pub(super) fn report_lost_writes(&mut self) {
        let Copies { all, idle_if_dropped, dropped, .. } = std::mem::take(&mut self.copies);
        let idle = idle_if_dropped.into_iter().filter(|(at, _)| dropped.contains(at));
        let mut reported = HashSet::new();
        for (at, problem) in idle.chain(all.iter().filter_map(|copy| copy.lost_change(&dropped))) {
            if reported.insert(at) {
                self.report(Source::Code(at), problem);
            }
        }
    }
}

impl Copy<'_> {
    fn lost_change(&self, dropped: &HashSet<Offset>) -> Option<(Offset, Diagnostic)> {
        // What is taken from any other copy may be all that is wanted.
        let counts = |changed: &&Changed| {
            changed.change != Some(Change::Takes) || self.state.is_some() || dropped.contains(&changed.at)
        };
        let changes = self.changes.iter().filter(counts);
        let (first, since) = (changes.clone().next()?, changes.clone().map(|changed| changed.moment).min()?);
        let later = || self.reads.iter().filter(|read| read.moment > since && !dropped.contains(&read.at));
        let edit = changes.clone().find(|changed| changed.change == Some(Change::Edits));
        let (at, name) = (edit.unwrap_or(first).at, self.name);
        let (what, help) = match self.state {
            Some(_) if self.saved > since && later().next().is_some() => return None,
            Some(key) if later().next().is_none() || (edit.is_some() && !later().any(|read| read.is_whole)) => (
                format!("`{key}`"),
                format!(
                    "change it where it is, as in `this.{key}[index]`, or assign the variable `{name}` back to its place"
                ),
            ),
            None if later().next().is_none() => (
                format!("what `{name}` was given"),
                format!(
                    "change the original, or use `{name}` afterwards; a function can return it for its caller to assign"
                ),
            ),
            _ => return None,
        };
        Some((at, lost(&what, &help)))
    }
}
