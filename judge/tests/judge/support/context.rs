use super::{
    JUDGE, NOBODY_UID, SMALL_SUITE, UNSOLVABLE_BOARD, compile_c, get_repository_root, is_root,
    skip_test,
};
use assert_cmd::Command;
use serde_json::Value;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use tempfile::{NamedTempFile, TempDir};

/// A temporary working directory, with the user and environment under which a test runs the judge.
pub struct TestContext {
    directory: TempDir,
    user: Option<u32>,
    env: Vec<(String, String)>,
}

impl TestContext {
    pub fn new() -> TestContext {
        let directory = TempDir::new().unwrap();
        fs::set_permissions(directory.path(), Permissions::from_mode(0o755)).unwrap();
        let cache = format!("{}/cache", env!("CARGO_TARGET_TMPDIR"));
        TestContext {
            directory,
            user: None,
            env: vec![("JUDGE_CACHE_DIR".into(), cache)],
        }
    }

    /// Returns a context that contains [`SMALL_SUITE`].
    pub fn with_suite() -> TestContext {
        let context = TestContext::new();
        SMALL_SUITE
            .iter()
            .for_each(|(name, text)| _ = context.write(name, text));
        context
    }

    /// Returns a context for root and for an unprivileged user, each under the newest Landlock ABI,
    /// the oldest, and ptrace.
    pub fn for_each_user_and_backend() -> Vec<TestContext> {
        let users = if is_root() || skip_test("only root can also test as root") {
            vec![None, Some(NOBODY_UID)]
        } else {
            vec![None]
        };
        // An emulated machine tests only the backend that its kernel selects.
        let abis = match std::env::var_os("JUDGE_TESTS_DEFAULT_BACKEND") {
            Some(_) => &["6"][..],
            None => &["6", "1", "0"],
        };
        users
            .into_iter()
            .flat_map(|user| abis.iter().map(move |abi| TestContext::for_user(user, abi)))
            .collect()
    }

    /// Returns a context in which the judge runs as `user`, with Landlock capped at `abi`.
    fn for_user(user: Option<u32>, abi: &str) -> TestContext {
        let mut context = TestContext::new().with_env("JUDGE_LANDLOCK_ABI", abi);
        // `user` may have no access to the build directory. A link avoids copying a large file.
        if fs::hard_link(JUDGE, context.path("judge")).is_err() {
            context.install_program(JUDGE, "judge");
        }
        context.user = user;
        context.chown_to_user(context.directory.path());
        context.with_private_cache()
    }

    pub fn with_env(mut self, name: &str, value: impl AsRef<Path>) -> TestContext {
        self.env
            .push((name.to_owned(), value.as_ref().to_str().unwrap().to_owned()));
        self
    }

    pub fn with_private_cache(self) -> TestContext {
        let cache = self.path("cache");
        self.with_env("JUDGE_CACHE_DIR", cache)
    }

    /// Makes the user that runs the judge the owner of `path`.
    pub fn chown_to_user(&self, path: &Path) {
        std::os::unix::fs::chown(path, self.user, self.user).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        self.chown_to_user(&path);
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn write_script(&self, name: &str, body: &str) -> PathBuf {
        self.write_executable(name, format!("#!/bin/sh\n{body}\n"))
    }

    pub fn write_executable(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let mut source = NamedTempFile::new().unwrap();
        source.write_all(contents.as_ref()).unwrap();
        self.install_program(source.path(), name)
    }

    /// Copies `program` to `name`. A separate process writes it: a child forked by another test
    /// would inherit this process's descriptor, and cause `ETXTBSY` until its `exec`.
    pub fn install_program(&self, program: impl AsRef<Path>, name: &str) -> PathBuf {
        let path = self.path(name);
        let mut install = Command::new("install");
        install.arg("-D").args([program.as_ref(), &path]);
        install.assert().success();
        self.chown_to_user(&path);
        path
    }

    /// Installs `tests/programs/misbehave.c`, compiled once for all tests, as `misbehave`.
    pub fn with_misbehave_program(self) -> TestContext {
        static EXECUTABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let directory = TempDir::new().unwrap();
            let output = directory.path().join("misbehave");
            compile_c(
                &get_repository_root().join("judge/tests/programs/misbehave.c"),
                &output,
                &[],
            );
            fs::read(output).unwrap()
        });
        self.write_executable("misbehave", &*EXECUTABLE);
        self
    }

    /// Returns a command for `program` with this context's directory, user and environment.
    pub fn command(&self, program: impl AsRef<Path>) -> std::process::Command {
        let mut command = std::process::Command::new(program.as_ref());
        command
            .current_dir(self.directory.path())
            .env_remove("GITHUB_ACTIONS")
            .envs(self.env.iter().cloned());
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    /// Returns a command for the judge. `line` is split into arguments by shell rules.
    pub fn judge_std_command(&self, line: &str) -> std::process::Command {
        let copy = self.path("judge");
        let mut command = self.command(if copy.is_file() {
            &copy
        } else {
            Path::new(JUDGE)
        });
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn judge_command(&self, line: &str) -> Command {
        let mut command = Command::from_std(self.judge_std_command(line));
        command.timeout(Duration::from_secs(240));
        command
    }

    /// Returns a command that runs `script` in Bash, with the judge on `PATH`.
    pub fn shell_command(&self, script: &str) -> Command {
        let path = format!(
            "{}:{}",
            Path::new(JUDGE).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::from_std(self.command("bash"));
        command
            .args(["-e", "-c", script])
            .env("PATH", path)
            .timeout(Duration::from_secs(400));
        command
    }

    /// Runs the judge with `line`, asserts exit `code`, and returns standard output.
    pub fn run_expect_stdout(&self, line: &str, code: i32) -> String {
        let assertion = self.judge_command(line).assert().code(code);
        String::from_utf8(assertion.get_output().stdout.clone()).unwrap()
    }

    /// Runs the judge with `line`, asserts exit `code`, and returns standard error.
    pub fn run_expect_stderr(&self, line: &str, code: i32) -> String {
        let assertion = self.judge_command(line).assert().code(code);
        String::from_utf8(assertion.get_output().stderr.clone()).unwrap()
    }

    /// Runs the judge with `line`, and returns its JSON report.
    pub fn run_json(&self, line: &str) -> Value {
        let (command, rest) = line.split_once(' ').unwrap();
        let output = self
            .judge_command(&format!("{command} --json - {rest}"))
            .output()
            .unwrap();
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("judge {line}: {output:?}"))
    }

    /// Runs `judge run` with `line`, and returns the result of the first case.
    pub fn run_single_case(&self, line: &str) -> Value {
        let report = self.run_json(&format!("run {line}"));
        assert!(report["error"].is_null(), "{line}: {:#}", report["error"]);
        report["cases"][0].clone()
    }

    /// Runs `misbehave` in `mode` against `target`. Unless `flags` set a time limit, the limit is
    /// high enough for an emulated machine.
    pub fn run_misbehave(&self, flags: &str, mode: &str, target: impl std::fmt::Display) -> Value {
        let time = match flags.contains("--time-limit") {
            true => "",
            false => "--time-limit 20s",
        };
        self.run_single_case(&format!(
            "misbehave --board {UNSOLVABLE_BOARD} {time} {flags} -- {mode} @{target}"
        ))
    }
}
