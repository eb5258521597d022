//! Python and JavaScript: the driver finds the function at run time.

use super::Wrapped;

pub fn python(function: &str, path: &str, text: &str) -> Wrapped {
    wrap("judge_driver.py", include_str!("drivers/driver.py"), function, path, text)
}

pub fn javascript(function: &str, path: &str, text: &str) -> Wrapped {
    // `.cjs`, so that a package.json further up cannot turn the driver into an ES module.
    wrap("judge_driver.cjs", include_str!("drivers/driver.js"), function, path, text)
}

/// The driver runs a snapshot of the text under the original's path, which tracebacks then show.
fn wrap(entry: &str, driver: &str, function: &str, path: &str, text: &str) -> Wrapped {
    let path = serde_json::Value::from(path).to_string();
    let driver = driver.replacen("{function}", function, 1).replacen("\"{source}\"", &path, 1);
    Wrapped { files: vec![(entry.into(), driver), ("solution.txt".into(), text.into())], entry: entry.into() }
}
