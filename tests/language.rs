//! A script means what it reads as. Each case runs in a hook, in Rhai and then from its trace.

use serde_json::{Value, json};
use turnwright::{Battle, Happening, Packs, Setup, Status};

const HEAD: &str = r#"const EFFECT = #{
    params: #{ half: 0.5, two: 2.0, table: #{ fire: 2.0 }, sizes: [1.0, 2.5] },
    state: #{ list: [3, 1, 2], map: #{}, deep: #{ rows: [[1]] }, units: [], mode: "calm" },
};
const SIZES = #{ small: 1 };
const LARGE = SIZES["large"] ?? 9;
fn on_did_take_damage(unit, damage) { this.mode = "hurt"; this.units = []; }
fn on_hp_did_change(unit, change) { this.units = []; }"#;

/// What `code` comes to, or its fault.
fn outcome(code: &str) -> Result<Value, String> {
    let script = format!("{HEAD}\nfn on_battle_began(unit, clock) {{ cue(\"result\", {{ {code} }}); end_battle(); }}");
    let files = [
        ("pack.yaml", "id: language"),
        ("rules.yaml", "stats: [mhp, atk, spd]\npools: { hp: { max: mhp } }\nscheduler: { rounds: { speed: spd } }"),
        ("elements.yaml", "elements: [fire]"),
        (
            "units.yaml",
            "hero: { stats: { mhp: 100, atk: 10 }, resistances: { fire: 2.0 }, effects: [case] }\n\
             orc: { stats: { mhp: 100 }, pools: { hp: 95 } }\nrat: { stats: { mhp: 10 }, pools: { hp: 7 } }",
        ),
        ("encounters.yaml", "fight: { teams: { left: [hero], right: [orc, rat] } }"),
        ("effects/case.rhai", &script),
    ];
    let packs = Packs::new().add_files(files.map(|(path, text)| (path.into(), text.into())));
    let rules = packs.load().unwrap_or_else(|problems| panic!("{problems}"));
    let run = |interpret_only| {
        let mut battle = Battle::new(&rules, &Setup { interpret_only, ..Default::default() }).unwrap();
        while battle.advance() == Status::Running {}
        let result = battle.take_events().into_iter().find_map(|event| match event.kind {
            Happening::Cue { data, .. } => Some(Ok(data)),
            Happening::Fault { message, .. } => Some(Err(message)),
            _ => None,
        });
        result.unwrap()
    };
    let plain = run(true);
    assert_eq!([run(false), run(false)], [plain.clone(), plain.clone()], "{code}");
    plain
}

fn assert_all(cases: &[(&str, Value)]) {
    for (code, right) in cases {
        assert_eq!(outcome(code).as_ref(), Ok(right), "{code}");
    }
}

#[test]
fn switch_agrees_with_equals() {
    assert_all(&[
        ("switch unit.resistance(\"fire\") { 0.5 => 1, 2.0 => 2, _ => 3 }", json!(2)),
        ("switch unit.atk * this.half { 5 => 1, _ => 2 }", json!(1)),
        ("switch this.table.fire { 2 => 1, _ => 2 }", json!(1)),
        ("switch 0.1 + 0.2 { 0.3 => 1, _ => 2 }", json!(1)),
        ("switch 0.3 - 0.1 - 0.2 { 0 => 1, _ => 2 }", json!(1)),
        ("switch unit.hp * 0.57 { 0..57 => 1, 57..60 => 2, _ => 3 }", json!(2)),
        ("switch 2.5 { 2 => 1, 0..3 => 2, _ => 3 }", json!(2)),
    ]);
}

#[test]
fn arithmetic_is_as_on_paper() {
    assert_all(&[
        ("(unit.hp * 0.57) % 3 == 0", json!(true)),
        ("[0.3 % 0.1, 0.9 % 0.3, 7.5 % 2, -7 % 3]", json!([0, 0, 1.5, -1])),
        ("0.5 ** 40 * 2 ** 40", json!(1)),
        ("sign(0.3 - 0.1 - 0.2)", json!(0)),
        ("1e9 * 1e9 * 1e9 / 1e26", json!(10)),
        ("floor(1e30) / 1e29", json!(10)),
        ("(2147483647 * 1103515245 + 12345) % 2147483648", json!(1_043_980_748)),
        ("`${this.two} ${0.1 + 0.2} ${[2.0, 1.1 * 3]}`", json!("2 0.3 [2, 3.3]")),
        ("[type_of(2), 2.5.type_of(), type_of(0..1.5)]", json!(["number", "number", "range"])),
    ]);
}

