//! The message catalog: the Fluent files in `locales/`.
//!
//! A message id starts with the name of its file, so a process parses only the files that it uses.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// The language of student-facing text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Locale {
    #[default]
    En,
    Zh,
}

static CURRENT_LOCALE: OnceLock<Locale> = OnceLock::new();

impl Locale {
    /// Sets the locale of this process. Only the first call has an effect, so that no report mixes
    /// two languages.
    pub fn set_current(self) {
        CURRENT_LOCALE.get_or_init(|| self);
    }

    /// Returns the locale of this process, which is English unless it was set.
    pub fn current() -> Locale {
        *CURRENT_LOCALE.get_or_init(Locale::default)
    }

    /// Returns the BCP 47 tag, as used by HTML's `lang` attribute.
    pub fn language_tag(self) -> &'static str {
        match self {
            Locale::En => "en",
            Locale::Zh => "zh-CN",
        }
    }
}

/// One Fluent file, parsed on first use.
struct CatalogFile {
    name: &'static str,
    /// The text for each locale, indexed by `Locale as usize`.
    sources: [&'static str; 2],
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

macro_rules! catalog_files {
    ($($name:literal),*) => {
        [$(CatalogFile {
            name: $name,
            sources: [
                include_str!(concat!("../../locales/en/", $name, ".ftl")),
                include_str!(concat!("../../locales/zh/", $name, ".ftl")),
            ],
            bundle: OnceLock::new(),
        }),*]
    };
}

static CATALOG_FILES: [CatalogFile; 9] = catalog_files![
    "build", "class", "handout", "hint", "page", "problem", "report", "task", "verdict"
];

impl CatalogFile {
    fn load_bundle(&self) -> FluentBundle<FluentResource> {
        let locale = Locale::current();
        let tag = locale.language_tag().parse().expect("the tag is valid");
        let mut bundle = FluentBundle::new_concurrent(vec![tag]);
        // Unicode isolation marks around each argument would be visible in a terminal.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number)
                if number.value >= 1000.0 && number.value.fract() == 0.0 =>
            {
                Some(super::format_number(number.value as usize))
            }
            _ => None,
        }));
        let resource = FluentResource::try_new(self.sources[locale as usize].to_owned());
        bundle.add_resource_overriding(resource.expect("a test parses every catalog file"));
        bundle
    }
}

/// Formats the message `id` with `arguments` in the current locale. Returns `None` for an unknown
/// `id`. Integers get thousands separators.
pub fn format_message<'a>(
    id: &str,
    arguments: impl IntoIterator<Item = (&'a str, FluentValue<'a>)>,
) -> Option<String> {
    let (file_name, _) = id.split_once('-')?;
    let file = CATALOG_FILES.iter().find(|file| file.name == file_name)?;
    let bundle = file.bundle.get_or_init(|| file.load_bundle());
    let pattern = bundle.get_message(id)?.value()?;
    let (arguments, mut errors) = (FluentArgs::from_iter(arguments), Vec::new());
    let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
    debug_assert!(errors.is_empty(), "{id}: {errors:?}");
    Some(text.into_owned())
}

/// Translates a message immediately: `translate!("page-cases-passed", passed = 3, total = 5)`. Each
/// value is a number or a string. Text that is stored in a result uses `message!` instead.
#[macro_export]
macro_rules! translate {
    ($name:expr $(, $key:ident = $value:expr)* $(,)?) => {
        $crate::text::format_message($name, [$((stringify!($key), $value.into())),*])
            .unwrap_or_else(|| $name.to_string())
    };
}
