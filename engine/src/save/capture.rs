//! Writing a battle down.

use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use super::{Member, format::*, journey::SavedJourney};
use crate::{
    battle::{Condition, Course, Hold, Horizon, Instance, Plan, RealTime, Role, State},
    ids::*,
    log::LogLevel,
    rules::Rules,
    rules::{Apply, Lasts, Overrides, RuleTables, Variables},
    spec::Ties,
};

pub struct Writer<'a> {
    pub rules: &'a RuleTables,
    pub state: &'a State,
    /// Each unit's id, or none if it is not being written.
    pub units: Vec<Option<String>>,
    /// Otherwise only a party is written, and neither units nor instances have numbers.
    pub whole_battle: bool,
}

/// Everything that the rules bind to a unit as it is equipped now.
pub fn grants<'r>(rules: &'r RuleTables, state: &State, unit: UnitId) -> Vec<(Granter, Role, &'r Apply)> {
    let (unit, mut grants) = (&state.units[unit], Vec::new());
    let template = &rules.templates[unit.template];
    for item in unit.worn.iter().map(|&item| &rules.items[item]) {
        grants.extend(item.grants.iter().map(|grant| (Granter::Item(rules.text(item.id)), Role::Status, grant)));
    }
    grants.extend(template.effects.iter().map(|grant| (Granter::Passive, Role::Status, grant)));
    grants.extend(template.ai_script.iter().map(|grant| (Granter::Ai, Role::Ai, grant)));
    let own = unit.own.as_ref().and_then(|own| own.skills.clone());
    let is_sure = |place: &usize| template.skill_tests.iter().all(|(tested, _)| tested != place);
    for skill in
        own.unwrap_or_else(|| (0..template.skills.len()).filter(is_sure).map(|place| template.skills[place]).collect())
    {
        let by = || Granter::Skill(rules.text(rules.skills[skill].id));
        grants.extend(rules.skills[skill].script.iter().map(|grant| (by(), Role::Skill(skill), grant)));
    }
    grants.retain(|(.., grant)| matches!(grant.lasts, Lasts::Worn(_) | Lasts::Innate));
    grants
}

/// The grants of `effect` that could be behind a bound condition of a unit of this kind.
pub fn grants_behind<'r>(
    rules: &'r RuleTables,
    template: TemplateId,
    (effect, role): (EffectId, Role),
    hold: &Hold,
) -> impl Iterator<Item = &'r Apply> + use<'r> {
    let grants = match (role, hold) {
        (_, Hold::Worn(item)) => &rules.items[*item].grants[..],
        (Role::Status | Role::Remnant, _) => &rules.templates[template].effects[..],
        (Role::Ai, _) => rules.templates[template].ai_script.as_slice(),
        (Role::Skill(skill), _) => rules.skills[skill].script.as_slice(),
    };
    grants.iter().filter(move |grant| grant.effect == effect && matches!(grant.lasts, Lasts::Worn(_) | Lasts::Innate))
}

