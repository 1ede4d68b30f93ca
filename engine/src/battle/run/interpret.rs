//! Runs a program through Rhai, the only definition of what a script means. It is fed the answers already given,
//! so that no verb runs twice, and each call beyond them is performed and added to the trace.

use std::{any::TypeId, cell::RefCell, mem::take, rc::Rc, sync::Arc};

use rhai::{
    Array, Blob, CallFnOptions, Dynamic, Engine, EvalAltResult, FuncRegistration, ImmutableString, NativeCallContext,
    Position, Scope,
};

use super::{
    answers::{ARGUMENTS, Base},
    call::{Call, Operand},
    compile::Script,
    convert::{Handle, to_dynamic, to_operand},
    failure::{Failure, explain},
    replay,
    resolve::{Ask, Site},
    trace::{Edge, Instruction, NodeId, Veil},
    veil::{self, Computation, Veiled},
};
use crate::{
    battle::{Runner, Scratch, State, api},
    rules::{Code, RuleTables},
    script::{
        RhaiResult,
        adapt::Write,
        intrinsics,
        meter::{self, Meter},
        operators, sandbox, stack,
        syntax_error::place,
    },
    value::Refusal,
};

/// One run of the interpreter.
struct Run {
    script: Rc<Script>,
    base: Base,
    /// The root of its tree. With none, nothing is veiled.
    tree: Option<NodeId>,
    /// The next answer to feed it; at the end of the answers, calls are performed.
    cursor: u32,
    /// Where the next call is recorded, unless recording has stopped.
    edge: Option<Edge>,
    site: Site,
    failure: Option<Box<Failure>>,
}

/// The battle, while Rhai has control: its callbacks can borrow nothing.
struct Parked {
    rules: Arc<RuleTables>,
    /// Taken out while a call is performed.
    battle: Option<(State, Scratch)>,
    run: Run,
}

const PARKED_AGAIN: &str = "every callback parks the battle again";

thread_local! {
    static ENGINE: Engine = engine();
    #[expect(clippy::vec_box, reason = "every callback takes one out and puts it back")]
    static PARKED: RefCell<Vec<Box<Parked>>> = const { RefCell::new(Vec::new()) };
}

fn engine() -> Engine {
    let mut engine = sandbox::engine();
    #[allow(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
    engine.on_var(|name, index, mut context| {
        meter::use_variable(context.scope_mut(), name)?;
        let constant = match name {
            _ if index > 0 || context.scope().contains(name) => None,
            "battle" => Some(Dynamic::from(Handle::BATTLE).into_read_only()),
            "option"
                if PARKED.with_borrow(|parked| parked.last().is_some_and(|parked| parked.run.site.is_formula())) =>
            {
                return ask_at(Position::NONE, Ask::Get(Handle::BATTLE, name))
                    .map(|option| Some(option.into_read_only()));
            }
            _ => PARKED.with_borrow(|parked| {
                let constants = &parked.last()?.run.script.constants;
                constants.iter().rev().find(|(known, _)| known == name).map(|(_, value)| value.clone())
            }),
        };
        constant.as_ref().map(meter::weigh).transpose()?;
        Ok(constant)
    });
    engine.register_type_with_name::<Handle>("handle");
    engine.register_indexer_get(|context: NativeCallContext, on: &mut Handle, name: &str| {
        ask(&context, Ask::Get(*on, name))
    });
    // Pure, or Rhai would refuse it on `battle`, which is a constant.
    FuncRegistration::new_index_setter().with_purity(true).register_into_engine(
        &mut engine,
        |context: NativeCallContext, on: &mut Handle, name: &str, value: Dynamic| {
            ask(&context, Ask::Set(*on, name, &value)).map(drop)
        },
    );
    engine.register_fn("==", |context: NativeCallContext, a: Handle, b: Handle| ask(&context, Ask::Same(a, b)));
    engine.register_fn("!=", |context: NativeCallContext, a: Handle, b: Handle| {
        ask(&context, Ask::Same(a, b)).map(|same| same.as_bool() == Ok(false))
    });
    engine.register_fn("to_string", |context: NativeCallContext, on: Handle| ask(&context, Ask::Get(on, "id")));
    engine.register_fn(intrinsics::LOOK_UP, |context: NativeCallContext, on: Handle, name: &str| {
        ask(&context, Ask::Get(on, name))
    });
    register_veiled(&mut engine);
    for member in api::members().filter(|member| member.parameters.is_some()) {
        member.arities().for_each(|arity| register(&mut engine, member.name, !member.on.is_empty(), arity));
    }
    engine
}

