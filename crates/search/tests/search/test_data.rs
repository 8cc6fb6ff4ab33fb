//! The inputs that `cases` and `preview` choose for a format.

use crate::programs::{
    PALINDROMES, crashes, doubles, is_a_varied_palindrome, numbers, problem, silent,
};
use bouton_search::{TestFile, preview, test_data};
use std::collections::BTreeSet;

#[test]
fn test_data_has_rare_answers_and_sizes_between() {
    let format = format!("{PALINDROMES} / sample: / 6 / 2000 7 5 5 7 2000");
    let files = test_data(&problem(&format, &is_a_varied_palindrome, None), 0).unwrap().0;
    let yes = files.iter().filter(|file| file.output == "YES").count();
    assert!(5 * yes.min(files.len() - yes) >= files.len(), "{yes} of {}", files.len());
    let digits = |file: &TestFile| numbers(&file.input)[0].ilog10();
    assert_eq!(files.iter().map(digits).collect::<BTreeSet<_>>(), (0..=3).collect());
}

#[test]
fn test_data_says_when_a_validator_has_cut_a_file_down() {
    let odd = crashes(|n| n[1..].iter().any(|n| n % 2 == 1));
    let task = problem("t / repeat t: a / 1 <= t, a <= 1000", &doubles, None).with_validator(&odd);
    let files = test_data(&task, 0).unwrap().0;
    let most = files.iter().find(|file| file.purpose.contains("very long case")).unwrap();
    assert!(most.cases < 1000 && most.purpose.contains("validator"), "{most:?}");
}

#[test]
fn a_preview_shows_inputs_where_no_short_one_is_valid() {
    let format = "n / repeat 2*n: u v / 1 <= n / 1 <= u, v <= n <= 100 / graph (u, v) / u + v <= n";
    assert_eq!(preview(&problem(format, &silent, None), 0, 4).len(), 4);
}
