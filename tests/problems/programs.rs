//! Compiles and runs the programs under `problems/` without the judge, so that its faults cannot hide theirs.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

pub struct Program {
    source: PathBuf,
    binary: PathBuf,
}

impl Program {
    /// Builds `source`, a path under `problems/`, unless the same text was built before.
    pub fn build(source: impl AsRef<Path>) -> Self {
        let source = problems_folder().join(source);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("problems");
        let name = blake3::hash(&fs::read(&source).unwrap()).to_hex();
        let binary = folder.join(name.as_str()).with_extension(env::consts::EXE_EXTENSION);
        if !binary.exists() {
            fs::create_dir_all(&folder).unwrap();
            let scratch = tempfile::tempdir_in(&folder).unwrap();
            let built = scratch.path().join("program").with_extension(env::consts::EXE_EXTENSION);
            // Edition 2021, because contest sites lag behind; the judge's own run covers 2024.
            let rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
                .args(["--edition=2021", "-O", "-Coverflow-checks=on", "-o"])
                .args([&built, &source])
                .output()
                .unwrap();
            assert!(rustc.status.success(), "{}", String::from_utf8_lossy(&rustc.stderr));
            fs::rename(built, &binary).unwrap();
        }
        Self { source, binary }
    }

    pub fn run(&self, arguments: &[PathBuf], input: &[u8]) -> Output {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input).unwrap();
        stdin.rewind().unwrap();
        Command::new(&self.binary).args(arguments).stdin(stdin).output().unwrap()
    }

    pub fn answer(&self, input: &str) -> String {
        let output = self.run(&[], input.as_bytes());
        assert!(output.status.success(), "{} on {input:?}: {output:?}", self.source.display());
        String::from_utf8(output.stdout).unwrap()
    }

    /// Asserts that each of `inputs`, and each kind of damage to `valid`, gets one line of error and no answer.
    pub fn assert_refuses(&self, valid: &str, inputs: &[&str]) {
        assert_eq!(self.answer(&valid.replace('\n', " \r\n")), self.answer(valid.trim_end()));
        let all_but_last = valid.trim_end().trim_end_matches(|c: char| c.is_ascii_digit()).as_bytes();
        let last_tokens: [&[u8]; 7] = [b"", b"x", b"1.5", b"99999999999999999999999", b"\xff", b"\0", b"1 1"];
        let damaged = last_tokens.map(|token| [all_but_last, token].concat());
        let given = inputs.iter().chain(&["", " \n"]).map(|input| input.as_bytes().to_vec());
        for input in damaged.into_iter().chain(given) {
            let output = self.run(&[], &input);
            let stderr = String::from_utf8_lossy(&output.stderr);
            let context = format!("{} on \"{}\": {output:?}", self.source.display(), input.escape_ascii());
            assert_eq!(output.status.code(), Some(1), "{context}");
            assert!(output.stdout.is_empty(), "{context}");
            assert!(stderr.starts_with("error: ") && stderr.lines().count() == 1, "{context}");
        }
    }
}

pub struct Problem {
    brute: Program,
    solutions: Vec<Program>,
}

impl Problem {
    pub fn build(name: &str) -> Self {
        let folder = problems_folder().join(name);
        let others = fs::read_dir(folder.join("solutions")).unwrap().map(|entry| entry.unwrap().path());
        let sources = others.filter(|path| path.extension() == Some("rs".as_ref()));
        let solutions = sources.chain([folder.join("main.rs")]).map(Program::build).collect();
        Self { brute: Program::build(folder.join("brute.rs")), solutions }
    }

    /// Asserts that every solution prints what the reference prints, and returns that.
    pub fn agreed_answer(&self, input: &str) -> String {
        let expected = self.brute.answer(input);
        for solution in &self.solutions {
            assert_eq!(solution.answer(input), expected, "{} on {input:?}", solution.source.display());
        }
        expected
    }

    pub fn assert_all_refuse(&self, valid: &str, inputs: &[&str]) {
        for program in self.solutions.iter().chain([&self.brute]) {
            program.assert_refuses(valid, inputs);
        }
    }
}

fn problems_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("problems")
}
