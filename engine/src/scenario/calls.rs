//! The names that scripts and formulas give to their rolls, cues and summons.

use crate::rules::{Code, RuleTables};

/// A call's first argument, unless it is computed.
pub type Named<'a> = Option<&'a str>;

/// The first argument of each call of `function`. It goes by the text, so a comment may add one too many.
pub fn names<'a>(rules: &'a RuleTables, function: &str) -> Vec<Named<'a>> {
    let scripts = rules.source.scripts.values().map(|file| file.text.as_str());
    let formulas = rules.programs.iter().filter_map(|program| match &program.code {
        Code::Inline(node) => node.as_str(),
        Code::Function { .. } => None,
    });
    let calls = |text: &'a str| {
        text.match_indices(function).filter_map(move |(at, found)| {
            let is_whole_word = !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            text[at + found.len()..].trim_start().strip_prefix('(').filter(|_| is_whole_word)
        })
    };
    let written = |arguments: &'a str| {
        let (name, rest) = arguments.trim_start().strip_prefix('"')?.split_once('"')?;
        (rest.trim_start().starts_with([',', ')']) && !name.contains('\\')).then_some(name)
    };
    scripts.chain(formulas).chain(rules.source.library.texts()).flat_map(calls).map(written).collect()
}
