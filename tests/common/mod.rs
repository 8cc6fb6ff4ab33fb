/// Compares `text` with `snapshots/NAME.snap`. Check it against the oracle first, so that
/// accepting a snapshot cannot bless a wrong answer.
pub(crate) fn snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../snapshots",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, text);
    });
}
