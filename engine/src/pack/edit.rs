//! One change to the document, whether a patch, a sheet or `--set` asks for it.

use super::{
    Change, conflicts,
    layers::Layers,
    layout::{EFFECTS, KINDS},
    like::LIKE,
    overlay::Trial,
    path::{Path, Trail},
    positions::Positions,
};
use crate::{
    diagnostic::{Diagnostic, closest},
    yaml::{MAX_DEPTH, Node, Value},
};

#[derive(Clone, Debug)]
pub enum Action {
    Set,
    Replace,
    Remove,
    Add,
    /// The value is text as a person typed it, to be understood once its field is known.
    Try(Trial),
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub action: Action,
    pub path: Path,
    /// The new value. Its key's place is the path's.
    pub node: Node,
    pub number: usize,
}

/// What to do at the end of a trail.
enum Operation {
    Put(Node),
    Insert(Node),
    Append,
    Remove,
}

impl Layers {
    pub(super) fn edit(&mut self, mut edit: Edit) {
        self.edits += 1;
        edit.number = self.edits;
        let (section, id) = (edit.path.part(0), edit.path.part(1));
        let is_entry = KINDS.contains(&section) && self.document.key(section).get(id).is_some();
        if is_entry && edit.path.len() > 2 && edit.path.part(2) != LIKE {
            self.deferred.entry(edit.path.first(2)).or_default().push(edit);
        } else if section != EFFECTS || edit.path.len() == 2 || !self.broken.contains(id) {
            self.make(&edit);
        }
    }

    /// Forgets the edits inside an entry that is being replaced or removed, except as rivals of that change.
    pub(super) fn drop_deferred(&mut self, entry: &Path) {
        for edit in self.deferred.remove(entry).unwrap_or_default() {
            self.conflicts.note(edit.path, edit.node.place);
        }
    }

    pub(super) fn make(&mut self, edit: &Edit) {
        let meant = match self.positions.current(&edit.path, &edit.node.file().pack, &self.document, &self.conflicts) {
            Ok(meant) => meant,
            Err(removal) => return self.diagnostics.push(conflicts::removed(&edit.path, &edit.node.place, &removal)),
        };
        let trail = meant.follow(&self.document);
        let operation = match self.plan(edit, &trail) {
            Ok(Some(operation)) => operation,
            Ok(None) => return,
            Err(error) => {
                let is_missing = error.code() == "unknown-path";
                match self.excuse(&trail, edit).filter(|_| is_missing) {
                    Some(warning) => self.diagnostics.push(warning),
                    None if is_missing && self.incomplete => {}
                    None => self.diagnostics.push(locate(edit, error)),
                }
                return;
            }
        };
        let (old, path) = (trail.rest.is_empty().then(|| trail.node.clone()), trail.path.join(trail.rest));
        if matches!(edit.action, Action::Add) && path.part(0) == EFFECTS && !is_checked_later(&trail) {
            self.diagnostics.extend(near_miss(&trail).map(|warning| locate(edit, warning)));
        }
        let (mut steps, keys) = (trail.steps, trail.rest.to_vec());
        if matches!(operation, Operation::Remove) && trail.unwrapped {
            steps.pop();
        }
        if let (Action::Try(trial), Operation::Put(new) | Operation::Insert(new)) = (&edit.action, &operation) {
            self.changes.push((edit.number, Change::new(&path, old.as_ref(), new, trial)));
        }
        self.drop_deferred(&path);
        let (place, claimed) = (edit.node.place.clone(), self.positions.lasting(&path, &self.document));
        match (&operation, &edit.action) {
            (_, Action::Try(_)) => {}
            (Operation::Append, _) => self.conflicts.note(claimed.join(&["+".to_owned()]), place),
            (Operation::Put(new), _) if Some(new) == old.as_ref() => self.conflicts.note(claimed, place),
            _ => self.diagnostics.extend(self.conflicts.claim(claimed, place)),
        }
        if path.len() == 2 && path.part(0) == EFFECTS && matches!(operation, Operation::Remove) {
            self.scripts.shift_remove(path.part(1));
            self.broken.remove(path.part(1));
        }
        perform(&mut self.document, &mut self.positions, &steps, keys, operation, &edit.node);
    }

    /// A warning, if an unrelated pack took the value away from this entry or from a template of it.
    fn excuse(&self, trail: &Trail, edit: &Edit) -> Option<Diagnostic> {
        let path = trail.path.join(trail.rest);
        let (section, inside) = (path.part(0), path.get(2..).unwrap_or_default());
        let template = |id: &&str| self.document.get(section)?.get(id)?.get(LIKE)?.as_str();
        let mut ids = std::iter::successors(Some(path.part(1)), template).take(MAX_DEPTH);
        ids.find_map(|id| self.conflicts.excuse(&Path::of([section, id]).join(inside), &edit.node.place))
    }

