//! Tags need no declaration, so a misspelt one shows only against the others.

use std::{cell::LazyCell, sync::Arc};

use indexmap::{IndexMap, IndexSet};

use super::{Linker, SUGGESTED, mentions::is_slip};
use crate::{
    diagnostic::{Diagnostic, SourceFile, closest},
    ids::EffectId,
    rules::{Findings, Kind, Spot},
    yaml::Node,
};

/// Each tag is compared with every other, which is too slow past this many.
const MOST_COMPARED: usize = 1_000;
const DECLARE: &str = "if something will have it later, list it under `tags` in rules.yaml";

/// One slip of the finger apart. `tier1` and `tier2` are not, nor are short words.
fn is_near_miss(a: &str, b: &str) -> bool {
    let [plain_a, plain_b] = [a, b].map(|tag| tag.to_lowercase().replace(|c: char| c.is_ascii_digit(), ""));
    let slips = || a.len().max(b.len()) >= 5 && strsim::osa_distance(&plain_a, &plain_b) == 1;
    a != b && (a.eq_ignore_ascii_case(b) || slips())
}

impl Linker {
    /// `reached` are the effects that `found` has brought into use.
    pub(super) fn check_tags(&mut self, found: &[Findings], reached: &[EffectId], is_first: bool) {
        let effects = self.tables.checks.effects.clone();
        let new = || found.iter().chain(effects.iter().take(if is_first { usize::MAX } else { 0 }));
        let mut carriers = IndexMap::<&str, Vec<&Spot>>::new();
        for (tag, spot) in new().flat_map(|found| &found.carried_tags) {
            self.tables.words.define(Kind::Tag, tag, 0);
            carriers.entry(tag).or_default().push(spot);
        }
        let mut tested: IndexSet<_> = new().flat_map(|found| &found.tested_tags).map(|(tag, _)| tag.clone()).collect();
        tested.extend(self.rated.iter().map(|(name, _)| name.clone()));
        self.tables.checks.makes_tags |= new().any(|found| found.makes_tags);
        if self.tables.source.incomplete || !self.tables.source.broken.is_empty() {
            return;
        }
        // A required library tests tags that a game need not have.
        let counted = reached.iter().filter(|&&effect| self.tables.standing_of(effect) != (false, true));
        let counted: Vec<_> = counted.map(|&effect| &effects[effect]).collect();
        for (tag, spot) in found.iter().chain(counted).flat_map(|found| &found.tested_tags) {
            self.check_carried(tag, spot, "nothing has the tag", &[Kind::Tag]);
        }
        for (name, spot) in std::mem::take(&mut self.rated) {
            self.check_carried(&name, &spot, "there is no effect or tag", &[Kind::Effect, Kind::Tag]);
        }
        if is_first {
            self.check_chart(&carriers);
        }
        if carriers.len() <= MOST_COMPARED {
            self.check_untested(&carriers, &tested, is_first);
        }
        if is_first {
            self.tables.checks.tags = Arc::new(self.tables.words.all(Kind::Tag).map(str::to_owned).collect());
        }
    }

    /// The chart tests tags too.
    fn check_chart(&mut self, carriers: &IndexMap<&str, Vec<&Spot>>) {
        let source = self.tables.source.clone();
        let rows = source.document.key("elements").get("chart").into_iter().flat_map(Node::entries);
        for (row, tag) in rows.flat_map(|(_, row)| row.keys().map(move |tag| (row, tag))) {
            if carriers.contains_key(tag) || !self.is_own(row.key(tag).file()) || self.problems.len() > SUGGESTED {
                continue;
            }
            let help = match closest(tag, carriers.keys()) {
                Some(likely) => format!("did you mean `{likely}`?"),
                // A chart of elements against elements is whole before every type has a unit.
                None if self.tables.checks.makes_tags || self.tables.words.index(Kind::Element, tag).is_some() => {
                    continue;
                }
                None => DECLARE.to_owned(),
            };
            let problem = Diagnostic::warning("unknown-tag", format!("nothing has the tag `{tag}`"));
            self.problems.push(problem.at(row.key_span(tag)).help(help));
        }
    }

