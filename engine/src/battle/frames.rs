//! The stack of events in flight.

use smallvec::SmallVec;

use super::{Details, HookEvent, Origin, Runner, Why, hook_event::Change, modifier::Modifier, rarely, run::Atom};
use crate::{
    hook::EventKind,
    ids::*,
    log::{Happening, Operation},
    value::Value,
};

/// An event with the buffers that some kinds need. Frames are reused, so a turn allocates nothing.
#[derive(Default)]
pub struct Frame {
    pub event: HookEvent,
    pub modifiers: Vec<Modifier>,
    /// Targets, skills or tags.
    pub list: Vec<Value>,
    pub costs: SmallVec<[(PoolId, i64); 2]>,
    pub options: Option<Box<super::options::Options>>,
    /// Why a skill is barred.
    pub remark: Value,
    pub why: Why,
}

#[cold]
fn add_frame(frames: &mut Vec<Frame>) {
    frames.push(Frame::default());
}

impl std::ops::Index<FrameId> for Runner<'_> {
    type Output = HookEvent;
    #[inline]
    fn index(&self, frame: FrameId) -> &HookEvent {
        &self.scratch.frames[frame].event
    }
}

impl std::ops::IndexMut<FrameId> for Runner<'_> {
    #[inline]
    fn index_mut(&mut self, frame: FrameId) -> &mut HookEvent {
        &mut self.scratch.frames[frame].event
    }
}

impl Runner<'_> {
    #[inline]
    pub fn open(&mut self, event: HookEvent) -> FrameId {
        self.open_for(self.scratch.origin, event)
    }

    #[inline(always)]
    pub fn open_for(&mut self, origin: Origin, event: HookEvent) -> FrameId {
        let scratch = &mut self.scratch;
        if scratch.open_frames == scratch.frames.len() {
            add_frame(&mut scratch.frames);
        }
        let frame = &mut scratch.frames[scratch.open_frames];
        frame.event = HookEvent { origin, ..event };
        frame.modifiers.clear();
        if rarely(!frame.list.is_empty()) {
            frame.list.clear();
        }
        scratch.open_frames += 1;
        FrameId::from(scratch.open_frames - 1)
    }

    /// Closes `frame`, which stays readable until the next one opens.
    #[inline]
    pub fn close(&mut self, frame: FrameId) {
        self.scratch.open_frames = frame.0.into();
    }

    pub fn cancel(&mut self, frame: FrameId) {
        let event = self[frame];
        if event.cancelled_by.is_some() {
            return;
        }
        (self[frame].cancelled_by, self[frame].halted) = (Some(self.scratch.origin), true);
        // Stopping a turn or a counter is routine, and is not logged.
        if !matches!(event.details, Details::TurnCheck(_) | Details::Change(Change { is_gain: true, .. })) {
            let has_amount = matches!(event.kind(), EventKind::Damage | EventKind::Healing) && self.explaining();
            let mut why = if has_amount { Why(self.scratch.frames[frame].why.0.clone()) } else { self.why() };
            self.note_script_step(&mut why, Operation::Cancel, 0.0);
            self.report_cancellation(event, why);
        }
    }

    pub(super) fn report_cancellation(&mut self, event: HookEvent, why: Why) {
        self.report_with(why, |runner| {
            let rules = runner.rules;
            let id = match (event.details, event.effect()) {
                (Details::Change(change), _) => Some(rules.pool(change.pool).id),
                (_, Some(effect)) => Some(rules.effects[effect].id),
                _ => event.skill.map(|skill| rules.skills[skill].id),
            };
            let what = event.kind().name().to_owned();

            Happening::Cancelled { what, unit: runner.optional_key(event.unit), id: id.map(|id| rules.text(id)) }
        });
    }

    /// An event's tags are its skill's, its effect's, and those given to the verb.
    #[inline(always)]
    fn tag_lists(&self, frame: FrameId) -> ([&[Word]; 2], &[Value]) {
        let Frame { event, list, .. } = &self.scratch.frames[frame];
        let (skill, effect, given) = match (&event.details, event.effect()) {
            (Details::Damage(dealt) | Details::Healing(dealt), _) => (event.skill, dealt.effect, &list[..]),
            (_, effect) => (event.skill.filter(|_| effect.is_none()), effect, &[][..]),
        };
        let of_skill = skill.map_or(&[][..], |skill| &self.rules.skills[skill].tags);
        let of_effect = effect.map_or(&[][..], |effect| &self.rules.effects[effect].tags);

        ([of_skill, of_effect], given)
    }

    pub fn tags_of(&self, frame: FrameId) -> impl Iterator<Item = Value> {
        let (declared, given) = self.tag_lists(frame);
        declared.into_iter().flatten().map(|&tag| Value::Word(tag)).chain(given.iter().cloned())
    }

    #[inline]
    pub fn event_has_tag(&self, frame: FrameId, tag: Atom) -> bool {
        let ([of_skill, of_effect], given) = self.tag_lists(frame);
        tag.as_word().is_some_and(|word| of_skill.contains(&word) || of_effect.contains(&word))
            || (!given.is_empty() && given.contains(&self.value(tag)))
    }
}
