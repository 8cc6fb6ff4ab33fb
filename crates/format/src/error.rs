//! Mistakes in a format, and in an input.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::ops::Range;
use std::{fmt, io};

/// A file with more mistakes than this is probably no format at all.
const MAX_SHOWN: usize = 30;

/// The mistakes in a format. Each displays as its line, a caret, the cause and the likely fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError(Box<Mistakes>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Mistakes {
    /// In the order of the text. There is at least one.
    all: Vec<Mistake>,
    text: String,
    file: String,
    /// Where the constraints start that a flag added to the file's text.
    added_at: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Mistake {
    cause: String,
    fixes: Vec<String>,
    span: Range<usize>,
}

/// These serve the other crates, and are no part of the API.
#[doc(hidden)]
impl FormatError {
    pub fn new(span: Range<usize>, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::with_fixes(span, cause, vec![fix.into()])
    }

    pub fn with_fixes(span: Range<usize>, cause: impl Into<String>, fixes: Vec<String>) -> Self {
        let (all, file) = (vec![Mistake { cause: cause.into(), fixes, span }], "format".into());
        Self(Box::new(Mistakes { all, text: String::new(), file, added_at: usize::MAX }))
    }

    /// With the mistakes of these too, which must point into the same text.
    pub fn and(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        for mistake in others.into_iter().flat_map(|error| error.0.all) {
            if !self.0.all.contains(&mistake) {
                self.0.all.push(mistake);
            }
        }
        self.0.all.sort_by_key(|mistake| mistake.span.start);
        self
    }

    /// Where the first mistake is.
    pub fn span(&self) -> &Range<usize> {
        &self.0.all[0].span
    }

    pub fn map_spans(mut self, map: impl Fn(&Range<usize>) -> Range<usize>) -> Self {
        self.0.all.iter_mut().for_each(|mistake| mistake.span = map(&mistake.span));
        self
    }

    /// Gives it the text that its spans point into.
    pub fn in_text(mut self, text: &str) -> Self {
        text.clone_into(&mut self.0.text);
        self
    }

    /// Names the file. A mistake from `added_at` on is in a constraint that a flag added.
    pub fn with_origin(mut self, file: &str, added_at: usize) -> Self {
        (self.0.file, self.0.added_at) = (file.to_owned(), added_at);
        self
    }
}

impl Mistakes {
    fn show(&self, Mistake { cause, fixes, span }: &Mistake) -> String {
        let (origin, start) = match span.start < self.added_at {
            true => (&*self.file, 0),
            false => ("--where", self.added_at),
        };
        let place = AnnotationKind::Primary.span(span.start - start..span.end - start);
        let snippet = Snippet::source(&self.text[start..]).path(origin).annotation(place);
        let report = Level::ERROR.no_name().primary_title(cause).element(snippet);
        let report = report.elements(fixes.iter().map(|fix| Level::HELP.message(fix)));
        let shown = Renderer::plain().render(&[report]);
        shown.replace(|character: char| character.is_control() && character != '\n', "\u{FFFD}")
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let all = &self.0.all;
        let mut shown = Vec::from_iter(all.iter().take(MAX_SHOWN).map(|it| self.0.show(it)));
        if all.len() > MAX_SHOWN {
            shown.push(format!("These are the first {MAX_SHOWN} of {} mistakes.", all.len()));
        }
        f.write_str(&shown.join("\n\n"))
    }
}

impl std::error::Error for FormatError {}

/// A fault in an input file. It displays as one line with the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}{place}: {cause}")]
pub struct InvalidInput {
    /// The line at fault, from 1.
    pub line: usize,
    pub(crate) place: String,
    /// What is wrong there.
    pub cause: String,
}

#[doc(hidden)]
impl InvalidInput {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, place: String::new(), cause: cause.into() }
    }
}

/// Why a file gave no input.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// It was read, and is not valid.
    #[error(transparent)]
    Invalid(#[from] InvalidInput),
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl ReadError {
    /// For text in memory, which can always be read.
    pub fn into_invalid(self) -> InvalidInput {
        match self {
            Self::Invalid(invalid) => invalid,
            Self::Io(error) => InvalidInput::new(1, error.to_string()),
        }
    }
}
