//! Every example of the reference page goes through the checker.

use super::reference::effect_example;
use crate::{
    Diagnostic, Packs,
    battle::api,
    hook::{EventKind, HOOKS},
    spec::EffectSpec,
    types::Type,
};

/// All that the examples name.
const PACK: [(&str, &str); 6] = [
    ("pack.yaml", "id: examples\nrequires: { standard: '*' }"),
    (
        "rules.yaml",
        "stats: [mhp, atk, def, spd]\npools: { hp: { max: mhp }, mp: {}, gold: { holder: team } }\noutcomes: [fled]\nslots: [hand]\ninputs: { grade: 0 }\n\
         tags: [spell, physical, undead]\nscheduler: { ctr: { speed: spd } }",
    ),
    ("elements.yaml", "elements: [fire]"),
    ("skills.yaml", "attack: {}\nfire: { params: { power: 5 } }"),
    ("items.yaml", "sword: { slots: [hand] }"),
    ("units.yaml", "imp: {}"),
];

/// Each example is one or more scripts, of which one must pass.
fn assert_pass(examples: Vec<Vec<String>>) {
    let path = |example: usize, attempt: usize| format!("effects/e{example}_{attempt}.rhai");
    let scripts = examples.iter().enumerate().flat_map(|(example, scripts)| {
        scripts.iter().enumerate().map(move |(attempt, script)| (path(example, attempt), script.clone().into_bytes()))
    });
    let packs = Packs::new().add_files(PACK.map(|(path, text)| (path.into(), text.into())).into_iter().chain(scripts));
    let mut problems = packs.load().map_or_else(|problems| problems.0, |rules| rules.warnings().to_vec());
    // No one scheduler runs every clock.
    problems.retain(|problem| problem.code() != "idle-clock");
    let is_in = |problem: &Diagnostic, part: &str| problem.span().is_some_and(|span| span.file.path.contains(part));
    assert_eq!(problems.iter().find(|problem| !is_in(problem, "effects/e")), None);
    for (example, scripts) in examples.iter().enumerate() {
        let first_problem = |attempt| problems.iter().find(|problem| is_in(problem, &path(example, attempt)));
        let failures: Option<Vec<_>> = (0..scripts.len()).map(first_problem).collect();
        assert!(failures.is_none(), "{}", failures.unwrap()[0]);
    }
}

fn script(hook: &str, event: EventKind, body: &str) -> String {
    let hook = hook.replace("<pool>", "hp").replace("<stat>", "atk");
    format!(
        "const EFFECT = #{{ states: [\"idle\"], extra_turns: true }};\nfn {hook}(unit, {}) {{ {body} }}",
        event.name()
    )
}

#[test]
fn each_hook_s_example_passes() {
    assert_pass(HOOKS.iter().map(|hook| vec![script(hook.name, hook.event, hook.example)]).collect());
}

#[test]
fn each_member_s_example_passes_in_a_hook_of_its_event() {
    let scripts = |member: &api::Member| {
        let takes = member.parameters.unwrap_or_default().first().map(|first| std::slice::from_ref(&first.kind));
        let event = if let ([Type::Event(event), ..], _) | (_, Some([Type::Event(event)])) = (member.on, takes) {
            *event
        } else {
            EventKind::Turn
        };
        let hooks = HOOKS.iter().map(|hook| (hook.name, hook.event)).chain([("update_idle", EventKind::Step)]);
        hooks.filter(|(_, own)| *own == event).map(|(hook, _)| script(hook, event, member.example)).collect()
    };
    assert_pass(api::members().map(scripts).collect());
}

#[test]
fn each_key_s_example_passes() {
    let schema = super::schemas::schema::<EffectSpec>();
    let entries: Vec<_> = schema["properties"].as_object().unwrap().keys().map(|key| effect_example(key)).collect();
    assert_pass(vec![vec![format!("const EFFECT = #{{ {} }};", entries.join(", "))]]);
}
