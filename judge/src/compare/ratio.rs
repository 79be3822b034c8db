//! The ratios of two versions' time and memory, with confidence intervals.

use judge_core::verdict::CaseOutcome;
use serde::Serialize;

/// The half-width of an interval in standard errors, which covers 99.9% of a normal distribution.
const STANDARD_ERRORS: f64 = 3.3;

/// The ratio of the new version's total to the old version's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RatioEstimate {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

/// The ratios over the cases that both versions pass.
#[derive(Default, Serialize)]
pub struct CostRatios {
    pub cpu: Option<RatioEstimate>,
    pub wall: Option<RatioEstimate>,
    pub memory: Option<RatioEstimate>,
    #[serde(rename = "pairs")]
    pub pair_count: usize,
}

impl RatioEstimate {
    /// Estimates the ratio from `[old, new]` pairs. Each pair is measured back to back, so that the
    /// load on the machine cancels out.
    ///
    /// The error is the jackknife estimate: how much the ratio moves when one pair is left out. A single
    /// outlier therefore widens the interval instead of deciding the result.
    fn from_pairs(pairs: &[[f64; 2]]) -> Option<RatioEstimate> {
        let [old_total, new_total] =
            [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).sum::<f64>());
        let log_ratios: Vec<f64> = pairs
            .iter()
            .map(|[old, new]| ((new_total - new) / (old_total - old)).ln())
            .collect();
        let count = pairs.len() as f64;
        let mean = log_ratios.iter().sum::<f64>() / count;
        let squared_deviations = log_ratios
            .iter()
            .map(|log_ratio| (log_ratio - mean).powi(2));
        let variance = squared_deviations.sum::<f64>() * (count - 1.0) / count;
        let (estimate, margin) = (
            new_total / old_total,
            (STANDARD_ERRORS * variance.sqrt()).exp(),
        );
        (estimate * margin).is_finite().then(|| RatioEstimate {
            estimate,
            low: estimate / margin,
            high: estimate * margin,
        })
    }

    fn contains(&self, ratio: f64) -> bool {
        (self.low..self.high).contains(&ratio)
    }
}

impl CostRatios {
    /// Computes the ratios from `[old, new]` outcomes of the same boards.
    pub fn from_samples(samples: &[[CaseOutcome; 2]]) -> CostRatios {
        let estimate = |measure: fn(&CaseOutcome) -> Option<f64>| {
            let pairs = samples
                .iter()
                .map(|[old, new]| Some([measure(old)?, measure(new)?]));
            RatioEstimate::from_pairs(&pairs.collect::<Option<Vec<_>>>()?)
        };
        CostRatios {
            cpu: estimate(|outcome| outcome.cpu_ms),
            wall: estimate(|outcome| outcome.wall_ms),
            memory: estimate(|outcome| outcome.memory_kib.map(|kib| kib as f64)),
            pair_count: samples.len(),
        }
    }

    /// Returns true if the whole interval of CPU time or wall time is above `threshold`. Wall time
    /// counts because added waiting uses no CPU time.
    pub fn is_slower_than(&self, threshold: f64) -> bool {
        let mut ratios = self.cpu.iter().chain(&self.wall);
        ratios.any(|ratio| ratio.low > threshold)
    }

    /// Returns true if more samples could show a slowdown beyond `threshold`. On a busy machine the wall
    /// time interval may never be narrow, so it counts only if its estimate is above `threshold`.
    pub fn is_inconclusive(&self, threshold: f64) -> bool {
        let wall = self
            .wall
            .filter(|wall| self.cpu.is_none() || wall.estimate > threshold);
        let mut ratios = self.cpu.iter().chain(&wall);
        !self.is_slower_than(threshold) && ratios.any(|ratio| ratio.contains(threshold))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constant_ratio_has_narrow_interval_and_outlier_widens_it() {
        let doubled = Vec::from_iter((1..50).map(|ms| [f64::from(ms), f64::from(ms) * 2.0]));
        let ratio = RatioEstimate::from_pairs(&doubled).unwrap();
        assert!(ratio.low > 1.99 && ratio.high < 2.01);

        let mut with_outlier = vec![[1.0, 1.0]; 50];
        with_outlier[7][1] = 51.0;
        let ratio = RatioEstimate::from_pairs(&with_outlier).unwrap();
        assert!(ratio.estimate == 2.0 && ratio.low < 1.0);
    }

    #[test]
    fn fewer_than_two_pairs_give_no_estimate() {
        assert!(RatioEstimate::from_pairs(&[]).is_none());
        assert!(RatioEstimate::from_pairs(&[[1.0, 2.0]]).is_none());
    }
}