#[test]
fn ranges_and_indexes_take_any_number() {
    assert_all(&[
        ("[2.5 in 0..3, 3 in 0..2.5, 0.1 + 0.2 in 0..0.3, 0.1 + 0.2 in 0..=0.3]", json!([true, false, false, true])),
        ("let all = []; for n in 0..unit.atk / 4 { all.push(n); } all", json!([0, 1, 2])),
        ("let all = []; for n in range(1, 0, -0.25) { all.push(n); } all", json!([1, 0.75, 0.5, 0.25])),
        ("let count = 0; for _n in range(0, 0.9, 0.3) { count += 1; } count", json!(3)),
        ("[this.list[this.two], this.list[unit.atk * 0.1], this.list.get(this.sizes[0])]", json!([2, 1, 1])),
        ("[2 in [2.0], [0.1 + 0.2].contains(0.3), this.sizes.index_of(1)]", json!([true, true, 0])),
        ("let all = [2, this.two, 4 * 0.5, 3]; all.dedup(); all", json!([2, 3])),
    ]);
}

#[test]
fn sorting_agrees_with_less_than() {
    assert_all(&[
        ("let foes = unit.foes; foes.sort(|a, b| a.hp / a.mhp - b.hp / b.mhp); foes", json!(["rat", "orc"])),
        ("[[2.5, 1, 2].order(), [2.5, 1, 3].order_desc()]", json!([[1, 2, 2.5], [3, 2.5, 1]])),
        ("[0.3, 0.1, 0.2].order_by(|a, b| b - a)", json!([0.3, 0.2, 0.1])),
        ("[[0.1 + 0.2, 1], [0.3, 2], [0, 3]].order(|a, b| a[0] - b[0]).map(|row| row[1])", json!([3, 1, 2])),
        ("[3, 1, 2].order(|a, b| a < b)", json!([1, 2, 3])),
    ]);
}

#[test]
fn a_read_never_writes() {
    assert_all(&[
        ("battle.units.len()", json!(3)),
        ("battle.units.filter(|other| other.rank == 1).len()", json!(2)),
        ("unit.atk.to_string() + unit.id.to_upper()", json!("10HERO")),
        ("[this.sizes.len(), this.table.keys(), unit.foes.pop(), unit.foes.len()]", json!([2, ["fire"], "rat", 2])),
        // Each hit empties the list that is being read.
        ("this.units = [unit]; this.units.map(|other| other.damage(1)); this.units", json!([])),
        ("this.units = [unit]; this.units[0].hp -= 1; [this.units, unit.hp]", json!([[], 99])),
        ("battle.units[1].hp -= 5; battle.units[1].hp", json!(90)),
    ]);
}

#[test]
fn an_assignment_always_happens() {
    assert_all(&[
        ("if this.mode == \"calm\" { unit.damage(1); this.mode = \"calm\"; } this.mode", json!("calm")),
        ("let before = this.mode; unit.damage(1); this[\"mode\"] = before; this.mode", json!("calm")),
        ("this.list.sort(); this.list.push(4); this.list[0] += 9; this.list", json!([10, 2, 3, 4])),
        ("[this.list.shift(), this.list]", json!([3, [1, 2]])),
        ("this.deep.rows[0].push(2); this.deep.rows[0][0] = 5; this.deep", json!({ "rows": [[5, 2]] })),
        ("this[\"deep\"][\"rows\"][0][0] = 7; this.deep.rows", json!([[7]])),
        ("unit.effect(\"case\").list.clear(); this.list", json!([])),
        ("this.mode.make_upper(); this.mode", json!("CALM")),
    ]);
}

#[test]
fn a_missing_key_is_nothing_where_the_script_is_ready_for_it() {
    assert_all(&[
        ("this.map[unit.id] = (this.map[unit.id] ?? 0) + 5; this.map", json!({ "hero": 5 })),
        ("[this.map.count ?? 0, this.map[unit.id] == (), () != this.map[unit.id], LARGE]", json!([0, true, false, 9])),
        ("[this.map[unit.id]?.len(), this.deep[unit.id]?[0] ?? 4, this.deep.rows[0][0] ?? 4]", json!([null, 4, 1])),
        ("let found = this.map[unit.id]; if found == () { 1 } else { 2 }", json!(1)),
        ("[unit.foes[5] ?? unit, unit.foes[-1]?.hp, this.list?.len ?? 0]", json!(["hero", 7, 3])),
        ("[unit.foes[5]?.hp > 0, unit.foes[1]?.hp >= 7]", json!([false, true])),
    ]);
}

#[test]
fn what_has_no_right_answer_is_a_fault() {
    for (code, cause) in [
        ("this.map[unit.id] > 5", "no key `hero`"),
        ("this.list[unit.atk / 4]", "whole number"),
        ("this.list.get(unit.atk / 4)", "whole number"),
        ("this.list.set(3, 0);", "out of bounds"),
        ("[1, \"a\"].order()", "comparator"),
        ("this.time_left < 2", "nothing"),
        ("let best = (); unit.hp > best", "nothing"),
        ("[1, \"2\"].filter(|level| level <= unit.atk)", "no number"),
        ("this.list.dedup(|a, b| a / (b - b) > 0);", "division by zero"),
    ] {
        let fault = outcome(code).expect_err(code);
        assert!(fault.contains(cause), "{code}: {fault}");
    }
}
