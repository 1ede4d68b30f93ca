//! What a unit shows and can be made to do. Its stats and pools are properties too, under the pack's names.

use super::{MAYBE_NUMBER, MAYBE_UNIT, Member, UNITS, answer, method, parameters, property};
use crate::{
    battle::{Blow, Deferred, Play, Why},
    ids::*,
    rules::{Kind, StatKind, same_type},
    script::Type::{self, *},
    spec::Scope,
    value::{Refusal, Value},
};

const ON: &[Type] = &[Unit];
const POOL: Type = Id(Kind::Pool);
const SKILL: Type = Id(Kind::Skill);
const TAGS: Type = List(&NewTag);

pub(super) fn script_why(play: &Play, amount: &Value) -> Why {
    let mut why = play.why();
    play.note_script(&mut why, amount.number());
    why
}

/// `options` are source, pool and tags.
fn blow<'a>(play: &Play, target: &Value, options: &'a [Value]) -> Result<Blow<'a>, Refusal> {
    let pool = if options[1] == Value::Nothing { PoolId::HP } else { play.rules.words.resolve(&options[1])? };
    let source = options[0].as_unit().or(play.work.running.source);
    Ok(Blow { source, target: target.unit(), pool, tags: options[2].items(), ..Default::default() })
}

fn adjust(play: &mut Play, unit: &Value, arguments: &[Value], sign: i64) -> super::Answer {
    let (pool, why) = (play.rules.words.resolve(&arguments[0])?, script_why(play, &arguments[1]));
    answer(play.adjust(unit.unit(), pool, arguments[1].number(), sign, play.work.running.source, why))
}

