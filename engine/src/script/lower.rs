//! From Rhai's tree to [`Syntax`].

use std::cell::RefCell;

use rhai::{AST, ASTFlags, Dynamic, FnCallExpr, FnPtr, Position, ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock};

use super::syntax::{Arm, Entry, Expr, Form, Function, Offset, Syntax};

const SEARCHED: usize = 2_000;
const CLOSURE_PREFIX: &str = "anon$";

/// Finds the byte of a line and column.
pub struct Offsets {
    /// For each line, how many characters come before it.
    lines: Vec<usize>,
    /// The byte of each character.
    characters: Vec<u32>,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let breaks = text.chars().enumerate().filter(|(_, c)| *c == '\n').map(|(index, _)| index + 1);
        let characters = text.char_indices().map(|(offset, _)| offset as u32).chain([text.len() as u32]).collect();
        Self { lines: [0].into_iter().chain(breaks).collect(), characters }
    }

    pub fn of(&self, position: Position) -> Offset {
        let line = self.lines.get(position.line().unwrap_or(1) - 1).unwrap_or(&0);
        self.characters[(line + position.position().unwrap_or(1) - 1).min(self.characters.len() - 1)] as Offset
    }
}

struct Lowering<'a> {
    text: &'a str,
    offsets: Offsets,
    ast: &'a AST,
    syntax: RefCell<Syntax>,
}

pub fn lower(ast: &AST, text: &str) -> Syntax {
    let lowering = Lowering { text, offsets: Offsets::new(text), ast, syntax: RefCell::default() };
    let named = ast.shared_lib().iter_script_fn_info().filter(|(_, _, name, ..)| !name.starts_with(CLOSURE_PREFIX));
    let mut functions: Vec<_> = named.map(|(.., definition)| lowering.function(definition)).collect();
    functions.sort_unstable_by(|a, b| (&a.name, a.parameters.len()).cmp(&(&b.name, b.parameters.len())));
    let statements = ast.statements().iter().map(|statement| lowering.statement(statement)).collect();
    Syntax { statements, functions, ..lowering.syntax.take() }
}