impl Saved {
    pub fn of(rules: &Rules, state: &State, log: LogLevel) -> Self {
        let (content, rules) = (ContentStamp::of(rules), &*rules.0);
        let key = |unit: UnitId| state.key(rules, unit);
        let writer = Writer { rules, state, units: state.unit_ids().map(key).map(Some).collect(), whole_battle: true };
        let mut live: Vec<_> = state.instances.iter().filter(|instance| instance.live).collect();
        live.sort_unstable_by_key(|instance| instance.serial);
        let (dice, RealTime { unspent, progress, scale, paused }) = (json!(state.dice.0), state.real_time);
        let (&State { time, aged, idle_since, round_open, .. }, Course { turns, round, .. }) = (state, *state.course);
        let unwritten = live.iter().copied().chain(&state.survivors).filter(|instance| instance.state.is_empty());
        let unwritten: IndexSet<_> = unwritten.map(|instance| instance.effect).collect();
        let unwritten = unwritten.into_iter().map(|id| (writer.effect(id), writer.defaults(&rules.effects[id].state)));
        let granted =
            |extra| state.granted_turns.iter().filter(|turn| turn.1 == extra).map(|turn| key(turn.0)).collect();
        let team = |id: TeamId| SavedTeam {
            id: rules.text(state.teams[id].id),
            hosted: state.teams[id].hosted,
            pools: writer.stock(id),
        };
        Self {
            unwritten_state: unwritten.filter(|(_, state)| !state.is_empty()).collect(),
            unset_inputs: writer.defaults(&rules.inputs),
            content,
            encounter: rules.text(rules.encounters[state.encounter].id),
            ai: state.ais.iter().flat_map(|ais| ais.iter()).map(|&(team, ai)| (rules.text(team), ai)).collect(),
            sequence: state.journey.map(|journey| SavedJourney::of(rules, journey)),
            scheduler: rules.scheduler.kind,
            log,
            phase: state.phase,
            outcome: state.course.verdict.map(|verdict| verdict.outcome(rules, state)),
            dice: ["state", "increment"].map(|part| dice[part].to_string()),
            tie_seed: state.tie_seed.filter(|_| rules.scheduler.ties == Ties::Random).map(|seed| seed.to_string()),
            clock: SavedClock { time, aged, idle_since, turns, round, round_open, unspent, progress, scale, paused },
            turn: state.course.turn.map(|turn| SavedTurn {
                unit: key(turn.unit),
                extra: turn.extra,
                skipped: turn.skipped,
                acted: turn.acted,
                moved: turn.moved,
                skill: turn.skill.map(|skill| writer.skill(skill)),
                actions: Some([turn.actions_left, turn.actions_taken])
                    .filter(|actions| *actions != SavedTurn::one_action(turn.acted)),
                owed: turn.owed,
            }),
            ready: state.ready.iter().copied().map(key).collect(),
            extra_turns: granted(true),
            next_turns: granted(false),
            ending: state.course.ending.map(|name| rules.text(name)),
            question: state.question.as_ref().map(|open| SavedQuestion {
                answers: open.asked.answers.clone(),
                in_real_time: open.asked.horizon == Horizon::RealTime,
                scale: open.asked.real_time.scale,
                paused: open.asked.real_time.paused,
            }),
            events: state.events,
            next_instance: state.next_serial,
            needs_judging: state.casualties,
            losses: state.losses,
            teams: state.team_ids().map(team).collect(),

            units: state.unit_ids().map(|unit| writer.saved_unit(unit)).collect(),
            effects: live.into_iter().map(|instance| writer.instance(instance)).collect(),
            survivors: state.survivors.iter().map(|instance| writer.instance(instance)).collect(),
        }
    }
}

