//! What is true of a battle whenever the host can look at it.

use turnwright::{BattleView, Rules, Setup};

pub fn hold_while_waiting(view: &BattleView) {
    for unit in view.units.iter().filter(|unit| !unit.gone) {
        for (name, pool) in unit.pools.iter().filter(|(name, _)| *name != "ctr") {
            assert!(
                pool.value >= 0.0 && pool.max.is_none_or(|max| pool.value <= max),
                "{}: {name} is {pool:?}",
                unit.id
            );
        }
        assert!(unit.alive || unit.pools["hp"].value == 0.0, "{} has fallen with HP", unit.id);
    }
    let standing: Vec<_> =
        view.units.iter().filter(|unit| !unit.gone && !unit.reserve).map(|unit| (&unit.team, unit.rank)).collect();
    assert!(standing.iter().enumerate().all(|(index, place)| !standing[..index].contains(place)), "{standing:?}");
    for unit in view.units.iter().filter(|unit| unit.reserve) {
        assert!(!view.pending.contains(&unit.id), "{} is asked in reserve", unit.id);
    }
    for pool in view.team_pools.values().flat_map(|pools| pools.values()) {
        assert!(pool.value >= 0.0 && pool.max.is_none_or(|max| pool.value <= max), "{pool:?}");
    }
    for effect in view.units.iter().flat_map(|unit| &unit.effects).chain(&view.effects) {
        assert!(!effect.conditions.is_empty(), "{} on {} has no condition", effect.id, effect.holder);
        assert!(effect.time_left.is_none_or(|left| left.amount > 0.0), "{effect:?} has run out");
        assert!(view.outcome.is_none(), "{} has outlived the battle", effect.id);
    }
}

/// Every effect has ended with the battle. The gallery's units wear nothing.
pub fn stats_are_back_at_base(view: &BattleView, rules: &Rules, setup: &Setup) {
    let party = setup.party.as_ref().unwrap();
    let mut members = party.members.iter();
    for unit in &view.units {
        let member = if unit.team == party.team { members.next() } else { None };
        let path = format!("units.{}.stats", unit.id.split('#').next().unwrap());
        let settings = rules.source().settings(&path).map_or(Vec::new(), |settings| settings.0);
        let written =
            |stat| settings.iter().find(|setting| setting.path() == format!("{path}.{stat}"))?.value().as_i64();
        for (stat, &value) in &unit.stats {
            let own = member.and_then(|member| member.stats.get(stat).copied());
            assert_eq!(value, own.or(written(stat)).unwrap_or(0), "{}.{stat}", unit.id);
        }
    }
}
