//! Mistakes in scripts, and code that only looks like one.

use super::*;

/// The diagnostic, the body of `on_did_take_damage`, and words that the report must have.
#[rustfmt::skip]
const IN_A_HOOK: &[(&str, &str, &str)] = &[
    ("unknown-variable", "«unti».heal(1);", "`unit`"),
    ("unknown-variable", "unit.heal(«rate»);", "`this.rate`"),
    ("unknown-variable", "unit.heal(«mhp»);", "`unit.mhp`"),
    ("unknown-variable", "if true { let x = 1; } unit.heal(«x»);", ""),
    ("unknown-variable", "cue(`é ${«who»}`);", ""),
    ("unknown-function", "unit.heal(«flor»(1.5));", "`floor`"),
    ("unknown-function", "«heal»(5);", "unit.heal"),
    ("unknown-method", "if false { unit.«hael»(1); }", "`heal`"),
    ("unknown-method", "unit.hp.«to_whole»();", "a number"),
    ("unknown-method", "unit.«alive»();", "property"),
    ("unknown-method", "unit.allies.«heal»(1);", "`for`"),
    ("unknown-method", "this.any.«hael»(1);", "`heal`"),
    ("unknown-property", "unit.heal(unit.«mph»);", "`mhp`"),
    ("unknown-property", "let hurt = damage; unit.heal(hurt.«ammount»);", "`amount`"),
    ("unknown-property", "for foe in unit.foes { cue(\"x\", foe.«atkk»); }", "`atk`"),
    ("unknown-property", "let all = unit.foes.filter(|foe| foe.«hpp» > unit.hp);", "`hp`"),
    ("unknown-property", "unit.foes.map(|foe| foe.team)[0].«unitz»;", "`units`"),
    ("unknown-property", "(damage.source ?? unit)?.«tema»;", "`team`"),
    ("unknown-property", "let all = []; all.push(unit); all[0].«skill»;", "a unit has"),
    ("unknown-property", "let best = (); best = unit; best.«amount»;", "a unit has"),
    ("unknown-property", "let pair = #{ first: unit }; pair.«frist»;", "`first`"),
    ("unknown-property", "pick(\"who\", unit.foes).«delta»;", "a unit has"),
    ("unknown-property", "this.state.«left»;", "this.rate"),
    ("unknown-param", "unit.heal(this.«rat»);", "`rate`"),
    ("unknown-param", "this.«remove»;", "method"),
    ("unknown-param", "unit.effect(\"poison\")?.«rate»;", "`poison`"),
    ("unknown-param", "for other in unit.effects { other.«percnt»; }", "`percent`"),
    ("argument-count", "unit.«lose»(5);", "lose(pool, amount)"),
    ("wrong-type", "unit.heal(«\"5\"»);", "a number"),
    ("wrong-type", "if unit.«hp» { }", "true or false"),
    ("wrong-type", "unit.heal(unit «*» 2);", "a unit"),
    ("wrong-type", "if unit.team == «\"left\"» { }", "`id`"),
    ("wrong-type", "this.any = «damage»;", "only an action"),
    ("wrong-type", "unit.foes.«filter»(\"helper\");", ""),
    ("unknown-option", "unit.apply(\"poison\", #{ «turn»: 2 });", "`turns`"),
    ("unknown-option", "unit.damage(1, #{ «sorce»: unit });", "`source`"),
    ("unknown-stat", "unit.apply(\"poison\", #{ as_long_as: #{ stat: «\"hpp\"», below: 5 } });", "`hp`"),
    ("unknown-stat", "lowest(unit.foes, «\"dfe\"»);", "`def`"),
    ("bad-param", "unit.apply(\"poison\", #{ params: #{ «percnt»: 2 } });", "`percent`"),
    ("bad-param", "unit.apply(\"poison\", #{ params: #{ «percent»: \"2\" } });", "a number"),
    ("unknown-element", "unit.apply(\"brand\", #{ params: #{ element: «\"fier\"» } });", "`fire`"),
    ("two-conditions", "unit.apply(\"poison\", «#»{ turns: 2, ticks: 3 });", ""),
    ("read-only", "this.«rate» = 2;", "`state`"),
    ("read-only", "unit.«atk» += 2;", "modify_atk"),
    ("read-only", "damage.«amount» = 2;", "`mult`"),
    ("unknown-effect", "unit.apply(«\"posion\"»);", "`poison`"),
    ("unknown-effect", "for id in [\"slow\", «\"hast\"»] { unit.remove(id); }", "`haste`"),
    ("unknown-element", "unit.damage(1, #{ element: «\"fier\"» });", "`fire`"),
    ("unknown-element", "if «\"fier\"» == damage.element { }", "`fire`"),
    ("unknown-element", "if damage.element in [\"fire\", «\"ice\"»] { }", ""),
    ("unknown-element", "switch damage.element { \"fire\" | «\"ice\"» => cue(\"x\"), _ => () }", ""),
    ("unknown-skill", "switch damage.skill { «\"atack\"» if unit.alive => { cue(\"x\"); } }", "`attack`"),
    ("unknown-skill", "if «\"blsat\"» in unit.skills { }", "`blast`"),
    ("unknown-pool", "unit.gain(«\"np\"», 1);", ""),
    ("unknown-item", "unit.equip(«\"swrod\"»);", "`sword`"),
    ("unknown-unit", "unit.summon(«\"impp\"»);", "`imp`"),
    ("unknown-input", "unit.input(«\"grad\"»);", "`grade`"),
    ("unknown-word", "if damage.cause == «\"posion\"» { }", "`poison`"),
    ("unknown-state", "unit.effect(\"brand\").go_to(«\"angy\"»);", "`angry`"),
    ("unknown-tag", "if damage.has_tag(«\"spel\"») { }", "`spell`"),
    ("unknown-tag", "if «\"holy\"» in damage.tags { }", "rules.yaml"),
    ("fixed-event", "damage.«mult»(2);", "already happened"),
    ("fixed-event", "damage.hit.«accuracy» = 2;", "this hook was called for"),
    ("idle-clock", "unit.apply(\"poison\", #{ «seconds»: 2 });", ""),
    ("stuck-timer", "unit.apply(\"stop\", #{ «turns»: 2 });", "`ticks`"),
    ("fractional-chance", "chance(\"x\", «0».3);", "write 30"),
    ("effect-in-function", "unit.heal(«EFFECT».params.rate);", "this.NAME"),
    ("unbound-this", "let all = unit.foes.filter(|foe| foe.hp > «this».rate);", "closure"),
    ("captured-write", "let n = 0; unit.foes.map(|foe| { «n» += 1; });", "`for`"),
    ("captured-write", "let all = []; unit.foes.map(|foe| «all».push(foe));", ""),
    ("misplaced-closure", "let f = «|»x| x;", ""),
    ("misplaced-closure", "let all = []; all.push(«|»| 1);", ""),
    ("unknown-method", "unit.foes.«for_each»(|foe| foe.heal(1));", "`for`"),
    ("", "let id = \"blas\"; id += \"t\"; unit.use_skill(id); let odds = 0.3; odds *= 100; chance(\"x\", odds);", ""),
    ("", "let last = false; for foe in unit.foes { if last != false { last.heal(1); } last = foe; }", ""),
    ("unused-value", "unit.hp «=»= 5; cue(\"x\");", "`=`"),
    ("unused-value", "let all = unit.foes; all.«filter»(|foe| foe.hp > 5); all[0].heal(1);", "assign"),
    ("unused-value", "let n = unit.hp; if n > 5 { n.«min»(5); } unit.heal(n);", ""),
    ("unknown-function", "«shout»(1);", "`chance`"),
    ("unknown-function", "«prnt»(1);", "the functions are"),
    ("unknown-operator", "unit.heal(unit.atk «^» 2);", "`**`"),
    ("unknown-operator", "let n = unit.atk; n «^»= 2; unit.heal(n);", "`**`"),
    ("needs-brackets", "unit.heal(-2 «*»* 2);", "-(x ** y)"),
    ("needs-brackets", "unit.heal(-(unit.atk + 1) «*»* 2);", ""),
    ("needs-brackets", "this.any = this.any «?»? 0 + 1;", "(x ?? 0) + 1"),
    ("", "unit.heal((-2) ** 2 - (2 ** 2) - 2 ** -1 + (-unit.atk) ** 2); this.any = (this.any ?? 0) + 1;", ""),
    ("script-syntax", "unit.«effect»(\"brand\").left += 1;", "name that first"),
    ("argument-count", "let all = unit.foes; all.sort(«|»foe| foe.hp); all[0].heal(1);", "a.hp - b.hp"),
    ("wrong-type", "let all = unit.foes; all.sort(«|»a, b| a.id); all[0].heal(1);", "a number or true or false"),
    ("wrong-type", "let by = #{ \"1\": 5 }; unit.heal(by[unit.«rank»]);", "to_string"),
    ("wrong-type", "if unit.hp[«0»] { }", "no items"),
    ("wrong-type", "for n in 0..unit.«foes» { }", "a number"),
    ("unknown-word", "if type_of(this.any) == «\"i64\"» { }", "`number`"),
    ("unknown-word", "if this.conditions[0].kind == «\"passiv\"» { }", "`passive`"),
    ("unknown-property", "if this.conditions.some(|held| held.«knid» == \"item\") { }", "`kind`"),
    ("unknown-property", "unit.heal(unit.base_stats.«attk»);", "`atk`"),
    ("unknown-element", "let by = #{ «fier»: 2 }; unit.heal(by[damage.element] ?? 1);", "`fire`"),
    ("unknown-skill", "let at = #{ «blsat»: 2 }; for id in at.keys() { unit.use_skill(id); }", "`blast`"),
    ("", "let by = #{ fire: 2, other: 1 }; unit.heal(by[damage.element] ?? by.other);", ""),
    ("lost-write", "unit.foes.«sort»(|a, b| a.hp - b.hp);", "variable"),
    ("lost-write", "unit.foes.«pop»();", ""),
    ("lost-write", "this.any.retain(|fuse| { fuse.«fizzing» -= 1; fuse.fizzing > 0 });", ""),
    ("wrong-type", "this.any = this.any.«retain»(|n| n > 1);", "`filter`"),
    ("wrong-type", "this.any = this.any.«sort»();", "gives nothing"),
    ("wrong-type", "let all = [1]; cue(\"x\", all.«push»(2));", "gives nothing"),
    ("wrong-type", "unit.heal(unit.foes[0«.».2].len());", "`list.extract"),
    ("wrong-type", "let by = #{}; for key in «by» { }", "keys()"),
    ("wrong-type", "cue(\"x\", unit.«foes».order());", "comparator"),
    ("argument-count", "unit.heal([1, 2].reduce(«|»sum, n| sum + n));", ", 0)"),
    ("unknown-operator", "unit.heal(unit.atk * 50«%» - unit.def);", "50 / 100"),
    ("unknown-operator", "let half = { unit.atk «/»/ 2\n}; unit.heal(half);", "floor"),
    ("", "unit.heal(unit.atk % 2 - 1); // 2\nunit.heal({ 3 // hits at most\n}); cue(\"a // 2\");", ""),
    ("needs-brackets", "unit.heal(1 << unit.rank «+» 2);", ""),
    ("needs-brackets", "unit.heal(1 + this.any «?»? 0);", "1 + (x ?? 0)"),
    ("needs-brackets", "if unit.effect(\"poison\")?.stacks «<» 3 { }", "?? 0"),
    ("", "unit.heal((1 << unit.rank) + 2 * (1 << 2)); if unit.effect(\"poison\")?.stacks > 3 { }", ""),
    ("script-syntax", "unit.heal(switch 0.1 { 0«.».0.25 => 2, _ => 1 });", "use `if`"),
    ("lost-write", "unit.base_stats.«atk» = 5;", ""),
    ("lost-write", "this.conditions[0].«time_left» = 5;", ""),
    ("lost-write", "unit.effects_of(\"brand\").«clear»();", "result"),
    ("lost-write", "let hp = unit.hp; if hp > 5 { «hp» -= 5; }", ""),
    ("lost-write", "let all = this.any; all.«push»(1); if all.len() > 3 { this.remove(); }", "`any`"),
    ("lost-write", "let all = this.any; unit.heal(all.«shift»());", ""),
    ("lost-write", "for n in this.any { «n» -= 1; }", ""),
    ("lost-write", "for fuse in this.any { fuse.«fizzing» -= 1; if fuse.fizzing == 0 { unit.damage(9); } }", "this.any[index]"),
    ("lost-write", "for fuse in this.any { fuse.«fizzing» -= 1; cue(\"x\", fuse.fizzing); } this.any = this.any.filter(|f| f.fizzing > 0);", ""),
    ("lost-write", "this.any = []; «push»(this.any, 1);", "method"),
    ("", "unit.foes.pop()?.heal(1); let all = unit.foes; all.pop()?.heal(1); unit.foes[0].hp -= 1;", ""),
    ("", "for (fuse, index) in this.any { fuse.fizzing -= 1; this.any[index] = fuse; }", ""),
    ("", "let kept = []; for fuse in this.any { fuse.fizzing -= 1; kept.push(#{ fizzing: fuse.fizzing }); } this.any = kept;", ""),
    ("", "let all = this.any; all.sort(); unit.heal(all[0]); let rest = this.any; while !rest.is_empty() { rest.pop(); }", ""),
    ("", "let left = damage.amount; left -= 1; unit.heal(left); left -= 1;", ""),
    ("", "let best = (); for foe in unit.foes { if best == () || foe.hp < best.hp { best = foe; } } best?.heal(1);", ""),
    ("", "let seen = #{}; seen[unit.id] = 1; seen.count = 2; unit.heal(seen.count + seen.len());", ""),
    ("", "let id = \"\"; if unit.alive { id = \"blast\"; } if id != \"\" { unit.use_skill(id); }", ""),
    ("", "let all = unit.foes; all.sort(|a, b| a.hp - b.hp); all += unit; all.extract(0..1)[0].heal(all.len);", ""),
    ("", "unit.heal(unit.foes.reduce(|sum, foe| sum + foe.hp, 0) + unit[\"atk\"].min(3));", ""),
    ("", "let who = damage.source ?? return; this.any = who; this.any.damage(1, #{ tags: [\"recoil\"] }); damage.has_tag(\"recoil\");", ""),
    ("", "this.holder.heal(1); for (foe, n) in unit.foes { foe.ctr -= n; } chance(\"x\", 3 / 10);", ""),
];

