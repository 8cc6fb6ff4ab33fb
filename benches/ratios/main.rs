//! Measures the binaries against baselines in the same run. `docs/performance.md` has the method.

mod check;
mod solutions;

use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    println!("| Workload | Baseline | Ours | Baseline's | Ratio | Target | `wc -l` |");
    println!("|---|---|---|---|---|---|---|");
    solutions::speed(folder.path())?;
    solutions::memory(folder.path())?;
    check::throughput(folder.path())
}

/// Builds `baselines/NAME.cpp`.
fn baseline(folder: &Path, name: &str, flags: &[&str]) -> Result<PathBuf> {
    let source =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/ratios/baselines/{name}.cpp"));
    let binary = folder.join(format!("{name}{}", flags.concat()));
    let compiler = std::env::var_os("CXX").unwrap_or("c++".into());
    let status = Command::new(compiler).args(flags).arg(source).arg("-o").arg(&binary).status()?;
    ensure!(status.success(), "{name}.cpp does not compile");
    Ok(binary)
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures: Vec<f64> = figures.collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn against(target: &str, met: bool) -> String {
    format!("{target}: {}", if met { "met" } else { "MISSED" })
}
