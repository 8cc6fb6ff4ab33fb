//! What the unusual forms of input cost `hdu2176`, for each byte.

use crate::table::{Table, Target};
use crate::{baseline, cpu_time, median};
use anyhow::Result;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

const ROUNDS: usize = 5;
const FILE_BYTES: usize = 20_000_000;
/// An odd count, so that with equal piles every one has a move to print.
const PILES: usize = 999;

/// Cases whose piles are `piles`, over and over. Each pile brings the space before it.
fn text(piles: &[&[u8]]) -> Vec<u8> {
    let piles = piles.iter().cycle().take(PILES).copied().flatten().copied();
    let case: Vec<u8> = format!("\n{PILES}").bytes().chain(piles).collect();
    case.repeat(FILE_BYTES / case.len() + 1)
}

fn utf16(ascii: &[u8]) -> Vec<u8> {
    [0xFF, 0xFE].into_iter().chain(ascii.iter().flat_map(|&byte| [byte, 0])).collect()
}

/// The median cost of `ours` and of `theirs`, in nanoseconds a byte, and their median ratio.
fn compare(folder: &Path, runs: [(&Path, &[u8]); 2]) -> Result<([String; 2], f64)> {
    let files = [folder.join("ours"), folder.join("theirs")];
    for (file, (_, text)) in files.iter().zip(runs) {
        fs::write(file, text)?;
    }
    let cost = |side: usize| -> Result<f64> {
        let (program, text) = runs[side];
        let child =
            Command::new(program).stdin(File::open(&files[side])?).stdout(Stdio::null()).spawn()?;
        Ok(cpu_time(child)? * 1e6 / text.len() as f64)
    };
    let rounds: Vec<_> = (0..ROUNDS).map(|_| Ok([cost(0)?, cost(1)?])).collect::<Result<_>>()?;
    let costs =
        [0, 1].map(|side| format!("{:.1} ns", median(rounds.iter().map(|round| round[side]))));
    Ok((costs, median(rounds.iter().map(|[ours, theirs]| ours / theirs))))
}

pub(crate) fn cost_for_each_byte(folder: &Path, table: &mut Table) -> Result<()> {
    let (ours, stdio) =
        (Path::new(env!("CARGO_BIN_EXE_hdu2176")), baseline(folder, "stdio", &["-O2"])?);
    let (twenty, nineteen) = (text(&[b" 18446744073709551615"]), text(&[b" 1844674407370955161"]));
    let (costs, ratio) = compare(folder, [(ours, &twenty), (ours, &nineteen)])?;
    table.row(["A byte of 20-digit values", "19 digits"], costs, ratio, Target::AtMost(5.0));

    // Half of these piles win, as in random data.
    let clean = text(&[b" 786433", b" 123456"]);
    let long_gap = [b"\xA1\xA1".repeat(10_000), b"1".to_vec()].concat();
    let long_number = [&b" "[..], &b"0".repeat(20_000), b"1"].concat();
    let one_long_in_each_scan =
        [[&b" 1"[..]; PILES - 1].as_slice(), &[b" 1000000000000000"]].concat();
    for (form, text) in [
        ("25 leading zeros", text(&[b" 00000000000000000000000001"])),
        ("20,000 leading zeros", text(&[&long_number])),
        ("one digit with a plus sign", text(&[b" +1"])),
        ("one digit between no-break spaces", text(&[b"\xA01"])),
        ("one digit between full-width spaces", text(&[b"\xA1\xA11"])),
        ("10,000 full-width spaces between numbers", text(&[&long_gap])),
        ("one digit, with 16 now and then", text(&one_long_in_each_scan)),
        ("one digit in UTF-16", utf16(&text(&[b" 1"]))),
    ] {
        let (costs, ratio) = compare(folder, [(ours, &text), (&stdio, &clean)])?;
        let names = [&format!("A byte of {form}"), "stdio.cpp on clean text"];
        table.row(names, costs, ratio, Target::AtMost(1.0));
    }
    Ok(())
}
