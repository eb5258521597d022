//! What the judge and a supervisor say to each other over their socket.
//!
//! The judge sends `START` with a request and the program's descriptors, and perhaps `KILL`. The supervisor sends
//! any number of `BUSY`, then `ENDED` with a reply. Both ends are the same build, so numbers go as they are.

use std::ffi::OsStr;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, send, sendmsg};

use crate::{Access, Limits, Seen, Stop};

pub const START: u8 = b'S';
pub const KILL: u8 = b'K';
pub const BUSY: u8 = b'B';
pub const ENDED: u8 = b'E';

/// The flags of a request.
const OBSERVED: u64 = 1;
const HOST: u64 = 2;

const SPACE_FOR_FDS: usize = rustix::cmsg_space!(ScmRights(8));
/// Descriptors that arrive must reach a program only under the numbers that it is given.
#[cfg(target_os = "linux")]
const RECEIVE: RecvFlags = RecvFlags::CMSG_CLOEXEC;
/// macOS has no flag for that, so its `Starter` sees to it.
#[cfg(target_os = "macos")]
const RECEIVE: RecvFlags = RecvFlags::empty();
const STOPS: [Stop; 4] = [Stop::Cpu, Stop::Wall, Stop::Memory, Stop::Cancelled];

pub struct Request {
    pub limits: Limits,
    /// How many descriptors go to the program, as 0, 1, 2 and so on.
    pub streams: usize,
    /// How many of `strings` are the command's.
    pub words: usize,
    /// For a confined program, how many processes it may start. Its ruleset then follows the streams.
    pub confined: Option<u32>,
    /// The reply is to say which files the program used.
    pub observed: bool,
    pub is_host: bool,
    /// Each ends with NUL: the working folder, the command, then `NAME=value` for the environment.
    pub strings: Vec<u8>,
}

pub struct Received {
    pub request: Request,
    pub fds: Vec<OwnedFd>,
    /// `KILL` came right after the request.
    pub cancelled: bool,
}

#[derive(Default)]
pub struct Reply {
    /// Why the program could not be started, or 0.
    pub errno: i32,
    pub status: i32,
    pub stopped: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    pub starved: bool,
    pub seen: Seen,
}

fn pack(tag: u8, numbers: &[u64]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(512);
    bytes.push(tag);
    numbers.iter().for_each(|number| bytes.extend(number.to_ne_bytes()));
    bytes
}

/// Reads `N` numbers, of which `start` holds what has arrived already.
fn unpack<const N: usize>(start: &mut &[u8], socket: &UnixStream) -> io::Result<[u64; N]> {
    let mut bytes = [[0; 8]; N];
    start.chain(socket).read_exact(bytes.as_flattened_mut())?;
    Ok(bytes.map(u64::from_ne_bytes))
}

fn micros(duration: Duration) -> u64 {
    duration.as_micros() as u64
}

impl Request {
    pub fn send(&self, mut socket: &UnixStream, fds: &[BorrowedFd]) -> io::Result<()> {
        let Limits { cpu, wall, memory, stack, file_size, .. } = self.limits;
        let [streams, words, length] =
            [self.streams, self.words, self.strings.len()].map(|count| count as u64);
        let confined = self.confined.map_or(u64::MAX, u64::from);
        let flags = u64::from(self.observed) * OBSERVED + u64::from(self.is_host) * HOST;
        let numbers =
            [micros(cpu), micros(wall), memory, stack, file_size, streams, words, confined, flags, length];
        let mut bytes = pack(START, &numbers);
        bytes.extend(&self.strings);
        let sent = send_with_fds(socket, &bytes, fds)?;
        socket.write_all(&bytes[sent..])
    }

    /// Waits for the next request.
    pub fn receive(socket: &UnixStream) -> io::Result<Received> {
        let mut buffer = [0; 1024];
        let mut fds = Vec::new();
        let mut arrived = loop {
            let count = receive_with_fds(socket, &mut buffer, &mut fds)?;
            if count == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            // A `KILL` before it was meant for a program that had ended by then.
            if let Some(start) = buffer[..count].iter().position(|&tag| tag == START) {
                break &buffer[start + 1..count];
            }
        };
        let [cpu, wall, memory, stack, file_size, streams, words, confined, flags, length] =
            unpack(&mut arrived, socket)?;
        let mut strings = vec![0; length as usize];
        (&mut arrived).chain(socket).read_exact(&mut strings)?;
        let [cpu, wall] = [cpu, wall].map(Duration::from_micros);
        let limits = Limits { cpu, wall, memory, stack, file_size, output: 0 };
        let streams = streams as usize;
        let words = words as usize;
        let confined = confined.try_into().ok();
        let [observed, is_host] = [OBSERVED, HOST].map(|flag| flags & flag != 0);
        let request = Self { limits, streams, words, confined, observed, is_host, strings };
        Ok(Received { request, fds, cancelled: !arrived.is_empty() })
    }
}

