//! Terminal output. Colors and progress bars appear only on a terminal, and a closed pipe is ignored.

use crate::report::style::colorize;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge_core::error::{ErrorContext, Result};
use judge_core::verdict::Verdict;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// Prints `text` to standard output, without its colors unless that is a terminal that accepts them.
pub fn print(text: &str) -> Result<()> {
    write_and_flush(anstream::stdout(), text.as_bytes())
}

/// Prints `bytes` to standard output unchanged.
pub fn print_raw(bytes: &[u8]) -> Result<()> {
    write_and_flush(io::stdout(), bytes)
}

/// Prints `text` and a newline to standard error.
pub fn print_stderr(text: &str) {
    _ = writeln!(anstream::stderr(), "{text}");
}

pub fn print_error(message: &str) {
    print_stderr(&format!("{} {message}", colorize(Verdict::Wa, "error:")));
}

/// Returns a bar on standard error that counts up to `length` of `unit`, and is erased when dropped.
pub fn create_progress_bar(length: usize, unit: &str) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let template =
        format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, about {{eta}} left {{msg}}");
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}

/// A broken pipe is not an error, so that a reader such as `head` does not change the exit code.
fn write_and_flush(mut stream: impl Write, bytes: &[u8]) -> Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).or_host_error("write", Path::new("the output"))
        }
        _ => Ok(()),
    }
}
