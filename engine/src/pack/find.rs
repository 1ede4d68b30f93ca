//! Finds the packs asked for and those that they require, and puts them in load order.

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use semver::VersionReq;

use super::{
    Location,
    files::{self, Files},
    layout::{self, Role},
    manifest::{self, Checked},
    store::Store,
};
use crate::diagnostic::{Diagnostic, Diagnostics, SourceFile, slashed};

const CONTENT: &str = "content";
const MAX_PACKS: usize = 1_000;
const MAX_REQUIREMENT_DEPTH: usize = 100;

#[derive(Clone, Debug)]
pub enum Request {
    Named(PathBuf),
    /// Used only if something requires it.
    Offered(PathBuf),
    Recorded {
        id: String,
        folder: Option<PathBuf>,
    },
    InStore(Store, PathBuf),
    BuiltIn(String),
    Memory(Arc<Files>),
}

#[derive(Clone)]
pub struct Pack {
    pub manifest: Checked,
    pub location: Location,
    /// Where its folder is, and so where the packs that it requires are looked for.
    store: Store,
    pub named: bool,
    pub files: Arc<Files>,
    /// The ids of all that it requires, directly or not.
    pub builds_on: BTreeSet<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// Some of its files could not be read.
    pub incomplete: bool,
}

impl Pack {
    pub fn id(&self) -> &str {
        &self.manifest.spec.id
    }

    fn open(location: Location, files: Arc<Files>, mut diagnostics: Vec<Diagnostic>) -> Result<Self, Vec<Diagnostic>> {
        let incomplete = diagnostics.iter().any(Diagnostic::is_error);
        let Some(bytes) = files.get(manifest::FILE) else {
            return Err(if incomplete { diagnostics } else { vec![no_manifest(&location, &files)] });
        };
        let id = manifest::id_in(bytes).unwrap_or_default();
        let (file, error) = SourceFile::decode(&id, &shown(&location, &id, manifest::FILE), bytes);
        diagnostics.extend(error);
        let Some(manifest) = manifest::check(&file, &mut diagnostics) else { return Err(diagnostics) };
        let (store, builds_on) = Default::default();
        Ok(Self { manifest, location, store, named: false, files, builds_on, diagnostics, incomplete })
    }

    fn in_folder(store: &Store, folder: &Path) -> Result<Self, Vec<Diagnostic>> {
        let mut diagnostics = Vec::new();
        let files = store.read_folder(folder, &mut diagnostics).map_err(|error| vec![error])?;
        let pack = Self::open(Location::Folder(folder.to_owned()), Arc::new(files), diagnostics)?;
        Ok(Self { store: store.clone(), ..pack })
    }

    fn built_in(id: &str) -> Option<Result<Self, Vec<Diagnostic>>> {
        let files = files::built_in_files(files::built_in().get(id)?);
        Some(Self::open(Location::BuiltIn, Arc::new(files.into_iter().collect()), Vec::new()))
    }

    /// What messages call one of its files.
    pub fn shown(&self, path: &str) -> String {
        shown(&self.location, self.id(), path)
    }

    fn is_same(&self, other: &Self) -> bool {
        match (&self.location, &other.location) {
            (Location::Folder(one), Location::Folder(another)) => {
                self.store.canonical(one).ok() == other.store.canonical(another).ok()
            }
            (one, another) => one == another && self.files == other.files,
        }
    }
}

/// Reads each folder once, however many packs require it.
#[derive(Default)]
pub struct Disk {
    packs: RefCell<HashMap<PathBuf, Result<Pack, Vec<Diagnostic>>>>,
    ids: RefCell<HashMap<PathBuf, Option<String>>>,
}

impl Disk {
    fn pack(&self, folder: &Path) -> Result<Pack, Vec<Diagnostic>> {
        self.pack_in(&Store::Disk, folder)
    }

    fn pack_in(&self, store: &Store, folder: &Path) -> Result<Pack, Vec<Diagnostic>> {
        self.packs.borrow_mut().entry(folder.to_owned()).or_insert_with(|| Pack::in_folder(store, folder)).clone()
    }

    fn id_of(&self, folder: &Path) -> Option<String> {
        self.id_in(&Store::Disk, folder)
    }

