//! What names a stack or a request.

use glassmind_lang::base::id;
use serde::{Deserialize, Serialize};

id! {
    /// Counts up within one actor, so the lower is the older.
    StackId,
}

/// Names a [`Request`](crate::Request). It is never reused, and survives a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RequestId(pub(crate) u64);
