//! Prints the fingerprints of so many levels, as `wasm.mjs` does.

fn main() {
    let count = std::env::args().nth(1).and_then(|count| count.parse().ok()).expect("a number of levels");
    for seed in 0..count {
        println!("{seed} {}", portable::fingerprint(seed));
    }
}
