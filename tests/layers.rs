//! Modules depend in one direction only.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 13] = [
    "pool",
    "random",
    "threads",
    "grid",
    "graph",
    "board",
    "index",
    "solver",
    "puzzle",
    "reference",
    "game",
    "format",
    "verify",
];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn a_module_uses_only_those_before_it() {
    for (level, layer) in LAYERS.iter().enumerate() {
        for file in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let source = fs::read_to_string(&file).unwrap();
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                assert!(
                    LAYERS[..=level].iter().any(|allowed| path.starts_with(allowed)),
                    "{} uses {path}",
                    file.display()
                );
            }
        }
    }
}
