//! Base stats: a unit's own, and those that follow them by a formula or a table.

use std::sync::Arc;

use super::{Runner, Why};
use crate::{
    ids::*,
    log::Happening,
    number,
    rules::{Growth, StatKind},
    value::Refusal,
};

/// Straight lines between the points, and flat beyond them.
fn interpolate(points: &[(f64, f64)], at: f64) -> f64 {
    let next = points.partition_point(|&(x, _)| x <= at);
    match (points[..next].last(), points.get(next)) {
        (Some(&(x0, y0)), Some(&(x1, y1))) => y0 + (y1 - y0) * (at - x0) / (x1 - x0),
        (before, after) => before.or(after).map_or(0.0, |&(_, y)| y),
    }
}

impl<'r> Runner<'r> {
    /// How a base stat follows others, unless the unit has a value of its own.
    fn growth(&self, unit: UnitId, stat: StatId) -> Option<&'r Growth> {
        let unit = &self.state.units[unit];
        let (_, growth) = self.rules.templates[unit.template].growth.iter().find(|(grown, _)| *grown == stat)?;
        unit.own.iter().flat_map(|own| &own.stats).all(|(own, _)| *own != stat).then_some(growth)
    }

    /// Call it when a unit is new, or has been given a base stat.
    pub(super) fn work_out_bases(&mut self, unit: UnitId) {
        let (own, template) =
            (self.state.units[unit].own.clone(), &self.rules.templates[self.state.units[unit].template]);
        own.iter().flat_map(|own| &own.stats).for_each(|&(stat, value)| self.state.stat_mut(unit, stat).base = value);
        let grown = template.growth.iter().filter(|(stat, _)| self.growth(unit, *stat).is_some());
        self.scratch.unworked = grown.map(|&(stat, _)| (stat, false)).collect();
        while let Some(&(stat, _)) = self.scratch.unworked.first() {
            self.base(unit, stat);
        }
        self.refresh_plain_stats(unit);
    }

    /// A base stat, which is worked out first if it has yet to be.
    pub fn base(&mut self, unit: UnitId, stat: StatId) -> f64 {
        let definition = &self.rules.stats[stat];
        if let Some((_, begun)) = self.scratch.unworked.iter_mut().find(|(unworked, _)| *unworked == stat) {
            if std::mem::replace(begun, true) {
                self.scratch.refusal =
                    Some(format!("the base of `{}` depends on itself", self.rules.words.text(definition.id)).into());
                return 0.0;
            }
            let value = match self.growth(unit, stat) {
                Some(&Growth::Formula(program)) => self.calculate_program(program, unit, unit, &mut Why(None)),
                Some(Growth::Table { by, points }) => Some(interpolate(points, self.base(unit, *by))),
                None => None,
            };
            self.scratch.unworked.retain(|(unworked, _)| *unworked != stat);
            self.state.stat_mut(unit, stat).base = definition.rounding.apply(value.unwrap_or(0.0));
        }
        self.state.cells[self.cell(unit, stat)].base
    }

    /// A value as one of the pack's own stats can have it.
    pub fn fit_base(&self, stat: StatId, value: f64) -> Result<f64, Refusal> {
        let definition = &self.rules.stats[stat];
        match definition.kind {
            StatKind::Number => Ok(definition.rounding.apply(value)),
            _ => Err(format!("`{}` is a built-in stat", self.rules.words.text(definition.id)).into()),
        }
    }

    /// From now on the unit has this base stat of its own, in later battles too.
    pub fn set_base(&mut self, unit: UnitId, stat: StatId, value: f64) -> Result<(), Refusal> {
        let (from, to) = (self.base(unit, stat), self.fit_base(stat, value)?);
        let own = Arc::make_mut(self.state.unit_mut(unit).own.get_or_insert_default());
        own.stats.retain(|(other, _)| *other != stat);
        own.stats.push((stat, to));
        self.work_out_bases(unit);
        // A pool's maximum may have fallen, or a skill been learnt.
        self.state.watch(Holder::Unit(unit));
        if from != to {
            let stat = self.rules.stats[stat].id;
            self.report(|runner| Happening::BaseChanged {
                unit: runner.key(unit),
                stat: runner.rules.text(stat),
                from,
                to,
            });
        }
        Ok(())
    }

    /// Where a base stat comes from, for an explanation.
    pub(super) fn describe_base(&self, unit: UnitId, stat: StatId) -> String {
        match self.growth(unit, stat) {
            None => "base".to_owned(),
            Some(&Growth::Formula(program)) => format!("base: {}", self.rules.programs[program].shown()),
            Some(&Growth::Table { by, .. }) => {
                let at = number::show(self.state.cells[self.cell(unit, by)].base);
                format!("base, at {} {at}", self.rules.words.text(self.rules.stats[by].id))
            }
        }
    }
}
