//! The `judge` command and its reports. `docs/architecture.md` describes the crates that it uses.

pub mod authoring;
pub mod cli;
pub mod compare;
pub mod doctor;
pub mod export;
pub mod handout;
pub mod prove;
pub mod report;
