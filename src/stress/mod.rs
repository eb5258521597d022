pub mod growth;
pub mod shrink;
