//! Just enough HTTP to take the extension's requests, from this computer only.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::formats::tools::companion::Message;
use crate::support::error::{Error, Result};
use crate::support::units::{MIB, show_size};

/// The extension sends to all of these unasked. cph's comes last, so that both can run.
const PORTS: [u16; 7] = [10043, 10042, 6174, 4244, 1327, 10045, 27121];
const EXTENSION_ORIGINS: [&str; 3] = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

const LARGEST_HEAD: u64 = 32 * 1024;
const LARGEST_BODY: u64 = 16 * MIB;
const MOST_CONNECTIONS: usize = 64;
/// For a whole request, so that a client cannot hold its place by trickling bytes.
const REQUEST_TIME: Duration = Duration::from_secs(5);
/// The extension gives up after 500 ms, so slow work goes on after the answer.
const WORK_TIME: Duration = Duration::from_millis(250);

pub enum Arrival {
    Problem(Box<Message>, WaitingClient),
    /// Why a request was turned down.
    Refused(String),
}

/// The client of a request, who is waiting to hear how it went.
pub struct WaitingClient {
    outcome: Sender<bool>,
    answered: Receiver<()>,
}

impl WaitingClient {
    pub fn send(self, succeeded: bool) {
        let _ = self.outcome.send(succeeded);
        let _ = self.answered.recv();
    }
}

/// An HTTP status, and the reason for it.
type HttpRefusal = (&'static str, String);

/// Returns the port, and what arrives there.
pub fn start(port: Option<u16>) -> Result<(u16, Receiver<Arrival>)> {
    let listener = open_port(port)?;
    let port = listener.local_addr().map_err(|error| Error::system(&error))?.port();
    let (arrivals, receiver) = mpsc::channel();
    thread::spawn(move || {
        let arrivals = Arc::new(arrivals);
        for stream in listener.incoming() {
            // Most likely no descriptor was free, which the next moment may change.
            let Ok(stream) = stream.inspect_err(|_| thread::sleep(WORK_TIME)) else { continue };
            // Each connection holds one reference. Those beyond the limit wait their turn.
            while Arc::strong_count(&arrivals) > MOST_CONNECTIONS {
                thread::sleep(Duration::from_millis(10));
            }
            let arrivals = arrivals.clone();
            let _ = thread::Builder::new().spawn(move || serve(stream, &arrivals));
        }
    });
    Ok((port, receiver))
}

/// Without a `port`, takes the first of the extension's that is free.
fn open_port(port: Option<u16>) -> Result<TcpListener> {
    if let Some(port) = port {
        return TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            let cause = format!("port {port} cannot be opened: {}", Error::system(&error).cause);
            Error::new(cause).advice("choose another with --port")
        });
    }
    for port in PORTS {
        if let Ok(listener) = TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            return Ok(listener);
        }
    }
    Err(Error::new("all of the extension's ports are in use")
        .advice("choose another with --port, and add that port in the extension's options"))
}

pub fn is_usual_port(port: u16) -> bool {
    PORTS.contains(&port)
}

struct Client {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Client {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

fn serve(stream: TcpStream, arrivals: &Sender<Arrival>) {
    let mut client = Client { stream, deadline: Instant::now() + REQUEST_TIME };
    let (answering, answered) = mpsc::channel();
    let (status, text) = match request(&mut client) {
        Ok(None) => return,
        Ok(Some(message)) => {
            let (outcome, told) = mpsc::channel();
            let _ = arrivals.send(Arrival::Problem(Box::new(message), WaitingClient { outcome, answered }));
            match told.recv_timeout(WORK_TIME) {
                Ok(false) => {
                    ("500 Internal Server Error", "it could not be saved; see the judge's output\n".into())
                }
                _ => ("200 OK", String::new()),
            }
        }
        Err((status, reason)) => {
            let _ = arrivals.send(Arrival::Refused(reason.clone()));
            (status, reason + "\n")
        }
    };
    let head =
        "Content-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\nConnection: close";
    let response = format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {}\r\n\r\n{text}", text.len());
    let _ = client.stream.write_all(response.as_bytes());
    let _ = client.stream.shutdown(Shutdown::Write);
    let _ = answering.send(());
    // Closing on unread bytes would reset the connection, and the client would lose the answer.
    let _ = io::copy(&mut client, &mut io::sink());
}

/// Returns `None` if the client left without a word, as browsers do after connecting ahead of need.
fn request(client: &mut Client) -> Result<Option<Message>, HttpRefusal> {
    let mut bytes = Vec::new();
    let (start, length, waits) = loop {
        let mut chunk = [0; 4096];
        match client.read(&mut chunk).unwrap_or(0) {
            0 if bytes.is_empty() => return Ok(None),
            0 => return Err(bad_request("it stopped before the end of its headers".into())),
            count => bytes.extend(&chunk[..count]),
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(&bytes).map_err(|error| bad_request(format!("it is not HTTP ({error})")))? {
            httparse::Status::Complete(start) => {
                break (start, body_length(&head)?, values(&head, "expect").next().is_some());
            }
            _ if bytes.len() as u64 > LARGEST_HEAD => {
                return Err(("431 Request Header Fields Too Large", "its headers are too long".into()));
            }
            _ => {}
        }
    };
    if waits {
        let _ = client.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
    }
    let mut body = Vec::new();
    let _ = bytes[start..].chain(client).take(length).read_to_end(&mut body);
    if (body.len() as u64) < length {
        return Err(bad_request("it stopped before the end of its body".into()));
    }
    let message =
        Message::parse(&body).map_err(|cause| bad_request(format!("it is not a problem: {cause}")))?;
    Ok(Some(message))
}

fn bad_request(reason: String) -> HttpRefusal {
    ("400 Bad Request", reason)
}

/// The length of the body, if the request is one to accept.
fn body_length(head: &httparse::Request) -> Result<u64, HttpRefusal> {
    // Any web page can make the browser post to this port, but cannot hide its origin.
    let is_extension = |origin: &str| EXTENSION_ORIGINS.iter().any(|scheme| origin.starts_with(scheme));
    if let Some(origin) = values(head, "origin").find(|origin| !is_extension(origin)) {
        return Err((
            "403 Forbidden",
            format!("it comes from a web page ({origin}), not from the extension"),
        ));
    }
    if head.method != Some("POST") {
        return Err(("405 Method Not Allowed", "it is not a POST; press the extension's button".into()));
    }
    match values(head, "content-length").next().and_then(|length| length.trim().parse().ok()) {
        Some(length @ ..=LARGEST_BODY) => Ok(length),
        Some(_) => Err(("413 Content Too Large", format!("it is larger than {}", show_size(LARGEST_BODY)))),
        None => Err(("411 Length Required", "it has no valid Content-Length".into())),
    }
}

fn values<'a>(head: &'a httparse::Request, name: &'a str) -> impl Iterator<Item = &'a str> {
    let named = head.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| str::from_utf8(header.value).unwrap_or("not text"))
}
