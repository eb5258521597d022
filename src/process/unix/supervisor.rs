//! The supervisor's life: start a program, watch it, reply, and again until the judge is gone.

use std::fs::File;
use std::io;
use std::os::fd::{FromRawFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::time::Instant;

use rustix::process::Resource;

use super::calls::{set_limit, wait_for};
use super::kernel::{self, Tree};
use super::spawn::Spawner;
use super::watch::StartedRun;
use super::wire::{Received, Reply, Request};
use super::{signals, watch};
use crate::files::remove_tree;

/// The first argument of a supervisor.
pub const SUPERVISOR_FLAG: &str = "--internal-supervisor";

/// Never returns in a process that was started as a supervisor. To be called first in `main`.
pub fn serve_if_supervisor() {
    let mut args = std::env::args_os().skip(1);
    let Some(scratch) = args.next().filter(|word| word == SUPERVISOR_FLAG).and_then(|_| args.next()) else {
        return signals::prepare_judge();
    };
    // SAFETY: the judge gave its socket as stdin, and nothing else in this process reads stdin.
    let socket = unsafe { UnixStream::from_raw_fd(0) };
    // Without a socket this is no supervisor, and the path is not its to remove.
    if socket.local_addr().is_err() {
        std::process::exit(2);
    }
    if prepare().is_ok() && fork_and_serve(socket) {
        let _ = remove_tree(scratch.as_ref());
    }
    std::process::exit(0);
}

/// Serves from a fork, which holds none of the pages that loading this program touched. That takes the floor
/// under every program's peak memory down to about 1 MiB. The first process only waits, and ends whatever is
/// left should the second be killed. Returns whether the judge has left, and so needs its scratch folder no more.
fn fork_and_serve(socket: UnixStream) -> bool {
    kernel::fault_in_small_pieces();
    kernel::adopt_orphans();
    // SAFETY: this process has one thread.
    let server = unsafe { libc::fork() };
    if server > 0 {
        drop(socket);
        let exited = wait_for(server);
        watch::end_orphans();
        return exited;
    }
    kernel::adopt_orphans();
    let _ = serve(&socket);
    if server == 0 {
        // SAFETY: ends the copy without running what belongs to the first process.
        unsafe { libc::_exit(0) }
    }
    true
}

fn serve(socket: &UnixStream) -> io::Result<()> {
    let mut spawner = Spawner::new();
    let mut tree = Tree::new();
    loop {
        let Received { request, fds, cancelled } = Request::receive(socket)?;
        let started = Instant::now();
        let reply = match spawner.spawn(&request, fds) {
            Ok((main, gate)) => {
                watch::follow(StartedRun { main, gate, started, cancelled }, &request, socket, &mut tree)
            }
            Err(error) => Reply { errno: error.raw_os_error().unwrap_or(libc::EINVAL), ..Reply::default() },
        };
        reply.send(socket)?;
    }
}

fn prepare() -> io::Result<()> {
    for signal in [
        libc::SIGINT,
        libc::SIGTERM,
        libc::SIGHUP,
        libc::SIGQUIT,
        libc::SIGPIPE,
        libc::SIGXFSZ,
        libc::SIGCHLD,
    ] {
        signals::survive(signal);
    }
    // Let through only while waiting, so that no exit falls between looking and sleeping.
    signals::block_only(&[libc::SIGCHLD]);
    set_limit(Resource::Core, 0);
    // The shell's soft limits are not the problem's.
    for resource in [Resource::As, Resource::Data, Resource::Cpu] {
        set_limit(resource, u64::MAX);
    }
    // SAFETY: no descriptor above 2 is in use here. Those that the judge's caller left open must not reach
    // programs.
    unsafe { kernel::close_inherited() };
    // Linux keeps 15 bytes of a name.
    kernel::name_process(c"judge-supervise");
    // Descriptors 3 and 4 stay taken, so that none that arrives is in the way when a program gets those.
    for _ in 0..2 {
        let _ = File::open("/dev/null")?.into_raw_fd();
    }
    Ok(())
}
