//! A Rhai engine that reaches nothing outside the script, with every limit set.

use rhai::{
    Engine, OptimizationLevel,
    module_resolvers::DummyModuleResolver,
    packages::{
        ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicStringPackage, LogicPackage,
        MoreStringPackage, Package,
    },
};

/// Steps in one run of one hook or formula.
pub const MAX_OPERATIONS: u64 = 50_000;
/// Items in an array or map, nested ones included.
pub const MAX_ITEMS: usize = 1_000;
/// Bytes of text in one value.
pub const MAX_TEXT: usize = 4_000;
pub const MAX_FORMULA_BYTES: usize = 16_000;
pub const MAX_CALL_DEPTH: usize = 12;
const MAX_EXPRESSION_DEPTH: usize = 64;
const MAX_VARIABLES: usize = 256;
const MAX_FUNCTIONS: usize = 512;

/// Keywords that load code, build functions at run time, print, or swallow a fault.
const DISABLED: [&str; 9] = ["eval", "import", "export", "curry", "Fn", "call", "try", "print", "debug"];

thread_local! {
    /// Reads scripts and formulas at load. Building an engine takes longer than checking a pack's worth of them.
    pub static PARSER: Engine = engine();
}

/// Whether the language keeps this word for itself.
pub fn is_keyword(word: &str) -> bool {
    PARSER.with(|parser| !matches!(parser.lex(&[word]).0.next(), Some((rhai::Token::Identifier(_), _))))
}

/// The language that scripts are written in, without the battle's own words.
pub fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    // Leaving out the core and maths packages leaves out `sleep` and the platform's own `sin` and `exp`.
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicMapPackage::new().register_into_engine(&mut engine);
    super::operators::register(&mut engine);
    super::ranges::register(&mut engine);
    super::lists::register(&mut engine);
    super::intrinsics::register(&mut engine);
    super::meter::install(&mut engine);
    for symbol in DISABLED {
        engine.disable_symbol(symbol);
    }
    engine
        .set_module_resolver(DummyModuleResolver)
        // The optimiser would fold `7 / 2` by Rhai's rule, and hide dead branches from the checker.
        .set_optimization_level(OptimizationLevel::None)
        .set_fast_operators(false)
        .set_fail_on_invalid_map_property(true)
        .set_max_operations(MAX_OPERATIONS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_EXPRESSION_DEPTH, MAX_EXPRESSION_DEPTH)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(MAX_FUNCTIONS)
        .set_max_modules(0)
        .set_max_string_size(MAX_TEXT)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS);
    engine
}
