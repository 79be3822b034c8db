//! A periodic timer that keeps running between runs. A timeout on each `poll` would reprogram the
//! hardware timer twice per run.

use rustix::time::{Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec};
use rustix::time::{timerfd_create, timerfd_settime};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

pub struct SampleTimer {
    fd: OwnedFd,
    interval: Duration,
}

impl SampleTimer {
    pub fn new() -> io::Result<SampleTimer> {
        Ok(SampleTimer {
            fd: timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::CLOEXEC)?,
            interval: Duration::ZERO,
        })
    }

    /// Restarts the timer, unless it already has `interval`.
    pub fn set_interval(&mut self, interval: Duration) -> io::Result<()> {
        if std::mem::replace(&mut self.interval, interval) != interval {
            let interval = Timespec::try_from(interval).map_err(io::Error::other)?;
            let schedule = Itimerspec {
                it_interval: interval,
                it_value: interval,
            };
            timerfd_settime(&self.fd, TimerfdTimerFlags::empty(), &schedule)?;
        }
        Ok(())
    }

    /// Returns a descriptor that is readable after a tick.
    pub fn poll_fd(&self) -> BorrowedFd<'_> {
        self.fd.as_fd()
    }

    /// Makes [`Self::poll_fd`] unreadable until the next tick.
    pub fn consume_ticks(&self) -> io::Result<()> {
        Ok(rustix::io::read(&self.fd, &mut [0; 8]).map(drop)?)
    }
}
