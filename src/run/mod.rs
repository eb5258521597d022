//! Takes one case from start to verdict, and many through a pool. Prints nothing and remembers nothing.

mod answers;
mod batch;
mod built_solution;
mod case;
mod case_run;
mod checkers;
mod dialogue;
pub mod excerpts;
mod fault;
mod feedback;
mod file_trial;
mod function;
mod helper;
mod input_pipe;
mod interactive;
mod nonsense;
mod observing;
mod opened_files;
mod own_code;
mod pool;
pub mod protocol;
mod queue;
mod scheduler;
mod second_run;
mod shared_process;
pub mod show;
#[cfg(test)]
mod tests;
mod transcript;
mod tree;
mod warm;

pub use built_solution::{BuiltSolution, limits};
pub use case_run::shown;
pub use helper::{HELPER_STACK, Helper, HelperTrial};
pub use nonsense::nonsense_if_asked;
pub use opened_files::OpenedFiles;
pub use own_code::OwnCode;
pub use pool::{Pool, Worker};
pub use queue::Sharing;
pub use scheduler::Refusal;
