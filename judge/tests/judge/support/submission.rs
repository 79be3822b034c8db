//! Submissions that consist of several files.

use super::{TestContext, require_tools};

/// The path and the text of each file of a submission.
pub type Files<'a> = &'a [(&'a str, &'a str)];

/// One move, `r`, from the goal.
pub const ONE_MOVE_BOARD: &str = "1234567x8";

/// Returns a context whose directory `work` contains `files`.
pub fn create_submission(files: Files) -> TestContext {
    let context = TestContext::new();
    for (name, text) in files {
        context.write(&format!("work/{name}"), text);
    }
    context
}

/// Asserts that each submission is accepted, and started from the file that is listed first.
pub fn assert_accepted(tool: &str, submissions: &[Files]) {
    for files in submissions.iter().filter(|_| require_tools(&[tool])) {
        let report =
            create_submission(files).run_json(&format!("run work --board {ONE_MOVE_BOARD}"));
        assert_eq!(report["verdict"], "AC", "{files:?}\n{report:#}");
        let entry = report["language"]["entry"].as_str().unwrap();
        let (stem, _) = files[0].0.rsplit_once('.').unwrap();
        assert!(entry.starts_with(stem), "{entry}");
    }
}
