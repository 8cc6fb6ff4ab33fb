//! Every subcommand but `check`.

use crate::common::snapshot;
use crate::{Desk, assert_verdict};
use bouton::oracle;
use bouton::solutions::{euclid, nim};

const PROBLEMS: [&str; 3] = ["hdu2176", "hdu1850", "swust99"];

#[cfg(unix)]
pub(crate) fn transcript(code: i32, lines: &[&str]) -> String {
    let desk = Desk::new();
    lines.iter().map(|line| format!("$ {line}\n{}\n", desk.expect(code, line))).collect()
}

/// `explain` itself fails if the oracle disagrees.
#[cfg(unix)]
#[test]
fn snapshot_of_explain() {
    let lines = [
        "bouton explain 1850 1 2 3",
        "bouton explain HDU-2176 18446744073709551615, 1",
        "bouton explain hdu2176 $(seq 14)",
        "bouton explain swust99 2 1",
        "bouton explain 'SWUST OJ 99' 3,999999",
        "bouton explain swust99 18446744073709551615 18446744073709551614",
    ];
    snapshot!(
        "messages/explain",
        "bouton explain, from a lost position to the largest numbers",
        &transcript(0, &lines)
    );
}

#[cfg(unix)]
#[test]
fn snapshot_of_misuse() {
    let lines = [
        "bouton explain hdu2167 1",
        "bouton explain hdu2176 1 -2",
        "bouton explain hdu2176 ,",
        "bouton explain swust99 1 2 3",
        "bouton explain swust99 4 4",
        "bouton table swust99 --with 1",
        "bouton table swust99 --max 33",
        "bouton table hdu1850 --with 99,99",
        "bouton validate hdu1850 absent",
    ];
    snapshot!(
        "messages/command_errors",
        "Commands that are misused, and the message for each",
        &transcript(2, &lines)
    );
}

/// What `bouton table` prints, once each of its cells is confirmed.
fn grid(args: &str, cells: usize, loses: impl Fn(u64, u64) -> bool) -> String {
    let text = Desk::new().expect(0, &format!("bouton table {args}"));
    let mut rows = text.lines().skip(3).map(str::split_whitespace);
    let columns: Vec<u64> = rows.next().unwrap().map(|label| label.parse().unwrap()).collect();
    let mut compared = 0;
    for mut row in rows {
        let label = row.next().unwrap().parse().unwrap();
        for (cell, &column) in row.zip(&columns) {
            assert_eq!(cell == "L", loses(label, column), "{label} {column}");
            compared += 1;
        }
    }
    assert_eq!(compared, cells);
    text
}

#[test]
fn snapshots_of_nim_grids() {
    for (name, args, further) in [
        ("grid_nim", "hdu2176", &[][..]),
        ("grid_nim_with_5", "hdu2176 --with 5", &[5]),
        ("grid_nim_with_3_9", "hdu1850 --with 3,9", &[3, 9]),
    ] {
        let loses = |a, b| {
            let piles = [&[a, b], further].concat();
            let loses = oracle::nim::winning_moves(&piles).unwrap().value.is_empty();
            assert_eq!(nim::first_player_wins(&piles), !loses);
            loses
        };
        let sum = nim::nim_sum(further);
        snapshot!(
            format!("answers/{name}"),
            format!("Wins and losses, from bouton table {args}"),
            format!("L stands where row XOR column is {sum}.\n\n{}", grid(args, 256, loses))
        );
    }
}

#[test]
fn snapshot_of_the_euclid_grid() {
    let loses = |m, n| {
        let wins = oracle::euclid::first_player_wins(m, n).unwrap().value;
        assert_eq!(euclid::first_player_wins(m, n), Some(wins));
        !wins
    };
    let text = grid("swust99 --max 24", 276, loses);
    let (legend, cells) = text.split_once("\n\n").unwrap();
    assert_eq!(
        legend,
        "Euclid's difference game: M down, N across.\n\
         L: the player to move loses.  .: the player to move wins."
    );
    snapshot!(
        "answers/grid_euclid",
        "The winners, from bouton table swust99 --max 24, with A for its dot and B for its L",
        format!(
            "M down, N across. A wins when M/gcd is odd.\n\n{}",
            cells.replace('.', "A").replace('L', "B")
        )
    );
}

#[cfg(unix)]
#[test]
fn cases_are_valid_right_bounded_and_repeatable() {
    let desk = Desk::new();
    for problem in PROBLEMS {
        desk.expect(0, &format!("rm -rf a b c; mkdir b; bouton cases {problem} a && bouton cases {problem} b && diff -r a b"));
        desk.expect(1, &format!("bouton cases {problem} c --seed 1 && diff -r -q -x INDEX a c"));
        let sizes: Vec<u64> = std::fs::read_dir(desk.path("a"))
            .unwrap()
            .map(|file| file.unwrap().metadata().unwrap().len())
            .collect();
        assert!(sizes.len() <= 40 && sizes.iter().sum::<u64>() <= 20_000_000, "{sizes:?}");
        // `oj test -d` gives up on any other name with a dot.
        assert_eq!(desk.expect(0, r"ls a | grep -vxE '[1-9][0-9]*\.(in|out)'"), "INDEX\n");
        let (files, index) = (sizes.len() / 2, desk.read("a/INDEX"));
        let rows: Vec<&str> = index.lines().skip(3).collect();
        assert_eq!(rows.len(), files, "{index}");
        for (n, row) in (1..).zip(rows) {
            let valid = desk.expect(0, &format!("bouton validate {problem} a/{n}.in"));
            let row: Vec<&str> = row.split_whitespace().collect();
            assert!(valid.starts_with(&format!("a/{}: valid, {} case", row[0], row[1])), "{row:?}");
            desk.expect(0, &format!("{problem} < a/{n}.in | cmp - a/{n}.out"));
        }
        let topics = match problem {
            "swust99" => ["the very smallest", "the greatest M", "the longest game"],
            _ => ["the very smallest", "lost positions", "very many cases"],
        };
        assert!(topics.iter().all(|topic| index.contains(topic)), "{index}");
        if problem == "swust99" {
            let wins = desk.expect(0, "cat a/*.out").matches('A').count();
            assert!(wins.abs_diff(files - wins) <= 1, "A wins {wins} of {files}");
        }
    }
}

