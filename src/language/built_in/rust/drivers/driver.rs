//! Reads a case's arguments from stdin, and keeps the real stdout for the result alone.

use crate::judge_json::{FromJson, Reader, ToJson};
use std::cell::Cell;
use std::fs::File;
use std::io::{Read, Write};

pub struct Case {
    function: &'static str,
    lines: Vec<&'static str>,
    taken: Cell<usize>,
    stdout: File,
}

impl Case {
    pub fn read(function: &'static str, parameters: usize) -> Case {
        let stdout = divert_stdout();
        let mut input = String::new();
        if let Err(error) = std::io::stdin().read_to_string(&mut input) {
            fault(&format!("the input cannot be read: {error}"));
        }
        let input: &'static str = input.leak();
        let lines: Vec<_> = input.lines().filter(|line| !line.trim().is_empty()).collect();
        if lines.len() != parameters {
            let (plural, given) = (if parameters == 1 { "" } else { "s" }, lines.len());
            fault(&format!(
                "{function} takes {parameters} argument{plural}, \
                 but the input has {given} (one JSON value a line)"
            ));
        }
        Case { function, lines, taken: Cell::new(0), stdout }
    }

    pub fn argument<T: FromJson>(&self) -> T {
        let index = self.taken.replace(self.taken.get() + 1);
        Reader::whole(self.lines[index]).unwrap_or_else(|problem| {
            fault(&format!("argument {} of {}: {problem}", index + 1, self.function))
        })
    }

    pub fn answer<T: ToJson + ?Sized>(&self, result: &T) {
        let mut json = String::new();
        result.write_json(&mut json);
        json.push('\n');
        let _ = std::io::stdout().flush();
        if let Err(error) = (&self.stdout).write_all(json.as_bytes()) {
            fault(&format!("the result cannot be written: {error}"));
        }
    }

    /// For a function that returns nothing: the result is what became of its first argument.
    pub fn answer_in_place<T: ToJson + ?Sized + 'static>(&self, call: impl FnOnce(&mut T))
    where
        &'static mut T: FromJson,
    {
        let first: &'static mut T = self.argument();
        call(first);
        self.answer(first);
    }
}

fn fault(message: &str) -> ! {
    eprintln!("\njudge driver: {message}");
    std::process::exit(86)
}

#[cfg(unix)]
fn divert_stdout() -> File {
    use std::os::fd::AsFd;
    unsafe extern "C" {
        safe fn dup2(from: i32, onto: i32) -> i32;
    }
    match std::io::stdout().as_fd().try_clone_to_owned() {
        Ok(real) if dup2(2, 1) == 1 => real.into(),
        _ => fault("stdout cannot be redirected"),
    }
}

#[cfg(windows)]
fn divert_stdout() -> File {
    use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
    const STD_OUTPUT_HANDLE: u32 = -11_i32 as u32;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
    }
    let stderr = std::io::stderr().as_raw_handle();
    match std::io::stdout().as_handle().try_clone_to_owned() {
        Ok(real) if SetStdHandle(STD_OUTPUT_HANDLE, stderr) != 0 => real.into(),
        _ => fault("stdout cannot be redirected"),
    }
}
