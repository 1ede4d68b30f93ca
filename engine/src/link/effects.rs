//! Links effect scripts, and the places that apply them.

use std::sync::Arc;

use super::Linker;
use crate::{
    diagnostic::Diagnostic,
    hook::{Audience, EventKind, Hook, Mode},
    ids::{EffectId, ProgramId},
    number::LARGEST,
    rules::{
        Apply, Clock, Code, Comparison, Effect, Lasts, MachineState, Params, Program, Spot, TimeSpan, Timer, Variables,
        title,
    },
    spec::{ApplySpec, EffectSpec, IdOr, Literal, Map},
    yaml::Node,
};

impl Linker {
    pub(super) fn effects(&mut self, map: &Node) {
        let (handler_names, source) = (self.tables.handler_names(), self.tables.source.clone());
        for (id, node) in map.entries() {
            let spec: EffectSpec = self.read(node);
            let file = &source.scripts[id];
            let syntax = &source.syntax[id];
            let index = EffectId::from(self.tables.effects.len());
            let mut effect = self.effect(id, spec, node);
            for name in syntax.hooks() {
                let mut program = |mode, audience, event| {
                    let code = Code::Function { effect: index, file: file.clone(), name: name.clone() };
                    self.tables.programs.push(Program { code, mode, audience, event: Some(event) });
                    ProgramId::from(self.tables.programs.len() - 1)
                };
                if let Some(handler) = handler_names.get(name) {
                    let program = program(handler.info.mode, handler.audience, handler.info.event);
                    match handler.info.hook {
                        Hook::Apply => effect.on_apply = Some(program),
                        Hook::Reapply => effect.on_reapply = Some(program),
                        Hook::Pulse => effect.on_pulse = Some(program),
                        Hook::Remove => effect.on_remove = Some(program),
                        Hook::LastsWhile => effect.lasts_while = Some(program),
                        _ => effect.handlers.extend(handler.hooks.iter().map(|&hook| (hook, program))),
                    }
                    if handler.info.hook == Hook::TurnCheck && syntax.grants_turns {
                        effect.handlers.push((Hook::EarlyTurnCheck.id(), program));
                    }
                } else if let Some((role, state)) = name.split_once('_')
                    && let Some(state) =
                        effect.machine.iter_mut().find(|known| Some(known.id) == self.tables.words.find(state))
                {
                    let function = match role {
                        "enter" => &mut state.enter,
                        "update" => &mut state.update,
                        "next" => &mut state.next,
                        "exit" => &mut state.exit,
                        _ => continue,
                    };
                    let code = Code::Function { effect: index, file: file.clone(), name: name.clone() };
                    let event = Some(EventKind::Step);
                    self.tables.programs.push(Program { code, mode: Mode::Did, audience: Audience::Own, event });
                    *function = Some((self.tables.programs.len() - 1).into());
                }
            }
            effect.hooks = effect.handlers.iter().map(|&(hook, _)| hook).collect();
            let audience = |&(_, program): &(_, ProgramId)| self.tables.programs[program].audience;
            effect.hears_others = effect.handlers.iter().map(audience).any(|audience| audience != Audience::Own);
            effect.bears_on_gain = effect.hooks.meets(self.tables.scheduler.charging);
            self.tables.effects.push(Arc::new(effect));
        }
    }

