//! Many queries at once: whether an index would pay, and whether threads would.

use super::Solver;
use super::tuning::{FIRST_SAMPLE, JOB_COST};
use crate::grid::{Setup, SetupError};
use crate::threads::ThreadBudget;

type Distance = Result<Option<u64>, SetupError>;

impl Solver {
    /// The [`distance`](Self::distance) of each setup, in order.
    ///
    /// It looks ahead, and builds the index early if the rest of the batch will repay that. With the
    /// `rayon` feature, a batch of more than about a millisecond uses several [threads](Self::with_threads).
    ///
    /// ```
    /// # use huarong::{Board, Pos, Setup, Solver};
    /// let solver = Solver::new(&Board::new(3, 3)?);
    /// let corner = Pos::new(0, 0);
    /// let setups = [1, 2].map(|n| Setup { empty: corner, start: Pos::new(n, n), target: corner });
    /// assert_eq!(solver.distances(&setups), [Ok(Some(5)), Ok(Some(13))]);
    /// # Ok::<(), huarong::BoardError>(())
    /// ```
    #[must_use]
    pub fn distances(&self, setups: &[Setup]) -> Vec<Result<Option<u64>, SetupError>> {
        let mut answers = vec![Ok(None); setups.len()];
        let avoidable_before = self.routers.searcher.avoidable();
        let mut done = 0;
        // The sample keeps growing, since the first queries need not be typical.
        while done < setups.len() && !self.is_prepared() {
            let end = setups.len().min(FIRST_SAMPLE.max(4 * done));
            self.answer_all(&setups[done..end], &mut answers[done..end]);
            done = end;
            if done < setups.len() {
                let sampled = self.routers.searcher.avoidable() - avoidable_before;
                let foreseen = sampled.saturating_mul((setups.len() - done) as u64) / done as u64;
                self.routers.build_if_it_pays(foreseen, self.thread_limit);
            }
        }
        self.answer_all(&setups[done..], &mut answers[done..]);
        answers
    }

    fn answer_all(&self, setups: &[Setup], answers: &mut [Distance]) {
        // No query is quicker than settling a few nodes.
        let query_cost = self.router().query_cost();
        let job_len = JOB_COST.div_ceil(query_cost.max(32)) as usize;
        let threads = ThreadBudget::new(setups.len() > job_len, self.thread_limit);
        threads.for_each_chunk(answers, job_len, |first, answers| {
            for (&setup, answer) in setups[first..].iter().zip(answers) {
                *answer = self.distance(setup);
            }
        });
    }
}
