//! The function names that are hooks under one set of rules.

use indexmap::IndexMap;

use super::{RuleTables, StatKind};
use crate::{
    hook::{Audience, HOOKS, Hook, HookInfo, Range},
    ids::{HookId, PoolId, StatId},
};

/// A state's functions are named `<role>_<state>`.
pub const STATE_ROLES: [&str; 4] = ["enter", "update", "next", "exit"];

pub struct HandlerName {
    pub info: &'static HookInfo,
    pub audience: Audience,
    pub hooks: Vec<HookId>,
    /// The stat of a `modify_<stat>`.
    pub stat: Option<StatId>,
}

impl RuleTables {
    /// Every function name that the engine calls, state machines apart.
    pub fn handler_names(&self) -> IndexMap<String, HandlerName> {
        let mut names = IndexMap::new();
        for info in HOOKS {
            let fill =
                |word| info.name.replace("<pool>", self.words.text(word)).replace("<stat>", self.words.text(word));
            let stats = self.stats.iter().enumerate().filter(|(_, stat)| !matches!(stat.kind, StatKind::Resistance(_)));
            let pools = self.pools.iter().enumerate().chain((crate::limits::POOLS..).zip(&self.team_pools));
            let variants: Vec<(String, Vec<HookId>, Option<StatId>)> = match info.hook {
                Hook::PoolWillChange => {
                    pools.map(|(id, p)| (fill(p.id), vec![PoolId::from(id).will_change()], None)).collect()
                }
                Hook::PoolDidChange => {
                    pools.map(|(id, p)| (fill(p.id), vec![PoolId::from(id).did_change()], None)).collect()
                }
                Hook::ModifyOneStat => stats.map(|(id, s)| (fill(s.id), vec![s.hook], Some(id.into()))).collect(),
                Hook::ModifyStat => {
                    let own = stats.filter(|(_, stat)| stat.kind == StatKind::Number).map(|(_, stat)| stat.hook);
                    vec![(info.name.to_owned(), own.collect(), None)]
                }
                hook => vec![(info.name.to_owned(), vec![hook.id()], None)],
            };
            for (name, hooks, stat) in variants {
                for (prefix, audience) in Audience::PREFIXES {
                    let allowed = match info.range {
                        Range::Unit => true,
                        Range::Battle => matches!(audience, Audience::Own | Audience::Any),
                        Range::Instance => audience == Audience::Own,
                    };
                    if allowed {
                        let handler = HandlerName { info, audience, hooks: hooks.clone(), stat };
                        names.insert(name.replacen('_', &format!("_{prefix}"), 1), handler);
                    }
                }
            }
        }
        names
    }
}
