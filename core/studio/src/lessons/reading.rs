//! From a lesson's Markdown to its steps.

use super::checking;
use super::controls::FORMS;
use super::template::tidy;
use super::{
    Answers, Challenge, Control, LAYERS, Lesson, Mistake, Part, Staging, Step, TABS, Template,
    Widget,
};
use glassmind_lang::base::words::did_you_mean;

/// The version of the lesson format that this reads.
const FORMAT: u32 = 1;
const MOST_BYTES: usize = 200_000;
const SETTINGS: [&str; 8] =
    ["format", "show", "inspect", "set", "restart", "pause", "hint", "solution"];

/// One lesson in the course's index.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// Its file's name without `.md`, as `?lesson=NAME` takes it.
    pub name: String,
    pub title: String,
    pub summary: String,
}

impl Lesson {
    /// Reads a lesson, and checks that each step's world starts and has all that the step names.
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let lesson = lesson(text)?;
        lesson.steps.iter().try_for_each(checking::names)?;
        Ok(lesson)
    }

    /// For a text that `read` has accepted before. It starts no world, and so is quick.
    pub fn read_again(text: &str) -> Result<Self, Mistake> {
        lesson(text)
    }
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

enum Block {
    Title(String),
    Heading(String),
    Paragraph(String),
    Item(String),
    /// The word after `@`, and the rest.
    Directive(String, String),
    /// The word after the backticks, and the lines inside.
    Fence(String, String),
}

/// Splits a text into blocks, each with its first line. A block runs on until an empty line or
/// the start of another.
fn blocks(text: &str) -> Result<Vec<(u32, Block)>, Mistake> {
    if text.len() > MOST_BYTES {
        return Err(Mistake::new(1, format!("a lesson may have at most {MOST_BYTES} bytes")));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace('\u{a0}', " ");
    let (mut lines, mut blocks, mut is_open) = ((1..).zip(text.lines()), Vec::new(), false);
    while let Some((number, line)) = lines.next() {
        let line = line.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim().to_owned();
        // A sentence may wrap just before its last word, and that may be a number.
        let is_in_paragraph = is_open && matches!(blocks.last(), Some((_, Block::Paragraph(_))));
        let is_numbered = first.strip_suffix('.').is_some_and(|it| it.parse::<u8>().is_ok());
        let is_bullet = matches!(first, "-" | "*" | "1.") || is_numbered && !is_in_paragraph;
        let block = match (first, blocks.last_mut()) {
            ("", _) => None,
            ("#", _) => Some(Block::Title(rest)),
            ("##", _) => Some(Block::Heading(rest)),
            _ if is_bullet => Some(Block::Item(rest)),
            _ if line.starts_with('@') => Some(Block::Directive(first[1..].to_lowercase(), rest)),
            _ if line.starts_with("```") => {
                let unclosed = Mistake::new(number, "this code block is never closed");
                Some(Block::Fence(line[3..].trim().into(), fenced(&mut lines).ok_or(unclosed)?))
            }
            (_, Some((_, Block::Paragraph(text) | Block::Item(text)))) if is_open => {
                *text = format!("{text} {line}");
                None
            }
            (_, Some((_, Block::Directive(word, text)))) if is_open && word == "hint" => {
                *text = format!("{text} {line}");
                None
            }
            _ => Some(Block::Paragraph(line.into())),
        };
        blocks.extend(block.map(|block| (number, block)));
        is_open = !line.is_empty();
    }
    Ok(blocks)
}

fn fenced<'a>(lines: &mut impl Iterator<Item = (u32, &'a str)>) -> Option<String> {
    let mut inside = String::new();
    loop {
        match lines.next()?.1.trim_end() {
            line if line.trim_start() == "```" => return Some(inside),
            line if line.starts_with("```") => return None,
            line => inside += &format!("{line}\n"),
        }
    }
}

#[derive(Default)]
struct Reader {
    title: Option<String>,
    steps: Vec<Step>,
    /// The latest scenario, and what its blanks hold at first. It serves until another is given.
    scenario: (Template, Answers),
}

fn lesson(text: &str) -> Result<Lesson, Mistake> {
    let (mut reader, mut blocks) = (Reader::default(), blocks(text)?.into_iter().peekable());
    while let Some((line, mut block)) = blocks.next() {
        // A value of several lines is in a code block under its directive.
        if let Block::Directive(word, rest) = &mut block
            && matches!(&**word, "set" | "solution")
            && rest.ends_with(':')
            && let Some((_, Block::Fence(_, value))) =
                blocks.next_if(|next| matches!(&next.1, Block::Fence(word, _) if word.is_empty()))
        {
            *rest = format!("{rest}\n{value}");
        }
        reader.add(line, block)?;
    }
    let title = reader.title.ok_or(Mistake::new(1, "a lesson starts with `# Its title`"))?;
    if reader.steps.is_empty() {
        return Err(Mistake::new(1, "it has no steps; start each with `## Its title`"));
    }
    Ok(Lesson { title, steps: reader.steps })
}

impl Reader {
    fn add(&mut self, line: u32, block: Block) -> Result<(), Mistake> {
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
            (Block::Directive(word, rest), Some(step)) => {
                directive(step, line, &word, &rest).map_err(|why| Mistake::new(line, why))?;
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

fn directive(step: &mut Step, line: u32, word: &str, rest: &str) -> Result<(), String> {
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
            let (blank, value) =
                rest.split_once(':').ok_or(format!("write `@{word} BLANK: value`"))?;
            let blank = known_blank(step, blank.trim())?;
            let answers =
                if word == "set" { &mut step.given } else { &mut challenge(step).solution };
            answers.insert(blank, tidy(value));
        }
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
