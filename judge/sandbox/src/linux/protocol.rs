//! Messages between the judge and a supervisor: one [`SupervisorSetup`], then a series of
//! [`SupervisorRequest`]s. Each request gets [`SupervisorReply`] messages, ending in `Done`.

use crate::{Job, RlimitShortfall, RunOutcome, Sandbox, SandboxError};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{self, Read, Write};

/// The first message to a supervisor, which describes its job.
#[derive(Serialize, Deserialize)]
pub struct SupervisorSetup {
    pub job: Job,
    pub sandbox: Sandbox,
    pub scratch_root: OsString,
    /// The judge's `TMPDIR`.
    pub system_temp_directory: OsString,
}

/// A message from the judge to a supervisor.
#[derive(Serialize, Deserialize)]
pub enum SupervisorRequest<'a> {
    /// The standard input and the arguments of each run.
    #[serde(borrow)]
    RunBatch(Vec<(&'a [u8], Vec<&'a [u8]>)>),
    ClearDirectory,
}

/// A message from a supervisor to the judge.
#[derive(Serialize, Deserialize)]
pub enum SupervisorReply<'a> {
    /// Sent immediately, because a buffer in the supervisor would count toward the next run's peak
    /// memory.
    Stdout(&'a [u8]),
    /// The run is being repeated, so its standard output so far is void.
    DiscardStdout,
    Finished(RunOutcome),
    Done,
    Failed(SerializedError),
}

/// The serializable form of [`SandboxError`].
#[derive(Serialize, Deserialize)]
pub enum SerializedError {
    RlimitTooLow(RlimitShortfall),
    Launch(i32),
    Host(String),
}

impl From<SandboxError> for SerializedError {
    fn from(error: SandboxError) -> SerializedError {
        match error {
            SandboxError::RlimitTooLow(shortfall) => SerializedError::RlimitTooLow(shortfall),
            SandboxError::Launch(error) => {
                SerializedError::Launch(error.raw_os_error().unwrap_or(libc::EINVAL))
            }
            SandboxError::Host(error) => SerializedError::Host(error.to_string()),
            error @ SandboxError::Unsupported(_) => SerializedError::Host(error.to_string()),
        }
    }
}

impl From<SerializedError> for SandboxError {
    fn from(error: SerializedError) -> SandboxError {
        match error {
            SerializedError::RlimitTooLow(shortfall) => SandboxError::RlimitTooLow(shortfall),
            SerializedError::Launch(errno) => {
                SandboxError::Launch(io::Error::from_raw_os_error(errno))
            }
            SerializedError::Host(cause) => SandboxError::Host(io::Error::other(cause)),
        }
    }
}

/// Writes `message` to `writer`, prefixed by its length.
pub fn send(writer: &mut (impl Write + ?Sized), message: &impl Serialize) -> io::Result<()> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = u32::try_from(frame.len() - 4).map_err(io::Error::other)?;
    frame[..4].copy_from_slice(&length.to_ne_bytes());
    writer.write_all(&frame)
}

/// Reads the next message into `frame`. Returns `None` if the other side has closed the pipe.
pub fn receive<'a, T: Deserialize<'a>>(
    reader: &mut impl Read,
    frame: &'a mut Vec<u8>,
) -> io::Result<Option<T>> {
    let mut length = [0; 4];
    match reader.read_exact(&mut length) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
        result => result?,
    }
    frame.resize(u32::from_ne_bytes(length) as usize, 0);
    reader.read_exact(frame)?;
    postcard::from_bytes(frame)
        .map(Some)
        .map_err(io::Error::other)
}
