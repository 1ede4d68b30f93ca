//! Runs the checker over what has been linked, and judges what takes more than one script to know.

use std::collections::HashSet;

use super::Linker;
use crate::{
    check::Checker,
    diagnostic::Diagnostic,
    ids::{EffectId, TemplateId},
    rules::{Clock, Code, Findings, Program, RuleTables, Timer},
    script::library::calls,
    value::Refusal,
};

impl RuleTables {
    /// Why a timer of this effect would never run out. `None` is the clock of its declared duration.
    fn stuck_timer(&self, effect: EffectId, clock: Option<Clock>) -> Option<Diagnostic> {
        let (definition, id) = (&self.effects[effect], self.words.text(self.effects[effect].id));
        let timed = clock.or(definition.duration.map(|span| span.clock))?;
        if clock.is_none() && !self.scheduler.advances(timed) {
            let message = format!("`{id}` lasts in `{}`, which this scheduler never advances", timed.key());
            return Some(Diagnostic::error("idle-clock", message).help("give it a duration in `ticks` or `turns`"));
        }
        (timed == Clock::Turns && self.checks.effects[effect].stalls).then(|| {
            let message = format!("`{id}` keeps its holder from having turns, so a duration in `turns` never runs out");
            Diagnostic::error("stuck-timer", message).help("use `ticks`; to lose turns instead, set `can_act` to false")
        })
    }

    fn timer_problems<'a>(&'a self, timers: &'a [Timer]) -> impl Iterator<Item = Diagnostic> {
        timers.iter().filter_map(|timer| Some(self.stuck_timer(timer.effect, timer.clock)?.at(timer.spot.span())))
    }

    fn problems_of(&self, effect: EffectId) -> impl Iterator<Item = Diagnostic> {
        let found = &self.checks.effects[effect];
        found.problems.iter().cloned().chain(self.timer_problems(&found.timers))
    }

    /// `effects` and all that they refer to, less those that have been reached already.
    fn newly_reached(&self, mut effects: Vec<EffectId>) -> Vec<EffectId> {
        let (mut seen, mut reached) = (HashSet::new(), Vec::new());
        while let Some(effect) = effects.pop() {
            if !self.checks.reached[effect] && seen.insert(effect) {
                reached.push(effect);
                effects.extend(&self.checks.effects[effect].referred);
            }
        }
        reached
    }

    /// Refuses a host's application that would not have passed in a pack. `clock` is that of the duration asked for.
    pub fn admit(&self, effect: EffectId, clock: Option<Clock>) -> Result<(), Refusal> {
        if let Some(message) = clock.and_then(|clock| self.scheduler.idle_clock(clock)) {
            return Err(message.into());
        }
        let in_scripts = self.newly_reached(vec![effect]).into_iter().flat_map(|effect| self.problems_of(effect));
        match self.stuck_timer(effect, clock).into_iter().chain(in_scripts).find(Diagnostic::is_error) {
            None => Ok(()),
            Some(problem) => {
                let place = problem.span().map(|span| format!("{span}: ")).unwrap_or_default();
                let id = self.words.text(self.effects[effect].id);
                Err(format!("`{id}` does not work under these rules: {place}{}", problem.message()).into())
            }
        }
    }

    /// Whether its pack was asked for, and whether that pack is a library.
    pub(super) fn standing_of(&self, effect: EffectId) -> (bool, bool) {
        let pack = self.source.packs.iter().find(|pack| pack.id == self.effects[effect].file.pack);
        pack.map_or((true, false), |pack| (pack.named, pack.library))
    }
}

impl Linker {
    pub(super) fn check(&mut self) {
        let is_first = !std::mem::replace(&mut self.tables.checks.begun, true);
        if is_first {
            self.check_effects();
            self.check_input_words();
            self.check_skill_params();
        }
        let asks = |program: &Program| calls(program.text()).any(|(name, _)| name == "ask");
        let new = &self.tables.programs[self.tables.checks.programs..];
        // A script's hooks share its text.
        self.tables.asks |= new.chunk_by(|a, b| std::ptr::eq(a.text(), b.text())).any(|same| asks(&same[0]));
        let mut found = self.check_formulas();
        found.push(std::mem::take(&mut self.found));
        let referred = found.iter().flat_map(|found| &found.referred).copied().collect();
        let reached = self.tables.newly_reached(referred);
        for &effect in &reached {
            self.tables.checks.reached[effect] = true;
            self.problems.extend(self.tables.problems_of(effect));
        }
        for found in &found {
            self.problems.extend(found.problems.iter().cloned().chain(self.tables.timer_problems(&found.timers)));
        }
        self.check_tags(&found, &reached, is_first);
        self.check_ai();
        self.check_param_words();
    }

