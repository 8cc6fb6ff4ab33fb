//! Cases a second: `bouton check` against the usual shell loop.

use crate::table::{Table, Target};
use crate::{baseline, median};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 5;
const LOOPS: u32 = 500;
const SHELL_LOOP: &str = r#"for seed in $(seq "$1"); do
    "$2" "$seed" > case && "$3" < case > expected && "$3" < case > actual && cmp expected actual || exit 1
done"#;

/// Both have the limits of the shell loop's generator.
const ONE_CASE: &str = "m\na[m]\nend\nend = 0\n1 <= m <= 10\n1 <= a <= 100\n";
const MANY_CASES: &str = "repeat until 0:\n  m\n  a[m]\n1 <= m <= 10\n1 <= a <= 100\n";

pub(crate) fn throughput(folder: &Path, table: &mut Table) -> Result<()> {
    let (generator, program) =
        (baseline(folder, "generator", &["-O2"])?, baseline(folder, "stdio", &["-O2"])?);
    fs::write(folder.join("one"), ONE_CASE)?;
    fs::write(folder.join("many"), MANY_CASES)?;
    let reference = "reference";
    fs::copy(&program, folder.join(reference))?;
    for (name, arguments, target) in [
        (
            "Cases a second, hdu2176",
            &["hdu2176", "--max-count", "10", "--max-value", "100"][..],
            2000.0,
        ),
        ("Cases a second, a format of many cases", &["many", "--against", reference], 500.0),
        ("Inputs a second, a format of one case", &["one", "--against", reference], 1.5),
    ] {
        let round = |_| -> Result<[f64; 2]> {
            let started = Instant::now();
            let mut check = Command::new(env!("CARGO_BIN_EXE_bouton"));
            let output = check
                .arg("check")
                .args(arguments)
                .arg(&program)
                .args(["--jobs", "1", "--seed", "0", "--json"])
                .current_dir(folder)
                .output()?;
            ensure!(output.status.success(), "bouton check failed");
            let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
            let ours =
                report["cases"].as_f64().context("no cases")? / started.elapsed().as_secs_f64();

            let started = Instant::now();
            let mut shell = Command::new("sh");
            shell.args(["-c", SHELL_LOOP, "sh", &LOOPS.to_string()]).args([&generator, &program]);
            ensure!(shell.current_dir(folder).status()?.success(), "the shell loop failed");
            Ok([ours, f64::from(LOOPS) / started.elapsed().as_secs_f64()])
        };
        let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(round).collect::<Result<_>>()?;
        let rates =
            [0, 1].map(|side| format!("{:.0}", median(rounds.iter().map(|round| round[side]))));
        let ratio = median(rounds.iter().map(|[ours, theirs]| ours / theirs));
        table.row([name, "shell loop"], rates, ratio, Target::AtLeast(target));
    }
    Ok(())
}
