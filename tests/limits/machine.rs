//! Faults of the machine and the file system end in a clear message, never a hang or a pass.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::{acting, stage};
use crate::support::{JUDGE, Outcome, SUM, Workspace};

fn judge_p(workspace: &Workspace) -> Outcome {
    workspace.judge(&["p", "--command", &acting("say=ok")])
}

/// Runs the judge from a shell, after `setup`. The shell gets its words as arguments.
fn judge_after(launcher: &[&str], setup: &str, workspace: &Workspace, args: &[&str]) -> Outcome {
    let words = [launcher, &["sh", "-c"]].concat();
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).arg(format!(r#"{setup} && exec "$0" "$@""#)).arg(JUDGE).args(args);
    command.current_dir(workspace.root()).env("TMPDIR", workspace.temp()).output().unwrap().into()
}

#[test]
fn a_fifo_named_like_a_case() {
    for name in ["2.in", "1.ans"] {
        let workspace = stage();
        assert!(Command::new("mkfifo").arg(workspace.path("cases/p").join(name)).status().unwrap().success());
        judge_p(&workspace).exits(2).says(&format!("cases/p/{name}: not a regular file"));
    }
}

#[test]
fn links_that_loop_or_lead_nowhere() {
    for (link, target, words) in
        [("up", ".", "loop"), ("2.in", "2.in", "loop"), ("2.in", "gone", "not there")]
    {
        let workspace = stage();
        symlink(target, workspace.path("cases/p").join(link)).unwrap();
        judge_p(&workspace).exits(2).says(&format!("cases/p/{link}: ")).says(words);
    }
}

#[test]
fn an_unreadable_case() {
    for name in ["cases/p/1.in", "cases/p/1.out", "cases/p", "problems"] {
        let workspace = stage();
        let mut command = workspace.command(&["p", "--command", "true"]);
        let set_mode = |path: &std::path::Path, mode| {
            std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap()
        };
        set_mode(&workspace.path(name), 0o000);
        if std::fs::File::open(workspace.path(name)).is_ok() {
            // Root reads everything, so the judge runs as nobody, from a copy that nobody may reach.
            let copy = workspace.temp().join("judge");
            assert!(Command::new("cp").arg(JUDGE).arg(&copy).status().unwrap().success());
            set_mode(workspace.root().parent().unwrap(), 0o755);
            set_mode(&workspace.temp(), 0o777);
            command = Command::new(copy);
            command
                .args(["p", "--command", "true"])
                .current_dir(workspace.root())
                .env("TMPDIR", workspace.temp());
            command.uid(65534).gid(65534);
        }
        Outcome::from(command.output().unwrap())
            .exits(2)
            .says(&format!("{name}: cannot be read"))
            .says("permissions")
            .never_says("matches no problem");
        set_mode(&workspace.path(name), 0o755);
    }
}

#[test]
fn a_low_open_file_limit() {
    let workspace = stage();
    (2..=6).for_each(|case| _ = workspace.case(&format!("p/{case}"), "", "ok\n"));
    let mut refusals = 0;
    for limit in [5, 6, 7, 8, 9, 10, 12, 14, 18, 24] {
        let outcome = judge_after(
            &[],
            &format!("ulimit -n {limit}"),
            &workspace,
            &["p", "-j4", "--command", &acting("say=ok")],
        );
        if outcome.code == Some(0) {
            outcome.says("6/6");
        } else {
            outcome.exits(2).says("ulimit -n").never_says("panicked");
            refusals += 1;
        }
    }
    assert!(refusals > 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk() {
    let workspace = stage();
    workspace
        .judge(&["p", "--command", &acting("say=ok"), "--json", "/dev/full"])
        .exits(2)
        .says("free some disk space");
    workspace.file("problems/p/main.rs", SUM);
    judge_after(&[], "exec >/dev/full", &workspace, &["list"]).exits(2).says("stdout cannot be written");

    // A tiny file system that only this test's processes see.
    let private = ["unshare", "--map-root-user", "--mount"];
    if judge_after(
        &["env"],
        r#"unshare --map-root-user --mount mount -t tmpfs none "$TMPDIR""#,
        &workspace,
        &["-V"],
    )
    .code
        != Some(0)
    {
        return crate::support::skip("this system allows no private mounts");
    }
    workspace.case("p/1", "1\r\n".repeat(100_000), "ok\n");
    let scratch = r#"mount -t tmpfs -o size=16k none "$TMPDIR""#;
    judge_after(&private, scratch, &workspace, &["p", "--command", &acting("say=ok")])
        .exits(2)
        .says("free some disk space");
    let builds = "mkdir -p target && mount -t tmpfs -o size=16k none target";
    judge_after(&private, builds, &workspace, &[]).exits(2).says("free some disk space").never_says("CE");

    // A read-only workspace is judged, and its failures are remembered.
    let read_only = r#"mount --bind -o ro "$PWD" "$PWD" && cd "$PWD" && export XDG_CACHE_HOME="$TMPDIR""#;
    judge_after(&private, read_only, &workspace, &[]).exits(1).says("WA");
    judge_after(&private, read_only, &workspace, &["--failed"]).exits(1).never_says("no earlier run");
}

#[test]
fn a_missing_scratch_folder() {
    let workspace = stage();
    std::fs::remove_dir(workspace.temp()).unwrap();
    judge_p(&workspace).exits(2).says("TMPDIR");
}

#[test]
fn judges_that_share_a_workspace_keep_out_of_each_others_way() {
    let workspace = Workspace::new();
    workspace.case("sum/1", "1 2\n", "3\n").file("problems/sum.rs", SUM);
    for version in 0..2 {
        workspace.file("problems/sum.rs", format!("{SUM}// {version}\n"));
        let start = |_| {
            workspace.command(&["--cached", "--json", "report.json"]).stdout(Stdio::piped()).spawn().unwrap()
        };
        for judge in (0..3).map(start).collect::<Vec<_>>() {
            Outcome::from(judge.wait_with_output().unwrap()).exits(0).says("1/1");
        }
    }
    workspace.judge(&[]).exits(0);
    let kept = std::fs::read_dir(workspace.path("target/judge/build")).unwrap().flatten();
    let builds = kept.filter(|entry| entry.path().join("program").exists()).count();
    assert!((1..=3).contains(&builds), "{builds} builds are kept");
}

#[test]
#[cfg(target_os = "linux")]
fn a_solution_cannot_write_to_its_case_through_stdin() {
    let workspace = stage();
    for input in ["1\n".to_owned(), "1\n".repeat(1 << 20)] {
        workspace.case("p/1", &input, "allowed\n");
        workspace.judge(&["p", "--command", &acting("overwrite=/dev/stdin")]).exits(0);
        assert!(workspace.read("cases/p/1.in") == input);
    }
}

#[test]
fn folders_of_any_depth_are_removed() {
    let workspace = stage();
    workspace.case("p/2", "", "ok\n");
    let args = ["p", "-j1", "--command", &acting("nest=300 say=ok")];
    judge_after(&[], "ulimit -n 100", &workspace, &args).exits(0);
    assert!(super::is_empty(&workspace.temp()));
}

#[test]
fn a_report_past_the_file_size_limit_leaves_nothing_behind() {
    let workspace = stage();
    let args = ["p", "--command", &acting("say=ok"), "--html", "r.html"];
    workspace.judge(&args).exits(0);
    judge_after(&[], "ulimit -f 1", &workspace, &args).exits(2).says("ulimit -f");
    assert_eq!(
        std::fs::read_dir(workspace.root()).unwrap().flatten().filter(|it| it.path().is_file()).count(),
        0
    );
}
