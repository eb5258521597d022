//! All that differs by language. Knows nothing of cases or processes.
//!
//! Each language fills in a `Definition` under `built_in/`. The other files hold what they share.

mod built_in;
mod bundle;
pub mod compile_errors;
pub mod crash;
mod declarations;
mod definition;
mod environment;
mod file_index;
mod function;
mod jsdoc;
mod linker;
mod list;
mod local_crates;
mod memory;
mod mentions;
mod outline;
pub mod package;
mod refused_lines;
mod search;
mod searched_paths;
mod siblings;
mod source;
mod steps;
mod submitted;
mod text;
mod tokens;
pub mod trace;
mod uses;
mod warm;

pub use built_in::{NEWEST_EDITION, crate_names, function_languages, main_class, of_all};
pub use bundle::{Bundle, Libraries};
pub use definition::Standard;
pub use environment::variables_read;
pub use file_index::FileIndex;
pub use function::{Callee, Function};
pub use linker::{link_flags, takes_gcc_options};
pub use list::Languages;
pub use memory::MemoryPlan;
pub use outline::Outline;
pub use outline::line::{ignores_result, reads_input};
pub use refused_lines::RefusedLines;
pub use search::SearchPath;
pub use searched_paths::{named_paths, searched_paths};
pub use siblings::{Sibling, SiblingUse};
pub use source::{Language, Source};
pub use steps::{
    CommandLine, Compile, Original, Precompile, PrecompileRequest, ProjectInfo, Run, RustConfig,
    SCRIPT_SNAPSHOT, Staged, short_path,
};
pub use submitted::submitted_part;
pub use text::{may_be_quoted_from, text_of};
pub use uses::{Used, used_files};
pub use warm::{CompilerCall, Fitness, Host, HostCompiler};

/// A driver's exit code when the fault is not in the solution's logic.
pub const DRIVER_FAULT_EXIT: i32 = 86;
/// Its exit code when the result is wrong whatever was expected, as a list with a cycle is.
pub const DRIVER_REJECTION_EXIT: i32 = 87;
/// Opens the last line of stderr, which then names the fault.
pub const DRIVER_FAULT_PREFIX: &str = "judge driver: ";
