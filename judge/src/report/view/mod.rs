//! The components of the HTML pages. Each is a template in `templates/` with the data that it shows.

mod attempt_files;
mod failure;
mod highlight;
mod plot;
mod replay;
mod result;
mod score_table;
mod shell_script;

pub use attempt_files::{AttemptFiles, FileRole, FileView};
pub use plot::{ExpansionPlot, ExpansionSeries};
pub use result::SubmissionView;

use judge_core::text::translate;

/// Returns the catalog message `id`, which has no variables. Templates cannot call `translate!`.
pub fn translate_id(id: &str) -> String {
    translate!(id)
}
