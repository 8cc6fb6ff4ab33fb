/// Compares `text` with `snapshots/NAME.snap`, whose header names the calling test and says what
/// it shows. Check the text against the oracle first, so that accepting a snapshot cannot bless a
/// wrong answer.
macro_rules! snapshot {
    ($name:expr, $shows:expr, $text:expr $(,)?) => {{
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        insta::with_settings!({
            snapshot_path => "../../snapshots",
            prepend_module_to_snapshot => false,
            description => $shows,
        }, {
            insta::assert_snapshot!($name.to_string(), $text, &format!("cargo test {test}"));
        });
    }};
}

pub(crate) use snapshot;
