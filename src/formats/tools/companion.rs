//! What the Competitive Companion extension sends for one problem.

use anyhow::{Result, anyhow};
use serde::Deserialize;

use super::stored::TextCase;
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
    pub tests: Vec<Test>,
    pub batch: Option<Batch>,
    /// cph adds this.
    pub custom_checker_path: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MiB.
    memory_limit: Option<f64>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
pub struct Test {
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
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

impl Message {
    pub fn parse(body: &[u8]) -> Result<Self> {
        let message: Self = serde_json::from_slice(body).map_err(|error| anyhow!(error.to_string()))?;
        if message.name.trim().is_empty() && message.url.is_empty() {
            Err(anyhow!("it has neither a name nor a url"))
        } else if [&message.name, &message.group, &message.url].iter().any(|text| text.len() > LONGEST_TEXT) {
            Err(anyhow!("its name, group or url is longer than {LONGEST_TEXT} bytes"))
        } else if message.tests.len() > MOST_SAMPLES {
            Err(anyhow!("it has more than {MOST_SAMPLES} tests"))
        } else {
            Ok(message)
        }
    }

    pub fn samples(&self) -> Vec<TextCase> {
        let sample = |(test, number): (&Test, usize)| TextCase {
            name: format!("sample-{number}"),
            input: test.input.clone(),
            expected: Some(test.output.clone()),
        };
        self.tests.iter().zip(1..).map(sample).collect()
    }

    /// As keys of `problem.toml`. Pages that state no limit come with zero, which is left out.
    pub fn limits(&self) -> toml::Table {
        let time = self.time_limit.map(|millis| format!("{}s", millis.round() / 1000.0));
        let memory = self.memory_limit.map(|size| format!("{size}MiB"));
        table([
            ("time_limit", time.filter(|time| parse_duration(time).is_ok())),
            ("memory_limit", memory.filter(|size| parse_size(size).is_ok())),
        ])
    }

    /// All of `problem.toml`.
    pub fn settings(&self) -> toml::Table {
        let file = |stream: &Option<Stream>| self.file_of(stream.as_ref()?);
        let mut settings = table([
            ("title", Some(self.name.clone())),
            ("url", Some(self.url.clone()).filter(|url| !url.is_empty())),
            ("input_file", file(&self.input)),
            ("output_file", file(&self.output)),
        ]);
        settings.extend(self.limits());
        settings
    }

    fn file_of(&self, stream: &Stream) -> Option<String> {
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
        let streams = [(&self.input, "stdin"), (&self.output, "stdout")];
        let unusual = streams.into_iter().filter(|(stream, usual)| {
            stream.as_ref().is_some_and(|stream| stream.kind != *usual && self.file_of(stream).is_none())
        });
        unusual
            .map(|(_, usual)| format!("the site uses a file in place of {usual}; here it is {usual}"))
            .collect()
    }
}

fn table<const N: usize>(entries: [(&str, Option<String>); N]) -> toml::Table {
    entries.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?.into()))).collect()
}
