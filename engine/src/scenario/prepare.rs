//! Adds a scenario's own units, skills and pins to a copy of the rules, and links its steps.

use std::sync::Arc;

use super::{
    names::{Names, respelt},
    spec::{Parties, ScenarioSpec, StepSpec},
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    host::Command,
    ids::*,
    link::Linker,
    rules::{Apply, Clock, Encounter, Kind, Lasts, Placement, Rules, Selector, Usage},
    spec::IdOr,
    yaml::Node,
};

pub struct Prepared {
    pub rules: Rules,
    pub encounter: EncounterId,
    pub seed: Option<u64>,
    pub host_teams: Vec<String>,
    pub steps: Vec<Step>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Step {
    pub spec: StepSpec,
    /// What follows the step's key.
    pub node: Node,
    pub linked: Linked,
}

/// The part of a step that names content.
pub enum Linked {
    Nothing,
    Apply(Apply, Parties),
    Remove(Selector, Parties),
    Item(ItemId),
    Program(ProgramId),
}

pub fn prepare(rules: &Rules, node: &Node) -> Result<Prepared, Diagnostics> {
    let spec: ScenarioSpec = node.read().map_err(Diagnostics)?;
    let (mut linker, mut node) = (Linker::extend(rules), node.clone());
    if !spec.units.is_empty() {
        let units = node.entries_mut()["units"].entries_mut().values_mut();
        units.for_each(|unit| *unit = respelt(unit, &["team", "reserve"], &mut linker.problems));
    }
    if let Some(scheduler) = &spec.scheduler {
        linker.scheduler(scheduler, node.key("scheduler"));
    }
    pin_params(&mut linker, &spec, node.key("params"));
    let first_unit = linker.tables.templates.len();
    let kinds = [
        ("skills", Kind::Skill, Linker::skill as fn(&mut Linker, &str, &Node), &spec.skills),
        ("items", Kind::Item, Linker::item, &spec.items),
        ("units", Kind::Unit, Linker::unit, &spec.units),
    ];
    let kinds = kinds.into_iter().filter(|(.., entries)| !entries.is_empty());
    kinds.clone().for_each(|(key, kind, ..)| linker.declare(kind, node.key(key)));
    for (key, kind, link, _) in kinds {
        for (id, entry) in node.key(key).entries() {
            let entry = inherited(&mut linker, rules.source().document.key(key), kind, entry);
            link(&mut linker, id, &if kind == Kind::Unit { entry.without(&["team", "reserve"]) } else { entry });
        }
    }
    let encounter = match &spec.encounter {
        Some(id) if spec.units.is_empty() => linker.id(id, node.key("encounter")),
        None if !spec.units.is_empty() => Some(line_up(&mut linker, node.key("units"), first_unit)),
        _ => {
            linker.error("no-units", node.key("name"), "a scenario needs either `units` or an `encounter`");
            None
        }
    };
    let written = node.key("steps").items();
    let steps: Vec<_> = written.iter().filter_map(|step| link_step(&mut linker, step)).collect();
    if steps.len() == written.len() && !steps.iter().any(|step| step.spec.is_expectation()) {
        let problem = Diagnostic::error("no-expectation", "this scenario expects nothing, so it could never fail");
        linker
            .problems
            .push(problem.at(node.key("name").span()).help("add a step such as `- expect: { hero.hp: 90 }`"));
    }
    let (rules, encounter) = (linker.finish()?, encounter.unwrap_or_default());
    let mut names = Names::new(&rules.0, encounter);
    let about_events =
        steps.iter().filter(|step| matches!(step.spec, StepSpec::ExpectEvents(_) | StepSpec::ExpectNone(_)));
    about_events.flat_map(|step| step.node.items()).for_each(|pattern| names.pattern(pattern));
    let problems = [rules.warnings(), &names.problems].concat();
    if problems.iter().any(Diagnostic::is_error) {
        return Err(Diagnostics(problems));
    }
    Ok(Prepared { rules, encounter, seed: spec.seed, host_teams: spec.host_teams, steps, warnings: problems })
}

impl StepSpec {
    /// Whether it can change the battle.
    pub fn acts(&self) -> bool {
        use StepSpec::*;
        !matches!(self, Expect(_) | ExpectEvents(_) | ExpectNone(_) | ForgetEvents | Force(_) | Simulate(_))
    }

