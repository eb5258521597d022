use super::{can_confine, cold, echo_problem, judge_trials, warm};
use crate::support::have;

/// `body` finds the input in `n`.
fn program(body: &str) -> String {
    format!(
        "import java.io.*; import java.util.*;
        public class Main {{
            static int total;
            public static void main(String[] args) throws Exception {{
                Reader in = new InputStreamReader(new FileInputStream(FileDescriptor.in));
                int n = Integer.parseInt(new BufferedReader(in).readLine());
                in.close();
                {body}
            }}
        }}"
    )
}

#[test]
fn each_run_gets_its_own_classes_streams_and_exit() {
    if !have("javac") {
        return;
    }
    let closes = "Set<Integer> set = new HashSet<>(); total += n; PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
        out.println(total); out.close(); System.exit(n == 9 ? 3 : 0);";
    let exits = "try { if (n != 9) System.out.println(n); System.exit(0); }
        finally { if (n == 9) System.out.println(n); }";
    let outlives = "System.out.println(n);
        new Thread(null, () -> {
            try { Thread.sleep(20); } catch (InterruptedException e) {}
            if (n == 9) System.out.println(0);
        }, \"deep\", 1 << 26).start();";
    let trials = [
        warm("closes.java", "RE", program(closes)),
        warm("exits.java", "WA", program(exits)),
        warm("outlives.java", "WA", program(outlives)),
    ];
    judge_trials(&echo_problem(), &[], &trials);
}

#[test]
fn state_in_the_jdk_and_chance_keep_a_program_cold() {
    if !have("javac") {
        return;
    }
    let property = "if (n == 8) System.setProperty(\"k\", \"9\");
        System.out.println(n == 9 ? System.getProperty(\"k\") : n);";
    let trials = [
        cold("property.java", "WA", program(property)),
        cold("chance.java", "AC", program("System.out.println(n + new Random().nextInt(1));")),
        cold("identity.java", "AC", program("Set<int[]> set = new HashSet<>(); System.out.println(n);")),
    ];
    judge_trials(&echo_problem(), &[], &trials);
}

#[test]
fn a_long_run_is_timed_without_a_warm_jit() {
    if !have("javac") {
        return;
    }
    let workspace = echo_problem();
    let slow = "long x = 1; for (long i = 0; n == 9 && i < 600_000_000L; i++) x = x * x + i;
        System.out.println(x == 0 ? 0 : n);";
    judge_trials(&workspace, &[], &[warm("main.java", "AC", program(slow))]);
    let outcome = workspace.report(&["run", "-j", "1"]);
    assert_ne!(super::cases_of(&outcome, "main.java")[8]["warm"], true);
}

#[test]
fn a_function_runs_warm_in_the_sandbox() {
    if !have("javac") || !can_confine() {
        return;
    }
    let workspace = echo_problem();
    workspace.file("problems/echo/problem.toml", "function = \"f\"\n");
    let method =
        "class Solution { static int calls; public int f(int n) { return n == 9 ? 0 : n + calls++; } }";
    judge_trials(&workspace, &["--sandbox"], &[warm("main.java", "WA", method)]);
}

#[test]
fn kotlin_keeps_no_input_for_the_next_run() {
    if !have("kotlinc") {
        return;
    }
    let workspace = echo_problem();
    for number in 1..=super::CASES {
        workspace.file(&format!("cases/echo/{number}.in"), format!("{number}\nunread\n"));
    }
    let source = "fun main() { val n = readLine()!!.trim().toInt(); println(n); kotlin.system.exitProcess(n / 9 * 9 / n) }";
    judge_trials(&workspace, &[], &[warm("main.kt", "RE", source)]);
}
