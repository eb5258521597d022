//! What the Competitive Companion extension sends for one problem.

use serde::Deserialize;

use super::stored::TextCase;
use crate::config::Site;
use crate::support::error::{Error, Result};
use crate::support::units::{parse_duration, parse_size};

const LONGEST_TEXT: usize = 2_000;
const LONGEST_FILE_NAME: usize = 200;
const MOST_SAMPLES: usize = 1_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    #[serde(default)]
    pub name: String,
    /// `JUDGE - CONTEST`, or the judge alone.
    #[serde(default)]
    pub group: String,
    #[serde(default)]
    pub url: String,
    pub interactive: Option<bool>,
    pub tests: Vec<SentTest>,
    pub batch: Option<Batch>,
    /// cph adds these two.
    pub custom_checker_path: Option<String>,
    pub src_path: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MiB.
    memory_limit: Option<f64>,
    input: Option<StreamKind>,
    output: Option<StreamKind>,
}

#[derive(Deserialize)]
pub struct SentTest {
    pub input: String,
    #[serde(default)]
    pub output: String,
}

/// The problems of one contest share an id.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StreamKind {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

impl Message {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let message: Self = serde_json::from_slice(body).map_err(Error::new)?;
        if message.name.trim().is_empty() && message.url.is_empty() {
            Err(Error::new("it has neither a name nor a url"))
        } else if [&message.name, &message.group, &message.url].iter().any(|text| text.len() > LONGEST_TEXT) {
            Err(Error::new(format!("its name, group or url is longer than {LONGEST_TEXT} bytes")))
        } else if message.tests.len() > MOST_SAMPLES {
            Err(Error::new(format!("it has more than {MOST_SAMPLES} tests")))
        } else {
            Ok(message)
        }
    }

    pub fn samples(&self) -> Vec<TextCase> {
        let mut samples = Vec::new();
        for (test, number) in self.tests.iter().zip(1..) {
            samples.push(TextCase {
                name: format!("sample-{number}"),
                input: test.input.clone(),
                expected: Some(test.output.clone()),
            });
        }
        samples
    }

    /// As keys of `problem.toml`.
    pub fn limits(&self) -> toml::Table {
        limits(&self.url, self.time_limit, self.memory_limit)
    }

    /// All of `problem.toml`.
    pub fn settings(&self) -> toml::Table {
        let mut settings = table([
            ("title", Some(self.name.clone())),
            ("url", Some(self.url.clone()).filter(|url| !url.is_empty())),
            ("input_file", self.input.as_ref().and_then(|stream| self.file_of(stream))),
            ("output_file", self.output.as_ref().and_then(|stream| self.file_of(stream))),
        ]);
        settings.extend(self.limits());
        if self.interactive == Some(true) {
            settings.insert("interactive".into(), true.into());
        }
        settings
    }

    fn file_of(&self, stream: &StreamKind) -> Option<String> {
        // A solution that reads stdin, since a pattern names no file, also writes to stdout.
        let has_pattern = self.input.as_ref().is_some_and(|input| input.kind == "regex");
        let usable = stream.kind == "file" && self.interactive != Some(true) && !has_pattern;
        let name = stream.file_name.as_ref()?;
        let is_plain = name.starts_with(char::is_alphanumeric)
            && name.len() <= LONGEST_FILE_NAME
            && name.chars().all(|character| character.is_alphanumeric() || "._- ".contains(character));
        (usable && is_plain).then(|| name.clone())
    }

    /// What the page asks for and the settings cannot say.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        for (stream, usual) in [(&self.input, "stdin"), (&self.output, "stdout")] {
            if stream.as_ref().is_some_and(|stream| stream.kind != usual && self.file_of(stream).is_none()) {
                caveats.push(format!("the site uses a file instead of {usual}, but the judge uses {usual}"));
            }
        }
        caveats
    }
}

/// Limits as keys of `problem.toml`. Pages that state no limit come with zero, which is left out.
pub(super) fn limits(url: &str, milliseconds: Option<f64>, mebibytes: Option<f64>) -> toml::Table {
    // For USACO the extension always sends the limit of Java and Python, which is twice the plain one.
    let is_usaco = Site::of_url(url).is_some_and(|site| site.id == "usaco");
    let milliseconds = if is_usaco && milliseconds == Some(4000.0) { Some(2000.0) } else { milliseconds };
    let time = milliseconds.map(|millis| format!("{}s", millis.round() / 1000.0));
    let memory = mebibytes.map(|size| format!("{size}MiB"));
    table([
        ("time_limit", time.filter(|time| parse_duration(time).is_ok())),
        ("memory_limit", memory.filter(|size| parse_size(size).is_ok())),
    ])
}

fn table<const N: usize>(entries: [(&str, Option<String>); N]) -> toml::Table {
    entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?.into()))).collect()
}