fn register_veiled(engine: &mut Engine) {
    let veiled = TypeId::of::<Veiled>();
    engine.register_type_with_name::<Veiled>("number");
    operators::register_mixes(engine, Some(veiled), |context, operation, arguments| {
        ask(context, Ask::Compute(&Computation::new(operation, arguments)))
    });
    operators::refuse_odd_comparisons(engine, veiled);
    // Adding a number to one of these puts the number in it.
    for container in [TypeId::of::<ImmutableString>(), TypeId::of::<Array>(), TypeId::of::<Blob>()] {
        for (name, types) in [("+", [container, veiled]), ("+", [veiled, container]), ("+=", [container, veiled])] {
            engine.register_raw_fn(name, types, call_revealed);
        }
    }
}

/// Makes the same call with the value of its veiled argument, for the steps of one.
fn call_revealed(context: NativeCallContext, arguments: &mut [&mut Dynamic]) -> RhaiResult<Dynamic> {
    for argument in arguments.iter_mut() {
        if let Some(Veiled(handle)) = argument.read_lock::<Veiled>().map(|veiled| *veiled) {
            **argument = ask(&context, Ask::Reveal(handle))?;
        }
    }
    Meter::refund_operation();
    context.call_native_fn_raw(context.fn_name(), true, arguments)
}

/// Receivers are taken by value, which spares Rhai writing `a.b` back after `a.b.verb()`.
fn register(engine: &mut Engine, name: &'static str, is_method: bool, arity: usize) {
    macro_rules! with {
        ($($argument:ident),*) => {
            if is_method {
                engine.register_fn(name, move |context: NativeCallContext, on: Handle $(, $argument: Dynamic)*| {
                    ask(&context, Ask::Call(Some(on), name, &[$($argument),*]))
                })
            } else {
                engine.register_fn(name, move |context: NativeCallContext $(, $argument: Dynamic)*| {
                    ask(&context, Ask::Call(None, name, &[$($argument),*]))
                })
            }
        };
    }
    match arity {
        0 => with!(),
        1 => with!(a),
        2 => with!(a, b),
        _ => with!(a, b, c),
    };
}

fn ask(context: &NativeCallContext, ask: Ask) -> RhaiResult<Dynamic> {
    ask_at(context.call_position(), ask)
}

/// Every callback comes through here.
fn ask_at(position: Position, ask: Ask) -> RhaiResult<Dynamic> {
    let Some(mut parked) = PARKED.with_borrow_mut(Vec::pop) else {
        return Err("the battle cannot be read outside a function".into());
    };
    let meter = Meter::read();
    let answer = if parked.run.failure.is_some() { Ok(Dynamic::UNIT) } else { parked.respond(&ask, position) };
    let answer = answer.unwrap_or_else(|refusal| {
        parked.run.failure = Some(Failure::new(place(position), refusal));
        Dynamic::UNIT
    });
    let failed = parked.run.failure.is_some();
    PARKED.with_borrow_mut(|stack| stack.push(parked));
    meter.resume();
    meter::weigh(&answer)?;
    if failed { Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()) } else { Ok(answer) }
}

impl Parked {
    fn respond(&mut self, ask: &Ask, position: Position) -> Result<Dynamic, Refusal> {
        let Self { rules, battle, run } = self;
        let (_, Scratch { scripts, running, .. }) = battle.as_ref().expect(PARKED_AGAIN);
        let (answers, at) = (&scripts.answers, place(position));
        let veiled = match ask {
            // Off the trace, a veil would only cost time.
            _ if run.edge.is_none() && run.cursor == answers.count(run.base) => false,
            Ask::Compute(_) => run.script.may_veil(&rules.programs[running.program], at),
            Ask::Get(..) | Ask::Call(..) => {
                run.tree.is_some_and(|tree| scripts.traces.is_veiled(running.program, tree, at))
                    && run.script.may_veil(&rules.programs[running.program], at)
            }
            Ask::Set(..) | Ask::Same(..) | Ask::Reveal(_) => false,
        };
        let write = matches!(ask, Ask::Get(..) | Ask::Set(..)).then(|| run.script.writes.get(&at).copied()).flatten();
        if let Ask::Set(on, name, value) = *ask
            && !run.site.is_real_write(rules, (answers, run.base), (on, name, value), at, write)
        {
            return Ok(Dynamic::UNIT);
        }
        let (call, operands) = run.site.resolve(rules, (answers, run.base), ask, at, veiled)?;
        if run.cursor == answers.count(run.base) {
            let (state, scratch) = battle.take().expect(PARKED_AGAIN);
            let mut runner = Runner { rules, shared_rules: rules, state, scratch };
            let performed = runner.perform_afresh(run, call, &operands);
            *battle = Some((runner.state, runner.scratch));
            performed?;
        }
        let answers = &battle.as_ref().expect(PARKED_AGAIN).1.scripts.answers;
        if veiled && veil::can_hide(answers.get(run.base, run.cursor)) {
            run.cursor += 1;
            return Ok(Dynamic::from(Veiled(Handle(run.cursor - 1))));
        }
        let answer = to_dynamic(rules, answers, run.base, &mut run.cursor);
        if matches!((ask, write), (Ask::Get(..), Some(Write::Changed | Write::Taken))) {
            run.site.note_read(rules, at, &answer);
        }
        Ok(answer)
    }
}

