//! Compilers that stay started between saves, each in a host. Whatever one cannot answer goes to a new compiler.
//!
//! A thread tends each host. So a newer save can cancel the wait for a compile, and the host still lives on.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use process::{Cancel, Execution, HostProgram, Hosts, Launcher, Program, WarmJob, WarmMiss, WarmRun};

use super::host::{build_host, hosts_are_on, hosts_folder};
use super::recipe::Recipe;
use super::request::Failure;
use super::store::Store;
use super::tool::tool_limits;
use crate::language::CompilerCall;
use crate::support::digest::digest;
use crate::support::files::remove_tree;
use crate::support::locks::lock;

/// How long a cancellation can go unnoticed.
const POLL: Duration = Duration::from_millis(20);
/// A host that is not wanted for this long gives its memory back.
const LONGEST_REST: Duration = Duration::from_secs(3600);
/// Compilers leak a little with each compile.
const MOST_COMPILES: u32 = 500;
/// Each compile that takes its host with it is done twice, so a host is given up after this many in a row.
const MOST_LOSSES: u32 = 3;

/// By the host's command and the toolchain. It is `None` while no compiler is to be kept.
static COMPILERS: Mutex<Option<HashMap<blake3::Hash, Compiler>>> = Mutex::new(None);

/// Dropping it ends the hosts.
pub struct WarmCompilers(());

struct Compiler {
    orders: Sender<Order>,
    thread: JoinHandle<()>,
    stop: Cancel,
}

/// One compile, which is due unless it is cancelled.
struct Order {
    arguments: Vec<u8>,
    time_limit: Duration,
    /// The folder that it builds into. It is removed if nobody takes the answer.
    folder: PathBuf,
    cancel: Cancel,
    answer: Sender<Option<WarmRun>>,
    /// Keeps the folder from being removed as stale while nobody waits for it.
    _store: Option<Arc<Store>>,
}

/// Only a command that builds the same sources again and again gains by this.
pub fn keep_compilers_warm() -> WarmCompilers {
    *lock(&COMPILERS) = hosts_are_on().then(HashMap::new);
    WarmCompilers(())
}

impl Drop for WarmCompilers {
    fn drop(&mut self) {
        let compilers = lock(&COMPILERS).take().unwrap_or_default();
        for Compiler { orders, thread, stop } in compilers.into_values() {
            stop.set();
            drop(orders);
            let _ = thread.join();
        }
    }
}

