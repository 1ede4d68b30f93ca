//! What is generated for designers: the reference page, schemas and definitions for editors, and files to start from.

mod definitions;
mod reference;
mod schemas;
mod starter;
#[cfg(test)]
mod tests;

pub use reference::reference;
pub use schemas::schemas;
pub use starter::starter_pack;

use crate::rules::Rules;

/// A path within a pack, and the text of the file.
pub type PackFile = (String, String);

impl Rules {
    /// The files of a pack's `.turnwright` folder: [`schemas`], [`Self::definitions`] and [`reference()`].
    pub fn editor_files(&self) -> Vec<PackFile> {
        let schemas =
            schemas().into_iter().map(|(kind, schema)| (format!("{kind}.schema.json"), format!("{schema:#}\n")));
        let files = schemas
            .chain([("turnwright.d.rhai".to_owned(), self.definitions()), ("reference.md".to_owned(), reference())]);
        files.map(|(name, text)| (format!(".turnwright/{name}"), text)).collect()
    }
}
