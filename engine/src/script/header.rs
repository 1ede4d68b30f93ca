//! What a script says about itself: its `EFFECT` constant and its opening comment.

use std::sync::Arc;

use rhai::{ASTFlags, Array, Dynamic, Engine, Expr, Map, Position, Scope, Stmt};

use super::{
    adapt::adapt, lower::lower, meter::Meter, outline::Outline, sandbox, stack, syntax::Syntax,
    syntax_error::syntax_error,
};
use crate::{
    diagnostic::{Diagnostic, SourceFile, Span, closest},
    yaml::{MAX_DEPTH, Node, Place, Value},
};

pub const MAX_SCRIPT_BYTES: usize = 256 << 10;
/// Past this Rhai gives every line or column the same number, and places could not be told apart.
const MAX_PLACE: usize = 65_000;
const EFFECT: &str = "EFFECT";

pub struct HeaderReader(Engine);

impl HeaderReader {
    pub fn new() -> Self {
        Self(sandbox::engine())
    }

    /// The script's `EFFECT` as a map, which is empty if it has none, and its code.
    pub fn read(&self, file: &Arc<SourceFile>) -> Result<(Node, Syntax), Vec<Diagnostic>> {
        if file.text.len() > MAX_SCRIPT_BYTES {
            let message = format!("this script is longer than {} KiB", MAX_SCRIPT_BYTES >> 10);
            return Err(vec![Diagnostic::error("too-large", message).at(Span::word(file, 0))]);
        }
        if let Some((line, _)) = file.text.lines().enumerate().find(|(line, text)| text.len().max(*line) >= MAX_PLACE) {
            let message = format!("a script has fewer than {MAX_PLACE} lines, and a line fewer than {MAX_PLACE} bytes");
            return Err(vec![Diagnostic::error("too-large", message).at(Span::at(file, line + 1, 1))]);
        }
        let ast = self
            .0
            .compile(&file.text)
            .map_err(|error| vec![syntax_error(&error, &file.text).at(span(file, error.position()))])?;
        let mut header = Header { file, errors: Vec::new() };
        let declared = header.find_effect(ast.statements());
        if !header.errors.is_empty() {
            return Err(header.errors);
        }
        let mut scope = Scope::new();
        Meter::start_constants(&file.text);
        let run = || self.0.run_ast_with_scope(&mut scope, &adapt(&self.0, &ast).0);
        stack::with_room(stack::needed_by(&ast), run).map_err(|mut error| {
            let at = span(file, error.take_position());
            let ended = matches!(error.unwrap_inner(), rhai::EvalAltResult::ErrorTerminated(..));
            let why = if ended { "it takes too many steps".to_owned() } else { error.to_string() };
            vec![Diagnostic::error("bad-constant", format!("this constant has no value: {why}")).at(at)]
        })?;
        let mut effect = match declared.zip(scope.get(EFFECT)) {
            Some((name, value)) => {
                header.node(value, Outline::of_constant(&self.0, &file.text, name).as_ref(), span(file, name), 0)
            }
            None => Node::new(Value::map([]), Place::start_of(file)),
        };
        if effect.as_map().is_none() && header.errors.is_empty() {
            let error = Diagnostic::error("wrong-type", format!("`EFFECT` must be a map, not {}", effect.describe()));
            header.errors.push(error.at(effect.span()).help("write `const EFFECT = #{ ... };`"));
        }
        if let Some(description) = opening_comment(file) {
            effect.entries_mut().entry("description".to_owned()).or_insert(description);
        }
        if header.errors.is_empty() { Ok((effect, lower(&ast, &file.text))) } else { Err(header.errors) }
    }
}

fn span(file: &Arc<SourceFile>, position: Position) -> Span {
    Span::at(file, position.line().unwrap_or(1), position.position().unwrap_or(1))
}

/// The first paragraph of `//!` lines, as one line.
fn opening_comment(file: &Arc<SourceFile>) -> Option<Node> {
    let mut offset = 0;
    let lines = file.text.split_inclusive('\n').map(|line| {
        offset += line.len();
        (offset - line.trim_start().len(), line.trim().strip_prefix("//!").map_or("", str::trim))
    });
    let paragraph: Vec<_> =
        lines.skip_while(|(_, text)| text.is_empty()).take_while(|(_, text)| !text.is_empty()).collect();
    let &(line_start, first) = paragraph.first()?;
    let start = line_start + 3 + file.text[line_start + 3..].find(first)?;
    let at = Span { file: file.clone(), range: start..start + first.len() };
    let text = paragraph.iter().map(|(_, text)| *text).collect::<Vec<_>>().join(" ");
    Some(Node::new(Value::Text(text.into()), Place::known(at.clone(), at)))
}

