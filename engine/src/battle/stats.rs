//! Reading a unit: stats, tags, known skills and effect rates, each derived from a base and the live modifiers.

use std::borrow::Cow;

use super::{
    Cached, Details, HookEvent, Reach, Runner, Why,
    hook_event::{RateQuery, StatQuery},
};
use crate::{
    hook::Hook,
    ids::*,
    log::Operation,
    rules::{Quantity, StatKind, Template},
    value::Value,
};

impl Runner<'_> {
    #[inline]
    pub fn cell(&self, unit: UnitId, stat: StatId) -> usize {
        usize::from(unit.0) * self.rules.stats.len() + usize::from(stat.0)
    }

    #[inline(always)]
    pub fn stat(&mut self, unit: UnitId, stat: StatId) -> f64 {
        let hooks = self.rules.stats[stat].shaped_by;
        if self.heard(hooks) && (self.hears_any(unit, hooks) || !self.takes_shortcuts()) {
            self.shaped_stat(unit, stat)
        } else {
            self.state.cells[self.cell(unit, stat)].plain
        }
    }

    #[inline(never)]
    fn shaped_stat(&mut self, unit: UnitId, stat: StatId) -> f64 {
        let index = self.cell(unit, stat);
        let stamps = self.state.stamps(unit);
        if let Some(value) = self.reuse(self.state.cells[index].cached, stamps) {
            return value;
        }

        let derive = |runner: &mut Self| runner.derive(unit, stat, &mut Why(None));
        let (value, extent) = self.measure(|runner| {
            // With nothing worn, one of the pack's own stats starts from its base alone.
            if runner.rules.stats[stat].kind == StatKind::Number && runner.state.units[unit].worn.is_empty() {
                runner.remembering(unit, stat.hook(), runner.state.cells[index].base, derive)
            } else {
                derive(runner)
            }
        });
        self.state.keep_stat(index, Cached::new(value, extent, stamps));
        value
    }

    /// As [`Self::stat`], but calculated afresh if `why` is recording.
    #[inline(always)]
    pub fn explained_stat(&mut self, unit: UnitId, stat: StatId, why: &mut Why) -> f64 {
        if why.0.is_some() { self.derive(unit, stat, why) } else { self.stat(unit, stat) }
    }

    #[inline(never)]
    pub(super) fn derive(&mut self, unit: UnitId, stat: StatId, why: &mut Why) -> f64 {
        if let Some(&(.., since)) =
            self.scratch.deriving.iter().find(|&&(other, asked, _)| (other, asked) == (unit, stat))
        {
            return self.refuse_cycle(unit, stat, since);
        }
        self.scratch.deriving.push((unit, stat, self.scratch.chain.len()));
        let definition = &self.rules.stats[stat];
        let mut value = self.equipped_value(unit, stat, true, why);
        if self.hears(unit, definition.hook) {
            let hit = self.scratch.hit;
            let (source, skill) = hit.map_or((None, None), |hit| (self[hit].source, self[hit].skill));
            let event = HookEvent {
                hit,
                source,
                skill,
                ..HookEvent::about(unit, Details::Stat(StatQuery { stat, base: value }))
            };

            let frame = self.announce(definition.hook, event);
            value = self.modified(frame, why);
        }
        self.scratch.deriving.pop();
        self.finished_value(stat, value, why)
    }

    #[cold]
    fn refuse_cycle(&mut self, unit: UnitId, stat: StatId, since: usize) -> f64 {
        let (definition, scripts) = (&self.rules.stats[stat], self.describe_chain(&self.scratch.chain[since..]));
        let name = self.rules.text(definition.id);
        let message = match definition.kind {
            StatKind::Resistance(_) => {
                format!("the resistance to `{name}` depends on itself, through {scripts}; read `stat.base` instead")
            }
            _ => format!(
                "`{name}` depends on itself, through {scripts}; read `stat.base` or `unit.base(\"{name}\")` instead"
            ),
        };
        self.scratch.refusal = Some(message.into());
        self.looked_at(Reach::Fleeting);
        self.state.cells[self.cell(unit, stat)].plain
    }

    /// The base with equipment. Unless `live`, what it is built from is taken as if no effect listened.
    fn equipped_value(&mut self, unit: UnitId, stat: StatId, live: bool, why: &mut Why) -> f64 {
        let (rules, kind) = (self.rules, self.rules.stats[stat].kind);
        if kind == StatKind::Initiative {
            let speed = rules.scheduler.speed;
            let value = if live { self.stat(unit, speed) } else { self.state.cells[self.cell(unit, speed)].plain };
            why.step(Operation::Start, value, value, || rules.text(rules.stats[speed].id));
            return value;
        }
        let mut value = self.state.cells[self.cell(unit, stat)].base;
        why.step(Operation::Start, value, value, || self.describe_base(unit, stat));
        if let StatKind::Resistance(element) = kind {
            for &(tag, rate) in &rules.elements[element].chart {
                let plainly = rules.templates[self.state.units[unit].template].tags.contains(&tag);
                if if live { self.has_tag(unit, &tag.into()) } else { plainly } {
                    value *= rate;
                    why.step(Operation::Multiply, rate, value, || rules.text(tag));
                }
            }
        }
        for item in self.state.units[unit].worn.iter().map(|&item| &rules.items[item]) {
            for &(_, bonus) in item.stats.iter().filter(|(changed, _)| *changed == stat) {
                let (operation, result) = if kind == StatKind::Number {
                    (Operation::Add, value + bonus)
                } else {
                    (Operation::Multiply, value * bonus)
                };
                value = result;
                why.step(operation, bonus, value, || rules.text(item.id));
            }
        }
        value
    }

    #[inline]
    fn finished_value(&self, stat: StatId, mut value: f64, why: &mut Why) -> f64 {
        let definition = &self.rules.stats[stat];
        value = definition.rounding.apply(value);
        why.change(Operation::Round, value, value, || format!("{:?}", definition.rounding).to_lowercase());
        why.change(Operation::AtLeast, definition.min, value.max(definition.min), || "the stat's range".to_owned());
        value = value.clamp(definition.min, definition.max);
        why.change(Operation::AtMost, definition.max, value, || "the stat's range".to_owned());
        value
    }

    /// Works out a unit's stats as they are when no effect listens. Call it when a base or equipment changes.
    pub fn refresh_plain_stats(&mut self, unit: UnitId) {
        self.state.derived_mut(unit).watched = true;
        // Backwards, because initiative comes before the speed that it starts from.
        for stat in (0..self.rules.stats.len()).rev().map(StatId::from) {
            let value = self.equipped_value(unit, stat, false, &mut Why(None));
            self.state.stat_mut(unit, stat).plain = self.finished_value(stat, value, &mut Why(None));
        }
    }

    #[inline]
    pub fn flag(&mut self, unit: UnitId, stat: StatId) -> bool {
        !self.hears(unit, stat.hook()) || self.shaped_stat(unit, stat) != 0.0
    }

    /// A stat and the steps that it took, if it is known without running a script and depends on its own unit alone.
    #[inline(always)]
    pub fn settled_stat(&self, unit: UnitId, stat: StatId) -> Option<(f64, u32)> {
        let cell = &self.state.cells[self.cell(unit, stat)];
        if !self.hears_any(unit, self.rules.stats[stat].shaped_by) {
            return Some((cell.plain, 0));
        }
        cell.cached.holds_alone(self.state.stamps(unit).own).then(|| (cell.cached.value, cell.cached.cost().steps))
    }

    #[inline]
    pub fn can_act(&mut self, unit: UnitId) -> bool {
        self.state.alive(unit) && self.flag(unit, StatId::CAN_ACT)
    }

    /// The team that a unit fights for, which need not be the one that it counts for.
    #[inline(always)]
    pub fn side(&mut self, unit: UnitId) -> TeamId {
        if !self.hears(unit, StatId::ALLEGIANCE.hook()) {
            return self.state.units[unit].team;
        }
        let allegiance = self.shaped_stat(unit, StatId::ALLEGIANCE);
        self.team_numbered(allegiance)
    }

    /// The team that a value of `allegiance` stands for.
    #[inline]
    pub fn team_numbered(&self, allegiance: f64) -> TeamId {
        (allegiance as usize).min(self.state.teams.len() - 1).into()
    }

    pub fn quantity(&mut self, unit: UnitId, quantity: Quantity) -> f64 {
        match quantity {
            Quantity::Stat(stat) => self.stat(unit, stat),
            Quantity::Pool(pool) => {
                self.looked_at(if pool == PoolId::CTR { Reach::Fleeting } else { Reach::Wide });
                self.pool(unit, pool)
            }
        }
    }

    /// The list as the handlers of `hook` leave it.
    fn shaped_list(
        &mut self,
        unit: UnitId,
        hook: Hook,
        details: Details,
        plain: impl Iterator<Item = Word>,
    ) -> &[Value] {
        let frame = self.open(HookEvent::about(unit, details));
        self.scratch.frames[frame].list.extend(plain.map(Value::Word));
        self.tell(unit, hook, frame);
        self.close(frame);
        &self.scratch.frames[frame].list
    }

    pub fn tags(&mut self, unit: UnitId) -> &[Value] {
        let plain = &self.rules.templates[self.state.units[unit].template].tags;
        self.shaped_list(unit, Hook::ModifyTags, Details::TagList, plain.iter().copied())
    }

    pub fn has_tag(&mut self, unit: UnitId, tag: &Value) -> bool {
        if self.hears(unit, Hook::ModifyTags) {
            return self.tags(unit).contains(tag);
        }
        matches!(tag, Value::Word(word) if self.rules.templates[self.state.units[unit].template].tags.contains(word))
    }

    /// The multiplier on the chance that `effect` lands on `unit`.
    #[inline(always)]
    pub fn effect_rate(&mut self, unit: UnitId, effect: EffectId, source: Option<UnitId>, why: &mut Why) -> f64 {
        let wearer = &self.state.units[unit];
        why.step(Operation::Start, 1.0, 1.0, || "effect rate".to_owned());
        let unlisted = self.rules.templates[wearer.template].effect_rates.is_empty() && wearer.worn.is_empty();
        if unlisted && !self.hears(unit, Hook::ModifyEffectRate) {
            1.0
        } else {
            self.shaped_rate(unit, effect, source, why)
        }
    }

    #[inline(never)]
    fn shaped_rate(&mut self, unit: UnitId, effect: EffectId, source: Option<UnitId>, why: &mut Why) -> f64 {
        let (rules, wearer, mut rate) = (self.rules, &self.state.units[unit], 1.0);
        let (definition, template) = (&rules.effects[effect], &rules.templates[wearer.template]);
        let items = wearer.worn.iter().map(|&item| (rules.items[item].id, &rules.items[item].effect_rates));
        for (owner, rates) in std::iter::once((template.id, &template.effect_rates)).chain(items) {
            for &(name, factor) in
                rates.iter().filter(|(name, _)| *name == definition.id || definition.tags.contains(name))
            {
                rate *= factor;
                why.step(Operation::Multiply, factor, rate, || {
                    format!("{} against {}", rules.text(owner), rules.text(name))
                });
            }
        }
        if self.hears(unit, Hook::ModifyEffectRate) {
            let (hit, skill) = (self.scratch.hit, self.scratch.hit.and_then(|hit| self[hit].skill));
            let details = Details::EffectRate(RateQuery { effect, base: rate });
            let event = HookEvent { source, hit, skill, ..HookEvent::about(unit, details) };

            let frame = self.announce(Hook::ModifyEffectRate, event);
            rate = self.modified(frame, why);
        }
        rate
    }
}

