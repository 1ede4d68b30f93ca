//! Finds the keys and placeholders of a translation that would never be used.

use indexmap::IndexMap;

use super::keys::{Source, keys};
use crate::{
    diagnostic::{Diagnostic, Span, closest},
    log::placeholders,
    pack::{
        Resolved,
        texts::{TEXT_SECTIONS, Translated, language_tag},
    },
    rules::{Language, RuleTables},
};

/// Past this many problems, the search for likely spellings would take longer than it is worth.
const SUGGESTED: usize = 100;

/// The language that the packs were asked for in.
pub fn requested(source: &Resolved, problems: &mut Vec<Diagnostic>) -> Language {
    let Some(wanted) = &source.language else { return Language::default() };
    let language = Language::choose(&source.texts, wanted);
    // The engine's own words are English.
    if language.tag().is_none() && !matches!(language_tag(wanted).split('_').next(), Some("en" | "")) {
        let message = format!("no pack has `text/{wanted}.csv`, so the text is the packs' own");
        problems.push(Diagnostic::warning("unknown-language", message).suggest(wanted, source.texts.keys()));
    }
    language
}

/// Checks the translations of the packs that were asked for. A mod is not to blame for its game's.
pub fn check(rules: &RuleTables, problems: &mut Vec<Diagnostic>) {
    if rules.source.incomplete || rules.source.own_translations().next().is_none() {
        return;
    }
    let keys = keys(rules);
    for (key, row) in rules.source.own_translations() {
        match keys.get(key) {
            Some(source) => problems.extend(unknown_placeholders(key, row, source)),
            None => problems
                .extend(unknown_key(rules, key, &keys, problems.len() < SUGGESTED).map(|it| it.at(row.key_at.clone()))),
        }
    }
}

/// The engine's keys and placeholders are fixed. A pack's may have been removed since they were translated.
fn is_engines(key: &str) -> bool {
    matches!(key.split('.').next(), Some("log" | "time" | "barred"))
}

fn unknown_key(rules: &RuleTables, key: &str, keys: &IndexMap<String, Source>, suggests: bool) -> Option<Diagnostic> {
    let (section, rest) = key.split_once('.').unwrap_or((key, ""));
    if section == "phrases" && suggests && is_written(rules, rest) {
        return None;
    }
    let likely = suggests.then(|| closest(key, keys.keys())).flatten();
    let (id, field) = rest.rsplit_once('.').unwrap_or((rest, ""));
    let is_stale = TEXT_SECTIONS.contains(&section)
        && !is_engines(key)
        && matches!(field, "name" | "description")
        && !keys.contains_key(&format!("{section}.{id}.name"));
    let problem = match section {
        "phrases" => Diagnostic::warning("unknown-text", format!("nothing in these packs says `{rest}`")),
        _ if is_stale => Diagnostic::warning("unknown-text", format!("`{id}` is not among the {section}")),
        // With nothing like it, it may be one of the game's own strings.
        _ if likely.is_none() => Diagnostic::warning("unknown-text", format!("`{key}` is not a key of any text")),
        _ => Diagnostic::error("unknown-text", format!("`{key}` is not a key of any text")),
    };
    Some(problem.help(match likely {
        Some(likely) => format!("did you mean `{likely}`?"),
        None => "`turnwright export --text` lists the keys".to_owned(),
    }))
}

/// Whether a script could come by this text in a way that the export does not follow.
fn is_written(rules: &RuleTables, phrase: &str) -> bool {
    fn holds(node: &crate::yaml::Node, phrase: &str, quoted: &str) -> bool {
        node.as_str().is_some_and(|text| text == phrase || text.contains(quoted))
            || node
                .items()
                .iter()
                .chain(node.entries().map(|(_, child)| child))
                .any(|child| holds(child, phrase, quoted))
    }
    let (source, quoted) = (&rules.source, format!("\"{phrase}\""));
    source.syntax.values().any(|syntax| syntax.keys.contains(phrase))
        || source.library.texts().any(|text| text.contains(&quoted))
        || holds(&source.document, phrase, &quoted)
}

fn unknown_placeholders<'a>(key: &'a str, row: &'a Translated, source: &'a Source) -> impl Iterator<Item = Diagnostic> {
    placeholders(&row.text).take(SUGGESTED).filter_map(move |(_, name)| {
        let known = source.placeholders.as_ref().filter(|known| known.iter().all(|known| known != name))?;
        let report = if is_engines(key) { Diagnostic::error } else { Diagnostic::warning };
        let Span { file, range } = &row.text_at;
        let within = row.text_at.text().find(&format!("{{{name}}}")).map_or(0, |at| at + 1);
        let problem = report("unknown-placeholder", format!("`{key}` has no `{{{name}}}` to fill in"));
        let choices: indexmap::IndexSet<_> = known.iter().collect();
        Some(problem.at(Span::word(file, range.start + within)).suggest(name, choices))
    })
}