impl Writer<'_> {
    pub fn unit(&self, unit: UnitId) -> Option<String> {
        self.units[unit].clone()
    }

    pub fn holder(&self, holder: Holder) -> Option<String> {
        holder.unit().map_or_else(|| Some(self.state.holder_key(self.rules, holder)), |unit| self.unit(unit))
    }

    pub fn skill(&self, skill: SkillId) -> String {
        self.rules.text(self.rules.skills[skill].id)
    }

    pub fn effect(&self, effect: EffectId) -> String {
        self.rules.text(self.rules.effects[effect].id)
    }

    pub fn pools(&self, values: &[i64]) -> IndexMap<String, i64> {
        self.rules.pools.iter().zip(values).map(|(pool, &value)| (self.rules.text(pool.id), value)).collect()
    }

    pub fn stock(&self, team: TeamId) -> IndexMap<String, i64> {
        self.rules
            .team_pool_ids()
            .map(|pool| (self.rules.text(self.rules.pool(pool).id), self.state.in_stock(team, pool)))
            .collect()
    }

    /// What a unit has in place of its kind's, and what it wears.
    pub fn member(&self, unit: UnitId) -> Member {
        let (record, usual) = (&self.state.units[unit], Overrides::default());
        let own = record.own.as_deref().unwrap_or(&usual);
        let stats = own.stats.iter().map(|&(stat, value)| (self.rules.text(self.rules.stats[stat].id), value));
        let (whole, fractional): (Vec<_>, Vec<_>) = stats.partition(|(_, value)| value.fract() == 0.0);
        Member {
            name: own.name.clone(),
            stats: whole.into_iter().map(|(stat, value)| (stat, value as i64)).collect(),
            fractional_stats: fractional.into_iter().collect(),
            skills: own.skills.as_ref().map(|skills| skills.iter().map(|&skill| self.skill(skill)).collect()),
            equipment: Some(record.worn.iter().map(|&item| self.rules.text(self.rules.items[item].id)).collect()),
            reserve: record.reserve,
            ..Member::new(self.rules.text(self.rules.templates[record.template].id))
        }
    }

    fn defaults(&self, variables: &Variables) -> Values {
        self.values(&variables.names, variables.defaults.iter().map(Some))
    }

    pub fn machine_state(&self, instance: &Instance) -> Option<String> {
        let machine = &self.rules.effects[instance.effect].machine;
        machine.get(usize::from(instance.machine_state)).map(|state| self.rules.text(state.id))
    }

    fn saved_unit(&self, id: UnitId) -> SavedUnit {
        let (rules, state, unit) = (self.rules, self.state, &self.state.units[id]);
        let granted = grants(rules, state, id).into_iter();
        let inputs = unit.inputs.iter().zip(&rules.inputs.defaults);
        let Member { reserve, name, skills, stats, fractional_stats, equipment, .. } = self.member(id);
        SavedUnit {
            id: state.key(rules, id),
            team: rules.text(state.teams[unit.team].id),
            rank: unit.rank,
            life: unit.life,
            pools: self.pools(&unit.pools),
            final_pools: state.final_pools.get(usize::from(id.0)).map(|pools| self.pools(pools)).unwrap_or_default(),
            reserve,
            name,
            skills,
            stats,
            fractional_stats,
            equipment: equipment.unwrap_or_default(),
            granted: granted.map(|(by, _, grant)| SavedGrant { effect: self.effect(grant.effect), by }).collect(),
            inputs: self
                .values(&rules.inputs.names, inputs.map(|(value, default)| (value != default).then_some(value))),
            summoner: unit.summoner.and_then(|summoner| self.unit(summoner)),
            last_skill: unit.orders.last_skill.map(|skill| self.skill(skill)),
            control: unit.orders.control,
            plan: unit.orders.plan.as_deref().map(|plan| self.plan(plan)),
            shelved: unit.orders.shelved.as_deref().map(|plan| self.plan(plan)),
            earlier: unit.orders.earlier.iter().map(|plan| self.plan(plan)).collect(),
            charge: unit.orders.charge.as_ref().map(|charge| (charge.held_by, self.plan(&charge.plan))),
            inactive: unit.inactive,
            to_act: unit.orders.to_act,
            denied: unit.orders.denied,
            recounted: unit.derived.recounted,
        }
    }

    fn plan(&self, plan: &Plan) -> SavedPlan {
        let name = |input: InputId| self.rules.text(self.rules.inputs.names[input]);
        SavedPlan {
            skill: plan.skill.map(|skill| self.skill(skill)),
            target: plan.target.and_then(|target| self.unit(target)),
            targets: plan
                .targets
                .as_ref()
                .map(|targets| targets.iter().filter_map(|&target| self.unit(target)).collect()),
            option: self.value(&plan.option),
            moved: plan.moved,
            inputs: plan.inputs.iter().map(|(input, value)| (name(*input), self.value(value))).collect(),
            by_host: plan.by_host,
            reasons: plan.reasons.clone(),
        }
    }

    fn instance(&self, instance: &Instance) -> SavedInstance {
        SavedInstance {
            effect: self.effect(instance.effect),
            number: instance.serial,
            holder: self.state.holder_key(self.rules, instance.holder),
            source: instance.source.and_then(|source| self.unit(source)),
            stacks: instance.stacks,
            began: instance.began,
            role: match instance.role {
                Role::Status | Role::Remnant => None,
                Role::Ai => Some(Granter::Ai),
                Role::Skill(skill) => Some(Granter::Skill(self.skill(skill))),
            },
            remnant: instance.role == Role::Remnant,
            conditions: instance.conditions.iter().map(|condition| self.condition(instance, condition)).collect(),
            state: self.values(&self.rules.effects[instance.effect].state.names, instance.state.iter().map(Some)),
            machine: self.machine_state(instance).map(|state| (state, instance.machine_beats)),
            pulse: self.rules.effects[instance.effect].pulse.map(|every| SavedPulse { every, at: instance.pulse_at }),
            muted: instance.muted,
            dormant: instance.dormant,
            frozen_at: instance.frozen_at,
        }
    }

    fn condition(&self, instance: &Instance, condition: &Condition) -> SavedCondition {
        let lasts = match condition.hold {
            Hold::UntilRemoved => SavedHold::UntilRemoved,
            Hold::Timer { clock, until, since_turn } => SavedHold::Timer { clock, until, since_turn },
            Hold::While(ref comparison) => SavedHold::AsLongAs(comparison.spec.clone()),
            Hold::Test => SavedHold::Test,
            Hold::Worn(_) | Hold::Innate => {
                let template = self.state.units[instance.holder.unit().unwrap_or_default()].template;
                let nth = grants_behind(self.rules, template, (instance.effect, instance.role), &condition.hold)
                    .position(|grant| (&grant.params, grant.stacks) == (&condition.params, condition.stacks));
                let item = if let Hold::Worn(item) = condition.hold { Some(self.rules.items[item].id) } else { None };
                SavedHold::Granted { item: item.map(|item| self.rules.text(item)), nth: nth.unwrap_or(0) }
            }
        };
        let params = if condition.hold.is_bound() { &None } else { &condition.params };
        SavedCondition { lasts, stacks: condition.stacks, params: self.params(instance.effect, params) }
    }
}
