//! The input is a roster, a gradebook export or a worksheet, in any file format. None may cause a panic.
#![no_main]

use judge_grading::lms::{CanvasGradebook, MoodleWorksheet, Roster};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Roster::parse(bytes);
    _ = CanvasGradebook::parse(bytes, None);
    _ = MoodleWorksheet::parse(bytes);
});
