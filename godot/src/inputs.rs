//! The calls that change a world. Each is a verb and its values.

use glassmind::{EntityId, Input, Order, Point, RequestId, Value};
use godot::prelude::*;

use crate::running::GlassmindCore;
use crate::values::{TERRAINS, all_inward, number, point, text};

#[godot_api(secondary)]
impl GlassmindCore {
    /// Gives why it was refused, if it was.
    #[func]
    fn apply(&mut self, verb: String, args: VarArray) -> GString {
        let outcome = all_inward(&args).and_then(|args| {
            let input = self.input(&verb, &args);
            let input = input.ok_or_else(|| format!("`{verb}` cannot take these values"))?;
            self.world.apply(&input).map_err(|error| error.to_string())
        });
        outcome.err().map(text).unwrap_or_default()
    }

    /// The newcomer's id, or else why there is none.
    #[func]
    fn spawn(&mut self, kind: String, at: Vector2, facing: f64) -> Variant {
        match self.world.spawn(&kind, point(at), facing) {
            Ok(id) => number(id).to_variant(),
            Err(error) => text(error.to_string()).to_variant(),
        }
    }
}

impl GlassmindCore {
    fn input(&self, verb: &str, args: &[Value]) -> Option<Input> {
        use Value::{Bool, Entity, List, Number, Point as At, Text};
        let request = |id: &f64| RequestId::from(*id as u64);
        Some(match (verb, args) {
            ("skip", [Number(seconds)]) => Input::Skip(*seconds),
            ("noise", [Text(what), At(at), Number(range)]) => {
                Input::Noise(what.clone(), *at, *range)
            }
            ("terrain", [At(at), Number(sort)]) if *sort >= 0.0 => {
                Input::Terrain(*at, *TERRAINS.get(*sort as usize)?)
            }
            ("memories", [Text(kept)]) => Input::Memories((!kept.is_empty()).then(|| kept.clone())),
            ("set", [of, Text(name), value]) => Input::Set(id(of), name.clone(), value.clone()),
            ("supply", [of, Text(name), value]) => {
                Input::Supply(id(of), name.clone(), value.clone())
            }
            ("take_over", [Text(goal)]) => Input::TakeOver(goal.clone()),
            ("stand_in", [Text(name)]) => Input::StandIn(name.clone()),
            ("finish", [Number(id), result]) => Input::Reply(request(id), Ok(result.clone())),
            ("fail", [Number(id), Text(why)]) => Input::Reply(request(id), Err(why.clone())),
            ("remove", [Entity(who)]) => Input::Remove(*who),
            ("place", [Entity(who), At(at)]) => Input::Place(*who, *at),
            ("drive", [Entity(who), Bool(by_game)]) => Input::Drive(*who, *by_game),
            ("move", [Entity(who), At(to)]) => Input::Move(*who, *to, None),
            ("move", [Entity(who), At(to), Number(way)]) => Input::Move(*who, *to, Some(*way)),
            ("turn", [Entity(who), Number(way)]) => {
                Input::Move(*who, self.world.get(*who)?.position(), Some(*way))
            }
            ("pursue", [Entity(actor), Text(goal), List(args), Number(priority)]) => {
                Input::Pursue {
                    actor: *actor,
                    goal: goal.clone(),
                    args: args.clone(),
                    priority: *priority,
                }
            }
            ("drop", [Entity(who), Text(goal)]) => Input::Drop(*who, goal.clone()),
            ("reveal", [Entity(to), Entity(target)]) => Input::Reveal(*to, *target),
            (_, [Entity(who), args @ ..]) => Input::Order(*who, order(verb, args)?),
            _ => return None,
        })
    }
}

fn order(verb: &str, args: &[Value]) -> Option<Order> {
    use Value::{Entity, List, Number, Point as At, Text};
    Some(match (verb, args) {
        ("go_to", [At(to)]) => Order::GoTo(*to),
        ("head", [Number(heading)]) => Order::Head(*heading),
        ("stop", []) => Order::Stop,
        ("take", [Entity(item)]) => Order::Take(*item),
        ("put_down", [Entity(item)]) => Order::PutDown(*item),
        ("give", [Entity(item), Entity(to)]) => Order::Give(*item, *to),
        ("attack", [Entity(target)]) => Order::Attack(*target),
        ("say", [Text(words), to]) => Order::Say(words.clone(), id(to)),
        ("ask", [Entity(whom), Text(topic)]) => Order::Ask(*whom, topic.clone()),
        ("command", [Text(name), List(aims)]) => {
            Order::Command(name.clone(), aims.iter().map(aim).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

fn id(value: &Value) -> Option<EntityId> {
    if let Value::Entity(id) = value { Some(*id) } else { None }
}

fn aim(value: &Value) -> Option<Point> {
    if let Value::Point(at) = value { Some(*at) } else { None }
}
