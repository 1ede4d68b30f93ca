//! Calls of the battle's own methods and functions.

use std::ops::RangeInclusive;

use super::{
    Walk,
    calls::Argument,
    expect::is_direct,
    shape::{Field, Shape, Shapes, Source},
};
use crate::{
    battle::api::{Access, Member},
    diagnostic::Diagnostic,
    hook::EventKind,
    ids::{EffectId, PoolId},
    rules::{Clock, Findings, Kind, Timer},
    script::syntax::Offset,
    types::{Parameter, Type},
    yaml::{Node, Place, Value},
};

const COMPARISON: &[Parameter] = &[
    Parameter { name: "stat", kind: Type::Quantity },
    Parameter { name: "below", kind: Type::Number },
    Parameter { name: "at_least", kind: Type::Number },
    Parameter { name: "percent_of", kind: Type::Quantity },
];

pub(super) fn argument_count(what: &str, taken: RangeInclusive<usize>, given: usize) -> Diagnostic {
    let taken = match taken.into_inner() {
        (1, 1) => "1 argument".to_owned(),
        (least, most) if least == most => format!("{most} arguments"),
        (least, most) => format!("{least} to {most} arguments"),
    };
    Diagnostic::error("argument-count", format!("{what} takes {taken}, not {given}"))
}

fn fields<'s, 'a>(value: &'s Shapes<'a>) -> impl Iterator<Item = &'s Field<'a>> {
    value.0.iter().flat_map(|shape| if let Shape::Record(fields) = shape { &fields[..] } else { &[] })
}

impl<'a> Walk<'a> {
    pub(super) fn permit(&mut self, access: Access, name: &str, on: &Shape, at: Offset) {
        let is_unknown = on.kind() == Type::Any;
        let needs_event = !matches!(access, Access::Dice | Access::Verb);
        if let Some(why) = access.forbids(name, self.rights.mode, matches!(on, Shape::OwnEvent(_)))
            && !(is_unknown && needs_event)
        {
            self.error(if needs_event { "fixed-event" } else { "verb-in-query" }, at, why);
        }
    }

    pub(super) fn call_member(
        &mut self,
        member: &Member,
        on: &Shape<'a>,
        arguments: &[Argument<'a>],
        at: Offset,
    ) -> Shapes<'a> {
        let (name, parameters) = (member.name, member.parameters.unwrap_or_default());
        self.permit(member.access, name, on, at);
        if !member.arities().contains(&arguments.len()) {
            let names: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
            let problem = argument_count(&format!("`{name}`"), member.arities(), arguments.len());
            self.report(Source::Code(at), problem.help(format!("write `{name}({})`", names.join(", "))));
            return member.returns.into();
        }
        for (parameter, (expr, value)) in parameters.iter().zip(arguments) {
            let expected = match (parameter.kind, on, self.rights.stat) {
                (Type::Either(_), Shape::OwnEvent(_), Some(stat)) if name == "set" => stat.script_type(),
                (Type::StateName, &Shape::Instance(effect), _) if self.own_effect() != Some(effect) => Type::Text,
                (Type::StateName, Shape::Plain(_), _) => Type::Text,
                (kind, ..) => kind,
            };
            self.expect(&format!("`{}` of `{name}`", parameter.name), expected, value, expr.at, is_direct(expr));
            if parameter.kind == Type::StateName && expected == Type::Text {
                self.others_state(on, value);
            } else if parameter.name == "percent" {
                self.percentage(value);
            } else if parameter.kind == Type::Id(Kind::Pool) && on.kind() == Type::Team {
                self.shared_pool(value);
            }
        }
        let effect = match (parameters.first(), arguments.first().map(|(_, value)| &value.0[..])) {
            (Some(first), Some([Shape::Literal(id, Source::Code(_))])) if first.kind == Type::Id(Kind::Effect) => {
                self.tables.words.id::<EffectId>(id)
            }
            _ => None,
        };
        match name {
            "apply" => self.application(effect, arguments),
            "pulse" => self.found.fires_pulses = true,
            "add" if on.kind() == Type::Event(EventKind::SkillList) => self.teach(&arguments[0].1),
            "pick" | "ask" => return arguments[1].1.items(),
            _ => {}
        }
        match (effect, member.returns) {
            (Some(effect), Type::List(Type::Effect)) => Shapes::list(Shape::Instance(effect).into()),
            (Some(effect), returns) if returns.admits(Type::Effect) => Shape::Instance(effect).into(),
            _ => member.returns.into(),
        }
    }

    fn shared_pool(&mut self, value: &Shapes<'a>) {
        for shape in &value.0 {
            if let &Shape::Literal(name, source) = shape
                && self.tables.words.id::<PoolId>(name).is_some_and(|pool| !pool.is_teams())
            {
                let problem = Diagnostic::error("unknown-pool", format!("`{name}` is each unit's own pool"));
                self.report(source, problem.help("go through the team's `members`, or give the pool `holder: team`"));
            }
        }
    }

