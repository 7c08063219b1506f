//! From a lesson's Markdown to its steps.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::blocks::{Block, blocks};
use super::checking;
use super::controls::FORMS;
use super::template::tidy;
use super::{
    Answers, Challenge, Claim, Control, LAYERS, Lesson, Mistake, Part, Staging, Step, Supposition,
    TABS, Template, Widget,
};
use glassmind_lang::base::words::did_you_mean;

/// The version of the lesson format that this reads.
const FORMAT: u32 = 1;
const SETTINGS: [&str; 11] = [
    "format", "show", "inspect", "set", "restart", "pause", "hint", "solution", "claim", "wrong",
    "with",
];

type Blocks = Peekable<IntoIter<(u32, Block)>>;

impl Lesson {
    /// Reads a lesson, and checks that each step's world starts and has all that the step names.
    /// A refusal has at least one mistake.
    pub fn read(text: &str) -> Result<Self, Vec<Mistake>> {
        let lesson = lesson(text)?;
        let mistakes = Mistake::in_order(lesson.steps.iter().flat_map(checking::names).collect());
        if mistakes.is_empty() { Ok(lesson) } else { Err(mistakes) }
    }

    /// For a text that `read` has accepted before. It starts no world, and so is quick.
    pub fn read_again(text: &str) -> Option<Self> {
        lesson(text).ok()
    }
}

#[derive(Default)]
struct Reader {
    title: Option<String>,
    steps: Vec<Step>,
    /// The latest scenario, and what its blanks hold at first. It serves until another is given.
    scenario: (Template, Answers),
}

fn lesson(text: &str) -> Result<Lesson, Vec<Mistake>> {
    let mut blocks = blocks(text).map_err(|it| vec![it])?.into_iter().peekable();
    let (mut reader, mut mistakes) = (Reader::default(), Vec::new());
    while let Some((line, block)) = blocks.next() {
        let is_frame = reader.is_frame(&block);
        if let Err(mistake) = reader.add(line, block, &mut blocks) {
            mistakes.push(mistake);
            if is_frame {
                break;
            }
        }
    }
    let refuse = |why| Err(vec![Mistake::new(1, why)]);
    match reader.title {
        _ if !mistakes.is_empty() => Err(mistakes),
        None => refuse("a lesson starts with `# Its title`"),
        _ if reader.steps.is_empty() => refuse("it has no steps; start each with `## Its title`"),
        Some(title) => Ok(Lesson { title, steps: reader.steps }),
    }
}

impl Reader {
    /// Whether what follows rests on a block, and would be misread after a mistake in it.
    fn is_frame(&self, block: &Block) -> bool {
        match block {
            Block::Fence(word, _) if word == "glass" => true,
            Block::Title(_) | Block::Heading(_) => true,
            _ => self.steps.is_empty(),
        }
    }

    fn add(&mut self, line: u32, block: Block, later: &mut Blocks) -> Result<(), Mistake> {
        let refuse = |message: &str| Err(Mistake::new(line, message));
        match (block, self.steps.last_mut()) {
            (Block::Title(title), _) if self.title.is_none() => self.title = Some(title),
            _ if self.title.is_none() => return refuse("a lesson starts with `# Its title`"),
            (Block::Title(_), _) => {
                return refuse("a lesson has one title; a step starts with `##`");
            }
            (Block::Heading(title), _) => return self.begin_step(line, title),
            (Block::Directive(word, version), _) if word == "format" => {
                if !version.parse().is_ok_and(|version: u32| (1..=FORMAT).contains(&version)) {
                    return refuse(&format!(
                        "this lesson is in format {version}, and this Glassmind reads {FORMAT}"
                    ));
                }
            }
            (Block::Fence(word, text), step) if word == "glass" => {
                let earlier =
                    std::mem::replace(&mut self.scenario, Template::read(&text, line + 1)?);
                if let Some(step) = step {
                    if !step.parts.is_empty() || step.challenge.is_some() || step.given != earlier.1
                    {
                        return refuse("a step's scenario goes directly under its heading");
                    }
                    (step.scenario, step.given) = self.scenario.clone();
                }
            }
            (_, None) => return refuse("this belongs in a step; start one with `## Its title`"),
            (Block::Fence(word, tests), Some(step)) if word == "tests" => {
                let challenge = step.challenge.get_or_insert_default();
                if !challenge.tests.is_empty() {
                    return refuse("a step has one block of tests; join this to the first");
                }
                (challenge.tests, challenge.tests_line) = (tests, line + 1);
            }
            (Block::Fence(_, text), Some(step)) => step.parts.push(Part::Sample(tidy(&text))),
            (Block::Paragraph(text), Some(step)) => step.parts.push(Part::Paragraph(text)),
            (Block::Item(text), Some(step)) => item(step, text).or_else(refuse)?,
            (Block::Directive(word, words), Some(step)) if word == "claim" => {
                let supposition = supposition(step, line, words, later);
                let body = plain_block(later);
                let supposition = supposition?;
                let Some((body_line, body)) = body else {
                    return refuse("a claim ends with a plain code block, which tests it");
                };
                step.claims.push(Claim { supposition, body, body_line });
            }
            (Block::Directive(word, reply), Some(step)) if word == "wrong" => {
                let wrong = supposition(step, line, reply, later)?;
                challenge(step).wrong_answers.push(wrong);
            }
            (Block::Directive(word, rest), Some(step)) => {
                directive(step, line, &word, &rest, later)
                    .map_err(|why| Mistake::new(line, why))?;
            }
        }
        Ok(())
    }

