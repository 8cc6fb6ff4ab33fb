//! HDU-2176 and the functions of Nim, against the exhaustive search.

#![no_main]

use bouton::harness::Small;
use bouton::oracle::nim as oracle;
use bouton::problems::Hdu2176;
use bouton::solutions::nim;

libfuzzer_sys::fuzz_target!(|input: Small<Hdu2176>| {
    input.assert_agree("nim::nim_sum", |piles| Ok(oracle::grundy_value(piles)), nim::nim_sum);
    input.assert_agree("nim::first_player_wins", oracle::first_player_wins, nim::first_player_wins);
    input.assert_agree(
        "nim::winning_moves",
        |piles| Ok(oracle::winning_moves(piles)?.map(|moves| moves.iter().map(as_ours).collect())),
        |piles| nim::winning_moves(piles).collect::<Vec<_>>(),
    );
    for solution in Hdu2176::SOLUTIONS {
        input.assert_solved_by(solution.name, &solution);
    }
});

/// The oracle shares no code with the solutions, not even the type of a move.
fn as_ours(&oracle::Move { pile, before, after }: &oracle::Move) -> nim::Move {
    nim::Move { pile, before, after }
}
