//! Problems, suites, answer checking, scores and results. Nothing in this crate starts a process.

pub mod checker;
pub mod error;
pub mod files;
pub mod hint;
pub mod problem;
pub mod result;
pub mod rules;
pub mod score;
pub mod suite;
pub mod text;
pub mod units;
pub mod verdict;
pub mod yaml;
