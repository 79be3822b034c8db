//! Access restrictions. Each attempt is denied for root and for an unprivileged user, under
//! each backend, and succeeds under `--no-sandbox`.

use crate::support::*;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

fn create_contexts() -> impl Iterator<Item = TestContext> {
    require_tools(&["gcc"])
        .then(TestContext::for_each_user_and_backend)
        .into_iter()
        .flatten()
        .map(TestContext::with_misbehave_program)
}

/// Asserts that `mode` is denied, calls `assert_unchanged`, and asserts that `mode` succeeds without
/// the sandbox.
#[track_caller]
fn assert_denied(
    context: &TestContext,
    flags: &str,
    mode: &str,
    target: impl std::fmt::Display,
    assert_unchanged: impl Fn(),
) {
    let sandboxed = context.run_misbehave(flags, mode, &target);
    assert_eq!(
        sandboxed["evidence"]["printed"], "denied",
        "{mode}: {sandboxed:#}"
    );
    assert_unchanged();
    let control = context.run_misbehave(
        &format!("--no-sandbox --memory-limit 1GB {flags}"),
        mode,
        &target,
    );
    assert_eq!(
        control["verdict"], "AC",
        "the control of {mode}: {control:#}"
    );
}

#[test]
fn denies_reading_files_outside_readable_paths() {
    for context in create_contexts() {
        let home = context.path("home");
        let context = context.with_env("HOME", home);
        for file in ["answers.txt", "cases/a.yaml", "home/.ssh/key"] {
            assert_denied(
                &context,
                "",
                "read",
                context.write(file, "secret").display(),
                || {},
            );
        }
        assert_denied(
            &context,
            "",
            "read-racing",
            context.path("answers.txt").display(),
            || {},
        );
        let solver = context.install_program("/bin/true", "solver");
        for mode in ["run", "interpreter"] {
            assert_denied(&context, "", mode, solver.display(), || {});
        }
        assert_denied(&context, "", "list", context.path("cases").display(), || {});
        assert_verdict(
            &context.run_misbehave(
                "--allow-read cases",
                "read",
                context.path("cases/a.yaml").display(),
            ),
            "AC",
        );
    }
}

#[test]
fn inherits_no_environment_or_descriptors() {
    for context in create_contexts() {
        let context = context.with_env("GRADER_TOKEN", "secret");
        assert_verdict(
            &context.run_misbehave("", "environment", "GRADER_TOKEN"),
            "WA",
        );
        assert_verdict(
            &context.run_misbehave("", "environment", "ONLINE_JUDGE"),
            "AC",
        );
        assert_denied(&context, "", "parent-environment", 0, || {});
        assert_verdict(&context.run_misbehave("", "parent-memory", 0), "WA");
        let with_descriptor = |number| {
            context.shell_command(&format!(
                "./judge run misbehave --board {UNSOLVABLE_BOARD} -- descriptor @{number} 7<misbehave"
            ))
            .assert()
        };
        (3..8).for_each(|number| _ = with_descriptor(number).code(1));
        with_descriptor(2).code(0);
    }
}

#[test]
fn denies_modifying_readable_files() {
    use std::os::unix::fs::MetadataExt;
    for context in create_contexts() {
        for mode in [
            "write",
            "write-racing",
            "write-reopening",
            "truncate",
            "open-truncating",
            "delete",
            "chmod",
            "fchmod",
            "chattr",
            "touch",
            "link",
            "symlink",
        ] {
            let file = context.write(&format!("{mode}.csv"), "grades");
            let read_metadata = || {
                file.metadata()
                    .map(|m| (m.len(), m.mode(), m.mtime_nsec(), m.nlink()))
                    .unwrap()
            };
            let before = read_metadata();
            assert_denied(
                &context,
                &format!("--allow-read {mode}.csv"),
                mode,
                file.display(),
                || assert_eq!(read_metadata(), before),
            );
        }
        let new = context.path("new");
        assert_denied(&context, "", "create", new.display(), || {
            assert!(!new.exists())
        });
    }
}

#[test]
fn denies_sockets() {
    for context in create_contexts() {
        let (tcp, udp) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UdpSocket::bind("127.0.0.1:0").unwrap(),
        );
        let (stream, datagram) = (context.path("stream"), context.path("datagram"));
        let _servers = (
            UnixListener::bind(&stream).unwrap(),
            UnixDatagram::bind(&datagram).unwrap(),
        );
        context.chown_to_user(&stream);
        context.chown_to_user(&datagram);
        assert_denied(&context, "", "tcp", tcp.local_addr().unwrap().port(), || {});
        assert_denied(&context, "", "udp", udp.local_addr().unwrap().port(), || {});
        assert_denied(&context, "", "unix", stream.display(), || {});
        assert_denied(&context, "", "unix-pair", datagram.display(), || {});
    }
}

#[test]
fn denies_signalling_or_tracing_other_processes() {
    for context in create_contexts() {
        let mut other_process = context.command("sleep").arg("60").spawn().unwrap();
        for mode in [
            "signal",
            "signal-thread",
            "signal-pidfd",
            "signal-by-io",
            "signal-parent",
            "limit",
            "trace",
            "memfd",
        ] {
            assert_denied(&context, "", mode, other_process.id(), || {});
        }
        other_process
            .kill()
            .and_then(|()| other_process.wait())
            .unwrap();
        assert_verdict(&context.run_misbehave("", "signal-own", 0), "AC");
    }
}

#[test]
fn ptrace_path_buffer_cannot_be_remapped() {
    if require_tools(&["gcc"]) {
        let context = TestContext::new().with_env("JUDGE_LANDLOCK_ABI", "0");
        assert_denied(&context.with_misbehave_program(), "", "remap-low", 0, || {});
    }
}

