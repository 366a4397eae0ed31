//! What a solver precomputes beyond the graph: labels where they fit, else landmarks.

mod dissection;
mod labels;
mod landmarks;
mod lane;

use std::sync::OnceLock;

use labels::Labels;
pub(crate) use landmarks::Landmarks;
use landmarks::Survey;
pub(crate) use lane::Lane;

use crate::board::Board;
use crate::graph::Node;

/// The default budget on boards where full landmarks need less.
const BASE_BUDGET: usize = 64 << 20;

/// Labels of a larger board rarely fit the default budget, so they are not tried.
const MAX_LABELLED_AREA: usize = 1 << 16;

/// Something that is stored in 16-bit lanes where they are enough, else in 32-bit lanes.
#[derive(Debug)]
pub(crate) enum Width<Narrow, Wide> {
    Narrow(Narrow),
    Wide(Wide),
}

/// Evaluates `$body` on whichever side of a [`Width`] is present.
macro_rules! at_either_width {
    ($value:expr, $inner:ident => $body:expr) => {
        match $value {
            $crate::index::Width::Narrow($inner) => $body,
            $crate::index::Width::Wide($inner) => $body,
        }
    };
}
pub(crate) use at_either_width;

type AnyLabels = Width<Labels<u16>, Labels<u32>>;
type AnyLandmarks = Width<Landmarks<u16>, Landmarks<u32>>;

/// An index that is built at most once, however many threads ask for it.
#[derive(Debug, Default)]
pub(crate) struct Index {
    labels: OnceLock<Option<AnyLabels>>,
    survey: OnceLock<Option<Width<Survey<u16>, Survey<u32>>>>,
    /// Set last.
    landmarks: OnceLock<Option<AnyLandmarks>>,
}

impl Index {
    pub fn default_budget(board: &Board) -> usize {
        // Two more nodes' worth pays for the padding of the table.
        BASE_BUDGET.max((Node::slots(board.shape()) + 2) * landmarks::BYTES_PER_NODE)
    }

    /// Roughly what building would cost, counted in nodes that a search could settle in that time.
    pub fn cost(board: &Board, budget: usize) -> u64 {
        let nodes = board.state_graph().node_count() as u64;
        let area = board.shape().area() as u64;
        // A label holds about three times as many nodes as the first cut.
        let label_len = 3 * board.rows().min(board.cols()) as u64 * nodes / (2 * area);
        let has_labels = area <= MAX_LABELLED_AREA as u64 && nodes * label_len * 4 <= budget as u64;
        area + nodes * if has_labels { 4 + label_len / 8 } else { 12 }
    }

    pub fn build(&self, board: &Board, budget: usize, on_all_cores: bool) {
        let graph = board.state_graph();
        let labels = self.labels.get_or_init(|| {
            let is_small = board.shape().area() <= MAX_LABELLED_AREA;
            (is_small && graph.node_count() > 0).then(|| {
                let narrow = Labels::new(board, budget).map(Width::Narrow);
                narrow.or_else(|| Labels::new(board, budget).map(Width::Wide))
            })?
        });
        let survey = self.survey.get_or_init(|| {
            // Only a guess at the longest distance: a wrong one weakens the bounds, but is safe.
            let mean_cost = 2 * graph.total_cost() / graph.arc_count().max(1) as u64;
            match labels {
                Some(_) => None,
                None if mean_cost * (board.rows() + board.cols()) as u64 <= u16::MAX.into() => {
                    Survey::new(board, budget).map(Width::Narrow)
                }
                None => Survey::new(board, budget).map(Width::Wide),
            }
        });
        if let Some(survey) = survey {
            at_either_width!(survey, survey => survey.work(board, on_all_cores));
        }
        self.landmarks.get_or_init(|| match survey.as_ref()? {
            Width::Narrow(survey) => Some(Width::Narrow(survey.finish())),
            Width::Wide(survey) => Some(Width::Wide(survey.finish())),
        });
    }

    #[inline]
    pub fn is_built(&self) -> bool {
        self.landmarks.get().is_some()
    }

    #[inline]
    pub fn labels(&self) -> Option<&AnyLabels> {
        self.labels.get()?.as_ref()
    }

    #[inline]
    pub fn landmarks(&self) -> Option<&AnyLandmarks> {
        self.landmarks.get()?.as_ref()
    }

    pub fn heap_bytes(&self) -> usize {
        self.labels().map_or(0, |labels| at_either_width!(labels, labels => labels.heap_bytes()))
            + self
                .landmarks()
                .map_or(0, |landmarks| at_either_width!(landmarks, landmarks => landmarks.heap_bytes()))
    }
}
