//! Links the places that apply an effect.

use std::sync::Arc;

use super::Linker;
use crate::{
    diagnostic::Diagnostic,
    ids::EffectId,
    rules::{Apply, ApplyNumber, Clock, Comparison, ComputedApply, Lasts, Params, Spot, TimeSpan, Timer, Usage},
    spec::{ApplySpec, IdOr, Literal, Map, NumberOrText},
    value::Value,
    yaml::Node,
};

impl Linker {
    /// The effect's params with `overrides`, or `None` if there are none.
    pub fn params(&mut self, effect: EffectId, overrides: &Map<Literal>, node: &Node) -> Params {
        let (words, params) = (&self.tables.words, &self.tables.effects[effect].params);
        let mut values = Vec::new();
        for (name, value) in overrides {
            if let Err(refusal) = params.set(words, &mut values, name, words.literal(value)) {
                self.problems.push(Diagnostic::error("bad-param", refusal.into_message()).at(node.key_span(name)));
            } else if value.is_string() || value.is_array() || value.is_object() {
                self.overrides.push((effect, name.clone(), node.key(name).clone()));
            }
        }
        (!values.is_empty()).then(|| Arc::new(values))
    }

    /// An application outside a skill, where there is no chance to roll and no choice of holder.
    /// It lasts as `otherwise` unless it says how long.
    pub fn held(&mut self, spec: &IdOr<ApplySpec>, otherwise: Lasts, node: &Node) -> Option<Apply> {
        self.refuse_step_keys(node);
        let mut apply = self.untimed(spec, None, node)?.apply;

        if matches!(apply.lasts, Lasts::AsDeclared) {
            apply.lasts = otherwise;
        }
        self.note_timer(&apply, node);
        Some(apply)
    }

    pub(super) fn all_held(&mut self, specs: &[IdOr<ApplySpec>], otherwise: &Lasts, list: &Node) -> Vec<Apply> {
        specs
            .iter()
            .enumerate()
            .filter_map(|(index, spec)| self.held(spec, otherwise.clone(), list.index(index)))
            .collect()
    }

    /// Reports the keys that only a skill's step takes.
    pub fn refuse_step_keys(&mut self, node: &Node) {
        for key in ["chance", "to", "when"].into_iter().filter(|key| node.get(key).is_some()) {
            let problem = Diagnostic::error("unknown-key", format!("`{key}` is only for a skill's steps"));
            self.problems.push(problem.at(node.key_span(key)));
        }
    }

    /// An application by a skill, whose formulas have this usage.
    pub(super) fn computed(&mut self, spec: &IdOr<ApplySpec>, usage: Usage, node: &Node) -> Option<ComputedApply> {
        self.untimed(spec, Some(usage), node).inspect(|computed| self.note_timer(&computed.apply, node))
    }

    fn note_timer(&mut self, apply: &Apply, node: &Node) {
        let (clock, spot) = match apply.lasts {
            Lasts::AsDeclared => (None, Spot::Value(node.key("effect").clone())),
            Lasts::For(span) => (Some(span.clock), Spot::Key(node.clone(), span.clock.key().to_owned())),
            _ => return,
        };
        self.found.timers.push(Timer { effect: apply.effect, clock, spot });
    }

    /// An application whose timer has yet to be noted. With no `usage` it can have no formula.
    fn untimed(&mut self, spec: &IdOr<ApplySpec>, usage: Option<Usage>, node: &Node) -> Option<ComputedApply> {
        let name = match spec {
            IdOr::Id(name) | IdOr::Full(ApplySpec { effect: name, .. }) => name,
        };
        let effect = self.id(name, node.key("effect"))?;
        self.found.referred.push(effect);
        let mut formulas = Vec::new();
        let IdOr::Full(spec) = spec else { return Some(ComputedApply { apply: Apply::plain(effect), formulas }) };
        let mut number = |linker: &mut Self, written: &NumberOrText, what, at: &Node| {
            match (written, usage) {
                (&NumberOrText::Number(number), _) => return number,
                (_, Some(usage)) => formulas.push((what, linker.program(at, usage))),
                _ => linker.error(
                    "wrong-type",
                    at,
                    format!("expected a number, but found {}; only a skill can have a formula here", at.describe()),
                ),
            }
            1.0
        };
        let (mut conditions, amounts) =
            (Vec::new(), [&spec.ticks, &spec.turns, &spec.source_turns, &spec.rounds, &spec.seconds]);
        for (clock, amount) in Clock::ALL.into_iter().zip(amounts) {
            let Some(amount) = amount else { continue };
            let amount = number(self, amount, ApplyNumber::Duration(clock), node.key(clock.key()));
            conditions.push(Lasts::For(self.time_span(TimeSpan { amount, clock }, node)));

            if let Some(message) = self.tables.scheduler.idle_clock(clock) {
                self.problems.push(Diagnostic::error("idle-clock", message).at(node.key_span(clock.key())));
            }
        }
        conditions.extend(spec.until_removed.then_some(Lasts::UntilRemoved));
        match spec.as_long_as.clone().map(|spec| Comparison::new(&self.tables.words, spec)) {
            Some(Ok(comparison)) => conditions.push(Lasts::While(comparison)),
            Some(Err(refusal)) => self.error("bad-comparison", node.key("as_long_as"), refusal.into_message()),
            None => {}
        }
        if conditions.len() > 1 {
            self.error(
                "two-conditions",
                node,
                "give one duration or condition; apply the effect twice to hold it by two",
            );
        }
        let stacks =
            spec.stacks.as_ref().map_or(1.0, |stacks| number(self, stacks, ApplyNumber::Stacks, node.key("stacks")));
        let stacks = self.whole(stacks, 1, u32::MAX.into(), node.key("stacks")) as u32;
        let (mut fixed, definition) = (spec.params.clone(), self.tables.effects[effect].clone());
        // Text for a param that is a number is a formula.
        fixed.retain(|name, value| {
            let index = self.tables.words.find(name).and_then(|word| definition.params.position(word));
            let is_number =
                |&index: &usize| matches!(definition.params.defaults[index], Value::Int(_) | Value::Float(_));
            let computed = index.filter(is_number).zip(usage).filter(|_| value.is_string());
            formulas.extend(
                computed.map(|(index, usage)| {
                    (ApplyNumber::Param(index), self.program(node.key("params").key(name), usage))
                }),
            );
            computed.is_none()
        });
        let params = self.params(effect, &fixed, node.key("params"));
        Some(ComputedApply {
            apply: Apply { effect, lasts: conditions.pop().unwrap_or_default(), params, stacks },
            formulas,
        })
    }
}
