//! Resolves `like`: templates first, each with its patches, so that a patch to a template reaches its children.

use super::{layers::Layers, layout::KINDS, path::Path};
use crate::{diagnostic::Diagnostic, yaml::Node};

pub const LIKE: &str = "like";
pub const NOT_INHERITED: [&str; 2] = ["name", "abstract"];
/// Values that templates may pass on, in all. Later stages visit each of them.
const MAX_INHERITED: usize = 4_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Untouched,
    Waiting,
    Done,
}

impl Layers {
    pub(super) fn resolve_templates(&mut self) {
        let mut inherited = 0;
        for kind in KINDS {
            let mut progress = vec![Progress::Untouched; self.document.key(kind).keys().count()];
            for start in 0..progress.len() {
                // A loop and not recursion, since a chain of templates can be as long as the pack.
                let mut chain = Vec::new();
                let mut next = Some(start);
                while let Some(index) = next.filter(|&index| progress[index] == Progress::Untouched) {
                    progress[index] = Progress::Waiting;
                    chain.push(index);
                    next = self.template_of(kind, index);
                }
                if let Some(repeated) = next.take_if(|index| progress[*index] == Progress::Waiting) {
                    self.report_cycle(kind, &chain, repeated);
                }
                for index in chain.into_iter().rev() {
                    self.complete(kind, index, next, &mut inherited);
                    progress[index] = Progress::Done;
                    next = Some(index);
                }
            }
        }
    }

    fn entry(&self, kind: &str, index: usize) -> (&String, &Node) {
        self.document.key(kind).as_map().and_then(|entries| entries.get_index(index)).expect("no entry is removed here")
    }

    fn template_of(&mut self, kind: &str, index: usize) -> Option<usize> {
        let like = self.entry(kind, index).1.get(LIKE)?;
        // What is not a name is reported when the entry is read.
        let name: String = like.read().ok()?;
        let entries = self.document.key(kind).as_map()?;
        let found = entries.get_index_of(&name);
        if found.is_none() && !self.incomplete {
            let message = format!("there is no {} `{name}` to be like", kind.trim_end_matches('s'));
            let others = entries.keys().take_while(|_| self.suggests()).filter(|id| *id != self.entry(kind, index).0);
            self.diagnostics
                .push(Diagnostic::error("unknown-template", message).at(like.span()).suggest(&name, others));
        }
        found
    }

    fn report_cycle(&mut self, kind: &str, chain: &[usize], repeated: usize) {
        let cycle = chain.iter().skip_while(|&&index| index != repeated).chain([&repeated]);
        let names: Vec<_> = cycle.map(|&index| self.entry(kind, index).0.as_str()).collect();
        let error = Diagnostic::error("template-cycle", format!("`like` goes in a circle: {}", names.join(" -> ")));
        self.diagnostics.push(error.at(self.entry(kind, repeated).1.key(LIKE).span()));
    }

    fn complete(&mut self, kind: &str, index: usize, template: Option<usize>, inherited: &mut usize) {
        if let Some(template) = template.filter(|_| *inherited <= MAX_INHERITED) {
            let (own, template) = (self.entry(kind, index).1, self.entry(kind, template).1);
            let merged = own.inherit(&template.without(&NOT_INHERITED));
            *inherited += template.size();
            if *inherited > MAX_INHERITED {
                let message = format!("templates pass on more than {MAX_INHERITED} values in all");
                self.diagnostics.push(Diagnostic::error("too-large", message).at(own.key(LIKE).span()));
                self.incomplete = true;
            }
            self.document.entries_mut()[kind].entries_mut()[index] = merged;
        }
        if !self.deferred.is_empty() {
            let path = Path::of([kind, self.entry(kind, index).0]);
            for edit in self.deferred.remove(&path).unwrap_or_default() {
                self.make(&edit);
            }
        }
    }
}
