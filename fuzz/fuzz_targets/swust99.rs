//! SWUST OJ 99 and the functions of Euclid's game, against the exhaustive search.

#![no_main]

use bouton::harness::Small;
use bouton::oracle::euclid as oracle;
use bouton::problems::Swust99;
use bouton::solutions::euclid;

libfuzzer_sys::fuzz_target!(|input: Small<Swust99>| {
    input.assert_agree(
        "(euclid::first_player_wins, euclid::game_length)",
        |pair| {
            let length = oracle::game_length(pair[0], pair[1])?;
            Ok(oracle::first_player_wins(pair[0], pair[1])?.map(|wins| (Some(wins), Some(length))))
        },
        |pair| (euclid::first_player_wins(pair[0], pair[1]), euclid::game_length(pair[0], pair[1])),
    );
    for solution in Swust99::SOLUTIONS {
        input.assert_solved_by(solution.name, &solution);
    }
});
