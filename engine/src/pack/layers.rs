//! Adds each pack's definitions to the document. A definition never alters an earlier one: that takes a patch.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use indexmap::IndexMap;

use super::{
    Aliases, Change, PackInfo, Resolved,
    conflicts::Conflicts,
    edit::Edit,
    find::Pack,
    hash,
    layout::{self, EFFECTS, KINDS, Role, SECTIONS},
    path::Path,
    positions::Positions,
    sheet::name_cells,
    texts::Texts,
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics, SourceFile, Span},
    script::{header::HeaderReader, library::Library, lower::lower, sandbox, stack, syntax::Syntax},
    yaml::{self, Node, Place, Value},
};

/// Lists of names, to which every pack may add.
pub const DECLARATIONS: [&str; 5] = ["stats", "slots", "tags", "outcomes", "elements"];
/// Maps from ids within `rules` and `elements`, to which every pack may add.
pub const COLLECTIONS: [&str; 8] =
    ["stat_ranges", "stat_rounding", "pools", "inputs", "measures", "affinities", "resistances", "chart"];

#[derive(Clone)]
pub struct Layers {
    pub document: Node,
    pub scripts: IndexMap<String, Arc<SourceFile>>,
    pub broken: BTreeSet<String>,
    pub incomplete: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub conflicts: Conflicts,
    /// Edits inside a skill, item, unit or encounter, which wait until it has inherited from its template.
    pub deferred: HashMap<Path, Vec<Edit>>,
    /// Each with the number of its edit, since edits are not made in order.
    pub changes: Vec<(usize, Change)>,
    pub edits: usize,
    pub positions: Positions,
    pub texts: Texts,
    pub csv_files: Vec<(Arc<SourceFile>, u8)>,
    /// The effects' ids, by their lower case.
    lowered_ids: HashMap<String, String>,
    syntax: HashMap<String, Arc<Syntax>>,
    library: Library,
    packs: Vec<PackInfo>,
    tests: Vec<Arc<SourceFile>>,
    aliases: Aliases,
}

impl Layers {
    pub fn new(packs: &[Pack]) -> Self {
        let manifests: Vec<_> = packs.iter().map(|pack| &pack.manifest).collect();
        let start = Place::start_of(manifests.last().expect("the load order is never empty").node.file());
        let empty = Node::new(Value::map([]), start);
        let sections = SECTIONS.into_iter().chain([EFFECTS]).map(|name| (name.to_owned(), empty.clone()));
        let mut diagnostics = Vec::new();
        let mut layers = Self {
            document: empty.with(Value::map(sections)),
            aliases: Aliases::collect(&manifests, &mut diagnostics),
            diagnostics,
            conflicts: Conflicts::new(packs),
            packs: packs.iter().map(info).collect(),
            incomplete: packs.iter().any(|pack| pack.incomplete),
            scripts: IndexMap::new(),
            syntax: HashMap::new(),
            library: Library::default(),
            broken: BTreeSet::new(),
            deferred: HashMap::new(),
            changes: Vec::new(),
            edits: 0,
            positions: Positions::default(),
            texts: Texts::new(),
            csv_files: Vec::new(),
            lowered_ids: HashMap::new(),
            tests: Vec::new(),
        };
        let ruling =
            packs.iter().filter(|pack| has_rules(pack)).max_by_key(|pack| !pack.manifest.spec.library).map(Pack::id);
        let reader = HeaderReader::new();
        for pack in packs {
            layers.add(pack, &reader, !pack.manifest.spec.library || ruling == Some(pack.id()));
        }
        layers
    }

    /// Adds the last of `packs` to the layers of the others, one of which is a game and gives the rules.
    pub fn push(&mut self, packs: &[Pack], reader: &HeaderReader) {
        let Some(pack) = packs.last() else { return };
        let manifests: Vec<_> = packs.iter().map(|pack| &pack.manifest).collect();
        self.aliases = Aliases::collect(&manifests, &mut self.diagnostics);
        self.conflicts.meet(pack);
        self.packs.push(info(pack));
        self.incomplete |= pack.incomplete;
        self.add(pack, reader, !pack.manifest.spec.library);
    }

    /// Each suggestion searches all ids, so only as many errors as anyone will read get one.
    pub fn suggests(&self) -> bool {
        !self.incomplete && self.diagnostics.len() < 100
    }

