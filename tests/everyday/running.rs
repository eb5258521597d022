//! A judge that keeps running, and a client for `listen`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::Value;

use crate::support::Workspace;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(workspace: &Workspace, args: &[&str]) -> Self {
        Self::of(workspace.command(args))
    }

    pub fn of(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// What it prints from now up to the next line with these words.
    #[track_caller]
    pub fn until(&self, words: &str) -> String {
        let mut text = String::new();
        loop {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("{words:?} did not come after:\n{text}")
            };
            text += &format!("{line}\n");
            if line.contains(words) {
                return text;
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Listener {
    pub judge: Running,
    pub port: u16,
}

impl Listener {
    pub fn start(workspace: &Workspace, flags: &[&str]) -> Self {
        let judge = Running::start(workspace, &[&["listen", "--port", "0"], flags].concat());
        let greeting = judge.until("Listening on");
        let port = greeting.split_once("127.0.0.1:").unwrap().1.split('.').next().unwrap().parse().unwrap();
        Self { judge, port }
    }

    /// Returns the status of the answer.
    pub fn send(&self, request: impl AsRef<[u8]>) -> u16 {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_ref()).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer.split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub fn post_from(&self, origin: &str, body: &str) -> u16 {
        let headers =
            format!("Origin: {origin}\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        self.send(format!("POST / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n{body}"))
    }

    /// Sends a problem as the extension does, and returns what the judge says up to its cases.
    #[track_caller]
    pub fn receive(&self, problem: &Value) -> String {
        assert_eq!(self.post_from("chrome-extension://abc", &problem.to_string()), 200);
        self.judge.until("added ")
    }
}
