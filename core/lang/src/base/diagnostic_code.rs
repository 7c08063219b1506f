//! The sorts of mistake, for programs to tell them apart by.

/// Each row is `Variant "name" "doc"`.
macro_rules! codes {
    ($($(#[$attribute:meta])* $variant:ident $name:literal $doc:literal)*) => {
        /// What sort of mistake a diagnostic is about. Its wording may change, and its code stays.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum DiagnosticCode { $(#[doc = $doc] $(#[$attribute])* $variant),* }

        impl DiagnosticCode {
            /// Every code that can be shown, with what it means.
            #[doc(hidden)]
            pub const ALL: &[(Self, &str)] = [$((Self::$variant, $doc)),*].split_last().unwrap().1;

            /// Such as `unknown-name`.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

codes! {
    Grammar "grammar" "The text does not follow the grammar."
    Unclosed "unclosed" "A bracket, block, text or map is never closed."
    UnknownName "unknown-name" "Nothing in view has this name."
    DeclaredTwice "declared-twice" "A name is taken, or there may be only one such line."
    WrongSort "wrong-sort" "A name stands for another sort of thing than its place takes."
    WrongType "wrong-type" "A value is plainly of the wrong type."
    WrongCount "wrong-count" "There are too many or too few arguments or parameters."
    NotPlain "not-plain" "A value must be of a certain type, and known before the run."
    NotAssignable "not-assignable" "What is assigned to can only be read."
    UnusedValue "unused-value" "A line works out a value and does nothing with it."
    Misplaced "misplaced" "A line, or a part of one, may not stand where it does."
    NoSelf "no-self" "A line needs a `self`, and there is none."
    RandomDraw "random-draw" "A line that is re-read all the time draws a random number."
    Contradiction "contradiction" "Two things are asked for that cannot go together."
    OutOfRange "out-of-range" "A value is not among those that its place allows."
    OverLimit "over-limit" "The scenario is past one of the limits."
    BadAncestry "bad-ancestry" "A kind does not lead back to `creature`, `item` or `furniture`."
    BadMap "bad-map" "The map's rows are missing, ragged or hold an unknown cell."
    BadPlace "bad-place" "Something has no place on the map, or one where it cannot be."
    BadInclude "bad-include" "An `include` does not name a file of the scenario."
    NewerFormat "newer-format" "The file is for a newer Glassmind."
    EndlessLoop "endless-loop" "A loop never ends and lets no time pass."
    FalseLineEnd "false-line-end" "A Unicode separator looks like a line's end, and is none."
    Unformattable "unformattable" "Formatting would change what the text means."
    #[doc(hidden)]
    Consequence "consequence" "It only follows from another mistake, and is never shown."
}

impl std::fmt::Display for DiagnosticCode {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
