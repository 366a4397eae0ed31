//! Modules depend in one direction only, and a name stands for one type.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 17] = [
    "pool",
    "prefetch",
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

/// The name of the type that `line` declares at the top of a file.
fn declared_type(line: &str) -> Option<&str> {
    let declaration = match line.strip_prefix("pub(") {
        Some(rest) => rest.split_once(") ")?.1,
        None => line.strip_prefix("pub ").unwrap_or(line),
    };
    let (keyword, rest) = declaration.split_once(' ')?;
    let name = rest.split(|ch: char| !ch.is_alphanumeric()).next()?;
    ["struct", "enum", "trait", "type"].contains(&keyword).then_some(name)
}

#[test]
fn no_two_types_share_a_name() {
    // These have a form in `multi`, and each command has its own `Args`.
    let twins = ["Game", "Moves", "Puzzle", "Rating", "Setup", "SetupError"];
    let mut homes: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in files(&root) {
        for name in fs::read_to_string(&file).unwrap().lines().filter_map(declared_type) {
            let is_twin = twins.contains(&name) && file.starts_with(root.join("multi"));
            if !is_twin && name != "Args" {
                homes.entry(name.to_owned()).or_default().push(file.clone());
            }
        }
    }
    assert!(homes.contains_key("Solver") && homes.contains_key("Timetable") && homes.contains_key("Stage"));
    homes.retain(|_, files| files.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
