//! A game in progress. It plans only when it is told to think, so every other call is instant.

use huarong::multi::{Game, Puzzle};
use huarong::{Board, Direction, Move, Pos, Slides};
use wasm_bindgen::prelude::*;

use crate::{cell, pos};

/// The work of one slice of planning: some milliseconds.
const SLICE: u64 = 1_000_000;

/// The best plan so far, and its bound.
#[wasm_bindgen]
pub struct Par {
    pub moves: f64,
    #[wasm_bindgen(js_name = atLeast)]
    pub at_least: f64,
}

/// A [`Move`], between two cells.
#[wasm_bindgen]
pub struct Slide {
    pub origin: usize,
    pub destination: usize,
    #[wasm_bindgen(js_name = takesTileOff)]
    pub takes_tile_off: bool,
    #[wasm_bindgen(js_name = bringsTileBack)]
    pub brings_tile_back: bool,
}

/// Each call that moves tiles returns their moves, or an empty list if it is refused. A direction is 0
/// to 3 for up, down, left and right.
#[wasm_bindgen]
pub struct WebGame(Game);

#[wasm_bindgen]
impl WebGame {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str) -> Result<Self, JsError> {
        Ok(Self(Game::new(level.parse()?)?))
    }

    /// Opens a saved game of either kind.
    pub fn load(saved: &str) -> Result<Self, JsError> {
        Ok(Self(saved.parse()?))
    }

    pub fn save(&self) -> String {
        self.0.to_string()
    }

    /// Plans a little, and tells whether there is more to plan.
    pub fn think(&mut self) -> bool {
        self.0.think(SLICE)
    }

    #[wasm_bindgen(getter)]
    pub fn par(&self) -> Option<Par> {
        self.0
            .par_plan()
            .map(|plan| Par { moves: plan.move_count() as f64, at_least: plan.lower_bound() as f64 })
    }

    /// The next move of the best plan so far.
    pub fn hint(&self) -> Option<Slide> {
        Some(self.slide(self.0.plan()?.moves().next()?))
    }

    /// The moves of that plan.
    #[wasm_bindgen(getter, js_name = movesToGo)]
    pub fn moves_to_go(&self) -> Option<f64> {
        self.0.plan().map(|plan| plan.move_count() as f64)
    }

    /// The level as it stands.
    pub fn position(&self) -> Result<String, JsError> {
        Ok(Puzzle::new(self.board().clone(), self.0.setup())?.to_string())
    }

    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> f64 {
        self.0.moves_made() as f64
    }

    #[wasm_bindgen(getter, js_name = canRedo)]
    pub fn can_redo(&self) -> bool {
        self.0.can_redo()
    }

    #[wasm_bindgen(getter, js_name = isWon)]
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }

    /// The directions in which the tile at `cell` can be pushed.
    pub fn ways(&self, cell: usize) -> Vec<usize> {
        let setup = self.0.setup();
        let leads_to_empty_cell = |direction: &Direction| {
            let line = std::iter::successors(Some(pos(self.board(), cell)), |pos| pos.neighbor(*direction));
            line.take_while(|&pos| !self.board().is_wall(pos)).any(|pos| setup.empties().contains(&pos))
        };
        Direction::ALL.into_iter().filter(leads_to_empty_cell).map(|direction| direction as usize).collect()
    }

    /// Pushes the tile at `cell`, and those between it and the next empty cell that way.
    pub fn push(&mut self, cell: usize, direction: usize) -> Vec<Slide> {
        let step = self.0.click_toward(pos(self.board(), cell), Direction::ALL[direction % 4]).ok();
        self.report(step)
    }

    /// Brings the nearest empty cell to `cell` by the shortest way.
    pub fn fetch(&mut self, cell: usize) -> Vec<Slide> {
        let pos = pos(self.board(), cell);
        let step = if self.0.tiles().contains(&pos) {
            self.fetch_to_chosen_tile(pos)
        } else {
            self.0.walk_to(pos).ok()
        };
        self.report(step)
    }

    /// Slides a tile into the empty cell `gap`.
    pub fn fill(&mut self, gap: usize, direction: usize) -> Vec<Slide> {
        let direction = Direction::ALL[direction % 4];
        let Some(origin) = pos(self.board(), gap).neighbor(direction.opposite()) else { return Vec::new() };
        let step = self.0.slide_all([(origin, direction)]).ok();
        self.report(step)
    }

    pub fn undo(&mut self) -> Vec<Slide> {
        let step = self.0.undo();
        self.report(step)
    }

    pub fn redo(&mut self) -> Vec<Slide> {
        let step = self.0.redo();
        self.report(step)
    }

    /// Undoes every step. Unlike `Game::restart`, it leaves them all to be redone.
    pub fn rewind(&mut self) {
        while self.0.undo().is_some() {}
    }

    /// `walk_to` goes round the chosen tiles, so walk to the nearest side of `tile`, and slide it from there.
    fn fetch_to_chosen_tile(&mut self, tile: Pos) -> Option<Slides> {
        let trial = Game::new(Puzzle::new(self.board().clone(), self.0.setup()).ok()?).ok()?;
        let walk_to = |side| Some((trial.clone().walk_to(tile.neighbor(side)?).ok()?, side));
        let (walk, side) =
            Direction::ALL.into_iter().filter_map(walk_to).min_by_key(|(walk, _)| walk.len())?;
        self.0.slide_all(walk.map(Into::into).chain([(tile, side)])).ok()
    }

    fn board(&self) -> &Board {
        self.0.puzzle().board()
    }

    fn report(&self, step: Option<Slides>) -> Vec<Slide> {
        step.into_iter().flatten().map(|slide| self.slide(slide)).collect()
    }

    fn slide(&self, slide: Move) -> Slide {
        Slide {
            origin: cell(self.board(), slide.origin()),
            destination: cell(self.board(), slide.destination()),
            takes_tile_off: slide.takes_tile_off(),
            brings_tile_back: slide.brings_tile_back(),
        }
    }
}
