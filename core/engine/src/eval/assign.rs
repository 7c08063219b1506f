//! Assignment.

use super::operators::position;
use super::{Eval, Running, Stage, fault, list, number};
use crate::world::Cause;
use glassmind_lang::base::EntityId;
use glassmind_lang::program::Type;
use glassmind_lang::program::builtins::{Function, Procedure};
use glassmind_lang::program::{Attribute, Field, Property, Stat, Target, Value, Variable};

impl Stage<'_> {
    pub fn assign(&mut self, target: &Target, value: Value, running: &mut Running) -> Eval<()> {
        if let (Variable::Local(slot), []) = (&target.variable, &target.indices[..]) {
            running.locals[*slot] = value;
            return Ok(());
        }
        let (reader, scope) = (self.reader(), running.scope());
        let indices = reader.args(&target.indices, &scope)?;
        let changed = |old: &Value| {
            reader.spend(if indices.is_empty() { 0 } else { old.weight() / 16 })?;
            replace_item(old, &indices, value)
        };
        match &target.variable {
            Variable::Local(slot) => running.locals[*slot] = changed(&running.locals[*slot])?,
            Variable::Global(id) => self.state.globals[*id] = changed(&reader.state.globals[*id])?,
            Variable::Field(owner, field) => {
                let owner = match reader.eval(owner, &scope)? {
                    Value::Entity(id) => reader.known(id)?,
                    other => return Err(reader.wrong_type(owner, Type::Entity, &other)),
                };
                let attribute = self.attribute(owner.id, field)?;
                let old = match attribute {
                    Attribute::Var(var) => {
                        reader.kind(owner.id).var_index(var).map(|at| &owner.vars[at])
                    }
                    Attribute::Stat(_) => None,
                };
                let (id, value) = (owner.id, changed(old.unwrap_or(&Value::None))?);
                self.set(id, attribute, value)?;
            }
            Variable::Fact(call) => {
                let (of, mut args) = reader.checked_args(call, call.target.signature(), &scope)?;
                args.push(changed(&self.builtins.read(
                    &reader,
                    &scope,
                    Function::Recall,
                    of.as_ref(),
                    &args,
                )?)?);
                self.builtins.perform(self, Procedure::Remember, of.as_ref(), &args)?;
            }
        }
        Ok(())
    }

    fn attribute(&self, owner: EntityId, field: &Field) -> Eval<Attribute> {
        let reader = self.reader();
        match (field.var, field.property) {
            (Some(var), _) if reader.kind(owner).vars.contains(&var) => Ok(Attribute::Var(var)),
            (_, Some(Property::Stat(stat))) => Ok(Attribute::Stat(stat)),
            _ => fault(Cause::NoVariable {
                owner: reader.entity(owner).name.clone(),
                field: field.name.clone(),
            }),
        }
    }

    pub fn set(&mut self, id: EntityId, attribute: Attribute, value: Value) -> Eval<()> {
        match attribute {
            Attribute::Stat(Stat::Hp) => self.set_hp(id, number(&value)?, None),
            Attribute::Stat(stat) => {
                let value = number(&value)?;
                self.entity(id).stats[stat] = value;
                self.caches.optics.note(id, stat, value);
            }
            Attribute::Var(var) if self.reader().kind(id).is_door => {
                self.set_of_door(id, var, value)?;
            }
            Attribute::Var(var) => {
                if let Some(index) = self.reader().kind(id).var_index(var) {
                    self.entity(id).vars[index] = value;
                }
            }
        }
        Ok(())
    }
}

/// `old` with the item at `indices` replaced. Lists are values, so this makes a new one.
fn replace_item(old: &Value, indices: &[Value], new: Value) -> Eval<Value> {
    let Some((index, deeper)) = indices.split_first() else { return Ok(new) };
    let Value::List(items) = old else {
        return fault(Cause::NotAList(old.clone()));
    };
    let (mut items, index) = (items.to_vec(), position(number(index)?, items.len())?);
    items[index] = replace_item(&items[index], deeper, new)?;
    list(items)
}
