//! Every limit on a scenario, in one place. `docs/limits.md` lists them for users.

/// One file, and all the files of a scenario together.
pub const FILE_BYTES: usize = 8 << 20;
pub const FILES: usize = 200;
/// Includes that lead from the opened file to another.
pub const INCLUDE_DEPTH: usize = 32;
/// A zip, and the scenario's files in it once they are unpacked. They may be in UTF-16.
pub const ZIP_BYTES: usize = 2 * FILE_BYTES;
/// A save, or a recording.
pub const SAVE_BYTES: usize = 512 << 20;
/// The log that a recorder holds, and how far it may be asked to reach back: an hour.
pub const RECORDING_BYTES: usize = 64 << 20;
pub const RECORDING_TICKS: u64 = 3600 * super::time::TICKS_PER_SECOND;
/// The characters of a link, and its bytes once inflated.
pub const LINK_LENGTH: usize = 1_000_000;
pub const LINK_BYTES: usize = 32 << 20;
pub const NAME_LENGTH: usize = 200;
pub const MAP_SIDE: usize = 2048;
pub const ENTITIES: usize = 100_000;
/// Blocks, brackets and chained operators in the text; also a kind's ancestors.
pub const NESTING: usize = 100;
/// Diagnostics reported for one text.
pub const DIAGNOSTICS: usize = 100;

/// A map to import; also all the files that it refers to, together.
pub const MAP_BYTES: usize = 64 << 20;
pub const MAP_FILES: usize = 1000;
pub const MAP_LAYERS: usize = 1000;
/// XML elements or JSON objects in one file, and corners in all of a map's shapes.
pub const MAP_PARTS: usize = 2_000_000;
/// Cells in all layers, once they are unpacked.
pub const LAYER_CELLS: usize = 64_000_000;
/// Different tiles on one layer.
pub const LAYER_TILES: usize = 100_000;

/// Items in a list, counting those of the lists in it.
pub const LIST_ITEMS: usize = 100_000;
pub const LIST_DEPTH: usize = 16;
pub const TEXT_BYTES: usize = 100_000;

pub const STACKS: usize = 1000;
/// Goals in one stack.
pub const STACK_DEPTH: usize = 64;
/// Functions, commands and conditions that call one another.
pub const CALL_DEPTH: u32 = 24;
/// Expressions under way inside one another, through all such calls. It keeps the machine's own
/// stack within the 1 MB that a browser gives.
pub const EXPRESSION_DEPTH: u32 = 400;
/// Speech and noises made in one tick, and how often they are heard in all.
pub const SOUNDS: usize = 10_000;
pub const HEARINGS: usize = 500_000;
/// Bodies that all viewers together may check in one tick, and how many of those they may see.
pub const SIGHT_CHECKS: usize = 20_000_000;
pub const SIGHTINGS: usize = 2_000_000;
/// How far a belief spreads from where its quarry was last sensed, in cells along each axis.
pub const SEARCH_REACH: i32 = 96;
/// Beliefs that one actor keeps before it is asked, besides those about players.
pub const BELIEFS: usize = 4;
/// How far the clock may be skipped: 25 years.
pub const CLOCK_SECONDS: f64 = 25.0 * 365.0 * super::time::DAY;

/// Work that a stack or handler may do before time must pass.
pub const STEPS_PER_TURN: u32 = 200_000;
/// Work for one `colour` or `show` line, each time that it is drawn.
pub const STEPS_PER_LOOK: u32 = 5000;
/// Once a phase of a tick has done this much work, costly turns wait for a later tick.
pub const LOAD_PER_PHASE: u64 = 10_000_000;
/// A turn that does no more than this never makes others wait.
pub const LIGHT_TURN: u32 = 1000;
/// What a cell that a route's search visits adds to the load.
pub const LOAD_PER_CELL: u64 = 8;
/// Events that may wait for their handlers. Any more are handled at once.
pub const WAITING_EVENTS: usize = 100_000;
/// The last resort, for work that cannot wait: past either of these, a phase's turns must be light.
pub const RUNAWAYS_PER_PHASE: u32 = 100;
pub const STEPS_PER_PHASE: u64 = 200_000_000;
/// What one route search counts for, with one more step for each so many cells that it visits.
pub const STEPS_PER_ROUTE: u32 = 50;
pub const CELLS_PER_STEP: usize = 64;

/// Effects of one entity's own.
pub const EFFECTS: usize = 64;
/// Conditions and outputs in one effect.
pub const EFFECT_PARTS: usize = 64;
/// Triggered effects that one event may set off.
pub const EFFECT_CHAIN: usize = 1000;

/// Ticks that one test may run with one seed.
pub const TEST_TICKS: u64 = 2_000_000;
/// Ticks that one search for a way may simulate, and all the searches of a test with one seed.
pub const SEARCH_TICKS: u64 = 1_000_000_000;
/// About how much the worlds that a search keeps may take.
pub const SEARCH_BYTES: usize = 192 << 20;
pub const TEST_SEEDS: u64 = 10_000;
/// The largest whole number that a value holds exactly.
pub const LARGEST_SEED: u64 = (1 << 53) - 1;
/// Values of one varied number, or seeds; and the runs that they multiply up to.
pub const EXPERIMENT_VALUES: usize = 10_000;
pub const EXPERIMENT_RUNS: usize = 100_000;
