//! From files to a plan. A loader for each layout finds problems, and `select` chooses among them.

mod accepted;
mod assemble;
mod cases;
mod class;
mod file_kinds;
mod function_form;
mod given;
mod inventory;
mod load;
pub mod lock;
mod loose;
pub mod package;
mod project;
mod schemes;
mod select;
mod selection;
mod stand_in;
pub mod tools;
pub mod walk;
mod workspace;

pub use accepted::free_accepted_path;
pub use cases::{Paired, find_cases};
pub use file_kinds::is_main;
pub use function_form::function_form;
pub use load::{load, load_one, load_packages, require_one_problem};
pub use project::{find_root, find_workspace, project_at};
pub use schemes::{FileRole, expected_path_for, free_expected_path_for, role_of_name};
pub use selection::Selection;
pub use workspace::{CaseFolders, Layout, Listing, load_problem};
