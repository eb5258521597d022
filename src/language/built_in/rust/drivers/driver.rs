//! Reads a case's arguments from stdin, and keeps the real stdout for the result alone.

use crate::judge_json::{FromJson, Reader, ToJson, Unread};
use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{Read, Write};

pub struct Case {
    function: String,
    json: RefCell<String>,
    lines: Vec<&'static str>,
    taken: Cell<usize>,
}

impl Case {
    /// A line `---` starts another case. Only the last one's result is written.
    pub fn answer_all(function: &str, answer: impl Fn(&mut Case)) {
        let stdout = divert_stdout();
        let mut input = String::new();
        if let Err(error) = std::io::stdin().read_to_string(&mut input) {
            fault(&format!("the input cannot be read: {error}"));
        }
        let input: &'static str = input.leak();
        let all: Vec<&str> = input.lines().filter(|line| !line.trim().is_empty()).collect();
        let mut json = String::new();
        for lines in all.split(|line| *line == "---") {
            let lines = lines.to_vec();
            let mut case = Case { function: function.into(), json: RefCell::default(), lines, taken: Cell::new(0) };
            answer(&mut case);
            json = case.json.into_inner();
        }
        json.push('\n');
        let _ = std::io::stdout().flush();
        if let Err(error) = (&stdout).write_all(json.as_bytes()) {
            fault(&format!("the result cannot be written: {error}"));
        }
    }

    pub fn takes(&self, parameters: usize) {
        if self.lines.len() != parameters {
            let (plural, given) = (if parameters == 1 { "" } else { "s" }, self.lines.len());
            fault(&format!(
                "{} takes {parameters} argument{plural}, but the input has {given} (one JSON value a line)",
                self.function
            ));
        }
    }

    /// For a class: `call` makes each call in turn, given its name without capitals and underscores.
    pub fn each_call(&mut self, mut call: impl FnMut(&Case, &str) -> bool) {
        let class = self.function.clone();
        let (mut names, mut lists) = (Vec::<String>::new(), Vec::<Vec<Unread>>::new());
        if self.lines.len() == 2 {
            (names, lists) = (self.argument(), self.argument());
        }
        if names.first() != Some(&class) || names.len() != lists.len() {
            fault(&format!(
                "{class} is a class, so the input is two arrays: the calls, from {class} on, and their arguments"
            ));
        }
        for (index, (name, list)) in names.into_iter().zip(lists).enumerate() {
            let plain = if index == 0 { "new".into() } else { name.replace('_', "").to_lowercase() };
            (self.function, self.lines) = (name, list.into_iter().map(|item| item.0).collect());
            self.taken.set(0);
            self.json.get_mut().push(if index == 0 { '[' } else { ',' });
            if !call(self, &plain) {
                fault(&format!("class {class} has no method `{}` with types that can be passed", self.function));
            }
        }
        self.json.get_mut().push(']');
    }

    pub fn argument<T: FromJson>(&self) -> T {
        let index = self.taken.replace(self.taken.get() + 1);
        Reader::whole(self.lines[index]).unwrap_or_else(|problem| {
            fault(&format!("argument {} of {}: {problem}", index + 1, self.function))
        })
    }

    pub fn answer<T: ToJson + ?Sized>(&self, result: &T) {
        result.write_json(&mut self.json.borrow_mut());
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
    stop(message, 86)
}

pub fn stop(message: &str, exit_code: i32) -> ! {
    eprintln!("\njudge driver: {message}");
    std::process::exit(exit_code)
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