pub static MEMBERS: &[Member] = &[
    property(ON, "id", Text, "Its id in this battle: `imp`, then `imp#2`.", "cue(\"focus\", unit.id);",
        |p, on, _| answer(p.rules.words.value(&p.key(on.unit())))),
    property(ON, "kind", Id(Kind::Unit), "Its id in `units.yaml`.", "unit.summon(unit.kind);",
        |p, on, _| answer(p.rules.templates[p.state.units[on.unit()].template].id)),
    property(ON, "team", Team, "The team that it counts for. `allegiance` is the one that it fights for.", "unit.team.apply(\"haste\");",
        |p, on, _| answer(p.state.units[on.unit()].team)),
    property(ON, "rank", Number, "Its place in the line-up; 1 is the front.", "unit.move_to(unit.rank + 1);",
        |p, on, _| answer(p.state.units[on.unit()].rank)).wide(),
    property(ON, "position", Position, "The position that it stands in.", "unit.position.apply(\"poison\");",
        |p, on, _| answer(Value::Position(p.state.units[on.unit()].team, p.state.units[on.unit()].rank))).wide(),
    property(ON, "alive", Bool, "Whether it is in the battle and not knocked out.", "if unit.alive { unit.heal(5); }",
        |p, on, _| answer(p.state.alive(on.unit()))),
    property(ON, "summoner", MAYBE_UNIT, "The unit that summoned it.", "if unit.summoner != () { unit.dismiss(); }",
        |p, on, _| answer(p.state.units[on.unit()].summoner)),
    property(ON, "allies", UNITS, "The living units on its side, itself included.", "for ally in unit.allies { ally.heal(5); }",
        |p, on, _| answer(Value::list(p.in_scope(on.unit(), Scope::AllAllies)))).wide(),
    property(ON, "foes", UNITS, "The living units on other sides.", "for foe in unit.foes { foe.damage(5); }",
        |p, on, _| answer(Value::list(p.in_scope(on.unit(), Scope::AllFoes)))).wide(),
    property(ON, "fallen_allies", UNITS, "The knocked-out units on its side.", "for ally in unit.fallen_allies { ally.revive(1); }",
        |p, on, _| answer(Value::list(p.in_scope(on.unit(), Scope::AllFallenAllies)))).wide(),
    method(ON, "is_foe_of", parameters![other: MAYBE_UNIT], Bool, "Whether `other` sees it as a foe. Nobody is a foe of `()`.",
        "if unit.is_foe_of(this.source) { this.remove(); }",
        |p, on, a| answer(a[0].as_unit().is_some_and(|other| other != on.unit() && p.side(other) != p.state.units[on.unit()].team))).wide(),
    property(ON, "tags", List(&Id(Kind::Tag)), "Its tags, after `modify_tags`.", "if unit.tags.is_empty() { this.remove(); }",
        |p, on, _| answer(Value::list(p.tags(on.unit()).to_vec()))),
    method(ON, "has_tag", parameters![tag: Id(Kind::Tag)], Bool, "Whether it has this tag.", "if unit.has_tag(\"undead\") { unit.damage(10); }",
        |p, on, a| answer(p.has_tag(on.unit(), &a[0]))),
    property(ON, "skills", List(&SKILL), "The skills that it knows, after `modify_known_skills`.", "if \"fire\" in unit.skills { unit.use_skill(\"fire\"); }",
        |p, on, _| answer(Value::list(p.known_skills(on.unit()).iter().map(|&skill| p.rules.skills[skill].id)))),
    property(ON, "basic_skill", Either(&[SKILL, Nothing]), "The first skill that it knows.", "unit.use_skill(unit.basic_skill);",
        |p, on, _| answer(p.known_skills(on.unit()).first().map(|&skill| p.rules.skills[skill].id))),
    property(ON, "last_skill", Either(&[SKILL, Nothing]), "The skill of its latest action, reactions apart.", "unit.use_skill(unit.last_skill);",
        |p, on, _| answer(p.state.units[on.unit()].last_skill.map(|skill| p.rules.skills[skill].id))).fleeting(),
    method(ON, "can_use", parameters![skill: SKILL, target: Unit], Bool, "Whether it could choose this skill now, on `target` if given.",
        "if unit.can_use(\"fire\") { cue(\"glow\"); }",
        |p, on, a| answer(p.own_offer(on.unit(), p.rules.words.resolve(&a[0])?, a[1].as_unit()).barred.is_none())).optional(1).fleeting(),
    property(ON, "equipment", List(&Id(Kind::Item)), "The items that it wears.", "for item in unit.equipment { unit.unequip(item); }",
        |p, on, _| answer(Value::list(p.state.units[on.unit()].worn.iter().map(|&item| p.rules.items[item].id)))),
    method(ON, "base", parameters![stat: Id(Kind::Stat)], Any, "A stat before equipment and effects.", "unit.heal(unit.base(\"atk\"));",
        |p, on, a| {
            let stat = Some(p.rules.words.resolve(&a[0])?).filter(|&stat| stat != StatId::INITIATIVE).unwrap_or(p.rules.scheduler.speed);
            answer(p.stat_value(stat, p.state.cells[p.cell(on.unit(), stat)].base))
        }),
    property(ON, "base_stats", Map, "Every one of the pack's stats before equipment and effects, by name.", "cue(\"scan\", unit.base_stats);",
        |p, on, _| {
            let own = p.rules.stats.iter().enumerate().filter(|(_, stat)| stat.kind == StatKind::Number);
            answer(Value::map(own.map(|(id, stat)| (p.rules.text(stat.id), p.state.cells[p.cell(on.unit(), id.into())].base.into()))))
        }),
    method(ON, "max_of", parameters![pool: POOL], MAYBE_NUMBER, "A pool's maximum, if it has one.", "unit.set(\"mp\", unit.max_of(\"mp\"));",
        |p, on, a| {
            let pool = p.rules.words.resolve(&a[0])?;
            answer(p.pool_max(on.unit(), pool).map(|max| max / p.scale(pool)))
        }),
    method(ON, "resistance", parameters![element: Either(&[Id(Kind::Element), Nothing])], Number,
        "The multiplier on an element's damage to it; 1 for no element.", "if unit.resistance(\"fire\") > 1 { cue(\"weak\"); }",
        |p, on, a| match &a[0] {
            Value::Nothing => answer(1_i64),
            name => answer(p.stat(on.unit(), p.rules.elements[p.rules.words.resolve::<ElementId>(name)?].resistance)),
        }),
    method(ON, "input", parameters![name: Id(Kind::Input)], Any, "A value from the host: held, or sent with the current command.",
        "if unit.input(\"grade\") > 1 { cue(\"great\"); }",
        |p, on, a| answer(p.input(on.unit(), p.rules.words.resolve(&a[0])?))),
    method(ON, "set_input", parameters![name: Id(Kind::Input), value: Either(&[Bool, Number, Text])], Nothing,
        "Sets an input as the host would, to use one up or to stand in for a player.", "unit.set_input(\"grade\", 1);",
        |p, on, a| {
            let input: InputId = p.rules.words.resolve(&a[0])?;
            same_type(p.rules.words.text(p.rules.inputs.names[input]), &p.rules.inputs.defaults[input], &a[1])?;
            p.set_input(on.unit(), input, a[1].clone());
            answer(())
        }).verb(),
    method(ON, "damage", parameters![amount: Number, options: Options(parameters![source: MAYBE_UNIT, pool: POOL, tags: TAGS, element: Either(&[Id(Kind::Element), Nothing])])],
        Number, "Deals damage to it through the damage hooks, and returns what it really lost. The damage is no hit, carries this effect's tags, and is credited to this effect's source.",
        "unit.damage(12, #{ element: \"fire\" });",
        |p, on, a| {
            let element = Some(&a[4]).filter(|name| **name != Value::Nothing).map(|name| p.rules.words.resolve(name)).transpose()?;
            let (blow, why) = (Blow { element, ..blow(p, on, &a[1..])? }, script_why(p, &a[0]));
            answer(p.damage(&blow, a[0].number(), why))
        }).optional(1).verb(),
    method(ON, "heal", parameters![amount: Number, options: Options(parameters![source: MAYBE_UNIT, pool: POOL, tags: TAGS])], Number,
        "Heals it through the healing hooks, and returns what it really regained.", "unit.heal(unit.mhp / 10);",
        |p, on, a| {
            let (blow, why) = (blow(p, on, &a[1..])?, script_why(p, &a[0]));
            answer(p.heal(&blow, a[0].number(), why))
        }).optional(1).verb(),
    method(ON, "lose", parameters![pool: POOL, amount: Number], Number, "Takes from a pool directly, and returns what was really lost.",
        "unit.lose(\"hp\", unit.mhp / 8);", |p, on, a| adjust(p, on, a, -1)).verb(),
    method(ON, "gain", parameters![pool: POOL, amount: Number], Number, "Adds to a pool directly, and returns what was really gained.",
        "unit.gain(\"mp\", 3);", |p, on, a| adjust(p, on, a, 1)).verb(),
    method(ON, "set", parameters![pool: POOL, value: Number], Nothing, "Writes a pool directly.", "unit.set(\"hp\", 1);",
        |p, on, a| {
            let (pool, why) = (p.rules.words.resolve(&a[0])?, script_why(p, &a[1]));
            p.set_pool(on.unit(), pool, a[1].number(), p.work.running.source, why);
            answer(())
        }).verb(),
    method(ON, "equip", parameters![item: Id(Kind::Item)], Nothing, "Puts an item on, in place of whatever shares a slot with it.", "unit.equip(\"sword\");",
        |p, on, a| { p.equip(on.unit(), p.rules.words.resolve(&a[0])?); answer(()) }).verb(),
    method(ON, "unequip", parameters![item: Id(Kind::Item)], Bool, "Takes an item off, and returns whether it was worn.", "unit.unequip(\"sword\");",
        |p, on, a| answer(p.unequip(on.unit(), p.rules.words.resolve(&a[0])?))).verb(),
    method(ON, "use_skill", parameters![skill: Either(&[SKILL, Nothing]), target: MAYBE_UNIT, options: Options(parameters![pay: Bool])], Nothing,
        "Queues a reaction for when the current action has ended. It need not know the skill, and pays only if `pay` is true. With no target one is drawn. It fails if it has become illegal.",
        "unit.use_skill(\"attack\", lowest(unit.foes, \"hp\"));",
        |p, on, a| {
            if a[0] != Value::Nothing {
                p.defer(Deferred::Action { user: on.unit(), skill: p.rules.words.resolve(&a[0])?, target: a[1].as_unit(), pay: a[2].is_true() });
            }
            answer(())
        }).optional(2).verb(),
    method(ON, "strike", parameters![skill: SKILL, target: Unit], MAYBE_UNIT,
        "Lands one hit of a skill on any living unit now, through the hit hooks, and returns the unit that it came to. It is no action: nothing is paid or barred, and the striker may have fallen.",
        "for foe in unit.foes { unit.strike(\"attack\", foe); }",
        |p, on, a| answer(p.strike(on.unit(), p.rules.words.resolve(&a[0])?, a[1].unit()))).verb(),
    method(ON, "grant_turn", &[], Nothing, "Gives it an extra turn as soon as no turn is open.", "unit.grant_turn();",
        |p, on, _| { p.grant_turn(on.unit()); answer(()) }).verb(),
    method(ON, "knock_out", &[], Bool, "Knocks it out without damage, and returns whether it fell.", "unit.knock_out();",
        |p, on, _| answer(p.knock_out(on.unit(), p.work.running.source))).verb(),
    method(ON, "revive", parameters![hp: Number], Nothing, "Queues its return, with at least 1 HP, for when the current action has ended.", "unit.revive(unit.mhp / 4);",
        |p, on, a| { p.queue_revive(on.unit(), a[0].number(), p.work.running.source); answer(()) }).verb(),
    method(ON, "summon", parameters![kind: Id(Kind::Unit)], MAYBE_UNIT,
        "Brings a new unit into the first free position on its side, if there is one. Under rounds it acts from the next round.", "unit.summon(\"imp\");",
        |p, on, a| answer(p.summon(on.unit(), p.rules.words.resolve(&a[0])?)?)).verb(),
    method(ON, "dismiss", &[], Nothing, "Takes it out of the battle for good, without a knock-out.", "unit.dismiss();",
        |p, on, _| { p.dismiss(on.unit(), p.work.running.source); answer(()) }).verb(),
    method(ON, "move_to", parameters![rank: Number], Bool, "Moves it to a rank, stopping at the line's ends; those that it passes close the gap. Returns whether it moved.",
        "unit.move_to(1);", |p, on, a| answer(p.move_to(on.unit(), a[0].number(), p.work.running.source))).verb(),
];
