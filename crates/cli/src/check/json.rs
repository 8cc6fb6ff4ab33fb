//! The object that `bouton check --json` prints.

use super::findings::{Findings, Retried, TestLine};
use crate::streams;
use anyhow::Result;
use bouton_format::Number;
use bouton_program::CompileError;
use bouton_search::{Basis, Bound, Example, Gap, Report, Shrinking, Taken, Timing, Worth};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

#[derive(Serialize)]
struct Object<'a> {
    verdict: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    problems: Vec<&'a str>,
    cases: u64,
    methods: BTreeMap<&'static str, u64>,
    unjudged: u64,
    runs: u64,
    seconds: f64,
    seed: u64,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_failure: Option<Retried>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tests: Vec<JsonTest<'a>>,
    #[serde(flatten)]
    pass: Option<Pass<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    ranges: BTreeMap<&'a str, Ranges>,
    #[serde(flatten)]
    peak: Option<Peak<'a>>,
    #[serde(flatten)]
    failure: Option<FailedRun<'a>>,
    #[serde(flatten)]
    trouble: Option<TroubledRun<'a>>,
}

#[derive(Serialize)]
struct JsonTest<'a> {
    name: &'a str,
    verdict: Option<&'static str>,
    cpu_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

impl<'a> From<&'a TestLine> for JsonTest<'a> {
    fn from(TestLine { name, result, error }: &'a TestLine) -> Self {
        let cpu_seconds = result.cpu.map(|cpu| cpu.as_secs_f64());
        Self { name, verdict: result.code(), cpu_seconds, error: error.as_deref() }
    }
}

#[derive(Serialize)]
struct TroubledRun<'a> {
    input: &'a str,
    replay: Option<&'a str>,
}

#[derive(Serialize)]
struct Pass<'a> {
    worth: Option<&'static str>,
    exhaustive: bool,
    gaps: Vec<JsonGap<'a>>,
}

