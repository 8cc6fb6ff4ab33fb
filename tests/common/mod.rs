/// Compares `text` with `snapshots/FOLDER/NAME.snap`, whose header names the calling test and says
/// what it shows. The games' answers go in `answers`, and the tool's own words in `messages`. Check
/// the text against the oracle first, so that accepting a snapshot cannot bless a wrong answer.
///
/// `cargo test snapshot` runs just the tests that call this, so name them so and keep them quick.
macro_rules! snapshot {
    ($path:expr, $shows:expr, $text:expr $(,)?) => {{
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        assert!(test.contains("snapshot"), "{test} takes a snapshot, so its name must have `snapshot`");
        // insta would turn the slash into part of the file's name.
        let path = $path.to_string();
        let (folder, name) = path.split_once('/').expect("a snapshot's path is FOLDER/NAME");
        insta::with_settings!({
            snapshot_path => format!("../../snapshots/{folder}"),
            prepend_module_to_snapshot => false,
            description => $shows,
        }, {
            insta::assert_snapshot!(name, $text, &format!("cargo test {test}"));
        });
    }};
}

pub(crate) use snapshot;
