//! Finds the misspelt words of a scenario's steps without playing them.

use super::{
    calls,
    names::{Names, Want, choices_of, fields_of, one_of},
    paths::{BATTLE, EFFECT, UNIT},
    prepare::Step,
    spec::StepSpec,
};
use crate::{
    battle::Phase,
    diagnostic::Diagnostic,
    host::MenuEntry,
    ids::EffectId,
    rules::Kind,
    simulation::{EffectFigures, Estimate, Lengths, Seeds, SkillFigures, Statistics, UnitFigures},
    spec::Scope,
    yaml::Node,
};

/// The rolls that the engine makes, besides each effect's chance to land, and what each is forced with.
const ROLLS: [(&str, Want); 7] = [
    ("option", Want::Any),
    ("accuracy", Want::NumberOrFlag),
    ("critical", Want::NumberOrFlag),
    ("ai_rule", Want::NumberOrFlag),
    ("variance", Want::Number),
    ("target", Want::Holder),
    ("ai", Want::Id(Kind::Skill)),
];
/// The same for the functions with which scripts roll.
const DICE: [(&str, Want); 5] = [
    ("chance", Want::NumberOrFlag),
    ("dice", Want::Number),
    ("ask", Want::Any),
    ("roll", Want::Number),
    ("pick", Want::Any),
];
const FORMS: &str = "write UNIT.STAT, UNIT.menu.SKILL.NAME, UNIT.resistance.ELEMENT or HOLDER.effects.EFFECT.NAME";
const CONDITIONS: [&str; 10] =
    ["ticks", "turns", "source_turns", "rounds", "seconds", "until_removed", "comparison", "test", "item", "passive"];

