//! Where levels come from: the generator, and packs of text.

use huarong::format::level::Pack;
use huarong::{Generator, multi};
use wasm_bindgen::prelude::*;

/// The text of level `number`, from 1. The first few grow larger and trickier.
#[wasm_bindgen(js_name = generateLevel)]
pub fn generate_level(number: u32) -> Result<String, JsError> {
    let stage = number.clamp(1, 8);
    let (side, stage) = (4 + stage as usize / 2, u64::from(stage));
    let generator = Generator::new().seed(number.into()).size(side, side);
    let generator = generator.par(8 + 5 * stage..=14 + 6 * stage).regret(2 * stage - 2..=2 * stage + 2);
    Ok(generator.generate()?.to_string())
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
    Ok(Pack::read_multi(text.as_bytes())?.into_iter().map(titled).collect())
}

/// A pack of one level. Packs joined end to end are a pack.
#[wasm_bindgen(js_name = writeLevel)]
pub fn write_level(title: &str, text: &str) -> Result<String, JsError> {
    let mut pack = Pack::<multi::Puzzle>::default();
    pack.push(Some(title), text.parse()?);
    Ok(pack.to_string())
}
