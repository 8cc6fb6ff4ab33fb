//! Measures the binaries against baselines in the same run. `docs/performance.md` has the method.

mod check;
mod forms;
mod generation;
mod interaction;
mod solutions;
mod table;
mod warm;

use anyhow::{Result, ensure};
use bouton::problems::Hdu2176;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode};
use table::Table;
use wait4::Wait4;

/// With this argument, the benchmark is `hdu2176` as a processor without AVX2 runs it.
const AS_PORTABLE: &str = "--as-portable-hdu2176";

type Part = fn(&Path, &mut Table) -> Result<()>;

const PARTS: [(&str, Part); 8] = [
    ("speed", solutions::speed),
    ("memory", solutions::memory),
    ("forms", forms::cost_for_each_byte),
    ("generation", generation::against_a_tree),
    ("check", check::throughput),
    ("interaction", interaction::dialogues_a_second),
    ("warm", warm::inputs_a_second),
    ("edit", warm::report_after_an_edit),
];

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if arguments == [AS_PORTABLE] {
        let [_, portable, _] = Hdu2176::SOLUTIONS;
        return Ok(bouton::solutions::run("hdu2176", portable.solve));
    }
    let (folder, mut table) = (tempfile::tempdir()?, Table::new());
    for (name, part) in PARTS {
        if arguments.is_empty() || arguments.iter().any(|wanted| wanted == name) {
            part(folder.path(), &mut table)?;
        }
    }
    Ok(table.exit_code())
}

fn baselines() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/ratios/baselines")
}

/// Builds `baselines/NAME.cpp`.
fn baseline(folder: &Path, name: &str, flags: &[&str]) -> Result<PathBuf> {
    let source = baselines().join(format!("{name}.cpp"));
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

/// User and system time of a whole process, in milliseconds.
fn cpu_time(mut child: Child) -> Result<f64> {
    let ending = child.wait4()?;
    ensure!(ending.status.success(), "a program failed");
    Ok((ending.rusage.utime + ending.rusage.stime).as_secs_f64() * 1e3)
}
