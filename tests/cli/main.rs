//! Tests of the `bouton` command, run as a user runs it. They need a C and a C++ compiler.
//!
//! Most of them use `sh` and its tools as programs to check. `windows` asks the same without those.
//!
//! A search against a program ends by the clock. So that no test races it, each has a format of few
//! inputs, names its inputs as samples, which no clock leaves out, or uses `Desk::check_until`.

#[path = "../common/mod.rs"]
mod common;

#[cfg(unix)]
mod cache;
mod causes;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod checkers;
mod commands;
#[cfg(unix)]
mod dialects;
#[cfg(unix)]
mod docs;
mod drafts;
#[cfg(unix)]
mod earned;
#[cfg(unix)]
mod every_test;
#[cfg(unix)]
mod examples;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod formats;
#[cfg(unix)]
mod generator;
#[cfg(unix)]
mod given_answers;
#[cfg(unix)]
mod helpers;
mod interaction;
mod languages;
#[cfg(target_os = "linux")]
mod misbehaving;
mod named_files;
#[cfg(unix)]
mod own_game;
#[cfg(unix)]
mod pasted;
#[cfg(unix)]
mod retry;
#[cfg(target_os = "linux")]
mod warm;
#[cfg(windows)]
mod windows;

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// An empty working folder, with a temporary one that must be empty again after each command.
struct Desk {
    work: TempDir,
    temp: TempDir,
}

#[derive(Debug)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self { work: TempDir::new().unwrap(), temp: TempDir::new().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.work.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[cfg(unix)]
    fn script(&self, name: &str, body: &str) {
        // A shell writes it, since a file that one of our threads has open cannot be started.
        let mut shell = self.shell(r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#);
        assert!(shell.args([name, body]).status().unwrap().success());
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn copy_example(&self, example: &str, name: &str) {
        self.write(name, fs::read(Path::new(ROOT).join("examples").join(example)).unwrap());
    }

    /// A shell that finds `bouton` on its path.
    fn shell(&self, line: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_bouton")).parent().unwrap();
        let path = env::var_os("PATH").unwrap();
        let path = [binaries.to_owned()].into_iter().chain(env::split_paths(&path));
        let mut shell = shell(line);
        shell.current_dir(&self.work).stdin(Stdio::null());
        shell.env("PATH", env::join_paths(path).unwrap()).env_remove("CLICOLOR_FORCE");
        shell.envs(["TMPDIR", "TMP"].map(|name| (name, self.temp.path())));
        // The tests share a cache of builds, which is not that of whoever runs them.
        shell.envs(
            ["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, env!("CARGO_TARGET_TMPDIR"))),
        );
        shell
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.shell(line).output().unwrap();
        self.assert_tidy();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), stdout, stderr }
    }

    fn assert_tidy(&self) {
        assert_eq!(fs::read_dir(&self.temp).unwrap().count(), 0, "a temporary file was left");
    }

    /// What a command prints, given that it exits with `code`.
    fn expect(&self, code: i32, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, code, "{line}: {ran:?}");
        ran.stdout + &ran.stderr
    }

    /// What the last line of a failure's report prints.
    fn replay(&self, report: &str) -> String {
        self.expect(1, report.lines().last().unwrap().strip_prefix("Replay: ").unwrap())
    }

    /// Runs `bouton check --json ARGS`, and holds the exit code to the verdict.
    fn check(&self, args: &str) -> Value {
        self.check_with("", args)
    }

    fn check_with(&self, variables: &str, args: &str) -> Value {
        // A seed leaves out the input that failed last time.
        let seed = if args.contains("--seed") { "" } else { "--seed 0" };
        let ran = self.run(&format!("{variables} bouton check --json {seed} {args}"));
        let report: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
        let code = match report["verdict"].as_str() {
            Some("AC") => 0,
            Some("CE") | None => 2,
            Some(_) => 1,
        };
        assert_eq!((ran.code, report["error"].is_string()), (code, code == 2), "{report}");
        report
    }

    /// Searches for `seconds`, and then ever longer until the search gets far enough, so that a
    /// busy machine only makes the test slower. In the end it gives up, with the last report.
    #[cfg(unix)]
    fn check_until(&self, seconds: f64, args: &str, is_far_enough: fn(&Value) -> bool) -> Value {
        let report = self.check(&format!("--duration {seconds} {args}"));
        if is_far_enough(&report) || seconds > 200.0 {
            return report;
        }
        self.check_until(4.0 * seconds, args, is_far_enough)
    }

    /// Goes on shrinking a failure until its input is small, if a limit on time cut that short.
    #[cfg(unix)]
    fn finish_shrinking(
        &self,
        args: &str,
        report: Value,
        is_small: impl Fn(&str) -> bool,
    ) -> Value {
        // A quicker stop came from the budget of runs, which is the same on any machine.
        let was_slow = report["cut_short"] == true && report["seconds"].as_f64() >= Some(15.0);
        let Some(input) = report["input"].as_str().filter(|input| was_slow && !is_small(input))
        else {
            return report;
        };
        self.write("unfinished", input);
        let next = self.check(&format!("--input unfinished --shrink {args}"));
        if next["input"] == input { next } else { self.finish_shrinking(args, next, is_small) }
    }
}

#[cfg(unix)]
fn shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    shell
}

/// cmd knows only double quotes.
#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.args(["/d", "/c"]).raw_arg(line.replace('\'', "\""));
    shell
}

/// Far longer than a busy machine needs. It makes a hang fail its own test, with what was awaited.
#[cfg(any(windows, target_os = "linux"))]
#[track_caller]
fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    use std::time::{Duration, Instant};
    let deadline = Instant::now() + Duration::from_secs(300);
    loop {
        if let Some(it) = poll() {
            return it;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// But for the one that every pass has on Windows.
fn notes(report: &Value) -> Vec<&str> {
    let notes = report["notes"].as_array().unwrap().iter().map(|note| note.as_str().unwrap());
    notes.filter(|note| cfg!(unix) || !note.starts_with("MinGW has no AddressSanitizer")).collect()
}

#[track_caller]
fn assert_verdict(report: &Value, verdict: &str) {
    assert_eq!(report["verdict"], verdict, "{report}");
}

#[track_caller]
fn assert_mentions(text: &Value, part: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(part)), "{text} lacks {part:?}");
}
