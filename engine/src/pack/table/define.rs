//! Finds the table in each of a pack's CSV files, and adds its rows to the document.

use super::{
    SECTIONS,
    cell::{Marks, Placed},
    headings::{Column, ELEMENT, Headings, ID},
    names::{Names, inherited_params},
    plain,
};
use crate::{
    diagnostic::Diagnostic,
    pack::{
        find::Pack,
        layers::Layers,
        layout::Role,
        like::LIKE,
        path::Path,
        sheet::{Cell, CsvFile, Grid, MAX_ERRORS, PATH, VALUE, not_read},
    },
    yaml::{Node, Place, Value},
};

/// What a spreadsheet's last row is called when it sums the others up.
const TOTALS: [&str; 5] = ["total", "totals", "grand_total", "sum", "average"];

impl Layers {
    /// Adds a pack's tables. Its YAML has been added, since that declares the names that headings use.
    pub(in crate::pack) fn add_tables(&mut self, pack: &Pack) {
        for section in SECTIONS {
            let mut names = None;
            for (path, bytes) in pack.files.iter().filter(|(path, _)| path.starts_with(section)) {
                if Role::of(path) == Role::Table && !pack.manifest.spec.tables.ignore.contains(path) {
                    let names = names.get_or_insert_with(|| Names::of(&self.document));
                    match CsvFile::open(pack.id(), &pack.shown(path), bytes) {
                        Ok(file) => self.add_table(pack, section, &file, names),
                        Err(warning) => self.diagnostics.push(warning),
                    }
                }
            }
        }
    }

    fn add_table(&mut self, pack: &Pack, section: &'static str, file: &CsvFile, names: &Names) {
        let spec = pack.manifest.spec.tables.of(section);
        let find = |row: &[Cell], name| row.iter().position(|cell| spec.means(&cell.text, name));
        let id_in = |row: &[Cell]| {
            let choices = [ID].into_iter().chain((section == "elements").then_some(ELEMENT));
            choices.into_iter().find_map(|id| Some((id, find(row, id)?)))
        };
        let Some(grid) = file.grid(|row| id_in(row).is_some() || find(row, PATH).is_some()) else {
            let wanted = if section == "elements" { "`element` or `id`" } else { "`id`" };
            return self.diagnostics.push(file.headless(wanted));
        };
        // A sheet is laid over the packs only when it is asked for.
        let is_sheet = find(&grid.header, PATH).and(find(&grid.header, VALUE)).is_some();
        let Some((id, ids)) = id_in(&grid.header).filter(|_| !is_sheet) else { return };
        let skills = self.document.key("skills");
        let templates = find(&grid.header, LIKE).into_iter().flat_map(|column| grid.column(column));
        let headings = Headings { section, id, spec, names, params: inherited_params(skills, templates) };
        if let Some(why) = self.why_stray(&grid, &headings, ids) {
            return self.diagnostics.push(not_read(&grid.header[ids].span, why));
        }
        self.csv_files.push((file.source.clone(), grid.separator));
        self.diagnostics.extend(file.bad_encoding());
        let table = Table { columns: self.columns(pack, &grid, &headings), grid: &grid, headings, ids };
        self.add_rows(&table);
    }

    /// A pack may hold a CSV file for purposes of its own, and must load all the same.
    fn why_stray(&self, grid: &Grid, headings: &Headings, ids: usize) -> Option<&'static str> {
        let means_something = |cell: &Cell| {
            matches!(headings.column(&cell.text), Ok(Column::Value(..))) || headings.likely(&cell.text).is_some()
        };
        let (entries, pack) = (self.document.key(headings.section), &grid.header[ids].span.file.pack);
        let is_in_yaml = |id: &str| {
            entries.get(id).is_some_and(|entry| entry.file().pack == *pack && entry.file().path.ends_with(".yaml"))
        };
        if !headings.spec.columns.is_empty() {
            None
        } else if !grid.header.iter().any(|cell| cell.column != ids && means_something(cell)) {
            Some("none of its headings is known")
        } else if grid.column(ids).next().is_some() && grid.column(ids).all(is_in_yaml) {
            Some("the pack's YAML defines every one of its ids")
        } else {
            None
        }
    }

    fn columns(&mut self, pack: &Pack, grid: &Grid, headings: &Headings) -> Vec<Column> {
        let mapped = pack.manifest.node.key("tables").key(headings.section).key("columns");
        let (mut columns, mut seen) = (Vec::new(), hashbrown::HashMap::new());
        for cell in &grid.header {
            let at = || match headings.spec.mapping(&cell.text) {
                Some((written, _)) => mapped.key(written).span(),
                None => cell.span.clone(),
            };
            let column = cell.check().and_then(|()| headings.column(&cell.text).map_err(|error| error.at(at())));
            let column = column.and_then(|column| {
                let path = match &column {
                    Column::Id => Path::of([headings.id]),
                    Column::Value(path, _) => path.clone(),
                    _ => return Ok(column),
                };
                seen.insert(path.clone(), cell).map_or(Ok(column), |first| {
                    let message = format!("the column at {} already gives `{path}`", first.name());
                    Err(Diagnostic::error("duplicate-key", message).at(cell.span.clone()))
                })
            });
            columns.push(column.unwrap_or_else(|error| {
                self.diagnostics.push(error);
                Column::Ignored
            }));
        }
        columns
    }

    fn add_rows(&mut self, table: &Table) {
        let Table { grid, columns, headings, .. } = table;
        let shaped =
            grid.rows.iter().flat_map(|row| row.iter().zip(columns)).filter_map(|(cell, column)| match column {
                Column::Value(_, shape) => Some((cell.text.as_str(), *shape)),
                _ => None,
            });
        let (marks, before) = (Marks::of(shaped, grid.separator), self.diagnostics.len());
        for row in &grid.rows {
            if self.diagnostics.len() - before > MAX_ERRORS {
                let message = format!("this table has more than {MAX_ERRORS} mistakes; the rest is not read");
                self.diagnostics.push(Diagnostic::error("bad-sheet", message).at(row[0].span.clone()));
                self.incomplete = true;
                break;
            }
            match table.entry(row, marks, &mut self.diagnostics) {
                Ok(Some((path, entry))) => {
                    let wrap = |node: Node, key: &String| node.with(Value::map([(key.clone(), node.clone())]));
                    self.add_section(headings.section, &path[1..].iter().rev().fold(entry, wrap));
                }
                Ok(None) => {}
                Err(problem) => {
                    self.incomplete |= problem.is_error();
                    self.diagnostics.push(problem);
                }
            }
        }
    }
}