    fn id_in(&self, store: &Store, folder: &Path) -> Option<String> {
        self.ids.borrow_mut().entry(folder.to_owned()).or_insert_with(|| store.id_of(folder)).clone()
    }
}

fn shown(location: &Location, id: &str, path: &str) -> String {
    match location {
        Location::Folder(folder) if folder == Path::new(".") => path.to_owned(),
        Location::Folder(folder) => slashed(&folder.join(path)),
        Location::BuiltIn => format!("<built-in {id}>/{path}"),
        Location::Memory if id.is_empty() => path.to_owned(),
        Location::Memory => format!("{id}/{path}"),
    }
}

fn no_manifest(location: &Location, files: &Files) -> Diagnostic {
    let likely = Role::Stray { likely: Some(manifest::FILE.to_owned()) };
    if let Some(path) = files.keys().find(|path| Role::of(path) == likely) {
        return layout::stray(&shown(location, "", path), Some(manifest::FILE));
    }
    let Location::Folder(folder) = location else {
        return Diagnostic::error("missing-pack", "these files are not a pack: none of them is `pack.yaml`");
    };
    let error = Diagnostic::error("missing-pack", format!("`{location}` is not a pack: it has no pack.yaml"));
    let inside: Vec<_> = packs_below(folder, 2).iter().map(|pack| slashed(pack)).collect();
    if inside.is_empty() { error } else { error.help(format!("it holds the packs {}", inside.join(", "))) }
}

/// Requirements come before what requires them; otherwise packs keep the order in which they were named.
pub fn load_order(requests: &[Request], disk: &Disk) -> Result<Vec<Pack>, Diagnostics> {
    let offer = |request: &Request| if let Request::Offered(name) = request { Some(name.clone()) } else { None };
    let mut finder = Finder { offered: requests.iter().filter_map(offer).collect(), ..Default::default() };
    for request in requests.iter().filter(|request| !matches!(request, Request::Offered(_))) {
        match open(request, &finder.offered, disk) {
            Ok(pack) => finder.name(Pack { named: true, ..pack }),
            Err(errors) => finder.errors.extend(errors),
        }
    }
    if requests.len() == finder.offered.len() {
        finder.errors.push(Diagnostic::error("missing-pack", "no pack was given"));
    }
    while finder.errors.is_empty() && !finder.waiting.is_empty() {
        let pack = finder.waiting.remove(0);
        finder.place(pack, disk);
    }
    if finder.errors.is_empty() { Ok(finder.placed) } else { Err(Diagnostics(finder.errors).tidy()) }
}

fn open(request: &Request, offered: &[PathBuf], disk: &Disk) -> Result<Pack, Vec<Diagnostic>> {
    let unknown = |name: &str, known: Vec<String>| {
        let error = Diagnostic::error("missing-pack", format!("there is no pack `{name}`"));
        vec![error.help("give a pack's folder, or the id of a built-in pack").suggest(name, known)]
    };
    let built_in = || files::built_in().keys().cloned();
    let name = match request {
        Request::Memory(files) => return Pack::open(Location::Memory, files.clone(), Vec::new()),
        Request::InStore(store, folder) => return disk.pack_in(store, folder),
        Request::BuiltIn(id) => return Pack::built_in(id).unwrap_or_else(|| Err(unknown(id, built_in().collect()))),
        Request::Recorded { id, folder } => {
            let named = |name: &PathBuf| open(&Request::Named(name.clone()), offered, disk);
            // A folder such as `.` may hold another pack by now, or from here.
            return match offered.iter().chain(folder).find(|folder| disk.id_of(folder).as_ref() == Some(id)) {
                Some(folder) => named(folder),
                None => named(&id.into()).or_else(|errors| {
                    folder.as_ref().filter(|folder| files::is_pack(folder)).map_or(Err(errors), named)
                }),
            };
        }
        Request::Named(name) | Request::Offered(name) => name,
    };
    if name.ends_with(manifest::FILE) && name.is_file() {
        return disk.pack(parent_or_current(name));
    } else if files::is_pack(name) {
        return disk.pack(name);
    }
    let text = name.to_string_lossy();
    if manifest::is_pack_id(&text) {
        if let Some(folder) = in_checkout(&text) {
            return disk.pack(&folder);
        } else if let Some(pack) = Pack::built_in(&text) {
            return pack;
        }
    }
    if name.is_dir() {
        return disk.pack(name);
    }
    let beside = packs_below(parent_or_current(name), 1);
    let beside = beside.iter().map(|pack| slashed(pack.strip_prefix(".").unwrap_or(pack)));
    Err(unknown(&text, built_in().chain(beside).collect()))
}

