//! What a heading stands for.

use super::{
    TableSpec,
    names::{Names, Shape, Spellings, keys},
    plain,
};
use crate::{
    diagnostic::{Diagnostic, closest},
    pack::{path::Path, sheet::is_note},
    yaml::MAX_DEPTH,
};

/// The heading of the column of ids. The first row that has it is the header.
pub const ID: &str = "id";
/// In its place, this makes a table under `elements` the chart.
pub const ELEMENT: &str = "element";
const DATA: &str = "data";
const IGNORE: &str = "ignore";

/// What a column is for.
#[derive(PartialEq)]
pub enum Column {
    Id,
    /// Where in an entry its cells go.
    Value(Path, Shape),
    Ignored,
    Unnamed,
}

impl TableSpec {
    /// The pack's own entry for a heading: as it is written there, and what it stands for.
    pub(super) fn mapping(&self, heading: &str) -> Option<(&String, &String)> {
        self.columns.first()?;
        let heading = plain(heading);
        self.columns.iter().find(|(written, _)| plain(written) == heading)
    }

    /// Whether `heading` is `name`, or is mapped to it.
    pub(super) fn means(&self, heading: &str, name: &str) -> bool {
        self.mapping(heading).map_or(heading, |(_, target)| target).eq_ignore_ascii_case(name)
    }
}

/// What is needed to understand the headings of one table.
pub struct Headings<'a> {
    pub section: &'static str,
    /// [`ID`] or [`ELEMENT`].
    pub id: &'static str,
    pub spec: &'a TableSpec,
    pub names: &'a Names,
    /// Those of the skills that the rows are like.
    pub params: Spellings,
}

