//! Which slide has which vacancy, and by which way. Changes are on trial until they are committed or rolled back.

use super::spans::{SpanId, Timetable};

const END: u32 = u32::MAX;

/// A walk that brings a vacancy to a slide's door.
#[derive(Clone, Copy)]
pub(super) struct Fetch {
    pub vacancy: SpanId,
    pub moves: u32,
    /// The number of its first passage.
    path: u32,
}

/// What is known of a span: as the name of a slide, and as a vacancy.
#[derive(Clone, Copy)]
pub(super) struct SpanRecord {
    pub fetch: Fetch,
    /// The slide that has its vacancy.
    pub taker: SpanId,
    /// The least that it is thought to cost that slide to do without. A free vacancy has no potential.
    pub potential: i32,
}

const BLANK: SpanRecord = SpanRecord {
    fetch: Fetch { vacancy: SpanId::NONE, moves: 0, path: END },
    taker: SpanId::NONE,
    potential: 0,
};

/// The fetch for `slide` passes `span`. Those of one span are a linked list, in which some are out of date.
#[derive(Clone, Copy)]
struct Passage {
    span: SpanId,
    slide: SpanId,
    next: u32,
}

#[derive(Clone, Default)]
pub(super) struct Fetches {
    /// Of all the fetches together.
    pub moves: u64,
    /// By span.
    records: Vec<SpanRecord>,
    first_passages: Vec<u32>,
    /// The path of each fetch, from its door to its vacancy.
    passages: Vec<Passage>,
    /// The records as they were, and the moves and the number of passages, at the last commit.
    journal: Vec<(SpanId, SpanRecord)>,
    committed: (u64, usize),
}

impl std::ops::Index<SpanId> for Fetches {
    type Output = SpanRecord;

    #[inline]
    fn index(&self, span: SpanId) -> &SpanRecord {
        &self.records[span.index()]
    }
}

impl Fetches {
    pub fn make_room(&mut self, timetable: &Timetable) {
        if self.records.len() < timetable.span_count() {
            self.records.resize(timetable.span_room(), BLANK);
            self.first_passages.resize(timetable.span_room(), END);
        }
    }

    pub fn clear(&mut self) {
        self.roll_back();
        for Passage { span, slide, .. } in self.passages.drain(..) {
            (self.records[span.index()], self.records[slide.index()]) = (BLANK, BLANK);
            self.first_passages[span.index()] = END;
        }
        (self.moves, self.committed) = (0, (0, 0));
    }

    /// The steps of walks that are kept, with those that are out of date.
    pub fn step_count(&self) -> u64 {
        self.passages.len() as u64
    }

    #[inline]
    pub fn is_served(&self, slide: SpanId) -> bool {
        self[slide].fetch.vacancy != SpanId::NONE
    }

    /// The spans from the door of `slide`, which is served, to its vacancy.
    pub fn path(&self, slide: SpanId) -> impl Iterator<Item = SpanId> {
        let Fetch { path, moves, .. } = self[slide].fetch;
        self.passages[path as usize..=(path + moves) as usize].iter().map(|passage| passage.span)
    }

    /// What `slide`, which is served, pays for its vacancy: the walk and the potential.
    #[inline]
    pub fn price(&self, slide: SpanId) -> i32 {
        let Fetch { vacancy, moves, .. } = self[slide].fetch;
        self[vacancy].potential.saturating_add_unsigned(moves)
    }

    /// Adds the slides whose committed fetches pass `span` to `slides`.
    pub fn list_passing(&self, span: SpanId, slides: &mut Vec<SpanId>, work: &mut u64) {
        let mut number = self.first_passages[span.index()];
        while let Some(&Passage { slide, next, .. }) = self.passages.get(number as usize) {
            // A slide's present path is after all its others.
            if number >= self[slide].fetch.path {
                slides.push(slide);
            }
            number = next;
            *work += 1;
        }
    }

    /// Gives `slide` the vacancy at the end of `path`, which begins at its door. Its old one is left to the caller.
    pub fn give(&mut self, slide: SpanId, path: impl Iterator<Item = SpanId>) {
        let first = self.passages.len();
        self.passages.extend(path.map(|span| Passage { span, slide, next: END }));
        let last = self.passages.len() - 1;
        let fetch =
            Fetch { vacancy: self.passages[last].span, moves: (last - first) as u32, path: first as u32 };
        self.moves = self.moves + u64::from(fetch.moves) - u64::from(self[slide].fetch.moves);
        self.change(slide).fetch = fetch;
        self.change(fetch.vacancy).taker = slide;
    }

    /// Frees the vacancy of `slide`, if it has one.
    pub fn release(&mut self, slide: SpanId) {
        let Fetch { vacancy, moves, .. } = self[slide].fetch;
        if vacancy == SpanId::NONE {
            return;
        }
        self.moves -= u64::from(moves);
        self.change(slide).fetch = BLANK.fetch;
        *self.change(vacancy) = SpanRecord { fetch: self[vacancy].fetch, ..BLANK };
    }

    pub fn raise_potential(&mut self, vacancy: SpanId, by: i32) {
        self.change(vacancy).potential += by;
    }

    pub fn commit(&mut self) {
        self.journal.clear();
        for number in self.committed.1..self.passages.len() {
            let passage = &mut self.passages[number];
            passage.next = std::mem::replace(&mut self.first_passages[passage.span.index()], number as u32);
        }
        self.committed = (self.moves, self.passages.len());
    }

    pub fn roll_back(&mut self) {
        while let Some((span, record)) = self.journal.pop() {
            self.records[span.index()] = record;
        }
        self.moves = self.committed.0;
        self.passages.truncate(self.committed.1);
    }

    /// Drops the passages that are out of date. Nothing may be on trial.
    pub fn compact(&mut self) {
        let old = std::mem::take(&mut self.passages);
        for (passage, number) in old.iter().zip(0..) {
            self.first_passages[passage.span.index()] = END;
            let fetch = &mut self.records[passage.slide.index()].fetch;
            if fetch.path == number {
                fetch.path = self.passages.len() as u32;
                self.passages.extend_from_slice(&old[number as usize..=(number + fetch.moves) as usize]);
            }
        }
        self.committed.1 = 0;
        self.commit();
    }

    #[inline]
    fn change(&mut self, span: SpanId) -> &mut SpanRecord {
        self.journal.push((span, self[span]));
        &mut self.records[span.index()]
    }
}
