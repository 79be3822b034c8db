//! The result of comparing two versions, from which every report of `compare` is rendered.

use super::CostRatios;
use judge_core::result::{IndexedCase, SubmissionResult};
use judge_core::verdict::{CaseOutcome, Verdict};

/// The results of both versions on one problem or part.
pub struct Comparison {
    pub old: SubmissionResult,
    pub new: SubmissionResult,
    pub costs: CostRatios,
    /// The time ratio above which the new version has regressed.
    pub threshold: f64,
}

/// One case under both versions.
pub struct CaseComparison<'a> {
    pub change: CaseChange,
    pub old: IndexedCase<'a>,
    pub new: IndexedCase<'a>,
}

/// How the outcome of one case differs in the new version. `Grew` and `Shrank` refer to path length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CaseChange {
    Broke,
    Grew,
    Fixed,
    Shrank,
    StillFails,
    Same,
}

/// A reason for which the comparison fails.
pub enum Regression {
    BuildFailed,
    NewFailures(usize),
    LongerPaths(usize),
    Slower,
    /// Both versions fail every case that needs an answer, so the comparison shows nothing.
    NoCasePasses,
}

impl CaseChange {
    fn between(old: &CaseOutcome, new: &CaseOutcome) -> CaseChange {
        match (old.verdict.is_failure(), new.verdict.is_failure()) {
            (false, true) => CaseChange::Broke,
            // A version that does not build is no evidence that a failure existed before.
            (true, true) if old.verdict == Verdict::Ce => CaseChange::Broke,
            (true, true) => CaseChange::StillFails,
            (true, false) => CaseChange::Fixed,
            _ if new.move_count > old.move_count => CaseChange::Grew,
            _ if new.move_count < old.move_count => CaseChange::Shrank,
            _ => CaseChange::Same,
        }
    }

    pub fn is_regression(self) -> bool {
        matches!(self, CaseChange::Broke | CaseChange::Grew)
    }
}

impl Comparison {
    /// Returns every case, in suite order.
    pub fn compare_cases(&self) -> impl Iterator<Item = CaseComparison<'_>> {
        let pairs = self.old.cases().zip(self.new.cases());
        pairs.map(|(old, new)| CaseComparison {
            change: CaseChange::between(&old.case.outcome, &new.case.outcome),
            old,
            new,
        })
    }

    pub fn filter_by_change(&self, change: CaseChange) -> impl Iterator<Item = CaseComparison<'_>> {
        self.compare_cases()
            .filter(move |case| case.change == change)
    }

    pub fn is_slower(&self) -> bool {
        self.costs.is_slower_than(self.threshold)
    }

    /// Returns true if some case fails under both versions and the new version passes none. The solved
    /// board does not count as passed, because a program that prints nothing can pass it.
    pub fn passes_no_case(&self) -> bool {
        let mut outcomes = self.new.cases().map(|indexed| &indexed.case.outcome);
        self.filter_by_change(CaseChange::StillFails)
            .next()
            .is_some()
            && !outcomes
                .any(|outcome| outcome.verdict == Verdict::Ac && outcome.optimal_length != Some(0))
    }

    pub fn has_regressed(&self) -> bool {
        !self.find_regressions().is_empty()
    }

    pub fn find_regressions(&self) -> Vec<Regression> {
        if self.new.build_failure.is_some() {
            return vec![Regression::BuildFailed];
        }
        let count_cases =
            |change| Some(self.filter_by_change(change).count()).filter(|&count| count > 0);
        let regressions = [
            count_cases(CaseChange::Broke).map(Regression::NewFailures),
            count_cases(CaseChange::Grew).map(Regression::LongerPaths),
            self.is_slower().then_some(Regression::Slower),
            self.passes_no_case().then_some(Regression::NoCasePasses),
        ];
        regressions.into_iter().flatten().collect()
    }
}
