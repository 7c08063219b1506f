//! Grammar that depends on a name: a player is often called `you`.

/// An entity as the subject of a sentence. What is said of it is always written in the third
/// person, verb first, and is made to agree here.
#[derive(Clone, Copy, Debug)]
pub struct Person<'a>(pub &'a str);

impl Person<'_> {
    /// `ann is hurt`, or `you are hurt`.
    pub fn does(self, predicate: &str) -> String {
        format!("{} {}", self.0, self.agreeing(predicate))
    }

    /// `it is hurt`, or `you are hurt`.
    pub fn it_does(self, predicate: &str) -> String {
        format!("{} {}", self.it(), self.agreeing(predicate))
    }

    pub fn it(self) -> &'static str {
        if self.is_you() { "you" } else { "it" }
    }

    pub fn its(self) -> &'static str {
        if self.is_you() { "your" } else { "its" }
    }

    /// `ann's`, or `your`.
    pub fn possessive(self) -> String {
        if self.is_you() { "your".into() } else { format!("{}'s", self.0) }
    }

    /// The predicate without its subject.
    pub fn agreeing(self, predicate: &str) -> String {
        if !self.is_you() {
            return predicate.into();
        }
        let from_verb = predicate.trim_start_matches("no longer ");
        let rest = from_verb.trim_start_matches(char::is_alphabetic);
        let adverb = &predicate[..predicate.len() - from_verb.len()];
        format!("{adverb}{}{rest}", second_person(&from_verb[..from_verb.len() - rest.len()]))
    }

    /// Why a library goal of this actor's failed. The library writes "it" for the actor, and puts
    /// a name before a verb only at the start or in "where … is".
    pub fn failing(self, reason: &str) -> String {
        let reason = match reason.split_once(' ') {
            Some(("it", predicate)) => self.it_does(predicate),
            Some((subject, predicate)) => Person(subject).does(predicate),
            None => reason.into(),
        };
        let place = reason.strip_suffix(" is").and_then(|start| start.rsplit_once(" where "));
        place
            .map(|(start, place)| format!("{start} where {}", Person(place).does("is")))
            .unwrap_or(reason)
    }

    pub fn is_you(self) -> bool {
        self.0.eq_ignore_ascii_case("you")
    }
}

fn second_person(verb: &str) -> String {
    let ends_in_es = ["shes", "ches", "sses", "oes"].iter().any(|end| verb.ends_with(end));
    match (verb, verb.strip_suffix("ies")) {
        ("is", _) => "are".into(),
        ("was", _) => "were".into(),
        ("has", _) => "have".into(),
        // One letter is no stem: `dies`, `lies`.
        (_, Some(stem)) if stem.len() > 1 => format!("{stem}y"),
        _ => verb.strip_suffix(if ends_in_es { "es" } else { "s" }).unwrap_or(verb).into(),
    }
}
