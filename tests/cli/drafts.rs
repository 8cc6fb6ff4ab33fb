//! `bouton draft`, on a statement in each markup.

use crate::common::snapshot;
use crate::{Desk, ROOT};
use std::fs;
use std::path::Path;

const STATEMENTS: [&str; 5] = ["block.md", "chinese.md", "latex.tex", "plain.txt", "saved.html"];

fn statement(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join("crates/draft/tests/statements").join(name)).unwrap()
}

fn drafted(desk: &Desk, statement: impl AsRef<[u8]>) -> String {
    desk.write("statement", statement);
    let ran = desk.run("bouton draft statement");
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.stdout
}

#[test]
fn snapshot_of_a_draft_in_each_markup() {
    let desk = Desk::new();
    let drafts = STATEMENTS.map(|name| format!("==== {name}\n{}", drafted(&desk, statement(name))));
    snapshot!(
        "messages/drafts",
        "What `bouton draft` prints for a statement in each markup",
        drafts.concat()
    );
}

#[test]
fn a_statement_gives_one_draft_however_it_was_saved() {
    let desk = Desk::new();
    for text in STATEMENTS.map(statement) {
        let (clean, windows) =
            (drafted(&desk, &text), format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
        assert_eq!(desk.run("bouton draft < statement").stdout, clean);
        assert_eq!(drafted(&desk, &windows), clean);
        assert_eq!(
            drafted(&desk, Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes))),
            clean
        );
    }
}

#[test]
fn a_draft_judges_nothing_until_its_questions_are_answered() {
    let desk = Desk::new();
    let draft = drafted(&desk, statement("latex.tex"));
    desk.write("format.txt", &draft);
    for command in
        ["check format.txt -- sort", "preview format.txt", "list format.txt", "validate format.txt"]
    {
        let error = desk.expect(2, &format!("bouton {command}"));
        assert!(
            error.contains("this question is still open") && error.contains("? No two posts"),
            "{error}"
        );
    }
    desk.write("format.txt", draft.replace("? No two posts are at one point.\n# ", ""));
    assert!(desk.expect(0, "bouton list format.txt").contains("\ndistinct (x, y)\n"));
}

#[test]
fn a_long_file_and_an_address_are_refused() {
    let desk = Desk::new();
    fs::File::create(desk.path("page.html")).unwrap().set_len((16 << 20) + 1).unwrap();
    assert_eq!(
        desk.expect(2, "bouton draft page.html"),
        "bouton: page.html is larger than 16 MiB\n"
    );
    assert!(desk.expect(2, "bouton draft < page.html").contains("larger than 16 MiB"));
    assert!(desk.expect(2, "bouton draft https://judge.invalid/1").contains("Save the page"));
}
