//! A timetable for one tile after another: A* over the edges of the board, with several labels for each.
//!
//! A *label* is a route so far, with the vacancies that it has used. Each slide takes one of the nearest unused
//! vacancies, by the flood back in time. A tile may turn back just after a junction: it steps aside, lets empty cells
//! by, and steps back. A ring admits only so many labels, so the work follows the length of the route, not the area.
//!
//! The labels form a tree, and the timetable holds the route of one of them at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::flood::{BackFlood, Step};
use super::guess::Guesses;
use super::spans::{SpanId, Timetable};
use crate::grid::{Cell, Direction};
use crate::multi::search::problem::Problem;
use crate::multi::search::sharded::scrambled;
use crate::multi::search::tuning::{
    CLOSE_VACANCIES, CLOSE_WALK, FEWEST_LABELS, HURRIED_LABELS, HURRIED_SLIDES, LABEL_WORK, MOST_LABELS,
    NEARBY_SPANS, QUARTERS, RECENT_SLIDES, SLIDE_WORK, SPAN_WORK,
};

#[derive(Clone, Copy)]
struct Label {
    tile: u32,
    cell: Cell,
    /// The number of the label before its last slide, or its own if it has made none.
    parent: u32,
    slides: u32,
    moves: u64,
    /// The one that its last slide took.
    vacancy: SpanId,
    /// Hashes of the cells that its slides have emptied or filled: all of them, and the last few. Two labels of an
    /// edge count as one if they agree in those few, or an edge's labels would all be near copies.
    changes: u64,
    recent_changes: u64,
}

pub(super) enum LabelProgress {
    Unfinished,
    Done,
    Failed,
}

#[derive(Clone, Default)]
pub(super) struct LabelSearch {
    /// The work that a ring may take, and the labels that an edge admits.
    ring_work: u64,
    edge_width: usize,
    /// The labels that have been expanded, and the work so far.
    expanded: u64,
    spent: u64,
    /// The work for each ring beyond which the search is behind its budget, and the rings that it has got down.
    hurry_work: u64,
    rings_done: u64,
    /// The lowest ring that this tile has reached.
    lowest: u32,
    /// The tiles that have yet to leave, the nearest last, and how many of them this search is for.
    waiting: Vec<usize>,
    tried: usize,
    labels: Vec<Label>,
    /// The numbers of labels, each after its rank and its ring.
    queue: BinaryHeap<Reverse<(u64, u32, u32)>>,
    /// Labels that are admitted and wait to be expanded, the next one last.
    batch: Vec<u32>,
    /// Of the labels admitted: their count by ring, and their recent changes by edge.
    by_ring: Vec<u32>,
    by_edge: FxHashMap<(Cell, Cell), SmallVec<[u64; 4]>>,
    /// The labels whose slides are in the timetable, from the first slide of this tile.
    trail: Vec<u32>,
    /// By span: whether some slide in the timetable has its vacancy.
    is_used: Vec<bool>,
}

impl LabelSearch {
    /// For a `timetable` that has no slides, and with about this `allowance` of work. Each ring gets a few labels
    /// even beyond that, so it hurries if it is on course to pass `most_work`.
    pub fn new(problem: &Problem, timetable: &Timetable, allowance: u64, most_work: u64) -> Self {
        let mut waiting: Vec<usize> = (0..timetable.routes.len()).collect();
        waiting.sort_by_key(|&tile| Reverse(problem.rings.of(timetable.routes[tile][0].cell)));
        let ring_work = allowance / problem.fewest_slides;
        let edge_width = allowance / (LABEL_WORK * problem.area() * waiting.len() as u64);
        let edge_width = edge_width.clamp(FEWEST_LABELS, MOST_LABELS) as usize;
        let hurry_work = most_work / problem.fewest_slides;
        Self { ring_work, edge_width, hurry_work, waiting, ..Self::default() }
    }

    /// Expands one label, or admits the next few.
    pub fn tick(
        &mut self,
        problem: &Problem,
        guesses: &Guesses,
        timetable: &mut Timetable,
        flood: &mut BackFlood,
        work: &mut u64,
    ) -> LabelProgress {
        let spent_before = self.spent;
        if let Some(number) = self.batch.pop() {
            if self.go_to(problem, timetable, number) {
                self.expand(problem, guesses, timetable, flood, number);
            }
        } else if !self.queue.is_empty() {
            self.admit_batch();
        } else if self.waiting.is_empty() {
            return LabelProgress::Done;
        } else if self.tried < self.waiting.len() {
            self.begin_search(problem, timetable);
        } else {
            return LabelProgress::Failed;
        }
        *work += self.spent - spent_before;
        LabelProgress::Unfinished
    }

