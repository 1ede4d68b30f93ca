//! Notices when content is saved.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, Sender, channel},
    time::Duration,
};

use anyhow::Context;
use notify::{
    ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher,
    event::{CreateKind, ModifyKind, RemoveKind},
};
use turnwright::slashed;

/// An editor's save is several events. It is over after this much quiet.
const QUIET: Duration = Duration::from_millis(60);

/// Where content is read from.
pub struct Sources {
    pub folders: Vec<PathBuf>,
    pub files: Vec<PathBuf>,
}

pub struct Watch {
    watcher: Option<RecommendedWatcher>,
    sender: Sender<notify::Result<Event>>,
    events: Receiver<notify::Result<Event>>,
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
    /// The current folder, by name.
    home: PathBuf,
}

impl Watch {
    pub fn new() -> anyhow::Result<Self> {
        let ((sender, events), home) = (channel(), std::env::current_dir().context("cannot watch files")?);
        Ok(Self { watcher: None, sender, events, folders: BTreeSet::new(), files: BTreeSet::new(), home })
    }

    /// Watches these as well. Nothing is let go, so a pack that stops loading is still heard when it is mended.
    pub fn add(&mut self, sources: &Sources) -> anyhow::Result<()> {
        let known = self.folders.len() + self.files.len();
        self.folders.extend(sources.folders.iter().filter_map(|folder| folder.canonicalize().ok()));
        self.files.extend(sources.files.iter().filter_map(|file| file.canonicalize().ok()));
        if self.watcher.is_none() || self.folders.len() + self.files.len() > known { self.renew() } else { Ok(()) }
    }

    /// Starts afresh, since a folder that was deleted and made again is another folder to the system.
    fn renew(&mut self) -> anyhow::Result<()> {
        std::env::set_current_dir(&self.home).ok();
        let _old = self.watcher.take();
        let mut watcher = notify::recommended_watcher(self.sender.clone()).context("cannot watch files")?;
        // Only its parent sees a file replaced, as editors do on saving, or a folder come back.
        let parents = self.sources().filter_map(|path| path.ancestors().skip(1).find(|parent| parent.is_dir()));
        for parent in parents.filter(|parent| !self.is_inside(parent)).collect::<BTreeSet<_>>() {
            watcher.watch(parent, RecursiveMode::NonRecursive).ok();
        }
        for folder in self.folders.iter().filter(|folder| !folder.parent().is_some_and(|parent| self.is_inside(parent)))
        {
            let watched = watcher.watch(folder, RecursiveMode::Recursive);
            if watched.as_ref().is_err_and(|error| !matches!(error.kind, ErrorKind::PathNotFound)) && folder.is_dir() {
                watched.with_context(|| format!("cannot watch {}", slashed(folder)))?;
            }
        }
        self.watcher = Some(watcher);
        Ok(())
    }

    fn sources(&self) -> impl Iterator<Item = &PathBuf> {
        self.folders.iter().chain(&self.files)
    }

    fn is_inside(&self, path: &Path) -> bool {
        path.ancestors().any(|folder| self.folders.contains(folder))
    }

    pub fn is_empty(&self) -> bool {
        self.sources().next().is_none()
    }

    /// Whether content has been saved since the last call.
    pub fn changed(&mut self) -> bool {
        let news = self.take_news();
        self.settle(news);
        news != News::Nothing
    }

    /// Returns once content has been saved.
    pub fn wait(&mut self) {
        let news = self.events.iter().map(|event| self.news(&event)).find(|&news| news != News::Nothing);
        self.settle(news.unwrap_or(News::Nothing));
    }

    fn settle(&mut self, mut news: News) {
        while news != News::Nothing {
            std::thread::sleep(QUIET);
            if news == News::Replaced {
                // If this fails, the next `add` tries again and says why.
                self.renew().ok();
            }
            news = self.take_news();
        }
    }

    fn take_news(&self) -> News {
        self.events.try_iter().map(|event| self.news(&event)).max().unwrap_or(News::Nothing)
    }

    fn news(&self, event: &notify::Result<Event>) -> News {
        let Ok(event) = event else { return News::Nothing };
        let leads_to_source = |path: &PathBuf| self.sources().any(|source| source.starts_with(path));
        let is_content = |path: &PathBuf| {
            let is = |wanted: &&str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
            match event.kind {
                _ if !self.is_inside(path) => self.files.contains(path),
                EventKind::Create(CreateKind::Folder) | EventKind::Remove(RemoveKind::Folder) => true,
                EventKind::Modify(ModifyKind::Name(_)) if path.is_dir() => true,
                _ => ["yaml", "yml", "rhai", "csv"].iter().any(is) || self.files.contains(path),
            }
        };
        match event.kind {
            EventKind::Access(_) => News::Nothing,
            _ if event.need_rescan() => News::Replaced,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
                if event.paths.iter().any(leads_to_source) =>
            {
                News::Replaced
            }
            _ if event.paths.iter().any(is_content) => News::Saved,
            _ => News::Nothing,
        }
    }
}

/// What an event means for the content.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum News {
    Nothing,
    Saved,
    /// A source itself, or a folder above it, came or went.
    Replaced,
}
