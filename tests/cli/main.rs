//! Tests of the `bouton` command, run as a user runs it. They need a C and a C++ compiler.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod cache;
mod causes;
mod check;
mod commands;
mod docs;
mod examples;
mod files;
mod formats;
mod generator;
mod given_answers;
mod helpers;
mod languages;
#[cfg(target_os = "linux")]
mod misbehaving;
mod pasted;
mod retry;
#[cfg(target_os = "linux")]
mod warm;

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// An empty working folder, with a `TMPDIR` that must be empty again after each command.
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
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(&self.work).stdin(Stdio::null());
        shell.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        shell.env("TMPDIR", self.temp.path()).env_remove("CLICOLOR_FORCE");
        // The tests share a cache of builds, which is not that of whoever runs them.
        shell.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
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
}

#[track_caller]
fn assert_verdict(report: &Value, verdict: &str) {
    assert_eq!(report["verdict"], verdict, "{report}");
}

#[track_caller]
fn assert_mentions(text: &Value, part: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(part)), "{text} lacks {part:?}");
}
