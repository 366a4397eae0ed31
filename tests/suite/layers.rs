//! Modules depend in one direction only.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 16] = [
    "pool",
    "random",
    "threads",
    "grid",
    "dissect",
    "graph",
    "board",
    "index",
    "solver",
    "reference",
    "play",
    "multi",
    "generate",
    "format",
    "verify",
    "strategy",
];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// What `source` names from the root of the crate, in a module that is `depth` below the root.
fn paths_from_the_root(source: &str, mut depth: usize) -> Vec<&str> {
    let mut paths = Vec::new();
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        depth += usize::from(line == "mod tests {");
        paths.extend(line.split("crate::").skip(1));
        paths.extend(line.split(&"super::".repeat(depth)).skip(1));
    }
    paths
}

#[test]
fn a_module_uses_only_those_before_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in files(&root) {
        let mut module = file.strip_prefix(&root).unwrap().with_extension("");
        if module.ends_with("mod") {
            module.pop();
        }
        let top = module.iter().next().unwrap();
        if top == "lib" || top == "bin" {
            continue;
        }
        let level = LAYERS
            .iter()
            .position(|layer| top == *layer)
            .unwrap_or_else(|| panic!("{} has no layer", file.display()));
        for path in paths_from_the_root(&fs::read_to_string(&file).unwrap(), module.iter().count()) {
            let name = path.split(|ch: char| !ch.is_alphanumeric() && ch != '_').next().unwrap();
            assert!(LAYERS[..=level].contains(&name), "{} uses {path}", file.display());
        }
    }
}

#[test]
fn a_path_through_super_is_seen() {
    assert_eq!(paths_from_the_root("use super::super::game;\nuse super::sibling;", 2), ["game;"]);
}
