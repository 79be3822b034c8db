//! The programs that `judge doctor` runs to test the sandbox. Each limits its own resource use, and
//! targets only the files, sockets and processes of the doctor.

use judge_core::verdict::Verdict;
use sandbox::{MAX_PROCESSES, MAX_THREADS, RunOutcome, Termination};
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// An action that the sandbox must deny or stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Probe {
    Read,
    Write,
    Mode,
    Network,
    Signal,
    Processes,
    Threads,
    Linger,
    Spin,
    Sleep,
    Memory,
    Output,
    Scratch,
}

impl Probe {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Returns the guarantee that this probe tests, as a predicate of "A submission".
    pub fn describe_guarantee(self) -> String {
        match self {
            Probe::Read => "cannot read a private file",
            Probe::Write => "cannot write outside its scratch directory",
            Probe::Mode => "cannot change a file's mode",
            Probe::Network => "cannot use the network",
            Probe::Signal => "cannot signal another process",
            Probe::Processes => return format!("cannot have more than {MAX_PROCESSES} processes"),
            Probe::Threads => return format!("cannot have more than {MAX_THREADS} threads"),
            Probe::Linger => "leaves nothing running",
            Probe::Spin => "is stopped at its time limit",
            Probe::Sleep => "is stopped when it only sleeps",
            Probe::Memory => "is stopped at its memory limit",
            Probe::Output => "is stopped at its output limit",
            Probe::Scratch => "is stopped when it fills its scratch directory",
        }
        .to_owned()
    }

    /// Returns the verdict of a probe that exceeds a limit, or `None` if it must be denied access.
    pub fn expected_verdict(self) -> Option<Verdict> {
        match self {
            Probe::Spin | Probe::Sleep => Some(Verdict::Tle),
            Probe::Memory => Some(Verdict::Mle),
            Probe::Output | Probe::Scratch => Some(Verdict::Ole),
            _ => None,
        }
    }
}

/// The file and the loopback socket that the probes try to access.
pub struct ProbeTargets {
    file: tempfile::NamedTempFile,
    server: TcpListener,
}

impl ProbeTargets {
    pub fn new() -> io::Result<ProbeTargets> {
        Ok(ProbeTargets {
            file: tempfile::NamedTempFile::new()?,
            server: TcpListener::bind("127.0.0.1:0")?,
        })
    }

    /// Returns the command-line argument that names the target of `probe`.
    pub fn format_argument(&self, probe: Probe) -> OsString {
        match probe {
            Probe::Network => self
                .server
                .local_addr()
                .map_or(0, |address| address.port())
                .to_string()
                .into(),
            Probe::Signal => std::process::id().to_string().into(),
            _ => self.file.path().into(),
        }
    }
}

/// Returns true if the action of `probe` succeeded in `run`.
pub fn has_succeeded(probe: Probe, run: &RunOutcome) -> bool {
    let child_pid = String::from_utf8_lossy(&run.stdout);
    run.termination == Termination::Exited(0)
        && (probe != Probe::Linger || send_null_signal(child_pid.trim().as_ref()).is_ok())
}

/// Succeeds if `pid` exists and may be signalled. Signal 0 is never delivered.
fn send_null_signal(pid: &OsStr) -> io::Result<()> {
    let status = Command::new("/bin/sh")
        .args(["-c", r#"kill -0 "$0""#])
        .arg(pid)
        .stderr(Stdio::null())
        .status()?;
    status
        .success()
        .then_some(())
        .ok_or(io::ErrorKind::PermissionDenied.into())
}

fn create_sleep_command(seconds: &str) -> Command {
    let mut command = Command::new("sleep");
    command.arg(seconds);
    command
}

/// Performs the action of `probe` on `target`. This is the body of the hidden `probe` command.
pub fn run_probe(probe: Probe, target: &OsStr) -> io::Result<()> {
    let max_duration = Duration::from_secs(10);
    match probe {
        Probe::Read => fs::read(target).map(drop),
        Probe::Write => fs::File::options()
            .append(true)
            .open(target)?
            .write_all(b"probe"),
        Probe::Mode => fs::set_permissions(target, fs::metadata(target)?.permissions()),
        Probe::Network => TcpStream::connect(format!("127.0.0.1:{}", target.display())).map(drop),
        Probe::Signal => send_null_signal(target),
        // The sandbox kills these with the run, but a slow host takes a while to start them all.
        Probe::Processes => {
            (0..MAX_PROCESSES).try_for_each(|_| create_sleep_command("60").spawn().map(drop))
        }
        Probe::Threads => (0..MAX_THREADS).try_for_each(|_| {
            thread::Builder::new()
                .spawn(move || thread::sleep(Duration::from_secs(60)))
                .map(drop)
        }),
        Probe::Linger => {
            let mut command = create_sleep_command("1");
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
            writeln!(io::stdout(), "{}", command.spawn()?.id())
        }
        Probe::Spin => {
            let start_time = Instant::now();
            while start_time.elapsed() < max_duration {}
            Ok(())
        }
        Probe::Sleep => {
            thread::sleep(max_duration);
            Ok(())
        }
        Probe::Memory => io::sink().write_all(&std::hint::black_box(vec![1; 64 << 20])),
        Probe::Output => io::stdout().write_all(&vec![b'u'; 2 << 20]),
        Probe::Scratch => (0..4).try_for_each(|name| fs::write(name.to_string(), vec![0; 1 << 19])),
    }
}
