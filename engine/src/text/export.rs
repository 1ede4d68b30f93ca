//! All text as CSV, for a translator.

use super::keys::keys;
use crate::{
    pack::{
        sheet::prose_sheet,
        texts::{KEY, TEXT, language_tag},
    },
    rules::Rules,
};

impl Rules {
    /// All text as a `key,text` CSV, in the packs' own words. Saved as `text/LANG.csv`, it is a translation.
    ///
    /// With a `language`, `text` is that language's own rows so far, and a third column holds the `source`. Rows whose
    /// keys are no longer known come last, so that no work is lost.
    pub fn export_text(&self, language: Option<&str>) -> String {
        let keys = keys(&self.0);
        let Some(language) = language else {
            let rows =
                keys.into_iter().filter(|(_, source)| !source.optional).map(|(key, source)| vec![key, source.text]);
            return prose_sheet([vec![KEY.to_owned(), TEXT.to_owned()]].into_iter().chain(rows));
        };
        let translation = self.0.source.texts.get(&language_tag(language)).cloned().unwrap_or_default();
        let known = keys.iter().filter(|(key, source)| !source.optional || translation.contains_key(*key));
        let known =
            known.map(|(key, source)| [key.as_str(), translation.get(key).map_or("", |row| &row.text), &source.text]);
        let others = translation
            .iter()
            .filter(|(key, _)| !keys.contains_key(*key))
            .map(|(key, row)| [key.as_str(), &row.text, ""]);
        let rows = [[KEY, TEXT, "source"]].into_iter().chain(known).chain(others);
        prose_sheet(rows.map(|row| row.map(str::to_owned).to_vec()))
    }
}
