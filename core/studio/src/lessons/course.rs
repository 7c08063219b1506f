//! The list of lessons, and the rule that a challenge needs only what the course has shown.

use glassmind_lang::base::words::fold;
use glassmind_lang::base::{FileId, Files, SortedSet};
use glassmind_lang::check::{Checked, check};
use glassmind_lang::syntax::{self, Role, Sort, Syntax, Token};

use super::blocks::{Block, blocks};
use super::{Lesson, Mistake, Part, Step, Widget};

/// One lesson in the course's index.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// Its file's name without `.md`, as `?lesson=NAME` takes it.
    pub name: String,
    pub title: String,
    pub summary: String,
}

/// Reads the items `1. [Title](name.md): summary`, and passes over all other text.
pub fn read_index(text: &str) -> Result<Vec<Listing>, Mistake> {
    let listing = |item: &str| {
        let (title, rest) = item.strip_prefix('[')?.split_once("](")?;
        let (name, summary) = rest.split_once(".md)")?;
        let summary = summary.trim_start_matches([':', ' ']).into();
        Some(Listing { name: name.into(), title: title.into(), summary })
    };
    let mut listings = Vec::new();
    for (line, block) in blocks(text)? {
        if let Block::Item(item) = block {
            let form = "a lesson is listed as `1. [Title](name.md): summary`";
            listings.push(listing(&item).ok_or(Mistake::new(line, form))?);
        }
    }
    if listings.is_empty() { Err(Mistake::new(1, "it lists no lessons")) } else { Ok(listings) }
}

/// The words of the language that the lessons so far have shown.
#[derive(Default)]
pub struct Vocabulary(SortedSet<String>);

impl Vocabulary {
    /// Takes in the course's next lesson. Each solution that has the learner type a keyword,
    /// function, goal or event which is still unshown is a mistake. Hints do not count.
    pub fn learn(&mut self, lesson: &Lesson) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        for step in &lesson.steps {
            for word in shown_code(step).iter().flat_map(|code| words(code)) {
                self.0.insert(word);
            }
            let mut unshown = typed_terms(step);
            unshown.retain(|term| !self.0.contains(term));
            if !unshown.is_empty() {
                let terms = Vec::from_iter(unshown.iter().map(|it| format!("`{it}`"))).join(", ");
                let why = format!("the solution needs {terms}, which no step has shown yet");
                mistakes.push(Mistake::new(step.line, why));
            }
        }
        mistakes
    }
}

/// In a sentence only what is in backticks counts, since `when` and `not` are English too.
fn shown_code(step: &Step) -> Vec<String> {
    let spans =
        |text: &String| Vec::from_iter(text.split('`').skip(1).step_by(2).map(String::from));
    let scenario = step.scenario.fill(&step.given);
    let shown = |part: &Part| match part {
        Part::Paragraph(text) => spans(text),
        Part::Bullets(items) => items.iter().flat_map(spans).collect(),
        Part::Sample(code) => vec![code.clone()],
        Part::Control(control) => match &control.widget {
            Widget::Edit { blank } => vec![step.given[blank].clone()],
            _ => Vec::from_iter(control.excerpt(&scenario).map(|bytes| scenario[bytes].into())),
        },
    };
    step.parts.iter().flat_map(shown).collect()
}

/// Those outside comments and quotes.
fn words(code: &str) -> impl Iterator<Item = String> + use<> {
    let tokens =
        syntax::parse(code).root.descendants_with_tokens().filter_map(|it| it.into_token());
    tokens
        .filter(|it| matches!(it.kind(), Syntax::Word | Syntax::Keyword))
        .map(|it| fold(it.text()))
}

/// The terms in what the solution types into the step's `@edit` controls.
fn typed_terms(step: &Step) -> SortedSet<String> {
    let Some(challenge) = &step.challenge else { return SortedSet::new() };
    let solved = step.with(&challenge.solution);
    let mut typed = step.scenario.places(&solved);
    typed.retain(|(name, _)| {
        step.controls().any(|it| matches!(&it.widget, Widget::Edit { blank } if blank == name))
    });
    let checked = check(&Files::of(&step.scenario.fill(&solved).as_str().into(), ""));
    let parts = checked.trees.roots[FileId::SCENARIO].descendants_with_tokens();
    let is_typed = |at: usize| typed.iter().any(|(_, bytes)| bytes.contains(&at));
    (parts.filter_map(|part| part.into_token()))
        .filter(|token| is_typed(token.text_range().start().into()) && is_term(&checked, token))
        .map(|token| fold(token.text()))
        .collect()
}

fn is_term(checked: &Checked, token: &Token) -> bool {
    let name =
        token.parent().filter(|it| token.kind() == Syntax::Word && it.kind() == Syntax::Name);
    let Some(name) = name else { return token.kind() == Syntax::Keyword };
    match checked.role(&name) {
        Role::Started | Role::OneOf([Sort::Function | Sort::Goal | Sort::Event, ..]) => true,
        // A body's settings, such as `speed`, read as keywords.
        role => role == Role::STAT,
    }
}
