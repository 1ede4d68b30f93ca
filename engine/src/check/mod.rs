//! Finds the mistakes in a script or formula without running it, by following what each value may be.
//! Where it cannot tell, it says nothing, and the battle checks the same things as the code runs.

mod assign;
mod builtins;
mod calls;
mod copies;
mod expect;
mod hooks;
#[cfg(test)]
mod one_number_tests;
mod operators;
mod overrides;
mod properties;
mod shape;
mod verbs;
mod walk;

use std::{
    cell::{Cell, OnceCell},
    collections::BTreeMap,
    sync::Arc,
};

pub use builtins::language_methods;
use indexmap::IndexMap;
use shape::{Shapes, Source};

use crate::{
    diagnostic::{Diagnostic, SourceFile, Span},
    hook::{Hook, Mode},
    ids::EffectId,
    rules::{Findings, HandlerName, Program, RuleTables, Spot, StatKind},
    script::{
        library::Joined,
        lower::{Offsets, lower},
        sandbox, stack,
        syntax::{Offset, Syntax},
        syntax_error::syntax_error,
    },
    yaml::{Node, Value},
};

/// Past this many, the search for likely spellings would take longer than it is worth.
const SUGGESTED: usize = 200;

/// Checks code against one set of rules.
pub struct Checker<'a> {
    tables: &'a RuleTables,
    handlers: OnceCell<IndexMap<String, HandlerName>>,
    /// Every effect's params and state keys, each with whether it is a state key anywhere.
    variables: OnceCell<BTreeMap<String, bool>>,
    suggestions: Cell<usize>,
}

/// What is being checked.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Script(EffectId, &'a Arc<SourceFile>),
    Formula(&'a Node),
}

/// What the hook or formula that led here may do.
#[derive(Clone, Copy, PartialEq)]
struct Rights {
    mode: Mode,
    /// The kind of stat that a `modify_<stat>` is for.
    stat: Option<StatKind>,
    hook: Option<Hook>,
}

impl Rights {
    fn of(mode: Mode) -> Self {
        Self { mode, stat: None, hook: None }
    }
}

/// One function, as it is called.
#[derive(Default)]
struct Frame<'a> {
    locals: Vec<(&'a str, Shapes<'a>)>,
    /// In a closure: how many of the locals it has only copies of.
    captured: Option<usize>,
    this: Option<Shapes<'a>>,
    /// It changes the list, map or number that it was called on.
    changes_this: bool,
    returned: Shapes<'a>,
}

/// One pass over one subject.
struct Walk<'a> {
    checker: &'a Checker<'a>,
    tables: &'a RuleTables,
    subject: Subject<'a>,
    /// The subject with the shared functions that it calls, if it calls any.
    joined: Option<&'a Joined>,
    syntax: &'a Syntax,
    /// A param and an override of it. Then only what is wrong with that value is reported.
    given: Option<(&'a str, &'a Node)>,
    rights: Rights,
    frame: Frame<'a>,
    constants: Vec<(&'a str, Shapes<'a>)>,
    /// What each of the script's own state keys has been seen to hold.
    state: BTreeMap<&'a str, Shapes<'a>>,
    /// For each function, the ways in which it has been called.
    calls: Vec<Vec<calls::Call<'a>>>,
    /// For each function, whether a call of it has been seen, followed or not.
    called: Vec<bool>,
    depth: usize,
    /// Code that has been walked is being walked again, only for its value.
    is_recalling: bool,
    copies: copies::Copies<'a>,
    found: Findings,
}

impl<'a> Checker<'a> {
    pub fn new(tables: &'a RuleTables) -> Self {
        Self { tables, handlers: OnceCell::new(), variables: OnceCell::new(), suggestions: Cell::new(0) }
    }

