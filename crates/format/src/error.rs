//! Mistakes in a format, and in an input.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::ops::Range;
use std::{fmt, io};

/// A mistake in a format. It displays as its line, a caret, the cause and the likely fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError(Box<Mistake>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Mistake {
    cause: String,
    fix: String,
    span: Range<usize>,
    text: String,
    origin: String,
    is_warning: bool,
}

/// These serve the other crates, and are no part of the API.
#[doc(hidden)]
impl FormatError {
    pub fn new(span: Range<usize>, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        let (text, origin) = (String::new(), "format".to_owned());
        let (cause, fix) = (cause.into(), fix.into());
        Self(Box::new(Mistake { cause, fix, span, text, origin, is_warning: false }))
    }

    /// The same, for a line that is read all the same.
    pub fn into_warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    pub fn span(&self) -> &Range<usize> {
        &self.0.span
    }

    pub fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = span;
        self
    }

    /// Gives it the text that its span points into.
    pub fn in_text(mut self, text: &str) -> Self {
        text.clone_into(&mut self.0.text);
        self
    }

    /// Names the file. A mistake from `added_at` on is in a constraint that a flag added.
    pub fn with_origin(mut self, file: &str, added_at: usize) -> Self {
        let Mistake { span, text, origin, .. } = &mut *self.0;
        if span.start >= added_at && added_at <= text.len() {
            (*span, *text) = (span.start - added_at..span.end - added_at, text.split_off(added_at));
            "--where".clone_into(origin);
        } else {
            file.clone_into(origin);
        }
        self
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Mistake { cause, fix, span, text, origin, is_warning } = &*self.0;
        let snippet = Snippet::source(text)
            .path(origin)
            .annotation(AnnotationKind::Primary.span(span.clone()));
        let level = if *is_warning { Level::WARNING } else { Level::ERROR.no_name() };
        let report = level.primary_title(cause).element(snippet).element(Level::HELP.message(fix));
        let shown = Renderer::plain().render(&[report]);
        f.write_str(
            &shown
                .replace(|character: char| character.is_control() && character != '\n', "\u{FFFD}"),
        )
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
