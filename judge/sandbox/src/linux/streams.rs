//! A run's standard input, output and error. All are created anew for each run, because a pipe
//! keeps locks, flags and times through which one run could pass data to the next.

use super::protocol::{self, SupervisorReply};
use super::raw_syscalls;
use crate::StreamExcerpt;
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};
use std::io::{self, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

/// The default capacity of a pipe, in bytes.
pub const PIPE_CAPACITY: usize = 64 << 10;

/// The supervisor's side of a run's standard streams.
pub struct StandardStreams {
    stdout: OutputPipe,
    stderr: OutputPipe,
    pub stdout_bytes: u64,
    pub stderr_excerpt: StreamExcerpt,
}

/// The read end of a pipe, or `None` after end of file.
struct OutputPipe(Option<OwnedFd>);

impl OutputPipe {
    fn new() -> io::Result<(OutputPipe, OwnedFd)> {
        let (read, write) = pipe_with(PipeFlags::CLOEXEC)?;
        fcntl_setfl(&read, OFlags::NONBLOCK)?;
        Ok((OutputPipe(Some(read)), write))
    }

    /// Reads into `buffer` without blocking. The result may be empty.
    fn read_available<'a>(&mut self, buffer: &'a mut [MaybeUninit<u8>]) -> io::Result<&'a [u8]> {
        match self.0.as_ref().map(|end| rustix::io::read(end, buffer)) {
            None | Some(Err(Errno::AGAIN)) => Ok(&[]),
            Some(result) => {
                let bytes = result?.0;
                self.0.take_if(|_| bytes.is_empty());
                Ok(bytes)
            }
        }
    }
}

impl StandardStreams {
    /// Returns the streams and the program's three descriptors. Standard input is a regular file
    /// that holds `input`, as on online judges, so that the program can seek in it and map it.
    pub fn new(input: &[u8]) -> io::Result<(StandardStreams, [OwnedFd; 3])> {
        let stdin = raw_syscalls::create_memory_file(input)?;
        let ((stdout, to_stdout), (stderr, to_stderr)) = (OutputPipe::new()?, OutputPipe::new()?);
        let streams = StandardStreams {
            stdout,
            stderr,
            stdout_bytes: 0,
            stderr_excerpt: StreamExcerpt::default(),
        };
        Ok((streams, [stdin.into(), to_stdout, to_stderr]))
    }

    pub fn poll_fds(&self) -> [Option<BorrowedFd<'_>>; 2] {
        [&self.stdout, &self.stderr].map(|pipe| pipe.0.as_ref().map(AsFd::as_fd))
    }

    /// Returns true if the run has written to standard output or standard error, and discards that.
    #[cfg(target_arch = "x86_64")]
    pub fn has_output(&mut self) -> io::Result<bool> {
        self.forward_output(0, &mut io::sink())?;
        Ok(self.stdout_bytes > 0 || self.stderr_excerpt != StreamExcerpt::default())
    }

    /// Reads each pipe once, and sends standard output to `replies` until its total reaches
    /// `max_bytes`. Returns the number of bytes read.
    pub fn forward_output(&mut self, max_bytes: u64, replies: &mut dyn Write) -> io::Result<usize> {
        let mut buffer = [MaybeUninit::uninit(); PIPE_CAPACITY];
        let output = self.stdout.read_available(&mut buffer)?;
        let output_length = output.len();
        let forwarded_length = max_bytes
            .saturating_sub(self.stdout_bytes)
            .min(output_length as u64) as usize;
        self.stdout_bytes += output_length as u64;
        if forwarded_length > 0 {
            protocol::send(
                replies,
                &SupervisorReply::Stdout(&output[..forwarded_length]),
            )?;
        }
        let error_output = self.stderr.read_available(&mut buffer)?;
        self.stderr_excerpt.push(error_output);
        Ok(output_length + error_output.len())
    }
}