/// Which files follow the first is a matter of tuning.
#[test]
fn snapshot_of_the_index_of_cases() {
    let desk = Desk::new();
    desk.expect(0, "bouton cases swust99 data");
    let start: String = desk.read("data/INDEX").split_inclusive('\n').take(4).collect();
    snapshot!("messages/cases", "The start of the index that bouton cases writes", start + "...");
}

#[cfg(unix)]
#[test]
fn the_cases_for_euclid_fail_programs_that_keep_16_bits() {
    let desk = Desk::new();
    desk.expect(0, "bouton cases swust99 data");
    for on_zeros in ["A", "B"] {
        let program = format!(
            r#"awk '{{ m = a = $1 % 65536; b = $2 % 65536; while (b) {{ r = a % b; a = b; b = r }}
               print a == 0 ? "{on_zeros}" : m / a % 2 ? "A" : "B" }}'"#
        );
        assert_eq!(desk.check(&format!("swust99 --input data -- {program}"))["verdict"], "WA");
    }
}

#[cfg(unix)]
#[test]
fn cases_leaves_a_folder_as_it_was_when_it_cannot_write_them_all() {
    let desk = Desk::new();
    desk.write("full/.keep", "");
    assert!(desk.expect(2, "bouton cases swust99 full").contains("full is not empty"));
    assert!(
        desk.expect(2, "ulimit -f 8; bouton cases hdu1850 new").contains("cannot write to new")
    );
    desk.expect(2, "mkdir empty; ulimit -f 8; bouton cases hdu1850 empty");
    assert_eq!(desk.expect(0, "find . | LC_ALL=C sort"), ".\n./empty\n./full\n./full/.keep\n");
}

#[cfg(unix)]
#[test]
fn validate_exits_with_1_and_the_broken_rule() {
    let finding = Desk::new().expect(1, r"printf '3  1\n' | bouton validate swust99");
    assert_eq!(finding, "standard input: line 1: spaces go only between numbers, one at a time\n");
}

#[test]
#[ignore = "slow"]
fn the_cpp_sources_are_cpp98_and_agree_with_the_oracle() {
    let desk = Desk::new();
    for problem in PROBLEMS {
        let compile = "c++ -std=c++98 -pedantic-errors -Wall -Wextra -Werror -O2 a.cpp -o a";
        desk.expect(0, &format!("bouton source {problem} --lang cpp > a.cpp && {compile}"));
        assert_verdict(&desk.check(&format!("{problem} ./a")), "AC");
    }
}

#[test]
#[ignore = "slow"]
fn the_rust_source_is_small_and_agrees_with_the_oracle() {
    let desk = Desk::new();
    for problem in PROBLEMS {
        assert!(desk.expect(0, &format!("bouton source {problem}")).len() < 32_000);
    }
    desk.expect(0, "bouton source hdu1850 > 'my main.rs'");
    assert_verdict(&desk.check("hdu1850 'my main.rs'"), "AC");
}

#[test]
#[ignore = "slow"]
fn the_short_source_is_short_safe_and_agrees_with_the_oracle() {
    let desk = Desk::new();
    for problem in PROBLEMS {
        let source = desk.expect(0, &format!("bouton source {problem} --short"));
        desk.write("a.rs", &source);
        assert!(source.lines().count() <= 80 && !source.contains("unsafe"));
        assert_verdict(&desk.check(&format!("{problem} a.rs --max-value 99")), "AC");
    }
    assert!(!desk.expect(0, "bouton source swust99").contains("fn spell"));
}

#[test]
fn each_subcommand_has_an_example_and_completes() {
    let desk = Desk::new();
    let completions = desk.expect(0, "bouton completions bash");
    assert!(completions.contains("hdu2176 hdu1850 swust99"));
    for command in [
        "check",
        "explain",
        "table",
        "cases",
        "validate",
        "source",
        "list",
        "preview",
        "completions",
    ] {
        let help = desk.expect(0, &format!("bouton {command} --help"));
        assert!(help.split_once("\nExample").unwrap().1.contains(&format!("bouton {command}")));
        assert!(completions.contains(&format!("bouton,{command}")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn list_escapes_a_users_text_on_a_terminal_and_keeps_it_in_a_pipe() {
    let (desk, text) = (Desk::new(), "\u{9B}2J\u{202E}\u{1B}[1m甲\n");
    desk.write("format", format!("n\n1 <= n <= 9\nsample:\n1\noutput:\n{text}"));
    assert_eq!(desk.expect(0, "bouton list format").matches(text).count(), 1);
    let shown = desk.expect(0, "script -qec 'bouton list format' /dev/null");
    assert_eq!(shown.matches(r"\u{9b}2J\u{202e}\u{1b}[1m甲").count(), 1, "{shown}");
}
