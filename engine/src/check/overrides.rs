//! A param's override beside its default, which shows what the script expects to find in it.

use crate::{
    diagnostic::{Diagnostic, closest},
    yaml::Node,
};

/// Finds a number that is written as text, and a misspelt key in a row of a table.
pub fn compare(default: &Node, given: &Node, is_row: bool, problems: &mut Vec<Diagnostic>) {
    if default.as_f64().is_some() && given.as_str().is_some_and(|text| text.parse::<f64>().is_ok()) {
        let problem = Diagnostic::error("bad-param", "this is text, but the param's default has a number here");
        problems.push(problem.at(given.span()).help("leave out the quotes"));
    }
    if let Some(example) = default.items().first() {
        given.items().iter().for_each(|item| compare(example, item, true, problems));
    }
    for (key, value) in given.entries() {
        let absent = || default.keys().filter(|key| given.get(key).is_none());
        match default.get(key) {
            Some(example) => compare(example, value, false, problems),
            None if is_row && closest(key, absent()).is_some() => {
                let problem =
                    Diagnostic::error("bad-param", format!("the rows of the param's default have no `{key}`"));
                problems.push(problem.at(given.key_span(key)).suggest(key, absent()));
            }
            None => {}
        }
    }
}
