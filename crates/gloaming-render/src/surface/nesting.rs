//! Refuses WGSL that would overflow the stack of its compiler, which recurses through it.

use super::names::tokens;

/// The most operators that a part of an expression may lie under.
const MOST_DEPTH: usize = 512;
/// How many operators a bracket counts as.
const BRACKET: usize = 8;
/// Each of these may lead on to the next.
const MOST_WORDS: [(&[&str], usize, &str); 2] = [
    (&["else"], 256, "a shader must not have more than the limit of 256 `else`s"),
    (
        &["fn", "const", "alias", "struct"],
        1024,
        "a shader must not declare more than the limit of 1024 things",
    ),
];

/// The error is a line and the limit that is passed there.
pub(super) fn check(text: &str) -> Result<(), (u32, String)> {
    // For each open bracket: the depth at its start, and the deepest of its parts so far.
    let (mut open, mut depth, mut counts) = (Vec::<(usize, usize)>::new(), 0, [0; 2]);
    for (end, token) in tokens(text) {
        let refuse = |cause: &str| Err((text[..end].split('\n').count() as u32, cause.into()));
        match (token, open.last_mut()) {
            (";" | "{" | "}", _) => (open, depth) = (Vec::new(), 0),
            ("(" | "[", _) => {
                depth += BRACKET;
                open.push((depth, depth));
            }
            (")" | "]", Some(&mut (_, deepest))) => {
                depth = depth.max(deepest) - BRACKET + 1;
                open.pop();
            }
            (",", Some((start, deepest))) => (*deepest, depth) = (depth.max(*deepest), *start),
            (",", None) => depth = 0,
            ("<", _) => depth += BRACKET,
            _ => depth += usize::from(token.starts_with(|it: char| it.is_ascii_punctuation())),
        }
        if depth > MOST_DEPTH {
            return refuse(
                "an expression must not nest past the limit of 64 brackets or 512 operators",
            );
        }
        for ((words, most, cause), count) in MOST_WORDS.iter().zip(&mut counts) {
            *count += usize::from(words.contains(&token));
            if *count > *most {
                return refuse(cause);
            }
        }
    }
    Ok(())
}
