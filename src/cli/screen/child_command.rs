//! Another of the judge's commands, run for a key. It does just what it does on the command line.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, thread};

use super::news::{News, Post};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Stress,
    Accept,
    Brute,
    Bundle,
}

/// Dropping it ends the command.
pub struct ChildCommand {
    pub id: usize,
    pub purpose: Purpose,
    child: Child,
    /// Its stdout, where that is data and not text for people.
    data: Option<File>,
}

impl ChildCommand {
    pub fn start(
        id: usize,
        purpose: Purpose,
        words: &[OsString],
        folder: &Path,
        post: Post,
    ) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let data = (purpose == Purpose::Bundle).then(tempfile::tempfile).transpose()?;
        let stdout = match &data {
            Some(file) => Stdio::from(file.try_clone()?),
            None => Stdio::from(writer.try_clone()?),
        };
        let mut command = Command::new(env::current_exe()?);
        command.args(words).current_dir(folder).stdin(Stdio::null()).stdout(stdout).stderr(writer);
        let child = Self { id, purpose, child: command.spawn()?, data };
        thread::Builder::new().spawn(move || {
            for line in BufReader::new(reader).lines().map_while(Result::ok) {
                post.send(News::Printed(id, Some(line)));
            }
            post.send(News::Printed(id, None));
        })?;
        Ok(child)
    }

    /// Returns its exit code and its data.
    pub fn finish(mut self) -> io::Result<(Option<i32>, Vec<u8>)> {
        let code = self.child.wait()?.code();
        let mut bytes = Vec::new();
        if let Some(file) = &mut self.data {
            file.rewind()?;
            file.read_to_end(&mut bytes)?;
        }
        Ok((code, bytes))
    }
}

impl Drop for ChildCommand {
    fn drop(&mut self) {
        // Its supervisors then end the programs that it started.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
