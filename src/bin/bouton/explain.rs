//! `bouton explain`

use crate::name::{Name, NameParser};
use anyhow::{Context, Result, bail, ensure};
use bouton::oracle::{self, SEARCH};
use bouton::solutions::{euclid, nim};
use bouton::{Answer, Unjudged};

/// The most piles or moves that are listed.
const ROWS: usize = 12;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problem
    #[arg(value_parser = NameParser)]
    problem: Name,
    /// The piles (without their count), or M and N, separated by spaces or commas
    #[arg(required = true, allow_negative_numbers = true)]
    numbers: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<String> {
    let separates = |character: char| character.is_whitespace() || [',', '，'].contains(&character);
    let words =
        args.numbers.iter().flat_map(|text| text.split(separates)).filter(|word| !word.is_empty());
    let number = |word: &str| {
        word.parse()
            .ok()
            .with_context(|| format!("{word:?} is not a whole number from 0 to 2^64 - 1"))
    };
    let numbers: Vec<u64> = words.map(number).collect::<Result<_>>()?;
    let lines = match (args.problem, &numbers[..]) {
        (Name::Swust99, &[a, b]) => explain_euclid(a.max(b), a.min(b))?,
        (Name::Swust99, _) => bail!("swust99 takes two numbers, not {}", numbers.len()),
        (_, []) => bail!("there are no piles to explain"),
        (_, piles) => explain_nim(piles)?,
    };
    Ok(lines.join("\n") + "\n")
}

fn explain_nim(piles: &[u64]) -> Result<Vec<String>> {
    let (sum, moves) = (nim::nim_sum(piles), nim::winning_moves(piles).collect::<Vec<_>>());
    let widest = piles.iter().fold(sum, |widest, &pile| widest.max(pile));
    let (digits, bits) = (widest.to_string().len(), format!("{widest:b}").len());
    let row = |label: &str, size: u64| format!("  {label:<8} {size:>digits$}  {size:0bits$b}");

    let verdict = if nim::first_player_wins(piles) { "wins" } else { "loses" };
    let mut lines = vec![format!("The player to move {verdict}.\n")];
    let pile_rows = piles.iter().zip(1_usize..).map(|(&size, n)| row(&format!("pile {n}"), size));
    lines.extend(rows(pile_rows, piles.len() as u64));
    lines.push(row("XOR", sum) + "\n");
    if moves.is_empty() {
        lines.push(
            "Every column has an even number of ones, so the XOR is 0. Any move spoils that,"
                .into(),
        );
        lines.push("and the opponent restores it each time, down to the last stone.".into());
    } else {
        lines
            .push("A winning move leaves an even number of ones in every column, so XOR 0.".into());
        lines.push(format!("Winning moves: {}", moves.len()));
        let move_rows = moves.iter().map(|&nim::Move { pile, before, after }| {
            format!("  pile {}: {before} -> {after}  (take {})", pile + 1, before - after)
        });
        lines.extend(rows(move_rows, moves.len() as u64));
    }
    let ours: Vec<_> = moves.iter().map(|step| (step.pile, step.after)).collect();
    let theirs = oracle::nim::winning_moves(piles).map(|answer| {
        answer.map(|moves| moves.iter().map(|step| (step.pile, step.after)).collect())
    });
    lines.push(confirmation(&ours, theirs)?);
    Ok(lines)
}

fn explain_euclid(m: u64, n: u64) -> Result<Vec<String>> {
    let (Some(a_wins), Some(length)) = (euclid::first_player_wins(m, n), euclid::game_length(m, n))
    else {
        bail!("the two numbers must be positive and different");
    };
    let (winner, loser, parity) = if a_wins { ("A", "B", "odd") } else { ("B", "A", "even") };
    let (size, gcd) = (length + 2, m / (length + 2));
    let board = match size {
        ..=12 => (1..=size).map(|index| (index * gcd).to_string()).collect::<Vec<_>>().join(" "),
        _ => format!("{gcd} {} {} ... {m}", 2 * gcd, 3 * gcd),
    };
    let mut lines = vec![
        format!("{winner} wins.\n"),
        format!("Every game ends with the multiples of gcd({m}, {n}) = {gcd} on the board:"),
        format!("  {board}"),
        format!(
            "So the number of moves is {m} / {gcd} - 2 = {length}, which is {parity}. One such game:"
        ),
    ];
    let turns = oracle::euclid::one_game(m, n).zip(["A", "B"].iter().cycle());
    lines.extend(rows(
        turns.map(|((a, b), who)| format!("  {who} writes {a} - {b} = {}", a - b)),
        length,
    ));
    lines.push(format!("  {loser} has no move."));
    let theirs = oracle::euclid::game_length(m, n)
        .and_then(|length| Ok(oracle::euclid::first_player_wins(m, n)?.map(|wins| (wins, length))));
    lines.push(confirmation(&(a_wins, length), theirs)?);
    Ok(lines)
}

fn rows(all: impl Iterator<Item = String>, total: u64) -> impl Iterator<Item = String> {
    let left_out = total.saturating_sub(ROWS as u64);
    all.take(ROWS).chain((left_out > 0).then(|| format!("  ... and {left_out} more")))
}

fn confirmation<T: PartialEq>(ours: &T, oracle: Result<Answer<T>, Unjudged>) -> Result<String> {
    let unsearched = "\nToo large for the exhaustive search";
    let Ok(Answer { value, method }) = oracle else {
        return Ok(format!("{unsearched} or any wider method, so not confirmed."));
    };
    ensure!(value == *ours, "the solution disagrees with the oracle ({}); this is a bug", method.0);
    Ok(match method {
        SEARCH => "\nConfirmed by the exhaustive search.".to_owned(),
        wider => format!("{unsearched}. A wider method agrees: {}.", wider.0),
    })
}
