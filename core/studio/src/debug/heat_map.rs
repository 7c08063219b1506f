//! An expression of a place, worked out across the map.

use glassmind::eval::{Glance, Reader, Scope};
use glassmind::world::{Cause, Limit};
use glassmind_lang::base::words::number;
use glassmind_lang::base::{EntityId, Point};
use glassmind_lang::map::{Area, Cell};
use glassmind_lang::program::{Expr, Value};

/// With more cells than this, or more work, a tile stands for a square of cells.
const MOST_TILES: usize = 4096;
const MOST_STEPS: u32 = 500_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeatMap {
    /// Of a tile, in cells.
    pub side: i32,
    /// The middle of each tile that has a value. True is 1 and false is 0.
    pub tiles: Vec<(Point, f64)>,
    /// Whether the values are true and false.
    pub is_condition: bool,
    /// Why the first tile that has no value has none, unless it gave `none` or made use of it.
    pub error: Option<String>,
}

impl HeatMap {
    pub(super) fn of(reader: Reader, expr: &Expr, me: Option<EntityId>, area: Area) -> Self {
        let area = area.within(reader.state.grid.area());
        let (width, height) = (area.width(), area.height());
        let mut side = 1;
        while width.div_ceil(side) * height.div_ceil(side) > MOST_TILES {
            side *= 2;
        }
        loop {
            match Self::sample(reader, expr, me, area, side as i32) {
                Err(_) if side < width.max(height) => side *= 2,
                Err(error) => return Self { error: Some(error), ..Self::default() },
                Ok(map) => return map,
            }
        }
    }

    /// Fails if the steps run out. Tiles are counted from the map's corner, so that panning does
    /// not shift them, and each is read at its middle, or else at its first open cell.
    fn sample(
        reader: Reader,
        expr: &Expr,
        me: Option<EntityId>,
        area: Area,
        side: i32,
    ) -> Result<Self, String> {
        let (glance, mut map) = (Glance::new(reader, MOST_STEPS), Self { side, ..Self::default() });
        let tile_of = |cell: Cell| Cell::new(cell.x / side, cell.y / side);
        for tile in (Area { min: tile_of(area.min), max: tile_of(area.max) }).cells() {
            let min = Cell::new(tile.x * side, tile.y * side);
            let square = Area { min, max: min.step(side - 1, side - 1) };
            let Some(cell) = open_cell(reader, square) else { continue };
            let scope = Scope { me, locals: &[cell.centre().into()], frame: None };
            match glance.eval(expr, &scope) {
                Ok(Value::Number(number)) => map.tiles.push((square.centre(), number)),
                Ok(Value::Bool(holds)) => {
                    map.tiles.push((square.centre(), u8::from(holds).into()));
                    map.is_condition = true;
                }
                Ok(Value::None) => {}
                Err(fault) if fault.cause == Cause::Over(Limit::Drawing) => {
                    return Err(fault.to_string());
                }
                _ if map.error.is_some() => {}
                Err(fault) if fault.is_about_none() => {}
                Err(fault) => map.error = Some(format!("at {}, {fault}", cell.centre())),
                Ok(other) => {
                    map.error = Some(format!("{} cannot be drawn", other.type_name()));
                }
            }
        }
        Ok(map)
    }

    /// One of its values, as it would be typed.
    pub fn tell(&self, value: f64) -> String {
        if self.is_condition { (value > 0.0).to_string() } else { number(value) }
    }

    /// The lowest value and the highest.
    pub fn range(&self) -> (f64, f64) {
        let widen = |(low, high): (f64, f64), it: &(Point, f64)| (low.min(it.1), high.max(it.1));
        if self.is_condition {
            (0.0, 1.0)
        } else {
            self.tiles.iter().fold((f64::MAX, f64::MIN), widen)
        }
    }
}

fn open_cell(reader: Reader, square: Area) -> Option<Cell> {
    let mut cells = std::iter::once(Cell::of(square.centre())).chain(square.cells());
    cells.find(|&cell| reader.state.grid.is_walkable(cell))
}
