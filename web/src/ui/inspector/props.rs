use glassmind::EntityId;
use yew::prelude::*;

/// For a tab that keeps state of its own.
#[derive(Properties, PartialEq)]
pub struct TabProps {
    pub id: EntityId,
}