    fn begin_step(&mut self, line: u32, title: String) -> Result<(), Mistake> {
        // Progress is kept by title.
        if self.steps.iter().any(|step| step.title == title) {
            return Err(Mistake::new(line, format!("there is already a step called \"{title}\"")));
        }
        let (scenario, given) = self.scenario.clone();
        let layers = ["speech", "labels", "grid", "light"].map(String::from).into();
        let staging = Staging { layers, ..Staging::default() };
        self.steps.push(Step { line, title, scenario, given, staging, ..Step::default() });
        Ok(())
    }
}

fn item(step: &mut Step, text: String) -> Result<(), &'static str> {
    match step.parts.last_mut() {
        Some(Part::Control(Control { widget: Widget::Choice { options, .. }, .. })) => {
            let option = text.strip_suffix('`').and_then(|text| text.rsplit_once(": `"));
            let (label, value) =
                option.ok_or("an option is a label, a colon, and code in backticks")?;
            options.push((label.into(), value.trim().into()));
        }
        Some(Part::Bullets(items)) => items.push(text),
        _ => step.parts.push(Part::Bullets(vec![text])),
    }
    Ok(())
}

fn plain_block(later: &mut Blocks) -> Option<(u32, String)> {
    match later.next_if(|next| matches!(&next.1, Block::Fence(word, _) if word.is_empty()))? {
        (line, Block::Fence(_, text)) => Some((line, text)),
        _ => None,
    }
}

/// `BLANK: value`. A value of several lines is in a code block under its directive.
fn setting(
    step: &Step,
    word: &str,
    rest: &str,
    later: &mut Blocks,
) -> Result<(String, String), String> {
    let block = rest.ends_with(':').then(|| plain_block(later)).flatten().unwrap_or_default();
    let (blank, value) = rest.split_once(':').ok_or(format!("write `@{word} BLANK: value`"))?;
    Ok((known_blank(step, blank.trim())?, tidy(&format!("{value}\n{}", block.1))))
}

/// Takes all of its `@with` lines, even after a mistake in one.
fn supposition(
    step: &Step,
    line: u32,
    words: String,
    later: &mut Blocks,
) -> Result<Supposition, Mistake> {
    let is_with = |next: &(u32, Block)| matches!(&next.1, Block::Directive(it, _) if it == "with");
    let (mut changes, mut mistake) = (Answers::new(), None);
    while let Some((line, Block::Directive(word, rest))) = later.next_if(is_with) {
        let why = match setting(step, &word, &rest, later) {
            Ok((blank, _)) if changes.contains_key(&blank) => format!("`{blank}` is given twice"),
            Ok(change) => {
                changes.extend([change]);
                continue;
            }
            Err(why) => why,
        };
        mistake.get_or_insert(Mistake::new(line, why));
    }
    if words.is_empty() {
        return Err(Mistake::new(line, "write its words on this line"));
    }
    mistake.map_or(Ok(Supposition { line, words, changes }), Err)
}

fn directive(
    step: &mut Step,
    line: u32,
    word: &str,
    rest: &str,
    later: &mut Blocks,
) -> Result<(), String> {
    match word {
        "show" => {
            for layer in rest.split(',') {
                step.staging.layers.push(one_of(layer, &LAYERS)?);
            }
        }
        "inspect" => {
            let (name, tab) = rest.split_once(' ').unzip();
            step.staging.selected = Some((name.unwrap_or(rest).into(), line));
            step.staging.tab = tab.map(|tab| one_of(tab, &TABS)).transpose()?;
        }
        "restart" => step.staging.restarts = true,
        "pause" => step.staging.is_paused = true,
        "hint" => challenge(step).hints.push(rest.into()),
        "set" | "solution" => {
            let (blank, value) = setting(step, word, rest, later)?;
            let answers =
                if word == "set" { &mut step.given } else { &mut challenge(step).solution };
            answers.insert(blank, value);
        }
        "with" => return Err("`@with` goes directly under a `@claim` or a `@wrong`".into()),
        _ => {
            let control = control(line, word, rest)?;
            control.blank().map(|blank| known_blank(step, blank)).transpose()?;
            step.parts.push(Part::Control(control));
        }
    }
    Ok(())
}

fn challenge(step: &mut Step) -> &mut Challenge {
    step.challenge.get_or_insert_default()
}

fn control(line: u32, word: &str, rest: &str) -> Result<Control, String> {
    let Some((_, form)) = FORMS.iter().find(|form| form.0 == word) else {
        let known = FORMS.iter().map(|form| form.0).chain(SETTINGS);
        return Err(format!("there is no `@{word}`{}", guess(word, known)));
    };
    let read = rest.split_once(':').and_then(|(label, details)| {
        let label = Some(label.trim()).filter(|label| !label.is_empty())?;
        Some(Control { line, label: label.into(), widget: Widget::read(word, details.trim())? })
    });
    read.ok_or(format!("write `@{word} Its label: {form}`"))
}

fn known_blank(step: &Step, name: &str) -> Result<String, String> {
    if step.given.contains_key(name) {
        return Ok(name.into());
    }
    let names = step.given.keys().map(String::as_str);
    Err(format!("the scenario has no blank called `{name}`{}", guess(name, names)))
}

fn one_of(typed: &str, names: &[&str]) -> Result<String, String> {
    let found = names.iter().find(|name| name.eq_ignore_ascii_case(typed.trim()));
    found.map(|&name| name.into()).ok_or(format!(
        "`{}` is not one of: {}",
        typed.trim(),
        names.join(", ")
    ))
}

fn guess<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> String {
    did_you_mean(typed, names).map(|hint| format!(" ({hint})")).unwrap_or_default()
}
