//! Files as people really have them.

use crate::common::snapshot;
use crate::readers::compare_readers;
use crate::{answer, attempt};
use bouton::solutions::{Solve, hdu1850, hdu2176, swust99};

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect()
}

fn spaced_by(text: &str, space: &[u8]) -> Vec<u8> {
    text.split(' ').map(str::as_bytes).collect::<Vec<_>>().join(space)
}

fn forms(clean: &str) -> Vec<Vec<u8>> {
    let crlf = clean.replace('\n', "\r\n");
    let mut forms: Vec<Vec<u8>> = [
        crlf.clone(),
        clean.replace('\n', "\r"),
        clean.replace('\n', " "),
        clean.replace(' ', "\n"),
        format!("\n \t{}", clean.replace(' ', " \t ").replace('\n', " \n\n")),
        clean.trim_end().to_owned(),
        format!("\u{FEFF}{clean}"),
        format!("{crlf}\x1A"),
        format!("{}\x1A\r\n", clean.trim_end()),
        clean.replace(' ', " +"),
        clean.replace(' ', &format!(" {}", "0".repeat(70))),
        clean.replace(' ', "\u{A0}"),
        clean.replace(' ', "\u{3000}"),
    ]
    .map(String::into_bytes)
    .into();
    forms.extend([spaced_by(clean, b"\xA0"), spaced_by(clean, b"\xA1\xA1")]);
    forms.push(utf16(&crlf, u16::to_le_bytes));
    forms.push(utf16(&clean.replace(' ', "\u{3000}"), u16::to_be_bytes));
    forms
}

fn assert_readers_agree(input: &[u8]) {
    for sizes in [&[][..], &[1], &[2, 0, 3]] {
        assert_eq!(compare_readers(input, sizes), Ok(()));
    }
}

#[test]
fn every_form_gets_the_answer_of_the_clean_file() {
    let nim = "2\n45 45\n3\n3 6 9\n";
    let programs: [(Solve, _, _); 3] = [
        (hdu2176::solve, nim, "No\nYes\n9 5\n"),
        (hdu1850::solve, nim, "0\n1\n"),
        (swust99::solve, "3 1\n2 1\n", "A\nB\n"),
    ];
    for (solve, clean, expected) in programs {
        for copies in [1, 20_000] {
            for form in forms(&clean.repeat(copies)) {
                assert!(answer(solve, &form) == expected.repeat(copies), "{:?}", &form[..8]);
            }
        }
        forms(&clean.repeat(20)).iter().for_each(|form| assert_readers_agree(form));
    }
}

#[test]
fn nim_ignores_whatever_follows_the_closing_zero() {
    assert_eq!(answer(hdu1850::solve, "1 5\n0\nSample Output\n1 -2.5\n"), "1\n");
    assert_eq!(answer(hdu1850::solve, ""), "");
}

#[test]
fn cases_outside_the_statement_are_answered() {
    assert_eq!(answer(hdu2176::solve, "2 0 0 2 0 7"), "No\nYes\n7 0\n");
    assert_eq!(answer(hdu2176::solve, "1 18446744073709551615"), "Yes\n18446744073709551615 0\n");
    assert_eq!(
        answer(hdu1850::solve, format!("10000000 0{}", " 1".repeat(9_999_999))),
        "9999999\n"
    );
    assert_eq!(answer(swust99::solve, "1 3 1 2 18446744073709551615 2"), "A\nB\nA\n");
}

#[test]
fn snapshot_of_bad_input_refused_after_the_earlier_answers() {
    let mut odd_utf16 = utf16("1 5 1 ", u16::to_le_bytes);
    odd_utf16.push(b'7');
    let mut half_a_pair = utf16("1 5 😀😀", u16::to_be_bytes);
    half_a_pair.truncate(half_a_pair.len() - 2);
    let nim: &[&[u8]] = &[
        b"Sample Input\n2\n45 45\n",
        b"1\n5\n2\n3 -4\n",
        b"1\r\n5\r\n\r\n2\r\n3 4.5\r\n",
        b"1\r5\r3\r1,2,3\r",
        b"1\n5\n1\n18446744073709551616\n",
        b"1\n5\n1\n184467440737095516150\n",
        b"1\n5\n3\n1 2\n\n\n",
        b"1\n5\n3",
        b"1\n5\n10000001\n1 2 3\n",
        b"1\n5\n1\n+\n",
        b"1\n5\n1\n7-3\n",
        b"1\n5\n\x1A1\n5\n",
        b"1\0\n\x005\0",
        b"\xEF\xBB",
        b"1\n5\n1\n\x1B[31m\xFF\n",
        b"1 5 1 0123456789012345678901234567890x",
        b"1 5 1 00000000000000000000000000000000x",
        "1\n5\n2\n3，4\n".as_bytes(),
        &odd_utf16,
        &half_a_pair,
    ];
    let euclid: &[&[u8]] = &[b"3 1\n0 4\n", b"3 1\n4 0\n", b"3 1\n7\n7\n8 2\n", b"3 1\n5\n"];
    let mut text = String::new();
    for (name, solve, inputs) in
        [("hdu1850", hdu1850::solve as Solve, nim), ("swust99", swust99::solve, euclid)]
    {
        for input in inputs {
            assert_readers_agree(input);
            let (output, error) = attempt(solve, input);
            let answered = input.starts_with(b"S") || input.len() < 3 || input[1] == 0;
            assert_eq!(output.lines().count(), usize::from(!answered));
            text += &format!("{name} < \"{}\"\n    {}\n", input.escape_ascii(), error.unwrap());
        }
    }
    snapshot!(
        "messages/input_errors",
        "Bad input to the judge binaries, and the one line that each prints",
        &text
    );
}

#[test]
fn an_error_deep_in_a_file_names_its_own_line() {
    for line_end in ["\n", "\r\n", "\r"] {
        let pairs = |count| format!("123456 3{line_end}").repeat(count);
        let (output, error) =
            attempt(swust99::solve, format!("{}77 077{line_end}{}", pairs(20_000), pairs(50)));
        assert_eq!(output, "B\n".repeat(20_000));
        assert_eq!(
            error.unwrap(),
            "line 20001, case 20001, at \"077\": the two numbers must differ"
        );
    }
}

#[test]
fn long_runs_of_blank_lines_are_counted() {
    for line_end in ["\n", "\r\n", "\r"] {
        for breaks in (1..20_000).step_by(127) {
            let input = format!("3 1{}7 7{}", line_end.repeat(breaks), " ".repeat(64));
            let error = attempt(swust99::solve, input).1.unwrap();
            assert!(error.starts_with(&format!("line {}, case 2,", breaks + 1)), "{error}");
        }
    }
}

#[test]
fn text_that_crosses_the_readers_block_and_fills_the_writers_is_read_alike() {
    for case in ["9 1 1 1 1 1 1 1 1 1\r\n", "+2\u{A0}18446744073709551615 007 "] {
        let text = case.repeat(20_000) + "x";
        assert_eq!(compare_readers(text.as_bytes(), &[]), Ok(()));
    }
}

#[test]
fn an_endless_word_is_refused_at_once() {
    for byte in [b'9', b'x', 0] {
        let error = hdu2176::solve(&mut std::io::repeat(byte), &mut Vec::new()).unwrap_err();
        assert!(error.to_string().starts_with("line 1, case 1, at "), "{error}");
    }
}
