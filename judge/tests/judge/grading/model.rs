//! An independent model of the scores in an output directory, for `simulation` to compare with.

use super::*;

pub const STUDENTS: [&str; 3] = ["Ada", "Bo", "Cy"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ModelProgram {
    Correct,
    /// Correct, but its path for the 3-point group is longer than optimal.
    Long,
    /// Correct only on unsolvable boards.
    Half,
    /// A PDF and no program.
    Missing,
}

pub struct ModelDownload {
    pub name: String,
    pub programs: [Option<ModelProgram>; 3],
    pub is_withdrawn: bool,
}

/// The expected state of the output directory.
#[derive(Default)]
pub struct Model {
    /// In the order in which they count.
    pub downloads: Vec<ModelDownload>,
    pub is_shortest: bool,
    pub unsolvable_points: u32,
    pub counts_best_attempt: bool,
    /// Each student's `score` decision, with the program that it was made about.
    pub decided_scores: [Option<(u32, ModelProgram)>; 3],
}

impl ModelProgram {
    pub fn to_file(self) -> (&'static str, Vec<u8>) {
        match self {
            ModelProgram::Correct => ("run.sh", CORRECT_SCRIPT.to_vec()),
            ModelProgram::Long => (
                "run.sh",
                replace_required(
                    str::from_utf8(CORRECT_SCRIPT).unwrap(),
                    "echo ull",
                    "echo udull",
                )
                .into(),
            ),
            ModelProgram::Half => ("run.sh", HALF_CORRECT_SCRIPT.to_vec()),
            ModelProgram::Missing => ("essay.pdf", b"%PDF".to_vec()),
        }
    }
}

impl Model {
    pub fn iter_active(&self) -> impl Iterator<Item = &ModelDownload> {
        self.downloads
            .iter()
            .filter(|download| !download.is_withdrawn)
    }

    fn list_attempts(&self, student: usize) -> Vec<ModelProgram> {
        self.iter_active()
            .filter_map(|download| download.programs[student])
            .collect()
    }

    pub fn get_latest(&self, student: usize) -> ModelProgram {
        *self.list_attempts(student).last().unwrap()
    }

    pub fn is_stale(&self, student: usize) -> bool {
        self.decided_scores[student].is_some_and(|(_, program)| program != self.get_latest(student))
    }

    fn judge(&self, program: ModelProgram) -> Option<u32> {
        match program {
            ModelProgram::Missing => None,
            ModelProgram::Half => Some(self.unsolvable_points),
            ModelProgram::Long if self.is_shortest => Some(2 + self.unsolvable_points),
            ModelProgram::Long | ModelProgram::Correct => Some(5 + self.unsolvable_points),
        }
    }

    pub fn compute_scores(&self) -> String {
        let scores = (0..STUDENTS.len()).map(|student| match self.decided_scores[student] {
            Some((score, _)) => Some(score).filter(|_| !self.is_stale(student)),
            None if self.counts_best_attempt => self
                .list_attempts(student)
                .into_iter()
                .filter_map(|program| self.judge(program))
                .max(),
            None => self.judge(self.get_latest(student)),
        });
        Vec::from_iter(scores.map(|score| score.map_or("-".to_owned(), |score| score.to_string())))
            .join(" ")
    }
}
