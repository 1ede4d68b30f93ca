//! Links encounters.

use std::sync::Arc;

use super::{Linker, mentions::is_slip, skills::own_name};
use crate::{
    diagnostic::Diagnostic,
    ids::{Holder, PoolId, TeamId},
    limits,
    rules::{Encounter, Lasts, Overrides, Placement, PoolMax},
    spec::{EncounterSpec, IdOr, PlacementSpec},
    yaml::Node,
};

impl Linker {
    fn placement(&mut self, team: TeamId, spec: &IdOr<PlacementSpec>, node: &Node) -> Option<Placement> {
        let spec = match spec {
            IdOr::Id(kind) => return Some(Placement { team, template: self.id(kind, node)?, ..Default::default() }),
            IdOr::Full(spec) => spec,
        };
        let own = Overrides {
            name: spec.name.clone(),
            stats: self.stat_values(&spec.stats, node.key("stats")),
            skills: spec.skills.as_ref().map(|names| self.ids(names, node.key("skills"))),
            pools: self.starting_pools(&spec.pools, node.key("pools")),
            equipment: spec.equipment.as_ref().map(|names| self.ids(names, node.key("equipment"))),
            effects: self.all_held(&spec.effects, &Lasts::AsDeclared, node.key("effects")),
        };
        Some(Placement {
            team,
            template: self.id(&spec.unit, node.key("unit"))?,
            own: Some(own.into()),
            reserve: spec.reserve,
        })
    }

    fn team_pools(&mut self, spec: &EncounterSpec, node: &Node) -> Vec<(TeamId, PoolId, i64)> {
        let mut starts = Vec::new();
        for (team, pools) in &spec.team_pools {
            let (at, team) = (node.key(team), self.team(spec, team, node.key(team)));
            for (pool, start) in self.keyed::<PoolId, _>(pools, at) {
                let name = self.tables.text(self.tables.pool(pool).id);
                if !pool.is_teams() {
                    let problem = Diagnostic::error("unknown-pool", format!("`{name}` is each unit's own pool"));
                    self.problems.push(problem.at(at.key_span(&name)).help("give it `holder: team` in rules.yaml"));
                }
                if let PoolMax::Fixed(max) = self.tables.pool(pool).max
                    && start > max
                {
                    let problem = Diagnostic::warning("out-of-range", format!("`{name}` holds at most {max}"));
                    self.problems.push(problem.at(at.key(&name).span()));
                }
                starts.push((team, pool, start));
            }
        }
        starts
    }

    pub(super) fn encounter(&mut self, id: &str, node: &Node) {
        let spec: EncounterSpec = self.read(node);
        let (mut teams, mut units, mut effects) = (Vec::new(), Vec::new(), Vec::new());
        for (team, members) in &spec.teams {
            self.check_id(team, || node.key("teams").key_span(team));
            let placed = members.iter().zip(node.key("teams").key(team).items());
            units.extend(placed.filter_map(|(member, at)| self.placement(teams.len().into(), member, at)));

            if !members.is_empty() && members.iter().all(|member| matches!(member, IdOr::Full(spec) if spec.reserve)) {
                let problem =
                    Diagnostic::warning("empty-team", format!("all of `{team}` are in reserve, so it loses at once"));
                self.problems.push(problem.at(node.key("teams").key_span(team)));
            }
            teams.push(self.tables.words.intern(team));
        }
        let field = self.all_held(&spec.field, &Lasts::AsDeclared, node.key("field"));
        effects.extend(field.into_iter().map(|apply| (Holder::Field, apply)));
        for (team, specs) in &spec.team_effects {
            let at = node.key("team_effects").key(team);
            let holder = Holder::Team(self.team(&spec, team, at));
            effects.extend(self.all_held(specs, &Lasts::AsDeclared, at).into_iter().map(|apply| (holder, apply)));
        }
        for (index, position) in spec.position_effects.iter().enumerate() {
            let at = node.key("position_effects").index(index);
            let rank = self.within(position.rank.into(), 1.0, self.tables.team_size.into(), at.key("rank")) as u16;
            let holder = Holder::Position(self.team(&spec, &position.team, at.key("team")), rank);
            let held = self.all_held(&position.effects, &Lasts::AsDeclared, at.key("effects"));
            effects.extend(held.into_iter().map(|apply| (holder, apply)));
        }
        let is_sequence = node.get("sequence").is_some_and(|battles| !battles.is_null());
        self.refuse_mixed_keys(node, is_sequence);
        if !is_sequence && (spec.teams.is_empty() || spec.teams.values().any(Vec::is_empty)) {
            self.error("empty-team", node.key("teams"), "an encounter needs teams, and each team a unit");
        }
        let (id, name, team_pools) = (
            self.tables.words.intern(id),
            own_name(spec.name.clone(), id),
            self.team_pools(&spec, node.key("team_pools")),
        );
        // It is filled in once every encounter is linked.
        let sequence = is_sequence.then(Default::default);
        let encounter = Encounter { id, name, data: spec.data, teams, units, team_pools, effects, sequence };
        self.add_encounter(encounter, node.key("teams"));
    }

    pub fn add_encounter(&mut self, encounter: Encounter, node: &Node) {
        let size = |team| encounter.units.iter().filter(|unit| unit.team.0 as usize == team && !unit.reserve).count();
        if encounter.teams.len() > limits::TEAMS || encounter.units.len() > limits::UNITS {
            self.error(
                "too-many",
                node,
                format!("a battle holds at most {} teams and {} units", limits::TEAMS, limits::UNITS),
            );
        } else if (0..encounter.teams.len()).any(|team| size(team) > self.tables.team_size.into()) {
            self.error("too-many", node, format!("a team has more units than `team_size`, {}", self.tables.team_size));
        }
        self.check_team_names(&encounter, node);
        self.tables.encounters.push(Arc::new(encounter));
    }

    /// A misspelt team is one more team, and fights both the others.
    fn check_team_names(&mut self, encounter: &Encounter, node: &Node) {
        let names: Vec<_> =
            encounter.teams.iter().take(limits::TEAMS).map(|&team| self.tables.words.text(team)).collect();
        for (index, name) in names.iter().enumerate() {
            // `side_a` and `side_b` are meant to differ in one letter.
            let is_twin = |other: &&&str| is_slip(name, other) && strsim::hamming(name, other) != Ok(1);
            let Some(twin) = names[..index].iter().find(is_twin) else { continue };
            let in_scenario =
                node.entries().find_map(|(_, unit)| unit.get("team").filter(|team| team.as_str() == Some(name)));
            let problem = Diagnostic::warning("similar-name", format!("`{name}` and `{twin}` are two teams"));
            let at = in_scenario.map_or_else(|| node.key_span(name), Node::span);
            self.problems.push(problem.at(at).help("if they are one, spell them alike"));
        }
    }

    fn team(&mut self, spec: &EncounterSpec, name: &str, node: &Node) -> TeamId {
        spec.teams.get_index_of(name).map(TeamId::from).unwrap_or_else(|| {
            let problem = Diagnostic::error("unknown-team", format!("this encounter has no team `{name}`"));
            self.problems.push(problem.at(node.span()).suggest(name, spec.teams.keys()));
            TeamId(0)
        })
    }
}
