//! Java, and what Kotlin shares with it. Users need not give the file's name, the main class's, or a locale.

pub mod driver;
mod explain;
mod identity;
pub mod main_class;
mod siblings;
mod warm;
mod warm_compiler;

use std::env;
use std::ffi::OsString;
use std::path::Path;

use crate::language::definition::{Definition, Driver, PLAIN, Sign, Template};
use crate::language::outline::Outline;
use crate::language::steps::{CommandLine, Compile, Original, Run, Staged, short_path};
use crate::language::text::text_of;
use crate::language::tokens::{self, Syntax};
use crate::support::error::Result;
use crate::support::paths;

/// A small young generation leaves most of the heap for one large array.
/// The JVM's own log would go to stdout; Java 8 has none, nor the option that turns it off.
macro_rules! jvm_command {
    ($program:literal) => {
        concat!(
            "java -XX:+UseSerialGC -XX:-UsePerfData -XX:+DisplayVMOutputToStderr -Xms{start_heap_mib}m -Xmx{heap_mib}m -Xmn{young_mib}m \
            -XX:MinHeapFreeRatio=15 -Xss{stack_kib}k -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 \
            -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -Duser.language=en -Duser.country=US \
            -XX:+IgnoreUnrecognizedVMOptions -Xlog:disable ",
            $program
        )
    };
}
pub(super) use jvm_command;

pub const JVM: Definition = Definition {
    etc_prefixes: &["java"],
    // macOS has a `java` even without a JDK, which follows `JAVA_HOME`.
    version_flags: &[("java", "-version")],
    slow_version_flags: &[("javac", "-version")],
    release_files: &[("java", "release")],
    env: &[
        // Without a UTF-8 locale, as in most containers, the JVM cannot open a path that is not ASCII.
        ("LC_ALL", if cfg!(target_os = "linux") { "C.UTF-8" } else { "" }),
        ("JAVA_TOOL_OPTIONS", ""),
        ("JDK_JAVA_OPTIONS", ""),
        ("_JAVA_OPTIONS", ""),
    ],
    machine_faults: &[
        ("InvalidPathException: Illegal char", PATH_ADVICE),
        ("error: Invalid filename", PATH_ADVICE),
    ],
    build_variables: &["CLASSPATH"],
    adjust_run,
    makes_own_stack: true,
    assertion_flag: Some("-ea"),
    crashes: &[
        (Sign::MissingLibrary, "error: package "),
        (Sign::OutOfMemory, "java.lang.OutOfMemoryError: Java heap space"),
        (Sign::OutOfMemory, "java.lang.OutOfMemoryError: GC overhead"),
        (Sign::StackOverflow, "StackOverflowError"),
        (Sign::DeadThread, "Exception in thread "),
        (Sign::Uncaught, "Exception in thread \""),
        (Sign::Rejection, "AssertionError"),
        (Sign::Frame, "\tat "),
        (Sign::CannotStart, "Error occurred during initialization of VM"),
        (Sign::CannotStart, "Could not create the Java Virtual Machine"),
        (Sign::CannotStart, "Could not find or load main class"),
        (Sign::CannotStart, "java.lang.UnsupportedClassVersionError"),
    ],
    explain: explain::TRACES,
    warm_compiler: Some(warm_compiler::WARM_COMPILER),
    host: Some(warm::HOST),
    ..PLAIN
};

pub const JAVA: Definition = Definition {
    id: "java",
    extensions: "java",
    compile: "javac -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -encoding UTF-8 -nowarn -cp {dir} -d {dir} {source}",
    run: jvm_command!("-cp {dir} {class}"),
    syntax: Syntax::Java,
    template: Some(Template {
        file: "Main.java",
        text: include_str!("Main.java.in"),
        sum: "out.println(Long.parseLong(next()) + Long.parseLong(next()));",
    }),
    driver: Some(Driver { wrap: driver::wrap, starter: ("Solution.java", STARTER) }),
    install: "a JDK (such as the package default-jdk)",
    stage,
    compile_flags,
    search_variable: Some("CLASSPATH"),
    explain: explain::EXPLAIN,
    ..JVM
};

const STARTER: &str = "class Solution {\n    public int NAME(int n) {\n        return n;\n    }\n}\n";

const PATH_ADVICE: &str = "Java opens only paths in the system's code page, so keep the workspace's path and the file's name to ASCII";

fn stage(source: &Original, staged: &mut Staged) -> Result<()> {
    if staged.entry.is_none() {
        staged.copy_as(
            &main_class::required_stem(source.text).unwrap_or_else(|| paths::stem(source.path)),
            source,
        );
        staged.siblings = siblings::find(source);
    }
    Ok(())
}

fn compile_flags(&Compile { root, folder, source, staged, search, built_in, .. }: &Compile) -> Vec<OsString> {
    let others = staged.files.iter().filter(|(name, _)| Some(name) != staged.entry.as_ref());
    let mut flags: Vec<_> = others.map(|(name, _)| short_path(root, &folder.join(name)).into()).collect();
    if !built_in {
        return flags;
    }
    // The current folder is never searched as such: a `Queue.java` or an old `.class` there would change the verdict.
    let class_path = env::var_os("CLASSPATH").unwrap_or_default();
    let class_path: Vec<_> =
        env::split_paths(&class_path).filter(|path| path.file_name().is_some()).collect();
    let mut source_path = Vec::new();
    if !staged.siblings.is_empty() {
        // The whole path might hold the character that separates the folders of a list.
        source_path.push(short_path(root, &folder.join(siblings::SOURCE_PATH)).to_owned());
    }
    source_path.extend(search.first.iter().chain(&class_path).cloned());
    let home = if source.starts_with(root.join("problems")) { root } else { paths::parent(source) };
    if is_used_library(home, source) {
        source_path.push(home.to_owned());
    }
    source_path.extend(search.last.clone());
    for (flag, folders) in [("-cp", class_path), ("-sourcepath", source_path)] {
        let list = env::join_paths(folders).ok().filter(|list| !list.is_empty());
        flags.extend(list.into_iter().flat_map(|list| [flag.into(), list]));
    }
    flags
}

/// Whether `folder` has a package that the source names, or a class without `main` that it uses and is no sibling.
fn is_used_library(folder: &Path, source: &Path) -> bool {
    let text = text_of(source);
    let names = siblings::JavaNames::of(&text).foreign;
    for three in tokens::scan(&text, Syntax::Java).windows(3) {
        let [package, dot, member] = [three[0].text, three[1].text, three[2].text];
        if dot == "." && names.contains(package) && folder.join(package).is_dir() {
            let path = folder.join(package).join(member);
            if member == "*" || path.is_dir() || path.with_extension("java").is_file() {
                return true;
            }
        }
    }
    let mut classes = names.iter().map(|name| folder.join(name).with_extension("java"));
    folder != paths::parent(source) && classes.any(|file| file.is_file() && !Outline::read(&file).has_main)
}

fn adjust_run(run: &Run, command: &mut CommandLine) {
    // The JVM ignores `TMPDIR`, and the sandbox closes `/tmp`.
    if run.built_in && run.confined {
        command.words.insert(1, "-Djava.io.tmpdir=.".into());
    }
}
