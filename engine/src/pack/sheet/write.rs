//! A pack's tunable numbers and resistance tables as CSV.

use indexmap::IndexSet;

use super::{Field, PACK, PATH, VALUE};
use crate::{
    diagnostic::{Diagnostics, printable},
    pack::{Resolved, path::Path},
    yaml::Node,
};

impl Resolved {
    /// A sheet with a row for each number and each multiplier at or under a path; all of them if it is empty.
    /// An inherited number is listed once, under its template, so that editing it there reaches every child.
    pub fn export(&self, under: &str) -> Result<String, Diagnostics> {
        let mut rows = vec![vec![PATH.to_owned(), VALUE.to_owned(), PACK.to_owned()]];
        for setting in self.settings(under)?.0.iter().filter(|setting| setting.template().is_none()) {
            let (path, node) = (&setting.path, &setting.node);
            let items = Path::children(node).into_iter().map(|(part, item)| (path.join(&[part]), item));
            for (path, node) in items.chain([(path.clone(), node)]) {
                let is_multiplier = Field { path: &path, current: None }.is_multiplier();
                if node.as_f64().is_some() || is_multiplier && node.as_str().is_some() {
                    rows.push(vec![as_text(&path.to_string()), cell(node), as_text(&node.file().pack)]);
                }
            }
        }
        Ok(csv(rows))
    }

    /// A grid with a row for each resistance table, named or a unit's or item's own, and a column for each element.
    pub fn export_resistances(&self) -> String {
        let elements = self.document.key("elements");
        let named = elements.get("resistances").into_iter().flat_map(Node::entries);
        let named = named.map(|(id, table)| (Path::of(["elements", "resistances", id]), table));
        let own = ["units", "items"].into_iter().flat_map(|kind| {
            let entries = self.document.key(kind).entries();
            entries
                .filter_map(move |(id, entry)| Some((Path::of([kind, id, "resistances"]), entry.get("resistances")?)))
        });
        let is_own_table =
            |(path, table): &(Path, &Node)| table.as_str().is_none() && self.inherited_from(path, table).is_none();
        let tables: Vec<_> = named.chain(own).filter(is_own_table).collect();

        let declared = elements.get("elements").map_or(&[][..], Node::items).iter().filter_map(Node::as_str);
        let columns: IndexSet<_> = declared.chain(tables.iter().flat_map(|(_, table)| table.keys())).collect();
        if columns.is_empty() {
            return csv(vec![vec![PATH.to_owned(), VALUE.to_owned()]]);
        }
        let mut rows = vec![[PATH].iter().chain(&columns).map(|heading| as_text(heading)).collect()];
        for (path, table) in &tables {
            // An empty cell changes nothing, so what is unset or inherited follows an edit to its template.
            let multiplier = |element: &&str| match table.get(element) {
                Some(node) if self.inherited_from(&path.join(&[(*element).to_owned()]), node).is_none() => cell(node),
                _ => String::new(),
            };
            rows.push([as_text(&path.to_string())].into_iter().chain(columns.iter().map(multiplier)).collect());
        }
        csv(rows)
    }
}

fn cell(node: &Node) -> String {
    if node.as_f64().is_some() { node.to_string() } else { as_text(node.as_str().unwrap_or_default()) }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. A terminal obeys escapes.
fn as_text(text: &str) -> String {
    let is_risky = text.starts_with(|c: char| "=+-@'".contains(c) || c.is_whitespace() || c.is_control());
    if is_risky { format!("'{}", printable(text)) } else { printable(text) }
}

fn csv(rows: Vec<Vec<String>>) -> String {
    // A spreadsheet may split at semicolons or tabs too, and what follows one could start like a formula.
    let splits = rows.iter().flatten().any(|cell| cell.contains([';', '\t']));
    let style = if splits { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("the rows are equally long, and memory takes any write");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Rows of numbers and text as CSV, in which no text can run as a formula or steer a terminal.
pub fn spreadsheet(rows: impl IntoIterator<Item = Vec<serde_json::Value>>) -> String {
    let cell = |value: serde_json::Value| match value {
        serde_json::Value::String(text) => as_text(&text),
        serde_json::Value::Null => String::new(),
        other => other.to_string(),
    };
    csv(rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect())
}

/// Rows of text as CSV, as safe as [`spreadsheet`]'s, in which a cell keeps its line breaks.
pub fn prose_sheet(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let cell = |text: String| {
        let line = |(index, line)| if index == 0 { as_text(line) } else { printable(line) };
        text.trim_matches('\n').split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
    };
    csv(rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect())
}