impl Runner<'_> {
    /// Makes a call that the trace does not have, records it if it can, and notes its answer.
    fn perform_afresh(&mut self, run: &mut Run, call: Call, operands: &[Operand]) -> Result<(), Refusal> {
        let (program, scripts) = (self.scratch.running.program, &mut self.scratch.scripts);
        let node = run.edge.and_then(|edge| scripts.traces.record(program, edge, Instruction::Call(call), operands));
        if node.is_some_and(|id| matches!(scripts.traces.nodes[id as usize].instruction, Instruction::Return(..))) {
            return Err("this script did not repeat itself when given the same answers".into());
        }
        let mut arguments = api::NO_ARGUMENTS;
        scripts.answers.fill(&mut arguments, operands, run.base);
        let answer = self.perform(call, run.base, &arguments)?;
        let scripts = &mut self.scratch.scripts;
        scripts.answers.release(&arguments);
        scripts.answers.push(answer);
        run.edge = node.zip(scripts.key(answer, call.veiled, program)).map(|(node, key)| Edge::After(node, key));
        Ok(())
    }

    /// Runs the program in `scratch.running`, whose answers so far start at `base`, recording from `edge` of `tree`.
    #[inline(never)]
    pub(super) fn interpret(&mut self, base: Base, tree: Option<NodeId>, mut edge: Option<Edge>) -> replay::RunResult {
        let (rules, program) = (self.rules, self.scratch.running.program);
        let definition = &rules.programs[program];
        self.profile_interpreter();
        let script =
            ENGINE.with(|engine| self.scratch.scripts.compiled.script(engine, rules, program)).map_err(explain)?;
        let traces = &mut self.scratch.scripts.traces;
        let may_veil = |&veil: &Veil| !matches!(veil, Veil::At(at) if !script.may_veil(definition, at));
        if let Some(veil) = edge.and_then(|edge| traces.crowded(program, edge)).filter(may_veil) {
            traces.veil(program, veil);
            edge = None;
        }

        let answers = &self.scratch.scripts.answers;
        let [mut first, second, third] = [0, 1, 2].map(|mut index| to_dynamic(rules, answers, base, &mut index));
        let run = Run {
            script: script.clone(),
            base,
            tree,
            cursor: ARGUMENTS,
            edge,
            site: Site::new(definition),
            failure: None,
        };
        let parked = Parked {
            rules: self.shared_rules.clone(),
            battle: Some((take(&mut self.state), take(&mut self.scratch))),
            run,
        };
        PARKED.with_borrow_mut(|stack| stack.push(Box::new(parked)));
        Meter::start(script.price);
        let mut scope = Scope::new();
        let result = stack::with_room(script.stack, || {
            ENGINE.with(|engine| match &definition.code {
                Code::Function { name, .. } => {
                    let options = CallFnOptions::new().eval_ast(false).bind_this_ptr(&mut first);
                    engine.call_fn_with_options(options, &mut scope, &script.ast, name, (second, third))
                }
                Code::Inline(_) => {
                    scope.push_dynamic("hit", first).push_dynamic("a", second).push_dynamic("b", third);
                    engine.eval_ast_with_scope::<Dynamic>(&mut scope, &script.ast)
                }
            })
        });
        let Parked { battle, run, .. } = *PARKED.with_borrow_mut(Vec::pop).expect(PARKED_AGAIN);
        (self.state, self.scratch) = battle.expect(PARKED_AGAIN);
        if let Some(failure) = run.failure {
            return Err(failure);
        }
        let (result, steps) = (result.map_err(explain)?, Meter::read().steps);
        let result = if definition.gives_result() { result } else { Dynamic::UNIT };
        let result = to_operand(rules, &result).map_err(|refusal| Failure::new((0, 0), refusal))?;
        let value = result.value(&self.scratch.scripts.answers, base);
        if let Some(edge) = run.edge {
            self.scratch.scripts.traces.record(
                program,
                edge,
                Instruction::Return(steps, run.site.footprint),
                &[result],
            );
        }
        self.finish_program(steps, run.site.footprint);
        Ok(self.scratch.scripts.answers.result(value))
    }
}
