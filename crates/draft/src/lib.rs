//! Drafts a format from a problem's statement. It only writes text: start at [`draft`].
//!
//! ```text
//! html, page -> sections -> sentence, formula -> statement        the text, in one form
//! block, or mentions and search -> values -> start                a layout that fits the samples
//! constraints, promises -> leftovers -> sheet                     the constraints and the questions
//! ```
//!
//! Nothing here knows what a constraint means. The notation is asked whether the format still loads,
//! with its samples, after each line. Whatever is left over or made up becomes a question.

/// A pattern that is compiled once.
macro_rules! regex {
    ($pattern:literal) => {{
        use std::sync::LazyLock;
        static REGEX: LazyLock<regex_lite::Regex> = LazyLock::new(|| crate::compile($pattern));
        &*REGEX
    }};
}

mod block;
mod constraints;
mod flags;
mod formula;
mod html;
mod layout;
mod leftovers;
mod mentions;
mod names;
mod page;
mod promises;
mod queries;
mod reader;
mod samples;
mod scope;
mod search;
mod sections;
mod sentence;
mod sheet;
mod start;
mod statement;
mod values;
mod words;

use regex_lite::Regex;
use sentence::{Role, Sentence};
use sheet::{Sheet, Standing};
use statement::Statement;
use std::collections::HashSet;

pub const MAX_STATEMENT_MIB: u64 = 16;
/// These limits leave out markup and samples. They bound the time that the patterns take.
const MAX_PROSE_BYTES: usize = 200_000;
const MAX_SPECIFICATION_BYTES: usize = 20_000;

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Why a text is not taken for a statement.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("it is empty")]
    Empty,
    #[error(
        "it is no text, but a PDF, a picture or a web archive; copy the statement into a text file, or save the page as HTML"
    )]
    NotText,
    #[error(
        "it has more than {MAX_PROSE_BYTES} bytes of text besides its samples; copy just one problem's statement into a file"
    )]
    TooMuchProse,
    #[error(
        "it has more than {MAX_SPECIFICATION_BYTES} bytes about the input; put a line `Input` before that part, and a line `Output` after it"
    )]
    LongInputSection,
}

pub struct Draft {
    pub text: String,
    /// How many of its lines start with `?`.
    pub questions: usize,
}

const HOW_TO_ANSWER: &str = "\
# Each line that starts with `?` is a question, and any comment below it is a suggestion.
# Write the constraint that it calls for, if there is one, and delete the question.
";

pub fn draft(text: &str) -> Result<Draft, Refusal> {
    let statement = Statement::read(text)?;
    let inputs = statement.samples.tried();
    let mut sheet = start::start(&statement, &inputs).unwrap_or_default();
    ask_about_the_whole(&mut sheet, &statement, &inputs);
    constrain(&mut sheet, &statement.sentences);
    let samples = statement.samples.print();
    if sheet.questions.is_empty() && bouton_notation::parse(&(sheet.print() + &samples)).is_err() {
        sheet.ask("A long or unusual sample does not fit. `bouton list` will say why.", &[]);
    }
    let help = if sheet.questions.is_empty() { "" } else { HOW_TO_ANSWER };
    let text = [help, &flags::comments(&statement.prose), &sheet.print(), &samples].concat();
    Ok(Draft { text, questions: sheet.questions.len() })
}

fn ask_about_the_whole(sheet: &mut Sheet, statement: &Statement, inputs: &[String]) {
    let Statement { prose, samples, .. } = statement;
    let has_points = !sheet.on_edges("@").is_empty();
    #[rustfmt::skip]
    let doubts = [
        // A browser copies each subscript as a line, and follows it with a zero-width space.
        (prose.lines().any(|line| line.trim() == "\u{200B}"), "Copying has broken the formulas. Save the page as HTML, and draft from that file."),
        (!sheet.has_a_layout(), "No layout was found that fits the samples. Write it above the constraints."),
        (inputs.is_empty(), "No sample was found to try the layout on. Add one below a line `sample:`."),
        (inputs.iter().any(|input| input.contains("\n\n")), "A sample has a blank line. If the input must have it, write `\"\"` for it in the layout."),
        (samples.has_an_unclear_end, "The end of a sample's output was not marked. Check the outputs below."),
        (samples.leaves_some_out(), "Some samples were left out, since a format cannot hold them. Give them with --input."),
        (has_points && flags::find("polygon|clockwise|多边形|时针", prose).is_some(), "If the points must form a polygon, no constraint can say so. Give a validator with --valid."),
        (flags::find(flags::INTERACTIVE, prose).is_some(), "The problem is interactive, so the layout and the samples must be what the interactor reads."),
    ];
    doubts.iter().filter(|(arises, _)| *arises).for_each(|(_, doubt)| sheet.ask(doubt, &[]));
}

fn constrain(sheet: &mut Sheet, all: &[Sentence]) {
    // Some pages repeat the other sections within the story.
    let mut sentences = Vec::from_iter(all.iter().filter(|it| it.role != Role::Aside));
    sentences.sort_by_key(|it| it.role == Role::Story);
    let mut seen = HashSet::new();
    sentences.retain(|it| seen.insert(&it.text));

    let mut rests =
        Vec::from_iter(sentences.iter().map(|it| constraints::take_formulas(sheet, it)));
    if sheet.has_a_layout() {
        for (sentence, rest) in sentences.iter().zip(&mut rests) {
            promises::take_promises(sheet, sentence, rest);
        }
    }
    sheet.drop_needless(Standing::MadeUp);
    sheet.drop_needless(Standing::Spare);
    values::ask_for_bounds(sheet);
    for (sentence, rest) in sentences.iter().zip(&rests) {
        leftovers::ask_about(sheet, sentence, rest);
    }
    leftovers::ask_about_directions(sheet, &sentences);
}
