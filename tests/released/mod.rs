//! What users stored with the first release (commit 3e0ed02) keeps working.
//!
//! That release wrote `judge.lock` and the JSON files here, in the workspace of `files.toml`. Together they hold
//! every field of its schema. Never make them again.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Workspace, have};

const WHOLE_REPORTS: [&str; 4] = ["run.json", "cached.json", "stopped.json", "verify.json"];
const SHARDS: [&str; 2] = ["shard-1.json", "shard-2.json"];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn stored(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path(name)).unwrap()).unwrap()
}

fn merged(names: &[&str]) -> Value {
    let folder = Workspace::bare();
    for name in names {
        folder.file(name, fs::read(path(name)).unwrap());
    }
    let outcome = folder.report(&[&["merge"], names].concat());
    assert_eq!(outcome.json()["exit_code"], outcome.code.unwrap());
    outcome.json()
}

/// Fields may be added, but none may go or change.
fn assert_kept(old: &Value, new: &Value, place: &str, ignored: &[&str]) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in old.iter().filter(|(key, _)| !ignored.contains(&key.as_str())) {
                let place = format!("{place}.{key}");
                assert_kept(
                    value,
                    new.get(key).unwrap_or_else(|| panic!("{place} is lost")),
                    &place,
                    ignored,
                );
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_kept(old, new, &format!("{place}[{index}]"), ignored);
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn a_stored_report_opens_whole() {
    for name in WHOLE_REPORTS {
        assert_kept(&stored(name), &merged(&[name]), name, &[]);
    }
}

#[test]
fn stored_shards_merge_as_they_did() {
    assert_kept(&stored("merged.json"), &merged(&SHARDS), "merged.json", &[]);
}

#[test]
fn a_stored_workspace_is_judged_as_it_was_and_keeps_its_pins() {
    if cfg!(windows) || !have("sh") {
        return;
    }
    let workspace = Workspace::bare();
    let files: BTreeMap<String, String> = toml::from_str(include_str!("files.toml")).unwrap();
    for (name, content) in files {
        workspace.file(&name, content);
    }
    let pins = include_str!("judge.lock");
    workspace.file("judge.lock", pins);
    let measured_or_worded =
        ["elapsed_ms", "cpu_ms", "wall_ms", "memory_kib", "message", "detail", "errors", "notes"];
    for (name, args) in
        [("run.json", &["run"][..]), ("verify.json", &["verify", "legacy", "modern", "polygon"])]
    {
        assert_kept(&stored(name), &workspace.report(args).json(), name, &measured_or_worded);
    }
    assert_eq!(workspace.read("judge.lock"), pins);
}
