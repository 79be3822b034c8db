//! Determines who submitted each file. Every step is a pure function of the downloads' listings and
//! the rosters, and every uncertainty becomes a [`ReviewFlag`](crate::ReviewFlag).

mod attempt;
mod download;
mod layout;
mod manual_names;
mod names;
mod roster_index;
mod shared_numbers;
mod students;
mod submitters;

pub use crate::lms::LmsKind;
pub use attempt::{Attempt, SubmittedFile};
#[cfg(test)]
pub(crate) use download::tests::split_paths;
pub use download::{Download, DownloadListing, UnassignedFile};
pub use layout::find_multiple_student_ids;
pub(crate) use manual_names::compile_pattern;
pub use names::KnownPeople;
pub(crate) use names::{
    are_names_compatible, contains_name, is_long_id, is_team_name, list_name_rotations,
    normalize_id, split_words,
};
pub(crate) use roster_index::{RosterIndex, RosterMatch};
pub(crate) use students::match_roster;
pub use students::{MatchedStudent, Student, match_students};
pub use submitters::{AttributedAttempt, ImportedAttempt, StoredResult, Submitter, link_attempts};
