//! Turns a source file into a command.

use super::{Limits, adapt, command, run};
use crate::streams;
use anyhow::{Context, Result, bail, ensure};
use bouton::harness::{Verdict, escape};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

const COMPILER_LIMITS: Limits = Limits { cpu: Duration::from_secs(60), memory_mib: 4096 };
const MESSAGE_LINES: usize = 30;

/// Checks the syntax, and names the real interpreter: a version manager's shim is slow to start.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";

#[derive(Debug, thiserror::Error)]
#[error("{file} does not compile:\n{messages}")]
pub(crate) struct CompileError {
    file: String,
    messages: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
}

impl Language {
    pub(super) fn of(file: &Path) -> Option<Self> {
        let extension = file.extension()?.to_str()?;
        Some(match &*extension.to_lowercase() {
            "c" if extension == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "py" => Self::Python,
            "java" => Self::Java,
            _ => return None,
        })
    }
}

pub(super) fn executable(file: &Path) -> Result<PathBuf> {
    let metadata = fs::metadata(file).with_context(|| format!("cannot read {}", file.display()))?;
    let runnable = metadata.is_file();
    #[cfg(unix)]
    let runnable = runnable && rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok();
    ensure!(
        runnable,
        "{} is neither an executable nor a .c, .cpp, .rs, .py or .java file; to run anything \
         else, put its command after --",
        file.display()
    );
    Ok(path::absolute(file)?)
}

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from(AsRef::<OsStr>::as_ref(&$word))),*] };
}

/// Builds `source`, a copy of `file`, in `folder`. Returns the words that run it.
pub(super) fn build(
    language: Language,
    file: &Path,
    source: &str,
    folder: &Path,
    limits: Limits,
) -> Result<Vec<OsString>> {
    let compile = |name: &str, words: &dyn Fn(&Path) -> Vec<OsString>| -> Result<Vec<u8>> {
        let copy = folder.join(name);
        fs::write(&copy, source).context("cannot write a temporary file")?;
        run_compiler(&words(&copy), file, &copy, folder)
    };
    let binary = folder.join("program");
    match language {
        Language::C | Language::Cpp => {
            let (name, mut compiler) = match language {
                Language::C => ("main.c", compiler("CC", "cc")?),
                _ => ("main.cpp", compiler("CXX", "c++")?),
            };
            if !adapt::declares_int64(source) {
                compiler.push("-D__int64=long long".into());
            }
            let beside = file.with_file_name(".");
            let flags = words!["-O2", "-w", "-DONLINE_JUDGE", "-iquote", beside, "-o", binary];
            compile(name, &|copy| [compiler.clone(), flags.clone(), words![copy, "-lm"]].concat())?;
            Ok(words![binary])
        }
        Language::Rust => {
            compile("main.rs", &|copy| {
                words![
                    "rustc",
                    "-O",
                    "-Awarnings",
                    "--edition=2021",
                    "--cfg=ONLINE_JUDGE",
                    "-o",
                    binary,
                    copy
                ]
            })?;
            Ok(words![binary])
        }
        Language::Python => {
            let printed =
                compile("main.py", &|copy| words!["python3", "-I", "-c", PYTHON_CHECK, copy])?;
            // -E keeps a setting such as PYTHONUNBUFFERED from turning a pass into TLE.
            Ok(words![String::from_utf8_lossy(&printed).trim_end(), "-BE", folder.join("main.py")])
        }
        Language::Java => {
            let (name, class) = adapt::java_names(source);
            // Performance data would be left in /tmp by a JVM that is killed.
            compile(&format!("{}.java", name.replace('/', "")), &|copy| {
                words![
                    "javac",
                    "-J-XX:-UsePerfData",
                    "-nowarn",
                    "-encoding",
                    "UTF-8",
                    "-d",
                    folder,
                    copy
                ]
            })?;
            // With room to spare in the heap, runaway memory is MLE rather than an exception.
            let heap = format!("-Xmx{}m", 4 * limits.memory_mib + 256);
            let memory = words!["-XX:+UseSerialGC", "-Xms32m", "-Xmn16m", heap, "-Xss256m"];
            // Runs are too short to repay the optimising compiler.
            let rest = words![
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-DONLINE_JUDGE=true",
                "-cp",
                ".",
                class
            ];
            Ok([words!["java"], memory, rest].concat())
        }
    }
}

/// The compiler that `variable` names, with any flags that it holds, as in `make`.
fn compiler(variable: &str, default: &str) -> Result<Vec<OsString>> {
    let value = std::env::var_os(variable).unwrap_or_default();
    if Path::new(&value).is_file() {
        return Ok(vec![value]);
    }
    let words = value
        .to_str()
        .and_then(shlex::split)
        .with_context(|| format!("{variable} is not a command"))?;
    Ok(if words.is_empty() {
        words![default]
    } else {
        words.into_iter().map(OsString::from).collect()
    })
}

/// Returns what the compiler printed on its standard output.
fn run_compiler(words: &[OsString], file: &Path, copy: &Path, folder: &Path) -> Result<Vec<u8>> {
    // The first message is the one that matters, so they go to a file rather than a pipe's tail.
    let log = folder.join("compiler.log");
    let mut command = command(words, folder);
    command
        .stdin(Stdio::null())
        .stderr(File::create(&log).context("cannot write a temporary file")?);
    let outcome = run::run(&mut command, COMPILER_LIMITS, 1 << 20)?;
    let Some(fault) = outcome.fault else { return Ok(outcome.stdout) };
    if fault.verdict != Verdict::RuntimeError {
        bail!("{} did not finish. {}", words[0].display(), fault.cause);
    }
    let file = file.display().to_string();
    let messages =
        String::from_utf8_lossy(&streams::read(&log)?).replace(&*copy.to_string_lossy(), &file);
    let shorten = |line: &str| {
        escape(line.replace('\t', " ").chars().take(300).collect::<String>().as_bytes())
    };
    let messages = messages.lines().take(MESSAGE_LINES).map(shorten).collect::<Vec<_>>().join("\n");
    // A compiler that blames the source says how.
    ensure!(!messages.is_empty(), "{} failed with no message. {}", words[0].display(), fault.cause);
    Err(CompileError { file, messages }.into())
}
