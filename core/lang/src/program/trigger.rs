//! What sets a handler off.

use super::Type;
use super::builtins::Signature;
use crate::base::Ticks;

/// Each row is `Variant "name"(what it gives a handler) "doc"`.
macro_rules! events {
    ($($variant:ident $name:literal($($param:ident: $type:ident),*) $doc:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Trigger { $($variant,)* Every(Ticks) }

        static EVENTS: &[(Trigger, Signature)] = &[$((Trigger::$variant, Signature {
            name: $name,
            params: &[$((stringify!($param), Type::$type)),*],
            required: <[&str]>::len(&[$(stringify!($param)),*]),
            gives: Type::Nothing,
            of_entity: false,
        })),*];

        impl Trigger {
            pub const EVENTS: &[(Self, Signature)] = EVENTS;

            pub(super) fn doc_of(signature: &Signature) -> Option<&'static str> {
                let index = Self::EVENTS.iter().position(|it| std::ptr::eq(&it.1, signature))?;
                Some([$($doc),*][index])
            }
        }
    };
}

events! {
    See "see"(x: Entity) "x has come into sight."
    Glimpse "glimpse"(x: Entity) "Its awareness of x has risen past 0.3. Only one with a `notice_time` glimpses."
    Lose "lose"(x: Entity) "x has gone out of sight."
    Hear "hear"(from: Entity, text: Text, value: Any) "Speech was heard, whoever it was for."
    SpokenTo "spoken_to"(by: Entity, text: Text, value: Any) "Speech for this one was heard."
    Noise "noise"(where: Point, what: Text, by: Entity, loudness: Number) "A noise was heard. `by` made it, or is `none`. `loudness` is 1 at the source, and 0 at the end of its range."
    Hurt "hurt"(by: Entity, amount: Number, with: Status) "A blow or an effect did harm."
    Die "die"(by: Entity) "Its hp reached 0. Runs before its goals end."
    SeeDie "see_die"(x: Entity) "x died in sight."
    Given "given"(by: Entity, item: Entity) "It was handed an item."
    Moved "moved"() "It was placed or dragged somewhere else."
    Witness "witness"(deed: Text, by: Entity, to: Entity) "It sensed a \"gift\", \"theft\", \"harm\" or \"killing\"."
    Asked "asked"(by: Entity, topic: Text) "It was asked about a topic, and has answered."
    Learn "learn"(topic: Text, source: Entity) "It was told something new, or found it out."
    Message "message"(from: Entity, text: Text, value: Any) "One of its factions was sent a message."
    Hit "hit"(x: Entity) "Its own blow landed on x."
    Kill "kill"(x: Entity) "It killed x."
    Healed "healed"(by: Entity, amount: Number) "An effect healed it."
    Take "take"(item: Entity) "It picked up an item."
    Become "become"(status: Status) "It gained a status."
    Exit "exit"() "The goal ends, or the state is left."
    Interrupt "interrupt"() "Another stack took over."
    Resume "resume"() "Its stack has control again."
}

impl Trigger {
    /// That of an `every`.
    #[inline]
    pub fn period(self) -> Option<Ticks> {
        if let Self::Every(period @ 1..) = self { Some(period) } else { None }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::EVENTS.iter().find(|event| event.1.name == name).map(|event| event.0)
    }

    pub fn name(self) -> &'static str {
        Self::EVENTS.iter().find(|event| event.0 == self).map_or("every", |event| event.1.name)
    }

    pub fn needs_goal(self) -> bool {
        matches!(self, Self::Exit | Self::Interrupt | Self::Resume)
    }

    /// Whether it comes when a goal can no longer change state.
    pub fn is_ending(self) -> bool {
        matches!(self, Self::Exit | Self::Die)
    }

    /// Whether a triggered effect can answer it.
    pub fn reaches_effects(self) -> bool {
        !self.needs_goal()
            && !matches!(
                self,
                Self::Moved | Self::Witness | Self::Asked | Self::Learn | Self::Message
            )
    }

    pub fn needs_sight(self) -> bool {
        matches!(self, Self::See | Self::Glimpse | Self::Lose | Self::SeeDie | Self::Witness)
    }

    pub fn needs_hearing(self) -> bool {
        matches!(self, Self::Hear | Self::SpokenTo | Self::Noise | Self::Asked)
    }
}
