//! A game and a problem of your own: Nim in which taking the last stone loses.
//!
//! Run it with `cargo run --example misere_nim`. `docs/your-own-game.md` walks through it.

use bouton::harness::{Error, Judge, Layout, Options, Problem, Report, Statement};
use bouton::oracle::{Game, Search};
use bouton::{Answer, Unjudged};

#[derive(Default)]
struct MisereNim;

impl Game for MisereNim {
    type Position = Vec<u64>;

    fn moves(&self, piles: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        let takes =
            (0..piles.len()).flat_map(|pile| (0..piles[pile]).map(move |left| (pile, left)));
        takes.filter_map(|(pile, left)| {
            let mut next = piles.clone();
            next[pile] = left;
            next.retain(|&size| size > 0);
            next.sort_unstable();
            // As a rule of play: the last stone may not be taken.
            (!next.is_empty()).then_some(next)
        })
    }
}

static SEARCH: Search<MisereNim> = Search::new(MisereNim);

impl Problem for MisereNim {
    fn statement(&self) -> Statement {
        Statement {
            name: "misere_nim",
            layout: Layout::Counted,
            count: 1..=5,
            values: 1..=15,
            sample: &[&[3, 5, 7], &[2, 2]],
        }
    }

    fn answer(&self, piles: &[u64]) -> Result<Answer<String>, Unjudged> {
        Ok(SEARCH.wins(&piles.to_vec())?.map(|wins| if wins { "Yes" } else { "No" }.to_owned()))
    }
}

fn xor_rule(piles: &[u64]) -> bool {
    piles.iter().fold(0, |sum, pile| sum ^ pile) != 0
}

/// As in ordinary Nim, except that the winner changes when every pile is a single stone.
fn misere_rule(piles: &[u64]) -> bool {
    xor_rule(piles) != piles.iter().all(|&pile| pile == 1)
}

/// A program under test is a function from the input's text to the output's.
fn program(rule: fn(&[u64]) -> bool) -> impl Fn(&str) -> String {
    move |input| {
        let answer = |line: &str| {
            let piles: Vec<u64> = line.split(' ').map(|pile| pile.parse().unwrap()).collect();
            if rule(&piles) { "Yes\n" } else { "No\n" }
        };
        input.lines().skip(1).step_by(2).map(answer).collect()
    }
}

fn check(rule: fn(&[u64]) -> bool) -> Result<Report, Error> {
    Judge::new(&MisereNim).search(&program(rule), &Options::default())
}

fn main() -> Result<(), Error> {
    println!("The XOR rule:\n{}", check(xor_rule)?);
    print!("The misère rule:\n{}", check(misere_rule)?);
    Ok(())
}

#[test]
fn the_xor_rule_fails_on_one_stone_and_the_misere_rule_passes() {
    let (wrong, right) = (check(xor_rule).unwrap(), check(misere_rule).unwrap());
    assert_eq!(wrong.failure.as_ref().unwrap().input, "1\n1\n0\n");
    assert!(right.failure.is_none() && right.unjudged == 0);
    assert!(include_str!("../docs/your-own-game.md").contains(&wrong.to_string()));
}
