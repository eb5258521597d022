//! Makes the files of a workspace: problems, cases, expected answers and the file to submit. Prints nothing.

pub mod accept;
pub mod bless;
pub mod cases;
pub mod companion;
mod creation;
pub mod helpers;
pub mod import;
pub mod loose;
pub mod names;
pub mod page;
pub mod problem;
pub mod scaffold;
pub mod settings;
mod templates;

pub use creation::Creation;
pub use templates::{is_untouched, replaced_templates};
