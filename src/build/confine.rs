//! What a solution may read under `--sandbox`: the system, its toolchain, and its own files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use process::Confinement;

use crate::language::{Source, of_all};
use crate::model::Project;
use crate::support::paths;

/// Runtimes and libraries, and the few files under `/etc`, `/proc` and `/sys` that they look at.
const SYSTEM: &str = "/usr /lib /lib64 /bin /nix/store /etc/ld.so.cache /etc/ld.so.conf /etc/ld.so.conf.d \
    /etc/localtime /etc/ssl/openssl.cnf /etc/crypto-policies /dev/zero /dev/random /dev/urandom \
    /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/kernel/mm";

const RUN_PROCESSES: u32 = 64;
const BUILD_PROCESSES: u32 = 2048;

/// The places that hold answers, other people's code or secrets. They stay closed even inside an open folder,
/// as when the workspace is `/usr/src/app`.
#[derive(Clone, Debug)]
pub struct SandboxPolicy(Vec<PathBuf>);

impl SandboxPolicy {
    /// `more` holds the folders that problems and cases come from.
    pub fn new<'a>(project: &Project, more: impl Iterator<Item = &'a Path>) -> Self {
        let mut places = vec![
            project.root.clone(),
            project.state.clone(),
            project.problems_folder(),
            project.cases_folder(),
            env::temp_dir(),
        ];
        if let Some(home) = env::var_os("HOME").map(PathBuf::from) {
            places.extend([home.join(".local"), home.join(".cargo"), home]);
        }
        places.extend(more.map(Path::to_owned));
        let mut closed: Vec<_> = places.iter().map(|place| paths::real(place)).collect();
        closed.retain(|path| path.parent().is_some());
        Self(closed)
    }

    /// For a ready program, which may also read the files that its command names.
    pub fn around_command(&self, words: &[std::ffi::OsString]) -> Confinement {
        let mut confinement = self.around_tools(&Vec::from_iter(words.first().map(PathBuf::from)));
        for named in words.iter().map(Path::new).filter(|word| word.is_absolute()) {
            self.open(&paths::real(named), &mut confinement.readable);
        }
        confinement
    }

    /// For a source and the tools that build or run it.
    pub(super) fn around(&self, project: &Project, source: &Source, tools: &[PathBuf]) -> Confinement {
        let mut confinement = self.around_tools(tools);
        for folder in tools.iter().filter_map(|tool| (source.language.definition.installation)(tool)) {
            if folder.is_dir() {
                self.open(&folder, &mut confinement.readable);
            }
        }
        let home = paths::parent(&source.path);
        let mut own_files = source.modules.to_vec();
        for folder in home.ancestors().take_while(|folder| folder.starts_with(project.problems_folder())) {
            own_files.extend(entries(folder).filter(|path| paths::file_name(path).starts_with('_')));
        }
        confinement.readable.push(source.path.clone());
        for file in own_files {
            let is_closed = file.starts_with(project.cases_folder()) || self.is_closed_within(home, &file);
            if !is_closed && !leads_through_link(home, &file) {
                confinement.readable.push(file);
            }
        }
        for folder in &source.language.search.first {
            self.open(&paths::real(folder), &mut confinement.readable);
        }
        let library = source.language.search.last.iter().filter(|folder| !folder.is_symlink());
        confinement.readable.extend(library.cloned());
        // Python lists a folder before it imports from it.
        confinement.listable.push(home.to_owned());
        confinement
    }

    /// What may be read of the folders and files that the settings name, such as `-Ilib`.
    pub(super) fn libraries(&self, project: &Project, named: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
        let private = [project.problems_folder(), project.cases_folder(), project.state.clone()]
            .map(|it| paths::real(&it));
        let mut readable = Vec::new();
        for path in named.iter().filter(|path| path.exists()).map(|path| paths::real(path)) {
            let is_shared = path.starts_with(&private[0]) && paths::file_name(&path).starts_with('_');
            if is_shared || !private.iter().any(|folder| path.starts_with(folder)) {
                self.open(&path, &mut readable);
            }
        }
        readable
    }

    /// Whether `path` is in or around a closed place that does not also hold `home`.
    fn is_closed_within(&self, home: &Path, path: &Path) -> bool {
        let home = paths::real(home);
        let path = paths::real(path);
        self.0.iter().any(|closed| {
            !home.starts_with(closed) && (path.starts_with(closed) || closed.starts_with(&path))
        })
    }

    fn around_tools(&self, tools: &[PathBuf]) -> Confinement {
        let mut wanted: Vec<_> = SYSTEM.split_whitespace().map(PathBuf::from).collect();
        for path in entries("/etc".as_ref()) {
            if of_all(|it| it.etc_prefixes).any(|name| paths::file_name(&path).starts_with(name)) {
                wanted.push(path);
            }
        }
        for tool in tools.iter().flat_map(|tool| [tool.clone(), paths::real(tool)]) {
            // A program in a `bin` folder has its libraries beside that.
            if let Some(installation) =
                tool.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent)
            {
                wanted.push(installation.join("lib"));
                wanted.extend(installation.parent().map(|_| installation.to_owned()));
            }
            wanted.push(tool);
        }
        let mut readable = Vec::new();
        for path in wanted.iter().filter(|path| path.exists()) {
            self.open(&paths::real(path), &mut readable);
        }
        // Each rule costs time in every run, and one inside another adds nothing.
        readable.sort();
        readable.dedup_by(|inner, outer| inner.starts_with(outer));
        Confinement { readable, listable: Vec::new(), writable: Vec::new(), processes: RUN_PROCESSES }
    }

    /// Adds `path`, or where a closed place lies inside it, all of it but that.
    fn open(&self, path: &Path, readable: &mut Vec<PathBuf>) {
        if !self.0.iter().any(|closed| closed.starts_with(path)) {
            readable.push(path.to_owned());
        } else if !self.0.iter().any(|closed| closed == path) {
            entries(path).filter(|entry| !entry.is_symlink()).for_each(|entry| self.open(&entry, readable));
        }
    }
}

/// A link among a solution's files could lead anywhere, and opening it would open its target.
fn leads_through_link(home: &Path, file: &Path) -> bool {
    file.ancestors().take_while(|above| !home.starts_with(above)).any(Path::is_symlink)
}

/// A compiler also needs the folder that it builds in, files such as `go.mod`, the crates, and more processes.
pub(super) fn for_building(
    mut confinement: Confinement,
    project: &Project,
    source: &Source,
    folder: &Path,
) -> Confinement {
    confinement.readable.extend(source.project_files().into_iter().filter(|file| !file.is_symlink()));
    confinement.readable.push(project.state.join("crates"));
    confinement.writable.push(folder.to_owned());
    Confinement { processes: BUILD_PROCESSES, ..confinement }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
