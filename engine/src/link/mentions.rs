//! Words that scripts use in ways that the checker cannot follow. Those can only be compared by their spelling.

use std::{cell::LazyCell, collections::HashSet};

use super::Linker;
use crate::{
    diagnostic::{Diagnostic, Span},
    ids::EffectId,
    rules::{Code, Findings, Kind, Program},
    yaml::Node,
};

const IDS: [Kind; 8] =
    [Kind::Skill, Kind::Effect, Kind::Item, Kind::Unit, Kind::Element, Kind::Stat, Kind::Pool, Kind::Tag];
/// Each is compared with every id, which is too slow past this many.
const MOST_COMPARED: usize = 1_000;

/// One slip of the finger apart. `tier1` and `tier2` are not, nor are short words.
pub fn is_slip(a: &str, b: &str) -> bool {
    let plain = |word: &str| word.replace(|c: char| c.is_ascii_digit(), "");
    a.len().max(b.len()) >= 4 && a.len().abs_diff(b.len()) < 2 && strsim::osa_distance(&plain(a), &plain(b)) == 1
}

/// The texts and keys that some scripts have to hand.
#[derive(Default)]
pub struct Mentions(HashSet<String>);

impl Mentions {
    fn add(&mut self, node: &Node) {
        self.0.extend(node.as_str().into_iter().chain(node.keys()).map(str::to_owned));
        node.items().iter().chain(node.entries().map(|(_, child)| child)).for_each(|child| self.add(child));
    }

    /// Whether `word` is one of them, or one of them could be joined to a name or a number to make it.
    pub fn may_spell(&self, word: &str) -> bool {
        let is_joint = |&at: &usize| {
            word.split_at_checked(at).is_some_and(|(start, end)| {
                start.ends_with('_') || end.starts_with(|c: char| c == '_' || c.is_ascii_digit())
            })
        };
        let is_known = |part: &str| part.len() > 1 && self.0.contains(part);
        self.0.contains(word)
            || (1..word.len()).filter(is_joint).any(|at| is_known(&word[..at]) || is_known(&word[at..]))
    }
}

