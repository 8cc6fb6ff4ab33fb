//! SWUST OJ 99: name the winner of Euclid's difference game.
//!
//! No choice matters. With `m` the larger number and `g` the gcd of the two:
//!
//! - Every difference is a multiple of `g` below `m`.
//! - A board with no move left holds every step of Euclid's algorithm. So it holds `g`, and then
//!   `m - g`, `m - 2g` and so on: all `m / g` multiples.
//! - So every game lasts `m / g - 2` moves, and A, who starts, wins when that is odd.

pub(crate) fn solve(input: &str, output: &mut String) -> Result<(), String> {
    let mut numbers = input.split_whitespace().map(number);
    while let Some(a) = numbers.next().transpose()? {
        let b = numbers.next().ok_or("the input ends within a pair")??;
        if a == 0 || b == 0 || a == b {
            return Err(format!("{a} and {b} are not positive and different"));
        }
        let multiples = a.max(b) / gcd(a, b);
        output.push_str(if multiples % 2 == 1 { "A\n" } else { "B\n" });
    }
    Ok(())
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn number(word: &str) -> Result<u64, String> {
    word.parse().map_err(|cause| format!("cannot read {word:?}: {cause}"))
}
