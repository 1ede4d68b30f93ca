//! The methods of lists that Rhai's own would get wrong without saying so.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, NativeCallContext};

use super::{
    RhaiResult,
    arithmetic::{Scalar, order},
    operators::as_scalar,
};

/// What a method does to the list, map or text that it is called on.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// Puts something in, or changes what is there.
    Edits,
    /// Only reorders or narrows it.
    Rearranges,
    /// Takes something out, and returns that.
    Takes,
}

impl Change {
    /// `None` for a method that only reads.
    pub fn by(method: &str) -> Option<Self> {
        match method {
            "push" | "append" | "insert" | "pad" | "splice" | "set" | "mixin" | "fill_with" | "clear" => {
                Some(Self::Edits)
            }
            "sort" | "sort_by" | "sort_desc" | "reverse" | "dedup" | "truncate" | "chop" | "trim" | "crop"
            | "replace" | "make_upper" | "make_lower" => Some(Self::Rearranges),
            "pop" | "shift" | "remove" | "drain" | "retain" | "split" => Some(Self::Takes),
            _ => None,
        }
    }
}

/// Equal items keep their order. The standard sort may panic where a script's comparisons contradict each other.
fn sorted(items: Array, mut precedes: impl FnMut(&Dynamic, &Dynamic) -> RhaiResult<bool>) -> RhaiResult<Array> {
    let mut sorted = Array::with_capacity(items.len());
    for item in items {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if precedes(&item, &sorted[middle])? { (low, middle) } else { (middle + 1, high) };
        }
        sorted.insert(low, item);
    }
    Ok(sorted)
}

fn sorted_by(context: NativeCallContext, items: Array, comparator: FnPtr) -> RhaiResult<Array> {
    sorted(items, |a, b| {
        let answer = comparator.call_raw(&context, None, [a.clone(), b.clone()])?;
        let precedes = as_scalar(&answer).map(|number| order(number, Scalar::Whole(0)).is_lt());
        Ok(precedes.or(answer.as_bool().ok()).ok_or("a comparator must give a number, or true or false")?)
    })
}

fn natural_order(a: &Dynamic, b: &Dynamic) -> RhaiResult<Ordering> {
    let is_text = |value: &Dynamic| value.is_string() || value.is_char();
    match (as_scalar(a).zip(as_scalar(b)), a.as_bool().ok().zip(b.as_bool().ok())) {
        (Some((a, b)), _) => Ok(order(a, b)),
        (_, Some((a, b))) => Ok(a.cmp(&b)),
        _ if is_text(a) && is_text(b) => Ok(a.to_string().cmp(&b.to_string())),
        _ => {
            Err("only numbers or texts have an order of their own; give a comparator, such as `|a, b| a.hp - b.hp`"
                .into())
        }
    }
}

fn dedup_by(context: NativeCallContext, items: &mut Array, same: FnPtr) -> RhaiResult<()> {
    for item in std::mem::take(items) {
        let answer =
            items.last().map(|last| same.call_raw(&context, None, [last.clone(), item.clone()])).transpose()?;
        if !answer
            .map_or(Ok(false), |answer| answer.as_bool())
            .map_err(|_| "`dedup`'s closure must give true or false")?
        {
            items.push(item);
        }
    }
    Ok(())
}

fn set(items: &mut Array, index: i64, item: Dynamic) -> RhaiResult<()> {
    let (length, place) = (items.len(), if index < 0 { index + items.len() as i64 } else { index });
    let place = usize::try_from(place).ok().and_then(|place| items.get_mut(place));
    *place.ok_or(EvalAltResult::ErrorArrayBounds(length, index, rhai::Position::NONE))? = item;
    Ok(())
}

pub fn register(engine: &mut Engine) {
    for (in_place, copying) in [("sort", "order"), ("sort_by", "order_by")] {
        engine.register_fn(copying, sorted_by);
        engine.register_fn(in_place, |context: NativeCallContext, items: &mut Array, comparator: FnPtr| {
            sorted_by(context, std::mem::take(items), comparator).map(|sorted| *items = sorted)
        });
    }
    for (in_place, copying, first) in
        [("sort", "order", Ordering::Less), ("sort_desc", "order_desc", Ordering::Greater)]
    {
        let arrange = move |items: Array| sorted(items, |a, b| Ok(natural_order(a, b)? == first));
        engine.register_fn(copying, arrange);
        engine.register_fn(in_place, move |items: &mut Array| {
            arrange(std::mem::take(items)).map(|sorted| *items = sorted)
        });
    }
    engine.register_fn("dedup", dedup_by).register_fn("set", set);
}