    /// Begins with the nearest tile that waits, or with more of them if the last search has failed.
    fn begin_search(&mut self, problem: &Problem, timetable: &mut Timetable) {
        self.back_to(timetable, 0);
        self.labels.clear();
        self.by_ring.clear();
        self.by_edge.clear();
        self.lowest = u32::MAX;
        self.tried = self.waiting.len().min(1 + 4 * self.tried);
        for (&tile, number) in self.waiting.iter().rev().take(self.tried).zip(0..) {
            let (cell, vacancy) = (timetable.routes[tile][0].cell, SpanId::NONE);
            let tile = tile as u32;
            self.labels.push(Label {
                tile,
                cell,
                parent: number,
                slides: 0,
                moves: 0,
                vacancy,
                changes: 0,
                recent_changes: 0,
            });
            self.queue.push(Reverse((0, problem.rings.of(cell), number)));
        }
    }

    /// Admits the best labels, within a move of each other. They are expanded in the order in which they were made, so
    /// that one route is much like the next.
    fn admit_batch(&mut self) {
        let mut ceiling = u64::MAX;
        for _ in 0..MOST_LABELS {
            let Some(&Reverse((rank, ring, number))) = self.queue.peek().filter(|next| next.0.0 < ceiling)
            else {
                break;
            };
            self.queue.pop();
            self.spent += SLIDE_WORK;
            ceiling = ceiling.min(rank + QUARTERS);
            if ring == 0 {
                self.batch = vec![number];
                return;
            }
            if self.admit(self.labels[number as usize], ring) {
                self.batch.push(number);
            }
        }
        self.batch.sort_unstable_by_key(|&number| Reverse(number));
    }

    fn admit(&mut self, label: Label, ring: u32) -> bool {
        if label.slides == 0 {
            return true;
        } else if self.is_full(ring) {
            return false;
        }
        let others = self.by_edge.entry((self.labels[label.parent as usize].cell, label.cell)).or_default();
        if others.len() >= self.edge_width || others.contains(&label.recent_changes) {
            return false;
        }
        others.push(label.recent_changes);
        self.by_ring.resize(self.by_ring.len().max(ring as usize + 1), 0);
        self.by_ring[ring as usize] += 1;
        true
    }

    /// Whether the labels of `ring` have had their share of the work, at the mean cost of a label so far.
    fn is_full(&self, ring: u32) -> bool {
        let count = u64::from(self.by_ring.get(ring as usize).copied().unwrap_or(0));
        let fewest = if self.is_hurried() { HURRIED_LABELS } else { FEWEST_LABELS };
        count >= fewest && count * (self.spent / self.expanded) >= self.ring_work
    }

    const fn is_hurried(&self) -> bool {
        self.spent > self.hurry_work * (self.rings_done + HURRIED_SLIDES as u64)
    }

    /// Makes the timetable end with the route of a label, unless there is no time to go so far back. In a long lane,
    /// two routes that parted at its start would otherwise be replayed in turn at every ring.
    fn go_to(&mut self, problem: &Problem, timetable: &mut Timetable, mut number: u32) -> bool {
        let mut way_down = SmallVec::<[u32; 64]>::new();
        let mut label = self.labels[number as usize];
        while label.slides > 0 && self.trail.get(label.slides as usize - 1) != Some(&number) {
            if way_down.len() == HURRIED_SLIDES && self.is_hurried() {
                self.spent += SPAN_WORK * HURRIED_SLIDES as u64;
                return false;
            }
            way_down.push(number);
            (number, label) = (label.parent, self.labels[label.parent as usize]);
        }
        self.back_to(timetable, label.slides as usize);
        self.spent += SPAN_WORK * way_down.len() as u64;
        self.is_used.resize(self.is_used.len().max(timetable.span_count() + way_down.len()), false);
        for &number in way_down.iter().rev() {
            let Label { tile, cell, vacancy, .. } = self.labels[number as usize];
            timetable.push(problem, tile as usize, cell);
            self.is_used[vacancy.index()] = true;
            self.trail.push(number);
        }
        true
    }

