//! Dialogues a second: `bouton check --interactor` against a shell loop over named pipes.

use crate::table::{Table, Target};
use crate::{baseline, median};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;
const TIME: Duration = Duration::from_secs(3);
/// `/bin/echo` stands for the quickest of generators. The loop keeps no transcript and sets no limit.
const SHELL_LOOP: &str = r#"rm -f up down && mkfifo up down
for seed in $(seq "$1"); do
    /bin/echo "$2 $seed" > hidden
    "$3" hidden < up > down &
    "$4" > up < down && wait $! || exit 1
done"#;

pub(crate) fn dialogues_a_second(folder: &Path, table: &mut Table) -> Result<()> {
    let (interactor, program) =
        (baseline(folder, "counter", &["-O2"])?, baseline(folder, "echo", &["-O2"])?);
    for (turns, loops) in [(10, 1000), (1000, 60), (100_000, 1)] {
        fs::write(folder.join("format"), format!("n first\nn = {turns}\n1 <= first <= 1e9\n"))?;
        let round = |_| -> Result<[f64; 2]> {
            let (started, mut check) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_bouton")));
            check.args(["check", "format", "--jobs", "1", "--seed", "0", "--json"]).arg(&program);
            check.arg("--interactor").arg(&interactor);
            check.args(["--duration", &TIME.as_secs().to_string()]).current_dir(folder);
            let report: serde_json::Value = serde_json::from_slice(&check.output()?.stdout)?;
            ensure!(report["verdict"] == "AC", "{report}");
            let ours =
                report["runs"].as_f64().context("no runs")? / started.elapsed().as_secs_f64();

            let (started, mut shell) = (Instant::now(), Command::new("sh"));
            shell.args(["-c", SHELL_LOOP, "sh", &loops.to_string(), &turns.to_string()]);
            shell.args([&interactor, &program]).current_dir(folder);
            ensure!(shell.status()?.success(), "the shell loop failed");
            Ok([ours, f64::from(loops) / started.elapsed().as_secs_f64()])
        };
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
        table.row(
            [&format!("Dialogues a second, of {turns} turns"), "named pipes"],
            [0, 1].map(|side| format!("{:.2}", median(rounds.iter().map(|round| round[side])))),
            median(rounds.iter().map(|[ours, theirs]| ours / theirs)),
            Target::AtLeast(1.0),
        );
    }
    Ok(())
}
