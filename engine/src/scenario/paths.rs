//! The values that `expect` can name.

use serde_json::{Value as Json, json};

use crate::{
    battle::Runner,
    diagnostic::Diagnostic,
    ids::{EffectId, ElementId, Holder, PoolId, SkillId, StatId, UnitId},
    log::{Happening, Outcome},
    number,
    rules::{Kind, Quantity, Selector, unknown},
    value::{Refusal, Value},
    yaml::Node,
};

pub const BATTLE: [&str; 11] =
    ["tick", "round", "turn", "actor", "actions_left", "question", "phase", "winner", "outcome", "ending", "order"];
pub const UNIT: [&str; 12] = [
    "effects",
    "alive",
    "reserve",
    "command",
    "charging",
    "rank",
    "tags",
    "skills",
    "usable",
    "equipment",
    "menu",
    "resistance",
];
pub const EFFECT: [&str; 8] =
    ["stacks", "time_left", "conditions", "source", "state", "muted", "frozen", "description"];

/// `past` is how many events are no longer looked at, and the name of the question that is waiting.
pub fn expect(
    runner: &mut Runner,
    past: (usize, Option<&str>),
    path: &str,
    expected: &Json,
    node: &Node,
) -> Result<(), Diagnostic> {
    let actual = look_up(runner, past, path)
        .map_err(|refusal| Diagnostic::error("bad-expectation", refusal.into_message()).at(node.key_span(path)))?;
    if same(expected, &actual, path == "order") {
        return Ok(());
    }
    let message = format!("expected `{path}` to be {}, but it is {}", show(expected), show(&actual));
    Err(Diagnostic::error("expectation", message).at(node.key(path).span()))
}

/// Numbers compare as on paper, and lists in any order unless `ordered` or written `{ in_order: [...] }`.
pub fn same(expected: &Json, actual: &Json, ordered: bool) -> bool {
    match (expected, actual) {
        (Json::Object(wrapper), Json::Array(_)) if let (Some(items), 1) = (wrapper.get("in_order"), wrapper.len()) => {
            same(items, actual, true)
        }
        (Json::Number(_), Json::Number(_)) => {
            expected.as_f64().zip(actual.as_f64()).is_some_and(|(a, b)| number::compare(a, b).is_eq())
        }
        (Json::Array(expected), Json::Array(actual)) if expected.len() == actual.len() => {
            let count = |list: &[Json], item| list.iter().filter(|other| same(item, other, false)).count();
            let agrees = |(item, other)| {
                if ordered { same(item, other, true) } else { count(expected, item) == count(actual, item) }
            };
            expected.iter().zip(actual).all(agrees)
        }
        (Json::Object(expected), Json::Object(actual)) => {
            expected.len() == actual.len()
                && expected.iter().all(|(key, item)| actual.get(key).is_some_and(|other| same(item, other, ordered)))
        }
        _ => expected == actual,
    }
}

pub use crate::log::show_json as show;

fn look_up(runner: &mut Runner, (forgotten, asked): (usize, Option<&str>), path: &str) -> Result<Json, Refusal> {
    let (rules, state) = (runner.rules, &runner.state);
    let outcome = state.course.verdict.map(|verdict| verdict.outcome(rules, state));
    Ok(match path.split('.').collect::<Vec<_>>()[..] {
        ["tick"] => json!(state.tick(rules)),
        ["round"] => json!(state.course.round),
        ["turn"] => json!(state.course.turns),
        ["actor"] => json!(state.course.turn.map(|turn| runner.key(turn.unit))),
        ["actions_left"] => json!(state.course.turn.map_or(0, |turn| turn.actions_left)),
        ["question"] => json!(asked),
        ["ending"] => json!(state.course.ending.map(|name| rules.text(name))),
        ["phase"] => json!(state.phase),
        ["winner"] => {
            json!(outcome.and_then(|outcome| if let Outcome::Victory(team) = outcome { Some(team) } else { None }))
        }
        ["outcome"] => json!(outcome.map(|outcome| if let Outcome::Victory(_) = outcome {
            json!("victory")
        } else {
            json!(outcome)
        })),
        ["order"] => {
            let events = runner.scratch.session.events[forgotten..].iter();
            events
                .filter_map(|event| {
                    if let Happening::TurnBegan { unit, .. } = &event.kind { Some(unit.as_str()) } else { None }
                })
                .collect()
        }
        ["sequence", field] if state.journey.is_some() => super::sequences::look_up(runner, field)?,
        [name] => return Err(unknown("battle value", name, BATTLE)),
        [holder, "effects", ref rest @ ..] => effects(runner, state.find_holder(rules, holder)?, rest)?,
        [team, pool] if let Ok(Holder::Team(team)) = state.find_holder(rules, team) => {
            let known = || rules.team_pools.iter().map(|pool| rules.words.text(pool.id));
            json!(state.in_stock(
                team,
                rules.words.id(pool).filter(|pool: &PoolId| pool.is_teams()).ok_or_else(|| unknown(
                    "pool of a team named",
                    pool,
                    known()
                ))?
            ))
        }
        [unit, ref rest @ ..] => of_unit(runner, state.find_unit(rules, unit)?, rest)?,
        [] => Json::Null,
    })
}

