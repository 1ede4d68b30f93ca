//! The events of damage, healing and a pool's change.

use super::*;

pub static MEMBERS: &[Member] = &[
    property(
        events![Damage, Healing, Revival],
        "amount",
        Number,
        "In a will-hook, the amount before modifiers; while absorbing, what is left; in a did-hook, what really \
         happened.",
        "if damage.amount > 50 { damage.min(50); }",
        |r, on, _| answer(r[on.frame()].unmodified()),
    )
    .own(),
    property(
        events![Healing],
        "total",
        Number,
        "In a will-hook, the amount with the modifiers attached so far; a handler of low `priority` sees them all.",
        "if healing.total > 50 { healing.cancel(); }",
        |r, on, _| answer(r.modified(on.frame(), &mut Why(None)).max(0.0)),
    )
    .reads_modifiers()
    .own(),
    property(
        events![Damage, Healing],
        "excess",
        Number,
        "In a did-hook, what the pool did not take: overkill, or overhealing.",
        "unit.gain(\"mp\", damage.excess);",
        |r, on, _| answer(details::<event::Dealt>(r, on).excess),
    )
    .set_when(SetWhen::In(&[Hook::DidDealDamage, Hook::DidTakeDamage, Hook::DidDealHealing, Hook::DidTakeHealing]))
    .own(),
    property(
        events![Damage, Healing, Change],
        "pool",
        Id(Kind::Pool),
        "The pool that it changes.",
        "if damage.pool == \"mp\" { damage.cancel(); }",
        |r, on, _| match r[on.frame()].details {
            Details::Change(change) => answer(r.rules.pool(change.pool).id),
            _ => answer(r.rules.pool(details::<event::Dealt>(r, on).pool).id),
        },
    )
    .own(),
    property(
        events![Damage, Healing],
        "element",
        MAYBE_ELEMENT,
        "Its element. Healing has one when the element was absorbed.",
        "if damage.element == \"fire\" { damage.mult(2); }",
        |r, on, _| answer(details::<event::Dealt>(r, on).element.map(|element| r.rules.elements[element].id)),
    )
    .own(),
    property(
        events![Damage],
        "resistance",
        Number,
        "The element's multiplier, already applied: above 1 is a weakness.",
        "if damage.resistance > 1 { damage.mult(1.25); }",
        |r, on, _| answer(details::<event::Dealt>(r, on).resistance),
    )
    .own(),
    property(
        events![Damage],
        "absorbed",
        Number,
        "How much has been absorbed or redirected.",
        "if damage.absorbed > 0 { cue(\"clang\"); }",
        |r, on, _| answer(details::<event::Dealt>(r, on).absorbed),
    )
    .set_when(SetWhen::In(&[Hook::AbsorbDamage, Hook::DidDealDamage, Hook::DidTakeDamage]))
    .own(),
    method(
        events![Damage],
        "absorb",
        parameters![amount: Number],
        Number,
        "Takes up to this much out of the damage, and returns what was taken.",
        "unit.gain(\"mp\", damage.absorb(10));",
        |r, on, a| answer(r.absorb(on.frame(), a[0].number(), None)),
    )
    .only(Access::Absorb)
    .own(),
    method(
        events![Damage],
        "redirect",
        parameters![to: Unit, amount: Number],
        Number,
        "Moves up to this much to a living unit, where it can be absorbed but is not modified again. Returns \
         what was moved.",
        "damage.redirect(highest(unit.allies, \"hp\"), damage.amount / 2);",
        |r, on, a| answer(r.absorb(on.frame(), a[1].number(), a[0].as_unit())),
    )
    .only(Access::Absorb)
    .own(),
    property(
        events![Change],
        "from",
        Number,
        "The pool's old value.",
        "if change.from > 1 { change.max(1); }",
        |r, on, _| answer(details::<event::Change>(r, on).from),
    ),
    property(
        events![Change],
        "to",
        Number,
        "Its new value; in a will-hook, before modifiers and bounds.",
        "if change.to <= 0 { cue(\"gasp\"); }",
        |r, on, _| answer(details::<event::Change>(r, on).to),
    ),
    property(
        events![Change],
        "delta",
        Number,
        "`to` minus `from`. For the counter's gain it is one tick's, or under the gauge one second's.",
        "if change.delta > 0 { change.mult_delta(2); }",
        |r, on, _| {
            // Subtracting a gauge's fraction leaves noise below its millionths.
            let change: &event::Change = details(r, on);
            answer(crate::number::round((change.to - change.from) * 1e6) as f64 / 1e6)
        },
    )
    .general()
    .own(),
];
