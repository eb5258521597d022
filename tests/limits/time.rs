//! CPU time decides; the wall clock only stops a program that waits.

use super::{acting, play, play_on, stage};

#[test]
fn spinning_is_stopped_soon_and_called_computing() {
    for acts in ["burn=60000", "ignore-term burn=60000", "say=ok close-stdout burn=60000"] {
        play(acts).gets("TLE", "still computing").within("cpu_ms", 1400.0..2500.0);
    }
}

#[test]
fn sleeping_and_blocking_are_called_idle() {
    for acts in ["nap=600000", "say=ok ignore-term block"] {
        play(acts).gets("TLE", "idle").within("cpu_ms", 0.0..200.0);
    }
}

#[test]
fn a_near_miss_shows_its_real_time() {
    play("burn=1200 say=ok").gets("TLE", "after 1.2").within("cpu_ms", 1195.0..1300.0);
}

#[test]
fn sleep_within_the_wall_clock_limit_costs_nothing() {
    play("nap=1100 say=ok").gets("AC", "").within("wall_ms", 1100.0..f64::MAX);
}

#[test]
fn threads_add_up() {
    play("thread=700 say=ok").gets("TLE", "").within("cpu_ms", 1390.0..1700.0);
}

#[test]
fn child_processes_add_up() {
    play("fork burn=700 end fork burn=700 end wait say=ok").gets("TLE", "").within("cpu_ms", 1390.0..1700.0);
}

#[test]
#[cfg(target_os = "linux")]
fn children_that_nobody_waits_for_add_up() {
    play("ignore-children fork burn=700 end fork burn=700 end wait say=ok").gets("TLE", "");
}

#[test]
fn waiting_for_a_core_does_not_count_against_a_solution() {
    let workspace = stage();
    for case in 2..=16 {
        workspace.case(&format!("p/{case}"), "1\n", "ok\n");
    }
    let outcome = workspace.report(&["p", "-j", "16", "--command", &acting("burn=700 say=ok")]);
    assert_eq!(outcome.exits(0).cases().len(), 16);
}

#[test]
fn a_narrow_miss_is_run_again_and_a_clear_one_is_not() {
    let workspace = stage();
    let (mark, runs) = (workspace.path("mark"), workspace.path("runs"));
    play_on(&workspace, &format!("slow-once={} say=ok", mark.display()), &[]).gets("AC", "");
    assert!(mark.exists());
    play_on(&workspace, &format!("announce={} burn=60000", runs.display()), &["-t", "100ms"]).gets("TLE", "");
    assert_eq!(super::announced(&runs).len(), 1);
}

#[test]
fn a_second_run_forgives_only_the_time() {
    if !crate::support::have("gcc") {
        return;
    }
    for (first, verdict) in [("puts(\"1\")", "AC"), ("puts(\"2\")", "WA"), ("return 3", "RE")] {
        let workspace = crate::support::Workspace::new();
        let mark = workspace.temp().join("mark");
        let source = format!(
            "#include <stdio.h>\n#include <time.h>\nint main() {{ if (fopen({mark:?}, \"r\")) return puts(\"1\") < 0;\n\
             fopen({mark:?}, \"w\"); while (clock() < 0.35 * CLOCKS_PER_SEC); {first}; }}"
        );
        workspace.file("problems/p.c", source).case("p/1", "", "1").case("p/2", "", "1");
        let solution = workspace.report(&["-t", "300ms", "-j1"]).gives("p.c", verdict).solution("p.c");
        assert_eq!([&solution["cases"][0]["attempts"], &solution["cases"][1]["attempts"]], [2, 1]);
    }
}
