//! What the text of a failure keeps, marks and leaves out.

use bouton_format::{Format, GivenAnswer, Sample};
use bouton_search::{Candidate, Failure, Leniency, Replay, Task, load, task};
use std::sync::Arc;

fn failure_in(task: &Task, input: &str, expected: &str, actual: &str) -> Failure {
    let answer = GivenAnswer { text: expected.into(), as_saved: None, place: "1.ans".into() };
    let sample = Sample { input: Arc::new(input.into()), cases: 1, answer: Some(answer) };
    let program = |_: &str| actual.to_owned();
    Replay::new(task, &Candidate::new(&program)).judge(&sample, false).unwrap().unwrap()
}

fn free_text() -> Task<'static> {
    task(Arc::new(Format::free_text()), None)
}

fn failure(expected: &str, actual: &str) -> Failure {
    failure_in(&free_text(), "1\n", expected, actual)
}

/// What is in reversed colours, in the expected output and in the program's.
fn marks(failure: &Failure) -> [String; 2] {
    let text = format!("{failure:#}");
    let (expected, actual) = text.split_once("Yours:").unwrap();
    [expected, actual].map(|part| {
        let Some((_, coloured)) = part.split_once("\u{1B}[7m") else { return String::new() };
        coloured.split_once('m').unwrap().1.split_once("\u{1B}[0m").unwrap().0.to_owned()
    })
}

#[test]
fn the_first_word_that_differs_is_marked_in_colour_alone() {
    for (expected, actual, marked) in [
        ("1 20 3 4", "1 21 3 5", ["20", "21"]),
        ("a\nb c\nd", "a \r\nb x\ny", ["c", "x"]),
        ("12 5", "123 5", ["12", "123"]),
        ("1 2", "1 2 3", ["", " 3"]),
        ("1 2", "1  2", ["2", " 2"]),
        ("1 2 3", "1    2 4", ["3", "4"]),
        ("1\n2 3", "1", ["2", ""]),
        ("..#.", "...#", ["..#.", "...#"]),
        ("先手 胜", "先手 负", ["胜", "负"]),
        ("1", "\u{1B}[7m", ["1", "\\u{1b}[7m"]),
    ] {
        let failure = failure(expected, actual);
        assert_eq!(marks(&failure), marked, "{expected:?} against {actual:?}");
        assert!(!failure.to_string().contains('\u{1B}'), "{failure}");
    }
}

#[test]
fn what_a_flag_forgives_is_not_marked() {
    let task = free_text().with_leniency(Leniency { tolerance: Some(1e-3), ignores_case: true });
    assert_eq!(marks(&failure_in(&task, "1\n", "Yes 0.5 7", "YES 0.50001 8")), ["7", "8"]);
    assert_eq!(marks(&failure_in(&task, "1\n", "1.0 1.0 2.0", "1.00  1.00  3.0")), ["2.0", "3.0"]);
    let [expected, actual] = [("0.5,", "7"), ("0.50001,", "8")].map(|(a, b)| a.repeat(99) + b);
    assert_eq!(marks(&failure_in(&task, "1\n", &expected, &actual)), ["7", "8"]);
}

#[test]
fn an_abridged_output_keeps_the_difference_wherever_it_is() {
    for filler in ["1 ", "1", "1\n", "先", &("1 ".repeat(70) + "1\n")] {
        for (before, after) in (0..=150).flat_map(|count| [(count, 150 - count), (count, 0)]) {
            let with = |middle| filler.repeat(before) + middle + &filler.repeat(after);
            let text = failure(&with("@"), &with("%")).to_string();
            let quoted = usize::from(text.contains("Line "));
            let shown = ["@", "%", "\\x"].map(|part| text.matches(part).count());
            assert_eq!(shown, [1 + quoted, 1 + quoted, 0], "{text}");
            assert!(text.lines().count() < 35 && text.lines().all(|it| it.len() < 320), "{text}");
        }
    }
}

#[test]
fn where_one_output_is_the_start_of_the_other_both_show_that_place() {
    for filler in ["1 ", "1", "1\n"] {
        let short = filler.repeat(200) + "@";
        let long = format!("{short}{filler}%{}", filler.repeat(200));
        for (expected, actual) in [(&short, &long), (&long, &short)] {
            let text = failure(expected, actual).to_string();
            let outputs = text.split("Line ").next().unwrap();
            assert_eq!(["@", "%"].map(|part| outputs.matches(part).count()), [2, 1], "{text}");
        }
    }
}

#[test]
fn an_abridged_input_keeps_the_case_whose_line_is_wrong() {
    let format = "t\nrepeat t:\n  n\n  repeat n: a\n1 <= t, n, a <= 999";
    let with_format = task(Arc::new(load(format, "format", &[]).unwrap()), None);
    // Only a format shows where cases of several lengths begin.
    for (task, first_case) in
        [(free_text(), "1\n1\n".to_owned()), (with_format, "90\n".to_owned() + &"1\n".repeat(90))]
    {
        let input =
            format!("50\n{first_case}{}1\n777\n{}", "1\n1\n".repeat(28), "1\n1\n".repeat(20));
        let actual = "1\n".repeat(29) + &"2\n".repeat(21);
        let text = failure_in(&task, &input, &"1\n".repeat(50), &actual).to_string();
        assert!(text.contains("    777\n"), "{text}");
        let text = failure_in(&task, &input, &"1\n".repeat(49), &actual).to_string();
        assert!(text.contains("input:\n    50\n"), "{text}");
    }
}

#[test]
fn the_line_that_only_repeats_both_outputs_is_left_out_of_the_text() {
    let repeated = failure("first\n", "second \n\n");
    assert_eq!(repeated.explanation, r#"Line 1 of the output should be "first", and is "second"."#);
    assert!(repeated.to_string().ends_with("Yours:\n    second \n    \n"), "{repeated}");
    for (expected, actual) in [("1\n2", "3\n2"), ("1", "2\n3"), ("1", ""), ("1 2", " 1 2")] {
        let text = failure(expected, actual).to_string();
        assert!(text.contains("Line 1 of the output should be"), "{text}");
    }
}