    /// Whether a file is of a pack that was asked for, and is no library: others have their own use for its tags.
    fn is_own(&self, file: &SourceFile) -> bool {
        self.tables.source.packs.iter().find(|pack| pack.id == file.pack).is_none_or(|pack| pack.named && !pack.library)
    }

    fn check_carried(&mut self, name: &str, spot: &Spot, complaint: &str, kinds: &[Kind]) {
        let words = &self.tables.words;
        if kinds.iter().any(|&kind| words.index(kind, name).is_some()) {
            return;
        }
        let known = kinds.iter().flat_map(|&kind| words.all(kind));
        let help = match (self.problems.len() < SUGGESTED).then(|| closest(name, known)).flatten() {
            Some(likely) => format!("did you mean `{likely}`?"),
            None if self.tables.checks.makes_tags => return,
            None => DECLARE.to_owned(),
        };
        self.problems
            .push(Diagnostic::error("unknown-tag", format!("{complaint} `{name}`")).at(spot.span()).help(help));
    }

    /// A tag that nothing tests does nothing. Next to one that is tested or more common, it is likely that one.
    fn check_untested(&mut self, carriers: &IndexMap<&str, Vec<&Spot>>, tested: &IndexSet<String>, is_first: bool) {
        let (source, words, known) = (&self.tables.source, &self.tables.words, &self.tables.checks.tags);
        let chart = source.document.key("elements").get("chart").into_iter().flat_map(|chart| chart.entries());
        let in_chart = chart.flat_map(|(_, row)| row.keys());
        let tested = tested.iter().map(String::as_str).filter(|tag| carriers.contains_key(tag));
        let tested: IndexSet<_> = tested.chain(in_chart).collect();
        let declared = source.document.key("rules").get("tags").map_or(&[][..], |tags| tags.items());
        let is_meant = |tag: &str| {
            tested.contains(tag)
                || known.contains(tag)
                || words.index(Kind::Element, tag).is_some()
                || declared.iter().any(|known| known.as_str() == Some(tag))
        };
        let mentions =
            LazyCell::new(|| self.mentions(&(0..self.tables.effects.len()).map(EffectId::from).collect::<Vec<_>>()));
        let mut found = Vec::new();
        for (&tag, spots) in carriers.iter().filter(|(tag, _)| !is_meant(tag)) {
            let commoner = carriers.iter().filter(|(_, others)| others.len() > spots.len()).map(|(other, _)| other);
            let mut others = tested.iter().take(MOST_COMPARED).chain(commoner).filter(|_| is_first);
            let message = format!("nothing tests the tag `{tag}`");
            let declare = format!("if it is meant, list `{tag}` under `tags` in rules.yaml");
            let problem = match others.find(|other| other.len().abs_diff(tag.len()) < 2 && is_near_miss(tag, other)) {
                Some(other) => {
                    let problem = if tested.contains(other) { Diagnostic::error } else { Diagnostic::warning };
                    problem("similar-tag", message).help(format!("did you mean `{other}`?"))
                }
                None if !spots.iter().all(|spot| self.is_own(file_of(spot))) => continue,
                None if mentions.may_spell(tag) => continue,
                None => {
                    let mut known = words.all(Kind::Tag).chain(words.all(Kind::Element));
                    let likely = known.find(|known| is_slip(tag, known) && is_meant(known));
                    let problem = Diagnostic::warning("unused-tag", message).suggest(tag, likely);
                    found.push(problem.help(declare).at(spots[0].span()));
                    continue;
                }
            };
            found.extend(spots.iter().map(|spot| problem.clone().help(&declare).at(spot.span())));
        }
        self.problems.extend(found);
    }
}

fn file_of(spot: &Spot) -> &SourceFile {
    match spot {
        Spot::Script(file, _) => file,
        Spot::Formula(node, _) | Spot::Value(node) | Spot::Key(node, _) => node.file(),
    }
}
