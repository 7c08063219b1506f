//! Where the page keeps what outlives it.

/// Text by key.
pub trait Shelf {
    fn load(&self, key: &str) -> Option<String>;
    /// Says whether it could. `None` removes the key.
    fn store(&self, key: &str, text: Option<&str>) -> bool;
    fn keys(&self) -> Vec<String>;
    /// Milliseconds since 1970.
    fn now(&self) -> f64;
    /// The user now has work here, so it should not be cleared to make room.
    fn protect(&self) {}
}
