//! Cases a second: `bouton check` against the usual shell loop.

use crate::table::{Table, Target};
use crate::{baseline, median};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const LOOPS: u32 = 500;
const SHELL_LOOP: &str = r#"for seed in $(seq "$1"); do
    "$2" "$seed" > case && "$3" < case > expected && "$3" < case > actual && cmp expected actual || exit 1
done"#;

pub(crate) fn throughput(folder: &Path, table: &mut Table) -> Result<()> {
    let (generator, program) =
        (baseline(folder, "generator", &["-O2"])?, baseline(folder, "stdio", &["-O2"])?);
    let round = |_| -> Result<[f64; 2]> {
        let started = Instant::now();
        let flags = ["--max-count", "10", "--max-value", "100", "--jobs", "1", "--json"];
        let output = Command::new(env!("CARGO_BIN_EXE_bouton"))
            .args(["check", "hdu2176"])
            .arg(&program)
            .args(flags)
            .output()?;
        ensure!(output.status.success(), "bouton check failed");
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        let ours = report["cases"].as_f64().context("no cases")? / started.elapsed().as_secs_f64();

        let started = Instant::now();
        let mut shell = Command::new("sh");
        shell.args(["-c", SHELL_LOOP, "sh", &LOOPS.to_string()]).args([&generator, &program]);
        ensure!(shell.current_dir(folder).status()?.success(), "the shell loop failed");
        Ok([ours, f64::from(LOOPS) / started.elapsed().as_secs_f64()])
    };
    let rates: Vec<[f64; 2]> = (0..5).map(round).collect::<Result<_>>()?;
    let [ours, theirs] = [0, 1].map(|index| median(rates.iter().map(|round| round[index])));
    let ratio = median(rates.iter().map(|[ours, theirs]| ours / theirs));
    let rates = [ours, theirs].map(|rate| format!("{rate:.0}"));
    table.row(
        ["`bouton check`, cases a second", "shell loop"],
        rates,
        ratio,
        Target::AtLeast(500.0),
    );
    Ok(())
}