    pub fn finish(mut self) -> Resolved {
        self.resolve_templates();
        if !self.incomplete && !self.diagnostics.iter().any(Diagnostic::is_error) {
            let is_named = |pack: &str| self.packs.iter().any(|known| known.named && known.id == pack);
            self.diagnostics.extend(self.aliases.dead_ends(&self.document, is_named));
        }
        self.changes.sort_by_key(|(number, _)| *number);
        let sound = self.scripts.iter().filter(|(id, _)| !self.broken.contains(*id));
        let joined: HashMap<_, _> =
            sound.filter_map(|(id, file)| Some((id.clone(), self.library.join(&file.text)?))).collect();
        for (id, joined) in &joined {
            let syntax = stack::with_stack(|| {
                sandbox::PARSER.with(|parser| Some(lower(&parser.compile(&joined.text).ok()?, &joined.text)))
            });
            self.syntax.extend(syntax.map(|syntax| (id.clone(), syntax.into())));
        }
        name_cells(&self.csv_files, &mut self.diagnostics);
        Resolved {
            texts: self.texts,
            language: None,
            csv_files: self.csv_files,
            hash: hash::content(
                &self.document,
                self.scripts.values().map(|file| &*file.text).chain(self.library.texts()),
            ),
            joined,
            library: self.library,
            packs: self.packs,
            document: self.document,
            scripts: self.scripts,
            syntax: self.syntax,
            tests: self.tests,
            aliases: self.aliases,
            diagnostics: Diagnostics(self.diagnostics).tidy().0,
            broken: self.broken,
            incomplete: self.incomplete,
            changes: self.changes.into_iter().map(|(_, change)| change).collect(),
        }
    }

    fn add(&mut self, pack: &Pack, reader: &HeaderReader, with_rules: bool) {
        self.diagnostics.extend(pack.diagnostics.iter().cloned());
        let (mut patches, mut lowered) = (Vec::new(), HashMap::new());
        for (path, bytes) in pack.files.iter() {
            let role = Role::of(path);
            let (file, error) = match &role {
                Role::Manifest | Role::Other | Role::Table => continue,
                Role::Text { language } => {
                    self.add_text(pack, path, language);
                    continue;
                }
                Role::Test if !pack.named => continue,
                Role::Section("rules") if !with_rules => continue,
                Role::Stray { likely } => {
                    self.diagnostics.push(layout::stray(&pack.shown(path), likely.as_deref()));
                    self.incomplete |= likely.as_ref().is_some_and(|likely| Role::of(likely) != Role::Test);
                    continue;
                }
                _ => SourceFile::decode(pack.id(), &pack.shown(path), bytes),
            };
            if let Some(name) = path.split('/').find(|name| layout::is_reserved_on_windows(name)) {
                let message = format!("Windows reserves the name `{name}`, so this pack cannot be copied there");
                self.diagnostics.push(Diagnostic::warning("reserved-name", message).at(Span::word(&file, 0)));
            }
            // Scripts are compared by id.
            if let Some(twin) = lowered.insert(path.to_lowercase(), path).filter(|_| !path.ends_with(".rhai")) {
                self.diagnostics.push(layout::case_clash(path, twin).at(Span::word(&file, 0)).help("rename one"));
            }
            let is_text = error.is_none();
            self.diagnostics.extend(error);
            match role {
                Role::Script { id } => {
                    let effect = if is_text { stack::with_stack(|| reader.read(&file)) } else { Err(Vec::new()) };
                    self.add_script(id, file, effect);
                }
                Role::Library => {
                    let read = if is_text { stack::with_stack(|| reader.read(&file)) } else { Err(Vec::new()) };
                    self.incomplete |= read.is_err();
                    self.diagnostics
                        .extend(read.map_or_else(|errors| errors, |(_, syntax)| self.library.add(&file, &syntax)));
                }
                Role::Test => self.tests.extend(is_text.then_some(file)),
                _ => match (is_text.then(|| yaml::parse_lossy(&file, &mut self.diagnostics)).flatten(), role) {
                    (None, _) => self.incomplete = true,
                    (Some(node), Role::Section(section)) => self.add_section(section, &node),
                    (Some(node), _) => patches.push(node),
                },
            }
        }
        self.add_tables(pack);
        for patch in &patches {
            self.patch(patch);
        }
    }

