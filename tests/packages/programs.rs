//! Programs that are folders, scripts that build them, and what a package adds to a submission.

use super::*;

#[test]
fn a_rust_submission_in_a_folder_is_judged_without_a_workspace() {
    let package = Package(Workspace::bare());
    package.put("problem.yaml", LEGACY).doubling("secret", 4);
    package.put("submissions/accepted/a/main.rs", "mod answer;\nfn main() { println!(\"{}\", answer::IT); }");
    package.put("submissions/accepted/a/answer.rs", "pub const IT: u8 = 8;");
    let before = package.snapshot();
    let outcome: Outcome = package
        .command(&["-C", "p", "verify"])
        .env("XDG_CACHE_HOME", package.path("cache"))
        .output()
        .unwrap()
        .into();
    outcome.exits(0).says("AC   accepted/a ");
    assert_eq!(package.snapshot(), before);
}

#[test]
fn all_the_c_files_of_a_folder_are_linked() {
    let Some(package) = Package::new(LEGACY).filter(|_| have("gcc")) else { return };
    let main = "int scanf(const char *, ...), printf(const char *, ...), f(int);\n#include \"k.h\"\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\", f(n) * K); }";
    package
        .put("submissions/accepted/c/z.c", main)
        .put("submissions/accepted/c/f.c", "int f(int n) { return n; }");
    package.put("submissions/accepted/c/k.h", "#define K 2").verify(&[]).exits(0);
    package.put("submissions/accepted/c/k.h", "#define K 3").verify(&[]).exits(1).gives("accepted/c", "WA");
}

#[test]
fn build_and_run_scripts_work_on_a_copy() {
    let Some(package) = Package::new(MODERN) else { return };
    package
        .put("output_validator/build", "#!/bin/sh\ncat head body > run")
        .put("output_validator/head", "#!/bin/sh\n");
    package
        .put("output_validator/body", "exit 42")
        .put("submissions/accepted/own/run", "#!/bin/sh\necho anything");
    let before = package.snapshot();
    package.verify(&["--cached"]).exits(0);
    assert_eq!(package.snapshot(), before);
    package.put("output_validator/body", "exit 43").verify(&["--cached"]).exits(2).gives("ok.sh", "WA");
    package
        .put("output_validator/build", "#!/bin/sh\ntrue")
        .verify(&[])
        .exits(2)
        .says("made no file named run");
}

#[test]
fn included_files_constants_arguments_and_case_files_reach_the_submission() {
    let Some(package) = Package::empty() else { return };
    package.put("problem.yaml", format!("{MODERN}constants:\n  factor: 2\n"));
    package
        .put("include/sh/main.sh", r#". "${0%/*}/part.sh"; echo $(part {{factor}}) "$@" $(cat deep/extra)"#);
    package.put("submissions/accepted/part.sh", "part() { read n; echo $((n * $1)); }");
    package.pair("secret/1", "4\n", "8 007 1.10 hello\n").put("data/secret/1.files/deep/extra", "hello");
    package
        .put("data/secret/test_group.yaml", "args: [other]\n")
        .put("data/secret/1.yaml", "args: [007, 1.10]\n");
    package.verify(&[]).exits(0);
}

#[test]
fn case_files_are_taken_byte_for_byte_and_in_the_formats_order() {
    let Some(package) = Package::empty() else { return };
    package.put("problem.yaml", LEGACY).put("submissions/accepted/size.sh", "wc -c");
    package.pair("secret/2", "\u{feff}a\r\nb", "7").pair("secret/10", "", "0").pair("secret/1/a", "x", "1");
    assert_eq!(package.verify(&[]).exits(0).cases(), ["secret/1/a AC", "secret/10 AC", "secret/2 AC"]);
}
