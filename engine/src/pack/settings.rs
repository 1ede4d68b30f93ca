//! Every resolved value, with its path and the pack that set it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Resolved, layout::KINDS, like::LIKE, path::Path};
use crate::{
    diagnostic::{Diagnostics, Span, printable},
    yaml::Node,
};

/// One resolved value: a number, a text, a boolean, or a list of those.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    pub(crate) path: Path,
    pub(crate) node: Node,
    template: Option<String>,
}

impl Setting {
    /// Its path, as a patch, a sheet or `--set` would give it.
    pub fn path(&self) -> String {
        self.path.to_string()
    }

    /// The value.
    pub fn value(&self) -> serde_json::Value {
        serde_json::to_value(&self.node).unwrap_or_default()
    }

    /// The pack that set it, or a sheet's name, or `--set`. For a list, the last that changed it.
    pub fn pack(&self) -> &str {
        &self.node.file().pack
    }

    /// Where it was set.
    pub fn span(&self) -> Span {
        self.node.span()
    }

    /// The template that it is inherited from, if it is.
    pub fn template(&self) -> Option<&str> {
        self.template.as_deref()
    }
}

impl Serialize for Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let span = self.span();
        let record = serde_json::json!({
            "path": self.path(),
            "value": self.node,
            "pack": self.pack(),
            "file": span.file.path,
            "line": span.line(),
            "template": self.template,
        });
        record.serialize(serializer)
    }
}

/// Resolved values in the order written. They display as a table for each skill, unit or other entry.
#[derive(Clone, Debug, Serialize)]
pub struct Settings(pub Vec<Setting>);

impl Resolved {
    /// Every value at or under a path such as `units.golem`; all of them if it is empty.
    pub fn settings(&self, under: &str) -> Result<Settings, Diagnostics> {
        let path = if under.is_empty() { Path::default() } else { Path::parse(under)? };
        let trail = path.follow(&self.document);
        if !trail.rest.is_empty() {
            return Err(trail.dead_end(true).into());
        }
        let mut settings = Vec::new();
        self.collect(trail.path, trail.node, &mut settings);
        Ok(Settings(settings))
    }

    fn collect(&self, path: Path, node: &Node, settings: &mut Vec<Setting>) {
        if node.keys().next().is_some() || node.items().iter().any(|item| !item.is_scalar()) {
            for (part, child) in Path::children(node) {
                self.collect(path.join(&[part]), child, settings);
            }
        } else if path.len() > 1 {
            settings.push(Setting { template: self.inherited_from(&path, node), path, node: node.clone() });
        }
    }

    pub(crate) fn inherited_from(&self, path: &Path, node: &Node) -> Option<String> {
        let entries = self.document.get(path.part(0)).filter(|_| KINDS.contains(&path.part(0)))?;
        let template = entries.get(path.part(1))?.get(LIKE)?.as_str()?;
        let there = Path::of([template]).join(&path[2..]);
        let trail = there.follow(entries);
        (trail.rest.is_empty() && trail.node.place.is(&node.place)).then(|| template.to_owned())
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A longer value pushes its own pack to the right, and leaves the column alone.
        const WIDEST: usize = 40;
        let heading = |setting: &Setting| {
            setting.path.first(if matches!(setting.path.part(0), "rules" | "elements") { 1 } else { 2 })
        };
        for (index, group) in self.0.chunk_by(|one, other| heading(one) == heading(other)).enumerate() {
            let heading = heading(&group[0]);
            writeln!(f, "{}{}", if index == 0 { "" } else { "\n" }, printable(&heading.to_string()))?;
            let cells = |setting: &Setting| {
                [Path::default().join(&setting.path[heading.len()..]).to_string(), setting.node.to_string()]
            };
            let rows: Vec<_> = group.iter().map(cells).collect();
            let [keys, values] = [0, 1].map(|column| {
                rows.iter().map(|row| row[column].chars().count()).filter(|&width| width <= WIDEST).max().unwrap_or(0)
            });
            for ([key, value], setting) in rows.iter().zip(group) {
                let template = setting.template().map_or(String::new(), |template| format!(", like {template}"));
                writeln!(f, "{}", printable(&format!("  {key:keys$}  {value:values$}  {}{template}", setting.pack())))?;
            }
        }
        Ok(())
    }
}
