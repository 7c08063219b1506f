//! A place in a project, and the word that is there.

use glassmind_lang::base::{FileId, Files, Project};
use glassmind_lang::check::Checked;
use glassmind_lang::program::LIBRARY;
use glassmind_lang::syntax::{Node, Syntax, Token, Trees};

/// The files of a scenario that has only one.
pub fn with_library(scenario: &str) -> Files {
    Files::of(&scenario.into(), LIBRARY)
}

/// The files to ask about one of a project's, and its id among them. One that nothing includes,
/// such as a second level, is taken as if it were opened.
pub fn seen_from(project: &Project, file: FileId) -> (Files, FileId) {
    let files = Files::of(project, LIBRARY);
    if !project.has_several() || Trees::of(&files).included.contains(&file) {
        return (files, file);
    }
    (Files::of(&project.opening(files.path(file)), LIBRARY), FileId::SCENARIO)
}

#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub file: FileId,
    pub offset: usize,
}

impl Position {
    pub fn in_scenario(offset: usize) -> Self {
        Self { file: FileId::SCENARIO, offset }
    }

    /// The word that it is in, or at either end of.
    pub(super) fn word(self, checked: &Checked) -> Option<Token> {
        let (root, offset) =
            (&checked.trees.roots[self.file], u32::try_from(self.offset).ok()?.into());
        let is_inside = root.text_range().contains_inclusive(offset);
        let mut touching = is_inside.then(|| root.token_at_offset(offset))?;
        touching.find(|token| matches!(token.kind(), Syntax::Word | Syntax::Keyword))
    }

    pub(super) fn name(self, checked: &Checked) -> Option<Node> {
        self.word(checked)?.parent().filter(|node| node.kind() == Syntax::Name)
    }
}
