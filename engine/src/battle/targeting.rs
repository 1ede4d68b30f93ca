//! Who can be aimed at. Menus, the AI and scripts all ask here.

use super::{Life, Runner, Units};
use crate::{
    ids::*,
    spec::{LostTarget, Scope},
};

impl Scope {
    /// Whether the user picks one of the targets.
    pub fn is_chosen(self) -> bool {
        matches!(
            self,
            Self::OneFoe
                | Self::OneAlly
                | Self::OtherAlly
                | Self::OneFallenAlly
                | Self::AnyAlly
                | Self::Anyone
                | Self::OneReserve
        )
    }

    pub(crate) fn is_random(self) -> bool {
        matches!(self, Self::RandomFoe | Self::RandomAlly)
    }

    pub(crate) fn is_area(self) -> bool {
        matches!(self, Self::AllFoes | Self::AllAllies | Self::AllFallenAllies | Self::Everyone)
    }

    pub(crate) fn reaches_fallen(self) -> bool {
        matches!(self, Self::OneFallenAlly | Self::AllFallenAllies | Self::AnyAlly)
    }
}

impl Runner<'_> {
    /// The units in `scope` as `user` sees them, targetable or not, in team and roster order.
    #[inline(always)]
    pub fn in_scope(&mut self, user: UnitId, scope: Scope) -> Units {
        let mut units = Units::new();
        self.list_scope(user, scope, &mut units);
        units
    }

    /// Lists are filled where they will stay, because moving one that was just written stalls the processor.
    #[inline(always)]
    fn list_scope(&mut self, user: UnitId, scope: Scope, units: &mut Units) {
        let side = self.side(user);
        match self.team_in_scope(user, side, scope).filter(|_| self.takes_shortcuts()) {
            Some(team) => self.state.teams[team].living.copy_to(units),
            None => *units = self.gather_scope(user, side, scope),
        }
    }

    /// Between two teams, the usual scopes are one team's living units.
    #[inline(always)]
    fn team_in_scope(&self, user: UnitId, side: TeamId, scope: Scope) -> Option<TeamId> {
        use Scope::*;
        let foes = matches!(scope, OneFoe | AllFoes | RandomFoe);
        let usual = foes | matches!(scope, OneAlly | AllAllies | RandomAlly);
        (usual && self.state.teams.len() == 2 && side == self.state.units[user].team)
            .then_some(TeamId(side.0 ^ u8::from(foes)))
    }

    #[inline(never)]
    fn gather_scope(&self, user: UnitId, side: TeamId, scope: Scope) -> Units {
        use Scope::*;
        let (state, mut units) = (&self.state, Units::new());
        let turncoat = side != state.units[user].team;
        match scope {
            User => units.push(user),
            OneFoe | AllFoes | RandomFoe | Anyone | Everyone => {
                let skipped = if matches!(scope, Anyone | Everyone) { usize::MAX } else { side.0.into() };
                for (_, team) in state.teams.iter().enumerate().filter(|(index, _)| *index != skipped) {
                    units.extend(team.living.iter().copied());
                }
                if turncoat && skipped != usize::MAX {
                    units.retain(|unit| *unit != user);
                }
            }
            OneAlly | AllAllies | RandomAlly | OtherAlly | AnyAlly => {
                units.extend(state.teams[side].living.iter().copied());
                if scope == OtherAlly {
                    units.retain(|unit| *unit != user);
                } else if turncoat && state.alive(user) {
                    units.push(user);
                }
            }
            OneReserve => units = self.reserves(state.units[user].team),
            OneFallenAlly | AllFallenAllies => {}
        }
        if scope.reaches_fallen() {
            let fallen = |&unit: &UnitId| {
                state.units[unit].team == side
                    && !state.units[unit].reserve
                    && matches!(state.units[unit].life, Life::Falling | Life::Fallen)
            };
            units.extend(state.unit_ids().filter(fallen));
        }
        units
    }

    /// Sets `units` to those that `skill` could reach with `scope`.
    #[inline(always)]
    pub fn list_reachable(&mut self, user: UnitId, skill: SkillId, scope: Scope, units: &mut Units) {
        self.list_scope(user, scope, units);
        let ranks = &self.rules.skills[skill].target_ranks;
        if !ranks.is_empty() || self.state.derived.heard.has(StatId::TARGETABLE.hook()) {
            self.keep_reachable(user, ranks, units);
        }
    }

    /// Whether a hit can still come to a unit that its action was aimed at.
    #[inline(always)]
    pub(super) fn is_in_reach(&self, unit: UnitId, scope: Scope) -> bool {
        match self.state.units[unit].life {
            Life::Alive => true,
            Life::Waiting => scope == Scope::OneReserve,
            life => life == Life::Fallen && scope.reaches_fallen(),
        }
    }

    /// Who takes the place of a chosen target that is no longer among `targets`. `Some(None)` is whoever is drawn.
    pub(super) fn stand_in(&self, lost: UnitId, targets: &[UnitId], rule: LostTarget) -> Option<Option<UnitId>> {
        let place = |unit: UnitId| (self.state.units[unit].team, self.state.units[unit].rank);
        let mut targets = targets.iter().copied();
        match rule {
            LostTarget::Fail => None,
            LostTarget::Redraw => Some(None),
            // A blow meant for one team stays with that team while it can.
            LostTarget::First => targets.min_by_key(|&unit| (place(unit).0 != place(lost).0, place(unit))).map(Some),
            LostTarget::Position => targets.find(|&unit| place(unit) == place(lost)).map(Some),
        }
    }

    #[inline(never)]
    fn keep_reachable(&mut self, user: UnitId, ranks: &[u16], units: &mut Units) {
        units.retain(|&mut unit| {
            (ranks.is_empty() || ranks.contains(&self.state.units[unit].rank))
                && (unit == user || self.flag(unit, StatId::TARGETABLE))
        });
    }
}