struct Table<'a> {
    grid: &'a Grid,
    headings: Headings<'a>,
    columns: Vec<Column>,
    /// The column of ids.
    ids: usize,
}

impl Table<'_> {
    /// A row's path in the document, and its value. A cell that cannot be read is reported and left unset.
    fn entry(
        &self,
        row: &[Cell],
        marks: Marks,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<Option<(Path, Node)>, Diagnostic> {
        let refuse = |cell: &Cell, message: &str| Diagnostic::error("bad-sheet", message).at(cell.span.clone());
        let id = row.get(self.ids).filter(|cell| !cell.text.is_empty());
        if id.is_some_and(Cell::is_comment) || row[0].is_comment() && self.ids > 0 && id.is_none() {
            return Ok(None);
        }
        self.grid.check(row)?;
        let filled = || row.iter().zip(&self.columns).filter(|(cell, _)| !cell.text.is_empty());
        if let Some((cell, _)) = filled().find(|(_, column)| **column == Column::Unnamed) {
            return Err(refuse(cell, "this value has no heading").help("head a column of notes with `#`"));
        }
        let first = filled().find(|(_, column)| matches!(column, Column::Value(..)));
        let Some(id) = id else { return first.map_or(Ok(None), |(cell, _)| Err(refuse(cell, "this row has no id"))) };
        id.check()?;
        let is_last = self.grid.rows.last().is_some_and(|last| std::ptr::eq(&last[..], row));
        if is_last && TOTALS.contains(&plain(&id.text).trim_end_matches(':')) {
            let warning = Diagnostic::warning("bad-sheet", "this looks like a row of totals, so it is left out");
            return Err(warning.at(id.span.clone()).help("start its id with `#`; if it is an entry, move it up"));
        }
        let path = match (self.headings.section, self.headings.id) {
            ("elements", ID) => Path::of(["elements", "resistances", &id.text]),
            ("elements", _) => {
                Path::of(["elements", "chart", self.headings.names.elements.find(&id.text).unwrap_or(&id.text)])
            }
            _ if filled().count() == 1 => {
                let warning =
                    Diagnostic::warning("empty-cell", format!("`{}` has no values, so it is left out", id.text));
                return Err(warning.at(id.span.clone()).help("start a subheading with `#`"));
            }
            (section, _) => Path::of([section, &id.text]),
        };
        let mut entry = Node::new(Value::map([]), Place::known(id.span.clone(), id.span.clone()));
        for (cell, column) in filled() {
            let Column::Value(keys, shape) = column else { continue };
            let placed = Placed { heading: &self.grid.header[cell.column], cell };
            let node = cell.check().and_then(|()| placed.read(&path.join(keys), *shape, marks));
            let outcome = node.and_then(|node| put(&mut entry, keys, node, &placed));
            errors.extend(outcome.err().map(|error| error.at(cell.span.clone())));
        }
        Ok(Some((path, entry)))
    }
}

/// Maps from several cells merge, as those of `Stats` and `ATK` do.
fn put(map: &mut Node, keys: &[String], node: Node, placed: &Placed) -> Result<(), Diagnostic> {
    let Some((key, rest)) = keys.split_first() else { return Ok(()) };
    let entries = map.entries_mut();
    if rest.is_empty() && !entries.contains_key(key) {
        entries.insert(key.clone(), node);
        return Ok(());
    }
    let inner = entries.entry(key.clone()).or_insert_with(|| placed.node(Value::map([])));
    match (inner.as_map(), rest, node.as_map()) {
        (Some(_), [_, ..], _) => put(inner, rest, node, placed),
        (Some(_), [], Some(more)) => {
            more.iter().try_for_each(|(key, node)| put(inner, std::slice::from_ref(key), node.clone(), placed))
        }
        _ => Err(Diagnostic::error("duplicate-key", format!("another cell of this row already gives `{key}`"))),
    }
}
