//! docs/reference.md, from the tables that the engine itself runs on.

use indexmap::IndexMap;
use serde_json::Value as Json;

use crate::{
    battle::api::{self, Access, Member},
    check::language_methods,
    hook::{EventKind, HOOKS, HookInfo, Mode, Range},
    script::NUMBER_FUNCTIONS,
    spec::EffectSpec,
    types::{Parameter, Type},
};

/// A value for each key of `EFFECT`.
pub(super) const EFFECT_EXAMPLES: &[(&str, &str)] = &[
    ("name", r#""Defence Down""#),
    ("description", r#""Stacked {stacks} times.""#),
    ("tags", r#"["debuff"]"#),
    ("duration", "#{ turns: 3 }"),
    ("pulse", "#{ ticks: 5 }"),
    ("params", "#{ percent: 10 }"),
    ("state", "#{ left: 50 }"),
    ("states", r#"["idle", "angry"]"#),
    ("stacking", r#""stacks""#),
    ("cap", "5"),
    ("priority", "10"),
    ("data", r#"#{ icon: "skull" }"#),
];

const INTRODUCTION: &str = "# Script reference

Everything that an effect script or a formula can use. [Writing effects](effects.md) explains the ideas. This page is
generated from the engine's tables, and every example on it passes `turnwright check`.

[`EFFECT`](#effect) · [Hooks](#hooks) · [Units](#units) · [Holders](#holders) · [Effects](#effects) ·
[The battle](#the-battle) · [Teams](#teams) · [Positions](#positions) · [Functions](#functions) · [Events](#events) ·
[Numbers](#numbers) · [Lists, maps and text](#lists-maps-and-text)

In a signature, `[ ]` marks what may be left out. A *verb* or a roll of *dice* cannot be used in a query.
";

const HOOKS_PREFACE: &str =
    "A hook is `fn NAME(unit, event)`, and `this` is the effect. `<pool>` is `hp`, `ctr` or one of the pack's pools.
A prefix goes after the first word, as in `on_ally_did_fall` and `modify_foe_atk`. A *will* hook can change its event, a
*did* hook cannot, and a *query* can change nothing else. Each state of a [state machine](state-machines.md) can have
`enter_STATE`, `update_STATE`, `next_STATE` and `exit_STATE`, whose event is a `step`.";

const GROUPS: [(&str, &str, Option<Type>); 7] = [
    (
        "Units",
        "Each stat and pool is a property too, such as `unit.atk` and `unit.hp`. A pool can be assigned, which goes through\n\
         its will-change hook. A unit is also a [holder](#holders). In a formula the units are `a` and `b`.",
        Some(Type::Unit),
    ),
    ("Holders", "A unit, a position, a team and `battle` can each hold effects.", Some(Type::Holder)),
    ("Effects", "`this`, and any other instance. Its params and state keys are properties too.", Some(Type::Effect)),
    ("The battle", "The variable `battle`. As a [holder](#holders) it is the field.", Some(Type::Field)),
    ("Teams", "As in `unit.team`. Each of a team's own pools is a property too.", Some(Type::Team)),
    ("Positions", "As in `unit.position`.", Some(Type::Position)),
    ("Functions", "Dice have names, so that a scenario can force them.", None),
];

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn codes<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(code).collect::<Vec<_>>().join(", ")
}

fn table<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let row = |cells: [String; N]| format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    [row(headings.map(str::to_owned)), "|---".repeat(N) + "|\n", rows.into_iter().map(row).collect()].concat()
}

fn description(schema: &Json) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}

pub(super) fn effect_example(key: &str) -> String {
    let example = EFFECT_EXAMPLES.iter().find(|(known, _)| *known == key);
    format!("{key}: {}", example.map_or("true", |(_, value)| value))
}

fn effect_keys() -> String {
    let schema = super::schemas::schema::<EffectSpec>();
    let keys = schema["properties"].as_object().into_iter().flatten();
    let keys = keys.map(|(key, schema)| [code(key), description(schema), code(&effect_example(key))]);
    let choices = |name: &str| {
        let choices = schema["definitions"][name]["oneOf"].as_array().into_iter().flatten();
        choices.map(|choice| {
            [code(choice["const"].as_str().or(choice["required"][0].as_str()).unwrap_or_default()), description(choice)]
        })
    };
    let tables = [
        table(["Key", "Meaning", "Example"], keys),
        table(["Clock", "A `duration` or `pulse` counts"], choices("DurationSpec")),
        table(["`stacking`", "When the holder has it already"], choices("Stacking")),
    ];
    format!("## `EFFECT`\n\n`const EFFECT = #{{ ... }};` and each of its keys are optional.\n\n{}", tables.join("\n"))
}

fn hook_row(hook: &HookInfo) -> [String; 5] {
    let kind = match hook.mode {
        Mode::Query | Mode::Base | Mode::Formula => "query",
        Mode::Will | Mode::Absorb => "will",
        Mode::Did => "did",
    };
    let prefixes = match hook.range {
        Range::Unit => "ally, foe, any",
        Range::Battle => "any",
        Range::Instance => "",
    };
    let signature = format!("{}(unit, {})", hook.name, hook.event.name());
    [code(&signature), kind.to_owned(), prefixes.to_owned(), hook.doc.to_owned(), code(hook.example)]
}

fn signature(member: &Member) -> String {
    let Some(parameters) = member.parameters else { return code(member.name) };
    let name = |(index, parameter): (usize, &Parameter)| {
        if index < *member.arities().start() { parameter.name.to_owned() } else { format!("[{}]", parameter.name) }
    };
    code(&format!("{}({})", member.name, parameters.iter().enumerate().map(name).collect::<Vec<_>>().join(", ")))
}

fn meaning(member: &Member) -> String {
    let mut text = member.doc.to_owned();
    for parameter in member.parameters.unwrap_or_default() {
        if let Type::Options(options) = parameter.kind {
            text += &format!(" Options: {}.", codes(options.iter().map(|option| option.name)));
        }
    }
    text + match (member.access, member.write) {
        (_, Some(_)) => " *Assignable.*",
        (Access::Verb, _) => " *Verb.*",
        (Access::Dice, _) => " *Dice.*",
        _ => "",
    }
}

fn result(member: &Member) -> String {
    if member.returns == Type::Nothing { String::new() } else { member.returns.describe().replace("nothing, ", "") }
}

fn events() -> String {
    let of_events = || api::members().filter(|member| matches!(member.on, [Type::Event(_), ..]));
    let mut names = IndexMap::<_, Vec<_>>::new();
    for event in HOOKS.iter().map(|hook| hook.event).chain([EventKind::Step]) {
        let members = of_events().filter(|member| member.is_on(Some(Type::Event(event))));
        let name = |member: &Member| format!("{}{}", member.name, if member.parameters.is_some() { "()" } else { "" });
        names.insert(event.name(), members.map(name).collect());
    }
    let index = names.iter().map(|(event, members)| [code(event), codes(members.iter().map(String::as_str))]);
    let mut members: Vec<_> = of_events().collect();
    members.sort_by_key(|member| member.name);
    let rows = members.into_iter().map(|member| {
        let on = member.on.iter().map(|on| if let Type::Event(event) = on { event.name() } else { "a kept action" });
        [signature(member), on.collect::<Vec<_>>().join(", "), result(member), meaning(member), code(member.example)]
    });
    let tables = [table(["Event", "Has"], index), table(["Name", "On", "Gives", "Meaning", "Example"], rows)];
    format!(
        "## Events\n\nA hook can change only its own event. An `action` can be kept in state.\n\n{}",
        tables.join("\n")
    )
}

/// The reference page for scripts, in Markdown.
pub fn reference() -> String {
    let hooks = table(["Hook", "Kind", "Prefixes", "When", "Example"], HOOKS.iter().map(hook_row));
    let mut sections = vec![INTRODUCTION.to_owned(), effect_keys(), format!("## Hooks\n\n{HOOKS_PREFACE}\n\n{hooks}")];
    sections.extend(GROUPS.map(|(title, preface, on)| {
        let members = api::members().filter(|member| member.on.first() == on.as_ref());
        let rows = members.map(|member| [signature(member), result(member), meaning(member), code(member.example)]);
        format!("## {title}\n\n{preface}\n\n{}", table(["Name", "Gives", "Meaning", "Example"], rows))
    }));
    sections.push(events());
    let numbers = NUMBER_FUNCTIONS.iter().map(|function| {
        [code(function.signature), function.doc.to_owned(), format!("`{}` is {}", function.example, function.value)]
    });
    let preface = "There is one kind of number. The operators are `+`, `-`, `*`, `/` (real division), `%` (which keeps \
        the sign of its left side) and `**`.";
    sections.push(format!("## Numbers\n\n{preface}\n\n{}", table(["Function", "Meaning", "Example"], numbers)));
    let kinds = [("A list", Type::List(&Type::Any)), ("A map", Type::Map), ("Text", Type::Text)];
    let methods = table(["On", "Methods"], kinds.map(|(name, kind)| [name.to_owned(), codes(language_methods(kind))]));
    let preface = "These are Rhai's own; [its book](https://rhai.rs/book/language/arrays.html) describes them. `sort` \
        and `order` take a comparator that gives a number, negative if its first item goes first, or true if it does; \
        equal items keep their order. `dedup` drops only neighbours.";
    sections.push(format!("## Lists, maps and text\n\n{preface}\n\n{methods}"));
    sections.join("\n")
}
