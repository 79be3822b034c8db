//! Tools for the author of a suite: adding, generating, importing and exporting cases, and measuring
//! how well a suite detects faults.

pub mod append;
pub mod coverage;
pub mod exchange;
pub mod generate;
pub mod special_judge;
pub mod strength;