    fn others_state(&mut self, on: &Shape, value: &Shapes<'a>) {
        for shape in &value.0 {
            match (on, shape) {
                (&Shape::Instance(effect), &Shape::Literal(text, source)) => {
                    self.name(&Shape::StateOf(effect).into(), text, source, false);
                }
                (_, &Shape::Literal(text, source)) if !self.states(None).contains(&text) => {
                    let problem = Diagnostic::error("unknown-state", format!("no effect has a state `{text}`"));
                    self.report(source, self.suggest(problem, text, self.states(None)));
                }
                _ => {}
            }
        }
    }

    pub(super) fn teach(&mut self, skills: &Shapes) {
        for shape in &skills.0 {
            match shape {
                Shape::Literal(id, Source::Code(_)) => {
                    self.found.taught.extend(self.tables.words.id::<crate::ids::SkillId>(id))
                }
                _ => self.found.teaches_any = true,
            }
        }
    }

    fn application(&mut self, effect: Option<EffectId>, arguments: &[Argument<'a>]) {
        let options = arguments.get(1).map(|(_, options)| options.clone()).unwrap_or_default();
        let mut conditions = 0;
        for field in fields(&options) {
            let clock = Clock::ALL.into_iter().find(|clock| clock.key() == field.key);
            conditions += usize::from(clock.is_some() || ["until_removed", "as_long_as"].contains(&field.key));
            match (field.key, clock, effect) {
                ("as_long_as", ..) => field.value.0.iter().for_each(|given| self.options(COMPARISON, given)),
                ("params", _, Some(effect)) if !self.is_broken(effect) => self.overrides(effect, &field.value),
                (_, Some(clock), _) if let Some(message) = self.tables.scheduler.idle_clock(clock) => {
                    self.report(field.source, Diagnostic::error("idle-clock", message));
                }
                (_, Some(_), Some(effect)) => {
                    self.found.timers.push(Timer { effect, clock, spot: self.spot(field.source) })
                }
                _ => {}
            }
        }
        let is_fully_known = arguments.len() == 1 || matches!(options.0[..], [Shape::Record(_)]);
        let has_flag = fields(&options).any(|field| field.key == "until_removed");
        match (conditions, effect) {
            (0, Some(effect)) if is_fully_known => {
                self.found.timers.push(Timer { effect, clock: None, spot: self.spot(Source::Code(arguments[0].0.at)) });
            }
            (2.., _) if is_fully_known && !has_flag => {
                let message = "give one duration or condition; apply the effect twice to hold it by two";
                self.error("two-conditions", arguments[1].0.at, message);
            }
            _ => {}
        }
    }

    /// Checks the texts that are given to another script's param against what that script does with it.
    fn follow_into(&mut self, effect: EffectId, param: &str, value: &Shapes<'a>) {
        if self.given.is_some() || self.is_recalling {
            return;
        }
        for node in self.nodes_of(value) {
            let Findings { problems, referred, tested_tags, carried_tags, .. } =
                self.checker.param(effect, param, &node);
            self.found.problems.extend(problems);
            self.found.referred.extend(referred);
            self.found.tested_tags.extend(tested_tags);
            self.found.carried_tags.extend(carried_tags);
        }
    }

    /// Each text, and each list of texts, that a value may be, where it is written.
    fn nodes_of(&self, value: &Shapes<'a>) -> Vec<Node> {
        let node = |shape: &Shape<'a>| match shape {
            &Shape::Literal(text, source @ (Source::Code(_) | Source::Param(_))) => {
                let span = self.spot(source).span();
                Some(Node::new(Value::Text(text.into()), Place::known(span.clone(), span)))
            }
            Shape::List(items) => {
                let items = self.nodes_of(items);
                Some(items.first()?.with(Value::List(items.clone().into())))
            }
            _ => None,
        };
        value.0.iter().filter_map(node).collect()
    }

    fn overrides(&mut self, effect: EffectId, given: &Shapes<'a>) {
        let (tables, params) = (self.tables, &self.tables.effects[effect].params);
        for Field { key, source, value } in fields(given) {
            let default =
                tables.words.find(key).and_then(|word| params.position(word)).map(|index| &params.defaults[index]);
            let problem = match default.map(Type::of) {
                Some(kind) if kind == Type::Nothing || value.may_be(kind) => {
                    self.follow_into(effect, key, value);
                    continue;
                }
                Some(kind) => Diagnostic::error(
                    "bad-param",
                    format!("`{key}` is {}, but this is {}", kind.describe(), value.describe()),
                ),
                None => {
                    let id = tables.words.text(tables.effects[effect].id);
                    let problem = Diagnostic::error("bad-param", format!("`{id}` has no param `{key}`"));
                    self.suggest(problem, key, params.names.iter().map(|&name| tables.words.text(name)))
                }
            };
            self.report(*source, problem);
        }
    }
}
