//! Folders of packages, zips, and paths into either.

use std::io::Write;

use zip::write::SimpleFileOptions;

use super::*;

/// Zips the package under the folder `top`, with further entries that are links.
fn zip(package: &Package, name: &str, top: &str, links: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(package.path(name)).unwrap());
    for (path, content) in package.snapshot().iter().filter(|(path, _)| path.is_file()) {
        let inside = path.strip_prefix(package.path("p")).unwrap().to_string_lossy();
        zip.start_file(format!("{top}{inside}"), SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    for (name, target) in links {
        zip.add_symlink(*name, *target, SimpleFileOptions::default()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn a_folder_may_hold_packages_and_zips_of_them() {
    let Some(package) = Package::new(LEGACY) else { return };
    zip(
        &package,
        "flat.kpp",
        "",
        &[
            ("data/secret/4.in", "../sample/1.in"),
            ("data/secret/4.ans", "5.ans"),
            ("data/secret/5.ans", "../sample/1.ans"),
            ("data/secret/5.in", "4.in"),
            ("data/secret/g", "../sample"),
        ],
    );
    zip(&package, "nested.zip", "inner/", &[]);
    let outcome = package.report(&["verify", "."]);
    assert_eq!(verdicts(outcome.exits(0), "flat.kpp/submissions/accepted/ok.sh"), "AC AC AC AC AC AC");
    outcome
        .gives("nested.zip/inner/submissions/accepted/ok.sh", "AC")
        .gives("p/submissions/accepted/ok.sh", "AC");

    package.put("submissions/accepted/bad.sh", "echo 0");
    zip(&package, "nested.zip", "inner/", &[]);
    let bad = "nested.zip/inner/submissions/accepted/bad.sh";
    package.judge(&["verify", "nested.zip"]).exits(1).says(&format!("judge verify {bad} --case sample/1"));
    assert_eq!(package.report(&["verify", bad, "--case", "secret/3"]).exits(1).cases(), ["secret/3 WA"]);
}

#[test]
fn a_zip_that_reaches_outside_itself_is_refused() {
    let Some(package) = Package::new(LEGACY) else { return };
    let outside = package.path("judge.toml").display().to_string();
    for (top, target, cause) in
        [("../", "2.in", "would be written outside"), ("", &outside, "leads out"), ("", "..", "loops")]
    {
        zip(&package, "a.zip", top, &[("data/secret/link", target)]);
        package.judge(&["verify", "a.zip"]).exits(2).says("a.zip: its entry").says(cause);
    }
    package.file("a.zip", "text").judge(&["verify", "a.zip"]).exits(2).says("not a readable zip");
}

#[test]
fn a_path_that_names_nothing_is_an_error_and_the_rest_is_judged() {
    let Some(package) = Package::new(LEGACY) else { return };
    package.file("notes/a.txt", "").file("mine.sh", DOUBLE);
    for (path, cause) in [
        ("typo", "no such file"),
        ("p/submissions/typo.sh", "no such file"),
        ("notes", "no package here"),
        ("mine.sh", "not in a package"),
    ] {
        package.verify(&[path]).exits(2).says(&format!("{path}: {cause}")).gives("ok.sh", "AC");
    }
    package.judge(&["verify", "p/data"]).exits(2).says("no submission to judge here");
}

#[test]
fn a_polygon_package_without_its_description_is_not_ignored() {
    let Some(package) = Package::new(LEGACY) else { return };
    package.file("q/tests/01", "1").file("q/solutions/a.sh", DOUBLE).file("q/files/check.cpp", "");
    package.report(&["verify", "."]).exits(2).says("q: looks like a Polygon package").gives("ok.sh", "AC");
}
