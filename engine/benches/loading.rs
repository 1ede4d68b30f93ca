//! Times the whole program checking the gallery and generated packs: `cargo bench --bench loading`.

use std::{
    fmt::Write,
    fs,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

const RUNS: usize = 5;

fn script(number: usize) -> String {
    let earlier = number / 2;
    format!(
        r#"//! Deals {{amount}} each turn, and spreads to the weakest ally.
const EFFECT = #{{ tags: ["debuff"], duration: #{{ turns: 3 }}, params: #{{ amount: {number} }}, state: #{{ dealt: 0 }} }};

fn on_turn_began(unit, turn) {{
    this.dealt += unit.damage(this.amount, #{{ element: "fire" }});
    let others = unit.allies.filter(|ally| ally != unit && !ally.has("effect_{number}"));
    if chance("spread", 25) {{ lowest(others, "hp")?.apply("effect_{earlier}", #{{ turns: 2 }}); }}
}}

fn modify_def(unit, stat) {{
    if this.dealt > unit.mhp / 4 {{ stat.mult(0.9); }}
}}
"#
    )
}

/// A pack with five skills for each effect. No two scripts or formulas are the same.
fn generate(folder: &Path, effects: usize) -> std::io::Result<()> {
    fs::create_dir(folder.join("effects"))?;
    (0..effects)
        .try_for_each(|number| fs::write(folder.join(format!("effects/effect_{number}.rhai")), script(number)))?;
    let skills = (0..5 * effects).fold(String::new(), |mut skills, number| {
        let damage = format!("damage: {{ formula: \"a.atk * 4 - b.def + {number}\", element: fire, variance: 0.2 }}");
        let apply = format!("apply: {{ effect: effect_{}, turns: 2, chance: 50 }}", number / 5);
        _ = writeln!(skills, "skill_{number}:\n  scope: one_foe\n  effects:\n    - {damage}\n    - {apply}");
        skills
    });
    let files = [
        ("pack.yaml", "id: generated"),
        ("rules.yaml", "stats: [mhp, atk, def, spd]\npools: { hp: { max: mhp } }\nscheduler: { ctr: { speed: spd } }"),
        ("elements.yaml", "elements: [fire]"),
        ("skills.yaml", &skills),
    ];
    files.into_iter().try_for_each(|(path, text)| fs::write(folder.join(path), text))
}

/// A bestiary in CSV, as Excel saves it. No two formulas are the same.
fn generate_table(folder: &Path, rows: usize) -> std::io::Result<()> {
    generate(folder, 1)?;
    let mut table = "\u{feff}ID,Name,MHP,ATK,DEF,SPD,Fire,Skills,data.sprite\r\n".to_owned();
    for number in 0..rows {
        let stats = format!("{number} + 10 * a.def,{},{},{}", number % 90, number % 40, 1 + number % 20);
        _ = write!(table, "unit_{number},Unit {number},{stats},50%,\"skill_0, skill_1\",unit_{number}.png\r\n");
    }
    fs::write(folder.join("units.csv"), table)
}

fn time(command: &str, pack: &Path) -> std::io::Result<Duration> {
    let start = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_turnwright")).arg(command).arg(pack).output()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    Ok(start.elapsed())
}

fn report(command: &str, pack: &Path, name: &str) -> std::io::Result<()> {
    let mut times = (0..RUNS).map(|_| time(command, pack)).collect::<Result<Vec<_>, _>>()?;
    times.sort();
    println!("{command:<5} {name:<28} {:>5} ms, the median of {RUNS}", times[RUNS / 2].as_millis());
    Ok(())
}

fn main() -> std::io::Result<()> {
    let gallery = Path::new(env!("CARGO_MANIFEST_DIR")).join("content/gallery");
    report("check", &gallery, "gallery")?;
    report("test", &gallery, "gallery")?;
    for effects in [1_000, 10_000] {
        let folder = tempfile::tempdir()?;
        generate(folder.path(), effects)?;
        report("check", folder.path(), &format!("{effects} effects, {} skills", 5 * effects))?;
    }
    for rows in [1_000, 10_000] {
        let folder = tempfile::tempdir()?;
        generate_table(folder.path(), rows)?;
        report("check", folder.path(), &format!("{rows} units in CSV"))?;
    }
    Ok(())
}
