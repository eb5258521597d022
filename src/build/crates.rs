//! The crates of `[rust.dependencies]`. Cargo builds them once; each solution is then one call of `rustc`.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use process::{Launcher, Program};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::editor::manifest;
use super::request::Failure;
use super::tool::{run_tool, stamp};
use super::toolchain::Toolchain;
use crate::model::Project;
use crate::support::files::{explain, write_if_changed};
use crate::support::paths;

const CARGO_TIME: Duration = Duration::from_secs(20 * 60);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Crates {
    /// Of the manifest, the lock file and the compiler.
    key: String,
    /// For `rustc`.
    pub arguments: Vec<String>,
    /// Each library that a solution may name, with its size and time of change.
    pub stamps: Vec<(PathBuf, String)>,
}

impl Crates {
    pub fn build(launcher: &mut Launcher, project: &Project, toolchain: &Toolchain) -> Result<Self, Failure> {
        let dependencies = &project.config.rust.dependencies;
        if dependencies.is_empty() {
            return Ok(Self::default());
        }
        let folder = project.state.join("crates");
        let unwritable = |error| {
            Failure::Judge(format!("{}: cannot be written: {}", project.label(&folder), explain(&error)))
        };
        let write = |path: &Path, content: &[u8]| write_if_changed(path, content).map_err(unwritable);
        write(&folder.join("src/lib.rs"), b"")?;
        let turn = File::create(folder.join("lock")).map_err(unwritable)?;
        let _ = turn.lock();

        let cargo_lock = &project.config.rust.cargo_lock;
        let pins = cargo_lock.clone().unwrap_or_else(|| project.root.join("judge.lock"));
        let (manifest, record) = (manifest(project, &[]), folder.join("built.json"));
        let key = || {
            let pinned = fs::read_to_string(&pins).ok();
            blake3::hash(format!("{:?}", (&manifest, pinned, &toolchain.identity)).as_bytes()).to_string()
        };
        // Only Cargo knows whether a crate in a folder has changed.
        let local = dependencies.values().any(|dependency| dependency.get("path").is_some());
        let earlier = fs::read(&record).ok().and_then(|text| serde_json::from_slice::<Self>(&text).ok());
        let current = |crates: &Self| {
            crates.key == key() && crates.stamps.iter().all(|(file, old)| stamp(file) == *old)
        };
        if let Some(crates) = earlier.filter(|crates| !local && current(crates)) {
            return Ok(crates);
        }

        write(&folder.join("Cargo.toml"), manifest.as_bytes())?;
        let lock_file = folder.join("Cargo.lock");
        match fs::read(&pins) {
            Ok(pinned) => write(&lock_file, &pinned)?,
            // A package without a lock file keeps the versions that it got first.
            Err(_) if cargo_lock.is_some() => {}
            Err(_) => drop(fs::remove_file(&lock_file)),
        }
        let target = folder.join("target");
        let build = ["build", "--release", "--message-format=json-render-diagnostics", "--target-dir"]
            .map(OsString::from);
        let artifacts = cargo(launcher, &folder, build.into_iter().chain([target.into()]))?;
        let graph = cargo(launcher, &folder, ["metadata", "--format-version=1"].map(OsString::from))?;
        if cargo_lock.is_none() {
            write(&pins, &fs::read(&lock_file).map_err(unwritable)?)?;
        }
        let crates =
            Self { key: key(), ..Self::from_messages(&artifacts, graph.first().unwrap_or(&Value::Null)) };
        write(&record, &serde_json::to_vec(&crates).unwrap_or_default())?;
        Ok(crates)
    }

    fn from_messages(messages: &[Value], metadata: &Value) -> Self {
        let mut crates = Self::default();
        let graph = &metadata["resolve"];
        let ours = items(&graph["nodes"]).find(|node| node["id"] == graph["root"]);
        for dependency in ours.into_iter().flat_map(|node| items(&node["deps"])) {
            let built = messages
                .iter()
                .filter(|message| message["package_id"] == dependency["pkg"] && library(message).is_some());
            // A crate that a build script also uses is built twice, and only once optimised.
            let chosen = built.max_by_key(|message| message["profile"]["opt_level"] == "3").and_then(library);
            if let (Some(name), Some(file)) = (dependency["name"].as_str(), chosen) {
                crates.arguments.push(format!("--extern={name}={file}"));
                crates.stamps.push((file.into(), stamp(file.as_ref())));
            }
        }
        let folders = messages.iter().filter_map(library).map(|file| paths::parent(file.as_ref()).display());
        let native =
            messages.iter().flat_map(|message| items(&message["linked_paths"])).filter_map(Value::as_str);
        crates.arguments.extend(folders.map(|folder| format!("-Ldependency={folder}")));
        crates.arguments.extend(native.map(|folder| format!("-L{folder}")));
        crates.arguments.sort();
        crates.arguments.dedup();
        crates
    }
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// The file to link, if the message is about a library or a procedural macro.
fn library(message: &Value) -> Option<&str> {
    let is_macro = items(&message["target"]["kind"]).any(|kind| kind == "proc-macro");
    let ending = if is_macro { std::env::consts::DLL_SUFFIX } else { ".rlib" };
    items(&message["filenames"]).filter_map(Value::as_str).find(|file| file.ends_with(ending))
}

/// Runs Cargo and returns the JSON values that it printed.
fn cargo(
    launcher: &mut Launcher,
    folder: &Path,
    arguments: impl IntoIterator<Item = OsString>,
) -> Result<Vec<Value>, Failure> {
    let cargo = paths::find_program(folder, "cargo").ok_or_else(|| {
        Failure::Judge(
            "[rust.dependencies] needs `cargo`, which is not on PATH; install it with rustup".into(),
        )
    })?;
    let words =
        [cargo.into(), "--quiet".into(), "--color=never".into()].into_iter().chain(arguments).collect();
    let (execution, stdout) = run_tool(launcher, &Program::new(words), folder, CARGO_TIME)?;
    if !execution.succeeded() {
        let complaint = execution.stderr.text();
        return Err(Failure::Judge(format!(
            "Cargo cannot build the crates; fix [rust.dependencies] in judge.toml, or the Cargo.toml above the source\n{complaint}"
        )));
    }
    Ok(stdout.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}