impl Names<'_> {
    pub fn step(&mut self, Step { spec, node, .. }: &Step) {
        match spec {
            StepSpec::Expect(_) => self.entries(node, Self::expectation),
            StepSpec::Set(_) => self.entries(node, Self::setting),
            StepSpec::Force(_) => self.entries(node, Self::forced_roll),
            StepSpec::Simulate(_) => {
                self.entries(node.key("expect"), |names, path, _| names.figure(path));
                if let Some(ais) = node.get("ai") {
                    self.entries(ais, |names, team, _| names.word(Want::Team, team));
                }
            }
            StepSpec::Turn(_) | StepSpec::Act(_) => self.value(Want::Holder, node),
            StepSpec::Answer(_) => {}
            StepSpec::NextBattle(_) => self.next_battle(node),
            _ => {
                let holders = ["unit", "user", "target", "targets", "source", "a", "b"]
                    .into_iter()
                    .filter_map(|key| node.get(key));
                holders.for_each(|holder| self.value(Want::Holder, holder));
                node.get("inputs").into_iter().for_each(|inputs| self.entries(inputs, Self::input));
            }
        }
    }

    /// `check` reports on the value, and returns what is wrong with the key.
    fn entries(&mut self, map: &Node, check: fn(&mut Self, &str, &Node) -> Result<(), Diagnostic>) {
        for (key, value) in map.entries() {
            let outcome = check(self, key, value);
            self.note(outcome, || map.key_span(key));
        }
    }

    fn choice(&mut self, noun: &str, choices: Vec<String>, value: &Node) -> Want<'static> {
        self.value(Want::OneOf(noun, &choices.iter().map(String::as_str).collect::<Vec<_>>()), value);
        Want::Any
    }

    fn expectation(&mut self, path: &str, value: &Node) -> Result<(), Diagnostic> {
        let want = match path.split('.').collect::<Vec<_>>()[..] {
            ["actor" | "order"] => Want::Holder,
            ["sequence", field] if self.is_sequence() => self.of_sequence(field)?,
            ["winner"] => Want::Team,
            ["ending"] => Want::Id(Kind::Outcome),
            ["question"] => Want::NameIn(&["ask"]),
            ["outcome"] => Want::OneOf("outcome", &["victory", "draw", "stalemate"]),
            ["phase"] => self.choice("phase", choices_of::<Phase>(), value),
            [holder, ref rest @ ..] if !rest.is_empty() => {
                self.word(Want::Holder, holder)?;
                self.of_holder(rest, value)?
            }
            _ => one_of("battle value", path, BATTLE).map(|()| Want::Number)?,
        };
        self.value(want, value);
        Ok(())
    }

    fn of_holder(&mut self, path: &[&str], value: &Node) -> Result<Want<'static>, Diagnostic> {
        let words = &self.rules.words;
        Ok(match *path {
            ["effects"] => Want::Id(Kind::Effect),
            ["effects", id] => self.word(Want::Id(Kind::Effect), id).map(|()| Want::Number)?,
            ["effects", id, field] => {
                self.word(Want::Id(Kind::Effect), id)?;
                self.of_effect(words.id(id).unwrap_or_default(), field)?
            }
            ["skills" | "usable"] => Want::Id(Kind::Skill),
            ["equipment"] => Want::Id(Kind::Item),
            ["tags"] => Want::Id(Kind::Tag),
            ["allegiance"] => Want::Team,
            ["alive"] => Want::Flag,
            ["command" | "charging"] if !crate::rules::Quantity::is_named(words, path[0]) => Want::Id(Kind::Skill),
            ["resistance", id] => self.word(Want::Id(Kind::Element), id).map(|()| Want::Number)?,
            ["menu", id, field] => {
                self.word(Want::Id(Kind::Skill), id)?;
                one_of("menu value", field, fields_of::<MenuEntry>())?;
                match field {
                    "targets" => Want::Holder,
                    "scope" => self.choice("scope", choices_of::<Scope>(), value),
                    "costs" | "stock" => {
                        self.entries(value, |names, pool, _| names.word(Want::Id(Kind::Pool), pool));
                        Want::Any
                    }
                    _ => Want::Any,
                }
            }
            _ => {
                let known = words.all(Kind::Stat).chain(words.all(Kind::Pool)).chain(UNIT);
                one_of("unit value", path[0], known)?;
                if path.len() > 1 || ["menu", "resistance"].contains(&path[0]) {
                    return Err(Diagnostic::error(
                        "bad-expectation",
                        format!("there is no unit value `{}`", path.join(".")),
                    )
                    .help(FORMS));
                }
                Want::NumberOrFlag
            }
        })
    }

    fn of_effect(&self, effect: EffectId, field: &str) -> Result<Want<'static>, Diagnostic> {
        let definition = &self.rules.effects[effect];
        let own =
            definition.params.names.iter().chain(&definition.state.names).map(|&name| self.rules.words.text(name));
        one_of("effect value", field, own.clone().chain(EFFECT))?;
        Ok(match field {
            _ if own.clone().any(|name| name == field) => Want::Any,
            "stacks" | "time_left" => Want::Number,
            "muted" | "frozen" => Want::Flag,
            "conditions" => Want::OneOf("condition", &CONDITIONS),
            "source" => Want::Holder,
            "state" => Want::State(Some(effect)),
            _ => Want::Any,
        })
    }

    fn setting(&mut self, path: &str, value: &Node) -> Result<(), Diagnostic> {
        let want = match path.split('.').collect::<Vec<_>>()[..] {
            ["paused"] => Want::Flag,
            [unit, ref rest @ ..] if !rest.is_empty() => {
                self.word(Want::Holder, unit)?;
                match *rest {
                    ["active"] => Want::Flag,
                    ["input", name] => return self.input(name, value),
                    [name] => one_of("value to set", name, self.rules.words.all(Kind::Pool).chain(["active"]))
                        .map(|()| Want::Number)?,
                    _ => {
                        one_of("value to set", rest[0], ["input"])?;
                        one_of("input", &rest[1..].join("."), self.rules.words.all(Kind::Input)).map(|()| Want::Any)?
                    }
                }
            }
            _ => one_of("value to set", path, ["time_scale", "paused"]).map(|()| Want::Number)?,
        };
        self.value(want, value);
        Ok(())
    }

    fn input(&mut self, name: &str, value: &Node) -> Result<(), Diagnostic> {
        self.word(Want::Id(Kind::Input), name)?;
        let taken = self.rules.input(name, &value.read().unwrap_or_default());
        self.note(taken.map_err(|refusal| Diagnostic::error("wrong-type", refusal.into_message())), || value.span());
        Ok(())
    }

    pub fn forced_roll(&mut self, name: &str, results: &Node) -> Result<(), Diagnostic> {
        let landings = self.rules.words.all(Kind::Effect).map(|id| (id, Want::NumberOrFlag));
        let mut rolls: Vec<_> = ROLLS.into_iter().chain(landings).map(|(name, want)| (Some(name), want)).collect();
        for (function, want) in DICE {
            rolls.extend(calls::names(self.rules, function).into_iter().map(|name| (name, want)));
        }
        self.named(name, "roll named", &rolls.iter().map(|(name, _)| *name).collect::<Vec<_>>())?;
        let wants = || rolls.iter().filter(|(known, _)| known.is_none_or(|known| known == name)).map(|(_, want)| *want);
        for result in std::iter::once(results).chain(results.items()) {
            let outcomes = result.as_str().into_iter().flat_map(|word| wants().map(|want| self.word(want, word)));
            self.note(outcomes.reduce(Result::or).unwrap_or(Ok(())), || result.span());
        }
        Ok(())
    }

    /// A path into the JSON of `sim`.
    pub fn figure(&self, path: &str) -> Result<(), Diagnostic> {
        let field = |name: &str, known: Vec<String>| one_of("figure", name, known);
        let unit = |id: &str| match id.strip_suffix('+') {
            Some(kind) => self.word(Want::Id(Kind::Unit), kind),
            None => self.word(Want::Holder, id),
        };
        let parts: Vec<_> = path.split('.').collect();
        let rest = match parts[..] {
            _ if let Some(checked) = self.figure_of_ending(&parts) => return checked,
            ["wins", team, ref rest @ ..] => self.word(Want::Team, team).map(|()| rest)?,
            ["win_percent", team] => return self.word(Want::Team, team),
            ["win_percent", team, end, ref rest @ ..] => {
                self.word(Want::Team, team).and(field(end, fields_of::<Estimate>())).map(|()| rest)?
            }
            ["turns", "mean", end, ref rest @ ..] => field(end, fields_of::<Estimate>()).map(|()| rest)?,
            ["turns", name, ref rest @ ..] => field(name, fields_of::<Lengths>()).map(|()| rest)?,
            ["seeds", name, ref rest @ ..] => field(name, fields_of::<Seeds>()).map(|()| rest)?,
            ["units", id, name, ref rest @ ..] => {
                unit(id).and(field(name, fields_of::<UnitFigures>())).map(|()| rest)?
            }
            ["skills", id, name, ref rest @ ..] => {
                self.word(Want::Id(Kind::Skill), id).and(field(name, fields_of::<SkillFigures>())).map(|()| rest)?
            }
            ["effects", id, "uptime_by_unit", holder, ref rest @ ..] => {
                self.word(Want::Id(Kind::Effect), id).and(unit(holder)).map(|()| rest)?
            }
            ["effects", id, name, ref rest @ ..] => {
                self.word(Want::Id(Kind::Effect), id).and(field(name, fields_of::<EffectFigures>())).map(|()| rest)?
            }
            _ => field(parts[0], fields_of::<Statistics>()).map(|()| &parts[1..])?,
        };
        if rest.is_empty() { Ok(()) } else { field(path, Vec::new()) }
    }
}
