//! Where each thing that a scenario declares is in its compiled form.

use crate::base::id;

id!(
    KindId, NamedId, RoomId, StatusId, GlobalId, VarId, GoalId, DefineId, CommandId, FactionId,
    EffectId
);
