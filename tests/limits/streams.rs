//! Output, exit status, and what a solution leaves behind.

use super::{acting, announced, is_empty, is_running, play, play_on, stage};

#[test]
fn flooding_is_stopped() {
    let workspace = stage();
    play_on(&workspace, "stdout=100000", &[]).gets("OLE", "64 MiB");
    play_on(&workspace, "say=ok file=100", &[]).gets("OLE", "wrote a file");
    assert!(is_empty(&workspace.temp()));
}

#[test]
fn a_flood_too_slow_to_reach_the_output_limit_is_still_one() {
    let workspace = stage();
    play_on(&workspace, "stdout=1 burn=60000", &["-t", "200ms"]).gets("OLE", "when its time ran out");
    workspace.case("p/1", "1\n", "ok\n".repeat(100_000));
    play_on(&workspace, "stdout=1 burn=60000", &["-t", "200ms"]).gets("TLE", "computing");
}

#[test]
fn the_output_limit_is_exact_and_holds_for_output_that_would_pass() {
    let workspace = stage();
    workspace.file("judge.toml", "output_limit = '4B'");
    play_on(&workspace, "say=ok say=", &[]).gets("AC", "");
    play_on(&workspace, "say=ok say= say=", &[]).gets("OLE", "4 B");
}

#[test]
fn a_right_answer_does_not_excuse_a_bad_end() {
    play("say=ok exit=1").gets("RE", "exit code 1");
    play("say=ok crash").gets("RE", "SIGSEGV");
}

#[test]
fn a_child_that_holds_stdout_is_ended_and_not_waited_for() {
    let escapes: &[&str] = if cfg!(target_os = "linux") { &["", "setsid"] } else { &[""] };
    for escape in escapes {
        let workspace = stage();
        let pids = workspace.path("pids");
        let acts = format!("fork {escape} ignore-term announce={} block end nap=500 say=ok", pids.display());
        play_on(&workspace, &acts, &[]).gets("AC", "");
        let pids = announced(&pids);
        assert!(pids.len() == 1 && !is_running(&pids[0]), "{pids:?}");
    }
}

#[test]
fn a_thread_that_outlasts_main_is_no_fault() {
    play("sleeper say=ok").gets("AC", "");
}

#[test]
fn unread_input_and_loud_stderr_change_no_verdict() {
    let workspace = stage();
    workspace.case("p/1", "1234567 \n".repeat(1_200_000), "ok\n");
    play_on(&workspace, "say=ok", &[]).gets("AC", "");
    play_on(&workspace, "stderr=50 say=ok", &[]).gets("AC", "");
    play_on(&workspace, "stderr=50 say=no", &[]).gets("WA", "expected ok, found no");
}

#[test]
fn strange_output_is_a_short_wrong_answer() {
    play("say=ok garbage").gets("WA", "line 2");
    play("stdout=50").gets("WA", "line 1, column 1");
}

#[test]
fn each_run_starts_in_an_empty_folder_of_its_own() {
    let workspace = stage();
    for case in 1..=12 {
        workspace.case(&format!("p/{case}"), "", "allowed\n");
    }
    workspace.judge(&["p", "-j", "3", "--command", &acting("leave_files nap=20")]).exits(0);
    assert!(is_empty(&workspace.temp()) && !workspace.path("d").exists());
}
