//! Doing less than everything: `--cached` and `--shard`.

#[path = "../support/mod.rs"]
mod support;

mod cached;
mod shards;