    /// `None` when there is nothing to do.
    fn plan(&self, edit: &Edit, trail: &Trail) -> Result<Option<Operation>, Diagnostic> {
        let (path, old, new) = (&trail.path, trail.node, &edit.node);
        let misuse = |message: String, help: &str| Err(Diagnostic::error("bad-patch", message).help(help));
        if trail.rest.is_empty() && path.len() < 2 {
            return misuse(
                format!("`{path}` cannot be changed as a whole"),
                "give a path such as `units.golem.stats.atk`",
            );
        } else if edit.path.len() > MAX_DEPTH {
            return misuse("this path is too long".to_owned(), "give a path such as `units.golem.stats.atk`");
        }
        let operation = match &edit.action {
            Action::Try(trial) => {
                let operation = if trail.rest.is_empty() { Operation::Put } else { Operation::Insert };
                if !(trail.rest.is_empty() || can_insert(trail) && is_checked_later(trail)) {
                    return Err(trail.dead_end(self.suggests()));
                }
                return Ok(trial.value(new, trail)?.map(operation));
            }
            Action::Add if can_insert(trail) => Operation::Insert(new.clone()),
            Action::Set | Action::Replace if can_insert(trail) => {
                return Err(trail.dead_end(self.suggests()).help("a key that is not there yet goes under `add`"));
            }
            _ if !trail.rest.is_empty() => return Err(trail.dead_end(self.suggests())),
            Action::Add if old.is_list() => Operation::Append,
            Action::Add if !old.is_null() && self.conflicts.knows(&new.file().pack, &old.file().pack) => {
                return misuse(
                    format!("`{path}` is already there"),
                    "change it with `set` or `replace`, or add a key inside it",
                );
            }
            Action::Set if !old.is_scalar() || !new.is_scalar() => {
                let help = "give the path of one value, or use `replace` for a whole list or map";
                return misuse(
                    format!("`set` cannot change `{path}` from {} to {}", old.describe(), new.describe()),
                    help,
                );
            }
            Action::Set if path.part(0) == EFFECTS && old.as_f64().is_some() && new.as_f64().is_none() => {
                let message = format!("expected a number for `{path}`, but found {}", new.describe());
                return Err(Diagnostic::error("wrong-type", message).at(new.span()));
            }
            Action::Add | Action::Set | Action::Replace => Operation::Put(new.clone()),
            Action::Remove => Operation::Remove,
        };
        Ok(Some(operation))
    }
}

fn locate(edit: &Edit, error: Diagnostic) -> Diagnostic {
    let span = error.span().cloned().unwrap_or_else(|| edit.node.place.key_span(&edit.path.to_string()));
    match &edit.action {
        Action::Try(trial) => trial.name_cell(error).at(span),
        _ => error.at(span),
    }
}

/// The length of the path to a value whose keys are fixed: `rules`, or `units.golem`.
fn entry_length(path: &Path) -> usize {
    if matches!(path.part(0), "rules" | "elements") { 1 } else { 2 }
}

/// Whether only the last key is missing, or that and the entry's field that would hold it.
fn can_insert(trail: &Trail) -> bool {
    let Trail { node, path, rest, .. } = trail;
    let is_open = (node.as_map().is_some() || node.is_null()) && !path.is_empty() && **path != [EFFECTS];
    is_open && (rest.len() == 1 || rest.len() == 2 && path.len() == entry_length(path))
}

/// Whether a misspelt new key would be noticed when the rules are linked. A new id or param would not.
fn is_checked_later(trail: &Trail) -> bool {
    let path = trail.path.join(trail.rest);
    let defines_a_name = match path.part(0) {
        EFFECTS => matches!(path.part(2), "params" | "state"),
        "rules" | "elements" => path.len() == 3 && matches!(path.part(1), "inputs" | "affinities"),
        _ => false,
    };
    path.len() > entry_length(&path) && !defines_a_name
}

/// A warning, if the key that is being added looks like one that is there.
fn near_miss(trail: &Trail) -> Option<Diagnostic> {
    let [key] = trail.rest else { return None };
    let (likely, path) = (closest(key, trail.node.keys())?, &trail.path);
    let warning = Diagnostic::warning("similar-name", format!("this adds `{key}` to `{path}`, beside `{likely}`"));
    Some(warning.help(format!("to change `{likely}`, use `set`")))
}

fn perform(
    root: &mut Node,
    positions: &mut Positions,
    steps: &[usize],
    keys: Vec<String>,
    operation: Operation,
    written: &Node,
) {
    match operation {
        Operation::Put(new) => *descend(root, steps) = new,
        Operation::Insert(new) => {
            let empty = || written.with(Value::Null);
            let slot = keys
                .into_iter()
                .fold(descend(root, steps), |map, key| map.entries_mut().entry(key).or_insert_with(empty));
            *slot = new;
        }
        Operation::Append => {
            let list = descend(root, steps);
            let items = if written.is_list() { written.items() } else { std::slice::from_ref(written) };
            positions.note_added(list, steps, items.len(), &written.place);
            list.items_mut().extend_from_slice(items);
            list.place = written.place.clone();
        }
        Operation::Remove => {
            let Some((&index, steps)) = steps.split_last() else { return };
            let parent = descend(root, steps);
            if parent.is_list() {
                positions.note_removed(parent, steps, index, &written.place);
                parent.items_mut().remove(index);
                parent.place = written.place.clone();
            } else {
                parent.entries_mut().shift_remove_index(index);
            }
        }
    }
}

fn descend<'a>(root: &'a mut Node, steps: &[usize]) -> &'a mut Node {
    steps.iter().fold(
        root,
        |node, &index| {
            if node.is_list() { &mut node.items_mut()[index] } else { &mut node.entries_mut()[index] }
        },
    )
}