impl Reply {
    pub fn send(&self, mut socket: &UnixStream) -> io::Result<()> {
        let stop = STOPS.iter().position(|stop| Some(*stop) == self.stopped).unwrap_or(STOPS.len()) as u64;
        let errno = self.errno as u64;
        let status = self.status as u64;
        let starved = u64::from(self.starved);
        let mut bytes = pack(
            ENDED,
            &[errno, status, stop, micros(self.cpu), micros(self.wall), self.memory_kib, starved],
        );
        pack_seen(&self.seen, &mut bytes);
        socket.write_all(&bytes)
    }

    /// Reads what has arrived: a reply, or only `BUSY`.
    pub fn receive(mut socket: &UnixStream) -> io::Result<Option<Self>> {
        let mut buffer = [0; 256];
        let count = socket.read(&mut buffer)?;
        if count == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let Some(start) = buffer[..count].iter().position(|&tag| tag == ENDED) else { return Ok(None) };
        let mut arrived = &buffer[start + 1..count];
        let [errno, status, stop, cpu, wall, memory_kib, starved] = unpack(&mut arrived, socket)?;
        Ok(Some(Self {
            errno: errno as i32,
            status: status as i32,
            stopped: STOPS.get(stop as usize).copied(),
            cpu: Duration::from_micros(cpu),
            wall: Duration::from_micros(wall),
            memory_kib,
            starved: starved != 0,
            seen: unpack_seen(&mut arrived, socket)?,
        }))
    }
}

fn pack_seen(seen: &Seen, bytes: &mut Vec<u8>) {
    let head = [seen.accesses.len() as u64, seen.has_gaps.into(), seen.was_slowed.into()];
    bytes.extend(head.map(u64::to_ne_bytes).as_flattened());
    for (access, stamp) in &seen.accesses {
        let path = access.path.as_os_str().as_bytes();
        bytes.extend(
            [*stamp, access.is_listing.into(), path.len() as u64].map(u64::to_ne_bytes).as_flattened(),
        );
        bytes.extend(path);
    }
}

fn unpack_seen(arrived: &mut &[u8], socket: &UnixStream) -> io::Result<Seen> {
    let [count, has_gaps, was_slowed] = unpack(arrived, socket)?;
    let mut seen = Seen { has_gaps: has_gaps != 0, was_slowed: was_slowed != 0, ..Seen::default() };
    for _ in 0..count {
        let [stamp, is_listing, length] = unpack(arrived, socket)?;
        let mut path = vec![0; length as usize];
        (&mut *arrived).chain(socket).read_exact(&mut path)?;
        let access = Access { path: OsStr::from_bytes(&path).into(), is_listing: is_listing != 0 };
        seen.accesses.insert(access, stamp);
    }
    Ok(seen)
}

/// Never waits: a sign of life that finds the socket full is not needed.
pub fn send_busy(socket: &UnixStream) {
    let _ = send(socket, &[BUSY], SendFlags::DONTWAIT);
}

fn send_with_fds(socket: &UnixStream, bytes: &[u8], fds: &[BorrowedFd]) -> io::Result<usize> {
    let mut space = [MaybeUninit::uninit(); SPACE_FOR_FDS];
    let mut control = SendAncillaryBuffer::new(&mut space);
    assert!(control.push(SendAncillaryMessage::ScmRights(fds)));
    Ok(retry_on_intr(|| sendmsg(socket, &[IoSlice::new(bytes)], &mut control, SendFlags::empty()))?)
}

fn receive_with_fds(socket: &UnixStream, buffer: &mut [u8], fds: &mut Vec<OwnedFd>) -> io::Result<usize> {
    let mut space = [MaybeUninit::uninit(); SPACE_FOR_FDS];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| recvmsg(socket, &mut [IoSliceMut::new(buffer)], &mut control, RECEIVE))?;
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(arrived) = message {
            fds.extend(arrived);
        }
    }
    Ok(received.bytes)
}
