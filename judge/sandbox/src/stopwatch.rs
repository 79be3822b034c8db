//! Measures wall time, excluding pauses such as system suspend or Ctrl-Z.

use std::time::{Duration, Instant};

/// The stopwatch is updated every few milliseconds, so a gap this long means that the monitoring
/// process was not running.
const MIN_PAUSE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Stopwatch {
    last_update: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch {
            last_update: Instant::now(),
            elapsed: Duration::ZERO,
        }
    }

    /// Adds the time since the last update, unless it was a pause. Returns true if it was.
    pub fn update(&mut self) -> bool {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_update, now);
        if gap < MIN_PAUSE {
            self.elapsed += gap;
        }
        gap >= MIN_PAUSE
    }

    /// Returns the elapsed time as of the last update.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
