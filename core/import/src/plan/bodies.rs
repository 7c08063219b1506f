//! An object's properties, as the lines of its entity's body.

use std::collections::BTreeSet;

use super::names::spell;
use super::places::{Planner, Remark};
use super::roster::{Calling, Member, Patrol};
use crate::clues::{self, Role, loosely};
use crate::properties::{Datum, member};
use glassmind_lang::base::limits;
use glassmind_lang::base::words::{fold, shorten};
use glassmind_lang::program::{Property, Stat};
use glassmind_lang::syntax::quoted;

/// In letters, which keeps it within the language's limit in bytes.
const LONGEST_TEXT: usize = limits::TEXT_BYTES / 5;
const DOOR_VARIABLES: [&str; 3] = ["is_open", "needs", "closes_after"];
const HEADINGS: [(&str, &str); 4] =
    [("east", "right"), ("north", "up"), ("west", "left"), ("south", "down")];

/// The lines so far, and the folded names that they set.
#[derive(Default)]
struct Body {
    lines: Vec<String>,
    set: BTreeSet<String>,
    /// Whether it is of a `door` that the designer declares, which may lack the library's variables.
    is_own_door: bool,
}

impl Body {
    /// For a stat, or a variable that the library declares. The first to set it wins.
    fn set(&mut self, name: &str, value: &str) -> bool {
        let is_new = self.set.insert(name.into());
        let declares = self.is_own_door && DOOR_VARIABLES.contains(&name);
        let line =
            if declares { format!("var {name} = {value}") } else { format!("{name} {value}") };
        self.lines.extend(is_new.then_some(line));
        is_new
    }
}

pub fn text(text: &str) -> String {
    let lines = text.replace("\r\n", "\n").replace(['\u{2028}', '\u{2029}'], "\n");
    quoted(&lines.replace(|c: char| c.is_control() && !"\n\r".contains(c), " "))
}

/// The stat or the library's variable of this name, and the value as it takes it, if it does.
fn built_in(
    name: &str,
    value: &Datum,
    written: &str,
    role: Role,
) -> Option<(&'static str, Option<String>)> {
    let (name, number) = (loosely(name), value.number());
    if let Some(stat) = Stat::ALL.into_iter().find(|stat| loosely(stat.name()) == name) {
        return Some((
            stat.name(),
            number.filter(|it| stat.range().contains(it)).map(|it| it.to_string()),
        ));
    }
    let (amount, is_creature) = (number.map(|it| it.to_string()), role <= Role::Creature);
    Some(match &*name {
        "money" if role != Role::Item => ("money", amount),
        "value" if role == Role::Item => ("value", amount),
        "owner" if !is_creature => {
            ("owner", matches!(value, Datum::Reference(_)).then(|| written.into()))
        }
        "closesafter" if role == Role::Door => ("closes_after", amount),
        _ => return None,
    })
}

fn facing(name: &str, value: &Datum) -> Option<String> {
    let name = Some(loosely(name))
        .filter(|it| ["facing", "heading", "direction", "dir"].contains(&&**it))?;
    let Datum::Text(text) = value else {
        return value.number().filter(|_| name.ends_with("ing")).map(|it| it.to_string());
    };
    let is_it = |word: &str| text.trim().eq_ignore_ascii_case(word);
    HEADINGS.iter().find(|it| is_it(it.0) || is_it(it.1)).map(|it| it.0.into())
}

impl<'a> Planner<'a> {
    /// Stops once the text is sure to be too long.
    pub fn write_bodies(&mut self) {
        let (locks, mut bytes) = (self.locks(), 0);
        for (index, it) in self.roster.members.iter().enumerate() {
            let (Some(first), Calling::Entity(role)) = (self.entities[index], it.calling) else {
                continue;
            };
            let mut body = Body { is_own_door: self.declared.has("door"), ..Body::default() };
            if role == Role::Door {
                door(&mut body, it, locks.get(&index));
            }
            let patrol = self.patrol(index);
            // What an object says itself comes before the members of its classes.
            let (own, members): (Vec<_>, Vec<_>) =
                it.object.properties.iter().partition(|it| !it.0.contains('.'));
            for (name, value) in own.into_iter().chain(members) {
                let written = match &patrol {
                    Some((property, route)) if **property == **name => route.clone(),
                    _ => self.value(index, name, value),
                };
                bytes += written.len();
                self.property(&mut body, index, role, name, value, &written);
                if bytes > limits::FILE_BYTES {
                    break;
                }
            }
            // A kind that has goals and a variable for its route knows what to do with it.
            let is_own = |property| {
                it.kind.is_some_and(|kind| kind.has_goals)
                    && self.declared.variable(it.kind, property).is_some()
            };
            let patrol = patrol.filter(|(property, _)| !is_own(property));
            body.lines.extend(patrol.map(|(_, route)| format!("pursue follow_path({route})")));

            let leaves = &mut self.plan.entities[first..first + self.called[index].len()];
            let lead = |name| format!("{name} {}.{name}", leaves[0].name.text);
            // The other leaves of a door follow the first, so that one `extend` reaches them all.
            let follow =
                if body.is_own_door { body.lines.clone() } else { DOOR_VARIABLES.map(lead).into() };
            leaves[1..].iter_mut().for_each(|leaf| leaf.lines.clone_from(&follow));
            leaves[0].facing =
                it.object.properties.iter().find_map(|(name, value)| facing(name, value));
            leaves[0].lines = body.lines;
            if bytes > limits::FILE_BYTES {
                return;
            }
        }
    }