/// Like `run_tool`, for a command that builds into `folder`. Returns `None` if a new compiler has to do it.
pub fn compile(
    launcher: &mut Launcher,
    recipe: &Recipe,
    command: &Program,
    folder: &Path,
) -> Result<Option<(Execution, String)>, Failure> {
    let Some(answer) = order(launcher, recipe, command, folder, None) else { return Ok(None) };
    while !launcher.cancel().is_set() {
        match answer.recv_timeout(POLL) {
            Ok(Some(run)) => return Ok(Some((run.execution, String::from_utf8_lossy(&run.stdout).into()))),
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(Failure::Cancelled)
}

/// For a build that was reused. Compiles it once more in the background, so that the first save is fast too.
pub fn rehearse(launcher: &mut Launcher, store: Arc<Store>, recipe: &Recipe) -> Option<()> {
    static REHEARSED: Mutex<Vec<String>> = Mutex::new(Vec::new());
    if !is_wanted(recipe) || lock(&REHEARSED).contains(&recipe.toolchain.identity) {
        return None;
    }
    lock(&REHEARSED).push(recipe.toolchain.identity.clone());
    let draft = store.begin(recipe).ok()?;
    recipe.write_files(&draft.folder).ok()?;
    let command = recipe.compile_command(&draft.folder)?;
    order(launcher, recipe, &command, &draft.folder, Some(store)).map(drop)
}

/// The sandbox opens other files to each compile, which a process that lives on cannot follow.
fn is_wanted(recipe: &Recipe) -> bool {
    let language = &recipe.request.source.language;
    let has_host = language.built_in && language.definition.warm_compiler.is_some();
    has_host && recipe.request.sandbox.is_none() && lock(&COMPILERS).is_some()
}

fn order(
    launcher: &mut Launcher,
    recipe: &Recipe,
    command: &Program,
    folder: &Path,
    store: Option<Arc<Store>>,
) -> Option<Receiver<Option<WarmRun>>> {
    let language = &recipe.request.source.language;
    let host = language.definition.warm_compiler.filter(|_| is_wanted(recipe))?;
    let runtime = recipe.toolchain.runtime.as_ref()?;
    let hosts = hosts_folder(recipe.project);
    let host_folder = build_host(host.file, Some(host.compile), language, runtime, &hosts, launcher)?;
    let CompilerCall { host_words, arguments } = (host.split)(&command.words, &host_folder)?;

    let key = digest(&(&host_words, recipe.working_folder(), &recipe.toolchain.identity));
    let mut compilers = lock(&COMPILERS);
    let compiler = compilers.as_mut()?.entry(key).or_insert_with(|| {
        Compiler::start(HostProgram {
            program: Program { words: host_words, ..command.clone() },
            limits: tool_limits(recipe.request.time_limit),
            folder: Some(recipe.working_folder().to_owned()),
        })
    });
    let (answer, receiver) = mpsc::channel();
    let mut order = Order {
        arguments: Vec::new(),
        time_limit: recipe.request.time_limit,
        folder: folder.to_owned(),
        cancel: launcher.cancel().clone(),
        answer,
        _store: store,
    };
    for argument in arguments {
        order.arguments.extend(argument.as_encoded_bytes());
        order.arguments.push(0);
    }
    compiler.orders.send(order).ok()?;
    Some(receiver)
}

impl Compiler {
    fn start(program: HostProgram) -> Self {
        let stop = Cancel::default();
        let (orders, inbox) = mpsc::channel();
        let mut keeper =
            Keeper { hosts: Hosts::new(&stop), program: Arc::new(program), first_compile: None, losses: 0 };
        Self { orders, thread: thread::spawn(move || keeper.serve(&inbox)), stop }
    }
}

/// The thread's side of a `Compiler`.
struct Keeper {
    hosts: Hosts,
    program: Arc<HostProgram>,
    /// The CPU time of the first compile, which is about what a new compiler needs more than a warm one.
    first_compile: Option<Duration>,
    losses: u32,
}

impl Keeper {
    fn serve(&mut self, inbox: &Receiver<Order>) {
        while self.losses < MOST_LOSSES {
            match inbox.recv_timeout(LONGEST_REST) {
                Ok(order) => {
                    let run = if order.cancel.is_set() { None } else { self.compile(&order) };
                    if order.answer.send(run).is_err() {
                        let _ = remove_tree(&order.folder);
                    }
                }
                Err(RecvTimeoutError::Timeout) => self.hosts.end(&self.program),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// Returns `None` unless a new compiler would have done the same, well within the time limit.
    fn compile(&mut self, order: &Order) -> Option<WarmRun> {
        let job = WarmJob {
            args: &[],
            input: &order.arguments,
            is_search: false,
            most_wall: order.time_limit / 2,
            most_host_cpu: order.time_limit / 4,
            most_runs: MOST_COMPILES,
        };
        let mut run = match self.hosts.run(&self.program, &job) {
            Ok(run) => run,
            Err(miss) => {
                self.losses = if miss == WarmMiss::Unfit { MOST_LOSSES } else { self.losses + 1 };
                return None;
            }
        };
        self.losses = 0;
        // What the JVM says of the host is no message of the compiler.
        run.execution.stderr = Default::default();
        let first_compile = *self.first_compile.get_or_insert(run.start_cpu + run.execution.cpu);
        (first_compile + run.execution.cpu <= order.time_limit / 2).then_some(run)
    }
}
