//! Shared text.

/// Text that is cheap to copy.
pub type Text = std::sync::Arc<str>;
