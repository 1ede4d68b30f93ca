//! Reading properties: the table's, a unit's stats and pools, an instance's params and state, and a map's keys.

use super::{
    Walk, builtins,
    shape::{Shape, Shapes, Source},
};
use crate::{
    battle::api::{self, SetWhen},
    diagnostic::{Diagnostic, closest},
    hook::{HOOKS, Mode},
    ids::{EffectId, PoolId, SkillId, StatId},
    rules::{Kind, StatKind},
    script::syntax::{Expr, Form, Offset},
    types::Type,
    yaml::Node,
};

impl<'a> Walk<'a> {
    pub(super) fn is_quantity(&self, name: &str) -> bool {
        [Kind::Stat, Kind::Pool].into_iter().any(|kind| self.tables.words.index(kind, name).is_some())
    }

    pub(super) fn quantities(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tables.words.all(Kind::Stat).chain(self.tables.words.all(Kind::Pool))
    }

    /// An effect's `params` or `state`, as written.
    pub(super) fn declared(&self, effect: EffectId, key: &str) -> Option<&'a Node> {
        self.tables.source.document.key("effects").get(self.tables.words.text(self.tables.effects[effect].id))?.get(key)
    }

    pub(super) fn variables_of(&self, effect: EffectId) -> impl Iterator<Item = &'a str> + use<'a> {
        [self.declared(effect, "params"), self.declared(effect, "state")].into_iter().flatten().flat_map(Node::keys)
    }

    pub(super) fn is_broken(&self, effect: EffectId) -> bool {
        self.tables.source.broken.contains(self.tables.words.text(self.tables.effects[effect].id))
    }

    /// The states of one effect's machine, or of all.
    pub(super) fn states(&self, effect: Option<EffectId>) -> Vec<&'a str> {
        let effects =
            effect.map_or(&self.tables.effects[..], |effect| std::slice::from_ref(&self.tables.effects[effect]));
        effects.iter().flat_map(|effect| &effect.machine).map(|state| self.tables.words.text(state.id)).collect()
    }

    fn variable_of(&self, effect: EffectId, name: &'a str) -> Option<Shapes<'a>> {
        let is_own = self.own_effect() == Some(effect);
        if let Some((param, value)) = self.given {
            return Some(if is_own && param == name { Shapes::of_node(value, &Source::Param) } else { Shapes::any() });
        } else if let Some(default) = self.declared(effect, "params").and_then(|params| params.get(name)) {
            return Some(Shapes::of_node(default, &if is_own { Source::Param } else { Source::State }));
        }
        let mut value = Shapes::of_node(self.declared(effect, "state")?.get(name)?, &Source::State);
        if !is_own {
            return Some(Shapes::any());
        }
        value.join(self.state.get(name).cloned().unwrap_or_default());
        Some(if value.is_nothing() { Shapes::any() } else { value.or_any() })
    }

    /// The property of the table, unless the pack has taken its name.
    pub(super) fn member(&self, on: &Shape, name: &str) -> Option<&'static api::Member> {
        api::find(Some(on.kind()), name, false).filter(|member| !member.is_hidden_on(on.kind(), self.tables))
    }

    fn skill_params(&self, skill: SkillId) -> Option<&'a Node> {
        self.tables.skills[skill].written_params.as_ref()
    }

    /// A base stat's formula may read only other base stats.
    fn note_base_read(&mut self, name: &str, at: Offset) {
        match self.tables.words.id::<StatId>(name).filter(|&stat| self.tables.stats[stat].kind == StatKind::Number) {
            Some(stat) => self.found.bases_read.push(stat),
            None => self.error("verb-in-query", at, format!("`{name}` {}", api::NO_BASE_STAT)),
        }
    }

    fn property_of(&self, on: &Shape<'a>, name: &'a str) -> Option<Shapes<'a>> {
        if let Some(member) = self.member(on, name) {
            return Some(match (on, name) {
                (&Shape::Instance(effect), "state") => Shape::StateOf(effect).into(),
                (_, "state") => Type::Text.into(),
                (Shape::OwnEvent(_), "base") => self.rights.stat.map_or(Type::Any, StatKind::script_type).into(),
                _ => member.returns.into(),
            });
        }
        match on {
            Shape::Plain(Type::Unit) if self.is_quantity(name) => {
                let stat = self.tables.words.id::<StatId>(name);
                Some(stat.map_or(Type::Number, |stat| self.tables.stats[stat].kind.script_type()).into())
            }
            Shape::Plain(Type::Unit) => self.tables.source.incomplete.then(Shapes::any),
            Shape::Plain(Type::Team) => {
                self.tables.words.id::<PoolId>(name).filter(|pool| pool.is_teams()).map(|_| Type::Number.into())
            }
            &Shape::Params(skill) => Some(Shapes::of_node(self.skill_params(skill)?.get(name)?, &Source::Param)),
            &Shape::Instance(effect) if !self.is_broken(effect) => self.variable_of(effect, name),
            Shape::Instance(_) | Shape::Plain(Type::Effect) => {
                (self.checker.variables().contains_key(name) || !self.tables.source.broken.is_empty()).then(Shapes::any)
            }
            Shape::Record(fields) => fields.iter().find(|field| field.key == name).map(|field| field.value.clone()),
            Shape::Plain(Type::Fields(fields)) => {
                fields.iter().find(|field| field.name == name).map(|field| field.kind.into())
            }
            &Shape::Plain(Type::NumbersBy(kind)) => self.tables.words.index(kind, name).map(|_| Type::Number.into()),
            Shape::Plain(Type::Map) | Shape::Table(_) => Some(Shapes::any()),
            _ if on.is_handle() => None,
            _ => builtins::property(name, &on.clone().into()),
        }
    }

    fn property_names(&self, on: &Shape<'a>) -> Vec<&'a str> {
        let has = |member: &&api::Member| on.kind() == Type::Any || member.is_on(Some(on.kind()));
        let members = api::members().filter(|member| member.parameters.is_none()).filter(has);
        let anyone_s = || self.checker.variables().keys().map(String::as_str);
        let own: Vec<_> = match on {
            Shape::Plain(Type::Any) => self.quantities().chain(anyone_s()).chain(["len", "is_empty"]).collect(),
            Shape::Plain(Type::Unit) => self.quantities().collect(),
            Shape::Plain(Type::Effect) => anyone_s().collect(),
            Shape::Plain(Type::Team) => {
                self.tables.team_pools.iter().map(|pool| self.tables.words.text(pool.id)).collect()
            }
            &Shape::Params(skill) => self.skill_params(skill).into_iter().flat_map(Node::keys).collect(),
            &Shape::Instance(effect) => self.variables_of(effect).collect(),
            Shape::Record(fields) => fields.iter().map(|field| field.key).collect(),
            Shape::Plain(Type::Fields(fields)) => fields.iter().map(|field| field.name).collect(),
            &Shape::Plain(Type::NumbersBy(kind)) => self.tables.words.all(kind).collect(),
            Shape::List(_) => vec!["len", "is_empty"],
            _ => Vec::new(),
        };
        own.into_iter().chain(members.map(|member| member.name)).collect()
    }

    pub(super) fn property(&mut self, on: &Shapes<'a>, name: &'a str, at: Offset) -> Shapes<'a> {
        on.present().for_each(|shape| self.check_is_ever_set(shape, name, at));
        let found: Vec<_> = on.present().filter_map(|shape| self.property_of(shape, name)).collect();
        if !found.is_empty() {
            if self.rights.mode == Mode::Base && on.present().any(Shape::is_handle) {
                self.note_base_read(name, at);
            }
            return if on.is_unknown() { Shapes::any() } else { found.into_iter().collect::<Shapes>().or_any() };
        }
        if on.is_unknown() && (self.is_quantity(name) || self.checker.variables().contains_key(name)) {
            return Shapes::any();
        }
        let on = on.clone().or_any();
        let known: Vec<_> = on.present().flat_map(|shape| self.property_names(shape)).collect();
        // A map can be given more keys, so only a near miss that is written nowhere else is surely a mistake.
        let may_have_it =
            || known.contains(&name) || self.syntax.keys.contains(name) || closest(name, &known).is_none();
        let is_closed = on
            .present()
            .all(|shape| matches!(shape, Shape::Plain(Type::Fields(_) | Type::NumbersBy(_)) | Shape::Params(_)));
        if is_closed || !(on.may_be(Type::Map) && may_have_it()) {
            let problem = self.missing_property(&on, name, known);
            self.report(Source::Code(at), problem);
        }
        Shapes::any()
    }

    /// Warns of a field of the hook's own event that this hook always finds empty.
    fn check_is_ever_set(&mut self, on: &Shape, name: &str, at: Offset) {
        let (Shape::OwnEvent(_), Some(hook), Some(effect)) = (on, self.rights.hook, self.own_effect()) else { return };
        let help = match api::find(Some(on.kind()), name, false).map(|member| member.set_when) {
            Some(SetWhen::In(hooks)) if !hooks.contains(&hook) => {
                let names: Vec<_> = hooks.iter().map(|&hook| format!("`{}`", HOOKS[hook as usize].name)).collect();
                format!("read it in {}", names.join(" or "))
            }
            Some(SetWhen::ExtraTurns) if !self.tables.effects[effect].extra_turns => {
                "this effect hears no extra turn; add `extra_turns: true` to its `EFFECT`".to_owned()
            }
            _ => return,
        };
        self.report(
            Source::Code(at),
            Diagnostic::warning("never-set", format!("`{name}` is never set here")).help(help),
        );
    }

    /// A map is looked up by `key`: if that names things of one kind, so must the map's keys.
    pub(super) fn look_up(&mut self, map: &Shapes<'a>, key: &Shapes<'a>, written: &Expr) {
        if map.is_unknown() || !map.present().all(|shape| shape.kind() == Type::Map) {
            return;
        } else if !key.may_be(Type::Text) {
            let problem =
                Diagnostic::error("wrong-type", format!("a map's key is text, but this is {}", key.describe()));
            return self.report(Source::Code(written.at), problem.help("write `to_string(...)`"));
        }
        let names = |shape: &Shape| matches!(shape, Shape::Plain(Type::Id(_) | Type::OneOf(_) | Type::Quantity));
        if !key.present().all(names) {
            return;
        }
        // A table may have further keys, such as a default, so only a near miss is surely a mistake.
        let known: Vec<_> = key.present().filter_map(|shape| self.names(shape)).flatten().collect();
        for shape in map.keys().0 {
            if let Shape::Literal(text, source) = shape
                && closest(text, &known).is_some()
            {
                self.name(key, text, source, true);
            }
        }
    }

    fn missing_property(&self, on: &Shapes<'a>, name: &str, known: Vec<&str>) -> Diagnostic {
        let problem = match on.present().next() {
            _ if on.is_unknown() => Diagnostic::error("unknown-property", format!("nothing has a property `{name}`")),
            Some(&Shape::Instance(effect)) => {
                let id = self.tables.words.text(self.tables.effects[effect].id);
                Diagnostic::error("unknown-param", format!("`{id}` has no param or state key `{name}`"))
            }
            Some(&Shape::Params(skill)) => {
                let id = self.tables.words.text(self.tables.skills[skill].id);
                Diagnostic::error("unknown-param", format!("`{id}` has no param `{name}`"))
            }
            Some(Shape::Plain(Type::Effect)) => {
                Diagnostic::error("unknown-param", format!("no effect has a param or state key `{name}`"))
            }
            _ => Diagnostic::error("unknown-property", format!("{} has no property `{name}`", on.describe())),
        };
        let is_effect = on.present().any(|shape| matches!(shape, Shape::Instance(_) | Shape::StateOf(_)));
        if on.present().any(|shape| api::find(Some(shape.kind()), name, true).is_some()) {
            problem.help(format!("it is a method: write `{name}(...)`"))
        } else if is_effect && (name == "params" || on.may_be(Type::Text)) {
            problem.help("params and state keys are read straight from the effect, as in `this.rate`")
        } else if is_effect && closest(name, &known).is_none() {
            problem.help("declare it under `params` or `state` in `EFFECT`")
        } else {
            self.suggest(problem, name, known)
        }
    }

    pub(super) fn index(&mut self, on: &Shapes<'a>, index: &'a Expr) -> Shapes<'a> {
        let key = self.expr(index);
        if let Form::Text(name) = &index.form {
            return self.property(on, name, index.at);
        } else if !on.is_unknown() && on.present().all(Shape::is_handle) {
            self.expect("a property's name", Type::Text, &key, index.at, false);
            if on.present().all(|shape| shape.kind() == Type::Unit) {
                let named = Type::Either(&[Type::Quantity, Type::OneOf(&["rank", "alive", "id", "kind", "team"])]);
                self.expect_names(named, &key, false);
            }
        } else if !on.is_unknown() && on.present().all(|shape| matches!(shape, Shape::List(_))) {
            if key.may_be(Type::List(&Type::Any)) && !key.is_unknown() {
                self.report(
                    Source::Code(index.at),
                    Diagnostic::error("wrong-type", "an index is one number")
                        .help("for a part of a list, write `list.extract(0..2)`"),
                );
                return on.clone();
            }
            self.expect("an index", Type::Number, &key, index.at, false);
        } else if !on.is_unknown() && on.present().all(|shape| shape.kind() == Type::Number) {
            self.error("wrong-type", index.at, "a number has no items");
        } else {
            self.look_up(on, &key, index);
        }
        on.items()
    }
}
