//! Doing less than everything: `--cached` and `--shard`.

mod cached;
#[cfg(unix)]
mod hidden_inputs;
#[cfg(unix)]
mod histories;
mod shards;