    fn effect(&mut self, id: &str, spec: EffectSpec, node: &Node) -> Effect {
        let each_turn = (!spec.states.is_empty()).then_some(TimeSpan { amount: 1.0, clock: Clock::Turns });
        let state = |name: &String| MachineState { id: self.tables.words.intern(name), ..Default::default() };
        Effect {
            machine: spec.states.iter().map(state).collect(),
            id: self.tables.words.intern(id),
            name: spec.name.unwrap_or_else(|| title(id)),
            description: spec.description.unwrap_or_default(),
            file: self.tables.source.scripts[id].clone(),
            tags: self.tags(&spec.tags, node.key("tags")),
            duration: spec.duration.map(|span| self.time_span(span.into(), node.key("duration"))),
            pulse: spec.pulse.map(|span| self.time_span(span.into(), node.key("pulse"))).or(each_turn),
            params: self.variables(&spec.params, node.key("params")),
            state: self.variables(&spec.state, node.key("state")),
            stacking: spec.stacking,
            cap: spec.cap.map(|cap| self.within(cap, 0.001, u32::MAX.into(), node.key("cap"))),
            priority: spec.priority,
            stays: spec.stays,
            lasting: spec.lasting,
            extra_turns: spec.extra_turns,
            instant: spec.instant,
            handlers: Vec::new(),
            hooks: Default::default(),
            hears_others: false,
            bears_on_gain: false,
            on_apply: None,
            on_reapply: None,
            on_pulse: None,
            on_remove: None,
            lasts_while: None,
        }
    }

    fn variables(&mut self, map: &Map<Literal>, node: &Node) -> Variables {
        let names = map.keys().map(|name| self.tables.words.intern(name)).collect();
        Variables {
            names,
            defaults: map.iter().map(|(name, value)| self.default_value(value, node.key(name))).collect(),
        }
    }

    pub(super) fn default_value(&mut self, literal: &Literal, node: &Node) -> crate::value::Value {
        let value = self.tables.words.literal(literal);
        if let Err(refusal) = value.check_size() {
            self.error("too-large", node, refusal.into_message());
        }
        value
    }

    fn time_span(&mut self, span: TimeSpan, node: &Node) -> TimeSpan {
        let node = node.key(span.clock.key());
        let quantum = 1.0 / self.tables.scheduler.quanta_in(span.clock) as f64;
        let least = if span.clock == Clock::Seconds { 0.001 } else { quantum };
        if least == 1.0 && span.amount.fract() != 0.0 {
            self.error("out-of-range", node, format!("`{}` must be a whole number", span.clock.key()));
            return span;
        }
        TimeSpan { amount: self.within(span.amount, least, 1e9, node), ..span }
    }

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
        for key in ["chance", "to"] {
            if node.get(key).is_some() {
                self.problems.push(
                    Diagnostic::error("unknown-key", format!("`{key}` is only for skills")).at(node.key_span(key)),
                );
            }
        }
        let mut apply = self.untimed(spec, node)?;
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

    pub fn apply(&mut self, spec: &IdOr<ApplySpec>, node: &Node) -> Option<Apply> {
        self.untimed(spec, node).inspect(|apply| self.note_timer(apply, node))
    }

    fn note_timer(&mut self, apply: &Apply, node: &Node) {
        let (clock, spot) = match apply.lasts {
            Lasts::AsDeclared => (None, Spot::Value(node.key("effect").clone())),
            Lasts::For(span) => (Some(span.clock), Spot::Key(node.clone(), span.clock.key().to_owned())),
            _ => return,
        };
        self.found.timers.push(Timer { effect: apply.effect, clock, spot });
    }

    /// An application whose timer has yet to be noted.
    fn untimed(&mut self, spec: &IdOr<ApplySpec>, node: &Node) -> Option<Apply> {
        let name = match spec {
            IdOr::Id(name) | IdOr::Full(ApplySpec { effect: name, .. }) => name,
        };
        let effect = self.id(name, node.key("effect"))?;
        self.found.referred.push(effect);
        let IdOr::Full(spec) = spec else { return Some(Apply::plain(effect)) };
        let mut conditions = Vec::new();
        for (clock, amount) in
            Clock::ALL.into_iter().zip([spec.ticks, spec.turns, spec.source_turns, spec.rounds, spec.seconds])
        {
            let Some(amount) = amount else { continue };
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
        let stacks = self.within(spec.stacks.unwrap_or(1).into(), 1.0, LARGEST as f64, node.key("stacks")) as u32;
        let params = self.params(effect, &spec.params, node.key("params"));
        Some(Apply { effect, lasts: conditions.pop().unwrap_or_default(), params, stacks })
    }
}
