//! Where levels come from: the generator, and packs of text.

use huarong::format::level::Pack;
use huarong::{Generator, multi};
use wasm_bindgen::prelude::*;

/// Few enough that the page does not stall.
const SURPRISE_CANDIDATES: u64 = 100;

/// The text of level `number`, from 1. The first few grow larger and trickier.
#[wasm_bindgen(js_name = generateLevel)]
pub fn generate_level(number: u32) -> Result<String, JsError> {
    let stage = number.clamp(1, 8);
    let (side, stage) = (4 + stage as usize / 2, u64::from(stage));
    let generator = Generator::new().seed(number.into()).size(side, side);
    let generator = generator.par(8 + 5 * stage..=14 + 6 * stage).regret(2 * stage - 2..=2 * stage + 2);
    Ok(generator.generate()?.to_string())
}

/// The same for the course with several empty cells.
#[wasm_bindgen(js_name = generateMultiLevel)]
pub fn generate_multi_level(number: u32) -> Result<String, JsError> {
    let stage = number.clamp(1, 8);
    let (side, stage) = (4 + stage as usize / 2, u64::from(stage));
    let generator = Generator::new().seed(number.into()).size(side, side).par(5 + 3 * stage..=12 + 4 * stage);
    let (empties, targets) = (if stage < 5 { 2 } else { 3 }, if number % 4 == 0 { 2 } else { 1 });
    Ok(generator.empties(empties).targets(targets).generate_multi()?.to_string())
}

/// A level of this size, or the nearest thing to one that a short search finds.
#[wasm_bindgen(js_name = surpriseLevel)]
pub fn surprise_level(
    seed: u32,
    rows: usize,
    cols: usize,
    empties: usize,
    targets: usize,
) -> Result<String, JsError> {
    let generator = Generator::new().seed(seed.into()).size(rows, cols).empties(empties).targets(targets);
    let (level, _) = generator.effort(SURPRISE_CANDIDATES).nearest()?;
    Ok(level.to_string())
}

#[wasm_bindgen(getter_with_clone)]
pub struct TitledLevel {
    pub title: String,
    pub text: String,
}

#[wasm_bindgen(js_name = readPack)]
pub fn read_pack(text: &str) -> Result<Vec<TitledLevel>, JsError> {
    let titled = |(title, level): (Option<String>, multi::Puzzle)| TitledLevel {
        title: title.unwrap_or_default(),
        text: level.to_string(),
    };
    Ok(text.parse::<Pack<multi::Puzzle>>()?.into_iter().map(titled).collect())
}
