//! One part of a run that is split over several machines.

use serde::{Deserialize, Serialize};

use crate::support::error::Advice;

const MOST_PARTS: usize = 10_000;

/// Part `part` of `parts`, counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub part: usize,
    pub parts: usize,
    /// The same in all parts of one run: a fingerprint of its sources, cases, settings and flags.
    pub run: String,
}

impl Shard {
    /// Whether the piece of work at this position, from 0, is this part's.
    pub fn takes(&self, position: usize) -> bool {
        position % self.parts == self.part - 1
    }

    /// Reads `K/N`.
    pub fn parse(text: &str) -> Result<Self, Advice> {
        let numbers = text
            .split_once('/')
            .and_then(|(part, parts)| part.trim().parse().ok().zip(parts.trim().parse().ok()));
        match numbers {
            Some((part, parts)) if (1..=parts).contains(&part) && parts <= MOST_PARTS => {
                Ok(Self { part, parts, run: String::new() })
            }
            _ => Err(Advice::new(format!(
                "write K/N, such as 2/3, with K from 1 to N and N at most {MOST_PARTS}"
            ))),
        }
    }
}
