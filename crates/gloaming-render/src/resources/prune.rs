//! Empties the blocks that a shader's constants switch off. A driver inlines every call before it
//! finds which are dead, and that is most of the time that a shader takes to compile.

use rustc_hash::FxHashMap;

/// Every line keeps its number.
pub(crate) fn prune(source: &str) -> String {
    let mut lines: Vec<&str> = source.lines().collect();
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
    lines.join("\n")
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
            assert_eq!(super::prune(&source), expected);
        }
    }
}
