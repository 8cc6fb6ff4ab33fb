//! The input that failed last time is tried first.

use crate::Desk;
use serde_json::{Value, json};

/// With a cache of its own, and no seed.
fn check(desk: &Desk, variables: &str, args: &str) -> Value {
    let ran =
        desk.run(&format!("{variables} XDG_CACHE_HOME=$PWD/cache bouton check --json {args}"));
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn the_report_says_whether_it_still_fails_or_now_passes() {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 30\n");
    let wrong_on = |n: u32| desk.script("mine", &format!("sed 's/^{n}$/0/'"));
    let after = |flags: &str| {
        let mut report = check(&desk, "", &format!("format mine --against cat {flags}"));
        json!([report["last_failure"].take(), report["input"].take()])
    };
    wrong_on(17);
    assert_eq!(after(""), json!([null, "17\n"]));
    assert_eq!(after(""), json!(["still_fails", "17\n"]));
    assert_eq!(after("--seed 0"), json!([null, "17\n"]));
    assert_eq!(check(&desk, "", "format --against cat -- cat")["last_failure"], json!(null));
    wrong_on(23);
    assert_eq!(after(""), json!(["now_passes", "23\n"]));
    assert_eq!(after("--where 'n < 20'"), json!(["not_valid", null]));
    assert_eq!(after("--where 'n < 20'"), json!(["not_valid", null]));
    assert_eq!(check(&desk, "", "format mine")["last_failure"], "unanswered");
    wrong_on(0);
    assert_eq!([after(""), after("")], [json!(["now_passes", null]), json!([null, null])]);
}

#[test]
fn with_no_format_the_generator_must_vouch_for_it() {
    let desk = Desk::new();
    desk.script("mine", "grep -v 3; true");
    let at = |time| check(&desk, time, "mine --against cat --gen gen")["last_failure"].take();
    let last = || at("");
    desk.script("gen", "echo $1");
    assert_eq!([last(), last()], [json!(null), json!("still_fails")]);
    desk.script("gen", "echo $1 # edited");
    assert_eq!(last(), "still_fails");
    // These take no heed of their seed, and the second is the same until its clock moves.
    for unseeded in ["echo 3 $$", "echo 3 $CLOCK"] {
        desk.script("gen", unseeded);
        assert_eq!([at("CLOCK=1"), at("CLOCK=2")], ["not_valid", "still_fails"]);
    }
}

#[test]
fn an_unseeded_generator_has_changed_if_a_file_that_it_names_has() {
    let desk = Desk::new();
    let last = || check(&desk, "", "mine --against cat --gen 'sh gen'")["last_failure"].take();
    desk.write("gen", ". ./limits.sh # mine\necho $most $$");
    desk.write("limits.sh", ". lib/bounds.sh");
    for (most, retried) in [(9, json!(null)), (9, json!("still_fails")), (5, json!("not_valid"))] {
        desk.write("lib/bounds.sh", format!("most={most}"));
        desk.script("mine", &format!("true # after {retried}"));
        assert_eq!(last(), retried);
    }
}
