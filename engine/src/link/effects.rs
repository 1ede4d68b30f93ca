//! Links effect scripts.

use std::sync::Arc;

use super::Linker;
use crate::{
    hook::{Audience, EventKind, Hook, Mode},
    ids::{EffectId, ProgramId},
    rules::{Clock, Code, Effect, MachineState, Program, TimeSpan, Usage, Variables, title},
    spec::{EffectSpec, Literal, Map},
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
                let program = |usage, audience| {
                    let code = Code::Function { effect: index, file: file.clone(), name: name.clone() };
                    Program { code, usage, audience, skill: None, joined: source.joined.get(id).cloned() }
                };
                if let Some(handler) = handler_names.get(name) {
                    let program =
                        self.add_program(program(Usage::hook(handler.info.mode, handler.info.event), handler.audience));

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
                    *function = Some(self.add_program(program(Usage::hook(Mode::Did, EventKind::Step), Audience::Own)));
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
            in_reserve: spec.in_reserve,
            hidden: spec.hidden,
            data: spec.data,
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

    pub(super) fn variables(&mut self, map: &Map<Literal>, node: &Node) -> Variables {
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

    pub(super) fn time_span(&mut self, span: TimeSpan, node: &Node) -> TimeSpan {
        let node = node.key(span.clock.key());
        let quantum = 1.0 / self.tables.scheduler.quanta_in(span.clock) as f64;
        let least = if span.clock == Clock::Seconds { 0.001 } else { quantum };
        if least == 1.0 && span.amount.fract() != 0.0 {
            self.error("out-of-range", node, format!("`{}` must be a whole number", span.clock.key()));
            return span;
        }
        TimeSpan { amount: self.within(span.amount, least, 1e9, node), ..span }
    }
}