    /// Takes back all but so many `slides` of this tile.
    fn back_to(&mut self, timetable: &mut Timetable, slides: usize) {
        for number in self.trail.drain(slides..) {
            timetable.pop();
            self.is_used[self.labels[number as usize].vacancy.index()] = false;
        }
    }

    /// Queues the slides that may follow the label of this `number`, which the timetable ends with.
    fn expand(
        &mut self,
        problem: &Problem,
        guesses: &Guesses,
        timetable: &Timetable,
        flood: &mut BackFlood,
        number: u32,
    ) {
        let label = self.labels[number as usize];
        self.expanded += 1;
        if problem.rings.of(label.cell) < self.lowest {
            self.lowest = problem.rings.of(label.cell);
            self.rings_done += 1;
        }
        if problem.rings.of(label.cell) == 0 {
            self.waiting.retain(|&tile| tile != label.tile as usize);
            self.queue.clear();
            self.trail.clear();
            self.tried = 0;
            return;
        }
        let forgotten = self.trail.len().checked_sub(RECENT_SLIDES);
        let forgotten = forgotten.map_or(0, |index| self.labels[self.trail[index] as usize].changes);
        for side in problem.board.walls().exits(label.cell) {
            let cell = problem.board.shape().beside(label.cell, side);
            if !self.may_slide(problem, label, side) {
                continue;
            }
            // The rank leaves out one move for each ring. With the whole guess, the search would rush down one route,
            // and its labels would use up each ring's share before a better route had come that far.
            let ring = problem.rings.of(cell);
            let rest = guesses.with_empty_on(cell, side.opposite()) - QUARTERS * u64::from(ring);
            for Step { span: vacancy, moves: walk, .. } in
                self.nearest_vacancies(problem, timetable, flood, label, cell)
            {
                let changes = label.changes ^ hash(label.cell) ^ hash(timetable[vacancy].cell);
                let (slides, moves) = (label.slides + 1, label.moves + u64::from(walk) + 1);
                self.queue.push(Reverse((QUARTERS * moves + rest, ring, self.labels.len() as u32)));
                let recent_changes = changes ^ forgotten;
                self.labels.push(Label {
                    cell,
                    parent: number,
                    slides,
                    moves,
                    vacancy,
                    changes,
                    recent_changes,
                    ..label
                });
            }
        }
    }

    /// Whether a slide by `side` is any use after `label`, and might be admitted.
    fn may_slide(&self, problem: &Problem, label: Label, side: Direction) -> bool {
        let (parent, cell) =
            (self.labels[label.parent as usize], problem.board.shape().beside(label.cell, side));
        let has_turned_back = self.labels[parent.parent as usize].cell == label.cell;
        if cell == parent.cell && (has_turned_back || problem.board.walls().exits(cell).len() < 3) {
            return false;
        }
        let is_crowded =
            self.by_edge.get(&(label.cell, cell)).is_some_and(|others| others.len() >= self.edge_width);
        !is_crowded && !self.is_full(problem.rings.of(cell))
    }

    /// The nearest unused vacancy to the `door` of the slide after `label`, and any few more that are close by.
    fn nearest_vacancies(
        &mut self,
        problem: &Problem,
        timetable: &Timetable,
        flood: &mut BackFlood,
        label: Label,
        door: Cell,
    ) -> SmallVec<[Step; 4]> {
        let (mut found, time) = (SmallVec::new(), timetable.next_time());
        let span = timetable.span_at(door, time);
        if !(timetable[span].since..=timetable[span].until).contains(&time) {
            return found;
        }
        // The first empty cell may have to come from anywhere.
        let most_steps = if label.slides == 0 { u32::MAX } else { NEARBY_SPANS };
        flood.begin_search(timetable, false);
        let door = (Step { span, time, moves: 0, parent: 0 }, 0);
        flood.spread(problem.board.walls(), timetable, door, |step, steps| {
            let is_far = step.moves > CLOSE_WALK;
            if steps > most_steps || is_far && !found.is_empty() {
                return true;
            }
            if timetable[step.span].has_vacancy && !self.is_used[step.span.index()] {
                found.push(step);
                return step.moves == 0 || found.len() == CLOSE_VACANCIES;
            }
            false
        });
        self.spent += SLIDE_WORK * (1 + found.len() as u64) + flood.work();
        found
    }
}

const fn hash(cell: Cell) -> u64 {
    scrambled(1 + cell.index() as u64)
}
