//! The smallest inputs of a spec.

use std::collections::BTreeSet;

use super::aim::Aim;
use crate::grammar::Spec;

/// How far sizes and values may go from their smallest, in one round after another.
const REACHES: [i64; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
/// A round ends after so many draws in a row that give nothing new. It has then most likely seen all its inputs.
const PATIENCE: u64 = 250;
const MOST_DRAWS: u64 = 3000;
const LONGEST: usize = 256;

impl Spec {
    /// Returns an input whose sizes and values are within `reach` of their smallest, if that is short.
    pub fn tiny_input(&self, seed: u64, reach: i64) -> Option<String> {
        let input = self.try_with(Aim::tiny(reach, self.names.len()), seed, true).ok()?;
        Some(self.write(&input)).filter(|text| text.len() <= LONGEST * reach as usize)
    }

    /// Returns up to `most` different inputs, the smallest first. They are the same on every call.
    pub fn tiniest_inputs(&self, most: usize) -> Vec<String> {
        let mut inputs = Vec::new();
        for reach in REACHES {
            if inputs.len() >= most {
                break;
            }
            let found = self.tiny_inputs_beside(&inputs, reach);
            // A spec whose smallest input is large has no tiny ones.
            if found.is_empty() && inputs.is_empty() {
                break;
            }
            inputs.extend(found.into_iter().map(|(_, input)| input));
        }
        inputs.truncate(most);
        inputs
    }

    /// Returns each input after its length, so that the shortest come first.
    fn tiny_inputs_beside(&self, known: &[String], reach: i64) -> BTreeSet<(usize, String)> {
        let mut found = BTreeSet::new();
        let mut last_new = 0;
        for seed in 0..MOST_DRAWS {
            let Some(input) = self.tiny_input(seed, reach) else { break };
            if !known.contains(&input) && found.insert((input.len(), input)) {
                last_new = seed;
            } else if seed > last_new + PATIENCE {
                break;
            }
        }
        found
    }
}
