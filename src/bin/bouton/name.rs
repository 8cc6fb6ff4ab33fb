//! The built-in problems, as the command line names them.

use bouton::harness::Problem;
use bouton::problems::{Hdu1850, Hdu2176, Shipped, Swust99};
use bouton::solutions::{hdu1850, hdu2176, swust99};
use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use std::ffi::OsStr;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Name {
    #[value(alias = "2176")]
    Hdu2176,
    #[value(alias = "1850")]
    Hdu1850,
    #[value(aliases = ["99", "swustoj99"])]
    Swust99,
}

impl Name {
    pub(crate) fn problem(self) -> &'static dyn Problem {
        match self {
            Self::Hdu2176 => &Hdu2176,
            Self::Hdu1850 => &Hdu1850,
            Self::Swust99 => &Swust99,
        }
    }

    pub(crate) fn shipped(self) -> Shipped {
        Shipped(match self {
            Self::Hdu2176 => hdu2176::solve,
            Self::Hdu1850 => hdu1850::solve,
            Self::Swust99 => swust99::solve,
        })
    }

    pub(crate) fn as_str(self) -> &'static str {
        self.problem().statement().name
    }

    /// The judge's CPU time and MiB of memory, where they are known.
    pub(crate) fn judges_limits(self) -> Option<(Duration, f64)> {
        (self == Self::Hdu1850).then_some((Duration::from_secs(1), 32.0))
    }

    /// Takes a name as judges write it, such as `HDU-2176`.
    pub(crate) fn of(typed: &OsStr) -> Option<Self> {
        Self::from_str(&typed.to_string_lossy().replace(['-', '_', ' '], ""), true).ok()
    }
}

/// For a command that takes only a built-in problem. It leaves suggestions to clap.
#[derive(Clone)]
pub(crate) struct NameParser;

impl TypedValueParser for NameParser {
    type Value = Name;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        typed: &OsStr,
    ) -> Result<Name, clap::Error> {
        Name::of(typed).map_or_else(
            || EnumValueParser::new().parse_ref(command, arg, &typed.to_ascii_lowercase()),
            Ok,
        )
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Name::value_variants().iter().filter_map(Name::to_possible_value)))
    }
}
