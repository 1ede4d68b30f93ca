//! The events of an effect's life, of a move and of a state machine's step.

use super::*;

pub static MEMBERS: &[Member] = &[
    property(
        events![Application, Removal, EffectRate],
        "effect",
        Id(Kind::Effect),
        "The effect's id.",
        "if application.effect == \"stop\" { application.cancel(); }",
        |r, on, _| answer(r[on.frame()].effect().map(|effect| r.rules.effects[effect].id)),
    )
    .own(),
    property(
        events![Removal, Application],
        "instance",
        MAYBE_EFFECT,
        "The instance; `()` while it has yet to land.",
        "if removal.instance.stacks > 1 { removal.cancel(); }",
        |r, on, _| match r[on.frame()].details {
            Details::Removal(removal) => answer(removal.instance),
            _ => answer(details::<event::Application>(r, on).instance),
        },
    )
    .own(),
    property(
        events![Application],
        "duration",
        MAYBE_NUMBER,
        "The duration asked for, on its own clock; `()` if it has none. At 0 the effect does not land.",
        "if application.duration != () { application.duration /= 2; }",
        |r, on, _| answer(details::<event::Application>(r, on).duration.map(|span| span.amount)),
    )
    .writable(Access::Shape, |r, on, a| {
        let duration = r[on.frame()].edit::<event::Application>().duration.as_mut();
        duration.ok_or("this application has no duration to set")?.amount = a[0].number();
        answer(())
    })
    .own(),
    property(
        events![Application],
        "stacks",
        Number,
        "The stacks being applied. At 0 the effect does not land.",
        "application.stacks += 1;",
        |r, on, _| answer(details::<event::Application>(r, on).stacks),
    )
    .writable(Access::Shape, |r, on, a| {
        edit(r, on, |it: &mut event::Application| it.stacks = whole_stacks(a[0].number()))
    })
    .own(),
    property(
        events![Application],
        "time_before",
        MAYBE_NUMBER,
        "In `on_reapply`: the time that was left.",
        "cue(\"renewed\", application.time_before);",
        |r, on, _| answer(details::<event::Application>(r, on).time_before),
    )
    .set_when(SetWhen::In(&[Hook::Reapply]))
    .own(),
    property(
        events![Application],
        "stacks_before",
        Number,
        "In `on_reapply`: the stacks that there were.",
        "cue(\"renewed\", application.stacks_before);",
        |r, on, _| answer(details::<event::Application>(r, on).stacks_before),
    )
    .set_when(SetWhen::In(&[Hook::Reapply]))
    .own(),
    property(
        events![Removal],
        "reason",
        OneOf(&EndReason::NAMES),
        "Why it ends. `source` is who did it.",
        "if removal.reason == \"transferred\" { removal.cancel(); }",
        |r, on, _| r.answer_value(r.rules.words.value(details::<event::Removal>(r, on).reason.name())),
    )
    .own(),
    property(
        events![Pulse],
        "scale",
        Number,
        "1 for the declared beat; otherwise what the script that fired it asked for.",
        "unit.heal(10 * pulse.scale);",
        |r, on, _| answer(details::<event::Pulse>(r, on).scale),
    )
    .own(),
    property(
        events![Move],
        "from",
        Number,
        "The rank that it leaves.",
        "if shift.from == 1 { shift.cancel(); }",
        |r, on, _| answer(details::<event::Move>(r, on).from),
    )
    .own(),
    property(events![Move], "to", Number, "The rank that it goes to.", "shift.to = 1;", |r, on, _| {
        answer(details::<event::Move>(r, on).to)
    })
    .writable(Access::Shape, |r, on, a| edit(r, on, |it: &mut event::Move| it.to = a[0].number()))
    .own(),
    property(
        events![Step],
        "elapsed",
        Number,
        "The time since this state was entered, on the clock of `EFFECT.pulse`.",
        "if step.elapsed >= 3 { cue(\"yawn\"); }",
        |r, on, _| answer(details::<event::MachineStep>(r, on).elapsed),
    )
    .own(),
];
