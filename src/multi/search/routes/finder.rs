//! A route for each chosen tile, by A*. Entering a cell costs a slide, and the price of clearing it, unless
//! another tile's route clears it anyway.

use crate::graph::BucketQueue;
use crate::grid::{Cell, Direction, Distances, Flood};
use crate::multi::search::problem::Problem;
use crate::multi::search::sharded::scrambled;
use crate::multi::search::tuning::{
    CALM_ROUNDS, MOST_SHAKING, PARTS, PRICED_DISTANCE, ROUTE_CELL_WORK, ROUTING_PASSES, Tariff,
};

/// By cell: a guess at the moves that it takes to clear it, in [`PARTS`] of a move.
#[derive(Clone)]
pub(super) struct Prices(Vec<u16>);

impl Prices {
    pub fn new(problem: &Problem, tariff: Tariff, work: &mut u64) -> Self {
        let (walls, opening) = (problem.board.walls(), &problem.opening);
        let (mut from_empties, mut from_junctions) = (Flood::default(), Flood::default());
        from_empties.fill_from_all(walls, opening.empties.iter());
        from_junctions.fill_from_all(walls, walls.open_cells().filter(|&cell| walls.exits(cell).len() > 2));
        let mut prices = vec![0; walls.shape().area()];
        for (cell, distance) in from_empties.reached().filter(|&(_, distance)| distance > 0) {
            let depth = from_junctions.distance(cell).unwrap_or(0);
            let price =
                tariff.base + tariff.per_distance * distance.min(PRICED_DISTANCE) + tariff.per_depth * depth;
            prices[cell.index()] = u16::try_from(price).unwrap_or(u16::MAX);
        }
        for tile in opening.tile_cells() {
            prices[tile.index()] = 0;
        }
        *work += ROUTE_CELL_WORK * problem.area();
        Self(prices)
    }

    /// Moves the price of each cell a third of the way to its cost in moves. Prices would settle, and then find the same
    /// routes for ever, so the later the `round`, the more they are shaken.
    pub fn learn(&mut self, costs: Vec<(Cell, u64)>, round: u64) {
        let shaking = MOST_SHAKING.min(round / CALM_ROUNDS);
        for (cell, moves) in costs {
            let price = &mut self.0[cell.index()];
            let noise = scrambled(round << 32 | cell.index() as u64) % (1 + shaking);
            *price = u16::try_from((2 * u64::from(*price) + PARTS * moves).div_ceil(3) + noise)
                .unwrap_or(u16::MAX);
        }
    }
}

/// The cells of a tile's way to a target, from the one that it stands on.
pub(super) type Route = Vec<Cell>;

#[derive(Clone)]
pub(super) struct RouteFinder {
    /// The farthest tile's first, so that the others can join it.
    routes: Vec<Route>,
    /// The tiles routed so far, over all passes.
    routed: usize,
    /// By cell: the routes that enter it.
    uses: Vec<u32>,
    costs: Distances,
    came_by: Vec<Direction>,
    queue: BucketQueue<(u64, Cell)>,
}

impl RouteFinder {
    pub fn new(problem: &Problem, work: &mut u64) -> Self {
        let mut routes: Vec<Route> = problem.opening.tile_cells().iter().map(|&tile| vec![tile]).collect();
        routes.sort_by_key(|route| std::cmp::Reverse(problem.rings.of(route[0])));
        let area = problem.board.shape().area();
        *work += problem.area();
        Self {
            routes,
            routed: 0,
            uses: vec![0; area],
            costs: Distances::default(),
            came_by: vec![Direction::Up; area],
            queue: BucketQueue::default(),
        }
    }

    /// Routes the next tile anew, given the others. Returns all the routes once they are done.
    pub fn tick(&mut self, problem: &Problem, prices: &Prices, work: &mut u64) -> Option<Vec<Route>> {
        let (index, passes) = (self.routed % self.routes.len(), ROUTING_PASSES.min(self.routes.len()));
        let mut route = std::mem::take(&mut self.routes[index]);
        for cell in route.drain(1..) {
            self.uses[cell.index()] -= 1;
        }
        let mut cell = self.search(problem, prices, route[0], work);
        while cell != route[0] {
            self.uses[cell.index()] += 1;
            route.push(cell);
            cell = problem.board.shape().beside(cell, self.came_by[cell.index()].opposite());
        }
        route[1..].reverse();
        self.routes[index] = route;
        self.routed += 1;
        (self.routed == passes * self.routes.len()).then(|| std::mem::take(&mut self.routes))
    }

    /// The target that is the cheapest to reach from `start`.
    fn search(&mut self, problem: &Problem, prices: &Prices, start: Cell, work: &mut u64) -> Cell {
        let (walls, shape) = (problem.board.walls(), problem.board.shape());
        let estimate = |cell| PARTS * u64::from(problem.rings.of(cell));
        self.costs.reset(shape.area());
        self.costs.improve(start.index(), 0);
        self.queue.clear();
        self.queue.push(estimate(start), (0, start));
        loop {
            let (cost, cell) = self.queue.pop().expect("every chosen tile is connected to a target");
            if problem.rings.of(cell) == 0 {
                return cell;
            }
            if self.costs.get(cell.index()) != Some(cost) {
                continue;
            }
            *work += ROUTE_CELL_WORK;
            for side in walls.exits(cell) {
                let next = shape.beside(cell, side);
                let price = if self.uses[next.index()] == 0 { prices.0[next.index()] } else { 0 };
                let cost = cost + PARTS + u64::from(price);
                if self.costs.improve(next.index(), cost) {
                    self.came_by[next.index()] = side;
                    self.queue.push(cost + estimate(next), (cost, next));
                }
            }
        }
    }
}