impl Linker {
    /// What these effects' scripts write, and what their params and state start as or are given.
    pub(super) fn mentions(&self, effects: &[EffectId]) -> Mentions {
        let (source, mut mentions) = (&self.tables.source, Mentions::default());
        for &effect in effects {
            let id = self.tables.words.text(self.tables.effects[effect].id);
            mentions.0.extend(source.syntax[id].keys.iter().cloned());
            let declared = source.document.key("effects").key(id);
            ["params", "state"].iter().filter_map(|key| declared.get(key)).for_each(|values| mentions.add(values));
        }
        let effects: HashSet<_> = effects.iter().collect();
        self.overrides
            .iter()
            .filter(|(effect, ..)| effects.contains(effect))
            .for_each(|(.., value)| mentions.add(value));
        // A script or a formula can give them params too.
        let applies = |found: &Findings| found.referred.iter().any(|effect| effects.contains(effect));
        for (_, id) in self.tables.checks.effects.iter().zip(source.scripts.keys()).filter(|(found, _)| applies(found))
        {
            mentions.0.extend(source.syntax[id].keys.iter().cloned());
        }
        for program in self.tables.programs.iter().filter(|_| !effects.is_empty()) {
            if let Code::Inline(node) = &program.code
                && let Some(text) = node.as_str().filter(|text| text.contains("params"))
            {
                mentions.0.extend(text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned));
            }
        }
        mentions
    }

    /// An input's default gives its type, so a misspelt flag would make it take text.
    pub(super) fn check_input_words(&mut self) {
        for (_, default) in self.tables.source.document.key("rules").get("inputs").into_iter().flat_map(Node::entries) {
            let Some(word) = default.as_str() else { continue };
            if let Some(flag) = ["true", "false"].into_iter().find(|flag| is_slip(word, flag)) {
                let problem =
                    Diagnostic::warning("similar-name", format!("`{word}` is text, so this input takes text"));
                self.problems.push(problem.at(default.span()).help(format!("did you mean `{flag}`?")));
            }
        }
    }

    /// A misspelt param is one more, and leaves the one that it was meant to replace as inherited.
    pub(super) fn check_skill_params(&mut self) {
        let tables = &self.tables;
        let read = LazyCell::new(|| {
            let texts =
                tables.programs.iter().map(Program::text).chain(tables.skills.iter().map(|skill| &*skill.description));
            let mut texts: Vec<_> = texts.collect();
            // A script's hooks share its text.
            texts.dedup_by(|a, b| std::ptr::eq(*a, *b));
            // As in `skill.power`, `param("power")` and `{power}`.
            let uses = texts.into_iter().flat_map(|text| text.split(['.', '"', '{']).skip(1));
            uses.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
                .collect::<HashSet<_>>()
        });
        for params in tables.skills.iter().filter_map(|skill| skill.written_params.as_ref()) {
            let names: Vec<_> = params.keys().take(MOST_COMPARED.isqrt()).collect();
            for &name in &names {
                if let Some(likely) =
                    names.iter().find(|other| is_slip(name, other) && read.contains(*other) && !read.contains(name))
                {
                    let problem = Diagnostic::warning("similar-name", format!("nothing reads the param `{name}`"));
                    self.problems.push(problem.at(params.key_span(name)).help(format!("did you mean `{likely}`?")));
                }
            }
        }
    }

    /// Warns of a word given to a param that means nothing, where a like one means something.
    pub(super) fn check_param_words(&mut self) {
        let (tables, mut compared, mut found) = (&self.tables, 0, Vec::new());
        for (effect, name, value) in &self.overrides {
            let id = tables.words.text(tables.effects[*effect].id);
            let default = tables.source.document.key("effects").key(id).key("params").key(name);
            let syntax = &tables.source.syntax[id];
            let mut compare = |word: &str, kinds: &[Kind], tested: bool, span: &dyn Fn() -> Span| {
                let is_known = IDS.iter().any(|&kind| tables.words.index(kind, word).is_some())
                    || syntax.keys.contains(word)
                    || syntax.tested.contains(word)
                    || default.get(word).is_some();
                if is_known || word.contains(char::is_uppercase) || compared == MOST_COMPARED {
                    return;
                }
                compared += 1;
                let tested = syntax.tested.iter().filter(|_| tested).map(String::as_str);
                let known = tested.chain(default.keys()).chain(kinds.iter().flat_map(|&kind| tables.words.all(kind)));
                if let Some(likely) = known.filter(|known| is_slip(word, known)).min() {
                    let problem =
                        Diagnostic::warning("similar-name", format!("`{word}` names nothing that `{id}` knows"));
                    found.push(problem.at(span()).help(format!("did you mean `{likely}`?")));
                }
            };
            // The default shows what kind of thing the param names, or else the rest of the list does.
            let own = default.index(0).as_str();
            let examples =
                || own.into_iter().chain(value.items().iter().filter_map(Node::as_str).filter(move |_| own.is_none()));
            let is_alike = |&kind: &Kind| examples().any(|word| tables.words.index(kind, word).is_some());
            let kinds: Vec<_> = IDS.into_iter().filter(is_alike).collect();
            for item in std::iter::once(value).chain(value.items()) {
                item.as_str().into_iter().for_each(|word| compare(word, &kinds, true, &|| item.span()));
            }
            // The keys of a table, unlike those of a record, are not in the script.
            value.keys().for_each(|key| compare(key, &IDS, false, &|| value.key_span(key)));
        }
        self.tables.checks.has_strange_words |= compared > 0;
        found.retain(|warning| self.problems.iter().all(|problem| problem.span() != warning.span()));
        self.problems.extend(found);
    }
}
