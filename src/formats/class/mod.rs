//! A folder or a zip of submissions, as course sites lay them out. Each gets a row, also one that cannot be judged.

mod entries;
mod files;
mod load;
mod main_file;

pub use load::{Submission, is_class, load};
