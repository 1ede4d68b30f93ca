//! `turnwright worth`: how often a good player uses each skill, and what the win rate loses without it or an item.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
};

use serde::Serialize;
use serde_json::json;
use turnwright::{Ai, Battle, Comparison, Effort, Estimate, Happening, PairedTotals, Rules, Setup, Status};

use super::{
    batches::is_interrupted,
    html, outcomes,
    tables::{parts, table},
    trials::{Formats, Report, Trials},
};
use crate::{Grade, packs::PackArgs, terminal};

/// A skill with fewer uses a battle is dead, unless its loss costs more points than this, or time.
const DEAD_USES: f64 = 0.05;
const DEAD_POINTS: f64 = 2.0;
/// One with a larger percentage of the team's actions is dominant, and so is anything whose loss surely costs this many points.
const DOMINANT_SHARE: f64 = 50.0;
const DOMINANT_POINTS: f64 = 25.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    trials: Trials,
    /// The team whose skills and items are weighed. It searches, unless --ai says otherwise [default: the first]
    #[arg(long, value_name = "ID")]
    team: Option<String>,
    #[command(flatten)]
    formats: Formats,
}

#[derive(Serialize)]
struct Worth {
    kind: &'static str,
    id: String,
    name: String,
    /// A skill's, in one battle.
    uses: Option<f64>,
    /// Of the team's actions.
    share_percent: Option<f64>,
    /// What changes without it.
    win_points: Option<Estimate>,
    turns: Estimate,
    verdict: Option<&'static str>,
}

impl Worth {
    fn judged(self) -> Self {
        let surely_lost = self.win_points.map_or(0.0, |points| -points.high);
        let is_missed = self.win_points.is_some_and(|points| points.value < -DEAD_POINTS) || self.turns.low > 0.0;
        let verdict = if surely_lost > DOMINANT_POINTS || self.share_percent > Some(DOMINANT_SHARE) {
            Some("dominant")
        } else if self.win_points.is_some_and(|points| points.low > 0.0) {
            Some("misplayed")
        } else {
            self.uses.filter(|&uses| uses < DEAD_USES && !is_missed).map(|_| "dead")
        };
        Self { verdict, ..self }
    }
}

/// The team's own actions, by skill. A simulation's figures count every team's together.
fn count_uses(rules: &Rules, setup: &Setup, team: &str, seeds: Range<u64>) -> BTreeMap<String, u64> {
    let mut uses = BTreeMap::new();
    for mut battle in seeds.filter_map(|seed| Battle::new(rules, &Setup { seed, ..setup.clone() }).ok()) {
        let (mut members, mut is_going) = (HashSet::new(), true);
        while is_going {
            is_going = battle.advance() == Status::Running || battle.next_battle().is_ok();
            for event in battle.take_events() {
                match event.kind {
                    Happening::Joined { unit, team: joined, .. } if joined == team => _ = members.insert(unit),
                    Happening::Joined { unit, .. } => _ = members.remove(&unit),
                    Happening::Action { unit, skill, reaction: false, .. } if members.contains(&unit) => {
                        *uses.entry(skill).or_default() += 1;
                    }
                    _ => {}
                }
            }
        }
    }
    uses
}

pub fn run(args: &Args) -> anyhow::Result<Grade> {
    let (page, rules, trials) = (args.formats.page()?, args.packs.load()?, &args.trials);
    let first = rules.teams(trials.encounter.as_deref()).first().map(|team| team.to_string());
    let team = &args.team.clone().or(first).unwrap_or_default();
    let mut setup = Setup { encounter: trials.encounter.clone(), ai: trials.ai.by_team(), ..Default::default() };
    let ai = *setup.ai.entry(team.clone()).or_insert(Ai::Search(Effort::Normal));
    let (whole, start) = (trials.played_by(trials.simulation(&rules)?, team, ai)?, Battle::new(&rules, &setup)?);

    let (mut skills, mut items) = (Vec::new(), Vec::new());
    for unit in start.view().units.into_iter().filter(|unit| unit.team == *team) {
        skills.extend(start.commands(&unit.id)?.into_iter().map(|entry| entry.skill));
        items.extend(unit.equipment);
    }
    let [skills, items] = [skills, items].map(indexmap::IndexSet::<String>::from_iter);
    let batches = trials.batches(whole.searches(), 2 + skills.len() + items.len())?;
    let found = batches.statistics(&whole);
    let add = |all: &mut BTreeMap<_, u64>, more: BTreeMap<_, _>| {
        more.into_iter().for_each(|(id, uses)| *all.entry(id).or_default() += uses)
    };
    let uses = batches.sum(|seeds| count_uses(&rules, &setup, team, seeds), add);
    let actions = uses.values().sum::<u64>().max(1) as f64;

    let mut worths = Vec::new();
    let things = skills.into_iter().map(|id| ("skill", id)).chain(items.into_iter().map(|id| ("item", id)));
    for (kind, id) in things.take_while(|_| !is_interrupted()) {
        let (after, name, used) = match kind {
            "skill" => (
                whole.without_skill(team, &id)?,
                rules.skill_name(&id),
                Some(uses.get(&id).copied().unwrap_or(0) as f64),
            ),
            _ => (whole.without_item(team, &id)?, rules.item_name(&id), None),
        };
        let comparison = Comparison { before: whole.clone(), after };
        let difference = comparison.report(&batches.sum(|seeds| comparison.run(seeds), PairedTotals::merge));
        let win_points = difference.clear_points.or(difference.win_points.get(team).copied().flatten());
        let (uses, share_percent) =
            (used.map(|used| used / found.battles.max(1) as f64), used.map(|used| 100.0 * used / actions));
        worths.push(
            Worth { kind, id, name, uses, share_percent, win_points, turns: difference.turns, verdict: None }.judged(),
        );
    }
    drop(batches);
    worths.sort_by(|one, other| {
        parts(one.win_points)[0].partial_cmp(&parts(other.win_points)[0]).unwrap_or(std::cmp::Ordering::Equal)
    });

    let row = |worth: &Worth| {
        let [change, low, high] = parts(worth.win_points);
        json!([worth.name, worth.uses, worth.share_percent, change, low, high, worth.turns.value, worth.verdict])
    };
    let headings = ["without", "uses", "of actions %", "win change", "95% low", "95% high", "turns change", "verdict"];
    let rate = outcomes::rate_of(&found, team);
    let report = Report {
        subject: found.encounter.clone(),
        summary: format!(
            "{team} win {:.1}% of {}; {}",
            parts(rate)[0].unwrap_or(0.0),
            terminal::counted(found.battles as usize, outcomes::noun(&found)),
            outcomes::players(&found)
        ),
        notes: vec![format!("From seed {}, which each version plays too.", trials.seed)],
        json: json!({ "encounter": found.encounter, "team": team, "ai": found.ai, "battles": found.battles, "win_percent": rate, "worth": worths }),
        tables: vec![table("Worth", &headings, worths.iter().map(row)).in_full()],
        in_terminal: usize::MAX,
        charts: vec![html::change_bars(
            "Change in win rate without it",
            worths.iter().map(|worth| (worth.name.clone(), worth.win_points)),
        )],
    };
    let is_whole = args.formats.write(page, &rules, &report)?;
    terminal::print_diagnostics(found.first_fault.as_slice());
    Ok((is_whole && found.first_fault.is_none()).into())
}
