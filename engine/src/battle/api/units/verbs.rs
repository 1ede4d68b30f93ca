//! What a unit can be made to do.

use super::*;
use crate::{battle::api::options, types::Parameter};

#[inline(always)]
pub fn script_why(runner: &Runner, amount: Atom) -> Why {
    let mut why = runner.why();
    runner.note_script(&mut why, amount.number());
    why
}

/// Sends damage or healing through `deal`.
#[inline(always)]
fn incoming<'r>(
    runner: &mut Runner<'r>,
    target: Atom,
    arguments: &Arguments,
    deal: fn(&mut Runner<'r>, &DamageOrHealing, f64, Why) -> f64,
) -> Answer {
    let (amount, DamageOptions { source, pool, tags, element }) = (arguments[0], DamageOptions::of(&arguments[1..]));
    let (element, tags) = (runner.named_if_given(element)?, tags.given().map(|tags| runner.value(tags)));
    let incoming = DamageOrHealing {
        source: source.as_unit().or(runner.scratch.running.source),
        target: target.unit(),
        pool: runner.named_if_given(pool)?.unwrap_or(PoolId::HP),
        tags: tags.as_ref().map_or(&[], Value::items),
        element,
        ..Default::default()
    };
    answer(deal(runner, &incoming, amount.number(), script_why(runner, amount)))
}

fn adjust(runner: &mut Runner, unit: Atom, arguments: &Arguments, sign: i64) -> Answer {
    let (pool, why) = (runner.named(arguments[0])?, script_why(runner, arguments[1]));
    answer(runner.adjust(unit.unit(), pool, arguments[1].number(), sign, runner.scratch.running.source, why))
}

options! { DamageOptions { source: MAYBE_UNIT, pool: POOL, tags: TAGS, element: Either(&[Id(Kind::Element), Nothing]) } }
options! { UseOptions { pay: Bool, option: Any } }

/// Those of damage, but for the element.
const HEAL_OPTIONS: &[Parameter] = DamageOptions::LIST.split_last().unwrap().1;