impl<'r> Runner<'r> {
    #[inline]
    pub fn known_skills(&mut self, unit: UnitId) -> Cow<'r, [SkillId]> {
        let (rules, record) = (self.rules, &self.state.units[unit]);
        let template = &rules.templates[record.template];
        let plain = match record.own.as_ref().and_then(|own| own.skills.clone()) {
            Some(own) => Cow::Owned(own),
            None if template.skill_tests.is_empty() => Cow::Borrowed(&template.skills[..]),
            None => Cow::Owned(self.learnt_skills(unit, template)),
        };
        if !self.hears(unit, Hook::ModifyKnownSkills) {
            return plain;
        }
        let names = plain.iter().map(|&skill| rules.skills[skill].id);
        let shaped = self.shaped_list(unit, Hook::ModifyKnownSkills, Details::SkillList, names);
        shaped.iter().filter_map(|name| rules.words.resolve::<SkillId>(name).ok()).collect()
    }

    /// Its kind's skills, less those whose `when` is false.
    fn learnt_skills(&mut self, unit: UnitId, template: &Template) -> Vec<SkillId> {
        let mut skills = template.skills.clone();
        for &(place, test) in template.skill_tests.iter().rev() {
            if !self.holds(test, unit, unit) {
                skills.remove(place);
            }
        }
        skills
    }
}
