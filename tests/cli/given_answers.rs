//! The judge's own answers, in files and in a format, and the flags that forgive a difference.

use crate::{Desk, assert_mentions, assert_verdict};
use serde_json::json;

#[test]
fn an_answer_beside_an_input_counts_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{FEFF}7\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (input, answers, used) in [
        ("test/sample-1.in", &[("test/sample-1.out", &b"7\n"[..])][..], Some("test/sample-1.out")),
        (
            "test/a_1.in",
            &[("test/a_1.ans", b"\xEF\xBB\xBF7"), ("test/a_1.out", b"5\n")],
            Some("test/a_1.ans"),
        ),
        ("test/1.IN", &[("test/1.OUT", &utf16)], Some("test/1.OUT")),
        ("test/1.in", &[("test/1.ans", b"")], Some("test/1.ans")),
        ("test/1.in", &[("test/1.out", b" \n")], None),
        ("test/SUM.INP", &[("test/SUM.OUT", b"7")], Some("test/SUM.OUT")),
        ("test/1.in", &[("test/1.out", b"5"), ("test/1.ok", b"7")], Some("test/1.ok")),
        ("test/001.dat", &[("test/001.ans", b"7")], Some("test/001.ans")),
        ("test/a_input.txt", &[("test/a_output.txt", b"7")], Some("test/a_output.txt")),
        ("test/test_in/a.txt", &[("test/test_out/a.txt", b"7")], Some("test/test_out/a.txt")),
        ("test/Test01/SUM.INP", &[("test/Test01/SUM.OUT", b"7")], Some("test/Test01/SUM.OUT")),
        ("test/01", &[("test/01.a", b"7")], Some("test/01.a")),
        ("test/01.tst", &[("test/01.ans", b"7")], Some("test/01.ans")),
        ("test/1.inp", &[("test/1.cor", b"7")], Some("test/1.cor")),
        ("test/1.in", &[("test/1.out", b"5"), ("test/1.exp", b"7")], Some("test/1.exp")),
        ("test/a.input", &[("test/a.expected", b"7")], Some("test/a.expected")),
        ("test/I.1", &[("test/O.1", b"7")], Some("test/O.1")),
        ("test/sum.in.1a", &[("test/sum.out.1a", b"7")], Some("test/sum.out.1a")),
        ("test/inputs/1.txt", &[("test/outputs/1.txt", b"7")], Some("test/outputs/1.txt")),
        ("test/in1.txt", &[("test/ans1.txt", b"7")], Some("test/ans1.txt")),
        ("test/1.in.txt", &[("test/1.out.txt", b"7")], Some("test/1.out.txt")),
        ("test/sum.in.1", &[("test/sum.out.1", b"7")], Some("test/sum.out.1")),
        ("test/in/a.txt", &[("test/out/a.txt", b"7")], Some("test/out/a.txt")),
        (
            "test/input/input00.txt",
            &[("test/output/output00.txt", b"7")],
            Some("test/output/output00.txt"),
        ),
        (
            "test/data/secret/g1/1.in",
            &[("test/data/secret/g1/1.ans", b"7")],
            Some("test/data/secret/g1/1.ans"),
        ),
        (
            "test/1.in",
            &[("test/._1.in", b"\0"), ("test/.1.in.swp", b"\0"), ("test/1.ans", b"7")],
            Some("test/1.ans"),
        ),
        ("test/a.in", &[("test/a.out", b"\x7FELF\0\xFF")], None),
    ] {
        let desk = Desk::new();
        desk.write(input, "\u{FEFF}5\r\n");
        answers.iter().for_each(|(name, text)| desk.write(name, text));
        let report = desk.check("--input test -- cat");
        assert_eq!(report["answer_file"], json!(used), "{report}");
        assert_eq!(desk.check(&format!("--input {input} -- cat"))["answer_file"], json!(used));
        assert_eq!(report["notes"].to_string().contains("was "), used.is_none(), "{report}");
        match used {
            Some(_) => {
                assert!(desk.expect(1, report["replay"].as_str().unwrap()).contains("as given in"))
            }
            None => assert_eq!(report["gaps"][0]["kind"], "no_reference"),
        }
    }
}

#[test]
fn an_input_with_no_answer_is_run_like_the_others_of_its_series() {
    for names in
        [["in1.txt", "ans1.txt", "in2.txt"], ["01", "01.a", "02"], ["1.in", "1.a", "../other/2.in"]]
    {
        let desk = Desk::new();
        for (name, text) in names.into_iter().zip(["1\n", "1\n", "7\n"]) {
            desk.write(&format!("d/{name}"), text);
        }
        desk.expect(0, "mkdir -p other && ln -s ../other d/secret");
        assert_eq!(desk.check("--input d -- grep -v 7")["input"], "7\n");
    }
}