fn effects(runner: &Runner, holder: Holder, path: &[&str]) -> Result<Json, Refusal> {
    let [id, rest @ ..] = path else {
        return Ok(runner
            .state
            .statuses(holder)
            .map(|slot| runner.effect_key(runner.state.instances[slot].effect))
            .collect());
    };
    let effect: EffectId = runner.rules.words.require(id)?;
    let mut instances = runner.state.select(runner.rules, holder, Selector::Effect(effect));
    let field = match rest {
        [] => return Ok(json!(instances.count())),
        [field] => *field,
        _ => return Err("an effect's values are named HOLDER.effects.EFFECT.NAME".into()),
    };
    let view = runner
        .effect_view(instances.next().ok_or_else(|| format!("{} does not hold `{id}`", runner.holder_key(holder)))?);
    let time_left = view.time_left.map(|span| span.amount);
    let known = json!({
        "stacks": view.stacks, "time_left": time_left, "conditions": view.conditions, "source": view.source,
        "state": view.state, "muted": view.muted, "frozen": view.frozen, "description": view.description,
    });
    let names = known.as_object().into_iter().flat_map(|known| known.keys()).chain(view.values.keys());
    view.values.get(field).or(known.get(field)).cloned().ok_or_else(|| unknown("effect value", field, names))
}

fn of_unit(runner: &mut Runner, unit: UnitId, path: &[&str]) -> Result<Json, Refusal> {
    let (rules, words) = (runner.rules, &runner.rules.words);
    Ok(match *path {
        ["alive"] => json!(runner.state.lives(unit)),
        ["reserve"] if !Quantity::is_named(words, path[0]) => json!(runner.state.units[unit].reserve),
        ["command"] if !Quantity::is_named(words, path[0]) => json!(
            runner.state.units[unit].orders.next().and_then(|plan| plan.skill).map(|skill| runner.skill_key(skill))
        ),
        ["charging"] if !Quantity::is_named(words, path[0]) => {
            json!(runner.charging(unit).and_then(|(_, plan)| plan.skill).map(|skill| runner.skill_key(skill)))
        }
        ["rank"] => json!(runner.state.units[unit].rank),
        ["equipment"] => runner.state.units[unit].worn.iter().map(|&item| rules.text(rules.items[item].id)).collect(),
        ["tags"] => {
            let tags = Value::list(runner.tags(unit).to_vec());
            runner.to_json(&tags)
        }
        [list @ ("skills" | "usable")] => {
            let menu: Vec<_> = runner.known_skills(unit).iter().map(|&skill| runner.menu_entry(unit, skill)).collect();
            menu.into_iter()
                .filter(|entry| list == "skills" || entry.barred.is_none())
                .map(|entry| entry.skill)
                .collect()
        }
        ["menu", skill, field] => {
            let entry = json!(runner.menu_entry(unit, words.require::<SkillId>(skill)?));
            entry
                .get(field)
                .cloned()
                .ok_or_else(|| unknown("menu value", field, ["barred", "costs", "targets", "options", "scope"]))?
        }
        ["resistance", element] => {
            json!(runner.stat(unit, rules.elements[words.require::<ElementId>(element)?].resistance))
        }
        [name] if let Some(pool) = words.id::<PoolId>(name) => json!(runner.pool(unit, pool)),
        [name] if let Some(stat) = words.id::<StatId>(name) => match runner.stat(unit, stat) {
            side if stat == StatId::ALLEGIANCE => {
                json!(runner.state.teams.get(side as usize).map(|team| rules.text(team.id)))
            }
            value => runner.to_json(&runner.value(runner.stat_answer(stat, value))),
        },
        ["menu" | "resistance", ..] => {
            return Err("write UNIT.menu.SKILL.barred (or costs, targets, scope), or UNIT.resistance.ELEMENT".into());
        }
        _ => {
            return Err(unknown(
                "unit value",
                &path.join("."),
                words.all(Kind::Stat).chain(words.all(Kind::Pool)).chain(UNIT),
            ));
        }
    })
}
