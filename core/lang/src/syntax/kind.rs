//! The kinds of tokens and nodes.

macro_rules! kinds {
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Syntax { $($name),* }

        impl Syntax {
            pub(super) const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

kinds! {
    // Tokens. The lexer knows no keywords: the parser relabels a `Word` where it expects one.
    Space Comment Word Keyword Digits Symbol Unknown End
    OpenQuote Characters OpenInsert CloseInsert CloseQuote MapRows

    // Structure.
    File Broken Block Params Param Args

    // Declarations.
    Title Seed Format Clock Map Room Status Var Define Command Kind Entity Crowd Goal State Test
    Faction Effect Stat Include Extend Daylight

    // Parts of an effect. Its `and`, `or` and `not` are `Binary` and `Unary`.
    Timing Atom Who Outputs Output

    // Lines of a body, goal or state.
    Setting Vision Feelers Statuses Carries Uses Blocks Look Show On Every Boost When
    Member Enemies Trait Secret Shares Impression Fades Judges Lore Passion Plays Has Part Stance
    Meanwhile Cooldown

    // Statements. A breakpoint can be on any from `Let` to `Says`.
    Let Assign CallStatement If While For Break Continue Do Goto Repeat Finish Fail Wait Sleep
    Pursue Drop Say Note Noise Spawn Remove Place Tell Seeds Run Expect ExpectWay Skip Restart Says
    Allow

    // Expressions.
    Name Number Text List Point Group Unary Binary Choice Field Index Call
    Comprehension Best
}

impl Syntax {
    pub fn is_trivia(self) -> bool {
        matches!(self, Self::Space | Self::Comment)
    }

    /// Whether it is a line of a goal that is in force all the time, and is not a step.
    pub fn is_standing(self) -> bool {
        use Syntax::*;
        matches!(self, When | Boost | On | Every | Meanwhile | Cooldown)
    }

    /// Whether it is a line that starts the goal or action which it names.
    pub fn starts_goal(self) -> bool {
        matches!(self, Self::Do | Self::Pursue | Self::Meanwhile)
    }

    pub fn is_transition(self) -> bool {
        matches!(self, Self::Goto | Self::Repeat | Self::Finish | Self::Fail)
    }

    /// Whether it is a statement whose result `let` or `=` can keep.
    pub fn has_result(self) -> bool {
        matches!(self, Self::Do | Self::Spawn)
    }

    pub(super) fn is_bracketed(self) -> bool {
        matches!(self, Self::Block | Self::Params | Self::Args)
    }
}