impl Headings<'_> {
    pub fn column(&self, heading: &str) -> Result<Column, Diagnostic> {
        match self.spec.mapping(heading) {
            _ if heading.is_empty() => Ok(Column::Unnamed),
            Some((_, target)) if target == IGNORE => Ok(Column::Ignored),
            Some((written, target)) if target == DATA => {
                Ok(Column::Value(Path::of([DATA, &plain(written)]), Shape::Any))
            }
            Some((_, target)) => self.understand(target),
            None => self.understand(heading),
        }
    }

    /// The keys whose own keys can stand alone as headings.
    fn groups(&self) -> Vec<(&'static str, &Spellings)> {
        let Names { stats, pools, elements, .. } = self.names;
        match self.section {
            "units" => vec![("stats", stats), ("pools", pools), ("resistances", elements)],
            "items" => vec![("stats", stats), ("resistances", elements)],
            "skills" => vec![("costs", pools), ("params", &self.params)],
            _ => vec![("", elements)],
        }
    }

    fn understand(&self, heading: &str) -> Result<Column, Diagnostic> {
        if heading.eq_ignore_ascii_case(self.id) {
            return Ok(Column::Id);
        }
        match &self.meanings(heading)[..] {
            [path] => self.value(path),
            [] if is_note(heading) => Ok(Column::Ignored),
            // Any word can be a tag.
            [] if self.id == ELEMENT => self.value(&Path::of([plain(heading).as_str()])),
            [] if heading.contains('.') && self.section != "elements" => self.dotted(heading),
            [] => Err(self.unknown(heading, heading)),
            several => {
                let paths: Vec<_> = several.iter().map(|path| format!("`{path}`")).collect();
                let error =
                    Diagnostic::error("ambiguous-heading", format!("`{heading}` could be {}", paths.join(" or ")));
                let key = several.iter().find(|path| path.len() == 1).map(|key| format!(", with `.{key}` for the key"));
                Err(error.help(format!("write the path that you mean{}", key.unwrap_or_default())))
            }
        }
    }

    fn meanings(&self, heading: &str) -> Vec<Path> {
        if self.section == "elements" {
            let tag = self.names.tags.find(heading).filter(|_| self.id == ELEMENT);
            return tag.or(self.names.elements.find(heading)).map(|name| Path::of([name])).into_iter().collect();
        }
        let key = keys(self.section).get_key_value(&plain(heading)).map(|(key, _)| Path::of([key.as_str()]));
        let named = self.groups().into_iter().filter_map(|(key, names)| Some(Path::of([key, names.find(heading)?])));
        let mut meanings: Vec<_> = key.into_iter().chain(named).collect();
        // The params of unrelated skills must not make a heading ambiguous.
        if meanings.is_empty() && self.section == "skills" {
            meanings.extend(self.names.params.find(heading).map(|param| Path::of(["params", param])));
        }
        meanings
    }

    fn dotted(&self, heading: &str) -> Result<Column, Diagnostic> {
        let path = Path::parse(heading.strip_prefix('.').unwrap_or(heading)).ok();
        let path = path.filter(|path| path.len() < MAX_DEPTH).ok_or_else(|| self.unknown(heading, heading))?;
        let mut parts = path.to_vec();
        parts[0] = plain(&parts[0]);
        let Names { stats, pools, elements, skills, params, .. } = self.names;
        let (at, names) = match parts[0].as_str() {
            key if !keys(self.section).contains_key(key) => return Err(self.unknown(heading, path.part(0))),
            "stats" => (1, Some(stats)),
            "pools" | "costs" => (1, Some(pools)),
            "resistances" => (1, Some(elements)),
            "params" => (1, Some(params)),
            "ai" if parts.len() > 1 => {
                parts[1] = plain(&parts[1]);
                (2, Some(skills))
            }
            _ => (1, None),
        };
        if let Some(name) = names.and_then(|names| names.find(path.part(at))) {
            name.clone_into(&mut parts[at]);
        }
        self.value(&Path::default().join(&parts))
    }

    fn value(&self, path: &Path) -> Result<Column, Diagnostic> {
        let shape = match (keys(self.section).get(path.part(0)), path.part(0), path.len()) {
            (None, ..) => Shape::Any,
            (Some(&shape), _, 1) => shape,
            (_, "stats", 2) if !self.names.fractional.contains(path.part(1)) => Shape::Whole,
            (_, "pools" | "costs", 2) => Shape::Whole,
            (_, "ai", 2) if path.part(1) == "rules" => Shape::Names,
            (Some(Shape::Any), ..) => Shape::Any,
            (_, key, _) => {
                let error = Diagnostic::error("unknown-heading", format!("`{key}` is given whole, in one column"));
                return Err(error.help("to vary one number of a skill, make it a param of the skill that it is like"));
            }
        };
        Ok(Column::Value(path.clone(), shape))
    }

    /// The heading that `word` is likely a misspelling of.
    pub fn likely(&self, word: &str) -> Option<String> {
        let (groups, keys) = (self.groups(), keys(self.section).keys().chain(self.spec.columns.keys()));
        let params = self.names.params.all().filter(|_| self.section == "skills");
        let named = groups.iter().flat_map(|(_, names)| names.all());
        closest(&plain(word), named.chain(keys.map(String::as_str)).chain(params))
    }

    fn unknown(&self, heading: &str, word: &str) -> Diagnostic {
        let (section, kinds) = (
            self.section,
            match self.section {
                "units" => "key, stat, pool or element",
                "items" => "key, stat or element",
                "skills" => "key, pool or param",
                _ => "element",
            },
        );
        let mut error = Diagnostic::error("unknown-heading", format!("`{heading}` is no {kinds}"));
        if let Some(likely) = self.likely(word) {
            error = error.help(format!("did you mean `{likely}`?"));
        } else if section == "skills" {
            error = error.help(format!("a new param is headed `params.{}`", plain(heading)));
        }
        error.help(format!(
            "`tables.{section}.columns` in pack.yaml can map a heading, keep it as `data` or `ignore` it"
        ))
    }
}
