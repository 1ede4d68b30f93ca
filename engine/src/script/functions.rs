//! What the linker needs to know about a script before it is checked.

use rhai::{ASTNode, Engine, Expr};

#[derive(Default)]
pub struct Functions {
    /// The functions that take two parameters, sorted: Rhai's own order changes from process to process.
    pub hooks: Vec<String>,
    pub grants_turns: bool,
}

impl Functions {
    /// A script that does not parse has none; the loader reports it.
    pub fn of(engine: &Engine, text: &str) -> Self {
        let Ok(ast) = super::sandbox::with_stack(|| engine.compile(text)) else { return Self::default() };
        let hooks = ast.iter_functions().filter(|function| function.params.len() == 2);
        let mut functions: Vec<_> = hooks.map(|function| function.name.to_owned()).collect();
        functions.sort_unstable();
        let grants = |path: &[ASTNode]| matches!(path.last(), Some(ASTNode::Expr(Expr::MethodCall(call, _) | Expr::FnCall(call, _))) if call.name == "grant");
        Self { hooks: functions, grants_turns: text.contains("grant") && !ast.walk(&mut |path| !grants(path)) }
    }
}
