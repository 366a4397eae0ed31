//! Inputs to grade a contest with.

use super::Case;
use super::family::Family;
use super::setups::SetupKind;
use super::suite::{self, CONTEST_QUERIES, CONTEST_SIDE, shape};
use crate::board::Board;
use crate::grid::{Pos, Setup};
use crate::random::Random;

/// The limits of each tier: the longest side, and the queries.
const TIERS: [(usize, usize); 3] = [(10, 1), (CONTEST_SIDE, 10), (CONTEST_SIDE, CONTEST_QUERIES)];

/// One query in this many is drawn from all valid ones, and the others from the solvable.
const UNCHECKED_EVERY: usize = 5;

/// A graded set of `count` inputs, each a board and its queries, in the three tiers of NOIP 2013.
///
/// The first three in ten are up to 10×10 with one query, the next three up to 30×30 with 10 queries,
/// and the rest 30×30 with 500. Each tier mixes the families, and at least three queries in four are
/// solvable. The last tier begins with the traps that [`Checker`](super::Checker) knows, which take
/// three inputs. A seed may give other inputs in another release.
///
/// ```
/// let queries: Vec<usize> = huarong::verify::judge_inputs(7, 4).map(|(_, setups)| setups.len()).collect();
/// assert_eq!(queries, [1, 10, 500, 500]);
/// ```
pub fn judge_inputs(
    seed: u64,
    count: usize,
) -> impl Iterator<Item = (Board, Vec<Setup>)> + Clone + Send + Sync {
    let (mut random, tier_len) =
        (Random::new(seed), if count == 3 { 1 } else { count / 10 * 3 + count % 10 * 3 / 10 });
    let first_family = random.below(Family::PURE.len());
    (0..count).map(move |index| {
        let tier = index.checked_div(tier_len).map_or(2, |tier| tier.min(2));
        let (number, (side, queries)) = (index - tier * tier_len, TIERS[tier]);
        let mut case = match (tier, number) {
            (2, 0) => gallery(),
            (2, 1) => suite::longest(),
            (2, 2) => suite::most_arcs(),
            _ => {
                let [rows, cols] =
                    [(); 2].map(|()| if tier == 2 { side } else { side - random.below(side / 2) });
                let family = Family::PURE[(first_family + index) % Family::PURE.len()];
                Case { board: family.board(shape(rows, cols), &mut random), setups: Vec::new() }
            }
        };
        for query in case.setups.len() + 1..=queries {
            let kind = if query % UNCHECKED_EVERY == 0 { SetupKind::Valid } else { SetupKind::Moving };
            case.setups.push(kind.setup(&mut case.board, &mut random));
        }
        (case.board, case.setups)
    })
}

/// Every small trap on one board, walled off from each other and from an open hall. The board is wider
/// than it is tall, and one query crosses it, to catch those who mix up rows and columns.
fn gallery() -> Case {
    const BAY: usize = 7;
    const BAYS_A_ROW: usize = 4;
    let traps: Vec<Case> = suite::small_traps().collect();
    let corner = |index: usize| Pos::new(index / BAYS_A_ROW * BAY, index % BAYS_A_ROW * BAY);
    let hall = traps.len().div_ceil(BAYS_A_ROW) * BAY;
    let board = Board::with_shape(shape(hall + 3, CONTEST_SIDE), |pos| {
        let bay =
            traps.get(pos.row / BAY * BAYS_A_ROW + pos.col / BAY).filter(|_| pos.col / BAY < BAYS_A_ROW);
        pos.row < hall && bay.is_none_or(|trap| trap.board.is_wall(Pos::new(pos.row % BAY, pos.col % BAY)))
    });
    let placed = traps.iter().enumerate().map(|(index, trap)| {
        let (corner, Setup { empty, start, target }) = (corner(index), trap.setups[0]);
        let [empty, start, target] =
            [empty, start, target].map(|pos| Pos::new(corner.row + pos.row, corner.col + pos.col));
        Setup { empty, start, target }
    });
    let last = Pos::new(hall + 2, CONTEST_SIDE - 1);
    let across_the_hall = Setup { empty: Pos::new(hall, 1), start: Pos::new(hall, 0), target: last };
    Case { board, setups: placed.chain([across_the_hall]).collect() }
}
