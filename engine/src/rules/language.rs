//! The language that rules speak. It changes what players read, and nothing that a battle or a script can see.

use std::sync::Arc;

use super::{RuleTables, Rules};
use crate::{
    pack::texts::{Texts, Translation, language_tag},
    yaml::Node,
};

/// The translations in use with their tags, the most particular first. With none, text is the packs' own.
#[derive(Clone, Default)]
pub struct Language(Vec<(String, Arc<Translation>)>);

impl Language {
    /// `pt_BR` is followed by `pt`.
    pub fn choose(texts: &Texts, wanted: &str) -> Self {
        let tag = language_tag(wanted);
        let tags = std::iter::successors(Some(tag.as_str()), |tag| Some(tag.rsplit_once('_')?.0));
        Self(tags.filter_map(|tag| Some((tag.to_owned(), texts.get(tag)?.clone()))).collect())
    }

    pub fn tag(&self) -> Option<&str> {
        self.0.first().map(|(tag, _)| tag.as_str())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find_map(|(_, translation)| Some(translation.get(key)?.text.as_str()))
    }

    /// The translation of `SECTION.ID.name`.
    pub fn name(&self, section: &str, id: &str) -> Option<String> {
        self.tag().and_then(|_| self.get(&format!("{section}.{id}.name"))).map(str::to_owned)
    }

    /// Text that has no id is looked up by itself.
    pub fn phrase<'a>(&'a self, source: &'a str) -> &'a str {
        self.tag().and_then(|_| self.get(&phrase_key(source))).unwrap_or(source)
    }
}

/// A spreadsheet's cell would lose white space at the end.
pub fn phrase_key(source: &str) -> String {
    format!("phrases.{}", source.trim())
}

/// The entry that `id` is like, if that has the same description.
pub fn described_by<'a>(entries: &'a Node, id: &str) -> Option<&'a str> {
    let entry = entries.get(id)?;
    let template = entry.get("like")?.as_str()?;
    (entries.get(template)?.get("description") == entry.get("description")).then_some(template)
}

impl RuleTables {
    /// The translation of a description, which is inherited as the description was; or else `own`.
    pub fn description<'a>(&'a self, section: &str, id: &str, own: &'a str) -> &'a str {
        let ids = std::iter::successors(self.language.tag().map(|_| id), |id| {
            described_by(self.source.document.key(section), id)
        });
        ids.into_iter().find_map(|id| self.language.get(&format!("{section}.{id}.description"))).unwrap_or(own)
    }
}

impl Rules {
    /// The languages that some pack has a `text/LANG.csv` for, in alphabetical order.
    pub fn languages(&self) -> Vec<&str> {
        self.0.source.texts.keys().map(String::as_str).collect()
    }

    /// Which of [`Rules::languages`] these rules speak; `None` for the packs' own text.
    pub fn language(&self) -> Option<&str> {
        self.0.language.tag()
    }

    /// The same rules in another language. `pt_BR` falls back to `pt`, and that to the packs' own text, key by key;
    /// so a language that no pack has, such as `""`, gives their own text.
    ///
    /// Nothing is read or checked again, and definitions are shared. The index of names is copied, and each thread
    /// warms its caches anew, so keep the result rather than ask for it every frame.
    #[must_use]
    pub fn in_language(&self, language: &str) -> Self {
        let language = Language::choose(&self.0.source.texts, language);
        if language.tag() == self.language() {
            return self.clone();
        }
        Self(Arc::new(RuleTables { language, ..(*self.0).clone() }))
    }
}
