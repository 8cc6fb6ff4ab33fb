//! No statement panics the drafter. A draft is a format exactly if it has no question, and no
//! character of the statement can act on a terminal from its comments or its questions.

#![no_main]

libfuzzer_sys::fuzz_target!(|statement: &str| {
    let Ok(draft) = bouton_draft::draft(statement) else { return };
    let text = &draft.text;
    let notation = || text.lines().take_while(|line| *line != "sample:");
    assert_eq!(notation().filter(|line| line.starts_with('?')).count(), draft.questions, "{text}");
    assert_eq!(bouton_notation::parse(text).is_ok(), draft.questions == 0, "{text}");
    assert!(!notation().any(|line| line.contains(char::is_control)), "{text:?}");
});
