//! Which part of the selected entity's head is shown.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Goals,
    Why,
    Senses,
    Memory,
    Social,
    Wants,
}

#[derive(Default)]
pub struct Inspection {
    pub tab: Tab,
    /// Whether the Why tab lists every candidate of a choice.
    pub shows_all_ranks: bool,
}

impl Inspection {
    pub(super) fn of(tab: Tab) -> Self {
        Self { tab, shows_all_ranks: false }
    }
}
