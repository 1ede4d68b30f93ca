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
    diagnostic::{Diagnostic, SourceFile},
    hook::{EventKind, Hook, Mode},
    ids::EffectId,
    rules::{Findings, HandlerName, RuleTables, Spot, StatKind},
    script::{
        lower::{Offsets, lower},
        sandbox, stack,
        syntax::{Offset, Syntax},
        syntax_error::syntax_error,
    },
    types::Type,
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

/// What a formula is given, and what it must give.
#[derive(Clone, Copy)]
pub struct Formula {
    pub mode: Mode,
    /// What `hit` is, if it can be read.
    pub event: Option<EventKind>,
    /// Whether there is a `b`.
    pub has_target: bool,
    pub result: Option<Type>,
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
        let syntax = &self.tables.source.syntax[self.tables.words.text(definition.id)];
        Walk::new(self, Subject::Script(effect, &definition.file), syntax)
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

    pub fn formula(&self, node: &Node, formula: Formula) -> Findings {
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
        stack::with_stack(|| match sandbox::PARSER.with(|parser| parser.compile(text)) {
            Err(error) => {
                let at = Spot::Formula(node.clone(), Offsets::new(text).of(error.position())).span();
                let problem = syntax_error(&error, text).at(at);
                Findings { problems: vec![problem], ..Default::default() }
            }
            Ok(ast) => {
                let syntax = lower(&ast, text);
                let mut walk = Walk::new(self, Subject::Formula(node), &syntax);
                walk.formula(formula);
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
    fn new(checker: &'a Checker<'a>, subject: Subject<'a>, syntax: &'a Syntax) -> Self {
        Self {
            checker,
            tables: checker.tables,
            subject,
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
            Subject::Script(_, file) => &file.text,
            Subject::Formula(node) => node.as_str().unwrap_or_default(),
        }
    }

    fn spot(&self, source: Source) -> Spot {
        match (source, self.subject) {
            (Source::Code(at), Subject::Script(_, file)) => Spot::Script(file.clone(), at),
            (Source::Code(at), Subject::Formula(node)) => Spot::Formula(node.clone(), at),
            (Source::Param(node) | Source::State(node), _) => Spot::Value(node.clone()),
            (Source::Key(key, node), _) => {
                Spot::Key(node.with(Value::map([(key.to_owned(), node.clone())])), key.to_owned())
            }
        }
    }

    fn report(&mut self, source: Source, problem: Diagnostic) {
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
