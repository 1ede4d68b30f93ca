//! The resource that loads packs.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use engine::{
    Diagnostics, Packs, Rules,
    protocol::{Failure, Server},
};
use godot::{classes::TranslationServer, global::PrintLevel, prelude::*};
use serde_json::Value as Json;

use crate::{
    arguments::{Argument, params, unless},
    errors::{answer, print, print_diagnostic, report},
    loading::{Loaded, Sources},
    project_files::{ProjectFiles, is_run_from_editor},
    values::to_variant,
};

const WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// The rules of a game's combat: its packs, loaded and checked.
///
/// Make one in the inspector, list its `packs`, and give it to a `TurnwrightBattle`. It loads when it is first needed,
/// and again when its properties change. In a game run from the editor, a battle also follows each saved edit.
///
/// A method that fails prints an error, sets `last_error`, and gives an empty value.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TurnwrightRules {
    /// Folders such as `res://packs/my_game`, or the ids of built-in packs such as `saga`. Later packs layer over
    /// earlier ones. The packs that they require are found beside them.
    #[export(dir)]
    packs: PackedStringArray,
    /// A folder such as `user://mods`. Each folder in it is a pack, laid over `packs` in the order of their names. One
    /// that does not load is left out, and listed in `skipped_mods`.
    #[export(placeholder = "user://mods")]
    mods_folder: GString,
    /// Single values to change, such as `units.golem.stats.atk=50`.
    #[export]
    overrides: PackedStringArray,
    /// The language of names, descriptions and sentences. If it is empty they follow the project's locale.
    #[export]
    language: GString,
    /// By folder, the problems of each mod that was left out, in the form that `check` gives.
    #[var(no_set)]
    skipped_mods: VarDictionary,
    /// Why the last call failed: its `kind`, `message` and perhaps `code` or `diagnostics`. Empty if it did not.
    #[var(no_set)]
    last_error: VarDictionary,
    current: Option<Current>,
    files: Arc<ProjectFiles>,
    watched_at: Option<Instant>,
    revision: u64,
    base: Base<Resource>,
}

struct Current {
    sources: Sources,
    mods: Vec<String>,
    /// In the language that `locale` leads to.
    rules: Rules,
    locale: GString,
}

include!(concat!(env!("OUT_DIR"), "/TurnwrightRules.rs"));

with_protocol! {
    /// Reads the packs and mods again. Battles under way go on by the new rules. If the packs or loaded mods have mistakes, it prints
    /// them, keeps the rules that it had, and returns false.
    #[func]
    fn reload(&mut self) -> bool {
        let failure = self.load().err();
        self.last_error = failure.as_ref().map(|failure| report("reload", failure)).unwrap_or_default();
        failure.is_none()
    }

    /// Reads the packs and mods afresh, and lists every error and warning in them and their scenarios. It prints nothing.
    ///
    /// Each has a `severity`, `code`, `message` and `help`; and a `file`, `line` and `column`, which may be null.
    #[func]
    fn check(&self) -> VarArray {
        to_variant(&self.sources().check()).to()
    }

    /// The paths of the files that make up the pack in a folder.
    #[func]
    fn files_in(folder: GString) -> PackedStringArray {
        let files = Packs::files_in(Arc::new(ProjectFiles::default()), &folder.to_string());
        files.iter().map(|path| folder.path_join(path)).collect()
    }
}

impl TurnwrightRules {
    fn sources(&self) -> Sources {
        Sources { packs: self.packs.clone(), mods_folder: self.mods_folder.clone(), overrides: self.overrides.clone() }
    }

    fn load(&mut self) -> Result<(), Failure> {
        let sources = self.sources();
        self.files = Arc::default();
        let Loaded { rules, mods, skipped_mods } = sources.load(&self.files)?;
        // To drop a mod that is in play would take its units out of battles under way.
        let in_play =
            self.current.as_ref().filter(|current| current.sources == sources).map_or(&[][..], |current| &current.mods);
        if let Some((_, problems)) = skipped_mods.iter().find(|(folder, _)| in_play.contains(folder)) {
            return Err(Diagnostics(problems.clone()).into());
        }
        self.skipped_mods = VarDictionary::new();
        for (folder, problems) in &skipped_mods {
            print(PrintLevel::Warn, &format!("the mod in {folder} is left out"), None);
            problems.iter().for_each(print_diagnostic);
            self.skipped_mods.set(&folder.to_variant(), &to_variant(problems));
        }
        self.current = Some(Current { sources, mods, rules, locale: GString::new() });
        self.revision += 1;
        Ok(())
    }

    /// The language that text is wanted in.
    pub fn locale(&self) -> GString {
        if self.language.is_empty() { TranslationServer::singleton().get_locale() } else { self.language.clone() }
    }

    /// The rules as the properties and the locale now have them.
    pub fn rules(&mut self) -> Result<Rules, Failure> {
        if self.current.as_ref().is_none_or(|current| current.sources != self.sources()) {
            self.load()?;
        }
        let locale = self.locale();
        let current = self.current.as_mut().ok_or_else(Diagnostics::default)?;
        if current.locale != locale {
            (current.rules, current.locale) = (current.rules.in_language(&locale.to_string()), locale);
        }
        Ok(current.rules.clone())
    }

    /// Changes each time that the packs are loaded.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Loads the packs again if they have been edited. An exported game's cannot be.
    pub fn follow_edits(&mut self) {
        if self.watched_at.is_none_or(|then| then.elapsed() > WATCH_INTERVAL) {
            self.watched_at = Some(Instant::now());
            if is_run_from_editor() && self.files.have_changed() {
                self.reload();
            }
        }
    }

    fn ask<T: FromGodot + Default>(&mut self, method: &str, arguments: &[Argument]) -> T {
        let result = self.rules().and_then(|rules| {
            let (mut server, mut params) = (Server::new(), params(arguments)?);
            params.insert("rules".into(), server.keep_rules(rules).into());
            server.call(method, params.into())
        });
        answer(method, result, &mut self.last_error)
    }

    fn ask_engine<T: FromGodot + Default>(method: &str, arguments: &[Argument]) -> T {
        let result = params(arguments).and_then(|params| Server::new().call(method, Json::Object(params)));
        answer(method, result, &mut VarDictionary::new())
    }
}