pub static MEMBERS: &[Member] = &[
    method(
        ON,
        "set_input",
        parameters![name: Id(Kind::Input), value: Either(&[Bool, Number, Text])],
        Nothing,
        "Sets an input as the host would, to use one up or to stand in for a player.",
        "unit.set_input(\"grade\", 1);",
        |r, on, a| {
            let input: InputId = r.named(a[0])?;
            same_type(
                r.rules.words.text(r.rules.inputs.names[input]),
                &r.rules.inputs.defaults[input],
                &r.value(a[1]),
            )?;
            let value = r.keep(r.value(a[1]))?;
            r.set_input(on.unit(), input, value);
            answer(())
        },
    )
    .verb(),
    method(
        ON,
        "damage",
        parameters![amount: Number, options: Options(DamageOptions::LIST)],
        Number,
        "Deals damage to it through the damage hooks, and returns what it really lost. The damage is no hit, \
         carries this effect's tags, and is credited to this effect's source.",
        "unit.damage(12, #{ element: \"fire\" });",
        |r, on, a| incoming(r, on, a, Runner::damage),
    )
    .optional(1)
    .verb(),
    method(
        ON,
        "heal",
        parameters![amount: Number, options: Options(HEAL_OPTIONS)],
        Number,
        "Heals it through the healing hooks, and returns what it really regained.",
        "unit.heal(unit.mhp / 10);",
        |r, on, a| incoming(r, on, a, Runner::heal),
    )
    .optional(1)
    .verb(),
    method(
        ON,
        "lose",
        parameters![pool: POOL, amount: Number],
        Number,
        "Takes from a pool directly, and returns what was really lost.",
        "unit.lose(\"hp\", unit.mhp / 8);",
        |r, on, a| adjust(r, on, a, -1),
    )
    .verb(),
    method(
        ON,
        "gain",
        parameters![pool: POOL, amount: Number],
        Number,
        "Adds to a pool directly, and returns what was really gained.",
        "unit.gain(\"mp\", 3);",
        |r, on, a| adjust(r, on, a, 1),
    )
    .verb(),
    method(
        ON,
        "set",
        parameters![pool: POOL, value: Number],
        Nothing,
        "Writes a pool directly.",
        "unit.set(\"hp\", 1);",
        |r, on, a| {
            let (pool, why) = (r.named(a[0])?, script_why(r, a[1]));
            r.set_pool(on.unit(), pool, a[1].number(), r.scratch.running.source, why);
            answer(())
        },
    )
    .verb(),
    method(
        ON,
        "set_base",
        parameters![stat: Id(Kind::Stat), value: Number],
        Nothing,
        "Gives it a base stat of its own, which it keeps in later battles. The base stats that follow it change too.",
        "unit.set_base(\"atk\", unit.base(\"atk\") + 1);",
        |r, on, a| r.set_base(on.unit(), r.named(a[0])?, r.number(a[1]).unwrap_or(0.0)).map(Atom::from),
    )
    .verb()
    .yields(),
    method(
        ON,
        "equip",
        parameters![item: Id(Kind::Item)],
        Nothing,
        "Puts an item on, in place of whatever shares a slot with it.",
        "unit.equip(\"sword\");",
        |r, on, a| {
            r.equip(on.unit(), r.named(a[0])?);
            answer(())
        },
    )
    .verb(),
    method(
        ON,
        "unequip",
        parameters![item: Id(Kind::Item)],
        Bool,
        "Takes an item off, and returns whether it was worn.",
        "unit.unequip(\"sword\");",
        |r, on, a| answer(r.unequip(on.unit(), r.named(a[0])?)),
    )
    .verb(),
    method(
        ON,
        "use_skill",
        parameters![skill: Either(&[SKILL, Nothing]), target: MAYBE_UNIT, options: Options(UseOptions::LIST)],
        Nothing,
        "Queues a reaction for when the current action has ended. It need not know the skill, and pays only if \
         `pay` is true. A target or an option that is not given is drawn. It fails if it has become illegal.",
        "unit.use_skill(\"attack\", lowest(unit.foes, \"hp\"));",
        |r, on, a| {
            if let Some(skill) = r.named_if_given(a[0])? {
                let UseOptions { pay, option } = UseOptions::of(&a[2..]);
                let plan = Plan {
                    skill: Some(skill),
                    target: a[1].as_unit(),
                    option: r.keep(r.value(option))?,
                    ..Default::default()
                };
                r.defer(Deferred::Action { user: on.unit(), plan, manner: Manner::Reaction { pay: pay.is_true() } });
            }
            answer(())
        },
    )
    .optional(2)
    .verb(),
    method(
        ON,
        "strike",
        parameters![skill: SKILL, target: Unit],
        MAYBE_UNIT,
        "Lands one hit of a skill on any living unit now, through the hit hooks, and returns the unit that it \
         came to. It is no action: nothing is paid or barred, and the striker may have fallen.",
        "for foe in unit.foes { unit.strike(\"attack\", foe); }",
        |r, on, a| answer(r.strike(on.unit(), r.named(a[0])?, a[1].unit())),
    )
    .verb(),
    method(
        ON,
        "knock_out",
        &[],
        Bool,
        "Knocks it out without damage, and returns whether it fell.",
        "unit.knock_out();",
        |r, on, _| answer(r.knock_out(on.unit(), r.scratch.running.source)),
    )
    .verb(),
    method(
        ON,
        "revive",
        parameters![hp: Number],
        Nothing,
        "Queues its return, with at least 1 HP, for when the current action has ended.",
        "unit.revive(unit.mhp / 4);",
        |r, on, a| {
            r.queue_revive(on.unit(), a[0].number(), r.scratch.running.source);
            answer(())
        },
    )
    .verb(),
];
