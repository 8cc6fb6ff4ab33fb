//! The object that `bouton check --json` prints.

use super::Findings;
use crate::program::CompileError;
use crate::streams;
use bouton::harness::{Report, Shrinking};
use serde_json::json;
use std::collections::BTreeMap;
use std::time::Duration;

pub(super) fn object(
    findings: &Findings,
    error: Option<&anyhow::Error>,
    seed: u64,
    time: Duration,
) -> String {
    let reports = || findings.reports.iter().map(|(_, report)| report);
    let total = |count: fn(&Report) -> u64| reports().map(count).sum::<u64>();
    let mut methods = BTreeMap::<_, u64>::new();
    for (method, count) in reports().flat_map(|report| &report.methods) {
        *methods.entry(method.0).or_default() += count;
    }
    let failure = reports().find_map(|report| report.failure.as_ref());
    let mut object = json!({
        "verdict": match error {
            Some(error) => error.is::<CompileError>().then_some("CE"),
            None => Some(failure.map_or("AC", |failure| failure.verdict.code())),
        },
        "problems": findings.reports.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(),
        "cases": total(|report| report.cases),
        "methods": methods,
        "unjudged": total(|report| report.unjudged),
        "runs": total(|report| report.runs),
        "seconds": time.as_secs_f64(),
        "seed": seed,
        "notes": findings.notes,
    });
    if let Some(failure) = failure {
        object["input"] = json!(failure.input);
        object["expected"] = json!(failure.expected);
        object["actual"] = json!(String::from_utf8_lossy(&failure.actual));
        object["stderr"] = json!(String::from_utf8_lossy(&failure.stderr));
        object["explanation"] = json!(failure.explanation);
        object["smallest"] = json!(failure.shrinking == Shrinking::Smallest);
        object["cut_short"] =
            json!(matches!(failure.shrinking, Shrinking::OutOfRuns | Shrinking::OutOfTime));
        object["flaky"] = json!(failure.flaky);
        object["replay"] = json!(findings.replay);
    }
    if let Some(error) = error {
        object["error"] = json!(format!("{error:#}"));
    }
    // JSON lets DEL and the C1 controls through, and a terminal may act on those.
    let escape = |character: char| match character.is_control() {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    object.to_string().chars().map(escape).collect::<String>() + "\n"
}

/// A script that asked for JSON gets an object even when its flags cannot be parsed.
pub(crate) fn report_usage_error(error: &clap::Error) {
    let ours: Vec<_> = std::env::args_os().skip(1).take_while(|word| word != "--").collect();
    if error.use_stderr() && ours.starts_with(&["check".into()]) && ours.contains(&"--json".into())
    {
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        let error = anyhow::Error::msg(cause.to_owned());
        let _ = streams::print(&object(&Findings::default(), Some(&error), 0, Duration::ZERO));
    }
}
