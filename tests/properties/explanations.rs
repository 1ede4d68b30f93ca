//! An explanation's steps follow from one another, and end at the event's number.

use turnwright::{Event, Happening, Operation, Step};

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-6 * a.abs().max(1.0)
}

/// Does the steps' arithmetic again, and returns the result.
fn redo(steps: &[Step], event: &Event) -> f64 {
    assert_eq!(steps.first().map(|step| step.operation), Some(Operation::Start), "{event:#?}");
    steps.iter().fold(0.0, |value: f64, step| {
        let result = match step.operation {
            Operation::Start | Operation::Set => step.operand,
            Operation::Add => value + step.operand,
            Operation::Multiply => value * step.operand,
            Operation::AtLeast => value.max(step.operand),
            Operation::AtMost => value.min(step.operand),
            Operation::Round if step.by == "down" => (value + 1e-7).floor(),
            Operation::Round => panic!("the gallery rounds down: {event:#?}"),
            Operation::Roll => value,
            Operation::Cancel => 0.0,
            other => panic!("{other:?} has no rule here"),
        };
        assert!(close(result, step.value), "{step:?} should give {result}: {event:#?}");
        for reading in step.reads.iter().filter(|reading| !reading.steps.is_empty()) {
            assert!(close(redo(&reading.steps, event), reading.value), "{event:#?}");
        }
        result
    })
}

pub fn add_up(event: &Event) {
    let result = || redo(&event.why, event);
    let rolled_above = || event.why.last().is_some_and(|roll| roll.operand > roll.value.floor());
    let cancels = event.why.last().is_some_and(|step| step.operation == Operation::Cancel && !step.by.is_empty());
    let ends_right = match event.kind {
        Happening::Damage { amount, .. } | Happening::Healed { amount, .. } => close(result(), amount),
        Happening::PoolChanged { amount, .. } => close(result(), amount.abs()),
        Happening::Absorbed { amount, .. } | Happening::Revived { hp: amount, .. } => close(result(), amount as f64),
        Happening::Cancelled { .. } | Happening::TurnSkipped { .. } if cancels => true,
        Happening::EffectResisted { immune: true, .. } | Happening::TurnSkipped { .. } => result() <= 0.0,
        Happening::EffectResisted { .. } | Happening::Missed { .. } => result() <= 0.0 || rolled_above(),
        _ => true,
    };
    assert!(ends_right, "{event:#?}");
}
