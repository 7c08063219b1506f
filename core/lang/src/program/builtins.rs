//! The one table of built-ins. A row gives its checks, completion, help, menus and reference entry.

use super::{Trigger, Type};

#[derive(Debug)]
pub struct Signature {
    pub name: &'static str,
    pub params: &'static [(&'static str, Type)],
    /// How many of the parameters must be given.
    pub required: usize,
    pub gives: Type,
    /// Whether it applies to an entity: its receiver, or else `self`.
    pub of_entity: bool,
}

impl Signature {
    /// It is not a field, so that a program that never asks for it is spared the text.
    pub fn doc(&self) -> &'static str {
        let tables = [Function::doc_of, Procedure::doc_of, Action::doc_of, Trigger::doc_of];
        tables.iter().find_map(|doc_of| doc_of(self)).unwrap_or_default()
    }
}

/// As it is called, such as `forget(x, [key])`.
impl std::fmt::Display for Signature {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = self.params.iter().enumerate().map(|(index, (name, _))| {
            if index < self.required { (*name).to_owned() } else { format!("[{name}]") }
        });
        write!(f, "{}({})", self.name, shown.collect::<Vec<_>>().join(", "))
    }
}

/// Each row is `Variant [self] name(required; optional) [-> result] "doc"`.
macro_rules! builtins {
    ($(#[$doc:meta])* $table:ident { $(
        $variant:ident $([$receiver:tt])? $name:literal
        (
            $($param:ident: $type:ident $(($usual:ident))?),*
            $(; $($optional:ident: $optional_type:ident),*)?
        )
        $(-> $gives:ident)?
        $help:literal
    )* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table { $($variant),* }

        impl $table {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            #[inline]
            pub fn signature(self) -> &'static Signature {
                static SIGNATURES: &[Signature] = &[$(Signature {
                    name: $name,
                    params: &[
                        $((stringify!($param), Type::$type $((&Type::$usual))?),)*
                        $($((stringify!($optional), Type::$optional_type),)*)?
                    ],
                    required: <[&str]>::len(&[$(stringify!($param)),*]),
                    gives: [$(Type::$gives,)? Type::Nothing][0],
                    of_entity: !<[&str]>::is_empty(&[$(stringify!($receiver))?]),
                }),*];
                &SIGNATURES[self as usize]
            }

            fn doc_of(signature: &Signature) -> Option<&'static str> {
                let index = Self::ALL.iter().position(|it| std::ptr::eq(it.signature(), signature))?;
                Some([$($help),*][index])
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|builtin| builtin.signature().name == name)
            }
        }
    };
}