    fn add_script(&mut self, id: String, file: Arc<SourceFile>, effect: Result<(Node, Syntax), Vec<Diagnostic>>) {
        let start = || Span::word(&file, 0);
        if !layout::is_effect_id(&id) {
            let error = Diagnostic::error("bad-id", format!("`{id}` cannot be an effect's id")).at(start());
            self.diagnostics.push(error.help("name the file with letters, digits and `_`, starting with a letter"));
            self.incomplete = true;
            return;
        }
        if let Some(earlier) = self.scripts.get(&id) {
            if earlier.pack == file.pack {
                let message = format!("the effect `{id}` is already defined in {}", earlier.path);
                return self.diagnostics.push(Diagnostic::error("duplicate-id", message).at(start()));
            }
            self.conflicts.note(Path::of([EFFECTS, &id]), Place::start_of(earlier));
        }
        let twin = self.lowered_ids.insert(id.to_lowercase(), id.clone()).filter(|twin| *twin != id);
        if let Some((twin, earlier)) = twin.and_then(|twin| self.scripts.get_key_value(&twin))
            && !self.conflicts.are_unrelated(&earlier.pack, &file.pack)
        {
            let help = if earlier.pack == file.pack {
                "rename one".to_owned()
            } else {
                format!("to replace the effect of `{}`, name this file `{twin}.rhai`", earlier.pack)
            };
            self.diagnostics.push(layout::case_clash(&id, twin).at(start()).help(help));
        }
        self.broken.remove(&id);
        let (effect, syntax) = effect.unwrap_or_else(|errors| {
            self.diagnostics.extend(errors);
            self.broken.insert(id.clone());
            (Node::new(Value::map([]), Place::start_of(&file)), Syntax::default())
        });
        self.syntax.insert(id.clone(), syntax.into());
        if self.scripts.insert(id.clone(), file.clone()).is_some() {
            self.diagnostics.extend(self.conflicts.claim(Path::of([EFFECTS, &id]), Place::start_of(&file)));
        }
        self.document.entries_mut()[EFFECTS].entries_mut().insert(id, effect);
    }

    pub(super) fn add_section(&mut self, section: &'static str, node: &Node) {
        if node.as_map().is_none() && !node.is_null() {
            let message = format!("expected a map of {section}, but found {}", node.describe());
            let error = Diagnostic::error("wrong-type", message).at(node.span());
            self.diagnostics.push(error.help("start each entry at the left margin, as `name:`"));
            self.incomplete = true;
            return;
        }
        let target = &mut self.document.entries_mut()[section];
        if target.keys().next().is_none() {
            target.place = node.place.clone();
        }
        for (key, value) in node.entries() {
            let is_setting = !KINDS.contains(&section);
            match self.document.entries_mut()[section].entries_mut().get_mut(key) {
                None => _ = self.document.entries_mut()[section].entries_mut().insert(key.to_owned(), value.clone()),
                Some(_) if is_setting && value.is_null() => {}
                Some(earlier) if is_setting && earlier.is_null() => *earlier = value.clone(),
                Some(names) if is_setting && DECLARATIONS.contains(&key) => declare(names, value),
                Some(earlier)
                    if is_setting && COLLECTIONS.contains(&key) && earlier.as_map().and(value.as_map()).is_some() =>
                {
                    for (id, entry) in value.entries() {
                        self.define(&[section, key], id, entry);
                    }
                }
                Some(_) => self.define(&[section], key, value),
            }
        }
    }

    fn define(&mut self, parents: &[&str], id: &str, node: &Node) {
        let parent = parents.iter().fold(&self.document, |parent, key| parent.key(key));
        if let Some(earlier) = parent.get(id).cloned() {
            let path = Path::of(parents.iter().copied().chain([id]));
            let (first, second) = (&earlier.file().pack, &node.file().pack);
            if first != second && earlier == *node {
                return;
            } else if !self.conflicts.are_unrelated(first, second) {
                let message = format!("`{path}` is already defined, at {}", earlier.place.key_span(id));
                let mut error = Diagnostic::error("duplicate-id", message).at(node.place.key_span(id));
                if first != second {
                    error =
                        error.help(format!("to change what `{first}` defines, use `set` or `replace` in patch.yaml"));
                }
                return self.diagnostics.push(error);
            }
            self.drop_deferred(&path);
            self.conflicts.note(path.clone(), earlier.place);
            self.diagnostics.extend(self.conflicts.claim(path, node.place.clone()));
        }
        let parent = parents.iter().fold(&mut self.document, |parent, key| &mut parent.entries_mut()[*key]);
        parent.entries_mut().insert(id.to_owned(), node.clone());
    }
}

pub fn has_rules(pack: &Pack) -> bool {
    pack.files.keys().any(|path| Role::of(path) == Role::Section("rules"))
}

fn declare(names: &mut Node, more: &Node) {
    if !more.is_list() {
        // Kept, so that reading it reports it.
        *names = more.clone();
    } else if names.is_list() {
        let known: HashSet<_> = names.items().iter().filter_map(Node::as_str).collect();
        let is_new = |name: &&Node| name.as_str().is_none_or(|name| !known.contains(name));
        let new: Vec<_> = more.items().iter().filter(is_new).cloned().collect();
        if !new.is_empty() {
            names.items_mut().extend(new);
            names.place = more.place.clone();
        }
    }
}

fn info(pack: &Pack) -> PackInfo {
    PackInfo {
        id: pack.id().to_owned(),
        version: pack.manifest.version.to_string(),
        description: pack.manifest.spec.description.clone(),
        location: pack.location.clone(),
        named: pack.named,
        library: pack.manifest.spec.library,
    }
}
