//! Turns a submission into a result: extracts archives, finds and builds the program, and runs its cases.

pub mod archive;
pub mod diagnostics;
mod external_checker;
mod file_tree;
pub mod options;
pub mod scheduler;
pub mod selection;
pub mod session;
pub mod submission;