/// These keys are kept across releases, so they are not derived from those of `Gap`.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum JsonGap<'a> {
    NoReference { cases: u64 },
    GeneratorRepeats { runs: u64, different: u64 },
    GeneratorInvalid { inputs: u64, examples: Vec<JsonExample<'a>> },
    NeverRun { bounds: Vec<(&'a str, JsonNumber)> },
    NeverCompared { bounds: Vec<(&'a str, JsonNumber)> },
    NeverInspected { bounds: Vec<(&'a str, JsonNumber)> },
    UsualAnswer { answer: &'a str, count: u64, total: u64 },
    Refused { cases: u64, examples: Vec<JsonExample<'a>> },
    Excluded { cases: u64 },
    Unanswered { cases: u64, not_run: u64, examples: Vec<JsonExample<'a>> },
}

#[derive(Serialize)]
struct JsonExample<'a> {
    input: &'a str,
    cause: &'a str,
}

impl<'a> From<&'a Gap> for JsonGap<'a> {
    fn from(gap: &'a Gap) -> Self {
        let pairs =
            |bounds: &'a [Bound]| bounds.iter().map(|it| (&*it.name, it.value.into())).collect();
        let shown = |examples: &'a [Example]| {
            examples.iter().map(|Example { input, cause }| JsonExample { input, cause }).collect()
        };
        match gap {
            &Gap::NoReference { cases, .. } => Self::NoReference { cases },
            &Gap::GeneratorRepeats { runs, different } => {
                Self::GeneratorRepeats { runs, different }
            }
            &Gap::GeneratorInvalid { inputs, ref examples, .. } => {
                Self::GeneratorInvalid { inputs, examples: shown(examples) }
            }
            Gap::NeverRun(bounds) => Self::NeverRun { bounds: pairs(bounds) },
            Gap::NeverCompared(bounds) => Self::NeverCompared { bounds: pairs(bounds) },
            Gap::NeverInspected(bounds) => Self::NeverInspected { bounds: pairs(bounds) },
            &Gap::UsualAnswer { ref answer, count, total } => {
                Self::UsualAnswer { answer, count, total }
            }
            &Gap::Refused { cases, ref examples, .. } => {
                Self::Refused { cases, examples: shown(examples) }
            }
            &Gap::Excluded { cases, .. } => Self::Excluded { cases },
            &Gap::Unanswered { cases, not_run, ref examples, .. } => {
                Self::Unanswered { cases, not_run, examples: shown(examples) }
            }
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonNumber {
    Integer(i128),
    Real(f64),
}

impl From<Number> for JsonNumber {
    fn from(Number { units, decimals }: Number) -> Self {
        match decimals {
            0 => Self::Integer(units),
            _ => Self::Real(units as f64 / 10f64.powi(decimals as i32)),
        }
    }
}

#[derive(Serialize)]
struct Ranges {
    compared: Option<[JsonNumber; 2]>,
    run: Option<[JsonNumber; 2]>,
}

#[derive(Serialize)]
struct Peak<'a> {
    cpu_seconds: f64,
    memory_mib: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    slowest_input: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonTiming<'a> {
    name: &'a str,
    size: i128,
    cpu_seconds: f64,
}

impl<'a> From<&'a Timing> for JsonTiming<'a> {
    fn from(Timing { name, size, cpu, .. }: &'a Timing) -> Self {
        Self { name, size: *size, cpu_seconds: cpu.as_secs_f64() }
    }
}

#[derive(Serialize)]
struct FailedRun<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    found_after: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer_file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    generator_seed: Option<u32>,
    input: &'a str,
    expected: Option<&'a str>,
    actual: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<Cow<'a, str>>,
    stderr: Cow<'a, str>,
    explanation: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    recipe: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attack: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    growth: Vec<JsonTiming<'a>>,
    smallest: bool,
    cut_short: bool,
    flaky: bool,
    replay: Option<&'a str>,
}

pub(super) fn print(
    findings: &Findings,
    error: Option<&anyhow::Error>,
    seed: u64,
    started: Instant,
) -> Result<()> {
    let reports = || findings.reports.iter().map(|(_, report)| report);
    let total = |count: fn(&Report) -> u64| reports().map(count).sum::<u64>();
    let mut methods = BTreeMap::<_, u64>::new();
    for (method, count) in reports().flat_map(|report| &report.methods) {
        *methods.entry(method.0).or_default() += count;
    }
    let ends = |taken: Option<Taken>| taken.map(|taken| [taken.min.into(), taken.max.into()]);
    let coverage = reports().flat_map(|report| &report.coverage);
    let gaps = || reports().flat_map(|report| &report.gaps);
    let object = Object {
        verdict: match error {
            Some(error) => error.is::<CompileError>().then_some("CE"),
            None => Some(findings.failure().map_or("AC", |failure| failure.verdict.code())),
        },
        error: error.map(|error| format!("{error:#}")),
        problems: findings.reports.iter().map(|(name, _)| name.as_str()).collect(),
        cases: total(|report| report.cases),
        methods,
        unjudged: total(|report| report.unjudged),
        runs: total(|report| report.runs),
        seconds: started.elapsed().as_secs_f64(),
        seed,
        notes: (gaps().map(Gap::to_string))
            .chain(findings.notes.iter().cloned())
            .chain(reports().flat_map(|report| &report.notes).chain(&findings.cautions).cloned())
            .collect(),
        last_failure: findings.retried,
        tests: findings.tests.iter().map(JsonTest::from).collect(),
        pass: (error.is_none() && findings.failure().is_none()).then(|| Pass {
            worth: reports().map(|report| report.worth().0).min().map(worth_as_word),
            exhaustive: reports().all(|report| report.is_exhaustive),
            gaps: gaps().map(JsonGap::from).collect(),
        }),
        warnings: &findings.warnings,
        ranges: coverage
            .map(|name| {
                (&*name.name, Ranges { compared: ends(name.compared), run: ends(name.run) })
            })
            .collect(),
        peak: findings.peak.map(|peak| Peak {
            cpu_seconds: peak.cpu.as_secs_f64(),
            memory_mib: peak.memory_mib(),
            slowest_input: findings.slowest_input(),
        }),
        failure: findings.failure().map(|failure| FailedRun {
            file: findings.failed_file.as_deref(),
            found_after: findings
                .failed_file
                .is_none()
                .then(|| (failure.found_at - started).as_secs_f64()),
            input: &failure.input,
            answer_file: if let Basis::Given(place) = &failure.basis { Some(place) } else { None },
            generator_seed: failure.generator_seed,
            expected: failure.basis.has_answer().then_some(&failure.expected),
            actual: String::from_utf8_lossy(&failure.actual),
            transcript: failure.transcript.as_deref().map(String::from_utf8_lossy),
            stderr: String::from_utf8_lossy(&failure.stderr),
            explanation: &failure.explanation,
            recipe: failure.profile.recipe.as_deref(),
            attack: failure.profile.attack.as_deref(),
            growth: failure.profile.growth.iter().map(JsonTiming::from).collect(),
            smallest: failure.shrinking == Shrinking::Smallest,
            cut_short: matches!(failure.shrinking, Shrinking::OutOfRuns | Shrinking::OutOfTime),
            flaky: failure.flaky,
            replay: findings.replay.as_deref(),
        }),
        trouble: (findings.troubled_input.as_deref())
            .map(|input| TroubledRun { input, replay: findings.replay.as_deref() }),
    };
    streams::write(|output| {
        object.serialize(&mut Serializer::with_formatter(&mut *output, NoControls))?;
        output.write_all(b"\n")
    })
}

fn worth_as_word(worth: Worth) -> &'static str {
    match worth {
        Worth::Unchecked => "unchecked",
        Worth::Given => "given",
        Worth::Weak => "weak",
        Worth::Partial => "partial",
        Worth::Strong => "strong",
        Worth::Complete => "complete",
    }
}

/// JSON lets through DEL, the C1 controls and the marks that reverse text, and a terminal may act on
/// those.
struct NoControls;

impl Formatter for NoControls {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        writer: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        let is_directional = |it| matches!(it, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        fragment.chars().try_for_each(|character| {
            match character.is_control() || is_directional(character) {
                true => write!(writer, "\\u{:04x}", u32::from(character)),
                false => writer.write_all(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        })
    }
}

/// A script that asked for JSON gets an object even when its flags cannot be parsed.
pub(crate) fn report_usage_error(error: &clap::Error) {
    let ours: Vec<_> = std::env::args_os().skip(1).take_while(|word| word != "--").collect();
    if error.use_stderr() && ours.starts_with(&["check".into()]) && ours.contains(&"--json".into())
    {
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        let _ = print(
            &Findings::default(),
            Some(&anyhow::Error::msg(cause.to_owned())),
            0,
            Instant::now(),
        );
    }
}