    fn is_expectation(&self) -> bool {
        match self {
            Self::Expect(values) => !values.is_empty(),
            Self::Simulate(simulate) => !simulate.expect.is_empty(),
            Self::ExpectEvents(patterns) | Self::ExpectNone(patterns) => !patterns.is_empty(),
            _ => false,
        }
    }
}

fn pin_params(linker: &mut Linker, spec: &ScenarioSpec, node: &Node) {
    for (id, pins) in &spec.params {
        let Some(effect) = linker.id::<EffectId>(id, node.key(id)) else { continue };
        let Some(values) = linker.params(effect, pins, node.key(id)) else { continue };
        let defaults = &mut Arc::make_mut(&mut linker.tables.effects[effect]).params.defaults;
        for (default, pinned) in defaults.iter_mut().zip(values.iter()) {
            pinned.iter().for_each(|pinned| *default = pinned.clone());
        }
    }
}

/// `like` names one of the pack's own, even where the scenario uses the same id.
fn inherited(linker: &mut Linker, templates: &Node, kind: Kind, entry: &Node) -> Node {
    let Some(like) = entry.get("like").and_then(Node::as_str) else { return entry.clone() };
    let Some(template) = templates.get(like) else {
        let problem = Diagnostic::error(kind.unknown_code(), format!("the pack has no {} `{like}`", kind.noun()));
        linker.problems.push(problem.at(entry.key("like").span()).suggest(like, templates.keys()));
        return entry.clone();
    };
    entry.inherit(&template.without(&crate::pack::NOT_INHERITED))
}

fn line_up(linker: &mut Linker, units: &Node, first_unit: usize) -> EncounterId {
    let id = linker.tables.words.intern("scenario");
    let mut encounter = Encounter { id, name: "Scenario".to_owned(), ..Default::default() };
    for (offset, (id, unit)) in units.entries().enumerate() {
        let Some(team) = unit.get("team").and_then(Node::as_str) else {
            linker
                .problems
                .push(Diagnostic::error("missing-key", format!("`{id}` needs a `team`")).at(units.key_span(id)));
            continue;
        };
        let team = linker.tables.words.intern(team);
        if !encounter.teams.contains(&team) {
            encounter.teams.push(team);
        }
        let index = encounter.teams.iter().position(|&known| known == team).unwrap_or_default();
        let reserve = unit.get("reserve").and_then(|flag| read(linker, flag)).unwrap_or(false);
        encounter.units.push(Placement {
            team: index.into(),
            template: (first_unit + offset).into(),
            own: None,
            reserve,
        });
    }
    linker.add_encounter(encounter, units);
    (linker.tables.encounters.len() - 1).into()
}

fn link_step(linker: &mut Linker, step: &Node) -> Option<Step> {
    let spec: StepSpec = read(linker, step)?;
    let node = step.entries().next().map_or(step, |(_, body)| body);
    let has_parties = matches!(spec, StepSpec::Apply(_) | StepSpec::Remove(_));
    let node = &respelt(node, if has_parties { &["target", "source"] } else { &[] }, &mut linker.problems);
    let what = || node.without(&["target", "source"]);
    let parties = || node.without(&what().keys().collect::<Vec<_>>());
    let linked = match &spec {
        StepSpec::Apply(_) => {
            let (parties, apply) = (read(linker, &parties()), IdOr::Full(read(linker, &what())?));
            Linked::Apply(linker.held(&apply, Lasts::AsDeclared, node)?, parties?)
        }
        StepSpec::Remove(_) => {
            let (parties, remove) = (read(linker, &parties()), IdOr::Full(read(linker, &what())?));
            linker.refuse_step_keys(node);
            Linked::Remove(linker.selector(&remove, node)?, parties?)
        }
        StepSpec::Equip(equip) | StepSpec::Unequip(equip) => Linked::Item(linker.id(&equip.item, node.key("item"))?),
        StepSpec::Run(_) => Linked::Program(linker.program(node.key("script"), Usage::STATEMENTS)),
        StepSpec::Use(used) | StepSpec::Choose(used) => {
            linker.id::<SkillId>(&used.skill, node.key("skill")).map(|_| Linked::Nothing)?
        }
        StepSpec::Command(Command { skill: Some(skill), .. }) => {
            linker.id::<SkillId>(skill, node.key("skill")).map(|_| Linked::Nothing)?
        }
        StepSpec::Rounds(_) | StepSpec::Seconds(_) | StepSpec::RealSeconds(_) => {
            let clock = if matches!(spec, StepSpec::Rounds(_)) { Clock::Rounds } else { Clock::Seconds };
            if !linker.tables.scheduler.advances(clock) {
                linker.error("idle-clock", node, format!("this scheduler has no {}; use `ticks`", clock.key()));
            }
            Linked::Nothing
        }
        _ => Linked::Nothing,
    };
    Some(Step { spec, node: node.clone(), linked })
}

fn read<T: serde::de::DeserializeOwned>(linker: &mut Linker, node: &Node) -> Option<T> {
    node.read().map_err(|problems| linker.problems.extend(problems)).ok()
}
