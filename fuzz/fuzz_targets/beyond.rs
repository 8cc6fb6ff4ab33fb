//! What the statements never ask, against the oracle: the library's functions, and any `u64`.

#![no_main]

use bouton::harness::Problem;
use bouton::oracle;
use bouton::problems::Hdu2176;
use bouton::solutions::{euclid, nim, swust99};

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    Piles(Vec<u64>),
    Pair { a: u8, b: u8, factor: u64 },
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    Input::Piles(piles) => check_piles(piles),
    Input::Pair { a, b, factor } =>
        check_pair(u64::from(a) * (factor >> 8), u64::from(b) * (factor >> 8)),
});

fn check_piles(piles: Vec<u64>) {
    let moves = oracle::nim::winning_moves(&piles).expect("UNJUDGED").value;
    assert_eq!(nim::first_player_wins(&piles), !moves.is_empty());
    let ours = nim::winning_moves(&piles).map(|step| (step.pile, step.before, step.after));
    let theirs = moves.iter().map(|step| (step.pile, step.before, step.after));
    assert_eq!(ours.collect::<Vec<_>>(), theirs.collect::<Vec<_>>());
    if !piles.is_empty() {
        let spaced: Vec<String> = piles.iter().map(u64::to_string).collect();
        let input = format!("{}\n{}\n0\n", piles.len(), spaced.join(" "));
        let expected = Hdu2176.answer(&piles).expect("UNJUDGED").value + "\n";
        for solution in Hdu2176::SOLUTIONS {
            let mut printed = Vec::new();
            (solution.solve)(&mut input.as_bytes(), &mut printed).expect(solution.name);
            assert_eq!(String::from_utf8_lossy(&printed), expected, "in {}", solution.name);
        }
    }
}

fn check_pair(a: u64, b: u64) {
    // These games are short, so the oracle refuses only a pair that starts none.
    let length = oracle::euclid::game_length(a, b).ok();
    assert_eq!(euclid::game_length(a, b), length);
    let mut output = Vec::new();
    let printed = swust99::solve(&mut format!("{a} {b}").as_bytes(), &mut output).map(|()| output);
    assert_eq!(printed.ok(), length.map(|moves| [b"B\n", b"A\n"][moves as usize % 2].to_vec()));
    assert!(swust99::solve(&mut a.to_string().as_bytes(), &mut Vec::new()).is_err(), "half a pair");
}
