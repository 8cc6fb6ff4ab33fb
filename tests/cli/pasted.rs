//! What the command shows of how a format was read.

use crate::common::snapshot;
use crate::{Desk, assert_mentions, assert_verdict};
use serde_json::json;

const FLATTENED: &str = "n\n1≤n≤109\n";

#[test]
fn snapshot_of_a_warning() {
    let desk = Desk::new();
    desk.write("format", FLATTENED);
    let warning = desk.run("bouton list format").stderr;
    snapshot!("messages/format_warning", "A line that may be meant otherwise", &warning);
}

#[test]
fn every_command_that_loads_a_format_shows_its_warning() {
    let desk = Desk::new();
    desk.write("format", FLATTENED);
    desk.write("1.in", "7\n");
    desk.script("same", "cat");
    let warning = desk.run("bouton list format").stderr;
    assert!(warning.contains("warning"), "{warning}");
    for command in [
        "preview format",
        "validate format 1.in",
        "cases format data --against same",
        "check format same --against cat",
    ] {
        let ran = desk.run(&format!("bouton {command}"));
        assert_eq!((ran.code, &ran.stderr), (0, &warning), "{command}");
    }
    let report = desk.check("format same --against cat --where 'n <= 105'");
    assert_mentions(&report["warnings"][0], "format:2:");
    assert_mentions(&report["warnings"][1], "--where:1:");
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
