//! Events in flight: what a hook's second parameter stands for.

use smallvec::SmallVec;

use super::{Control, Origin, Play, Why, modifier::Modifier};
use crate::{
    hook::EventKind,
    ids::*,
    log::{EndReason, Happening, Operation},
    rules::TimeSpan,
    spec::Scope,
    value::Value,
};

/// The fields of every kind of event. Each kind uses a few; the script table says which.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notice {
    pub kind: EventKind,
    /// Whose event it is, for the hook being dispatched.
    pub unit: Option<UnitId>,
    pub source: Option<UnitId>,
    pub target: Option<UnitId>,
    pub origin: Origin,
    pub skill: Option<SkillId>,
    pub effect: Option<EffectId>,
    pub instance: Option<InstanceId>,
    pub element: Option<ElementId>,
    pub hit: Option<FrameId>,
    pub pool: PoolId,
    pub stat: StatId,
    /// An amount, a new value, a scale, or a rank.
    pub amount: f64,
    /// An old value; for a hit, its accuracy; for damage, what was absorbed.
    pub before: f64,
    /// For a hit, its critical chance; for damage, the element's multiplier; for an application, the stacks before.
    pub rate: f64,
    /// What a pool did not take of damage or healing.
    pub excess: f64,
    /// An action's hits, a hit's place in its action, or an application's stacks.
    pub count: u32,
    pub duration: Option<TimeSpan>,
    pub winner: Option<TeamId>,
    pub reason: EndReason,
    pub scope: Scope,
    pub control: Control,
    pub cancelled_by: Option<Origin>,
    /// Later handlers are not asked.
    pub halted: bool,
    /// Cancelling it is routine, and is not logged.
    pub quiet: bool,
    pub extra_turn: bool,
    pub reaction: bool,
    pub critical: bool,
    pub redirected: bool,
    /// A turn is granted, a decision made, or timers frozen.
    pub granted: bool,
    /// An instance's hooks are stopped.
    pub muted: bool,
}

impl Notice {
    #[inline(always)]
    pub fn about(kind: EventKind, unit: impl Into<Option<UnitId>>) -> Self {
        let unit = unit.into();
        Self { kind, unit, target: unit, ..Default::default() }
    }
}

/// A notice with the buffers that some kinds need. Frames are reused, so a turn allocates nothing.
#[derive(Default)]
pub struct Frame {
    pub notice: Notice,
    pub modifiers: Vec<Modifier>,
    /// Targets, skills or tags.
    pub list: Vec<Value>,
    pub costs: SmallVec<[(PoolId, i64); 2]>,
    /// Why a skill is barred.
    pub remark: Value,
    pub why: Why,
}

#[cold]
fn add_frame(frames: &mut Vec<Frame>) {
    frames.push(Frame::default());
}

impl std::ops::Index<FrameId> for Play<'_> {
    type Output = Notice;
    #[inline]
    fn index(&self, frame: FrameId) -> &Notice {
        &self.work.frames[frame].notice
    }
}

impl std::ops::IndexMut<FrameId> for Play<'_> {
    #[inline]
    fn index_mut(&mut self, frame: FrameId) -> &mut Notice {
        &mut self.work.frames[frame].notice
    }
}

impl Play<'_> {
    #[inline(always)]
    pub fn open(&mut self, notice: Notice) -> FrameId {
        self.open_for(self.work.origin, notice)
    }

    #[inline(always)]
    pub fn open_for(&mut self, origin: Origin, notice: Notice) -> FrameId {
        let work = &mut self.work;
        if work.open_frames == work.frames.len() {
            add_frame(&mut work.frames);
        }
        let frame = &mut work.frames[work.open_frames];
        frame.notice = Notice { origin, ..notice };
        frame.modifiers.clear();
        if !frame.list.is_empty() {
            frame.list.clear();
        }
        work.open_frames += 1;
        FrameId::from(work.open_frames - 1)
    }

    /// Closes `frame`, which stays readable until the next one opens.
    #[inline(always)]
    pub fn close(&mut self, frame: FrameId) {
        self.work.open_frames = frame.0.into();
    }

    pub fn cancel(&mut self, frame: FrameId) {
        let notice = self[frame];
        if notice.cancelled_by.is_some() {
            return;
        }
        (self[frame].cancelled_by, self[frame].halted) = (Some(self.work.origin), true);
        if !notice.quiet {
            let has_amount = matches!(notice.kind, EventKind::Damage | EventKind::Healing) && self.explaining();
            let mut why = if has_amount { Why(self.work.frames[frame].why.0.clone()) } else { self.why() };
            self.note_script_step(&mut why, Operation::Cancel, 0.0);
            self.report_cancellation(notice, why);
        }
    }

    pub(super) fn report_cancellation(&mut self, notice: Notice, why: Why) {
        self.report_with(why, |play| {
            let rules = play.rules;
            let id = match notice.kind {
                EventKind::Change => Some(rules.pools[notice.pool].id),
                EventKind::Application | EventKind::Removal => notice.effect.map(|effect| rules.effects[effect].id),
                _ => notice.skill.map(|skill| rules.skills[skill].id),
            };
            let what = notice.kind.name().to_owned();
            Happening::Cancelled { what, unit: play.optional_key(notice.unit), id: id.map(|id| rules.text(id)) }
        });
    }

    /// An event's tags are its skill's, its effect's, and those given to the verb.
    #[inline]
    fn tag_lists(&self, frame: FrameId) -> ([&[Word]; 2], &[Value]) {
        let Frame { notice, list, .. } = &self.work.frames[frame];
        let of_effect = notice.effect.map_or(&[][..], |effect| &self.rules.effects[effect].tags);
        let about_effect = matches!(notice.kind, EventKind::Application | EventKind::Removal | EventKind::EffectRate);
        let of_skill = notice.skill.filter(|_| !about_effect).map_or(&[][..], |skill| &self.rules.skills[skill].tags);
        let given = if matches!(notice.kind, EventKind::Damage | EventKind::Healing) { &list[..] } else { &[] };
        ([of_skill, of_effect], given)
    }

    pub fn tags_of(&self, frame: FrameId) -> impl Iterator<Item = Value> {
        let (declared, given) = self.tag_lists(frame);
        declared.into_iter().flatten().map(|&tag| Value::Word(tag)).chain(given.iter().cloned())
    }

    pub fn event_has_tag(&self, frame: FrameId, tag: &Value) -> bool {
        let (declared, given) = self.tag_lists(frame);
        matches!(tag, Value::Word(word) if declared.iter().any(|tags| tags.contains(word))) || given.contains(tag)
    }
}
