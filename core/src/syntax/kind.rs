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
    Faction Effect Stat

    // Parts of an effect. Its `and`, `or` and `not` are `Binary` and `Unary`.
    Timing Atom Who Outputs Output

    // Lines of a body, goal or state.
    Setting Vision Feelers Statuses Carries Uses Blocks Look Show On Every Boost When
    Member Enemies Trait Secret Shares Impression Fades Judges Lore Passion Plays Has Part Stance

    // Statements.
    Let Assign CallStatement If While For Break Do Goto Repeat Finish Fail Wait Sleep
    Pursue Drop Say Note Noise Spawn Remove Place Tell Seeds Run Expect Skip Restart Says

    // Expressions.
    Name Number Text List Point Group Unary Binary Choice Field Index Call
}

impl Syntax {
    pub fn is_trivia(self) -> bool {
        matches!(self, Self::Space | Self::Comment)
    }
}