#[test]
fn an_answer_belongs_to_one_input() {
    let desk = Desk::new();
    for (name, text) in [("1.in", "5"), ("1.ans", "5"), ("1.txt", "my notes"), ("1", "\0")] {
        desk.write(&format!("d/{name}"), text);
    }
    assert_eq!(desk.check("--input d -- cat")["cases"], 1);
}

#[test]
fn a_reference_that_matches_an_empty_answer_may_print_nothing() {
    let desk = Desk::new();
    for (name, text) in [("1.in", "1"), ("1.ans", ""), ("2.in", "2")] {
        desk.write(&format!("d/{name}"), text);
    }
    assert_eq!(desk.check("--input d --against true -- true")["cases"], 2);
}

#[test]
fn the_validator_is_run_once_for_a_file() {
    let desk = Desk::new();
    desk.write("1.in", "1");
    desk.write("1.ans", "1");
    desk.script("valid", &format!("echo run >> {}", desk.path("log").display()));
    assert_verdict(&desk.check("--input 1.in --valid valid --against cat -- cat"), "AC");
    assert_eq!(desk.read("log"), "run\n");
}

#[test]
fn the_output_of_a_run_by_hand_is_no_answer() {
    let desk = Desk::new();
    desk.write("input.txt", "5\n");
    desk.write("output.txt", "7\n");
    assert_eq!(desk.check("--input input.txt -- cat")["worth"], "unchecked");
}

#[test]
fn an_empty_file_that_cases_wrote_is_the_answer() {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 2\n");
    desk.expect(0, "bouton cases format d --against 'sed /1/d'");
    assert_eq!(desk.check("--input d -- cat")["answer_file"], "d/1.out");
    assert_eq!(desk.check("--input d --against 'sed /1/d' -- sed /1/d")["cases"], 2);
}

#[test]
fn an_output_that_equals_the_answer_file_passes_however_that_is_read() {
    let desk = Desk::new();
    desk.write("1.in", "1\n");
    desk.script("checker", "cmp $2 $3");
    for bytes in
        [&b"\xCF\xC8\xCA\xD6\n"[..], b"caf\xE9\n", b"a\xC2\xA0b\n", b"a\rb\n", b"\xEF\xBB\xBF7\n"]
    {
        desk.write("1.ans", bytes);
        for flags in ["", "--checker checker"] {
            assert_verdict(&desk.check(&format!("--input 1.in {flags} -- cat 1.ans")), "AC");
        }
        desk.write("1.ans", "a b\n7\n");
        desk.write("other", bytes);
        assert_verdict(&desk.check("--input 1.in -- cat other"), "WA");
    }
}

#[test]
fn an_answer_in_chinese_is_read_in_either_encoding() {
    let desk = Desk::new();
    desk.write("1.in", "先手\u{3000}必胜\n");
    for answer in ["先手\u{3000}必胜".as_bytes(), b"\xCF\xC8\xCA\xD6\xA1\xA1\xB1\xD8\xCA\xA4"] {
        desk.write("1.ans", answer);
        assert_eq!(desk.check("--input 1.in -- cat")["methods"], json!({"the given answers": 1}));
        assert_verdict(&desk.check("--input 1.in -- echo 先手\u{3000}必胜"), "AC");
    }
}

#[test]
fn the_tests_of_other_programs_in_the_folder_are_left_out() {
    let desk = Desk::new();
    desk.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"A\"); }");
    for (name, text) in
        [("b.cpp", ""), ("a_1.in", "1"), ("a_1.ans", "A"), ("b_1.in", "1"), ("b_1.ans", "B")]
    {
        desk.write(name, text);
    }
    desk.expect(0, "cc a.c -o a");
    for program in ["a.c --no-sanitize", "-- ./a"] {
        let report = desk.check(&format!("--input . {program}"));
        assert_eq!((&report["verdict"], &report["cases"]), (&json!("AC"), &json!(1)));
        assert_mentions(&report["notes"][0], "b_1.in");
    }
}

