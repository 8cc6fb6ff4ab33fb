//! The problems, as the command line names them.

use bouton::harness::Problem;
use bouton::problems::{Hdu1850, Hdu2176, Shipped, Swust99};
use bouton::solutions::{hdu1850, hdu2176, swust99};
use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use std::ffi::OsStr;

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
}

/// Takes a name as judges write it, such as `HDU-2176`, and leaves suggestions to clap.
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
        let typed = typed.to_string_lossy().to_lowercase();
        Name::from_str(&typed.replace(['-', '_', ' '], ""), false)
            .or_else(|_| EnumValueParser::new().parse_ref(command, arg, typed.as_ref()))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Name::value_variants().iter().filter_map(Name::to_possible_value)))
    }
}