builtins! {
    /// What only reads.
    Function {
        Sees [self] "sees"(x: Usually(Subject)) -> Condition "Whether it saw x, or anything of kind x, at the last sensing."
        SeenBy [self] "seen_by"(x: Usually(Subject)) -> Condition "Whether x, or anyone of kind x, saw it at the last sensing."
        Nearest [self] "nearest"(kind: Class) -> Entity "The closest one in sight that is living or lying loose, or `none`."
        Seen [self] "seen"(kind: Class) -> List "All in sight, the dead included, closest first."
        Near [self] "near"(kind: Class, cells: Number) -> List "The living in sight within a distance, closest first."
        LastSeen [self] "last_seen"(x: Entity) -> Point "Where x was last seen, glimpsed, heard speaking or felt striking, or `none`."
        SinceSeen [self] "since_seen"(x: Entity) -> Duration "Seconds since then. A billion if never."
        Whereabouts [self] "whereabouts"(place: Place) -> Point "The point where it believes a place to be, or `none`. Furniture is known; all else is where it was last sensed, or where a named item began."
        IsMissing [self] "is_missing"(x: Entity) -> Condition "Whether it can see that x is not where it believes x to be."
        KnowsDead [self] "knows_dead"(x: Entity) -> Condition "Whether it has sensed that x is dead, or x has been removed."
        Claimed [self] "claimed"() -> List "The items in sight that someone else in sight is fetching, and will get to sooner."
        WithinEarshot [self] "within_earshot"(x: Place) -> Condition "Whether it would hear x speak, or speech from a place."
        WithinReach [self] "within_reach"(x: Entity) -> Condition "Whether a blow would reach x."
        IsWithin [self] "is_within"(place: Place, cells: Number) -> Condition "Whether it is that near to where it believes a place is, with nothing in between."
        Feeler [self] "feeler"(index: Number) -> Content "What a feeler touches: `empty`, `passable` or `solid`."
        Feelers [self] "feelers"() -> List "Its feelers, as points: ahead, then to the left."
        Content "content"(point: Place) -> Content "What a cell holds: `empty`, `passable` or `solid`."
        ClearLine "clear_line"(from: Place, to: Place) -> Condition "Whether nothing blocks sight between two places."
        Light "light"(place: Place) -> Number "The daylight and every glow at a place, from 0 to 1."
        WouldSee [self] "would_see"(place: Place) -> Condition "Whether a creature of `visibility` 1 that stood there would be in view now."
        Awareness [self] "awareness"(x: Entity) -> Number "How far it has noticed x, from 0 to 1. It sees x when x is in view and this is 1."
        LikelySpot [self] "likely_spot"(x: Entity) -> Point "The best place to look for x next, or `none` if it has never sensed x or nowhere is left."

        Distance "distance"(x: Place; to: Place) -> Number "The true distance to x, or from x to a second place."
        Bearing [self] "bearing"(x: Place) -> Number "The turn that would face x; positive is to the left."
        WalkingDistance "walking_distance"(x: Place; to: Place) -> Number "The length of the cheapest route to where x truly is, or from x to a second place; `none` if there is no way."
        HeadingTo "heading_to"(x: Place; to: Place) -> Heading "The heading to x, or from x to a second place."
        Offset "offset"(from: Place, heading: Heading, cells: Number) -> Point "The point that far along a heading."
        Centre "centre"(places: Usually(List)) -> Point "The middle of a room or of a list of places."
        MeanHeading "mean_heading"(entities: List) -> Heading "The way that a group faces on the whole, or `none`."
        RoomOf "room_of"(x: Place) -> Room "The smallest room that x is in, or `none`."
        PathTo [self] "path_to"(place: Place) -> List "The turning points of its cheapest route to where it believes the place is, or `none`."
        OpenCells "open_cells"(place: Place; cells: Number) -> List "The cells that can be stood on, in a room or within a distance of a place, row by row."
        RandomSpot "random_spot"(place: Place; cells: Number) -> Point "A random open cell in a room or near a place, or `none`."
        Cover [self] "cover"(from: Place, cells: Number) -> Point "The closest cell it can get to that is hidden from a place, or `none`."
        Vantage [self] "vantage"(place: Place, cells: Number) -> Place "Where to head for to get within a distance of a place: the place itself, or a spot on this side of a fence."
        NearestReachable [self] "nearest_reachable"(places: List, cells: Number) -> Place "The one that it could get within a distance of by the shortest walk, or `none`."
        WayOut [self] "way_out"(from: Place) -> Point "A spot a few cells away from a danger, on the way to the most room, or `none` if it is cornered."
        PassageEnd [self] "passage_end"() -> Point "Where the passage ahead of it next forks, opens out or ends."

        Carries [self] "carries"(x: Usually(Subject)) -> Condition "Whether it holds x, or an item of kind x."
        Inventory [self] "inventory"(; kind: Class) -> List "The items that it holds."
        All "all"(kind: Class) -> List "Every one in the world, sensed or not."

        Doing [self] "doing"(goal: Goal) -> Condition "Whether a goal, action or `goal.state` is in the stack that spent the last tick."
        Pursuing [self] "pursuing"(goal: Goal) -> Condition "Whether it is in any stack."
        Ready [self] "ready"(goal: Goal) -> Condition "Whether no cooldown keeps it from starting a goal."
        Goals [self] "goals"() -> List "The goal at the root of each stack, oldest first."
        PriorityOf [self] "priority_of"(goal: Goal) -> Number "The priority of the stack rooted at a goal, or `none`."
        Urgency [self] "urgency"() -> Number "The priority of the stack that spent the last tick, without its boosts; 0 if none did."
        StateTime "state_time"() -> Duration "Seconds since this goal came into its present state. `repeat` does not reset it."

        Recall [self] "recall"(x: Usually(Entity), key: Text) -> Any "A fact about x, or `none`."
        Knows [self] "knows"(x: Usually(Entity)) -> Condition "Whether it has any memory of x."
        Facts [self] "facts"(x: Usually(Entity)) -> Number "How many facts it keeps about x."

        Like [self] "like"(x: Usually(Entity)) -> Number "How much it likes x, from -10 to 10."
        Trust [self] "trust"(x: Usually(Entity)) -> Number "How much it trusts x, from -10 to 10."
        IsEnemy [self] "is_enemy"(x: Entity) -> Condition "Whether x is on its list of dangerous enemies."
        IsAlly [self] "is_ally"(x: Entity) -> Condition "Whether x is on its list of allies."
        KnowsStolen [self] "knows_stolen"(item: Entity) -> Condition "Whether it saw the item stolen from itself or a friend, and minded."
        Enemies [self] "enemies"() -> List "Its list of dangerous enemies."
        Allies [self] "allies"() -> List "Its list of allies."
        Reputation [self] "reputation"(name: Text) -> Number "How much of a named reputation it has with everyone; 0 at first."

        Factions [self] "factions"() -> List "The factions that it belongs to."
        Members "members"(faction: Faction) -> List "Everyone in a faction."
        Size "size"(faction: Faction) -> Number "A faction's `size`, or else the count of its members."
        KnowsOf [self] "knows_of"(faction: Faction) -> Condition "False only for a secret faction that it has not learnt of."

        Knowledge [self] "knowledge"(topic: Text; asker: Entity) -> Text "What it knows of a topic, or would tell an asker; else `none`."
        Topics [self] "topics"() -> List "All that it has something to say about."
        SourceOf [self] "source_of"(topic: Text) -> Entity "Who told it of a topic, or `none`."
        HasTold [self] "has_told"(x: Entity, topic: Text) -> Condition "Whether it has told x of a topic."
        NewsFor [self] "news_for"(x: Entity) -> List "The topics that it has learnt and x may not have heard."
        Castings [self] "castings"(company: List) -> List "The scripts that it could open with this company, each as `[script, cast]`."

        Effects [self] "effects"() -> List "The effects that it is under, from wherever."
        Active [self] "active"(effect: Effect) -> Condition "Whether an effect's predicate holds for it."
        Uses [self] "uses"(effect: Effect) -> Number "How often an effect has fired for it."
        Tickets [self] "tickets"(effect: Effect) -> Number "An action's tickets, before the forecast weighs them, whatever the points or targets at hand. 0 while its predicate fails."
        Usable [self] "usable"() -> List "The actions that it could use now, wise or not."
        ApLeft [self] "ap_left"() -> Number "The action points that it has left in this second."
        NextStop [self] "next_stop"() -> Point "Where walking would serve its wants, or `none`."
        Quarry [self] "quarry"() -> Entity "The enemy that it would have to close in on, or else the item that an action could take, or `none`."
        Threat [self] "threat"() -> Entity "The closest enemy by list, kind or faction that it sees or sensed in the last 5 seconds, or `none`."
        IsNeutral [self] "is_neutral"(x: Entity) -> Condition "Whether x is neither enemy nor ally to it, by list, kind or faction."

        Time "time"() -> Duration "Seconds since the world began."
        Hour "hour"() -> Number "The time of day, from 0 up to 24."
        Day "day"() -> Number "The day, counted from 1."
        Won "won"() -> Condition "Whether the game has been won."
        Lost "lost"() -> Condition "Whether the game has been lost."

        Count "count"(list: Usually(List)) -> Number "How many items a list has, or characters a text."
        Sum "sum"(numbers: List) -> Number "The total of a list; 0 for an empty one."
        Mean "mean"(numbers: List) -> Number "The average of a list; `none` for an empty one."
        IsKind "is_kind"(x: Any) -> Condition "Whether a value is a kind, as opposed to one of its entities."
        IsRoom "is_room"(x: Any) -> Condition "Whether a value is a room."
        About "about"(a: Usually(Number), b: Usually(Number)) -> Condition "Whether two numbers or points are within 0.01."
        Min "min"(a: Number, b: Number) -> Number "The smaller."
        Max "max"(a: Number, b: Number) -> Number "The larger."
        Abs "abs"(n: Number) -> Number "Without its sign."
        Clamp "clamp"(n: Number, low: Number, high: Number) -> Number "Kept between two limits."
        Floor "floor"(n: Number) -> Number "Rounded down."
        Ceil "ceil"(n: Number) -> Number "Rounded up."
        Round "round"(n: Number) -> Number "Rounded to the nearest whole number."
        Sqrt "sqrt"(n: Number) -> Number "The square root."
        Pow "pow"(n: Number, power: Number) -> Number "Raised to a power."
        Exp "exp"(n: Number) -> Number "The number e, raised to the power n."
        Ln "ln"(n: Number) -> Number "The natural logarithm."
        Sin "sin"(degrees: Number) -> Number "The sine."
        Cos "cos"(degrees: Number) -> Number "The cosine."
        Curve "curve"(n: Number, points: List) -> Number "Reads a curve of straight pieces, such as `[(0, 0), (5, 1)]`, which is level beyond its ends."
        Random "random"(low: Number, high: Number) -> Number "A random number between two limits, not only a whole one."
        Chance "chance"(p: Number) -> Condition "True with a probability from 0 to 1."
        Pick "pick"(list: List) -> Any "A random item, or `none` from an empty list."
    }
}