#[rustfmt::skip]
const WHOLE: &[(&str, &str, &str)] = &[
    ("unknown-hook", "fn «on_turn_begin»(unit, turn) { help(unit); } fn help(unit) { }", "`on_turn_began`"),
    ("unknown-hook", "fn «modify_attk»(unit, stat) { }", "`modify_atk`"),
    ("unknown-hook", "fn «on_damage»(unit, damage) { }", "`on_did_take_damage`"),
    ("hook-arity", "fn «on_turn_began»(effect, unit, turn) { }", "(unit, turn)"),
    ("lost-write", "fn on_will_act(unit, action) { action.targets.«push»(unit); }", "`targets`"),
    ("lost-write", "fn on_will_act(unit, action) { narrow(action); } fn narrow(a) { a.targets.«retain»(|u| u.alive); }", ""),
    ("lost-write", "fn on_apply(unit, a) { let all = []; add(all); cue(\"x\", all); } fn add(list) { list.«push»(1); }", "return"),
    ("lost-write", "const EFFECT = #{ state: #{ all: [] } }; fn on_apply(unit, a) { this.all.«grow»(); } fn grow() { this.push(1); }", ""),
    ("", "fn on_apply(unit, a) { let all = []; all.grow(); cue(\"x\", all); } fn grow() { this.push(1); }", ""),
    ("lost-write", "const EFFECT = #{ state: #{ all: [] } }; fn on_apply(unit, a) { put(this.all); }
        fn put(list) { list.«push»(1); if list.len() > 3 { list.shift(); } }", "`all`"),
    ("lost-write", "const EFFECT = #{ state: #{ all: [] } }; fn on_apply(unit, a) { put(this.all); } fn put(list) { list.«push»(1); list }", ""),
    ("", "const EFFECT = #{ state: #{ all: [] } }; fn on_apply(unit, a) { this.all = put(this.all); } fn put(list) { list.push(1); list }", ""),
    ("lost-write", "const EFFECT = #{ state: #{ all: [] } }; fn on_apply(unit, a) { unit.heal(take(this.all)); } fn take(list) { list.«shift»() }", ""),
    ("lost-write", "const EFFECT = #{ state: #{ by: #{} } }; fn on_apply(unit, a) { this.by[unit.id] = #{ stacks: 2 }; }
        fn on_turn_began(unit, turn) { for mark in this.by.values() { mark.«stacks» -= 1; } }", ""),
    ("never-set", "fn on_turn_began(unit, turn) { if turn.«extra» { unit.heal(1); } }", "extra_turns"),
    ("never-set", "fn on_will_take_damage(unit, damage) { unit.heal(damage.«excess»); }", "`on_did_take_damage`"),
    ("never-set", "fn modify_atk(unit, stat) { if stat.«element» == \"fire\" { stat.add(1); } }", "`modify_resistance`"),
    ("unused-function", "fn «double»(x) { x * 2 }", ""),
    ("argument-count", "fn on_apply(unit, a) { «twice»(); } fn twice(x) { x * 2 }", "1 argument"),
    ("unknown-property", "fn on_apply(unit, a) { front(unit).«amount»; } fn front(unit) { return unit.foes[0]; }", "a unit has"),
    ("unknown-property", "const EFFECT = #{ state: #{ foe: () } };
        fn on_apply(unit, a) { this.foe.«amount»; } fn on_remove(unit, r) { this.foe = unit; }", "a unit has"),
    ("unbound-this", "fn on_apply(unit, a) { end(); } fn end() { «this».remove(); }", "this.NAME("),
    ("misplaced-closure", "fn on_apply(unit, a) { let f = «on_apply»; }", ""),
    ("verb-in-query", "fn modify_atk(unit, stat) { unit.«heal»(1); }", ""),
    ("verb-in-query", "fn modify_atk(unit, stat) { luck(); } fn luck() { «chance»(\"x\", 5) }", "dice"),
    ("verb-in-query", "const EFFECT = #{ state: #{ all: [] } }; fn modify_atk(unit, stat) { this.«all».push(1); }", ""),
    ("wrong-type", "fn modify_can_act(unit, stat) { stat.set(«0»); }", "true or false"),
    ("wrong-type", "fn modify_allegiance(unit, stat) { stat.set(«unit»); }", "a team"),
    ("wrong-type", "fn «lasts_while»(unit, clock) { unit.hp }", "true or false"),
    ("unused-value", "fn modify_atk(unit, stat) { stat.base «*» 2 }", "stat.set"),
    ("unknown-word", "fn on_remove(unit, removal) { if removal.reason == «\"expird\"» { } }", "`expired`"),
    ("unknown-state", "const EFFECT = #{ states: [\"idle\"] }; fn next_idle(unit, step) { if unit.alive { «\"idel\"» } }", "`idle`"),
    ("unknown-state", "const EFFECT = #{ states: [\"idle\"] }; fn «enter_idel»(unit, step) { }", "`idle`"),
    ("unknown-element", "const EFFECT = #{ params: #{ kind: «\"fier\"» } }; fn on_apply(unit, a) { unit.resistance(this.kind); }", "`fire`"),
    ("unknown-param", "//! Heals {«amout»}.\nconst EFFECT = #{ params: #{ amount: 1 } };", "`amount`"),
    ("reserved-name", "const EFFECT = #{ params: #{ «source»: 1 } };", "already"),
    ("reserved-name", "const EFFECT = #{ state: #{ «\"match\"»: 1 } };", "keyword"),
    ("duplicate-key", "const EFFECT = #{ params: #{ n: 1 }, state: #{ «n»: 1 } };", ""),
    ("similar-tag", "const EFFECT = #{ tags: [«\"debuf\"»] };", "`debuff`"),
    ("idle-clock", "const EFFECT = #{ duration: «#»{ rounds: 2 } };", ""),
    ("idle-clock", "const EFFECT = #{ pulse: «#»{ seconds: 2 } }; fn on_pulse(unit, pulse) { }", ""),
    ("idle-pulse", "const EFFECT = #{ «pulse»: #{ turns: 1 } };", "on_pulse"),
    ("idle-pulse", "fn «on_pulse»(unit, pulse) { }", "turns: 1"),
    ("stuck-timer", "const EFFECT = #{ duration: «#»{ turns: 2 } }; fn on_turn_check(unit, check) { check.deny(); }", ""),
    ("stuck-timer", "const EFFECT = #{ duration: «#»{ turns: 2 } };
        fn on_ctr_will_change(unit, change) { if change.delta > 0 { change.cancel(); } }", ""),
    ("", "const EFFECT = #{ duration: #{ turns: 2 } }; fn on_turn_check(unit, check) { if unit.hp < 5 { check.deny(); } }", ""),
    ("idle-clock", "fn «on_round_ended»(unit, clock) { unit.heal(1); }", "`on_turn_began`"),
    ("", "const LIMIT = 3; fn on_battle_began(unit, clock) { this.end(LIMIT); } fn end(n) { if n > 0 { this.end(n - 1); } }", ""),
    ("", "const EFFECT = #{ params: #{ kind: \"any\" } };
        fn on_will_take_damage(unit, damage) { if this.kind == \"any\" || damage.element == this.kind { damage.cancel(); } }", ""),
];

#[test]
fn mistakes_in_a_hook() {
    let head = "const EFFECT = #{ params: #{ rate: 2 }, state: #{ any: () } };\nfn on_did_take_damage(unit, damage)";
    let case =
        |(code, body, advice): &(&str, &str, &str)| mismatch(code, SCRIPT, &format!("{head} {{ {body} }}"), advice);
    assert_all(IN_A_HOOK.iter().map(case));
}

#[test]
fn mistakes_in_a_script() {
    assert_all(WHOLE.iter().map(|(code, script, advice)| mismatch(code, SCRIPT, script, advice)));
}

#[test]
fn every_mistake_is_reported_at_once_even_inside_a_misspelt_hook() {
    let script = r#"fn on_turn_begn(unit, turn) { unit.hael(1); unit.apply("posion"); turn.amount; }"#;
    let codes: Vec<_> = diagnostics(&pack(&[(SCRIPT, script)])).iter().map(Diagnostic::code).collect();
    assert_eq!(codes, ["unknown-hook", "unknown-method", "unknown-effect", "unknown-property"]);
}

#[test]
fn values_and_calls_that_double_at_each_step_are_still_checked_to_the_end() {
    let doubling = "x = #{ a: x, b: [x, x] };".repeat(100);
    let calls: String = (0..100).map(|n| format!("fn f{n}(x) {{ f{0}([x]); f{0}(#{{ a: x }}); }}", n + 1)).collect();
    let script =
        format!("fn on_apply(unit, a) {{ let x = 1; {doubling} f0(x); unit.hael(1); }} {calls} fn f100(x) {{ }}");
    let codes: Vec<_> = diagnostics(&pack(&[(SCRIPT, &script)])).iter().map(Diagnostic::code).collect();
    assert_eq!(codes, ["unknown-method"]);
}

#[test]
fn an_override_is_checked_against_what_its_script_does_with_it() {
    let script = r#"const EFFECT = #{ params: #{ levels: #{}, immune: [], extra: (), rows: [#{ level: 1 }] } };
        fn modify_known_skills(unit, skills) { for id in this.levels.keys() { skills.add(id); } }
        fn modify_effect_rate(unit, rate) { if rate.effect in this.immune { rate.set(0); } }
        fn on_apply(unit, application) { unit.use_skill(this.extra); }"#;
    for (params, code, word) in [
        ("levels: { blast: 2, meteor: 9 }", "unknown-skill", "meteor"),
        ("immune: [poison, doom]", "unknown-effect", "doom"),
        ("extra: meteor", "unknown-skill", "meteor"),
        ("rows: [{ levle: 3 }]", "bad-param", "levle"),
        ("rows: [{ level: '3' }]", "bad-param", "'3'"),
    ] {
        let units = format!("sage: {{ effects: [{{ effect: case, params: {{ {params} }} }}] }}");
        let found = diagnostics(&pack(&[(SCRIPT, script), ("units/case.yaml", &units)]));
        let found: Vec<_> = found.iter().map(|problem| (problem.code(), problem.span().unwrap().text())).collect();
        assert_eq!(found, [(code, word)]);
    }
}

#[test]
fn mistakes_in_a_formula() {
    let cases = [
        ("unknown-variable", "snipe: { requires: «b».hp < 20 }", "modify_skill"),
        ("wrong-type", "snipe: { effects: [damage: { formula: '«if» a.hp < 5 { 9 }' }] }", "`else`"),
        ("unknown-operator", "snipe: { effects: [damage: { formula: a.atk «/»/ 2 }] }", "floor"),
    ];
    assert_all(cases.iter().map(|(code, text, advice)| mismatch(code, "skills/case.yaml", text, advice)));
}
