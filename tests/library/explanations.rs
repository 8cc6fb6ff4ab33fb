use crate::common::snapshot;
use crate::{answer, numbers};
use bouton::harness::{Judge, Problem};
use bouton::problems::{Hdu1850, Hdu2176, Swust99};
use bouton::solutions::{hdu1850, hdu2176};

#[test]
fn snapshot_of_how_each_kind_of_wrong_answer_is_explained() {
    let wrong: [(&dyn Problem, &str, &[&str]); 10] = [
        (
            &Hdu2176,
            "2 3",
            &[
                "",
                "No",
                "Yes",
                "YES/3 2",
                "Yes 3 2",
                "Yes/3 1",
                "Yes/3 3",
                "Yes/3 -1",
                "Yes/7 2",
                "Yes/3,2",
                "Yes/3 2/done",
            ],
        ),
        (&Hdu2176, "5", &["Yes"]),
        (&Hdu2176, "4 4", &["Yes", "Yes/4 0", "\x1b[0mNo"]),
        (&Hdu2176, "1 1 1", &["Yes/1 0"]),
        (&Hdu2176, "7 6 5", &["Yes/5 1/6 2/7 3"]),
        (&Hdu1850, "7 11 13", &["1", "03", "three"]),
        (&Hdu1850, "1 2 3", &["3"]),
        (&Swust99, "2 1", &["A", "b"]),
        (&Swust99, "10 4", &["B"]),
        (&Swust99, "999998 2", &["B"]),
    ];
    let mut text = String::new();
    for (problem, case, outputs) in wrong {
        for output in outputs {
            let program = |_: &str| output.replace('/', "\n");
            let failure = Judge::new(problem)
                .replay(&program, &[numbers(case)], false)
                .unwrap()
                .failure
                .unwrap();
            let expected = failure.expected.trim_end().replace('\n', "/");
            let (name, explanation) =
                (problem.statement().name, failure.explanation.replace('\n', "\n    "));
            text += &format!(
                "{name}: {case}   expected {expected:?}, yours {output:?}\n    {explanation}\n"
            );
        }
    }
    snapshot!(
        "messages/explanations",
        "Each kind of wrong answer, and how a report explains it",
        &text
    );
}

#[test]
fn the_case_to_blame_is_named_even_when_it_prints_extra_lines() {
    let program = |input: &str| answer(hdu1850::solve, input).replace("3\n", "3\n9\n");
    let cases = [vec![1, 1], vec![1, 1, 1], vec![1, 2], vec![2, 2]];
    let failure = Judge::new(&Hdu1850).replay(&program, &cases, false).unwrap().failure.unwrap();
    assert_eq!(failure.explanation, "Case 2: Line 3 of the output should be absent, and is \"9\".");
}

#[test]
fn an_abridged_input_keeps_the_case_to_blame() {
    let program = |input: &str| answer(hdu2176::solve, input).replace("777 5\n", "");
    let mut cases = vec![vec![1, 1, 1]; 60];
    cases[40] = vec![777, 5];
    let failure = Judge::new(&Hdu2176).replay(&program, &cases, false).unwrap().failure.unwrap();
    let text = failure.to_string();
    assert!(text.split("Expected").next().unwrap().contains("    777 5\n"), "{text}");
}