#[test]
fn limits_process_and_thread_counts() {
    for context in create_contexts() {
        for (mode, max_count) in [("processes", 64), ("threads", 256)] {
            assert_verdict(&context.run_misbehave("", mode, max_count), "AC");
            assert_denied(&context, "", mode, max_count + 1, || {});
        }
        assert_denied(&context, "", "process-tree", 64, || {});
        assert_verdict(&context.run_misbehave("", "processes-in-turn", 300), "AC");
        assert_contains(
            context.run_misbehave("", "processes", 70),
            &["64 processes"],
        );
    }
}

#[test]
fn kills_child_that_keeps_stdout_open() {
    for context in create_contexts() {
        let marker = context.path("misbehave").display().to_string();
        assert_verdict(&context.run_misbehave("", "linger", 20), "AC");
        assert_eq!(find_processes(&marker), []);
        assert_verdict(&context.run_misbehave("--no-sandbox", "linger", 20), "AC");
        let survivors = find_processes(&marker);
        assert_eq!(survivors.len(), 1);
        send_signal("KILL", survivors[0].0);
    }
}

/// Starts the judge and waits until its run has two processes. Returns it and the supervisor's id.
fn start_long_run(context: &TestContext, marker: &str) -> (Child, u32) {
    std::fs::create_dir_all(context.path("tmp")).unwrap();
    context.chown_to_user(&context.path("tmp"));
    let mut command = context.judge_std_command(&format!(
        "run misbehave --board {UNSOLVABLE_BOARD} --time-limit 60s -- linger-and-wait @50"
    ));
    let judge = command
        .env("TMPDIR", context.path("tmp"))
        .process_group(0)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut supervisor = 0;
    wait_until("the run starts", || match find_processes(marker)[..] {
        [(_, first), (_, second)] if first == second => {
            supervisor = first;
            true
        }
        _ => false,
    });
    (judge, supervisor)
}

#[test]
fn judge_exit_kills_run_and_removes_scratch_directory() {
    for context in create_contexts() {
        let marker = context.path("misbehave").display().to_string();
        // Not `INT`, which a shell's background jobs ignore.
        for name in ["TERM", "KILL"] {
            let (mut judge, _) = start_long_run(&context, &marker);
            send_signal(name, -i64::from(judge.id()));
            assert_eq!(judge.wait().unwrap().code(), None, "{name}");
            wait_until("the run ends", || find_processes(&marker).is_empty());
            wait_until("the scratch directory is removed", || {
                context.path("tmp").read_dir().unwrap().count() == 0
            });
        }
    }
}

#[test]
fn supervisor_death_kills_run_and_is_host_error() {
    for context in create_contexts() {
        let marker = context.path("misbehave").display().to_string();
        let (mut judge, supervisor) = start_long_run(&context, &marker);
        send_signal("KILL", supervisor);
        assert_eq!(judge.wait().unwrap().code(), Some(3));
        wait_until("the run ends", || find_processes(&marker).is_empty());
    }
}

#[test]
fn scratch_directory_starts_empty_and_is_limited() {
    for context in create_contexts() {
        let report = context.run_json(&format!(
            "run misbehave --board {UNSOLVABLE_BOARD} --board 12345687x --jobs 1 --time-limit 20s -- litter @200"
        ));
        assert_verdict(&report, "AC");
        assert_verdict(&context.run_misbehave("", "big-file", 20), "AC");
        assert_verdict(&context.run_misbehave("", "discarded-files", 300), "AC");
        for (mode, amount) in [
            ("big-file", 70),
            ("many-files", 1100),
            ("deleted-files", 8),
            ("mapped-files", 8),
        ] {
            let case = context.run_misbehave("", mode, amount);
            assert_verdict(&case, "OLE");
            assert_contains(&case["message"], &["1,000 files"]);
            assert_verdict(&context.run_misbehave("--no-sandbox", mode, amount), "AC");
        }
    }
}

#[test]
fn shell_pipelines_survive_sigchld() {
    for context in TestContext::for_each_user_and_backend() {
        context.write_script("p", "for i in $(seq 40); do : | : | : | cat || exit; done; echo unsolvable > answer; timeout 5 cat answer | sort");
        context.run_expect_stdout(
            &format!("run p --board {UNSOLVABLE_BOARD} --time-limit 20s"),
            0,
        );
    }
}

#[test]
fn hint_names_denied_path_and_flag() {
    for context in create_contexts() {
        let table = context.write("table.bin", "");
        assert_contains(
            context.run_misbehave("", "read", table.display()),
            &["not allowed to read table.bin", "--allow-read"],
        );
        assert_contains(
            context.run_misbehave(
                "",
                "tcp",
                TcpListener::bind("127.0.0.1:0")
                    .unwrap()
                    .local_addr()
                    .unwrap()
                    .port(),
            ),
            &["use the network"],
        );
        assert_not_contains(
            context.run_misbehave("", "environment", "UNSET"),
            &["--allow-read"],
        );
    }
}

#[test]
fn doctor_checks_every_protection() {
    let without_languages = |context: TestContext| {
        let path = context.path("bin");
        context.with_env("PATH", path)
    };
    for context in TestContext::for_each_user_and_backend()
        .into_iter()
        .map(without_languages)
    {
        let text = context.run_expect_stdout("doctor", 0);
        assert_eq!(
            text.lines().filter(|line| line.starts_with("ok")).count(),
            14,
            "{text}"
        );
        assert_contains(text, &["none Java", "apt install"]);
    }
    let unsandboxed =
        without_languages(TestContext::new()).run_expect_stdout("doctor --no-sandbox", 3);
    assert_contains(
        unsandboxed,
        &[
            "FAIL cannot read a private file",
            "FAIL cannot use the network",
            "FAIL leaves nothing running",
        ],
    );
}
