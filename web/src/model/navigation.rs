//! Going where an address leads. A scenario that is left is set aside whole, so that Back finds its
//! run, its unapplied edits and its answers as they were.

use std::mem::swap;
use std::rc::Rc;

use glassmind::Project;
use glassmind_studio::timeline::SNAPSHOT_BYTES;

use super::address::{Address, Destination, Waypoint};
use super::{Action, Model, Overlays, Source, Study, View};
use crate::examples::{EXAMPLES, Example};

/// Each holds a whole run, so fewer are kept if they are long. One that is dropped opens again from what is stored.
const MOST_ASIDE: usize = 10;

#[derive(Default)]
pub struct Navigation {
    /// Why the address opens nothing. The page then shows only this.
    pub dead_end: Option<String>,
    /// The oldest first.
    aside: Vec<Model>,
    /// How many documents have been opened.
    opened: u32,
    /// What the address that opened the document led to.
    origin: Destination,
    /// The view that the address asks for, while its lesson is being fetched.
    awaited: Option<View>,
    /// The texts of the examples' files. Empty until they have been fetched.
    examples: Vec<String>,
    /// What the link in the address holds, from when it is unpacked until it is opened.
    unpacked: Option<Result<String, String>>,
    /// An address that has to wait for one or the other.
    pub postponed: Option<Address>,
}

impl Model {
    /// None while there is nothing to show.
    pub fn waypoint(&self) -> Option<Waypoint> {
        let is_shown = self.navigation.dead_end.is_none()
            && self.course.wanted.is_none()
            && self.navigation.postponed.is_none();
        self.open_waypoint().filter(|_| is_shown)
    }

    /// That of the open document, even behind a dead end.
    pub fn open_waypoint(&self) -> Option<Waypoint> {
        let address = Address { destination: self.destination(), view: self.view };
        Some(Waypoint { address, serial: self.document.serial }).filter(|it| it.serial > 0)
    }

    /// Those of the open document, and then of the ones set aside.
    pub fn serials(&self) -> Vec<u32> {
        [self].into_iter().chain(&self.navigation.aside).map(|it| it.document.serial).collect()
    }

    fn destination(&self) -> Destination {
        match &self.document.source {
            Source::Example(example) => Destination::Example(example.name.into()),
            Source::Own(id) => Destination::Own(id.clone()),
            Source::Lesson(name) => {
                Destination::Lesson(name.clone(), self.sitting().map(|sitting| sitting.position))
            }
            Source::Link => self.navigation.origin.clone(),
            Source::Save => Destination::Unnamed,
        }
    }

    /// The id of the user's scenario that a destination opens, if it opens one.
    pub fn own_at(&self, destination: &Destination) -> Option<String> {
        match destination {
            Destination::Own(id) => Some(id.clone()),
            Destination::Unnamed => Some(self.collection.list().into_iter().next()?.0),
            _ => None,
        }
    }

    /// Opens what an address names afresh.
    pub(super) fn go(&mut self, Address { destination, view }: Address) {
        self.set_out();
        let (before, view) =
            (self.document.serial, if self.is_embedded { View::Run } else { view });
        self.view = View::Run;
        match (&destination, self.own_at(&destination)) {
            (Destination::Lesson(name, step), _) => {
                self.navigation.awaited = Some(view);
                return self.study(Study::Ask(name.clone(), *step));
            }
            (Destination::Link { .. }, _) => match self.navigation.unpacked.take() {
                Some(unpacked) => self.open_link(unpacked),
                None => return self.navigation.postponed = Some(Address { destination, view }),
            },
            (Destination::Example(name), _) => match Example::named(name) {
                Some(example) if self.example(example).is_none() => {
                    return self.navigation.postponed = Some(Address { destination, view });
                }
                Some(example) => self.open_example(example),
                None => self.complain(format!("There is no example called \"{name}\".")),
            },
            (_, Some(id)) => self.open_own(&id),
            _ if self.is_embedded => self.complain("The address has no link or example.".into()),
            _ => {
                self.open_example(&EXAMPLES[0]);
                self.welcome();
            }
        }
        if self.document.serial == before {
            let why = self.notice.take().map(|notice| notice.text);
            return self.reach_dead_end(why.unwrap_or_default());
        }
        if matches!(destination, Destination::Link { plays: true, .. }) {
            self.play_on_arrival();
        }
        self.navigation.origin = destination;
        // A text with errors has opened in the Code view.
        if view != View::Run {
            self.update(Action::Show(view));
        }
    }

    pub fn has_examples(&self) -> bool {
        !self.navigation.examples.is_empty()
    }

    /// None until it has been fetched.
    pub fn example(&self, example: &Example) -> Option<Project> {
        example.project(&self.navigation.examples)
    }

    pub(super) fn take_examples(&mut self, texts: Vec<String>) {
        self.navigation.examples = texts;
        self.navigation.postponed.take().into_iter().for_each(|address| self.go(address));
    }

