//! A problem's page to its examples, settings and statement. Fetches nothing, and reads no file.
//!
//! HTML, Markdown and a browser's copy all become one [`Document`]. Everything else reads that.

mod abridged;
mod answers;
mod calls;
mod document;
mod examples;
mod headings;
mod html;
mod limits;
mod notation;
mod page;
mod phrases;
mod remarks;
mod samples;
mod settings;
mod site;
pub mod table;
#[cfg(test)]
mod tests;
mod values;

pub use answers::sentence_on_many_answers;
pub use document::Document;
pub use examples::Example;
pub use headings::Role;
pub use page::{LARGEST_PAGE, Page, read};
pub use values::{named_arguments, without_names};
