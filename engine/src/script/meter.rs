//! Counts a script's steps. Rhai's own count misses the work done in callbacks, and takes copying or sorting a
//! thousand items for one step, so here a large value costs steps in proportion to its size each time it is used.

use std::cell::Cell;

use rhai::{AST, ASTNode, Array, Dynamic, Engine, EvalAltResult, Expr, ImmutableString, Position};

use super::{
    RhaiResult,
    sandbox::{MAX_ITEMS, MAX_OPERATIONS, MAX_TEXT},
};

/// Lists and maps inside one another, in a variable. Rhai copies, prints and drops them by recursion.
pub const MAX_NESTING: usize = 16;
/// How much of a value's size is a step.
const SIZE_A_STEP: usize = 2;
/// How much of a size that any step may handle is a further step each time.
const SIZE_A_SURCHARGE: usize = 32;

/// Where one run stands. A run that calls into the battle keeps its own while others go on.
#[derive(Clone, Copy)]
pub struct Meter {
    pub steps: u32,
    limit: u32,
    /// What each operation costs.
    price: u32,
}

thread_local! {
    static METER: Cell<Meter> = const { Cell::new(Meter { steps: 0, limit: MAX_OPERATIONS as u32, price: 1 }) };
}

impl Meter {
    /// For a hook or a formula.
    pub fn start(price: u32) {
        METER.set(Self { steps: 0, limit: MAX_OPERATIONS as u32, price });
    }

    /// For a script's constants. They may take only a few steps a byte, so a pack loads in time proportional to its size.
    pub fn start_constants(text: &str) {
        METER.set(Self { steps: 0, limit: (1_000 + 2 * text.len()).min(MAX_OPERATIONS as usize) as u32, price: 1 });
    }

    pub fn read() -> Self {
        METER.get()
    }

    pub fn resume(self) {
        METER.set(self);
    }

    /// For an operation that is about to be made again, and charged again.
    pub fn refund_operation() {
        let meter = METER.get();
        METER.set(Self { steps: meter.steps - meter.price, ..meter });
    }

    /// Returns whether the run may go on.
    fn spend(steps: usize) -> bool {
        let mut meter = METER.get();
        meter.steps = meter.steps.saturating_add(steps as u32);
        METER.set(meter);
        meter.steps <= meter.limit
    }
}

/// What each operation of a script costs: more than 1 only if a function has a long text written in it.
pub fn price(code: &AST) -> u32 {
    let mut longest = 0;
    code.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::StringConstant(text, _))) = path.last() {
            longest = text.len().max(longest);
        }
        true
    });
    (1 + longest / 4 / SIZE_A_SURCHARGE) as u32
}

fn too_large(what: &str) -> Box<EvalAltResult> {
    EvalAltResult::ErrorDataTooLarge(what.to_owned(), Position::NONE).into()
}

/// A value's items and bytes of text. Rhai leaves a map's keys out of its own count.
fn measure(value: &Dynamic, depth: usize, total: &mut (usize, usize)) -> RhaiResult<()> {
    if depth > MAX_NESTING {
        return Err(format!("lists and maps are nested more than {MAX_NESTING} deep").into());
    }
    if let Ok(items) = value.as_array_ref() {
        total.0 += items.len();
        items.iter().try_for_each(|item| measure(item, depth + 1, total))?;
    } else if let Ok(entries) = value.as_map_ref() {
        *total = (total.0 + entries.len(), total.1 + entries.keys().map(|key| key.len()).sum::<usize>());
        entries.values().try_for_each(|item| measure(item, depth + 1, total))?;
    } else if let Ok(text) = value.as_immutable_string_ref() {
        total.1 += text.len();
    }
    Ok(())
}

/// Charges for a use of `value`. Returns its size.
pub fn weigh(value: &Dynamic) -> RhaiResult<usize> {
    if !(value.is_array() || value.is_map() || value.is_string()) {
        return Ok(0);
    }
    let mut total = (0, 0);
    measure(value, 0, &mut total)?;
    let size = total.0 + total.1 / 4;
    // The battle's own answers can be larger than what a script may build.
    if size > 4 * crate::limits::VALUE_ITEMS {
        return Err(too_large("Size of value"));
    }
    Meter::spend(size / SIZE_A_STEP);
    Ok(size)
}

/// Charges for a use of the variable `name`, if there is one.
pub fn use_variable(scope: &mut rhai::Scope, name: &str) -> RhaiResult<()> {
    let Some(variable) = scope.get(name) else { return Ok(()) };
    let (size, captured) = (weigh(variable)?, variable.is_shared());
    if captured {
        // Closures capture by value. A shared `unit` would be locked in `unit.allies.filter(|ally| ally != unit)`.
        scope.get_mut(name).into_iter().for_each(|variable| *variable = variable.flatten_clone());
        // The closure copies it on each call.
        let meter = METER.get();
        METER.set(Meter { price: meter.price.max(1 + (size / SIZE_A_SURCHARGE) as u32), ..meter });
    }
    Ok(())
}

pub fn install(engine: &mut Engine) {
    engine.on_progress(|_| {
        if super::stack::is_spent() {
            return Some("hooks, calls and expressions are nested too deeply for WebAssembly".into());
        }
        (!Meter::spend(METER.get().price as usize)).then_some(Dynamic::UNIT)
    });
    #[allow(deprecated, reason = "Rhai marks this API as volatile, not as going away")]
    engine.on_var(|name, _, mut context| use_variable(context.scope_mut(), name).map(|()| None));
    // These make a large value out of small ones.
    engine.register_fn("pad", |items: &mut Array, length: i64, item: Dynamic| -> RhaiResult<()> {
        let (length, size) = (usize::try_from(length).unwrap_or(0).max(items.len()), 1 + weigh(&item)?);
        let added = (length - items.len()).saturating_mul(size);
        if length > MAX_ITEMS || added > MAX_ITEMS + MAX_TEXT {
            return Err(too_large("Size of array"));
        }
        Meter::spend(added / SIZE_A_STEP);
        items.resize(length, item);
        Ok(())
    });
    engine.register_fn("pad", |text: &mut ImmutableString, length: i64, filler: &str| pad(text, length, filler));
    engine.register_fn("pad", |text: &mut ImmutableString, length: i64, filler: char| {
        pad(text, length, &filler.to_string())
    });
}

fn pad(text: &mut ImmutableString, length: i64, filler: &str) -> RhaiResult<()> {
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
    if missing > MAX_TEXT {
        return Err(too_large("Length of string"));
    }
    Meter::spend(missing / 4 / SIZE_A_STEP);
    text.make_mut().extend(filler.chars().cycle().take(missing));
    Ok(())
}
