//! What warm runs and cached builds save.

use crate::table::{Table, Target};
use crate::{baselines, median};
use anyhow::{Context, Result, ensure};
use procfs::process::Process;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

const ROUNDS: usize = 3;
const SECONDS: &str = "10";
const FORMAT: &str = "n\na[n]\n1 <= n <= 10\n1 <= a <= 100\n";

struct Checked {
    report: serde_json::Value,
    seconds: f64,
    /// The CPU time of `bouton` itself, over that of it and all that it started.
    own_share: f64,
}

fn check(folder: &Path, program: &Path, reference: &Path, flags: &[&str]) -> Result<Checked> {
    fs::write(folder.join("format"), FORMAT)?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
    command
        .args(["check", "format", "--seed", "0", "--json"])
        .arg(program)
        .arg("--against")
        .arg(reference);
    // The system's own Python starts sooner than a version manager's, and so gains less.
    command.env("PATH", format!("/usr/bin:{}", env::var("PATH")?));
    command.args(flags).current_dir(folder).env("XDG_CACHE_HOME", folder).stdout(Stdio::piped());
    let started = Instant::now();
    let child = command.spawn()?;
    waitid(WaitId::Pid(Pid::from_child(&child)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    let seconds = started.elapsed().as_secs_f64();
    let stat = Process::new(child.id().try_into()?)?.stat()?;
    let (own, children) = ((stat.utime + stat.stime) as f64, (stat.cutime + stat.cstime) as f64);
    let report = serde_json::from_slice(&child.wait_with_output()?.stdout)?;
    Ok(Checked { report, seconds, own_share: own / (own + children) })
}

pub(crate) fn inputs_a_second(folder: &Path, table: &mut Table) -> Result<()> {
    for (language, file, target) in
        [("Python", "longest.py", 8.0), ("C++", "longest.cpp", 3.0), ("Java", "Longest.java", 15.0)]
    {
        // One file in both roles would be a check with no reference.
        let (program, reference) = (baselines().join(file), folder.join(file));
        fs::copy(&program, &reference)?;
        let rate = |flags: &[&str]| -> Result<(f64, f64)> {
            let flags = [&["--jobs", "1", "--no-sanitize", "--duration"], flags].concat();
            let Checked { report, seconds, own_share } =
                check(folder, &program, &reference, &flags)?;
            ensure!(report["verdict"] == "AC", "{report}");
            Ok((report["cases"].as_f64().context("no cases")? / seconds, own_share))
        };
        // This fills the cache, so that neither side pays for compiling.
        rate(&["0.1"])?;
        let round = |_| -> Result<[f64; 3]> {
            let ((warm, own_share), (cold, _)) = (rate(&[SECONDS])?, rate(&[SECONDS, "--cold"])?);
            Ok([warm, cold, own_share])
        };
        let rounds: Vec<[f64; 3]> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
        let [warm, cold, share] = [0, 1, 2].map(|at| median(rounds.iter().map(|round| round[at])));
        table.row(
            [&format!("Inputs a second, {language}"), "--cold"],
            [warm, cold].map(|rate| format!("{rate:.1}")),
            median(rounds.iter().map(|[warm, cold, _]| warm / cold)),
            Target::AtLeast(target),
        );
        table.row(
            [&format!("CPU time of `bouton` itself, {language}"), "the whole check"],
            ["-"; 2],
            share,
            Target::AtMost(0.2),
        );
    }
    Ok(())
}

/// Each round's program has a text that the cache has not seen, and reads past a vector's end.
pub(crate) fn report_after_an_edit(folder: &Path, table: &mut Table) -> Result<()> {
    let (reference, edited) = (baselines().join("longest.cpp"), folder.join("edited.cpp"));
    let wrong = fs::read_to_string(&reference)?.replace(
        "<< tails.size()",
        "<< tails.size() + (tails.size() > 2 && tails[tails.size()] != 7)",
    );
    let round = |round: usize| -> Result<[f64; 2]> {
        fs::write(&edited, format!("{wrong}// Edit {round}\n"))?;
        let Checked { report, seconds, .. } = check(folder, &edited, &reference, &["--jobs", "2"])?;
        let names_the_line = report["explanation"].to_string().contains("edited.cpp:16:");
        ensure!(report["verdict"] == "WA" && names_the_line, "{report}");
        let (started, mut compiler) = (Instant::now(), Command::new("c++"));
        compiler.args(["-O2", "edited.cpp", "-o", "edited"]).current_dir(folder);
        ensure!(compiler.status()?.success(), "edited.cpp does not compile");
        Ok([seconds, started.elapsed().as_secs_f64()])
    };
    // The first round puts the reference in the cache.
    round(0)?;
    let rounds: Vec<[f64; 2]> = (1..=3 * ROUNDS).map(round).collect::<Result<_>>()?;
    table.row(
        ["The report of a wrong answer after an edit", "`g++ -O2`"],
        [0, 1].map(|side| format!("{:.2} s", median(rounds.iter().map(|round| round[side])))),
        median(rounds.iter().map(|[ours, theirs]| ours / theirs)),
        Target::AtMost(1.5),
    );
    Ok(())
}
