//! What the clones of a solver share, and how they come by an index.
//!
//! To search or to build is the ski-rental problem. A solver builds its index once the searching that this would have
//! saved has cost as much as the build. No run of questions then costs over twice the better of always searching and of
//! building first.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::index_router::IndexRouter;
use super::router::Router;
use super::searcher::Searcher;
use super::tuning::{index_cost, least_index_cost};
use crate::board::Board;
use crate::index::Index;
use crate::threads::ThreadLimit;

/// What is done before each question, for as long as there is no index.
type Upkeep = fn(&Arc<Routers>, ThreadLimit);

pub(super) struct Routers {
    pub searcher: Arc<Searcher>,
    /// `None` once it is known that no index fits the budget.
    indexed: OnceLock<Option<Arc<dyn Router>>>,
    /// As a function and a trait object, the index's code is linked only into programs that can build one.
    upkeep: Upkeep,
    budget: usize,
    index_cost: OnceLock<u64>,
    is_build_begun: AtomicBool,
    /// Held only so that its index can be borrowed.
    _lender: Option<Arc<Self>>,
}

impl Routers {
    /// Routers that build an index of at most `budget` bytes once it pays.
    pub fn building(board: &Board, budget: usize) -> Arc<Self> {
        Self::new(board, budget, None, |routers, limit| routers.build_if_it_pays(0, limit))
    }

    /// Routers that never build an index, but take one as soon as any live solver has it for this very board.
    pub fn borrowing(board: &Board, lender: Option<Arc<Self>>) -> Arc<Self> {
        Self::new(board, 0, lender, |routers, _| routers.borrow_index())
    }

    fn new(board: &Board, budget: usize, lender: Option<Arc<Self>>, upkeep: Upkeep) -> Arc<Self> {
        Arc::new(Self {
            searcher: Arc::new(Searcher::new(board.clone())),
            indexed: OnceLock::new(),
            upkeep,
            budget,
            index_cost: OnceLock::new(),
            is_build_begun: AtomicBool::new(false),
            _lender: lender,
        })
    }

    #[inline]
    pub fn is_prepared(&self) -> bool {
        self.indexed.get().is_some()
    }

    #[inline]
    pub fn indexed(&self) -> Option<&dyn Router> {
        self.indexed.get()?.as_deref()
    }

    #[inline]
    pub fn before_question(self: &Arc<Self>, limit: ThreadLimit) {
        if !self.is_prepared() {
            (self.upkeep)(self, limit);
        }
    }

    /// Builds the index if that costs no more than it would have saved so far, and will save on what is `foreseen`.
    /// It never waits for another thread's build.
    pub fn build_if_it_pays(self: &Arc<Self>, foreseen: u64, limit: ThreadLimit) {
        let (board, avoidable) = (self.searcher.board(), self.searcher.avoidable().saturating_add(foreseen));
        // Until something has been searched, there may be no graph to read the cost from.
        if avoidable > 0
            && avoidable >= least_index_cost(board)
            && avoidable >= *self.index_cost.get_or_init(|| index_cost(board))
            && !self.is_build_begun.swap(true, Relaxed)
        {
            self.build(limit);
        }
    }

    pub fn build(self: &Arc<Self>, limit: ThreadLimit) {
        self.is_build_begun.store(true, Relaxed);
        self.indexed.get_or_init(|| {
            let board = self.searcher.board();
            // The index makes them all but needless, and can use their memory.
            self.searcher.free_buffers();
            let index = Index::new(board, self.budget, limit)?;
            board.remember(Arc::<Self>::downgrade(self));
            Some(Arc::new(IndexRouter::new(index, self.searcher.clone())))
        });
    }

    fn borrow_index(&self) {
        let lenders = self.searcher.board().recall::<Self>();
        let indexes = lenders.iter().filter_map(|lender| lender.indexed.get()?.as_ref());
        if let Some(quickest) = indexes.min_by_key(|index| index.query_cost()) {
            self.indexed.get_or_init(|| Some(quickest.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_leaves_a_build_that_has_begun_to_its_thread() {
        let routers = Routers::building(&Board::new(9, 9).unwrap(), usize::MAX);
        routers.searcher.charge(1 << 40, 1);
        routers.is_build_begun.store(true, Relaxed);
        routers.before_question(None);
        assert!(!routers.is_prepared());
        routers.is_build_begun.store(false, Relaxed);
        routers.before_question(None);
        assert!(routers.indexed().is_some());
    }
}
