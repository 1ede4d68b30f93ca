//! Checks the names that a pack declares, and that an `EFFECT` agrees with its script.

use super::Linker;
use crate::{
    battle::api,
    diagnostic::{Diagnostic, Span},
    hook::{Audience, HOOKS},
    ids::EffectId,
    script::sandbox,
    types::Type,
    yaml::Node,
};

/// Why scripts could not read `name` as a property of `owner`.
fn unreadable(name: &str, owner: Type) -> Option<Diagnostic> {
    let why = if [false, true]
        .into_iter()
        .any(|is_method| api::find(Some(owner), name, is_method).is_some_and(|member| !member.yields))
    {
        format!("{} has `{name}` already", owner.describe())
    } else if !is_identifier(name) {
        "use letters, digits and `_`, starting with a letter".to_owned()
    } else if sandbox::is_keyword(name) {
        "it is a keyword of the script language".to_owned()
    } else {
        return None;
    };
    Some(Diagnostic::error("reserved-name", format!("`{name}` cannot be a name here: {why}")))
}

fn is_identifier(name: &str) -> bool {
    crate::pack::is_effect_id(name.trim_start_matches('_'))
}

impl Linker {
    /// A stat's or pool's name is a unit's property, and a part of its hooks' names.
    pub(super) fn check_quantity_name(&mut self, name: &str, span: impl FnOnce() -> Span) {
        let hook = format!("modify_{name}");
        let is_ambiguous = Audience::PREFIXES[1..].iter().any(|(prefix, _)| name.starts_with(prefix))
            || ["on_", "modify_"].iter().any(|prefix| name.starts_with(prefix))
            || HOOKS.iter().any(|info| info.name == hook);
        let message = || format!("`{name}` cannot be a name here: its hooks would be taken for others");
        let problem = unreadable(name, Type::Unit)
            .or_else(|| is_ambiguous.then(|| Diagnostic::error("reserved-name", message())));
        self.problems.extend(problem.map(|problem| problem.at(span())));
    }

    /// `is_sound` says that its functions have no mistake which could explain a missing hook.
    pub(super) fn check_declaration(
        &self,
        effect: EffectId,
        any_pulse_is_fired: bool,
        is_sound: bool,
    ) -> Vec<Diagnostic> {
        let definition = &self.tables.effects[effect];
        let node = self.tables.source.document.key("effects").key(self.tables.words.text(definition.id));
        let (params, state) = (node.get("params"), node.get("state"));
        let mut problems = Vec::new();
        for map in params.into_iter().chain(state) {
            problems.extend(map.keys().filter_map(|name| Some(unreadable(name, Type::Effect)?.at(map.key_span(name)))));
        }
        if let Some((params, state)) = params.zip(state) {
            for name in state.keys().filter(|name| params.get(name).is_some()) {
                let problem = Diagnostic::error("duplicate-key", format!("`{name}` is both a param and a state key"));
                problems.push(problem.at(state.key_span(name)));
            }
        }
        let mut seen = std::collections::HashSet::new();
        for state in node.get("states").map_or(&[][..], Node::items) {
            let problem = match state.as_str() {
                Some(name) if !is_identifier(name) => {
                    Diagnostic::error("bad-id", format!("`{name}` cannot be a state's name"))
                }
                Some(name) if !seen.insert(name) => {
                    Diagnostic::error("duplicate-id", format!("`{name}` is listed twice"))
                }
                _ => continue,
            };
            problems.push(problem.at(state.span()));
        }
        let names: Vec<_> = params.into_iter().chain(state).flat_map(Node::keys).chain(["stacks"]).collect();
        problems.extend(node.get("description").into_iter().flat_map(|text| placeholders(text, &names)));

        let idle = definition.pulse.and_then(|span| self.tables.scheduler.idle_clock(span.clock));
        problems.extend(idle.map(|message| Diagnostic::error("idle-clock", message).at(node.key("pulse").span())));
        match (definition.pulse, definition.on_pulse) {
            (Some(_), None) if is_sound && definition.machine.is_empty() => {
                let problem = Diagnostic::error("idle-pulse", "this effect has a `pulse`, but nothing happens on it");
                problems.push(problem.at(node.key_span("pulse")).help("add `fn on_pulse(unit, pulse)`"));
            }
            (None, Some(program)) if !any_pulse_is_fired && node.get("pulse").is_none() => {
                let problem = Diagnostic::error("idle-pulse", "`on_pulse` never runs: this effect has no `pulse`");
                let help = "add one to `EFFECT`, such as `pulse: #{ turns: 1 }`";
                problems.push(problem.at(self.tables.programs[program].span((0, 0))).help(help));
            }
            _ => {}
        }
        problems
    }
}

/// Each `{name}` in a description that is not one of `names`.
fn placeholders(description: &Node, names: &[&str]) -> Vec<Diagnostic> {
    let written = description.as_str().unwrap_or_default().split('{').skip(1).filter_map(|rest| rest.split_once('}'));
    let report = |name: &str| {
        let start = description.span();
        let offset = start.file.text[start.range.start..].find(&format!("{{{name}}}"));
        let at = offset.map_or(start.clone(), |offset| Span::word(&start.file, start.range.start + offset + 1));
        let message = format!("the description shows `{name}`, which is no param or state key");
        Diagnostic::error("unknown-param", message).at(at).suggest(name, names)
    };
    written.map(|(name, _)| name).filter(|name| is_identifier(name) && !names.contains(name)).map(report).collect()
}