#[test]
fn a_misreading_in_both_programs_shows_in_the_reference() {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 9\n");
    desk.write("sampled", "n\n1 <= n <= 9\nsample:\n1\noutput:\n1\nSample:\n2\nOutput: 4\n");
    for (name, text) in [("d/1.in", "1"), ("d/2.in", "2"), ("d/2.out", "4")] {
        desk.write(name, text);
    }
    for (args, place) in
        [("--input d", "d/2.out"), ("format --input d", "d/2.out"), ("sampled", "sampled:9")]
    {
        let both = desk.check(&format!("{args} --against cat -- true"));
        assert_mentions(&both["error"], "your brute force fails the sample");
        assert_mentions(&both["error"], place);
        let alone = desk.check(&format!("{args} -- cat"));
        assert_eq!((&alone["answer_file"], &alone["expected"]), (&json!(place), &json!("4\n")));
        desk.expect(1, alone["replay"].as_str().unwrap());
    }
    let excluded = desk.check("sampled --where 'answer != 2' --against cat -- cat");
    assert_mentions(&excluded["error"], "your brute force fails the sample");
    assert!(desk.expect(2, "bouton cases sampled out --against cat").contains("fails the sample"));
}

#[test]
fn an_answer_counts_where_the_reference_gives_none() {
    let desk = Desk::new();
    desk.write("1.in", "1");
    desk.write("1.ans", "1");
    let report = desk.check("--input 1.in --against false -- cat");
    assert_eq!(report["methods"], json!({"the given answers": 1}));
    assert_mentions(&report["notes"][0], "no answer to compare with 1.ans");
}

#[test]
fn the_oracle_outranks_a_given_answer() {
    let desk = Desk::new();
    desk.write("1.in", "3 1\n");
    desk.write("1.out", "B\n");
    for (printed, verdict) in [("A", "AC"), ("B", "WA")] {
        let report = desk.check(&format!("swust99 --input 1.in -- echo {printed}"));
        assert_verdict(&report, verdict);
        assert_mentions(&report["notes"][0], "1.out was not used");
    }
}

#[test]
fn the_report_names_the_flag_that_would_pass_and_a_replay_keeps_it() {
    let desk = Desk::new();
    desk.write("1.in", "1");
    desk.write("1.ans", "Yes 0.333333 7");
    desk.script("says_yes", "grep -q Yes $2");
    for (printed, flag, with_it) in [
        ("YES 0.333333 7", "--ignore-case", "--ignore-case"),
        ("Yes 0.3333333333 7.0", "--tolerance", "--tolerance 1e-6"),
        ("Yes 7 0.333333", "--checker", "--checker says_yes"),
        ("Yes 0.5 2", "If several answers are right", "--checker says_yes"),
    ] {
        let report = desk.check(&format!("--input 1.in -- echo {printed}"));
        assert_mentions(&report["explanation"], flag);
        assert_verdict(&desk.check(&format!("--input 1.in {with_it} -- echo {printed}")), "AC");
    }
    let report = desk.check("--input 1.in --tolerance 0.001 --ignore-case -- echo yes nan 7");
    assert_mentions(&report["explanation"], "NaN");
    assert_mentions(&report["replay"], "--tolerance 1e-3 --ignore-case");
    let against_nan = desk.check("--gen echo --against 'echo nan' --tolerance 1e-6 -- echo 1");
    assert_mentions(&against_nan["error"], "NaN is expected");
}

#[test]
fn files_that_were_left_out_or_had_no_answer_are_named() {
    for overlooked in ["d/2.in.txt", "d/other/2.in"] {
        let desk = Desk::new();
        desk.write("d/1.in", "1");
        desk.write(overlooked, "2");
        let notes = &desk.check("--input d -- cat")["notes"];
        assert_mentions(&notes[1], "No answer was found for d/1.in");
        assert_mentions(&notes[2], overlooked);
    }
}

#[test]
fn a_checker_that_breaks_on_a_given_answer_is_replayed_with_it() {
    let desk = Desk::new();
    desk.write("1.in", "1");
    desk.write("1.ans", "1");
    desk.script("checker", "[ ! -s $3 ] || exit 3");
    desk.expect(2, desk.check("--input . --checker checker -- cat")["replay"].as_str().unwrap());
}

#[test]
fn a_sample_beyond_the_reference_does_not_excuse_it_from_a_longer_one_of_small_values() {
    let desk = Desk::new();
    let samples = "sample:\n1\n1000000\noutput: 1\nsample:\n5\n1 1 1 1 1\noutput: 5\n";
    desk.write("format", format!("n\na[n]\n1 <= n <= 9\n1 <= a <= 1e6\n{samples}"));
    desk.script("brute", "! grep -q 1000000 && echo 0");
    let report = desk.check("format --against brute -- head -n 1");
    assert_mentions(&report["error"], "your brute force fails the sample");
}
