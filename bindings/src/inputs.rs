//! The calls that change a world.

use glassmind::{EntityId, Input, InputError, Point as At, RequestId, World};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::values::{Point, Terrain, Value, converted};
use crate::{Core, Thrown, refusal};

#[derive(Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Order<Who> {
    GoTo {
        to: Point,
    },
    Head {
        heading: f64,
    },
    Stop,
    Take {
        item: Who,
    },
    PutDown {
        item: Who,
    },
    Give {
        item: Who,
        to: Who,
    },
    Attack {
        target: Who,
    },
    Say {
        words: String,
        #[tsify(optional)]
        to: Option<Who>,
    },
    Ask {
        whom: Who,
        topic: String,
    },
    Command {
        name: String,
        #[serde(default)]
        #[tsify(type = "readonly Point[]")]
        at: Vec<Point>,
    },
}

#[derive(Deserialize, Tsify)]
pub struct OrderByIds(Order<u32>);

impl From<OrderByIds> for glassmind::Order {
    fn from(order: OrderByIds) -> Self {
        match order.0 {
            Order::GoTo { to } => Self::GoTo(to.into()),
            Order::Head { heading } => Self::Head(heading),
            Order::Stop => Self::Stop,
            Order::Take { item } => Self::Take(item.into()),
            Order::PutDown { item } => Self::PutDown(item.into()),
            Order::Give { item, to } => Self::Give(item.into(), to.into()),
            Order::Attack { target } => Self::Attack(target.into()),
            Order::Say { words, to } => Self::Say(words, to.map(EntityId::from)),
            Order::Ask { whom, topic } => Self::Ask(whom.into(), topic),
            Order::Command { name, at } => Self::Command(name, converted(at)),
        }
    }
}

#[wasm_bindgen]
impl Core {
    pub fn skip(&mut self, seconds: f64) -> Result<(), Thrown> {
        self.apply(Input::Skip(seconds))
    }

    pub fn set(&mut self, of: Option<u32>, name: String, value: Ts<Value>) -> Result<(), Thrown> {
        self.apply(Input::Set(of.map(EntityId::from), name, read(&value)?))
    }

    pub fn spawn(&mut self, kind: &str, x: f64, y: f64, facing: f64) -> Result<u32, Thrown> {
        self.change(|world| world.spawn(kind, At::new(x, y), facing)).map(u32::from)
    }

    pub fn remove(&mut self, id: u32) -> Result<(), Thrown> {
        self.apply(Input::Remove(id.into()))
    }

    pub fn place(&mut self, id: u32, x: f64, y: f64) -> Result<(), Thrown> {
        self.apply(Input::Place(id.into(), At::new(x, y)))
    }

    pub fn order(&mut self, id: u32, order: Ts<OrderByIds>) -> Result<(), Thrown> {
        self.apply(Input::Order(id.into(), read(&order)?))
    }

    pub fn pursue(
        &mut self,
        id: u32,
        goal: String,
        args: Vec<Ts<Value>>,
        priority: f64,
    ) -> Result<(), Thrown> {
        let args = args.iter().map(read).collect::<Result<_, _>>()?;
        self.apply(Input::Pursue { actor: id.into(), goal, args, priority })
    }

    pub fn drop_goal(&mut self, id: u32, goal: String) -> Result<(), Thrown> {
        self.apply(Input::Drop(id.into(), goal))
    }

    pub fn reveal(&mut self, to: u32, target: u32) -> Result<(), Thrown> {
        self.apply(Input::Reveal(to.into(), target.into()))
    }

    pub fn noise(&mut self, what: String, x: f64, y: f64, range: f64) -> Result<(), Thrown> {
        self.apply(Input::Noise(what, At::new(x, y), range))
    }

    pub fn set_terrain(&mut self, x: f64, y: f64, terrain: Ts<Terrain>) -> Result<(), Thrown> {
        self.apply(Input::Terrain(At::new(x, y), read(&terrain)?))
    }

    pub fn edit(&mut self, paths: Vec<String>, texts: Vec<String>) -> Result<(), Thrown> {
        self.apply(Input::EditProject(crate::project(&paths, &texts)))
    }

    pub fn load_memories(&mut self, memories: Option<String>) -> Result<(), Thrown> {
        self.apply(Input::Memories(memories))
    }

    pub fn take_over(&mut self, goal: String) -> Result<(), Thrown> {
        self.apply(Input::TakeOver(goal))
    }

    pub fn finish(&mut self, request: f64, result: Ts<Value>) -> Result<(), Thrown> {
        self.apply(Input::Reply(request_id(request), Ok(read(&result)?)))
    }

    pub fn fail(&mut self, request: f64, why: String) -> Result<(), Thrown> {
        self.apply(Input::Reply(request_id(request), Err(why)))
    }

    pub fn supply(
        &mut self,
        of: Option<u32>,
        name: String,
        value: Ts<Value>,
    ) -> Result<(), Thrown> {
        self.apply(Input::Supply(of.map(EntityId::from), name, read(&value)?))
    }

    pub fn stand_in(&mut self, name: String) -> Result<(), Thrown> {
        self.apply(Input::StandIn(name))
    }

    pub fn drive(&mut self, id: u32, by_game: bool) -> Result<(), Thrown> {
        self.apply(Input::Drive(id.into(), by_game))
    }

    pub fn move_body(
        &mut self,
        id: u32,
        x: f64,
        y: f64,
        heading: Option<f64>,
    ) -> Result<(), Thrown> {
        self.apply(Input::Move(id.into(), At::new(x, y), heading))
    }

    /// `headings` may be empty.
    pub fn move_all(&mut self, ids: &[u32], xy: &[f64], headings: &[f64]) -> Result<(), Thrown> {
        let moves: Vec<_> = (ids.iter().zip(xy.as_chunks().0).enumerate())
            .map(|(index, (&id, &[x, y]))| (id.into(), At::new(x, y), headings.get(index).copied()))
            .collect();
        self.change(|world| world.move_all(&moves))
    }
}

impl Core {
    fn apply(&mut self, input: Input) -> Result<(), Thrown> {
        self.change(|world| world.apply(&input))
    }

    fn change<T>(
        &mut self,
        change: impl FnOnce(&mut World) -> Result<T, InputError>,
    ) -> Result<T, Thrown> {
        self.earlier_events = self.world.events().len();
        change(&mut self.world).map_err(refusal)
    }
}

pub fn request_id(number: f64) -> RequestId {
    (number as u64).into()
}

fn read<Given, Wanted>(given: &Ts<Given>) -> Result<Wanted, Thrown>
where
    Given: Tsify<JsType: Clone> + DeserializeOwned + Into<Wanted>,
{
    given.to_rust().map(Given::into).map_err(|error| error.to_string().into())
}
