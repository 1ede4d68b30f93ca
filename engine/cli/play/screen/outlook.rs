//! A command's preview in words and figures.

use ratatui::prelude::*;
use turnwright::{Battle, Chances, Command, Happening, HpPreview, Preview};

use super::parts::{tone, wrapped};

/// `-44` or `-35..53`.
fn range([low, high]: [i64; 2]) -> String {
    let (least, most) = (low.min(high), low.max(high));
    match () {
        () if least == most => format!("{least:+}"),
        () if most <= 0 => format!("-{}..{}", -most, -least),
        () => format!("{least:+}..{most}"),
    }
}

/// Rounding never makes a thing look certain or impossible, and `~` marks an estimate.
fn percent(preview: &Preview, chance: f64) -> String {
    match chance {
        100.0 => "100%".to_owned(),
        ..1.0 => "<1%".to_owned(),
        _ if chance > 99.0 => ">99%".to_owned(),
        _ => format!("{}{}%", if preview.samples.is_some() { "~" } else { "" }, chance.round()),
    }
}

/// The command's target, else the unit that it affects most.
fn subject<'a>(preview: &'a Preview, command: &'a Command) -> Option<&'a String> {
    let changed = preview.changes.iter().rev().max_by_key(|change| (change.typical.abs(), change.high.abs()));
    let reached = preview.chances.first().map(|chances| &chances.holder);
    command.target.as_ref().or(changed.map(|change| &change.unit)).or(reached)
}

/// The change in HP if it hits, and the chance of that; for a skill that leaves HP alone, the chance of its effect.
pub fn brief(preview: &Preview, command: &Command) -> Vec<Span<'static>> {
    let subject = subject(preview, command);
    let chances = preview.chances.iter().find(|chances| Some(&chances.holder) == subject);
    let change = preview.changes.iter().chain(&preview.unlikely_changes).find(|change| Some(&change.unit) == subject);
    let ends = change.map(|change| chances.and_then(|chances| chances.hp_if_hit).unwrap_or([change.low, change.high]));
    let effect =
        chances.filter(|_| ends.is_none()).and_then(|chances| chances.effects.values().copied().reduce(f64::max));
    let chance = effect.or(chances.map(|chances| chances.hit)).filter(|&chance| 0.0 < chance && chance < 100.0);
    let hp = ends.map(|ends| format!(" {}", range(ends)).fg(if ends[1] < 0 { Color::LightRed } else { Color::Green }));
    hp.into_iter().chain(chance.map(|chance| format!(" {}", percent(preview, chance)).yellow())).collect()
}

/// Nothing if it is all certain, since the typical result then says as much.
fn odds(battle: &Battle, preview: &Preview, chances: &Chances) -> Option<String> {
    let own = [("hit", chances.hit), ("critical", chances.critical), ("knock-out", chances.knock_out)];
    let effects = chances.effects.iter().map(|(effect, &chance)| (battle.rules().effect_name(effect), chance));
    let all = own.into_iter().map(|(name, chance)| (name.to_owned(), chance)).chain(effects);
    let possible: Vec<_> = all.filter(|&(_, chance)| chance > 0.0).collect();
    let parts: Vec<_> = possible.iter().map(|(name, chance)| format!("{name} {}", percent(preview, *chance))).collect();
    let uncertain = possible.iter().any(|&(_, chance)| chance < 100.0);
    uncertain.then(|| format!("{}: {}", battle.holder_name(&chances.holder), parts.join(" · ")))
}

/// The chances, those of the command's subject first, and then the typical result.
pub fn details(battle: &Battle, preview: &Preview, command: &Command, width: usize) -> Vec<Line<'static>> {
    let mut chances: Vec<_> = preview.chances.iter().collect();
    chances.sort_by_key(|chances| Some(&chances.holder) != subject(preview, command));
    let odds = chances.into_iter().filter_map(|chances| odds(battle, preview, chances));
    let risk = |change: &HpPreview| {
        format!("{}: may be {} HP", battle.holder_name(&change.unit), range([change.low, change.high]))
    };
    let odds = odds.chain(preview.unlikely_changes.iter().map(risk));
    let is_news = |kind: &Happening| match kind {
        Happening::Action { reaction, .. } => *reaction,
        // The row shows the cost.
        Happening::PoolChanged { pool, amount, source, unit, .. } => {
            pool == "hp" || *amount > 0.0 || source.as_ref().is_some_and(|source| source != unit)
        }
        Happening::Rolled { .. } | Happening::Cue { .. } => false,
        _ => true,
    };
    let told =
        preview.events.iter().filter(|event| is_news(&event.kind)).filter_map(|event| battle.rules().narrate(event));
    let told = told.flat_map(|line| wrapped(&format!("→ {}", line.text), width, tone(line.tone)));
    odds.flat_map(|line| wrapped(&line, width, Color::Yellow)).chain(told).collect()
}

#[cfg(test)]
mod tests {
    use turnwright::{Packs, Setup};

    use super::*;

    #[test]
    fn a_row_gives_the_damage_of_a_hit_and_the_details_every_chance() {
        let files = [
            ("pack.yaml", "id: duel"),
            (
                "rules.yaml",
                "stats: [mhp, spd]\npools: { hp: { max: mhp } }\ncritical_multiplier: 2\nscheduler: { rounds: { speed: spd } }",
            ),
            ("skills.yaml", "stab: { accuracy: 80, critical: 1, effects: [damage: { formula: 30 }] }"),
            ("units.yaml", "hero: { stats: { mhp: 9 }, skills: [stab] }\nogre: { stats: { mhp: 50 } }"),
            ("encounters.yaml", "den: { teams: { party: [hero], foes: [ogre] } }"),
        ];
        let rules = Packs::new()
            .add_files(files.map(|(path, text)| (path.to_owned(), text.as_bytes().to_vec())))
            .load()
            .unwrap();
        let command = Command::skill("hero", "stab").on("ogre");
        let battle = Battle::new(&rules, &Setup::default()).unwrap();
        let preview = battle.preview(&command).unwrap();
        assert_eq!(Line::from(brief(&preview, &command)).to_string(), " -30..50 80%");
        let said = details(&battle, &preview, &command, 80).remove(0).to_string();
        assert_eq!(said, "Ogre: hit 80% · critical <1% · knock-out <1%");
    }
}
