//! The judge, tested through its binary with real programs. One test crate, to link once.

mod support;

mod authoring;
mod build_faults;
mod case_files;
mod catalogue;
mod checker;
mod ci_reports;
mod class_archives;
mod class_decisions;
mod class_downloads;
mod class_kept;
mod class_messy;
mod class_runs;
mod class_support;
mod compare;
mod confinement;
mod docs;
mod drivers;
mod educoder;
mod encodings;
mod feedback;
mod folders;
mod languages;
mod large_boards;
mod limits;
mod outputs;
mod own_problems;
mod pages;
mod parsers;
mod problems;
mod prove;
mod run;
mod scores;
mod sources;
mod toolchains;
