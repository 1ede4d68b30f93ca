//! Text to tree, refusing what `serde_yaml` would let through in silence.

use std::{fmt, sync::Arc};

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, Visitor};

use super::{
    Entries, Node, Value,
    limits::{self, Budget, MAX_DEPTH, MAX_KEY_BYTES},
    locate::NumberedFile,
};
use crate::diagnostic::{Diagnostic, SourceFile, Span};

/// A file with more mistakes of form than this is not read any further.
const MAX_FAULTS: usize = 10_000;

/// Reads one YAML document. An empty file is null.
pub fn parse(file: &Arc<SourceFile>) -> Result<Node, Vec<Diagnostic>> {
    let mut diagnostics = Vec::new();
    parse_lossy(file, &mut diagnostics).filter(|_| diagnostics.is_empty()).ok_or(diagnostics)
}

/// Like [`parse`], but still gives the tree when its errors leave the rest readable.
pub fn parse_lossy(file: &Arc<SourceFile>, diagnostics: &mut Vec<Diagnostic>) -> Option<Node> {
    let budget = limits::check(file).map_err(|error| diagnostics.push(error)).ok()?;
    let mut parser =
        Parser { file: NumberedFile::new(file), budget, ends: Vec::new(), faults: Vec::new(), code: "yaml-syntax" };
    let root = Seed { parser: &mut parser, key: None, depth: 0 };
    match root.deserialize(serde_yaml::Deserializer::from_str(&file.text)) {
        Ok(node) => {
            parser.file.ends.get_or_init(|| parser.ends);
            diagnostics.extend(super::events::misread_alias(&file.text).map(|(offset, name)| {
                let error = Diagnostic::error("duplicate-anchor", format!("the anchor `&{name}` is defined twice"));
                error.at(Span::word(file, offset)).help("give each anchor a name of its own")
            }));
            diagnostics.extend(parser.faults.into_iter().map(Fault::report));
            Some(node)
        }
        Err(error) => {
            diagnostics.push(syntax_error(file, parser.code, &error));
            None
        }
    }
}

fn syntax_error(file: &Arc<SourceFile>, code: &'static str, error: &serde_yaml::Error) -> Diagnostic {
    let (text, full) = (&file.text, error.to_string());
    let mut offset = error.location().map_or(0, |location| location.index());
    // Our own refusals come back between the value's path and its position.
    let ours = full.rsplit_once(REFUSAL).map(|(_, message)| message.split(" at line ").next().unwrap_or(message));
    if let Some(message) = ours {
        return Diagnostic::error(code, message).at(Span::word(file, offset));
    }
    let mut message = full.clone();
    if full.contains("more than one document") {
        offset = text.rfind("\n---").map_or(0, |newline| newline + 1);
        message = "a file holds one YAML document, and `---` starts another".to_owned();
    } else if full.contains("repetition limit") {
        return Diagnostic::error("too-large", ALIASES).at(Span::word(file, text.find('*').unwrap_or(0)));
    } else if let Some((problem, position)) = full.split_once(" at position ") {
        offset = position.parse().unwrap_or(0);
        message = problem.to_owned();
    } else if let Some(location) = error.location() {
        message = full.replacen(&format!(" at line {} column {}", location.line(), location.column()), "", 1);
    }
    let span = Span::word(file, offset);
    let line = text[..span.range.end].rsplit('\n').next().unwrap_or_default();
    let help = if line.trim_start_matches(' ').starts_with('\t') {
        "indent with spaces, not tabs"
    } else if full.contains("mapping values are not allowed") {
        "check the indentation, and put quotes around text that holds `: `"
    } else if full.contains("quoted scalar") {
        "check that each quote is closed; inside double quotes, write `\\\\` for a backslash"
    } else if full.contains("flow ") {
        "check the commas and brackets, and put quotes around a formula"
    } else {
        "check the indentation, and put quotes around text that starts with punctuation"
    };
    Diagnostic::error(code, message).at(span).help(help)
}

const REFUSAL: &str = "refused: ";
const ALIASES: &str = "this file's aliases repeat too much; use `like` to share a definition";

struct Parser {
    file: Arc<NumberedFile>,
    budget: Budget,
    /// For each key and value met so far, the first number after all that it holds.
    ends: Vec<u32>,
    faults: Vec<Fault>,
    /// The name of the error that stopped the parse.
    code: &'static str,
}

/// A mistake that waits for the parse to succeed, since only then can its place be found.
enum Fault {
    Repeated { key: String, first: Node, again: Node },
    Merge(Node),
    NotFinite(Node),
    SplitFormula { start: Node, whole: String },
}

impl Fault {
    fn report(self) -> Diagnostic {
        match self {
            Self::Repeated { key, first, again } => {
                Diagnostic::error("duplicate-key", format!("`{key}` is given twice"))
                    .at(again.place.key_span(&key))
                    .help(format!("the first is on line {}", first.place.key_span(&key).line()))
            }
            Self::Merge(node) => Diagnostic::error("merge-key", "YAML's merge key `<<` is not supported")
                .at(node.place.key_span("<<"))
                .help("use `like: <id>` to start from another definition"),
            Self::NotFinite(node) => Diagnostic::error("not-finite", "a number must be finite").at(node.span()),
            Self::SplitFormula { start, whole } => {
                Diagnostic::error("unquoted-formula", "inside `{ }` a comma ends the value, and cuts this one short")
                    .at(start.span())
                    .help(format!("quote the formula: {}", serde_json::Value::from(whole)))
            }
        }
    }
}

impl Parser {
    fn refuse<E: Error>(&mut self, code: &'static str, message: impl fmt::Display) -> E {
        self.code = code;
        E::custom(format_args!("{REFUSAL}{message}"))
    }