    fn walk(&self, effect: EffectId) -> Walk<'_> {
        let definition = &self.tables.effects[effect];
        let (source, id) = (&self.tables.source, self.tables.words.text(definition.id));
        Walk::new(self, Subject::Script(effect, &definition.file), source.joined.get(id), &source.syntax[id])
    }

    pub fn effect(&self, effect: EffectId) -> Findings {
        let pass = |state| {
            let mut walk = Walk { state, ..self.walk(effect) };
            stack::with_stack(|| walk.script(effect));
            walk
        };
        // One hook reads what another has stored.
        let first = pass(BTreeMap::new());
        if first.state.is_empty() { first.found } else { pass(first.state).found }
    }

    pub fn formula(&self, node: &Node, program: &Program) -> Findings {
        let text = node.as_str().unwrap_or_default();
        if text.len() > sandbox::MAX_FORMULA_BYTES {
            let problem = Diagnostic::error(
                "too-large",
                format!("this formula is longer than {} bytes", sandbox::MAX_FORMULA_BYTES),
            );
            return Findings {
                problems: vec![problem.at(node.span()).help("move it into an effect's script")],
                ..Default::default()
            };
        }
        let compile = |text| sandbox::PARSER.with(|parser| parser.compile(text));
        stack::with_stack(|| match compile(program.text()) {
            Err(error) => {
                // An open bracket would be reported in whatever follows it.
                let error = compile(text).err().unwrap_or(error);
                let at = Spot::Formula(node.clone(), Offsets::new(text).of(error.position())).span();
                let problem = syntax_error(&error, text).at(at);
                Findings { problems: vec![problem], ..Default::default() }
            }
            Ok(ast) => {
                let syntax = lower(&ast, program.text());
                let mut walk = Walk::new(self, Subject::Formula(node), program.joined.as_ref(), &syntax);
                walk.formula(program);
                walk.found
            }
        })
    }

    /// What the script makes of the names in a value that is given to one of its params.
    pub fn param(&self, effect: EffectId, name: &str, value: &Node) -> Findings {
        let mut walk = Walk { given: Some((name, value)), ..self.walk(effect) };
        stack::with_stack(|| walk.script(effect));
        if let Some(default) = walk.declared(effect, "params").and_then(|params| params.get(name)) {
            overrides::compare(default, value, false, &mut walk.found.problems);
        }
        let Findings { problems, referred, mut tested_tags, mut carried_tags, .. } = walk.found;
        for tags in [&mut tested_tags, &mut carried_tags] {
            tags.retain(|(_, spot)| matches!(spot, Spot::Value(_) | Spot::Key(..)));
        }
        Findings { problems, referred, tested_tags, carried_tags, ..Default::default() }
    }

    fn variables(&self) -> &BTreeMap<String, bool> {
        self.variables.get_or_init(|| {
            let effects = || self.tables.effects.iter();
            let params = effects().flat_map(|effect| &effect.params.names).map(|name| (name, false));
            let state = effects().flat_map(|effect| &effect.state.names).map(|name| (name, true));
            let mut variables = BTreeMap::new();
            variables.extend(params.chain(state).map(|(&name, is_state)| (self.tables.text(name), is_state)));
            variables
        })
    }
}

impl<'a> Walk<'a> {
    fn new(
        checker: &'a Checker<'a>,
        subject: Subject<'a>,
        joined: Option<&'a Arc<Joined>>,
        syntax: &'a Syntax,
    ) -> Self {
        Self {
            checker,
            tables: checker.tables,
            subject,
            joined: joined.map(|joined| &**joined),
            syntax,
            given: None,
            rights: Rights::of(Mode::Did),
            frame: Frame::default(),
            constants: Vec::new(),
            state: BTreeMap::new(),
            calls: syntax.functions.iter().map(|_| Vec::new()).collect(),
            called: vec![false; syntax.functions.len()],
            depth: 0,
            is_recalling: false,
            copies: Default::default(),
            found: Findings::default(),
        }
    }

    fn own_effect(&self) -> Option<EffectId> {
        if let Subject::Script(effect, _) = self.subject { Some(effect) } else { None }
    }

    fn text(&self) -> &'a str {
        match self.subject {
            _ if let Some(joined) = self.joined => &joined.text,
            Subject::Script(_, file) => &file.text,
            Subject::Formula(node) => node.as_str().unwrap_or_default(),
        }
    }

    /// Where `source` is written, if that is in a shared function.
    fn shared_place(&self, source: Source) -> Option<Span> {
        let Source::Code(at) = source else { return None };
        self.joined?.shared_place(at)
    }

    fn spot(&self, source: Source) -> Spot {
        match (source, self.subject) {
            _ if let Some(span) = self.shared_place(source) => Spot::Script(span.file, span.range.start),
            (Source::Code(at), Subject::Script(_, file)) => Spot::Script(file.clone(), at),
            (Source::Code(at), Subject::Formula(node)) => Spot::Formula(node.clone(), at),
            (Source::Param(node) | Source::State(node), _) => Spot::Value(node.clone()),
            (Source::Key(key, node), _) => {
                Spot::Key(node.with(Value::map([(key.to_owned(), node.clone())])), key.to_owned())
            }
        }
    }

    fn report(&mut self, source: Source, mut problem: Diagnostic) {
        if problem.help_text().is_none() && self.shared_place(source).is_some() {
            problem = problem.help(match self.subject {
                Subject::Script(_, file) => format!("it is called from {}", file.path),
                Subject::Formula(node) => format!("it is called from {}", node.span()),
            });
        }
        if self.given.is_none() || !matches!(source, Source::Code(_)) {
            self.found.problems.push(problem.at(self.spot(source).span()));
        }
    }

    fn error(&mut self, code: &'static str, at: Offset, message: impl Into<String>) {
        self.report(Source::Code(at), Diagnostic::error(code, message));
    }

    fn suggest(&self, problem: Diagnostic, word: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Diagnostic {
        let made = self.checker.suggestions.replace(self.checker.suggestions.get() + 1);
        if made < SUGGESTED { problem.suggest(word, known) } else { problem }
    }
}

/// A chance such as 0.3. In code, which can write a small one another way, it is an error.
pub fn fractional_chance(fraction: f64, is_error: bool) -> Diagnostic {
    let [given, meant] = [fraction, fraction * 100.0].map(crate::number::show);
    let problem = if is_error { Diagnostic::error } else { Diagnostic::warning };
    problem("fractional-chance", format!("a chance is in percent, so this is {given}%"))
        .help(format!("for {meant}% write {meant}; if {given}% is meant, write the formula `{meant} / 100`"))
}
