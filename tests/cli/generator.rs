//! A generator of the user's own, and checks that have no reference.

use crate::{Desk, assert_mentions, assert_verdict};
use serde_json::{Value, json};

/// Its inputs get shorter as the seed grows.
const COUNTDOWN: &str = "seq -s ' ' $((10 - $1 % 6))";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.script("countdown", COUNTDOWN);
    desk.script("count", "wc -w");
    desk.script("wrong_from_5", "n=$(wc -w); [ $n -ge 5 ] || echo $n");
    desk
}

#[test]
fn with_no_format_the_shortest_failing_input_is_reported_unedited() {
    let desk = desk();
    // The time for a shorter input is fixed, so any seed after the first gives one.
    desk.script("long_at_first", "seq -s ' ' $1 $(($1 == 1 ? 9 : $1 + 4))");
    let report = desk.expect(1, "bouton check wrong_from_5 --against count --gen long_at_first");
    let input: Vec<&str> = report.lines().nth(1).unwrap().split_whitespace().collect();
    assert!(report.starts_with("Wrong answer on this input:\n") && input.len() == 5, "{report}");
    let seed = format!("seed {}.\nThe input is unedited", input[0]);
    assert!(report.contains(&seed) && report.contains("A format would shrink it."), "{report}");
    assert_eq!(desk.replay(&report).split("Yours").next(), report.split("Yours").next());
    let passed =
        desk.check_until(0.5, "--against count --gen countdown -- wc -w", |it| it["cases"] == 6);
    assert_eq!((&passed["cases"], &passed["gaps"]), (&json!(6), &json!([])));
}

#[test]
fn the_seed_follows_the_words_unless_they_say_where_it_goes() {
    let desk = desk();
    desk.write(
        "gen.c",
        "#include <stdio.h>\nint main(int n, char **words) { while (*++words) puts(*words); }",
    );
    desk.script("my gen", "echo $# $1");
    for (generator, input) in [
        ("'my gen'", "1 1\n"),
        ("'gen.c 10 n={seed} \"a b\"'", "10\nn=1\na b\n"),
        ("'gen.c 10'", "10\n1\n"),
        ("'echo {seed} $HOME'", "1 $HOME\n"),
    ] {
        let report = desk.check(&format!("--gen {generator} --jobs 1 --duration 0.001 -- false"));
        assert_eq!((&report["input"], &report["generator_seed"]), (&json!(input), &json!(1)));
    }
    let first = |seed| desk.check(&format!("--gen echo --seed {seed} --duration 0.001 -- false"));
    for seed in [7, u64::MAX] {
        assert!((2..1 << 31).contains(&first(seed)["generator_seed"].as_u64().unwrap()));
    }
}

#[test]
fn a_generator_that_fails_or_repeats_itself_is_told() {
    let desk = desk();
    desk.script("breaks", "[ $1 != 3 ] || { echo no luck >&2; exit 1; }; echo $1");
    for (generator, cause) in [
        (
            "breaks",
            "the generator fails for seed 3. It ended with exit code 1. Its last line is \"no luck\"",
        ),
        ("true", "it printed nothing"),
        ("absent", "the generator: cannot read absent"),
    ] {
        assert_mentions(&desk.check(&format!("count --gen {generator}"))["error"], cause);
    }
    desk.script("seldom_new", "echo $(($1 / 10))");
    let repeats = |it: &Value| it["gaps"][0]["kind"] == "generator_repeats";
    assert!(repeats(&desk.check_until(0.5, "--against count --gen seldom_new -- wc -w", repeats)));
    assert_mentions(
        &desk.check("count --against false --gen countdown --duration 0.1")["error"],
        "the reference fails",
    );
}