    /// The property that gives a member's patrol, and the name of its route.
    fn patrol(&mut self, index: usize) -> Option<(&'a str, String)> {
        let roster = self.roster;
        let (property, patrol) = roster.members[index].patrol.as_ref()?;
        let route = match patrol {
            Patrol::Drawn(route) => self.called[*route].first().cloned(),
            Patrol::Stops(stops) => self.own_route(index, property, stops),
        };
        Some((property, route?))
    }

    fn property(
        &mut self,
        body: &mut Body,
        index: usize,
        role: Role,
        name: &str,
        value: &Datum,
        written: &str,
    ) {
        let about = format!("{}.{name}", self.called[index][0]);
        let kind = self.roster.members[index].kind;
        let own = [name, member(name)].into_iter().find_map(|it| self.declared.variable(kind, it));
        let own = own.filter(|own| !body.set.contains(&fold(own)));
        let built_in = built_in(member(name), value, written, role).filter(|_| own.is_none());
        let is_door_variable = role == Role::Door && ["isopen", "needs"].contains(&&*loosely(name));
        let is_heading = loosely(name) == "heading" && facing(name, value).is_some();
        if *value == Datum::None && (own.is_some() || built_in.is_some())
            || is_door_variable
            || is_heading
        {
            return;
        } else if let Some((setting, Some(value))) = &built_in
            && body.set(setting, value)
        {
            return;
        }
        let is_route = self.roster.members[index].patrol.is_some() || !clues::ROUTE.ends(name);
        if !is_route
            && role <= Role::Creature
            && matches!(value, Datum::Text(text) if !text.is_empty())
        {
            self.remark(Remark::NoSuchRoute, &about);
        }
        let stem = own
            .map(String::from)
            .or_else(|| spell(name, "property"))
            .unwrap_or_else(|| "property".into());
        let is_built_in = |name: &str| {
            Property::all().any(|it| it.name() == name)
                || built_in.as_ref().is_some_and(|it| it.0 == name)
        };
        let is_unfit = own.is_none() && is_built_in(&fold(&stem));
        let mut variable = if is_unfit { format!("{stem}_1") } else { stem.clone() };
        if !body.set.insert(fold(&variable)) {
            variable = format!("{stem}_{}", body.lines.len() + 1);
            while !body.set.insert(fold(&variable)) {
                variable.push('_');
            }
        }
        if is_unfit {
            self.remark(Remark::Unfit, &about);
        }
        body.lines.push(format!("var {variable} = {written}"));
    }

    fn value(&mut self, index: usize, name: &str, value: &Datum) -> String {
        let place =
            |value: &Datum| if let &Datum::Place(pixel) = value { Some(pixel) } else { None };
        let about = format!("{}.{name}", self.called[index][0]);
        match value {
            Datum::None => "none".into(),
            Datum::Switch(is_on) => is_on.to_string(),
            Datum::Number(number) => number.to_string(),
            Datum::Text(whole) => {
                let short = shorten(whole, LONGEST_TEXT);
                if short != **whole {
                    self.remark(Remark::CutShort, &about);
                }
                text(&short)
            }
            Datum::Place(pixel) => {
                let cell = self.cell_of(*pixel);
                format!("({}, {})", cell.x, cell.y)
            }
            Datum::Reference(_) => self.referred(value).first().cloned().unwrap_or_else(|| {
                self.remark(Remark::Dangling, &about);
                "none".into()
            }),
            Datum::List(items) if items.iter().any(|it| place(it).is_some()) => {
                let stops: Vec<_> =
                    items.iter().filter_map(place).take(limits::LIST_ITEMS).collect();
                self.own_route(index, name, &stops).unwrap_or_else(|| "[]".into())
            }
            Datum::List(items) => {
                let (mut written, mut bytes) = (Vec::new(), 0);
                for item in items.iter().take(limits::LIST_ITEMS) {
                    // A door is all of its leaves.
                    let item = match self.referred(item) {
                        [] => self.value(index, name, item),
                        names => names.join(", "),
                    };
                    bytes += written.push_mut(item).len();
                    if bytes > limits::FILE_BYTES {
                        break;
                    }
                }
                format!("[{}]", written.join(", "))
            }
        }
    }

    fn referred(&self, value: &Datum) -> &[String] {
        self.roster.referred_by(value).map_or(&[], |index| &self.called[index])
    }
}

fn door(body: &mut Body, door: &Member, key: Option<&String>) {
    let property = |names: &[&str]| {
        door.object
            .properties
            .iter()
            .find(|it| names.contains(&&*loosely(member(it.0))))
            .map(|it| it.1)
    };
    key.map(|key| body.set("needs", key));
    if let Some(is_open) =
        property(&["isopen", "open", "opened", "startsopen"]).and_then(Datum::switch)
    {
        body.set("is_open", &is_open.to_string());
        // It would not be open for long.
        if is_open && property(&["closesafter"]).and_then(Datum::number).is_none() {
            body.set("closes_after", "none");
        }
    }
}
