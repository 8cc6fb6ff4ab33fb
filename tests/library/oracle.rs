use bouton::Unjudged;
use bouton::oracle::{Game, Search, euclid, nim};

#[test]
fn nim_takes_the_strictest_method_that_reaches() {
    let method = |count, size| nim::winning_moves(&vec![size; count]).unwrap().method.0;
    for (count, size) in [(2, 127), (3, 31), (6, 15), (12, 3)] {
        assert_eq!(method(count, size), "exhaustive search");
        assert_ne!(method(count + 1, size), "exhaustive search");
        assert_ne!(method(count, size + 1), "exhaustive search");
    }
    assert_eq!(method(100, 31), "Grundy table");
    assert_eq!(method(100, 32), "Grundy table, digit by digit");
}

#[test]
fn euclid_takes_the_strictest_method_that_reaches() {
    let answer =
        |m, n| euclid::first_player_wins(m, n).map(|answer| (answer.value, answer.method.0));
    assert_eq!(answer(24, 1), Ok((false, "exhaustive search")));
    assert_eq!(answer(25, 1), Ok((true, "one game played out")));
    assert_eq!(answer(2_000_000, 1), Ok((false, "one game played out")));
    assert_eq!(answer(u64::MAX, u64::MAX / 51), Ok((true, "one game played out")));
    for (m, n) in [(2_000_001, 1), (u64::MAX, u64::MAX - 1)] {
        assert_eq!(answer(m, n), Err(Unjudged("the game is too long to play out")));
    }
}

#[test]
fn nim_positions_that_differ_only_in_order_or_empty_piles_are_equal() {
    let reached: Vec<_> = nim::Nim.moves(&vec![2, 0, 1]).collect();
    assert_eq!(reached, [vec![1], vec![1, 1], vec![2]]);
}

struct Countdown;

impl Game for Countdown {
    type Position = u32;

    fn moves(&self, from: &u32) -> impl Iterator<Item = u32> {
        from.checked_sub(1).into_iter()
    }
}

#[test]
fn search_refuses_a_game_of_more_than_1000_moves() {
    assert!(!Search::new(Countdown).wins(&1000).unwrap().value);
    assert_eq!(Search::new(Countdown).wins(&1001), Err(Unjudged("the game is too long to search")));
}

/// A start has `width` moves, and each of those has one reply, which ends the game.
struct Fan;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Stage {
    Start { width: u32 },
    Middle { width: u32, choice: u32 },
    End,
}

impl Game for Fan {
    type Position = Stage;

    fn moves(&self, from: &Stage) -> impl Iterator<Item = Stage> {
        let width = if let Stage::Start { width } = *from { width } else { 0 };
        let reply = matches!(from, Stage::Middle { .. }).then_some(Stage::End);
        (0..width).map(move |choice| Stage::Middle { width, choice }).chain(reply)
    }
}

#[test]
fn search_has_room_for_500_000_positions_whatever_it_saw_before() {
    let search = Search::new(Fan);
    for width in [300_000, 499_998] {
        assert!(!search.wins(&Stage::Start { width }).unwrap().value);
    }
    let too_many = Err(Unjudged("there are too many positions to search"));
    assert_eq!(search.wins(&Stage::Start { width: 499_999 }), too_many);
}
