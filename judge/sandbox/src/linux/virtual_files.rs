//! Generated replacements for files that describe the host. They answer ordinary queries, such as
//! the user name or the number of cores, without revealing the host's accounts or activity.

use super::{raw_syscalls, rlimits};
use crate::job::USER_NAME;
use rustix::process::{getgid, getuid};
use std::path::{Path, PathBuf};

/// Returns the contents of the virtual file at `path`, or `None` if there is none.
/// `home_directory` is the run's `HOME`.
pub fn generate_contents(path: &Path, home_directory: &Path) -> Option<String> {
    Some(match path.to_str()? {
        "/proc/meminfo" => generate_meminfo(),
        "/proc/stat" => generate_stat()?,
        "/proc/cpuinfo" => (0..count_cores())
            .map(|core| format!("processor\t: {core}\nmodel name\t: unknown\n\n"))
            .collect(),
        "/proc/uptime" => format!("{}.00 0.00\n", rustix::system::sysinfo().uptime),
        "/proc/loadavg" => "0.00 0.00 0.00 1/1 1\n".to_owned(),
        "/proc/self/loginuid" => getuid().as_raw().to_string(),
        "/etc/passwd" => {
            let (uid, gid, home) = (
                getuid().as_raw(),
                getgid().as_raw(),
                home_directory.display(),
            );
            format!("{USER_NAME}:x:{uid}:{gid}::{home}:/bin/sh\n")
        }
        "/etc/group" => format!("{USER_NAME}:x:{}:\n", getgid().as_raw()),
        "/etc/hostname" => format!("{}\n", query_host_name()),
        "/etc/hosts" => format!("127.0.0.1 localhost {}\n", query_host_name()),
        _ => return None,
    })
}

/// If `path` belongs to a UTF-8 locale that is not installed, such as `en_US.UTF-8`, returns the
/// corresponding file of `C.UTF-8`. Selecting a missing locale is a fatal error in C++ and Python.
pub fn find_fallback_locale_file(path: &Path) -> Option<PathBuf> {
    let locales = Path::new("/usr/lib/locale");
    let mut components = path.strip_prefix(locales).ok()?.iter();
    let name = components.next()?.to_str()?;
    (name.ends_with(".utf8") && !raw_syscalls::exists(&locales.join(name)))
        .then(|| locales.join("C.utf8").join(components.as_path()))
}

fn query_host_name() -> String {
    rustix::system::uname()
        .nodename()
        .to_string_lossy()
        .into_owned()
}

fn count_cores() -> u32 {
    rustix::thread::sched_getaffinity(None).map_or(1, |cores| cores.count())
}

fn generate_meminfo() -> String {
    let total_kib = rlimits::query_host_memory_bytes() >> 10;
    let total_rows = ["MemTotal", "MemFree", "MemAvailable"].map(|name| (name, total_kib));
    let zero_rows = "Buffers Cached Active Inactive Shmem SwapTotal SwapFree".split(' ');
    total_rows
        .into_iter()
        .chain(zero_rows.map(|name| (name, 0)))
        .map(|(name, kib)| format!("{name}: {kib} kB\n"))
        .collect()
}

fn generate_stat() -> Option<String> {
    let cpu_rows: String = std::iter::once(" ".to_owned())
        .chain((0..count_cores()).map(|core| core.to_string()))
        .map(|suffix| format!("cpu{suffix} 0 0 0 0 0 0 0 0 0 0\n"))
        .collect();
    let now = std::time::UNIX_EPOCH.elapsed().ok()?.as_secs() as i64;
    let boot_time = now - rustix::system::sysinfo().uptime;
    Some(format!("{cpu_rows}btime {boot_time}\n"))
}
