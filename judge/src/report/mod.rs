//! Renders results as text, JSON, JUnit XML, GitHub commands, Gradescope JSON, CSV and HTML.
//!
//! Every renderer returns its output to the caller. None writes a file.

pub mod class_html;
pub mod class_json;
pub mod class_text;
pub mod compare_text;
pub mod failure;
pub mod feedback_html;
mod first_error;
pub mod github;
pub mod gradebook;
pub mod gradescope;
pub mod json;
pub mod junit;
mod measurements;
mod notes;
pub mod prove_text;
pub mod review_html;
mod review_text;
pub mod run_text;
pub mod statement;
pub mod style;
pub mod suite_text;
pub mod test_report;
pub mod view;
