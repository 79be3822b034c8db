//! How much a program that passed its suite was tested beyond it.

use serde::{Deserialize, Serialize};

/// The probability that a program with the excluded fault rate would still pass every board.
const SIGNIFICANCE_LEVEL: f64 = 0.05;

/// The extra cases of one program.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ExtraCaseSummary {
    /// The number of extra cases that the program was allocated. It may have run fewer.
    pub allocated_count: usize,
    /// The distinct boards that it passed before any failure, including those of the suite.
    pub passed_board_count: usize,
    /// The fraction of failing boards that `passed_board_count` passes rule out with 95% confidence,
    /// if faults fall on boards at random. It is meaningless once an extra case has failed.
    pub excluded_fault_rate: f64,
}

impl ExtraCaseSummary {
    pub fn new(allocated_count: usize, passed_board_count: usize) -> ExtraCaseSummary {
        ExtraCaseSummary {
            allocated_count,
            passed_board_count,
            excluded_fault_rate: 1.0 - SIGNIFICANCE_LEVEL.powf(1.0 / passed_board_count as f64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_percent_fault_rate_is_excluded_from_299_boards() {
        assert!(ExtraCaseSummary::new(0, 298).excluded_fault_rate > 0.01);
        assert!(ExtraCaseSummary::new(0, 299).excluded_fault_rate < 0.01);
    }
}
