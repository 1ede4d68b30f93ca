//! Tags need no declaration, so a misspelt one shows only against the others.

use indexmap::IndexMap;

use super::{Linker, SUGGESTED};
use crate::{
    diagnostic::{Diagnostic, closest},
    ids::EffectId,
    rules::Kind,
    script::check::{Findings, Spot},
};

/// Each tag is compared with every other, which is too slow past this many.
const MOST_COMPARED: usize = 1_000;

/// One slip of the finger apart. `tier1` and `tier2` are not, nor are short words.
fn is_near_miss(a: &str, b: &str) -> bool {
    let [plain_a, plain_b] = [a, b].map(|tag| tag.to_lowercase().replace(|c: char| c.is_ascii_digit(), ""));
    let is_slip = || a.len().max(b.len()) >= 5 && strsim::osa_distance(&plain_a, &plain_b) == 1;
    a != b && (a.eq_ignore_ascii_case(b) || is_slip())
}

impl Linker {
    /// `reached` are the effects that `found` has brought into use.
    pub(super) fn check_tags(&mut self, found: &[Findings], reached: &[EffectId], is_first: bool) {
        let effects = self.book.checks.effects.clone();
        let new = || found.iter().chain(effects.iter().take(if is_first { usize::MAX } else { 0 }));
        let mut carriers = IndexMap::<&str, Vec<&Spot>>::new();
        for (tag, spot) in new().flat_map(|found| &found.carried_tags) {
            self.book.words.define(Kind::Tag, tag, 0);
            carriers.entry(tag).or_default().push(spot);
        }
        self.book.checks.makes_tags |= new().any(|found| found.makes_tags);
        if self.book.source.incomplete || !self.book.source.broken.is_empty() {
            return;
        }
        // A required library tests tags that a game need not have.
        let counted = reached.iter().filter(|&&effect| self.book.standing_of(effect) != (false, true));
        let counted: Vec<_> = counted.map(|&effect| &effects[effect]).collect();
        for (tag, spot) in found.iter().chain(counted).flat_map(|found| &found.tested_tags) {
            self.check_carried(tag, spot, "nothing has the tag", &[Kind::Tag]);
        }
        for (name, spot) in std::mem::take(&mut self.rated) {
            self.check_carried(&name, &spot, "there is no effect or tag", &[Kind::Effect, Kind::Tag]);
        }
        if is_first && carriers.len() <= MOST_COMPARED {
            let tested: Vec<_> = new().flat_map(|found| &found.tested_tags).map(|(tag, _)| tag.as_str()).collect();
            self.check_near_misses(&carriers, &tested);
        }
    }

    fn check_carried(&mut self, name: &str, spot: &Spot, complaint: &str, kinds: &[Kind]) {
        let words = &self.book.words;
        if kinds.iter().any(|&kind| words.index(kind, name).is_some()) {
            return;
        }
        let known = kinds.iter().flat_map(|&kind| words.all(kind));
        let help = match (self.problems.len() < SUGGESTED).then(|| closest(name, known)).flatten() {
            Some(likely) => format!("did you mean `{likely}`?"),
            None if self.book.checks.makes_tags => return,
            None => "if something will have it later, list it under `tags` in rules.yaml".to_owned(),
        };
        self.problems
            .push(Diagnostic::error("unknown-tag", format!("{complaint} `{name}`")).at(spot.span()).help(help));
    }

    /// A tag that nothing tests, next to one that is tested or more common, is likely that one.
    fn check_near_misses(&mut self, carriers: &IndexMap<&str, Vec<&Spot>>, tested: &[&str]) {
        let (source, words) = (self.book.source.clone(), &self.book.words);
        let chart = source.document.key("elements").get("chart").into_iter().flat_map(|chart| chart.entries());
        let in_chart = chart.flat_map(|(_, row)| row.keys());
        let tested: indexmap::IndexSet<_> =
            tested.iter().copied().filter(|tag| carriers.contains_key(tag)).chain(in_chart).collect();
        let declared = source.document.key("rules").get("tags").map_or(&[][..], |tags| tags.items());
        let is_meant = |tag: &str| {
            tested.contains(tag)
                || words.index(Kind::Element, tag).is_some()
                || declared.iter().any(|known| known.as_str() == Some(tag))
        };
        for (&tag, spots) in carriers.iter().filter(|(tag, _)| !is_meant(tag)) {
            let commoner = carriers.iter().filter(|(_, others)| others.len() > spots.len()).map(|(other, _)| other);
            let mut others = tested.iter().take(MOST_COMPARED).chain(commoner);
            let Some(other) = others.find(|other| other.len().abs_diff(tag.len()) < 2 && is_near_miss(tag, other))
            else {
                continue;
            };
            let problem = if tested.contains(other) { Diagnostic::error } else { Diagnostic::warning };
            let problem = problem("similar-tag", format!("nothing tests the tag `{tag}`"))
                .help(format!("did you mean `{other}`?"))
                .help(format!("if not, list `{tag}` under `tags` in rules.yaml"));
            self.problems.extend(spots.iter().map(|spot| problem.clone().at(spot.span())));
        }
    }
}
