//! Who may glow or be slow to notice, so that sight need not ask everyone.

use glassmind_lang::base::{EntityId, SortedSet};
use glassmind_lang::program::{Attribute, Compiled, Output, Stat};

use super::State;

/// It may say yes of those who no longer do, but never no of those who do.
#[derive(Clone, Debug, Default)]
pub struct Optics {
    glowing: SortedSet<EntityId>,
    /// Whether an effect changes `glow`, so that anyone may have some.
    may_all_glow: bool,
    may_notice_slowly: bool,
}

impl Optics {
    pub fn of(program: &Compiled, state: &State) -> Self {
        let is_modified = |stat| {
            let mut outputs = program.effects.iter().flat_map(|effect| &effect.rule.outputs);
            outputs.any(
                |it| matches!(it, Output::Modify(by, _) if by.attribute == Attribute::Stat(stat)),
            )
        };
        let mut optics = Self {
            glowing: SortedSet::new(),
            may_all_glow: is_modified(Stat::Glow),
            may_notice_slowly: is_modified(Stat::NoticeTime),
        };
        for entity in state.entities.present() {
            optics.may_notice_slowly |= !entity.awareness.is_empty();
            for stat in [Stat::Glow, Stat::NoticeTime] {
                optics.note(entity.id, stat, entity.stats[stat]);
            }
        }
        optics
    }

    /// Must be told whenever a stat is set.
    pub fn note(&mut self, id: EntityId, stat: Stat, value: f64) {
        match stat {
            Stat::Glow if value > 0.0 => _ = self.glowing.insert(id),
            Stat::Glow => self.dismiss(id),
            Stat::NoticeTime => self.may_notice_slowly |= value > 0.0,
            _ => {}
        }
    }

    pub fn dismiss(&mut self, id: EntityId) {
        self.glowing.remove(&id);
    }

    /// Oldest first. None if anyone may.
    pub fn glowing(&self) -> Option<impl Iterator<Item = EntityId>> {
        (!self.may_all_glow).then(|| self.glowing.iter().copied())
    }

    #[inline]
    pub fn may_notice_slowly(&self) -> bool {
        self.may_notice_slowly
    }
}
