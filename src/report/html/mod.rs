//! Pages that are one file each and load nothing from outside.

mod page;

pub use page::Page;