    fn check_effects(&mut self) {
        let (checker, all) = (Checker::new(&self.tables), (0..self.tables.effects.len()).map(EffectId::from));
        let mut effects: Vec<_> = all.clone().map(|effect| checker.effect(effect)).collect();
        let any_pulse_is_fired = effects.iter().any(|found| found.fires_pulses)
            || self
                .tables
                .programs
                .iter()
                .any(|program| matches!(program.code, Code::Inline(_)) && program.text().contains("pulse"));
        for effect in all.clone() {
            let problems = self.check_declaration(effect, any_pulse_is_fired, effects[effect].problems.is_empty());
            effects[effect].problems.extend(problems);
        }
        (self.tables.checks.reached, self.tables.checks.effects) = (vec![false; effects.len()], effects.into());
        let source = self.tables.source.clone();
        for (effect, (_, node)) in all.zip(source.document.key("effects").entries()) {
            let (named, library) = self.tables.standing_of(effect);
            self.found.referred.extend(named.then_some(effect));
            // A library's effect may be meant for another scheduler.
            let stuck =
                self.tables.stuck_timer(effect, None).filter(|problem| !library || problem.code() != "idle-clock");
            self.problems.extend(stuck.filter(|_| named).map(|problem| problem.at(node.key("duration").span())));
        }
    }

    /// The formulas that are new, and the overrides of params that may name something.
    fn check_formulas(&mut self) -> Vec<Findings> {
        let first = std::mem::replace(&mut self.tables.checks.programs, self.tables.programs.len());
        let (checker, mut found) = (Checker::new(&self.tables), Vec::new());
        let mut bases_read = hashbrown::HashMap::new();
        for (index, program) in self.tables.programs.iter().enumerate().skip(first) {
            let Code::Inline(node) = &program.code else { continue };
            let mut findings = checker.formula(node, program);
            if !findings.bases_read.is_empty() {
                bases_read.insert(index.into(), std::mem::take(&mut findings.bases_read));
            }
            found.push(findings);
        }
        self.problems.extend(self.tables.circular_growth(&bases_read));

        let sound = self.overrides.iter().filter(|(effect, ..)| {
            !self.tables.source.broken.contains(self.tables.words.text(self.tables.effects[*effect].id))
        });
        found.extend(sound.map(|(effect, name, value)| checker.param(*effect, name, value)));

        found
    }

    fn check_ai(&mut self) {
        if self.unknown_to_ai.is_empty() {
            return;
        }
        let (tables, effects) = (&self.tables, &self.tables.checks.effects);
        let taught: HashSet<_> = effects.iter().flat_map(|found| &found.taught).collect();
        let teachers: Vec<_> = (0..effects.len()).map(EffectId::from).filter(|&id| effects[id].teaches_any).collect();
        let mentions = self.mentions(&teachers);
        // Such a script can hand on what another unit knows, or whatever the host says.
        let reads = |what: &str| teachers.iter().any(|&effect| tables.effects[effect].file.text.contains(what));
        let (copies, is_told) = (reads(".skill") || reads(".last_skill"), reads("input("));
        let known: HashSet<_> = tables.templates.iter().flat_map(|template| &template.skills).collect();
        let placed = tables.encounters.iter().flat_map(|encounter| &encounter.units);
        let given: HashSet<_> = placed.filter_map(|unit| unit.own.as_ref()?.skills.as_ref()).flatten().collect();
        let units = tables.source.document.key("units").entries();
        let templates: HashSet<_> = units.filter_map(|(_, unit)| unit.get("like")?.as_str()).collect();
        for (unit, skill, spot) in &self.unknown_to_ai {
            let id = tables.words.text(tables.skills[*skill].id);
            let has_skills =
                tables.words.id::<TemplateId>(unit).is_some_and(|unit| !tables.templates[unit].skills.is_empty());
            let is_handed_on = copies || !has_skills && templates.contains(unit.as_str());
            if taught.contains(skill)
                || given.contains(skill)
                || is_told
                || mentions.may_spell(id)
                || is_handed_on && known.contains(skill)
            {
                continue;
            }
            let problem = if has_skills && teachers.is_empty() { Diagnostic::error } else { Diagnostic::warning };
            let problem = problem("ai-skill", format!("`{unit}` does not know `{id}`, so its AI cannot use it"));
            self.problems.push(problem.at(spot.span()).help("add it to the unit's `skills`"));
        }
    }
}
