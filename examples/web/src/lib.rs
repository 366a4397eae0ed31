//! A game for the page. JavaScript sees a cell as one number, `row * cols + col`, and a step as the
//! list `[origin, destination, origin, destination, …]` of the tiles that slid.

use huarong::{Direction, Game, Generator, Move, Pos};
use wasm_bindgen::prelude::*;

/// The text of level `number`, from 1. The first few grow larger and trickier.
#[wasm_bindgen(js_name = generateLevel)]
pub fn generate_level(number: u32) -> Result<String, JsError> {
    let stage = number.clamp(1, 8);
    let (side, stage) = (4 + stage as usize / 2, u64::from(stage));
    let generator = Generator::new().seed(number.into()).size(side, side);
    Ok(generator.par(8 + 5 * stage..=14 + 6 * stage).min_regret(2 * stage - 2).generate()?.to_string())
}

#[wasm_bindgen]
pub struct WebGame(Game);

/// All that the page shows besides the tiles.
#[wasm_bindgen]
pub struct Status {
    pub rows: usize,
    pub cols: usize,
    pub empty: usize,
    pub tile: usize,
    pub target: usize,
    pub par: f64,
    pub moves: f64,
    pub remaining: f64,
    #[wasm_bindgen(js_name = canRedo)]
    pub can_redo: bool,
}

#[wasm_bindgen]
impl WebGame {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str) -> Result<Self, JsError> {
        Ok(Self(Game::new(level.parse()?)?))
    }

    pub fn load(saved: &str) -> Result<Self, JsError> {
        Ok(Self(saved.parse()?))
    }

    pub fn save(&self) -> String {
        self.0.to_string()
    }

    pub fn status(&self) -> Status {
        let (game, puzzle) = (&self.0, self.0.puzzle());
        Status {
            rows: puzzle.board().rows(),
            cols: puzzle.board().cols(),
            empty: self.cell(game.empty()),
            tile: self.cell(game.tile()),
            target: self.cell(puzzle.setup().target),
            par: game.par() as f64,
            moves: game.moves_made() as f64,
            remaining: game.moves_remaining() as f64,
            can_redo: game.can_redo(),
        }
    }

    #[wasm_bindgen(js_name = isWall)]
    pub fn is_wall(&self, cell: usize) -> bool {
        self.0.puzzle().board().is_wall(self.pos(cell))
    }

    /// The cell of the tile to slide next.
    pub fn hint(&self) -> Option<usize> {
        self.0.hint().map(|hint| self.cell(hint.origin()))
    }

    /// `direction` is 0 to 3 for up, down, left and right. An illegal move gives an empty list.
    pub fn slide(&mut self, direction: usize) -> Vec<usize> {
        let slide = Direction::ALL.get(direction).and_then(|&direction| self.0.slide(direction).ok());
        self.cells(Some(slide))
    }

    pub fn click(&mut self, cell: usize) -> Vec<usize> {
        let step = self.0.click(self.pos(cell)).ok();
        self.cells(step)
    }

    pub fn undo(&mut self) -> Vec<usize> {
        let step = self.0.undo();
        self.cells(step)
    }

    pub fn redo(&mut self) -> Vec<usize> {
        let step = self.0.redo();
        self.cells(step)
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    fn cells(&self, step: Option<impl IntoIterator<Item = Move>>) -> Vec<usize> {
        let ends = step.into_iter().flatten().flat_map(|slide| [slide.origin(), slide.destination()]);
        ends.map(|pos| self.cell(pos)).collect()
    }

    fn cell(&self, pos: Pos) -> usize {
        pos.row * self.0.puzzle().board().cols() + pos.col
    }

    fn pos(&self, cell: usize) -> Pos {
        let cols = self.0.puzzle().board().cols();
        Pos::new(cell / cols, cell % cols)
    }
}