struct Header<'a> {
    file: &'a Arc<SourceFile>,
    errors: Vec<Diagnostic>,
}

impl Header<'_> {
    /// Checks the top level, and finds where `EFFECT` is named.
    fn find_effect(&mut self, statements: &[Stmt]) -> Option<Position> {
        let (mut effect, mut misspelt) = (None, None);
        for statement in statements {
            match statement {
                Stmt::Noop(_) => {}
                Stmt::Var(declaration, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
                    let (name, value, _) = &**declaration;
                    if name.name == EFFECT && effect.replace(name.pos).is_some() {
                        let error = Diagnostic::error("duplicate-key", "`EFFECT` is given twice");
                        self.errors.push(error.at(span(self.file, name.pos)));
                    } else if matches!(value, Expr::Map(..)) && closest(&name.name, [EFFECT]).is_some() {
                        misspelt = Some(name);
                    }
                }
                other => self.errors.push(
                    Diagnostic::error("top-level-statement", "the top level of a script holds only `const` and `fn`")
                        .at(span(self.file, other.position()))
                        .help("put code in a hook, and a value that changes in the `state` of `EFFECT`"),
                ),
            }
        }
        if let Some(name) = misspelt.filter(|_| effect.is_none()) {
            let error = Diagnostic::error("unknown-key", format!("the engine does not read `{}`", name.name));
            self.errors.push(error.at(span(self.file, name.pos)).suggest(&name.name, [EFFECT]));
        }
        effect
    }

    /// `written` gives the order and the places of a literal's parts. A computed value has only its `key`'s.
    fn node(&mut self, value: &Dynamic, written: Option<&Outline>, key: Span, depth: usize) -> Node {
        let at = written.map_or_else(|| key.clone(), |outline| span(self.file, outline.start));
        let parts = written.map_or(&[][..], |outline| &outline.parts);
        let value = if depth > MAX_DEPTH {
            self.refuse("too-deep", format!("`EFFECT` is nested more than {MAX_DEPTH} deep"), &at)
        } else if let Some(map) = value.read_lock::<Map>() {
            let position =
                |name: &str| parts.iter().position(|part| part.key.as_ref().is_some_and(|(key, _)| key == name));
            let mut entries: Vec<_> = map.iter().map(|(name, value)| (position(name), name, value)).collect();
            entries.sort_by_key(|(position, ..)| position.unwrap_or(usize::MAX));
            Value::map(entries.into_iter().map(|(position, name, value)| {
                let part = position.map(|position| &parts[position]);
                let key =
                    part.and_then(|part| part.key.as_ref()).map_or_else(|| at.clone(), |key| span(self.file, key.1));
                (name.to_string(), self.node(value, part, key, depth + 1))
            }))
        } else if let Some(items) = value.read_lock::<Array>() {
            let items = items.iter().enumerate().map(|(i, item)| self.node(item, parts.get(i), at.clone(), depth + 1));
            Value::List(Arc::new(items.collect()))
        } else {
            self.scalar(value, &at)
        };
        Node::new(value, Place::known(key, at))
    }

    fn scalar(&mut self, value: &Dynamic, at: &Span) -> Value {
        match (value.as_bool(), value.as_int(), value.as_float()) {
            (Ok(truth), ..) => Value::Bool(truth),
            (_, Ok(number), _) => Value::Int(number),
            (.., Ok(number)) if number.is_finite() => Value::Float(number),
            (.., Ok(_)) => self.refuse("not-finite", "a number must be finite".to_owned(), at),
            _ if value.is_unit() => Value::Null,
            _ if value.is_string() || value.is_char() => Value::Text(value.to_string().into()),
            _ => {
                self.refuse("wrong-type", "`EFFECT` holds only numbers, text, lists, maps and booleans".to_owned(), at)
            }
        }
    }

    fn refuse(&mut self, code: &'static str, message: String, at: &Span) -> Value {
        self.errors.push(Diagnostic::error(code, message).at(at.clone()));
        Value::Null
    }
}
