//! Prints the winning moves of a Nim position, or their number.

use super::backend::Backend;
use super::digits::put;
use super::error::Error;
use super::writer::Writer;

/// Room for the longest line: two numbers of 20 digits, each with the byte after it.
const LINE: usize = 42;
/// This many of the longest lines fit in the writer's block.
const LINES_AT_ONCE: usize = 1000;

/// Runs plain code on the piles, compiled for AVX2 if that can be used.
#[inline(always)]
pub(crate) fn vectorised(
    backend: Backend,
    piles: &[u64],
    work: impl Fn(&[u64]) -> u64 + Copy,
) -> u64 {
    try_avx2!(backend, piles.len(), vectorised(piles, work)).unwrap_or_else(|| work(piles))
}

#[inline(always)]
pub(crate) fn print_count(output: &mut Writer, count: u64) -> Result<(), Error> {
    output.fill(LINE, |room| put(room, count, b'\n'))
}

/// Prints `pile` and `pile ^ sum` for each pile where the second is less. It overwrites `piles`.
#[inline(always)]
pub(crate) fn print_moves(
    backend: Backend,
    output: &mut Writer,
    piles: &mut [u64],
    sum: u64,
) -> Result<(), Error> {
    piles.chunks_mut(LINES_AT_ONCE).try_for_each(|piles| {
        let winners = select(backend, piles, sum);
        output.fill(winners.len() * LINE, |room| spell(backend, winners, sum, room))
    })
}

/// The filter of `nim::winning_moves`, in place and with no branch to mispredict.
fn select(backend: Backend, piles: &mut [u64], sum: u64) -> &[u64] {
    let (seen, mut kept) =
        try_avx2!(backend, piles.len(), print::select(piles, sum)).unwrap_or((0, 0));
    for index in seen..piles.len() {
        let pile = piles[index];
        piles[kept] = pile;
        kept += usize::from((pile ^ sum) < pile);
    }
    &piles[..kept]
}

fn spell(backend: Backend, piles: &[u64], sum: u64, text: &mut [u8]) -> usize {
    let (done, mut used) =
        try_avx2!(backend, piles.len(), print::spell(piles, sum, text)).unwrap_or((0, 0));
    for &pile in &piles[done..] {
        let line = &mut text[used..used + LINE];
        let first = put(line, pile, b' ');
        used += first + put(&mut line[first..], pile ^ sum, b'\n');
    }
    used
}
