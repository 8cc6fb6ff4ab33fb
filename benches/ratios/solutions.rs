//! CPU time and memory of the judge binaries.

use crate::table::{Table, Target};
use crate::{AS_PORTABLE, baseline, cpu_time, median};
use anyhow::{Context, Result, ensure};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const HDU2176: &str = env!("CARGO_BIN_EXE_hdu2176");
const HDU1850: &str = env!("CARGO_BIN_EXE_hdu1850");
const MAX_MIB: f64 = 8.0;

#[derive(Clone)]
struct Workload {
    name: &'static str,
    program: &'static str,
    cases: u64,
    count: RangeInclusive<u64>,
    largest: u64,
    line_end: &'static str,
    piped: bool,
    portable: bool,
    /// The target as a share of `tuned.cpp`. Without one, it is set against `stdio.cpp`.
    of_tuned: Option<f64>,
}

const LONG: Workload = Workload {
    name: "hdu2176, 50 cases of 200,000 piles up to 10^6",
    program: HDU2176,
    cases: 50,
    count: 200_000..=200_000,
    largest: 1_000_000,
    line_end: "\n",
    piped: false,
    portable: false,
    of_tuned: None,
};
const MANY: Workload = Workload {
    name: "hdu1850, 100,000 cases of 100 piles up to 10^6",
    program: HDU1850,
    cases: 100_000,
    count: 100..=100,
    ..LONG
};
const TINY: Workload = Workload { cases: 1_000_000, count: 1..=5, largest: 15, ..LONG };

const WORKLOADS: [Workload; 11] = [
    Workload { of_tuned: Some(0.9), ..LONG },
    Workload { of_tuned: Some(0.7), ..MANY },
    Workload { name: "hdu2176, piles up to 10^9", largest: 1_000_000_000, ..LONG },
    Workload { name: "hdu1850, piles up to 10^9", largest: 1_000_000_000, ..MANY },
    Workload { name: "hdu2176, 10^6 cases of 1 to 5 piles up to 15", ..TINY },
    Workload { name: "hdu1850, 10^6 cases of 1 to 5 piles up to 15", program: HDU1850, ..TINY },
    Workload { name: "hdu2176, CRLF", line_end: "\r\n", ..LONG },
    Workload { name: "hdu1850, CRLF", line_end: "\r\n", ..MANY },
    Workload { name: "hdu2176, from a pipe", piped: true, ..LONG },
    Workload { name: "hdu1850, from a pipe", piped: true, ..MANY },
    Workload { name: "hdu2176, portable path", portable: true, ..LONG },
];

impl Workload {
    fn write(&self, folder: &Path) -> Result<PathBuf> {
        let (path, end) = (folder.join("input"), self.line_end);
        let (mut file, mut rng) =
            (BufWriter::new(File::create(&path)?), ChaCha8Rng::seed_from_u64(0));
        let mut between = |least: u64, most: u64| least + rng.next_u64() % (most - least + 1);
        for _ in 0..self.cases {
            let count = between(*self.count.start(), *self.count.end());
            write!(file, "{count}{end}")?;
            for index in 1..=count {
                write!(
                    file,
                    "{}{}",
                    between(1, self.largest),
                    if index < count { " " } else { end }
                )?;
            }
        }
        write!(file, "0{end}")?;
        file.into_inner()?.sync_all()?;
        Ok(path)
    }

    fn cpu(&self, command: &mut Command, input: &Path, output: impl Into<Stdio>) -> Result<f64> {
        let stdin = if self.piped { Stdio::piped() } else { File::open(input)?.into() };
        let mut child = command.stdin(stdin).stdout(output).spawn()?;
        if let Some(mut pipe) = child.stdin.take() {
            // Through a buffer, as `cat` does it, rather than by splicing pages.
            pipe.write_all(&fs::read(input)?)?;
        }
        cpu_time(child)
    }
}

pub(crate) fn speed(folder: &Path, table: &mut Table) -> Result<()> {
    for workload in WORKLOADS {
        let (name, level, rounds, most) = match workload.of_tuned {
            Some(share) => ("tuned", "-O3", 61, share),
            None if workload.portable => ("stdio", "-O2", 7, 1.0 / 4.0),
            None => ("stdio", "-O2", 7, 1.0 / 8.0),
        };
        let flags = [level, if workload.program == HDU1850 { "-DCOUNT" } else { "-UCOUNT" }];
        let ours =
            if workload.portable { std::env::current_exe()? } else { workload.program.into() };
        let mut commands = [ours, baseline(folder, name, &flags)?].map(Command::new);
        commands[0].args(workload.portable.then_some(AS_PORTABLE));
        let input = workload.write(folder)?;

        let mut output = |index: usize| -> Result<Vec<u8>> {
            workload.cpu(&mut commands[index], &input, File::create(folder.join("output"))?)?;
            let printed = fs::read(folder.join("output"))?;
            fs::remove_file(folder.join("output"))?;
            Ok(printed)
        };
        ensure!(output(0)? == output(1)?, "{}: the outputs differ", workload.name);

        let mut round = || {
            commands
                .iter_mut()
                .map(|command| workload.cpu(command, &input, Stdio::null()))
                .collect()
        };
        let times: Vec<Vec<f64>> = (0..rounds).map(|_| round()).collect::<Result<_>>()?;
        let medians =
            [0, 1].map(|index| format!("{:.0} ms", median(times.iter().map(|round| round[index]))));
        let ratio = median(times.iter().map(|round| round[0] / round[1]));
        table.row([workload.name, &format!("{name}.cpp")], medians, ratio, Target::AtMost(most));
    }
    Ok(())
}

pub(crate) fn memory(folder: &Path, table: &mut Table) -> Result<()> {
    let stdio = baseline(folder, "stdio", &["-O2"])?;
    for cases in [50, 500] {
        let input = Workload { cases, ..LONG }.write(folder)?;
        let (ours, theirs) = (peak_mib(Path::new(HDU2176), &input)?, peak_mib(&stdio, &input)?);
        let name = format!("hdu2176, peak memory, {cases} cases of 200,000 piles");
        let peaks = [ours, theirs].map(|peak| format!("{peak:.1} MiB"));
        table.row([&name, "stdio.cpp"], peaks, ours / theirs, Target::AtMost(MAX_MIB / theirs));
    }
    Ok(())
}

/// `ru_maxrss` would include our own peak, so this reads `VmHWM` just before the closing 0.
fn peak_mib(program: &Path, input: &Path) -> Result<f64> {
    let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    let mut pipe = child.stdin.take().context("no pipe")?;
    let cases = fs::metadata(input)?.len() - "0\n".len() as u64;
    io::copy(&mut io::Read::take(File::open(input)?, cases), &mut pipe)?;
    // Once it has taken this much more than a pipe holds, it has answered every case.
    pipe.write_all(&vec![b' '; 1 << 20])?;
    let status =
        fs::read_to_string(format!("/proc/{}/status", child.id())).context("this needs Linux")?;
    drop(pipe);
    ensure!(child.wait()?.success(), "{} failed", program.display());
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
    Ok(peak.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}
