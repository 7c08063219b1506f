//! Tiled's custom properties, and the defaults that a project's classes give them.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::model::{self, Keyed, Property};
use super::tmx::{self, parse};
use crate::files::{Document, Files};
use crate::problem::Problem;
use crate::properties::{Datum, Properties};
use glassmind_lang::base::limits;
use glassmind_lang::base::words::shorten;

/// How far members of members are followed. A class cannot rightly hold itself.
const DEEPEST: usize = 8;

pub struct Classes {
    map: String,
    members: BTreeMap<String, Vec<Property>>,
    /// How many properties have been made, which classes and templates can multiply.
    count: Cell<usize>,
}

impl Classes {
    /// A map does not name its project, so the nearest is taken.
    pub fn find(map: &Document, files: &mut Files) -> Result<Self, Problem> {
        let mut members = BTreeMap::new();
        for path in ["objecttypes.xml", "*.tiled-project"] {
            if let Some(file) = files.open_if_there(path)? {
                let classes = parse(&file, tmx::object_types)?.property_types;
                members.extend(classes.into_iter().map(|class| (class.name, class.members)));
            }
        }
        Ok(Self { map: map.name.clone(), members, count: Cell::new(0) })
    }

    /// The properties of something that has a class.
    pub fn with_defaults(
        &self,
        class: &str,
        own: &model::Properties,
    ) -> Result<Properties, Problem> {
        let mut all = Properties::new();
        self.add_defaults(&mut all, "", class, 0)?;
        self.add_own(&mut all, own)?;
        Ok(all)
    }

    pub fn add_own(&self, all: &mut Properties, own: &model::Properties) -> Result<(), Problem> {
        match own {
            Keyed::List(list) => list.iter().try_for_each(|it| self.add(all, "", it, 0)),
            Keyed::Object(untyped) => untyped.iter().try_for_each(|(name, value)| {
                let (name, value) = (name.clone(), value.clone());
                self.add(all, "", &Property { name, value, ..Property::default() }, 0)
            }),
        }
    }

    pub fn add_borrowed(&self, all: &mut Properties, more: &Properties) -> Result<(), Problem> {
        self.spend(more.len())?;
        all.extend(more.clone());
        Ok(())
    }

    fn add_defaults(
        &self,
        all: &mut Properties,
        prefix: &str,
        class: &str,
        depth: usize,
    ) -> Result<(), Problem> {
        let mut members = self.members.get(class).into_iter().flatten();
        members.try_for_each(|member| self.add(all, prefix, member, depth))
    }

    fn add(
        &self,
        all: &mut Properties,
        prefix: &str,
        property: &Property,
        depth: usize,
    ) -> Result<(), Problem> {
        self.spend(1 + property.value.as_str().map_or(0, |text| text.len() / 64))?;
        let name = format!("{prefix}{}", shorten(&property.name, 100));
        if property.sort != "class" && !property.value.is_object() {
            all.insert(name.into(), self.datum(property)?);
            return Ok(());
        } else if depth == DEEPEST {
            return Ok(());
        }
        let (prefix, depth) = (name + ".", depth + 1);
        // Members that a template or a class has already set stay as they are.
        if all
            .range(std::rc::Rc::<str>::from(&*prefix)..)
            .next()
            .is_none_or(|it| !it.0.starts_with(&prefix))
        {
            self.add_defaults(all, &prefix, &property.propertytype, depth)?;
        }
        property.inner.iter().try_for_each(|member| self.add(all, &prefix, member, depth))?;
        // In JSON only the class knows what type a member is.
        let declared = self.members.get(&property.propertytype).map_or(&[][..], |it| it);
        for (name, value) in property.value.as_object().into_iter().flatten() {
            self.spend(declared.len() / 64)?;
            let known = declared.iter().find(|member| member.name == *name);
            let [sort, propertytype] =
                known.map(|it| [it.sort.clone(), it.propertytype.clone()]).unwrap_or_default();
            let (name, value) = (name.clone(), value.clone());
            self.add(
                all,
                &prefix,
                &Property { name, sort, propertytype, value, inner: Vec::new() },
                depth,
            )?;
        }
        Ok(())
    }

    fn datum(&self, property: &Property) -> Result<Datum, Problem> {
        let plain = match &property.value {
            Value::Bool(is_on) => Datum::Switch(*is_on),
            Value::Number(number) => number.as_f64().map_or(Datum::None, Datum::Number),
            Value::String(text) => Datum::Text((**text).into()),
            _ => Datum::None,
        };
        Ok(match &*property.sort {
            "bool" => {
                Datum::Switch(plain.switch().unwrap_or(plain.number().is_some_and(|it| it != 0.0)))
            }
            "int" | "float" => plain.number().map_or(plain, Datum::Number),
            "object" => match plain.number().filter(|&id| id > 0.0) {
                Some(id) => Datum::Reference(id.to_string().into()),
                None => Datum::None,
            },
            "list" => {
                let in_json = property.value.as_array().into_iter().flatten();
                let in_json: Vec<_> =
                    in_json.filter_map(|it| serde_json::from_value(it.clone()).ok()).collect();
                self.spend(in_json.len() + property.inner.len())?;
                let items = property.inner.iter().chain(&in_json).map(|item| self.datum(item));
                Datum::List(items.collect::<Result<_, _>>()?)
            }
            _ => plain,
        })
    }

    fn spend(&self, more: usize) -> Result<(), Problem> {
        self.count.set(self.count.get() + more);
        if self.count.get() > limits::MAP_PARTS {
            let message = format!("a map may have at most {} properties", limits::MAP_PARTS);
            return Err(Problem::new(&self.map, message));
        }
        Ok(())
    }
}
