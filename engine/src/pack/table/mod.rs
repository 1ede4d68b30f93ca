//! CSV tables whose rows are entries of the document.

mod cell;
mod define;
mod headings;
mod names;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::Map;

/// The parts of the document that tables can define, each as `<name>.csv` or `<name>/**/*.csv`. The chart comes last,
/// since its headings are units' tags.
pub const SECTIONS: [&str; 4] = ["skills", "items", "units", "elements"];

/// How a pack's own CSV tables are read.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TablesSpec {
    /// For tables of units.
    pub units: TableSpec,
    /// For tables of skills.
    pub skills: TableSpec,
    /// For tables of items.
    pub items: TableSpec,
    /// For the element chart and resistance tables.
    pub elements: TableSpec,
    /// CSV files that are not to be read, by their paths within the pack.
    pub ignore: Vec<String>,
}

/// How the tables of one kind are read.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TableSpec {
    /// What other headings stand for: a heading that is understood, `data` to keep the column there, or `ignore`.
    pub columns: Map<String>,
}

impl TablesSpec {
    fn of(&self, section: &str) -> &TableSpec {
        match section {
            "units" => &self.units,
            "skills" => &self.skills,
            "items" => &self.items,
            _ => &self.elements,
        }
    }
}

/// A heading or a name without what is a matter of taste: `Action Cost` is `action_cost`.
fn plain(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c == '-').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}