#[test]
fn with_a_format_its_inputs_are_validated_and_shrunk() {
    let desk = desk();
    // With no time, the generator's first input is the only valid one that is tried.
    desk.write("format", "n k\n1 <= n, k <= 1e9\n");
    desk.script("third", "read n k; [ $n = 3 ]");
    desk.script("pair", "echo 3 4");
    let flags = "format --against cat --valid third --gen pair --duration 0.001";
    assert_eq!(desk.check(&format!("{flags} -- true"))["input"], "3 1\n");

    desk.script("rare", "read n k; [ $((n % 1000003)) = 777777 ]");
    desk.script("rare_ones", "echo $((777777 + $1 * 1000003)) $(($1 % 2 * 500))");
    let args = "format --against cat --valid rare --gen rare_ones -- cat";
    let report = desk.check_until(0.5, args, |it| it["gaps"][0]["kind"] == "generator_invalid");
    assert_mentions(&report["gaps"][0]["examples"][0]["cause"], "k is below 1");
    desk.script("never", "echo $1 1");
    let blames_a_seed = |report: &Value| report["error"].to_string().contains("seed");
    for (flags, cause) in [
        ("--valid rare --gen never", ", the validator refuses it"),
        ("--gen echo", "the input ends where k should be"),
    ] {
        let args = format!("format --against cat {flags} -- cat");
        assert_mentions(&desk.check_until(1.0, &args, blames_a_seed)["error"], cause);
    }
}

#[test]
fn an_input_with_no_last_line_break_is_kept_so_and_replays() {
    let desk = desk();
    for save in ["", "--save kept.in"] {
        let flags = "--against 'echo 1' --gen 'printf %s' --duration 0.001";
        let report = desk.check(&format!("{flags} {save} -- wc -l"));
        assert_eq!(report["input"], "1");
        desk.expect(1, report["replay"].as_str().unwrap());
    }
}

#[test]
fn a_first_word_that_is_no_program_is_told_as_a_problem() {
    let desk = desk();
    desk.write("format", "n\n1 <= n <= 50\n");
    assert_mentions(&desk.check("format --gen echo")["error"], "a format needs your program");
    assert_mentions(&desk.check("hdu2177 --input -")["error"], "nor a built-in problem");
}

#[test]
fn a_built_in_name_stays_the_problem() {
    let desk = desk();
    desk.script("pair", "echo 987643 123457");
    desk.script("mine", "read m n; [ $n = 123457 ] || echo $m $n | swust99");
    assert_mentions(&desk.check("swust99 mine --gen pair")["input"], " 123457\n");
}

#[test]
fn with_no_reference_a_pass_says_first_that_no_answer_was_checked() {
    let desk = desk();
    desk.write("format", "n\n1 <= n <= 50\n");
    for args in ["format count", "count --gen countdown --duration 0.1", "count --input format"] {
        assert!(
            desk.expect(0, &format!("bouton check {args}")).starts_with("No answer was checked")
        );
        let report = desk.check(args);
        assert_eq!((&report["cases"], &report["exhaustive"]), (&json!(0), &json!(false)));
        assert_eq!(report["gaps"][0], json!({"kind": "no_reference", "cases": report["unjudged"]}));
    }
}

#[test]
fn with_no_reference_crashes_limits_and_undefined_behaviour_are_found() {
    let desk = desk();
    // The build with checks has little time, but always gets a sample.
    desk.write("format", "n\n1 <= n <= 12\nsample: 12\n");
    desk.write(
        "a.c",
        "#include <stdio.h>\nint a[8];\nint main(void) { int n; scanf(\"%d\", &n); a[n] = 1; }",
    );
    for (program, verdict, input) in [
        ("-- sh -c 'read n; [ $n -lt 5 ]'", "RE", "5\n"),
        ("a.c", "RE", "8\n"),
        ("--where 'n <= 2' --time-limit 60 -- yes", "OLE", "1\n"),
        ("--where 'n = 2' --time-limit 0.1 -- sh -c 'while :; do :; done'", "TLE", "2\n"),
    ] {
        let report = desk.check(&format!("format {program}"));
        assert_verdict(&report, verdict);
        assert_eq!((&report["input"], &report["expected"]), (&json!(input), &json!(null)));
    }
    // Only its first input is too large.
    let generated =
        desk.check_until(1.0, "a.c --gen 'expr 7 / {seed} + 1'", |it| it["verdict"] != "AC");
    assert_mentions(&generated["explanation"], "a.c:3:");
}

#[test]
fn a_generator_that_fails_after_a_flag_is_told_of_the_place_for_its_seed() {
    let desk = Desk::new();
    desk.script("g", "exit 3");
    for (generator, is_told) in
        [("./g --sorted", true), ("./g {seed} --sorted", false), ("./g", false)]
    {
        let error = desk.check(&format!("--gen '{generator}' -- cat"))["error"].to_string();
        assert_eq!(error.contains("Write {seed}"), is_told, "{error}");
    }
}
