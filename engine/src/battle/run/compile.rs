//! Scripts and formulas as the interpreter runs them. Each thread compiles its own, on first use.

use std::{cell::OnceCell, rc::Rc};

use rhai::{AST, Dynamic, Engine, EvalAltResult, Scope};

use super::{convert::convert, flow::Veilable};
use crate::{
    ids::{EffectId, ProgramId},
    rules::{Code, Program, RuleTables, Variables},
    script::{
        adapt::{Writes, adapt},
        meter::{self, Meter},
        stack,
    },
    value::Value,
};

pub struct Script {
    pub ast: AST,
    pub writes: Writes,
    pub constants: Vec<(String, Dynamic)>,
    /// Worked out only if a trace grows crowded.
    veilable: OnceCell<Veilable>,
    /// Steps for each operation.
    pub price: u32,
    /// Bytes of stack that a run may take.
    pub stack: usize,
}

impl Script {
    /// Whether the result of the call at `at` may be veiled. `program` is what the script was compiled for.
    pub fn may_veil(&self, program: &Program, at: (u16, u16)) -> bool {
        self.veilable.get_or_init(|| stack::with_stack(|| Veilable::of(&self.ast, program.text()))).contains(at)
    }
}

#[derive(Default)]
pub struct Compiled {
    effects: hashbrown::HashMap<EffectId, Rc<Script>>,
    formulas: hashbrown::HashMap<ProgramId, Rc<Script>>,
}

impl Compiled {
    pub fn script(
        &mut self,
        engine: &Engine,
        rules: &RuleTables,
        program: ProgramId,
    ) -> Result<Rc<Script>, Box<EvalAltResult>> {
        let text = rules.programs[program].text();
        let known = match &rules.programs[program].code {
            Code::Function { effect, .. } => self.effects.get(effect),
            Code::Inline(_) => self.formulas.get(&program),
        };
        if let Some(script) = known {
            return Ok(script.clone());
        }
        let (ast, writes) = stack::with_stack(|| engine.compile(text).map(|ast| adapt(engine, &ast)))?;
        let is_formula = matches!(rules.programs[program].code, Code::Inline(_));
        let price = if is_formula { meter::price(&ast) } else { meter::price(&ast.clone_functions_only()) };
        let mut script = Script {
            stack: stack::needed_by(&ast),
            veilable: OnceCell::new(),
            ast,
            writes,
            constants: Vec::new(),
            price,
        };
        let Code::Function { effect, .. } = rules.programs[program].code else {
            if let Some(Variables { names, defaults }) =
                rules.programs[program].skill.map(|skill| &rules.skills[skill].params)
            {
                let params = Value::map(names.iter().map(|&name| rules.text(name)).zip(defaults.iter().cloned()));
                script.constants.push(("skill".to_owned(), convert(rules, &params, &mut 0).into_read_only()));
            }
            return Ok(self.formulas.entry(program).or_insert(Rc::new(script)).clone());
        };
        // The top level holds only constants, which Rhai hides from functions.
        if script.ast.statements().len() > 1 || !text.contains("const EFFECT") {
            let mut scope = Scope::new();
            Meter::start(1);
            stack::with_room(script.stack, || engine.run_ast_with_scope(&mut scope, &script.ast))?;
            script.constants = scope.iter().map(|(name, _, value)| (name.to_owned(), value.into_read_only())).collect();
        }
        Ok(self.effects.entry(effect).or_insert(Rc::new(script)).clone())
    }
}
