//! What the command shows of how a format was read.

use crate::common::snapshot;
use crate::{Desk, assert_mentions, assert_verdict};
use serde_json::json;

const FLATTENED: &str = "# A title\nn\n1≤n≤109 # pasted\nsample:\n7\noutput:\n7\n";

#[test]
fn snapshot_of_a_line_with_two_readings() {
    let desk = Desk::new();
    desk.write("format", FLATTENED);
    let shown = desk.run("bouton list format").stderr;
    snapshot!("messages/two_readings", "What `list` says of a line with two readings", &shown);
}

#[test]
fn nothing_is_judged_by_a_line_with_two_readings_until_it_is_listed() {
    let desk = Desk::new();
    desk.write("old", FLATTENED);
    desk.write("1.in", "7\n");
    desk.script("same", "cat");
    let listed = desk.expect(0, "bouton list old > new 2> /dev/null && cat new");
    assert_eq!(listed, "# A title\nn\n1 <= n <= (109) # pasted\nsample:\n7\noutput:\n7\n");
    for command in [
        "preview @",
        "validate @ 1.in",
        "cases @ data --against same",
        "check @ same --against cat",
    ] {
        let [old, new] =
            ["old", "new"].map(|it| desk.run(&format!("bouton {}", command.replace('@', it))));
        assert_eq!((old.code, &*old.stdout, new.code, &*new.stderr), (2, "", 0, ""), "{command}");
        assert!(old.stderr.contains("write `1<=n<=10^9`"), "{}", old.stderr);
    }
    assert_mentions(
        &desk.check("new same --against cat --where 'n <= 105'")["error"],
        "--where:1:",
    );
}

#[test]
fn a_format_with_two_readings_is_not_taken_for_an_input_and_a_flag_is_not_pasted() {
    let desk = Desk::new();
    desk.write("kept.in", FLATTENED);
    desk.expect(2, "bouton check swust99 --save kept.in -- false");
    assert_eq!(desk.read("kept.in"), FLATTENED);
    desk.expect(0, "bouton check swust99 --max-value 109 --where 'N <= 5' --duration 0.1");
}

#[test]
fn list_prints_a_format_that_loads_again_with_its_samples() {
    let desk = Desk::new();
    desk.write(
        "format",
        "$N$\n$P_2$ $\\dots$ $P_N$\n$2 \\le N \\le 9$, $1 ≤ P_i < i$\nsample:\n3\n1  2\n",
    );
    let plain = desk.expect(0, "bouton list format | tee plain");
    assert_eq!(plain, "N\nP[2..N]\n2 <= N <= 9\n1 <= P < i\nsample:\n3\n1 2\n");
    assert_eq!(desk.expect(0, "bouton list plain"), plain);
}

#[test]
fn a_constraint_on_the_answer_needs_a_reference_and_refuses_a_given_input() {
    let desk = Desk::new();
    desk.write("format", "n\n1 <= n <= 9\nanswer != 5\n");
    desk.write("5.in", "5\n");
    desk.script("same", "cat");
    assert!(desk.expect(0, "bouton validate format 5.in").contains("cannot check"));
    assert_mentions(&desk.check("format same")["error"], "--against");
    let given = desk.check("format --against same --input 5.in -- false");
    assert_mentions(&given["error"], "breaks `answer != 5`");
    let report = desk.check("format --against same -- tr 5 6");
    assert_verdict(&report, "AC");
    assert_eq!(report["gaps"], json!([{"kind": "excluded", "cases": 1}]));
}

#[test]
fn the_ranges_of_a_pass_have_decimals_and_each_name_once() {
    let desk = Desk::new();
    desk.write("format", "one of\n  1 x\n  2 x\n  3\nreal x with 1 decimals\n-0.5 <= x <= 0.5\n");
    desk.script("same", "cat");
    assert_eq!(desk.check("format same --against cat")["ranges"]["x"]["run"], json!([-0.5, 0.5]));
    let report = desk.expect(0, "bouton check format same --against cat");
    assert!(report.contains("for: x = -0.5 to 0.5.\n"), "{report}");
}
