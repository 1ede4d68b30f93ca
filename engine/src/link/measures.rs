//! Links the rules' `measures`.

use super::Linker;
use crate::{
    limits,
    rules::{Measure, Usage},
    spec::{IdOr, Map, MeasureSpec, Pooling},
    yaml::Node,
};

impl Linker {
    pub(super) fn measures(&mut self, specs: &Map<IdOr<MeasureSpec>>, node: &Node) {
        for id in self.at_most(limits::NAMES, specs.keys(), node) {
            self.check_id(id, || node.key_span(id));
            let at = node.key(id);
            let pooling = if let IdOr::Full(spec) = &specs[id] { spec.team } else { Pooling::Mean };
            let formula = self.program(at.key("formula"), Usage::COUNT);
            let when = self.program_at(at, "when", Usage::REQUIREMENT);
            self.tables.measures.push(Measure { id: id.clone(), formula, when, pooling });
        }
    }
}
