//! Finds the word that a user meant, for every "did you mean" message.

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(200).collect();
    let scored = candidates.into_iter().map(|candidate| {
        let lower = candidate.to_lowercase();
        let similarity = strsim::normalized_damerau_levenshtein(&word, &lower);
        let contained = word.len().min(lower.len()) >= 3 && (lower.contains(&word) || word.contains(&lower));
        (if contained { similarity.max(0.6) } else { similarity }, candidate)
    });
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    (best.0 >= 0.5).then_some(best.1)
}
