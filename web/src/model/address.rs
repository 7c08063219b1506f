//! The page's address, which says what is open and in which view.

use std::fmt;
use std::rc::Rc;

use super::View;

const LINK: &str = "#link=";
/// The Run view goes without saying.
const VIEWS: [(View, &str); 5] = [
    (View::Map, "map"),
    (View::Goals, "goals"),
    (View::Code, "code"),
    (View::Tests, "tests"),
    (View::Debug, "debug"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub destination: Destination,
    pub view: View,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Destination {
    /// The address names nothing, as for a first visit or a resumed save.
    #[default]
    Unnamed,
    Example(String),
    /// One of the user's scenarios, by its id.
    Own(String),
    /// With no step, it opens where the learner left it. Steps count from 0.
    Lesson(String, Option<usize>),
    Link {
        link: Rc<str>,
        plays: bool,
    },
}

impl Destination {
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self == other && *self != Self::Unnamed
    }
}

fn parameter(query: &str, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(query.trim_start_matches('?').as_bytes());
    pairs.find(|pair| pair.0 == name).map(|pair| pair.1.into())
}

impl Address {
    /// From the part that starts with `?` and the part that starts with `#`.
    pub fn read(query: &str, fragment: &str) -> Self {
        let get = |name| parameter(query, name);
        let destination = if let Some(link) = fragment.strip_prefix(LINK) {
            Destination::Link { link: link.into(), plays: get("play").is_some() }
        } else if let Some(name) = get("lesson") {
            let step = get("step").and_then(|step| step.parse::<usize>().ok()?.checked_sub(1));
            Destination::Lesson(name.trim().into(), step)
        } else if let Some(name) = get("example") {
            Destination::Example(name)
        } else {
            get("scenario").map_or(Destination::Unnamed, Destination::Own)
        };
        let view = get("view").and_then(|name| VIEWS.into_iter().find(|view| view.1 == name));
        Self { destination, view: view.map_or(View::Run, |view| view.0) }
    }

    /// Whether a query asks for the layout of a frame. A lesson needs the whole page.
    pub fn is_embedded(query: &str) -> bool {
        parameter(query, "embed").is_some() && parameter(query, "lesson").is_none()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut query = form_urlencoded::Serializer::new(String::new());
        match &self.destination {
            Destination::Example(name) => query.append_pair("example", name),
            Destination::Own(id) => query.append_pair("scenario", id),
            Destination::Lesson(name, step) => query
                .append_pair("lesson", name)
                .extend_pairs(step.map(|step| ("step", (step + 1).to_string()))),
            Destination::Link { plays: true, .. } => query.append_key_only("play"),
            Destination::Link { .. } | Destination::Unnamed => &mut query,
        };
        query.extend_pairs(VIEWS.iter().filter(|it| it.0 == self.view).map(|it| ("view", it.1)));
        let query = query.finish();
        write!(f, "{}{query}", if query.is_empty() { "" } else { "?" })?;
        match &self.destination {
            Destination::Link { link, .. } => write!(f, "{LINK}{link}"),
            _ => Ok(()),
        }
    }
}

/// What the browser's history holds of where the user is.
#[derive(Clone, Debug, PartialEq)]
pub struct Waypoint {
    pub address: Address,
    /// The open document's, which stays when an edit gives an example a new address.
    pub serial: u32,
}

impl Waypoint {
    /// Whether coming here is a move that Back should take back.
    pub fn is_move_from(&self, last: &Self) -> bool {
        let is_same = self.address.destination.is_same(&last.address.destination);
        self.address.view != last.address.view || self.serial != last.serial && !is_same
    }
}
