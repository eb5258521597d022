//! What the judge and a supervisor say to each other over their socket.
//!
//! The judge sends `START` with a request and the program's descriptors, and perhaps `KILL`. The supervisor sends
//! any number of `BUSY`, then `ENDED` with a reply. Both ends are the same build, so numbers go as they are.

use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use super::{kernel, retried};
use crate::process::{Limits, Stop};

pub const START: u8 = b'S';
pub const KILL: u8 = b'K';
pub const BUSY: u8 = b'B';
pub const ENDED: u8 = b'E';

const MOST_FDS: usize = 8;
const STOPS: [Stop; 4] = [Stop::Cpu, Stop::Wall, Stop::Memory, Stop::Cancelled];

pub struct Request {
    pub limits: Limits,
    /// How many descriptors go to the program, as 0, 1, 2 and so on.
    pub streams: usize,
    /// How many of `strings` are the command's.
    pub words: usize,
    /// For a confined program, how many processes it may start. Its ruleset then follows the streams.
    pub confined: Option<u32>,
    /// Each ends with NUL: the working folder, the command, then `NAME=value` for the environment.
    pub strings: Vec<u8>,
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
    pub fn send(&self, mut socket: &UnixStream, fds: &[RawFd]) -> io::Result<()> {
        let Limits { cpu, wall, memory, stack, file_size, .. } = self.limits;
        let [streams, words, length] =
            [self.streams, self.words, self.strings.len()].map(|count| count as u64);
        let confined = self.confined.map_or(u64::MAX, u64::from);
        let numbers = [micros(cpu), micros(wall), memory, stack, file_size, streams, words, confined, length];
        let mut bytes = pack(START, &numbers);
        bytes.extend(&self.strings);
        let sent = send_with_fds(socket, &bytes, fds)?;
        socket.write_all(&bytes[sent..])
    }

    /// Waits for the next request. Also returns whether `KILL` came on its heels.
    pub fn receive(socket: &UnixStream) -> io::Result<(Self, Vec<OwnedFd>, bool)> {
        let (mut buffer, mut fds) = ([0; 1024], Vec::new());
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
        let [cpu, wall, memory, stack, file_size, streams, words, confined, length] =
            unpack(&mut arrived, socket)?;
        let mut strings = vec![0; length as usize];
        (&mut arrived).chain(socket).read_exact(&mut strings)?;
        let [cpu, wall] = [cpu, wall].map(Duration::from_micros);
        let limits = Limits { cpu, wall, memory, stack, file_size, output: 0 };
        Ok((
            Self {
                limits,
                streams: streams as usize,
                words: words as usize,
                confined: confined.try_into().ok(),
                strings,
            },
            fds,
            !arrived.is_empty(),
        ))
    }
}

impl Reply {
    pub fn send(&self, mut socket: &UnixStream) -> io::Result<()> {
        let stop = STOPS.iter().position(|stop| Some(*stop) == self.stopped).unwrap_or(STOPS.len()) as u64;
        let (errno, status, starved) = (self.errno as u64, self.status as u64, u64::from(self.starved));
        socket.write_all(&pack(
            ENDED,
            &[errno, status, stop, micros(self.cpu), micros(self.wall), self.memory_kib, starved],
        ))
    }

    /// Reads what has arrived: a reply, or only `BUSY`.
    pub fn receive(mut socket: &UnixStream) -> io::Result<Option<Self>> {
        let mut buffer = [0; 256];
        let count = socket.read(&mut buffer)?;
        if count == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let Some(start) = buffer[..count].iter().position(|&tag| tag == ENDED) else { return Ok(None) };
        let [errno, status, stop, cpu, wall, memory_kib, starved] =
            unpack(&mut &buffer[start + 1..count], socket)?;
        Ok(Some(Self {
            errno: errno as i32,
            status: status as i32,
            stopped: STOPS.get(stop as usize).copied(),
            cpu: Duration::from_micros(cpu),
            wall: Duration::from_micros(wall),
            memory_kib,
            starved: starved != 0,
        }))
    }
}

/// Never waits: a sign of life that finds the socket full is not needed.
pub fn send_busy(socket: &UnixStream) {
    // SAFETY: the pointer is to one byte that lives through the call.
    unsafe { libc::send(socket.as_raw_fd(), [BUSY].as_ptr().cast(), 1, libc::MSG_DONTWAIT) };
}

/// Room for a control message with `MOST_FDS` descriptors, aligned for its header.
type Control = [u64; 4 + MOST_FDS / 2];

fn message(data: &mut libc::iovec, control: &mut Control, fds: usize) -> libc::msghdr {
    assert!(fds <= MOST_FDS);
    // SAFETY: all zeros is a valid, empty `msghdr`, and `CMSG_SPACE` only computes.
    let (mut message, space) =
        unsafe { (std::mem::zeroed::<libc::msghdr>(), libc::CMSG_SPACE(4 * fds as u32)) };
    message.msg_iov = data;
    message.msg_iovlen = 1;
    message.msg_control = control.as_mut_ptr().cast();
    message.msg_controllen = space as _;
    message
}

fn send_with_fds(socket: &UnixStream, bytes: &[u8], fds: &[RawFd]) -> io::Result<usize> {
    let mut data = libc::iovec { iov_base: bytes.as_ptr().cast_mut().cast(), iov_len: bytes.len() };
    let mut control = Control::default();
    let message = message(&mut data, &mut control, fds.len());
    // SAFETY: `control` has room for the header and the descriptors, and all buffers outlive the call.
    unsafe {
        let header = libc::CMSG_FIRSTHDR(&message);
        (*header).cmsg_level = libc::SOL_SOCKET;
        (*header).cmsg_type = libc::SCM_RIGHTS;
        (*header).cmsg_len = libc::CMSG_LEN(size_of_val(fds) as u32) as _;
        libc::CMSG_DATA(header).copy_from(fds.as_ptr().cast(), size_of_val(fds));
        Ok(retried(|| libc::sendmsg(socket.as_raw_fd(), &message, 0))? as usize)
    }
}

fn receive_with_fds(socket: &UnixStream, buffer: &mut [u8], fds: &mut Vec<OwnedFd>) -> io::Result<usize> {
    let mut data = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
    let mut control = Control::default();
    let mut message = message(&mut data, &mut control, MOST_FDS);
    // SAFETY: the buffers outlive the call, and the kernel's length says how many descriptors it put after the
    // header. They are new in this process, so nothing else owns them.
    unsafe {
        let count = retried(|| libc::recvmsg(socket.as_raw_fd(), &mut message, kernel::RECEIVE_FLAGS))?;
        let header = libc::CMSG_FIRSTHDR(&message);
        if !header.is_null() {
            let received = ((*header).cmsg_len as usize - libc::CMSG_LEN(0) as usize) / size_of::<RawFd>();
            let first = libc::CMSG_DATA(header).cast::<RawFd>();
            fds.extend((0..received).map(|index| OwnedFd::from_raw_fd(first.add(index).read_unaligned())));
        }
        Ok(count as usize)
    }
}
