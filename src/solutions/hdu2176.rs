//! HDU-2176: list the winning moves of each Nim position.

use super::avx2;
use super::error::Error;
use super::nim;
use super::reader::Reader;
use std::io::{Read, Write};

/// Writes `No` for each lost case, or else `Yes` and a line `before after` for each winning move.
///
/// ```
/// let mut output = Vec::new();
/// bouton::solutions::hdu2176::solve(&mut &b"2\n45 45\n3\n3 6 9\n0\n"[..], &mut output)?;
/// assert_eq!(output, b"No\nYes\n9 5\n");
/// # Ok::<(), bouton::solutions::Error>(())
/// ```
///
/// # Errors
/// Bad input or failed I/O. The answers to earlier cases are still written.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
    Reader::new(input, output).each_position(|piles, output| {
        let sum = avx2::vectorised(piles, nim::nim_sum);
        if sum == 0 {
            return output.text(b"No\n");
        }
        output.text(b"Yes\n")?;
        piles.chunks_mut(1000).try_for_each(|piles| output.moves(keep_winners(piles, sum), sum))
    })
}

/// The filter of `nim::winning_moves`, in place and with no branch to mispredict.
fn keep_winners(piles: &mut [u64], sum: u64) -> &[u64] {
    let (seen, mut kept) = avx2::select(piles, sum);
    for index in seen..piles.len() {
        let pile = piles[index];
        piles[kept] = pile;
        kept += usize::from(nim::wins_by_taking(pile, sum));
    }
    &piles[..kept]
}
