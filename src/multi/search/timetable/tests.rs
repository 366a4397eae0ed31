//! A timetable that is changed in place, beside one that is built afresh from the same slides.

use std::collections::BTreeSet;

use super::assignment::can_be_walked;
use super::spans::{Span, SpanId, Timetable};
use super::*;
use crate::multi::search::fallback;
use crate::multi::{Position, Puzzle};

/// What each span of `timetable` is, by cell and in order: its tile, and the slides that come before each of its ends.
fn spans(problem: &Problem, timetable: &Timetable) -> Vec<(usize, u32, usize, usize)> {
    let times: Vec<_> =
        timetable.slides().iter().map(|&(tile, stop)| timetable.routes[tile][stop].time).collect();
    assert!(times.is_sorted_by(|one, next| one < next));
    let slides_before = |time| times.partition_point(|&other| other < time);
    let mut all = Vec::new();
    for cell in problem.board.shape().cells() {
        let mut before = SpanId::NONE;
        for &id in [SpanId::first_of(cell)].iter().chain(timetable.slides_into(cell)) {
            let Span { since, until, earlier, tile, .. } = timetable[id];
            assert!(earlier == std::mem::replace(&mut before, id) && since <= until);
            all.push((cell.index(), tile, slides_before(since), slides_before(until)));
        }
    }
    all
}

fn check(problem: &Problem, assignment: &Assignment) {
    let (mut timetable, fetches) = (assignment.timetable.clone(), &assignment.fetches);
    timetable.space_out();
    let (mut slides, mut vacancies, mut moves) = (Vec::new(), BTreeSet::new(), 0);
    for (tile, stop) in timetable.slides() {
        let (from, door) = (timetable.routes[tile][stop - 1].cell, timetable.routes[tile][stop]);
        let fetch = fetches[door.span].fetch;
        assert!(problem.board.walls().side_towards(from, door.cell).is_some());
        assert!(can_be_walked(&timetable, fetches, door.span) && fetches[fetch.vacancy].taker == door.span);
        assert!(timetable[fetch.vacancy].has_vacancy && vacancies.insert(fetch.vacancy));
        slides.push(Slide { from, door: door.cell });
        moves += 1 + u64::from(fetch.moves);
    }
    let mut model = Timetable::new(problem);
    model.load(problem, &slides);
    assert_eq!((spans(problem, &timetable), assignment.moves()), (spans(problem, &model), moves));
}

#[test]
fn every_change_leaves_true_spans_and_fetches() {
    for level in ["T.._.\n.#.#.\n_.._S", "_..S.\n.S..T\nS._.S\nT...S", "+..#..\n.#.S.S\n.._#_.\nS#...."] {
        let level: Puzzle = level.parse().unwrap();
        let problem =
            Arc::new(Problem::new(level.board(), Position::opening(level.board().shape(), level.setup())));
        let (mut workspace, work) = (Workspace::new(problem.clone(), &mut 0), &mut 0);
        let mut best = Outline::of(&problem, &fallback::plan(&problem, u64::MAX, work).unwrap());
        let mut costs = BTreeSet::new();
        for draft in [Draft::Labels { allowance: 0 }, Draft::BestPlan] {
            let mut round = Round::new(draft, 2_000_000, Budget::new(&problem, 0));
            while let Outcome::Unfinished(plan) = round.tick(&mut workspace, &best, work) {
                if let Some(plan) = plan {
                    best = Outline::of(&problem, &plan);
                } else if matches!(round.phase, Phase::Annealing) {
                    check(&problem, &workspace.assignment);
                    costs.insert(workspace.assignment.moves());
                }
            }
        }
        assert!(costs.len() > 1, "no change was kept on {level:?}");
    }
}
