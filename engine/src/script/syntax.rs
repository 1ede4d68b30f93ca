//! A script as a plain tree. Rhai's own is shaped for running: chains lean right, closures are hoisted, and
//! constants are folded away with their places.

use std::collections::HashSet;

/// A byte of the script's or formula's text.
pub type Offset = usize;

#[derive(Debug, Default)]
pub struct Syntax {
    /// The top level: a script's constants, or a formula's statements.
    pub statements: Vec<Expr>,
    /// Sorted by name and arity: Rhai's own order changes from process to process.
    pub functions: Vec<Function>,
    /// Whether it calls `grant`, and so wants to be asked about units that are not ready.
    pub grants_turns: bool,
    /// The texts that it tests for, with `==`, `!=` or `switch`.
    pub tested: HashSet<String>,
    /// What could be a key of one of its maps: every text, and every key that it writes.
    pub keys: HashSet<String>,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub at: Offset,
    pub parameters: Vec<String>,
    pub body: Expr,
}

#[derive(Debug)]
pub struct Expr {
    /// For a property, a call or an operator, where its name is.
    pub at: Offset,
    pub form: Form,
}

#[derive(Debug)]
pub enum Form {
    Nothing,
    Bool,
    Number(f64),
    Text(String),
    /// Text with `${...}` in it.
    Template(Vec<Expr>),
    List(Vec<Expr>),
    Map(Vec<Entry>),
    Variable(String),
    This,
    Property(Box<Expr>, String),
    Index(Box<Expr>, Box<Expr>),
    Call(Option<Box<Expr>>, String, Vec<Expr>),
    Operator(String, Vec<Expr>),
    Closure(Vec<String>, Box<Expr>),
    Block(Vec<Expr>),
    Let(String, Box<Expr>),
    /// The target, the operator of `+=` and its like, and the value.
    Assign(Box<Expr>, Option<&'static str>, Box<Expr>),
    If(Box<Expr>, Box<[Expr; 2]>),
    Switch(Box<Expr>, Vec<Arm>),
    While(Box<Expr>, Box<Expr>),
    /// The item's name, the counter's, the list and the body.
    For(String, Option<String>, Box<Expr>, Box<Expr>),
    Return(Box<Expr>),
    /// `break`, `continue` or `throw`.
    Jump(Box<Expr>),
}

#[derive(Debug)]
pub struct Entry {
    pub key: String,
    pub at: Offset,
    pub value: Expr,
}

#[derive(Debug)]
pub struct Arm {
    /// Those of its labels that are text.
    pub labels: Vec<Expr>,
    pub guard: Expr,
    pub body: Expr,
}

impl Syntax {
    /// The position of a function in `functions`.
    pub fn find(&self, name: &str, arity: usize) -> Option<usize> {
        self.functions.binary_search_by_key(&(name, arity), |function| (&function.name, function.parameters.len())).ok()
    }

    /// The position of the first function of this name, whatever its arity.
    pub fn named(&self, name: &str) -> Option<usize> {
        let first = self.functions.partition_point(|function| function.name.as_str() < name);
        self.functions.get(first).filter(|function| function.name == name).map(|_| first)
    }

    /// The names of the functions that take a hook's two parameters.
    pub fn hooks(&self) -> impl Iterator<Item = &String> {
        self.functions.iter().filter(|function| function.parameters.len() == 2).map(|function| &function.name)
    }
}

impl Expr {
    /// A block's statements; anything else is one.
    pub fn statements(&self) -> &[Expr] {
        if let Form::Block(statements) = &self.form { statements } else { std::slice::from_ref(self) }
    }

    pub fn is_variable(&self, name: &str) -> bool {
        matches!(&self.form, Form::Variable(own) if own == name)
    }
}
