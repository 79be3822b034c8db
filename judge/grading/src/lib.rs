//! A whole class. Downloads become handins, which its folder keeps; handins and the teacher's lists
//! become students; each is judged into a record; and records and decisions become rows.

pub mod boards;
pub mod decisions;
mod encodings;
mod export;
mod final_score;
mod grade;
pub mod identity;
pub mod lms;
mod received;
mod record;
mod review_flag;
mod session;
mod shard;
mod store;
mod student_grade;
mod summary;

pub use export::{ExportLedger, ExportedGrade, feedback_name};
pub use final_score::{AuditEntry, FinalScore};
pub use grade::{Grader, Task, tasks};
pub use received::Received;
pub use record::Record;
pub use review_flag::{ReviewFlag, RosterKind};
pub use session::Session;
pub use shard::{Graded, Shard};
pub use store::Store;
pub use student_grade::{GradeContext, StudentGrade};
pub use summary::{Gradebook, GradebookHeader};

/// Of the folder that `grade` writes. Format 1 kept no copy of what was sent.
const FORMAT_VERSION: u32 = 2;
