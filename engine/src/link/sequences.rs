//! Links sequences, once every encounter that they may name has been.

use std::sync::Arc;

use hashbrown::HashMap;
use indexmap::IndexSet;

use super::Linker;
use crate::{
    diagnostic::Diagnostic,
    ids::{EncounterId, Word},
    limits,
    rules::{Encounter, Kind, Lasts, Placement, Sequence},
    spec::{EncounterSpec, IdOr},
    yaml::Node,
};

const OF_A_BATTLE: [&str; 5] = ["teams", "team_pools", "field", "team_effects", "position_effects"];
const OF_A_SEQUENCE: [&str; 2] = ["between", "goes_on_after"];

impl Linker {
    /// Reports the keys that belong to the other kind of encounter.
    pub(super) fn refuse_mixed_keys(&mut self, node: &Node, is_sequence: bool) {
        let (keys, why, help) = match is_sequence {
            true => {
                (&OF_A_BATTLE[..], "cannot go with `sequence`", "give it to the encounters that the sequence lists")
            }
            false => (&OF_A_SEQUENCE[..], "is only for a sequence", "list its battles under `sequence`"),
        };
        for key in keys.iter().filter(|key| node.get(key).is_some_and(|value| !value.is_null())) {
            let problem = Diagnostic::error("bad-sequence", format!("`{key}` {why}"));
            self.problems.push(problem.at(node.key_span(key)).help(help));
        }
    }

    pub(super) fn sequence(&mut self, id: EncounterId, node: &Node) {
        if self.tables.sequence(id).is_none() {
            return;
        }
        // Its mistakes of form were reported when it was first read.
        let spec: EncounterSpec = node.read_lossy(&mut Vec::new()).unwrap_or_default();
        let battles = self.battles(&spec, node.key("sequence"));
        let first = battles.first().and_then(|choices| choices.first());
        let team = first.and_then(|&(first, _)| self.tables.encounters[first].teams.first().copied());
        team.into_iter().for_each(|team| self.check_traveller(team, &battles));
        let sequence = Sequence {
            battles: battles.iter().map(|choices| choices.iter().map(|&(id, _)| id).collect()).collect(),
            between: self.all_held(&spec.between, &Lasts::AsDeclared, node.key("between")),
            goes_on_after: self.outcomes(&spec.goes_on_after, node.key("goes_on_after")),
            team: team.unwrap_or_default(),
        };
        let (teams, units) = self.cast(&sequence);
        if teams.len() > limits::TEAMS {
            let message = format!("the battles of a sequence have at most {} teams between them", limits::TEAMS);
            self.error("too-many", node.key("sequence"), message);
        }
        let encounter = Arc::make_mut(&mut self.tables.encounters[id]);
        (encounter.teams, encounter.units, encounter.sequence) = (teams, units, Some(sequence));
    }

    /// The encounters of each battle, with where each is named.
    fn battles<'n>(&mut self, spec: &EncounterSpec, list: &'n Node) -> Vec<Vec<(EncounterId, &'n Node)>> {
        if list.is_list() && list.items().is_empty() {
            self.error("bad-sequence", list, "a sequence needs a battle");
        } else if list.items().len() > limits::BATTLES {
            self.error("too-many", list, format!("a sequence has at most {} battles", limits::BATTLES));
        }
        let mut battles = Vec::new();
        for (battle, node) in spec.sequence.iter().flatten().zip(list.items()).take(limits::BATTLES) {
            let (names, node) = match battle {
                IdOr::Id(name) => (std::slice::from_ref(name), node),
                IdOr::Full(draw) => (&draw.one_of[..], node.key("one_of")),
            };
            if names.is_empty() {
                self.error("bad-sequence", node, "`one_of` needs an encounter");
            }
            let named = names.iter().enumerate().map(|(index, name)| (name, node.index(index)));
            battles.push(named.filter_map(|(name, at)| Some((self.single_battle(name, at)?, at))).collect());
        }
        battles
    }

    fn single_battle(&mut self, name: &str, node: &Node) -> Option<EncounterId> {
        let id = self.id(name, node)?;
        if self.tables.sequence(id).is_some() {
            let problem = Diagnostic::error("bad-sequence", format!("`{name}` is itself a sequence"));
            self.problems.push(problem.at(node.span()).help("list its battles here instead"));
            return None;
        }
        Some(id)
    }

    fn outcomes(&mut self, names: &[String], list: &Node) -> Vec<Word> {
        for (index, name) in names.iter().enumerate() {
            if self.tables.words.index(Kind::Outcome, name).is_none() {
                self.report_unknown(Kind::Outcome, name, list.index(index).span());
            }
        }
        names.iter().filter_map(|name| self.tables.words.find(name)).collect()
    }

    /// Every battle must have a place for the team that travels.
    fn check_traveller(&mut self, team: Word, battles: &[Vec<(EncounterId, &Node)>]) {
        let (tables, name) = (&self.tables, self.tables.words.text(team));
        let own =
            |encounter: &Encounter| encounter.units.iter().filter(|unit| encounter.teams[unit.team] == team).count();
        let largest = battles[0].iter().map(|&(id, _)| own(&tables.encounters[id])).max().unwrap_or(0);
        for (place, choices) in battles.iter().enumerate() {
            for &(id, node) in choices {
                let encounter = &tables.encounters[id];
                let id = tables.words.text(encounter.id);
                let problem = match encounter.teams.iter().position(|&other| other == team) {
                    None => Diagnostic::error("unknown-team", format!("`{id}` has no team `{name}`, which travels"))
                        .help("give it that team, with any line-up; the travellers take its place"),
                    Some(1..) if place == 0 => {
                        Diagnostic::error("bad-sequence", format!("the first team of `{id}` is not `{name}`"))
                            .help("the first team of the first battle travels, whichever is drawn")
                    }
                    _ if encounter.units.len() - own(encounter) + largest > limits::UNITS => Diagnostic::error(
                        "too-many",
                        format!("with the travellers, `{id}` has more than {} units", limits::UNITS),
                    ),
                    _ => continue,
                };
                self.problems.push(problem.at(node.span()));
            }
        }
    }

    /// The teams of all its battles, and the fewest units that account for any one's line-up. Only travellers are told
    /// apart by their own names.
    fn cast(&self, sequence: &Sequence) -> (Vec<Word>, Vec<Placement>) {
        let (mut teams, mut units, mut listed) = (IndexSet::new(), Vec::new(), HashMap::new());
        for (place, choices) in sequence.battles.iter().enumerate() {
            for encounter in choices.iter().map(|&id| &self.tables.encounters[id]) {
                teams.extend(encounter.teams.iter().copied());
                let mut seen = HashMap::new();
                for unit in &encounter.units {
                    let team = encounter.teams[unit.team];
                    if team == sequence.team && place > 0 {
                        continue;
                    }
                    let own = unit.own.as_ref().filter(|_| team == sequence.team);
                    let key = (team, unit.template, own.and_then(|own| own.name.as_deref()));
                    let (seen, listed) = (seen.entry(key).or_insert(0), listed.entry(key).or_insert(0));
                    *seen += 1;
                    if *seen > *listed {
                        *listed = *seen;
                        units.push(Placement { team: teams.insert_full(team).0.into(), own: own.cloned(), ..*unit });
                    }
                }
            }
        }
        units.sort_by_key(|unit| unit.team);
        (teams.into_iter().collect(), units)
    }
}