    fn spend<E: Error>(&mut self, bytes: usize) -> Result<(), E> {
        match self.budget.bytes.checked_sub(bytes) {
            Some(left) if self.ends.len() <= self.budget.nodes => self.budget.bytes = left,
            _ => return Err(self.refuse("too-large", ALIASES)),
        }
        Ok(())
    }

    fn next_number(&mut self) -> u32 {
        let number = self.ends.len() as u32;
        self.ends.push(number + 1);
        number
    }

    fn fault(&mut self, fault: Fault) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(fault);
        }
    }

    fn map(&mut self, written: Vec<(String, Node)>) -> Entries {
        let mut entries = Entries::with_capacity(written.len());
        let mut written = written.into_iter();
        while let Some((key, mut node)) = written.next() {
            if let Some((whole, pieces)) = split_formula(&node, written.as_slice()) {
                written.nth(pieces - 1);
                let start = node.clone();
                node.value = Value::Text(whole.as_str().into());
                self.fault(Fault::SplitFormula { start, whole });
            }
            if key == "<<" {
                self.fault(Fault::Merge(node));
            } else if let Some(first) = entries.get(&key) {
                self.fault(Fault::Repeated { key, first: first.clone(), again: node });
            } else {
                entries.insert(key, node);
            }
        }
        entries
    }
}

/// `{ formula: max(1, a.atk) }` parses as `max(1` and a key `a.atk)` with no value.
/// Gives the whole formula, and the number of keys that it ran into.
fn split_formula(node: &Node, following: &[(String, Node)]) -> Option<(String, usize)> {
    let is_open = |text: &str| text.matches('(').count() > text.matches(')').count();
    let mut whole = node.as_str().filter(|text| is_open(text))?.to_owned();
    for (index, (piece, _)) in following.iter().take(16).take_while(|(_, value)| value.is_null()).enumerate() {
        whole = format!("{whole}, {piece}");
        if !is_open(&whole) {
            return Some((whole, index + 1));
        }
    }
    None
}

struct Seed<'a> {
    parser: &'a mut Parser,
    key: Option<u32>,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        let Self { parser, key, depth } = self;
        let number = parser.next_number();
        let value = deserializer.deserialize_any(Seed { parser, key, depth })?;
        parser.ends[number as usize] = parser.ends.len() as u32;
        let mut node = Node::new(value, parser.file.place(key.unwrap_or(number), number));
        if node.as_f64().is_some_and(|number| !number.is_finite()) {
            parser.fault(Fault::NotFinite(node.clone()));
            node.value = Value::Int(1);
        }
        Ok(node)
    }
}

impl Seed<'_> {
    fn leaf<E: Error>(self, value: Value) -> Result<Value, E> {
        self.parser.spend(0).map(|()| value)
    }

    fn descend<E: Error>(&mut self) -> Result<usize, E> {
        if self.depth == MAX_DEPTH {
            return Err(self.parser.refuse("too-deep", limits::too_deep()));
        }
        self.parser.spend(0).map(|()| self.depth + 1)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }
    fn visit_unit<E: Error>(self) -> Result<Value, E> {
        self.leaf(Value::Null)
    }
    fn visit_none<E: Error>(self) -> Result<Value, E> {
        self.leaf(Value::Null)
    }
    fn visit_bool<E: Error>(self, value: bool) -> Result<Value, E> {
        self.leaf(Value::Bool(value))
    }
    fn visit_i64<E: Error>(self, number: i64) -> Result<Value, E> {
        self.leaf(Value::Int(number))
    }
    fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
        self.leaf(i64::try_from(number).map_or(Value::Float(number as f64), Value::Int))
    }
    fn visit_i128<E: Error>(self, number: i128) -> Result<Value, E> {
        self.visit_f64(number as f64)
    }
    fn visit_u128<E: Error>(self, number: u128) -> Result<Value, E> {
        self.visit_f64(number as f64)
    }
    fn visit_f64<E: Error>(self, number: f64) -> Result<Value, E> {
        self.leaf(Value::Float(number))
    }
    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        self.parser.spend(text.len()).map(|()| Value::Text(text.into()))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<Value, A::Error> {
        Err(self.parser.refuse("yaml-tag", "YAML reads a leading `!` as a tag; put quotes around this text"))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut access: A) -> Result<Value, A::Error> {
        let (depth, mut items) = (self.descend()?, Vec::new());
        while let Some(item) = access.next_element_seed(Seed { parser: self.parser, key: None, depth })? {
            items.push(item);
        }
        Ok(Value::List(Arc::new(items)))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut access: A) -> Result<Value, A::Error> {
        let (depth, mut written) = (self.descend()?, Vec::new());
        while let Some(key) = access.next_key_seed(Key(self.parser))? {
            let number = Some(self.parser.next_number());
            written.push((key, access.next_value_seed(Seed { parser: self.parser, key: number, depth })?));
        }
        let entries = self.parser.map(written);
        // Finding each mistake's place would mean parsing the file again.
        if let (MAX_FAULTS.., Some(Fault::Repeated { key, .. })) = (self.parser.faults.len(), self.parser.faults.last())
        {
            let message = format!("this file has at least {MAX_FAULTS} mistakes; in this map, `{key}` is given twice");
            return Err(self.parser.refuse("duplicate-key", message));
        }
        Ok(Value::Map(Arc::new(entries)))
    }
}

/// A key is its text as written, so `1.10` and `true` are names like any other.
struct Key<'a>(&'a mut Parser);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name as the key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<String, E> {
        if key.len() > MAX_KEY_BYTES {
            return Err(self.0.refuse("too-large", format_args!("this key is longer than {MAX_KEY_BYTES} bytes")));
        }
        self.0.spend(key.len()).map(|()| key.to_owned())
    }
}
