//! Empty words, lines with spaces and closing words, from the first input to the smallest.

use crate::programs::{against, problem, search, silent};
use bouton_search::{Task, load, task};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

fn by_lines(input: &str) -> String {
    format!("{:?}", Vec::from_iter(input.lines()))
}

fn by_words(input: &str) -> String {
    format!("{:?}", Vec::from_iter(input.split_whitespace()))
}

fn every_input(task: &Task) -> Vec<String> {
    let seen = Mutex::new(BTreeSet::new());
    let records = |input: &str| {
        seen.lock().unwrap().insert(input.to_owned());
        by_lines(input)
    };
    assert!(search(task, &records).unwrap().is_exhaustive);
    Vec::from_iter(seen.into_inner().unwrap())
}

#[test]
fn a_program_that_reads_by_words_fails_on_the_smallest_line_that_is_no_word() {
    for (format, smallest) in [
        ("s / t / s, t in \"a-z\" / 0 <= |s| <= 128 / 1 <= |t| <= 128", "\na\n"),
        ("n / repeat n: s / s in \"a-z \" / 1 <= n, |s| <= 100", "1\na a\n"),
        ("repeat until \"End\": c / c in {\"pancakes\", \"pea soup\"}", "pea soup\nEnd\n"),
    ] {
        assert_eq!(against(format, &by_lines, &by_words).failure.unwrap().input, smallest);
    }
}

#[test]
fn a_line_has_only_the_odd_spaces_that_a_sample_has() {
    let with = |sample: &str| {
        let format = format!("s / s in \"a \" / |s| = 3{sample}");
        every_input(&problem(&format, &by_lines, None))
    };
    assert_eq!(with(""), ["a a\n", "aaa\n"]);
    assert_eq!(with(" / sample: / aa "), ["a a\n", "aa \n", "aaa\n"]);
    assert_eq!(with(" / sample: /   a"), ["  a\n", " aa\n", "a a\n", "aaa\n"]);
}

#[test]
fn an_added_constraint_keeps_the_spacing_and_makes_no_word_empty() {
    let text = "s\ns in \"a \"\n|s| <= 9\nsample:\n aaaa\n";
    let narrowed = |added: &str| load(text, "format", &[added.to_owned()]);
    let short = task(Arc::new(narrowed("0 <= |s| <= 2").unwrap()), None);
    let accepted = [" a\n", "a \n", "\n"].map(|it| short.validate(it.as_bytes()).is_ok());
    assert_eq!(accepted, [true, false, false]);
}

#[test]
fn a_file_as_an_editor_saves_it_holds_the_same_lines() {
    let task = problem(
        "n s / t / u / s, t, u in \"ab \" / n = 1 / |s|, |t|, |u| <= 3 / 0 <= |t|, |u|",
        &silent,
        None,
    );
    for saved in
        ["1 a b\r\n\r\n\r\n", "\u{FEFF}1 a b\n\n", " 1  a\u{A0}b \n \n\t\n\n", "1\ta  b\r\r\r"]
    {
        assert_eq!(task.read(saved.as_bytes()).unwrap().clean, "1 a b\n\n\n", "{saved:?}");
        assert!(task.validate(saved.as_bytes()).is_err(), "{saved:?}");
    }
    assert!(task.read(&b"1 a b\n"[..]).is_err_and(|it| it.to_string().contains("the input ends")));
    assert!(
        task.validate(&b"1 a b\n\n"[..])
            .unwrap_err()
            .to_string()
            .contains("an empty line is missing")
    );
    let spaced = task.validate(&b"1 a\nb \n\n"[..]).unwrap_err().to_string();
    assert_eq!(spaced, "line 2: t has a space at an end, two together, or a tab");
}

#[test]
fn a_long_list_of_short_words_avoids_its_closing_word() {
    let format = "n / repeat until \"c\": s / n = 1 / s in \"a-e\" / |s| = 1";
    let is_varied = |input: &str| {
        let lines = Vec::from_iter(input.lines());
        let triples = BTreeSet::from_iter(lines.windows(3));
        (triples.len() > 60).to_string()
    };
    let failure = against(format, &|_: &str| false.to_string(), &is_varied).failure.unwrap();
    assert_eq!(failure.input.matches('c').count(), 1);
}

#[test]
fn a_program_that_stops_at_a_line_like_the_closing_one_fails() {
    let format = "repeat until \"End\": s / s in \"a-zA-Z \" / |s| <= 80";
    let rows = |stops: fn(&str) -> bool| {
        move |input: &str| input.lines().take_while(|it| !stops(it)).count().to_string()
    };
    let careless: [fn(&str) -> bool; 4] = [
        |line| line.starts_with("End"),
        |line| line.split(' ').next() == Some("End"),
        |line| line.ends_with("End"),
        |line| line.eq_ignore_ascii_case("End"),
    ];
    let smallest = careless
        .map(|it| against(format, &rows(|line| line == "End"), &rows(it)).failure.unwrap().input);
    assert_eq!(smallest, ["Enda\nEnd\n", "End a\nEnd\n", "aEnd\nEnd\n", "end\nEnd\n"]);
}
