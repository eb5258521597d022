//! Makes the files of generated cases, and checks them against their records.

mod answer;
mod cases;
mod input;
mod made;
mod maker;

pub use cases::make_cases;
pub use maker::{CaseMaker, Fault};