impl Function {
    /// Whether it draws a random number.
    pub fn draws(self) -> bool {
        matches!(self, Self::Random | Self::Chance | Self::Pick | Self::RandomSpot)
    }

    pub fn needs_goal(self) -> bool {
        self == Self::StateTime
    }

    /// Whether a receiver means something to it, even if it can do without.
    pub fn takes_receiver(self) -> bool {
        self.signature().of_entity
            || matches!(self, Self::Distance | Self::WalkingDistance | Self::HeadingTo)
    }
}

builtins! {
    /// What changes the world and takes no time.
    Procedure {
        AddStatus [self] "add_status"(status: Status; lasting: Duration) "Gives it a status, for good or for a time."
        RemoveStatus [self] "remove_status"(status: Status) "Takes a status away."
        Look [self] "look"(degrees: Number) "Turns the head, and so the cone, this far to the left of the body. `look(0)` looks ahead again."
        Remember [self] "remember"(x: Usually(Entity), key: Text, value: Any) "Keeps a fact about x."
        Forget [self] "forget"(x: Usually(Entity); key: Text) "Drops one fact, or all memory of x."
        Spot [self] "spot"(x: Entity; at: Place) "Takes x to have been sensed just now, where it is or at a place that it was told."
        ClaimSpot [self] "claim_spot"(x: Entity) -> Point "Learns what allies within earshot have cleared, then gives `likely_spot(x)`, which they will leave to it. Keep it with `let`."
        RecallOr [self] "recall_or"(x: Usually(Entity), key: Text, fresh: Any) -> Any "Gives a fact about x, after remembering `fresh` if there was none. Keep it with `let`."
        Erase "erase"(x: Entity) "Removes x for good, so that even a player is forgotten."
        ChangeLike [self] "change_like"(x: Usually(Entity), amount: Number; why: Text) "Moves its liking of x. `why` shows in the ledger."
        ChangeTrust [self] "change_trust"(x: Usually(Entity), amount: Number; why: Text) "Moves its trust in x."
        MarkEnemy [self] "mark_enemy"(x: Entity) "Puts x on its list of dangerous enemies, and off its allies."
        MarkAlly [self] "mark_ally"(x: Entity) "Puts x on its list of allies, and off its enemies."
        Unmark [self] "unmark"(x: Entity) "Takes x off both lists."
        ChangeReputation [self] "change_reputation"(name: Text, amount: Number) "Adds to one of its named reputations."
        Join [self] "join"(faction: Faction) "Makes it a member."
        Leave [self] "leave"(faction: Faction) "Ends its membership."
        Announce "announce"(faction: Faction, text: Text; value: Any) "Sends `message` to every other member, however far away."
        Ask [self] "ask"(x: Entity, topic: Text) "Asks x about a topic. If x hears, it answers."
        PassOn [self] "pass_on"(topic: Text, to: Entity) -> Condition "Tells someone what it knows of a topic. Gives whether it did."
        Learn [self] "learn"(topic: Text, text: Text) "Gives it news of its own to pass on."
        Grant [self] "grant"(effect: Effect) "Gives it an effect of its own."
        Revoke [self] "revoke"(effect: Effect) "Takes an effect of its own away."
        Draw [self] "draw"() -> Effect "Draws an action from its raffle, or gives `none` if none is worth using or walking wins. Keep it with `let`."
        DrawMove [self] "draw_move"(; is_impatient: Condition) -> Any "Draws for the rest of this second: an action that it has the points for, a place to walk to, or `none` to stand. Keep it with `let`."
        Order [self] "order"(; goal: Goal, first: Any, second: Any) "Steers it as the user does a player: a goal with its arguments replaces the last order, and outranks other stacks. `order()` only calls the last one off."
        OrderBuiltIn [self] "order_built_in"(name: Text; first: Any, second: Any) "The same with the library's goal or the action of this name, where the scenario has taken that name for its own."
        Win "win"(; why: Text) "Ends the game as won. The world goes on."
        Lose "lose"(; why: Text) "Ends the game as lost. The world goes on."
    }
}

builtins! {
    /// What a body does. Each takes time.
    Action {
        Walk "walk"(point: Place) "Goes in a straight line. Fails when it can get no closer."
        Move "move"(heading: Heading, cells: Number) "Goes along a heading. Fails when blocked."
        Forward "forward"(cells: Number) "Goes the way it faces. Fails when blocked."
        Turn "turn"(degrees: Number) "Turns; positive is to the left."
        Steer "steer"(degrees: Number; pace: Number) "Turns, then advances, in one tick. A pace below 1 is that share of its speed."
        Face "face"(x: Place) "Turns toward x."
        Take "take"(x: Entity) "Picks up a loose item within 1.5 cells."
        PutDown "put_down"(x: Usually(Entity)) "Drops an item, or one of a kind."
        Give "give"(x: Usually(Entity), to: Entity) "Hands an item, or one of a kind, to someone within 1.5 cells."
        Attack "attack"(x: Entity) "Strikes one blow, at most one a second."
        Use "use"(effect: Effect) "Uses an activated effect, once it has the points. Fails if the predicate does, or there is no target."
        Perform "perform"(text: Text, lasting: Duration) "Spends time on something that only shows."
        Idle "idle"() "Spends one tick, and loses any tie with another stack."
    }
}
