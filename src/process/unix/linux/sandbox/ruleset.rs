//! The files that a confined program may touch, as a Landlock ruleset.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope,
};

use crate::Confinement;

/// What later versions add for files and the network, seccomp forbids anyway.
const VERSION: ABI = ABI::V3;

/// `stdin` is allowed by name too, for programs that open `/dev/stdin`.
pub fn ruleset(confinement: &Confinement, scratch: &Path, stdin: &File) -> io::Result<OwnedFd> {
    let is_file = stdin.metadata()?.is_file();
    let made = make(confinement, scratch, is_file.then_some(stdin));
    made.ok().flatten().ok_or_else(|| io::Error::other("the sandbox could not be set up; check `ulimit -n`"))
}

fn make(
    confinement: &Confinement,
    scratch: &Path,
    stdin: Option<&File>,
) -> Result<Option<OwnedFd>, RulesetError> {
    let read = AccessFs::from_read(VERSION);
    let write = AccessFs::from_all(VERSION) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(VERSION))?
        .set_compatibility(CompatLevel::BestEffort)
        .scope(Scope::from_all(ABI::V6))?
        .create()?;
    let grants: [(&mut dyn Iterator<Item = &Path>, BitFlags<AccessFs>); 3] = [
        (&mut confinement.readable.iter().map(AsRef::as_ref), read),
        (&mut confinement.listable.iter().map(AsRef::as_ref), AccessFs::ReadDir.into()),
        (&mut confinement.writable.iter().map(AsRef::as_ref).chain([scratch, "/dev/null".as_ref()]), write),
    ];
    for (paths, access) in grants {
        // What cannot be opened stays forbidden. For a file, the rights that only folders have are left out.
        for handle in paths.filter_map(|path| PathFd::new(path).ok()) {
            ruleset = ruleset.add_rule(PathBeneath::new(handle, access))?;
        }
    }
    if let Some(stdin) = stdin {
        ruleset = ruleset.add_rule(PathBeneath::new(stdin, AccessFs::ReadFile))?;
    }
    Ok(ruleset.into())
}
