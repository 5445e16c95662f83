//! Gives the user's own WGSL declarations names that none of ours has. A text may then define its
//! own `noise`, and a name that we add later breaks nobody's.

use rustc_hash::FxHashSet;

/// Ends each of the user's names.
pub(super) const SUFFIX: &str = "_of_user";

/// The text with its lines as they were. The `kept` names are left alone.
pub(super) fn set_apart(text: &str, kept: &[&str]) -> String {
    let tokens = tokens(text);
    let mut depth = 0;
    let mut own = FxHashSet::default();
    for (at, &(_, token)) in tokens.iter().enumerate() {
        depth += i32::from(token == "{") - i32::from(token == "}");
        if depth == 0 && matches!(token, "fn" | "const" | "var" | "struct" | "alias") {
            // `var<private>` has three more tokens before its name.
            let skipped = if tokens.get(at + 1).is_some_and(|next| next.1 == "<") { 4 } else { 1 };
            own.extend(tokens.get(at + skipped).map(|name| name.1).filter(|it| !kept.contains(it)));
        }
    }
    let (mut renamed, mut copied, mut in_struct) = (String::new(), 0, false);
    for (at, &(end, token)) in tokens.iter().enumerate() {
        in_struct = (in_struct || token == "struct") && token != "}";
        let beside = |at: usize| tokens.get(at).map_or("", |token| token.1);
        let before = beside(at.wrapping_sub(1));
        let is_member = before == "." || before == "@" || in_struct && beside(at + 1) == ":";
        if own.contains(token) && token.starts_with(is_in_word) && !is_member {
            renamed.extend([&text[copied..end], SUFFIX]);
            copied = end;
        }
    }
    renamed + &text[copied..]
}

/// Whether some WGSL has a function of this name.
pub(crate) fn defines(text: &str, name: &str) -> bool {
    text.contains(name) && has_pair(text, ("fn", name))
}

/// Whether some WGSL calls or defines a function of this name.
pub(super) fn calls(text: &str, name: &str) -> bool {
    text.contains(name) && has_pair(text, (name, "("))
}

fn has_pair(text: &str, pair: (&str, &str)) -> bool {
    tokens(text).windows(2).any(|two| (two[0].1, two[1].1) == pair)
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Each word and sign outside the comments, after where it ends.
pub(super) fn tokens(text: &str) -> Vec<(usize, &str)> {
    let (mut all, mut at, mut open_comments) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = match rest.as_bytes() {
            [b'/', b'*', ..] => 2,
            [b'*', b'/', ..] if open_comments > 0 => 2,
            [b'/', b'/', ..] if open_comments == 0 => rest.find(['\n', '\r']).unwrap_or(rest.len()),
            _ if is_in_word(first) => rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        at += length;
        match &rest[..length] {
            "/*" => open_comments += 1,
            "*/" => open_comments -= 1,
            token if open_comments > 0 || token.starts_with("//") || first.is_whitespace() => {}
            token => all.push((at, token)),
        }
    }
    all
}
