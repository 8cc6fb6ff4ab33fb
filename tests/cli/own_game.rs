//! Follows `docs/your-own-game.md` as it is written, with the real cargo-fuzz.

use crate::{Desk, ROOT};
use std::fs;
use std::path::Path;

const PAGE: &str = include_str!("../../docs/your-own-game.md");

/// `solve` panics on three numbers, on a thread of its own, as programs that recurse deeply do.
const TWO_FUNCTIONS: &str = "pub fn first_player_wins(piles: &[u64]) -> bool {
    piles.iter().fold(0, |sum, pile| sum ^ pile) != 0
}
pub fn brute_force(_: &str) -> String { 0.to_string() }
pub fn solve(input: &str) -> String {
    let count: usize = input.lines().next().unwrap().parse().unwrap();
    std::thread::spawn(move || [0; 3][count].to_string()).join().unwrap()
}";

const WITH_COMPARE: &str = r#"
    let report = FORMAT.compare(bytes, &brute_force, &solve).expect("the brute force answers");
    assert!(report.failure.is_none(), "\n{report}");
});"#;

fn blocks(language: &str) -> Vec<&'static str> {
    PAGE.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Writes the block whose first line is a comment with this path.
fn write_from_the_page(desk: &Desk, path: &str) {
    let mut files = blocks("rust").into_iter().chain(blocks("toml"));
    let text = files.find(|text| text.lines().next().unwrap().ends_with(path)).unwrap();
    desk.write(&format!("my_game/{path}"), text.replace("../../bouton", ROOT));
}

/// The build folder outlasts the test, so that a second run takes seconds.
fn run(desk: &Desk, code: i32, line: &str) -> String {
    let variables = format!("CARGO_TARGET_DIR='{ROOT}/fuzz/target' RUST_BACKTRACE=0");
    desk.expect(code, &format!("export {variables}; cd my_game && {line}"))
}

fn after<'a>(heading: &str, output: &'a str) -> Vec<&'a str> {
    Vec::from_iter(output.split(heading).skip(1).map(|rest| rest.trim().lines().next().unwrap()))
}

#[test]
#[ignore = "needs cargo-fuzz"]
fn the_page_leads_to_findings_that_replay() {
    let desk = Desk::new();
    let [start, fuzz] = blocks("sh")[..] else { panic!("the page has other commands") };
    desk.expect(0, &format!("set -e\n{start}"));
    for path in ["src/lib.rs", "fuzz/Cargo.toml", "fuzz/fuzz_targets/nim.rs"] {
        write_from_the_page(&desk, path);
    }
    fs::copy(Path::new(ROOT).join("fuzz/Cargo.lock"), desk.path("my_game/fuzz/Cargo.lock"))
        .unwrap();

    // Were nothing found, it would run for ever.
    let fuzz = format!("{} -- -seed=1 -runs=20000", fuzz.trim());
    let (found, report) = (run(&desk, 1, &fuzz), blocks("text")[0]);
    assert_eq!(found.matches(report).count(), 1, "{found}");
    let [replay] = after("Reproduce with:", &found)[..] else { panic!("{found}") };
    assert!(run(&desk, 1, replay).contains(report));
    let [saved] = after("not for cargo fuzz:", &found)[..] else { panic!("{found}") };
    assert_eq!(fs::read_to_string(saved).unwrap(), "1\n2\n0\n");

    desk.write("my_game/src/lib.rs", TWO_FUNCTIONS);
    run(&desk, 0, &fuzz);

    run(&desk, 0, "cargo fuzz add format");
    write_from_the_page(&desk, "fuzz/fuzz_targets/format.rs");
    let fuzz = fuzz.replace("nim", "format");
    let assert_shrunk_and_shown_once = |found: String| {
        assert!(found.contains("Runtime error on this input:\n    3\n    0 0 0\n"), "{found}");
        assert_eq!(found.matches("index out of bounds").count(), 1, "{found}");
        assert!(found.contains("src/lib.rs:7:"), "{found}");
    };
    assert_shrunk_and_shown_once(run(&desk, 1, &fuzz));

    let target = "my_game/fuzz/fuzz_targets/format.rs";
    let start = desk.read(target).split("    FORMAT.assert_agree").next().unwrap().to_owned();
    desk.write(target, start + WITH_COMPARE);
    assert_shrunk_and_shown_once(run(&desk, 1, &fuzz));

    // This panic cannot unwind, so it is not shrunk, but it must not be hidden either.
    let unchecked = "unsafe { [0; 3].get_unchecked(count) }";
    desk.write("my_game/src/lib.rs", TWO_FUNCTIONS.replace("[0; 3][count]", unchecked));
    let found = run(&desk, 1, &fuzz);
    assert!(found.contains("unsafe precondition"), "{found}");
}
