//! Empties the blocks that a shader's constants switch off, and then the functions that nothing
//! calls. Reading and inlining dead code is most of the time that a shader takes to compile.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// Every line keeps its number. Functions are dropped only if there are `entries` to start from,
/// which is for sources that are laid out as ours are.
pub(crate) fn prune(source: &str, entries: Option<&[&str]>) -> String {
    let mut lines: Vec<&str> = source.lines().collect();
    empty_dead_blocks(&mut lines);
    entries.inspect(|entries| drop_uncalled(&mut lines, entries));
    lines.join("\n")
}

fn empty_dead_blocks(lines: &mut [&str]) {
    let switches: FxHashMap<&str, bool> = lines.iter().filter_map(|line| switch(line)).collect();
    for at in 0..lines.len() {
        let code = lines[at].trim_start();
        let condition = code.strip_prefix("if ").and_then(|rest| rest.strip_suffix(" {"));
        if !condition.is_some_and(|condition| is_false(condition, &switches)) {
            continue;
        }
        let (indent, rest) = (lines[at].len() - code.len(), &mut lines[at + 1..]);
        let is_inside =
            |line: &&&str| line.is_empty() || line.len() - line.trim_start().len() > indent;
        let length = rest.iter().take_while(is_inside).count();
        let count =
            |brace| rest[..length].iter().map(|line| line.matches(brace).count()).sum::<usize>();
        let is_closed = rest.get(length).is_some_and(|line| line.trim_start().starts_with('}'));
        if is_closed && count('{') == count('}') {
            rest[..length].fill("");
        }
    }
}

fn drop_uncalled<'a>(lines: &mut [&'a str], entries: &[&'a str]) {
    let functions = (0..lines.len()).filter_map(|at| function_at(lines, at));
    let mut uncalled: FxHashMap<_, _> = functions.collect();
    let mut names = entries.to_vec();
    while let Some(name) = names.pop() {
        for line in &lines[uncalled.remove(name).unwrap_or_default()] {
            let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
            names.extend(line.split('(').filter_map(|before| before.rsplit(is_gap).next()));
        }
    }
    uncalled.into_values().for_each(|function| lines[function].fill(""));
}

/// Its name and its lines, with an entry point's attribute.
fn function_at<'a>(lines: &[&'a str], at: usize) -> Option<(&'a str, Range<usize>)> {
    let (name, _) = lines[at].strip_prefix("fn ")?.split_once('(')?;
    let is_entry = matches!(lines[..at].last(), Some(&"@vertex" | &"@fragment"));
    let is_last = |line: &&str| !line.starts_with(' ') && line.ends_with('}');
    Some((name, at - usize::from(is_entry)..at + lines[at..].iter().position(is_last)? + 1))
}

fn switch(line: &str) -> Option<(&str, bool)> {
    let (name, value) = line.strip_prefix("const ")?.strip_suffix(';')?.split_once(" = ")?;
    Some((name, value.parse().ok()?))
}

/// Whether each alternative has a part that is known to be false. What is in brackets is unknown.
fn is_false(condition: &str, switches: &FxHashMap<&str, bool>) -> bool {
    let mut depth = 0;
    let outside = condition.chars().map(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        if depth == 0 { letter } else { '?' }
    });
    let is_off = |part: &str| match part.trim().strip_prefix('!') {
        Some(name) => switches.get(name) == Some(&true),
        None => switches.get(part.trim()) == Some(&false),
    };
    outside.collect::<String>().split("||").all(|parts| parts.split("&&").any(is_off))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_can_never_run_is_dropped() {
        let dead = ["OFF", "!ON", "OFF && x", "x && OFF", "OFF || !ON", "OFF && (x || ON)"];
        let alive = ["ON", "!OFF", "x", "OFF || x", "!(OFF && x)", "f(OFF) && x", "OFF == OFF"];
        for condition in dead.iter().chain(&alive) {
            let source = format!(
                "const ON = true;\nconst OFF = false;\nif {condition} {{\n  one();\n}} else {{\n  two();\n}}"
            );
            let expected = if dead.contains(condition) {
                source.replace("  one();", "")
            } else {
                source.clone()
            };
            assert_eq!(super::prune(&source, None), expected);
        }
    }

    #[test]
    fn only_functions_that_can_be_called_are_kept() {
        let kept = "const OFF = false;\n@vertex\nfn main() {\n    x = 1 + near(2);\n}\n\
            fn near(x: i32) {\n    far();\n    if OFF {\n        dead();\n    }\n}\nfn far() { }\n";
        let dropped = "fn dead() {\n    deader();\n}\nfn deader() { }\n@fragment\nfn other() {\n}";
        let pruned = super::prune(&format!("{kept}{dropped}"), Some(&["main"]));
        assert_eq!(pruned, kept.replace("        dead();", "") + &"\n".repeat(6));
    }
}
