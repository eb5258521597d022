//! How each contest site judges.
//!
//! Each fact has its source beside it. Where there is no source, the entry keeps the judge's strict default.

use std::time::Duration;

use compare::Mode;

use super::document::one_of;
use crate::support::error::Advice;
use crate::support::units::{KIB, MIB};

#[derive(Debug, PartialEq)]
pub struct Site {
    /// The value of the setting `site`.
    pub id: &'static str,
    pub name: &'static str,
    /// An address belongs to the site if its host is one of these, or ends in a dot and one of these.
    hosts: &'static [&'static str],
    pub(super) mode: Mode,
    pub(super) ignores_case: bool,
    extras: &'static [Extra],
    pub compiler_flags: &'static [SiteFlag],
    /// Whether it builds C and C++ with the sanitizers.
    pub sanitizes: bool,
    /// Whether one process answers all cases of a function, so that global state outlives a case.
    pub shares_process: bool,
    pub supplies_ac_library: bool,
    /// The largest source that it takes, in bytes.
    pub source_limit: Option<u64>,
}

/// What a site adds to a problem's limits for some languages.
#[derive(Debug, PartialEq)]
pub struct Extra {
    languages: &'static [&'static str],
    /// The factor, and the seconds that are then added.
    time: (u32, u64),
    /// The factor, and the MiB that are then added.
    memory: (u64, u64),
}

/// A flag that a site gives to the compiler of C and C++.
#[derive(Debug, PartialEq)]
pub enum SiteFlag {
    /// Tells a program that it is on the site, so `--local` leaves it out.
    Macro(&'static str),
    Plain(&'static str),
    /// Only for C++, and only GCC knows it.
    GccCpp(&'static str),
    /// Variables without a value start as zero.
    ZeroedVariables,
    /// The site builds for its own processor, so programs may use AVX2 unasked.
    NativeProcessor,
}

/// The judge's own defaults, which is what `site = "none"` chooses.
pub const NO_SITE: Site = Site {
    id: "none",
    name: "no site",
    hosts: &[],
    mode: Mode::Lines,
    ignores_case: false,
    extras: &[],
    compiler_flags: &[],
    sanitizes: false,
    shares_process: false,
    supplies_ac_library: false,
    source_limit: None,
};

const SITES: &[Site] = &[
    Site {
        id: "codeforces",
        name: "Codeforces",
        hosts: &["codeforces.com"],
        // Its usual checkers, such as testlib's `wcmp`, read tokens.
        mode: Mode::Tokens,
        // The length that its submission form asks for.
        source_limit: Some(65_535),
        ..NO_SITE
    },
    Site {
        id: "atcoder",
        name: "AtCoder",
        hosts: &["atcoder.jp"],
        // From its users: qryxip/snowchains#167.
        mode: Mode::Tokens,
        // These two are from copies of its settings for GCC 15.
        compiler_flags: &[
            SiteFlag::Macro("-DATCODER"),
            SiteFlag::GccCpp("-fconstexpr-depth=1024"),
            SiteFlag::GccCpp("-fconstexpr-loop-limit=524288"),
            SiteFlag::ZeroedVariables,
            SiteFlag::NativeProcessor,
        ],
        supplies_ac_library: true,
        // From its users: makutamoto/mojacoder#2.
        source_limit: Some(512 * KIB),
        ..NO_SITE
    },
    Site {
        id: "kattis",
        name: "Kattis",
        hosts: &["kattis.com"],
        // These are the defaults of its package format.
        mode: Mode::Tokens,
        ignores_case: true,
        source_limit: Some(128 * KIB),
        ..NO_SITE
    },
    // From its instructions for contests, such as cses.fi/234/text/1596.
    Site { id: "cses", name: "CSES", hosts: &["cses.fi"], source_limit: Some(128 * KIB), ..NO_SITE },
    Site {
        id: "usaco",
        name: "USACO",
        hosts: &["usaco.org"],
        // Both are from its contest instructions.
        extras: &[Extra { languages: &["java", "python"], time: (2, 0), memory: (1, 0) }],
        source_limit: Some(100_000),
        ..NO_SITE
    },
    Site {
        id: "baekjoon",
        name: "Baekjoon",
        hosts: &["acmicpc.net", "boj.kr"],
        // These two are from copies of its help page on languages.
        extras: &[
            Extra { languages: &["java", "kotlin"], time: (2, 1), memory: (2, 16) },
            Extra { languages: &["python"], time: (3, 2), memory: (2, 32) },
            Extra { languages: &["pypy"], time: (3, 2), memory: (2, 128) },
            Extra { languages: &["javascript"], time: (3, 2), memory: (2, 0) },
        ],
        compiler_flags: &[SiteFlag::Macro("-DBOJ")],
        // Startlink/BOJ-Feature-Request#56.
        source_limit: Some(512 * KIB),
        ..NO_SITE
    },
    // Each of its pages gives the limits by language.
    Site { id: "swea", name: "SW Expert Academy", hosts: &["swexpertacademy.com"], ..NO_SITE },
    Site { id: "programmers", name: "Programmers", hosts: &["programmers.co.kr"], ..NO_SITE },
    Site {
        id: "leetcode",
        name: "LeetCode",
        hosts: &["leetcode.com", "leetcode.cn"],
        // Its `envInfo` names AddressSanitizer, and its users report UBSan's errors. Of the checks of
        // `--checked`, it is not known to have those of the standard library.
        sanitizes: true,
        compiler_flags: &[SiteFlag::Plain("-U_GLIBCXX_ASSERTIONS")],
        shares_process: true,
        ..NO_SITE
    },
    NO_SITE,
];

impl Site {
    pub fn parse(id: &str) -> Result<&'static Self, Advice> {
        let choices: Vec<_> = SITES.iter().map(|site| (site.id, site)).collect();
        one_of(id, &choices)
    }

    /// Returns `None` if the address is not on a known site.
    pub fn of_url(url: &str) -> Option<&'static Self> {
        let address = url.trim().to_ascii_lowercase();
        let address = address.split_once("://").map_or(address.as_str(), |(_, rest)| rest);
        let host = address.split(['/', ':', '?', '#']).next()?;
        SITES.iter().find(|site| site.has_host(host))
    }

    /// Whether a solution may open a file for its input. USACO asks for that, and SW Expert Academy's templates do.
    pub fn allows_files(&self) -> bool {
        ["none", "usaco", "swea"].contains(&self.id)
    }

    pub fn is_none(&self) -> bool {
        self.id == NO_SITE.id
    }

    fn has_host(&self, host: &str) -> bool {
        self.hosts.iter().any(|own| host == *own || host.ends_with(&format!(".{own}")))
    }

    pub(super) fn extra_for(&self, language: Option<&str>) -> Option<&Extra> {
        let language = language?;
        self.extras.iter().find(|extra| extra.languages.contains(&language))
    }
}

impl Extra {
    pub(super) fn time(&self, limit: Duration) -> Duration {
        let (factor, seconds) = self.time;
        limit * factor + Duration::from_secs(seconds)
    }

    pub(super) fn memory(&self, limit: u64) -> u64 {
        let (factor, mebibytes) = self.memory;
        limit * factor + mebibytes * MIB
    }
}
