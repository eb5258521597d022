//! Finding a language's compiler and runtime, and telling when they change.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use process::{Launcher, Program};

use super::file_state::content_hash;
use super::request::Failure;
use super::tool::run_tool;
use crate::language::{CommandLine, Language, of_all, takes_gcc_options};
use crate::support::error::Error;
use crate::support::files::stamp;
use crate::support::paths;
use crate::support::text::clip;

const ANSWER_TIME: Duration = Duration::from_secs(30);
const LARGEST_SCRIPT: u64 = 64 * 1024;

/// The files by which version managers choose the tools for a folder and all below it.
const VERSION_FILES: &[&str] = &[
    "rust-toolchain",
    "rust-toolchain.toml",
    ".python-version",
    ".node-version",
    ".nvmrc",
    ".java-version",
    ".go-version",
    ".ruby-version",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
    "go.mod",
    "package.json",
];

#[derive(Debug)]
pub struct Toolchain {
    /// Each is `None` if the command's first word is a placeholder, or there is no command.
    pub compiler: Option<PathBuf>,
    pub runtime: Option<PathBuf>,
    /// Changes when either does.
    pub identity: String,
    pub lacks_sanitizers: OnceLock<bool>,
}

/// The folder in which a version manager is asked for the tools of `source`. Sources that share it share the answer.
pub fn deciding_folder(root: &Path, source: &Path, confined: bool) -> PathBuf {
    let top = source.ancestors().last().unwrap_or(root);
    let usual = if source.starts_with(root) { root } else { top };
    // A version file can name any program, so a stranger's must not count.
    if confined {
        return usual.to_owned();
    }
    for folder in source.ancestors().skip(1).take_while(|folder| *folder != usual) {
        if VERSION_FILES.iter().any(|name| folder.join(name).is_file()) {
            return folder.to_owned();
        }
    }
    usual.to_owned()
}

impl Toolchain {
    /// `folder` comes from `deciding_folder`.
    pub fn find(
        launcher: &mut Launcher,
        root: &Path,
        folder: &Path,
        language: &Language,
        confined: bool,
    ) -> Result<Self, Failure> {
        let [mut compiler, mut runtime] = language.tools(root)?;
        let mut asker = ToolAsker { launcher, folder, language };
        let mut identity = String::new();
        if let Some(program) = &mut runtime
            && let Some(real) = asker.runtime_behind_script(program)?
        {
            identity += &stamp(program);
            *program = real;
        }
        if let Some(program) = &mut compiler
            && let Some(real) = asker.compiler_behind_manager(program)
        {
            *program = real;
        }
        for program in compiler.iter().chain(&runtime) {
            identity += &asker.identify(program)?;
        }
        // A manager's stand-in needs the user's home, and would choose again in the folder where the compiler runs.
        if (confined || (language.built_in && folder != root))
            && let Some(program) = &mut compiler
            && let Some(real) = asker.installed_compiler(program)?
        {
            *program = real;
        }
        Ok(Self { compiler, runtime, identity, lacks_sanitizers: OnceLock::new() })
    }
}

/// Asks a language's tools about themselves.
struct ToolAsker<'a> {
    launcher: &'a mut Launcher,
    folder: &'a Path,
    language: &'a Language,
}

impl ToolAsker<'_> {
    /// A version manager's script would add its own start-up to the time of every case.
    fn runtime_behind_script(&mut self, program: &Path) -> Result<Option<PathBuf>, Failure> {
        let definition = self.language.definition;
        let is_stand_in = is_script(program) || (cfg!(windows) && definition.has_windows_launcher);
        if !self.language.built_in || definition.own_path_flags.is_empty() || !is_stand_in {
            return Ok(None);
        }
        let real = PathBuf::from(self.ask(program, definition.own_path_flags)?.trim());
        Ok(real.is_file().then_some(real))
    }

    /// A manager would add its own start-up to every build. A user's command may have words for it, as `+nightly`.
    fn compiler_behind_manager(&mut self, link: &Path) -> Option<PathBuf> {
        if !self.language.built_in {
            return None;
        }
        let manager = paths::real(link);
        let (_, command) =
            self.language.definition.managers.iter().find(|it| it.0 == paths::stem(&manager))?;
        let real = PathBuf::from(self.ask(&manager, &[command, &paths::stem(link)]).ok()?.trim());
        real.is_file().then_some(real)
    }

    /// Returns `None` for a compiler that cannot tell where it is installed.
    fn installed_compiler(&mut self, program: &Path) -> Result<Option<PathBuf>, Failure> {
        let name = paths::stem(program);
        let Some(flag) = flag_for(&name, of_all(|it| it.home_flags)) else { return Ok(None) };
        let home = self.ask(program, &[flag])?;
        Ok(Some(Path::new(home.trim()).join("bin").join(name)))
    }

    /// Prefers what stays the same when the same version is installed again, as on a fresh CI machine.
    fn identify(&mut self, program: &Path) -> Result<String, Failure> {
        let name = paths::stem(program);
        let mut identity = String::new();
        let mut version_flag = flag_for(&name, of_all(|it| it.version_flags));
        if is_script(program) {
            identity = content_hash(program);
            version_flag = version_flag.or(flag_for(&name, of_all(|it| it.slow_version_flags)));
            if takes_gcc_options(&name) {
                // The compiler prints its version and every flag that the script gave it.
                return Ok(identity + &self.ask(program, &["-###", "-E", "-x", "c", "/dev/null"])?);
            }
            for file in VERSION_FILES {
                identity += &content_hash(&self.folder.join(file));
            }
        } else if let Some(release) = release_of(program) {
            return Ok(release);
        }
        match version_flag {
            Some(flag) => identity += &self.ask(program, &[flag])?,
            None => identity += &format!(" {} {}", paths::real(program).display(), stamp(program)),
        }
        Ok(identity)
    }

    fn ask(&mut self, program: &Path, question: &[&str]) -> Result<String, Failure> {
        let mut words = vec![OsString::from(program)];
        words.extend(question.iter().map(OsString::from));
        let CommandLine { words, env } = CommandLine::new(words, self.language.definition.env);
        let command = Program { env, ..Program::new(words) };
        let (execution, stdout) = run_tool(self.launcher, &command, self.folder, ANSWER_TIME)?;
        // Java gives its version on stderr, and its complaints on stdout.
        let stderr = execution.stderr.text();
        if execution.succeeded() {
            return Ok(if stdout.is_empty() { stderr } else { stdout });
        }
        let complaint = stderr.lines().chain(stdout.lines()).next().unwrap_or("it does not answer");
        let cause = format!("{} does not work ({})", program.display(), clip(complaint, 200));
        Err(Error::new(cause).advice(self.language.remedy()).into())
    }
}

/// What the installation says of its version. Reading that is far quicker than starting a JVM.
fn release_of(program: &Path) -> Option<String> {
    let real = paths::real(program);
    let file = flag_for(&paths::stem(&real), of_all(|it| it.release_files))?;
    fs::read_to_string(real.parent()?.with_file_name(file)).ok()
}

fn flag_for(
    tool: &str,
    mut flags: impl Iterator<Item = (&'static str, &'static str)>,
) -> Option<&'static str> {
    let (_, flag) = flags.find(|(name, _)| *name == tool)?;
    Some(flag)
}

fn is_script(program: &Path) -> bool {
    fs::metadata(program).is_ok_and(|file| file.len() <= LARGEST_SCRIPT)
        && fs::read(program).is_ok_and(|bytes| bytes.starts_with(b"#!"))
}
