//! How far a battle may go. Each is a count, never wall time, so that a battle stops at the same place everywhere.

/// Script steps in one chain: a phase of a turn, a move of the clock, a turn check or a host call.
pub const CHAIN_STEPS: u64 = 1_000_000;
/// Further steps in a chain for each unit: an aura's work grows with the battle.
pub const CHAIN_STEPS_A_UNIT: u64 = 25_000;
/// The most of those that can be taken by scripts that use verbs or dice, whose events fill memory.
pub const CHAIN_VERB_STEPS: u64 = 2_000_000;
/// Steps after which an advance returns to the host, at the end of that chain.
pub const ADVANCE_STEPS: u64 = 3_000_000;

/// Handlers running inside one another.
pub const HANDLER_DEPTH: usize = 32;
/// Handlers that led to one another, through queued reactions too.
pub const CHAIN_LENGTH: usize = 128;
/// Units that have ever been in one battle.
pub const UNITS: usize = 1_000;
/// Teams in one battle.
pub const TEAMS: usize = 64;
/// Battles in one sequence.
pub const BATTLES: usize = 1_000;
/// The size of one unit's value for a measure.
pub const MEASURE: f64 = 1e9;
/// Effect instances in one battle at once.
pub const INSTANCES: usize = 20_000;
/// Effect instances on one holder.
pub const HELD: usize = 500;
/// Conditions on one instance; past it the oldest that can be cured gives way.
pub const CONDITIONS: usize = 64;
/// Nesting of lists and maps in a value that a script hands over.
pub const VALUE_DEPTH: usize = 8;
/// Items in one param, input or state key, nested ones included. Each 16 bytes of text count as another.
pub const VALUE_ITEMS: usize = 5_000;
/// Items in all the params, inputs and state of one battle. Scripts are refused from 20,000 below it.
pub const KEPT_ITEMS: usize = 520_000;
/// Pools that each unit has, `hp` and `ctr` included.
pub const POOLS: usize = 16;
/// Pools that each team has.
pub const TEAM_POOLS: usize = 240;
/// Actions in one turn, free ones included.
pub const ACTIONS: u16 = 100;
/// Questions in one phase of a turn; the AI answers any more.
pub const QUESTIONS: usize = 250;
/// Dice in one throw.
pub const DICE: i64 = 1_000;
/// Stats, elements, slots, inputs or measures in a pack.
pub const NAMES: usize = 1_000;
/// Hits of one skill on each target, times its steps.
pub const HITS: u16 = 250;
/// Ticks with no turn and no word from the host, after which a battle is a stalemate.
pub const IDLE_TICKS: i64 = 10_000;
/// Faults that a battle keeps; the log has them all.
pub const FAULTS: usize = 100;
/// Unread events at which an advance returns to the host.
pub const UNREAD_EVENTS: usize = 100_000;
/// Bytes in a save or a replay.
pub const SAVE_BYTES: usize = 256 << 20;

/// What one decision of the searching AI takes from an advance's allowance.
pub const SEARCH_STEPS: u64 = ADVANCE_STEPS / 32;
/// Steps in all the trials of one decision. Past it, the unit's written rules decide.
pub const IMAGINED_STEPS: u64 = 30_000_000;