    /// The link that waits to be unpacked.
    pub fn postponed_link(&self) -> Option<&Rc<str>> {
        match &self.navigation.postponed.as_ref()?.destination {
            Destination::Link { link, .. } => Some(link),
            _ => None,
        }
    }

    pub(super) fn take_link(&mut self, unpacked: Result<String, String>) {
        self.navigation.unpacked = self.postponed_link().map(|_| unpacked);
        self.navigation.postponed.take().into_iter().for_each(|address| self.go(address));
    }

    /// Goes back or forward. After a reload no serial is known, and the address has to do.
    pub(super) fn go_back_to(&mut self, Waypoint { address, serial }: Waypoint) {
        let known =
            || self.navigation.aside.iter().chain([&*self]).filter(|it| it.document.serial > 0);
        let found = (known().find(|it| it.document.serial == serial))
            .or_else(|| known().find(|it| it.destination().is_same(&address.destination)));
        let Some(found) = found.and_then(Self::open_waypoint) else { return self.go(address) };
        if found.serial == self.document.serial || self.take_back(found.serial) {
            self.set_out();
            self.update(Action::Show(address.view));
        } else {
            self.go(Address { view: address.view, ..found.address });
        }
    }

    fn set_out(&mut self) {
        (self.navigation.dead_end, self.navigation.awaited) = (None, None);
        self.navigation.postponed = None;
        (self.course.wanted, self.course.unread) = (None, None);
        (self.dialog, self.notice) = (None, None);
    }

    fn reach_dead_end(&mut self, why: String) {
        (self.navigation.dead_end, self.dialog) = (Some(why), None);
        self.playback.is_playing = false;
    }

    /// After each action: finishes going to a lesson, and drops a run that a new one has replaced.
    pub(super) fn follow_navigation(&mut self) {
        if let Some(view) = self.navigation.awaited.take_if(|_| self.course.wanted.is_none()) {
            match self.course.problem.take() {
                Some(why) => self.reach_dead_end(format!("{why}.")),
                None => self.update(Action::Show(view)),
            }
        }
        let here = self.destination();
        self.navigation.aside.retain(|other| !other.destination().is_same(&here));
    }

    /// Leaves nothing open, and gives the serial of the next document.
    pub(super) fn set_aside(&mut self) -> u32 {
        self.autosave();
        self.keep_memories();
        let mut other = Self::new(self.shelf, self.is_dark);
        other.playback.is_calm = self.playback.is_calm;
        other.playback.is_playing = self.playback.is_playing;
        // Outside a lesson, these are the user's choice and not the scenario's.
        (other.overlays, other.shows_belief) = match self.sitting() {
            Some(_) => (Overlays::default(), false),
            None => (self.overlays, self.shows_belief),
        };
        self.exchange_scenario(&mut other);
        let Navigation { aside, dead_end, opened, .. } = &mut self.navigation;
        aside.extend(Some(other).filter(|other| other.document.serial > 0));
        let bytes = |all: &[Self]| all.iter().map(|it| it.timeline.snapshot_bytes()).sum::<usize>();
        while aside.len() > MOST_ASIDE || aside.len() > 1 && bytes(aside) > SNAPSHOT_BYTES {
            aside.remove(0);
        }
        (*dead_end, *opened) = (None, *opened + 1);
        *opened
    }

    /// False if the stored scenario has since been renamed, deleted or changed in another tab.
    fn take_back(&mut self, serial: u32) -> bool {
        let aside = &mut self.navigation.aside;
        let index = aside.iter().position(|other| other.document.serial == serial);
        let Some(mut other) = index.map(|index| aside.remove(index)) else { return false };
        if let Source::Own(id) = &other.document.source
            && !self
                .collection
                .take_out(id)
                .is_ok_and(|stored| stored.project == other.draft.project)
        {
            return false;
        }
        let progress = self.progress();
        self.set_aside();
        self.exchange_scenario(&mut other);
        self.resume_sitting(progress);
        true
    }

    /// Every field is named, so that a new one has to be given to the scenario or to the page.
    fn exchange_scenario(&mut self, other: &mut Self) {
        macro_rules! exchange {
            ($($of_scenario:ident)*; $($of_page:ident)*) => {
                let Self { $($of_scenario,)* $($of_page: _,)* } = other;
                $(swap(&mut self.$of_scenario, $of_scenario);)*
            };
        }
        exchange!(
            document timeline playback replay journal debugger lab draft applied editor keeper
            selected trace steered is_steering tool overlays shows_belief revealed wanted_tier;
            course navigation collection shelf has_warned_of_storage view dialog map_files art is_dark
            layout is_embedded notice inspection is_welcoming
        );
        swap(&mut self.course.sitting, &mut other.course.sitting);
        swap(&mut self.navigation.origin, &mut other.navigation.origin);
    }
}
