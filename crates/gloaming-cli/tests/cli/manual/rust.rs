//! Each block of Rust is part of a file that the tests compile.

use std::fs;

use super::{blocks, check_all, files_in, require, root};

/// Code without its comments, and without what rustfmt may add or take away.
fn bare(code: &str) -> String {
    let lines = code.lines().map(|line| line.split("//").next().unwrap());
    let code: String = lines.flat_map(str::split_whitespace).collect();
    code.replace(",)", ")").replace(",]", "]").replace(",}", "}")
}

fn holds(file: &str, block: &str) -> bool {
    let mut paragraphs = block.split("\n\n").map(bare);
    paragraphs.try_fold(file, |rest, paragraph| Some(rest.split_once(&paragraph)?.1)).is_some()
}

#[test]
fn rust_is_compiled() {
    let files = ["crates", "games", "web"].map(|folder| files_in(&root().join(folder), "rs"));
    // Snippets stand in examples, or are taken from the programs that are shipped as such.
    let is_example = |path: &&std::path::PathBuf| {
        !path.starts_with(root().join("crates")) || path.iter().any(|part| part == "examples")
    };
    let files = files.iter().flatten().filter(is_example);
    let files: Vec<_> = files.map(|path| bare(&fs::read_to_string(path).unwrap())).collect();
    check_all(blocks("rust"), |block| {
        let is_held = files.iter().any(|file| holds(file, &block.text));
        require(is_held, "no example has this: copy it into crates/gloaming/examples/manual.rs")
    });
}

#[test]
fn a_block_that_differs_is_not_held() {
    let file = bare("fn f() {\n    a(\n        1,\n    ); // b(2);\n    more();\n    c(3);\n}");
    assert!(holds(&file, "a(1); // One.\n\nc(3);\n"));
    for block in ["a(2);", "b(2);", "a(1);\nc(3);", "c(3);\n\na(1);"] {
        assert!(!holds(&file, block), "{block}");
    }
}
