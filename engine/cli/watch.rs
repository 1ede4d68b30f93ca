//! Notices when content is saved.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use anyhow::Context;
use notify::{
    Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher,
    event::{CreateKind, ModifyKind, RemoveKind},
};

/// An editor's save is several events. It is over after this much quiet.
const QUIET: Duration = Duration::from_millis(60);

/// Where content is read from.
pub struct Sources {
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
}

pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: BTreeSet<(PathBuf, bool)>,
    files: BTreeSet<PathBuf>,
}

impl Watch {
    pub fn new() -> anyhow::Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
        Ok(Self { watcher, events, watched: BTreeSet::new(), files: BTreeSet::new() })
    }

    /// Watches these as well. Nothing is let go, so a pack that stops loading is still heard when it is mended.
    pub fn add(&mut self, sources: &Sources) -> anyhow::Result<()> {
        self.files.extend(sources.files.iter().filter_map(|file| file.canonicalize().ok()));
        // Editors save by replacing a file, which only its folder sees.
        let parents = self.files.iter().filter_map(|file| Some((file.parent()?.to_owned(), false)));
        let folders = sources.folders.iter().filter_map(|folder| Some((folder.canonicalize().ok()?, true)));
        for (folder, deep) in folders.chain(parents) {
            let covers = |(other, wholly): &(PathBuf, bool)| {
                if *wholly { folder.starts_with(other) } else { !deep && *other == folder }
            };
            if !self.watched.iter().any(covers) {
                let mode = if deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
                self.watcher.watch(&folder, mode).with_context(|| format!("cannot watch {}", folder.display()))?;
                self.watched.insert((folder, deep));
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.watched.is_empty()
    }

    /// Whether content has been saved since the last call.
    pub fn changed(&self) -> bool {
        self.events.try_iter().any(|event| self.matters(&event)) && self.settle()
    }

    /// Returns once content has been saved.
    pub fn wait(&self) {
        self.events.iter().any(|event| self.matters(&event));
        self.settle();
    }

    fn settle(&self) -> bool {
        loop {
            std::thread::sleep(QUIET);
            if self.events.try_iter().filter(|event| self.matters(event)).count() == 0 {
                return true;
            }
        }
    }

    fn matters(&self, event: &notify::Result<Event>) -> bool {
        let Ok(event) = event else { return false };
        let is_content = |path: &Path| {
            let is = |wanted: &&str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
            ["yaml", "yml", "rhai"].iter().any(is) || self.files.contains(path)
        };
        match event.kind {
            EventKind::Access(_) => false,
            EventKind::Create(CreateKind::Folder) | EventKind::Remove(RemoveKind::Folder) => true,
            EventKind::Modify(ModifyKind::Name(_)) if event.paths.iter().any(|path| path.is_dir()) => true,
            _ => event.need_rescan() || event.paths.iter().any(|path| is_content(path)),
        }
    }
}
