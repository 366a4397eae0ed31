//! Many queries at once: whether an index would pay, and whether threads would.

use std::sync::atomic::Ordering;

use super::Solver;
use crate::grid::{Setup, SetupError};
use crate::threads;

type Answer = Result<Option<u64>, SetupError>;

/// The queries answered before the first guess at what the rest will cost.
const FIRST_SAMPLE: usize = 2;

/// A job for one thread has this many cells times queries: about a millisecond of work.
const JOB_SIZE: usize = 1 << 21;

/// A query on a smaller board than this is no quicker.
const LEAST_AREA: usize = 1 << 10;

impl Solver {
    /// The [`distance`](Self::distance) of each setup, in order.
    ///
    /// It builds the index, however large, if the batch is long enough to repay that. With the
    /// `rayon` feature, a batch of more than about a millisecond uses all cores.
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
        let spent = || self.shared.spent.load(Ordering::Relaxed);
        let spent_before = spent();
        let mut done = 0;
        // The sample keeps growing, since the first queries need not be typical.
        while done < setups.len() && !self.is_prepared() {
            let end = setups.len().min(FIRST_SAMPLE.max(4 * done));
            self.answer_all(&setups[done..end], &mut answers[done..end]);
            done = end;
            let still_to_spend =
                (spent() - spent_before).saturating_mul((setups.len() - done) as u64) / done as u64;
            if still_to_spend > 0 && still_to_spend >= self.index_cost() {
                self.prepare();
            }
        }
        self.answer_all(&setups[done..], &mut answers[done..]);
        answers
    }

    fn answer_all(&self, setups: &[Setup], answers: &mut [Answer]) {
        let job_len = JOB_SIZE.div_ceil(self.board.shape().area().max(LEAST_AREA));
        threads::for_each_chunk(setups, answers, job_len, |setups, answers| {
            for (&setup, answer) in setups.iter().zip(answers) {
                *answer = self.distance(setup);
            }
        });
    }
}
