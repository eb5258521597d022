//! Makes a problem's inputs, and decides whether an input is valid.
//!
//! An `InputRecipe` says how an input is made, and `InputRules` check it. `InputMaker` uses the two for inputs that are
//! kept in memory, and `CaseMaker` for the files of generated cases.

pub mod advice;
mod fault;
mod generated;
mod hand_written;
pub mod inferred;
mod input_maker;
mod recipe;
mod rules;
mod specs;
mod staging;
pub mod validate;

pub use fault::{CaseFault, InputError};
pub use generated::CaseMaker;
pub use hand_written::note_on_invalid_cases;
pub use input_maker::{InputMaker, all_refused};
pub use rules::{InputRules, ask_validator};
pub use specs::{Specs, load_spec, pins_for_one_test};
pub use staging::{fresh_path, stage};
