//! Doing less than everything: `--cached` and `--shard`.

mod cached;
mod shards;