fn parent_or_current(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The copy of a pack that a checkout in the current folder holds.
fn in_checkout(id: &str) -> Option<PathBuf> {
    let content = Some(Path::new(CONTENT)).filter(|content| content.is_dir())?;
    let direct = Some(content.join(id)).filter(|folder| files::is_pack(folder));
    let others = || packs_below(content, 2).into_iter().chain([PathBuf::from(layout::EFFECTS)]);
    direct.or_else(|| others().find(|folder| Store::Disk.id_of(folder).as_deref() == Some(id)))
}

fn packs_below(folder: &Path, levels: usize) -> Vec<PathBuf> {
    let packs = |folder: PathBuf| match levels {
        _ if files::is_pack(&folder) => vec![folder],
        1 => Vec::new(),
        _ => packs_below(&folder, levels - 1),
    };
    Store::Disk.subfolders(folder).into_iter().flat_map(packs).collect()
}

pub fn here() -> Option<PathBuf> {
    let current = std::env::current_dir().ok()?;
    let mut marked = current.ancestors().enumerate().filter(|(_, folder)| files::is_pack(folder));
    // With no id, a `pack.yaml` is a file of definitions if it lies in a pack, and otherwise a manifest to be mended.
    let is_definitions = |folder: &Path| {
        let mut sections = folder.ancestors().filter(|inner| inner.parent().is_some_and(files::is_pack));
        Store::Disk.id_of(folder).is_none()
            && sections.any(|inner| layout::holds_content(&inner.file_name().unwrap_or_default().to_string_lossy()))
    };
    let (levels, _) = marked.find(|(_, folder)| !is_definitions(folder))?;
    Some(if levels == 0 { ".".into() } else { std::iter::repeat_n("..", levels).collect() })
}

pub fn expand(name: &Path) -> Vec<PathBuf> {
    let folder = if name.exists() { name.to_owned() } else { Path::new(CONTENT).join(name) };
    let inside = if files::is_pack(&folder) { Vec::new() } else { packs_below(&folder, 3) };
    if inside.is_empty() { vec![name.to_owned()] } else { inside }
}

#[derive(Default)]
struct Finder {
    /// Named packs that have no place in the order yet.
    waiting: Vec<Pack>,
    offered: Vec<PathBuf>,
    /// The ids of the packs whose requirements are being placed.
    chain: Vec<String>,
    placed: Vec<Pack>,
    errors: Vec<Diagnostic>,
}

impl Finder {
    fn name(&mut self, pack: Pack) {
        match self.waiting.iter().find(|other| other.id() == pack.id()) {
            None => self.waiting.push(pack),
            Some(other) if other.is_same(&pack) => {}
            Some(other) => {
                let message =
                    format!("two packs have the id `{}`: {} and {}", pack.id(), other.location, pack.location);
                self.errors.push(Diagnostic::error("duplicate-pack", message).at(pack.manifest.node.key("id").span()));
            }
        }
    }

    fn place(&mut self, mut pack: Pack, disk: &Disk) {
        self.chain.push(pack.id().to_owned());
        for (id, range) in &pack.manifest.requires {
            match self.require(&pack, id, range, disk) {
                Ok(Some(required)) => pack.builds_on.extend(required.builds_on.iter().chain([id]).cloned()),
                Ok(None) => {}
                Err(error) => self.errors.push(error.at(pack.manifest.node.key("requires").key_span(id))),
            }
        }
        self.chain.pop();
        self.placed.push(pack);
    }

    /// `None` when the pack is there but cannot be opened, which has then been reported.
    fn require(&mut self, by: &Pack, id: &str, range: &VersionReq, disk: &Disk) -> Result<Option<&Pack>, Diagnostic> {
        if let Some(start) = self.chain.iter().position(|earlier| earlier == id) {
            let message = format!("packs require each other: {} -> {id}", self.chain[start..].join(" -> "));
            return Err(Diagnostic::error("pack-cycle", message));
        } else if self.placed.len() >= MAX_PACKS || self.chain.len() >= MAX_REQUIREMENT_DEPTH {
            let message = format!("at most {MAX_PACKS} packs load together, {MAX_REQUIREMENT_DEPTH} deep");
            return Err(Diagnostic::error("too-large", message));
        }
        if !self.placed.iter().any(|pack| pack.id() == id) {
            let found = match self.waiting.iter().position(|pack| pack.id() == id) {
                Some(index) => Ok(self.waiting.remove(index)),
                None => self.search(by, id, disk)?,
            };
            match found {
                Ok(pack) => self.place(pack, disk),
                Err(errors) => self.errors.extend(errors),
            }
        }
        let Some(pack) = self.placed.iter().find(|pack| pack.id() == id) else { return Ok(None) };
        let version = &pack.manifest.version;
        // To semver `*` leaves out pre-releases; to a modder it means any.
        if range.matches(version) || *range == VersionReq::STAR {
            return Ok(Some(pack));
        }
        let message =
            format!("`{}` requires `{id}` {range}, but the one found ({}) is {version}", by.id(), pack.location);
        Err(Diagnostic::error("pack-version", message))
    }

    fn search(&self, by: &Pack, id: &str, disk: &Disk) -> Result<Result<Pack, Vec<Diagnostic>>, Diagnostic> {
        let fits = |name: &&PathBuf| {
            let folder = if name.ends_with(manifest::FILE) { parent_or_current(name) } else { name };
            disk.id_of(folder).map_or(*name == Path::new(id), |found| found == id)
        };
        if let Some(name) = self.offered.iter().find(fits) {
            return Ok(open(&Request::Named(name.clone()), &[], disk));
        }
        let mut known: Vec<_> = self.waiting.iter().chain(&self.placed).map(|pack| pack.id().to_owned()).collect();
        let store = &by.store;
        let parents = if let Location::Folder(folder) = &by.location { store.parents(folder) } else { Vec::new() };
        for parent in parents.iter().take(2) {
            let direct = parent.join(id);
            if store.is_pack(&direct) && disk.id_in(store, &direct).is_none_or(|found| found == id) {
                return Ok(disk.pack_in(store, &from_current(&direct)));
            }
            let packs: Vec<_> = store
                .subfolders(parent)
                .into_iter()
                .filter_map(|folder| Some((disk.id_in(store, &folder)?, folder)))
                .collect();
            let mut matching = packs.iter().filter(|(found, _)| found == id).map(|(_, folder)| from_current(folder));
            match (matching.next(), matching.next()) {
                (Some(folder), None) => return Ok(disk.pack_in(store, &folder)),
                (Some(one), Some(other)) => {
                    let message = format!("two packs have the id `{id}`: {} and {}", slashed(&one), slashed(&other));
                    return Err(
                        Diagnostic::error("duplicate-pack", message).help("name the one that you mean, with this pack")
                    );
                }
                _ => known.extend(packs.into_iter().map(|(found, _)| found)),
            }
        }
        Pack::built_in(id).ok_or_else(|| {
            known.extend(files::built_in().keys().cloned());
            let known: BTreeSet<_> = known.iter().filter(|known| *known != by.id()).collect();
            Diagnostic::error("missing-pack", format!("`{}` requires the pack `{id}`, which was not found", by.id()))
                .help("name it with this pack, or put its folder beside this one")
                .suggest(id, known)
        })
    }
}

/// An absolute path, shortened where it lies within the current folder.
fn from_current(path: &Path) -> PathBuf {
    let current = std::env::current_dir().and_then(|current| current.canonicalize());
    match current.ok().and_then(|current| path.strip_prefix(current).ok()) {
        Some(relative) if relative.as_os_str().is_empty() => PathBuf::from("."),
        relative => relative.unwrap_or(path).to_owned(),
    }
}
