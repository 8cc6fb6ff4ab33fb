//! HDU-1850: count the winning moves of each Nim position.
//!
//! Let `sum` be the XOR of the piles. The player to move loses exactly when it is 0:
//!
//! - With no stones left it is 0, and the player to move has lost.
//! - A move changes one pile, so from 0 it always leads to another XOR.
//! - From any other `sum`, only turning a pile into `pile ^ sum` leads to 0. That is a move if it
//!   makes the pile smaller, which it does for each pile with the top bit of `sum`. There is at
//!   least one.

pub(crate) fn solve(input: &str, output: &mut String) -> Result<(), String> {
    let mut numbers = input.split_whitespace().map(number);
    while let Some(count @ 1..) = numbers.next().transpose()? {
        let mut piles = Vec::new();
        for _ in 0..count {
            piles.push(numbers.next().ok_or("the input ends within a case")??);
        }
        let sum = piles.iter().fold(0, |sum, pile| sum ^ pile);
        let moves = piles.iter().filter(|&&pile| (pile ^ sum) < pile).count();
        output.push_str(&format!("{moves}\n"));
    }
    Ok(())
}

fn number(word: &str) -> Result<u64, String> {
    word.parse().map_err(|cause| format!("cannot read {word:?}: {cause}"))
}
