//! The fields that every entity has.

use super::{Stat, Type};

/// Each row is `Variant "name": Type "doc"`.
macro_rules! properties {
    ($($variant:ident $name:literal: $type:ident $doc:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Property { $($variant,)* Stat(Stat) }

        impl Property {
            pub const READ_ONLY: &[Self] = &[$(Self::$variant),*];

            fn row(self) -> (&'static str, Type) {
                match self {
                    $(Self::$variant => ($name, Type::$type),)*
                    Self::Stat(stat) => (stat.name(), Type::Number),
                }
            }

            pub fn doc(self) -> &'static str {
                match self {
                    $(Self::$variant => $doc,)*
                    Self::Stat(stat) => stat.doc(),
                }
            }
        }
    };
}

properties! {
    X "x": Number "Its column, counted from the left."
    Y "y": Number "Its row, counted from the top."
    Position "position": Point "Where it is, as a point."
    Heading "heading": Heading "The way that its body faces, in degrees."
    Gaze "gaze": Heading "The way that its cone points, in degrees."
    Alive "alive": Condition "False once it has died."
    Name "name": Text "Its name, as text."
    Kind "kind": Kind "Its kind."
    Carrier "carrier": Entity "Who carries it, or `none`."
    IsPlayer "is_player": Condition "Whether it was declared with `player`."
}

impl Property {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::READ_ONLY.iter().copied().chain(Stat::ALL.map(Self::Stat))
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn gives(self) -> Type {
        self.row().1
    }
}
