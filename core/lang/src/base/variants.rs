//! Conversions into the variants of an enum.

/// `variants_from!(Value: bool => Bool, &str => Text)`
#[macro_export]
macro_rules! variants_from {
    ($whole:ty: $($source:ty => $variant:ident),*) => {$(
        impl From<$source> for $whole {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
pub use variants_from;
