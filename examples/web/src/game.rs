//! A game in progress. It never plans, so every call is instant.

use huarong::format::{self, Document};
use huarong::multi::{Game, Puzzle};
use huarong::{Board, Direction, Pos, Slides};
use wasm_bindgen::prelude::*;

use crate::{cells, pos};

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
        match format::read_any(saved.as_bytes())? {
            Document::MultiGame(game) => Ok(Self(*game)),
            Document::Game(game) => replay(game).map(Self),
            _ => Err(JsError::new("it is not a saved game")),
        }
    }

    pub fn save(&self) -> String {
        self.0.to_string()
    }

    /// The level as it was before any move.
    pub fn opening(&self) -> String {
        self.0.puzzle().to_string()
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

    /// Brings an empty cell to `cell`: in a straight line if one is in line, or else the shortest way.
    pub fn tap(&mut self, cell: usize) -> Vec<usize> {
        let pos = pos(self.board(), cell);
        let step = match self.0.click(pos) {
            Err(_) if pos == self.0.tile() => self.fetch_to_chosen_tile(),
            Err(_) => self.0.walk_to(pos).ok(),
            Ok(step) => Some(step),
        };
        self.report(step)
    }

    /// Pushes the tile at `cell`, and those between it and the next empty cell that way.
    pub fn push(&mut self, cell: usize, direction: usize) -> Vec<usize> {
        let (setup, direction) = (self.0.setup(), Direction::ALL[direction % 4]);
        let holds_tile = |pos: &Pos| !self.board().is_wall(*pos) && !setup.empties().contains(pos);
        let cells = std::iter::successors(Some(pos(self.board(), cell)), |pos| pos.neighbor(direction));
        let line: Vec<Pos> = cells.take_while(holds_tile).collect();
        let step = self.0.slide_all(line.into_iter().rev().map(|pos| (pos, direction))).ok();
        self.report(step)
    }

    /// Slides a tile into the empty cell `gap`.
    pub fn fill(&mut self, gap: usize, direction: usize) -> Vec<usize> {
        let direction = Direction::ALL[direction % 4];
        let Some(origin) = pos(self.board(), gap).neighbor(direction.opposite()) else { return Vec::new() };
        let step = self.0.slide_all([(origin, direction)]).ok();
        self.report(step)
    }

    pub fn undo(&mut self) -> Vec<usize> {
        let step = self.0.undo();
        self.report(step)
    }

    pub fn redo(&mut self) -> Vec<usize> {
        let step = self.0.redo();
        self.report(step)
    }

    /// Undoes every step. Unlike `Game::restart`, it leaves them all to be redone.
    pub fn rewind(&mut self) {
        while self.0.undo().is_some() {}
    }

    /// `walk_to` goes round the chosen tile, so walk to its nearest side, and slide it from there.
    fn fetch_to_chosen_tile(&mut self) -> Option<Slides> {
        let tile = self.0.tile();
        let walk_to = |side| Some((self.0.clone().walk_to(tile.neighbor(side)?).ok()?, side));
        let (walk, side) =
            Direction::ALL.into_iter().filter_map(walk_to).min_by_key(|(walk, _)| walk.len())?;
        self.0.slide_all(walk.map(Into::into).chain([(tile, side)])).ok()
    }

    fn board(&self) -> &Board {
        self.0.puzzle().board()
    }

    fn report(&self, step: Option<Slides>) -> Vec<usize> {
        cells(self.board(), step.into_iter().flatten())
    }
}

/// The same game and history, as the kind that may have several empty cells.
fn replay(mut single: huarong::Game) -> Result<Game, JsError> {
    let (mut game, moves_made) = (Game::new(single.puzzle().clone().into())?, single.moves_made());
    while single.undo().is_some() {}
    while let Some(step) = single.redo() {
        game.slide_all(step)?;
    }
    while game.moves_made() > moves_made {
        game.undo();
    }
    Ok(game)
}