impl Lowering<'_> {
    fn placed(&self, position: Position, form: Form) -> Expr {
        self.note_words(&form);
        Expr { at: self.offsets.of(position), form }
    }

    fn note_words(&self, form: &Form) {
        let text = |expr: &Expr| if let Form::Text(text) = &expr.form { Some(text.clone()) } else { None };
        let mut syntax = self.syntax.borrow_mut();
        match form {
            Form::Operator(operator, sides) if operator == "==" || operator == "!=" => {
                syntax.tested.extend(sides.iter().filter_map(text));
            }
            Form::Switch(_, arms) => syntax.tested.extend(arms.iter().flat_map(|arm| &arm.labels).filter_map(text)),
            Form::Text(key) => _ = syntax.keys.insert(key.clone()),
            Form::Map(entries) => syntax.keys.extend(entries.iter().map(|entry| entry.key.clone())),
            Form::Assign(target, None, _) if let Form::Property(_, key) = &target.form => {
                syntax.keys.insert(key.clone());
            }
            _ => {}
        }
    }

    /// The text in which something folded away at `from` is sought. Escapes can keep it from being found.
    fn near(&self, from: Offset) -> &str {
        &self.text[from..self.text.floor_char_boundary(from + SEARCHED)]
    }

    fn function(&self, definition: &ScriptFuncDef) -> Function {
        let ScriptFuncPayload::Statements(block) = &definition.body;
        let (name, body) = (definition.name.to_string(), self.block(block));
        let head = self.text[..body.at].rfind('(').unwrap_or(body.at);
        let parameters = definition.params.iter().map(ToString::to_string).collect();
        Function { at: self.text[..head].rfind(&name).unwrap_or(body.at), name, parameters, body }
    }

    /// Rhai passes what a closure captures as its first parameters.
    fn closure(&self, pointer: &Dynamic, captured: usize) -> Option<Form> {
        let pointer = pointer.read_lock::<FnPtr>()?;
        let mut definitions = self.ast.shared_lib().iter_script_fn_info();
        let (.., definition) = definitions.find(|(_, _, name, ..)| *name == pointer.fn_name())?;
        let ScriptFuncPayload::Statements(block) = &definition.body;
        let parameters = definition.params.iter().skip(captured).map(ToString::to_string).collect();
        Some(Form::Closure(parameters, self.block(block).into()))
    }

    fn block(&self, block: &StmtBlock) -> Expr {
        let written = block.iter().filter(|statement| !matches!(statement, Stmt::Noop(_)));
        self.placed(block.position(), Form::Block(written.map(|statement| self.statement(statement)).collect()))
    }

    fn boxed(&self, expr: &rhai::Expr) -> Box<Expr> {
        self.expr(expr).into()
    }

    fn all(&self, exprs: &[rhai::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn statement(&self, statement: &Stmt) -> Expr {
        let value = |value: &Option<Box<rhai::Expr>>| {
            value.as_ref().map_or_else(|| self.placed(statement.position(), Form::Nothing).into(), |v| self.boxed(v))
        };
        let form = match statement {
            Stmt::Expr(expr) => return self.expr(expr),
            Stmt::Block(block) => return self.block(block),
            Stmt::FnCall(call, _) => self.call(None, call),
            Stmt::If(flow, _) => {
                Form::If(self.boxed(&flow.expr), [self.block(&flow.body), self.block(&flow.branch)].into())
            }
            Stmt::Switch(switch, _) => {
                Form::Switch(self.boxed(&switch.0), switch.1.expressions.iter().map(|arm| self.arm(arm)).collect())
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                Form::While(self.boxed(&flow.expr), self.block(&flow.body).into())
            }
            Stmt::For(each, _) => {
                let (item, counter, flow) = &**each;
                let counter = counter.as_ref().map(|counter| counter.name.to_string());
                Form::For(item.name.to_string(), counter, self.boxed(&flow.expr), self.block(&flow.body).into())
            }
            Stmt::Var(declaration, ..) => Form::Let(declaration.0.name.to_string(), self.boxed(&declaration.1)),
            Stmt::Assignment(assignment) => {
                let (operator, sides) = &**assignment;
                let symbol = operator.get_op_assignment_info().map(|(.., symbol)| symbol);
                return self
                    .placed(operator.position(), Form::Assign(self.boxed(&sides.lhs), symbol, self.boxed(&sides.rhs)));
            }
            Stmt::Return(result, flags, _) if !flags.contains(ASTFlags::BREAK) => Form::Return(value(result)),
            Stmt::Return(result, ..) | Stmt::BreakLoop(result, ..) => Form::Jump(value(result)),
            _ => Form::Nothing,
        };
        self.placed(statement.position(), form)
    }

    /// Rhai keeps only a hash of each label, so those that are text are read back from before the arm.
    fn arm(&self, arm: &rhai::BinaryExpr) -> Arm {
        let (guard, body) = (self.expr(&arm.lhs), self.expr(&arm.rhs));
        let (after, marker) = if arm.lhs.position().is_none() { (body.at, "=>") } else { (guard.at, "if") };
        let (mut before, mut labels) = (self.text[..after].rsplit_once(marker).map(|(before, _)| before), Vec::new());
        while let Some((rest, label)) = before.and_then(|text| text.trim_end().strip_suffix('"')?.rsplit_once('"')) {
            labels.push(Expr { at: rest.len(), form: Form::Text(label.to_owned()) });
            before = rest.trim_end().strip_suffix('|');
        }
        Arm { labels, guard, body }
    }

    fn call(&self, receiver: Option<Expr>, call: &FnCallExpr) -> Form {
        self.syntax.borrow_mut().grants_turns |= call.name == "grant";
        let name =
            call.namespace.path.iter().map(|part| format!("{}::", part.name)).collect::<String>() + call.name.as_str();
        match receiver {
            None if !name.contains(char::is_alphabetic) => Form::Operator(name, self.all(&call.args)),
            _ => Form::Call(receiver.map(Box::new), name, self.all(&call.args)),
        }
    }

    fn expr(&self, expr: &rhai::Expr) -> Expr {
        use rhai::Expr as Rhai;
        let form = match expr {
            Rhai::Dot(pair, ..) | Rhai::Index(pair, ..) => return self.chain(self.expr(&pair.lhs), expr, &pair.rhs),
            Rhai::Stmt(block) => match block.statements() {
                [Stmt::Share(_), capturing] => return self.statement(capturing),
                _ => return self.block(block),
            },
            Rhai::DynamicConstant(value, position) => match self.closure(value, 0) {
                Some(closure) => closure,
                None => return self.constant(value, &mut self.offsets.of(*position)),
            },
            Rhai::FnCall(call, _) => match &call.args[..] {
                [Rhai::DynamicConstant(pointer, _), captured @ ..] if call.name == "curry" => {
                    self.closure(pointer, captured.len()).unwrap_or(Form::Nothing)
                }
                _ => self.call(None, call),
            },
            Rhai::BoolConstant(..) => Form::Bool,
            Rhai::IntegerConstant(number, _) => Form::Number(*number as f64),
            Rhai::FloatConstant(number, _) => Form::Number(**number),
            Rhai::CharConstant(character, _) => Form::Text(character.to_string()),
            Rhai::StringConstant(text, _) => Form::Text(text.to_string()),
            Rhai::InterpolatedString(parts, _) => Form::Template(self.all(parts)),
            Rhai::Array(items, _) => Form::List(self.all(items)),
            Rhai::Map(map, position) => {
                let (computed, template) = &**map;
                let entry = |(key, value): (&_, _)| match computed.iter().find(|(name, _)| name.name == *key) {
                    Some((name, value)) => {
                        Entry { key: name.name.to_string(), at: self.offsets.of(name.pos), value: self.expr(value) }
                    }
                    None => self.folded_entry(key, value, self.offsets.of(*position)),
                };
                Form::Map(template.iter().map(|(key, value)| entry((key.as_str(), value))).collect())
            }
            Rhai::Variable(variable, ..) if variable.2.is_empty() => Form::Variable(variable.1.to_string()),
            Rhai::Variable(variable, ..) => Form::Variable(format!("{}::{}", variable.2, variable.1)),
            Rhai::ThisPtr(_) => Form::This,
            Rhai::And(operands, _) => Form::Operator("&&".to_owned(), self.all(operands)),
            Rhai::Or(operands, _) => Form::Operator("||".to_owned(), self.all(operands)),
            Rhai::Coalesce(operands, _) => Form::Operator("??".to_owned(), self.all(operands)),
            _ => Form::Nothing,
        };
        self.placed(expr.position(), form)
    }

    /// Turns `receiver (a (b c))` into `((receiver a) b) c`. `link` is the dot or bracket after the receiver.
    fn chain(&self, receiver: Expr, link: &rhai::Expr, rest: &rhai::Expr) -> Expr {
        use rhai::Expr as Rhai;
        let is_index = matches!(link, Rhai::Index(..));
        let (first, rest_of_rest) = match rest {
            Rhai::Dot(pair, ..) | Rhai::Index(pair, ..) if !(is_index && link.options().contains(ASTFlags::BREAK)) => {
                (&pair.lhs, Some(&pair.rhs))
            }
            _ => (rest, None),
        };
        let form = match first {
            Rhai::Property(property, _) if !is_index => Form::Property(receiver.into(), property.2.to_string()),
            Rhai::MethodCall(call, _) if !is_index => self.call(Some(receiver), call),
            index => Form::Index(receiver.into(), self.boxed(index)),
        };
        let step = self.placed(first.position(), form);
        match rest_of_rest {
            Some(tail) => self.chain(step, rest, tail),
            None => step,
        }
    }

    /// A constant entry has lost its place, so its key is sought from the start of its map.
    fn folded_entry(&self, key: &str, value: &Dynamic, map: Offset) -> Entry {
        let is_key = |&at: &Offset| {
            !self.text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && self.text[at + key.len()..].trim_start_matches(['"', ' ']).starts_with(':')
        };
        let at = self.near(map).match_indices(key).map(|(offset, _)| map + offset).find(is_key).unwrap_or(map);
        let after_colon = self.text[at..].split_once(':').map_or(&self.text[at..], |(_, rest)| rest.trim_start());
        Entry { key: key.to_owned(), at, value: self.constant(value, &mut (self.text.len() - after_colon.len())) }
    }

    /// `from` is at or before the value, and moves past any text in it.
    fn constant(&self, value: &Dynamic, from: &mut Offset) -> Expr {
        let mut at = *from;
        let form = if let Ok(items) = value.as_array_ref() {
            Form::List(items.iter().map(|item| self.constant(item, from)).collect())
        } else if let Ok(entries) = value.as_map_ref() {
            Form::Map(entries.iter().map(|(key, value)| self.folded_entry(key, value, at)).collect())
        } else if value.is_string() || value.is_char() {
            let quoted = format!("\"{value}\"");
            if let Some(offset) = self.near(at).find(&quoted) {
                (at, *from) = (at + offset, at + offset + quoted.len());
            }
            Form::Text(value.to_string())
        } else if let Ok(number) = value.as_float().or(value.as_int().map(|whole| whole as f64)) {
            Form::Number(number)
        } else if value.is_bool() {
            Form::Bool
        } else {
            Form::Nothing
        };
        Expr { at, form }
    }
}
