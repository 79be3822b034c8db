//! Language-neutral text for stored results.
//!
//! A [`Message`] holds a catalog id and its arguments, and is translated when it is displayed. A
//! stored result can therefore be reported in another language without running the program again.
//! This makes catalog ids and argument names part of the stored format.

use super::{escape_control_characters, format_list, format_message};
use fluent_bundle::FluentValue;
use serde::{Deserialize, Serialize, Serializer};
use std::borrow::{Borrow, Cow};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

/// One line of text for a report, with control characters escaped.
///
/// It dereferences, displays, compares and serializes as its translation into the current locale.
/// Serialize it inside [`Untranslated`] to keep the id and the arguments.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "MessageContent")]
pub struct Message(MessageContent);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum MessageContent {
    /// Text without a translation, which includes all text in results of formats 1 and 2.
    Literal(String),
    Catalog(Box<CatalogMessage>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct CatalogMessage {
    id: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    arguments: BTreeMap<Cow<'static, str>, MessageArgument>,
    /// The locale of a process never changes, so the translation is computed once.
    #[serde(skip)]
    translation: OnceLock<String>,
}

/// The value of one variable in a catalog message.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum MessageArgument {
    Number(f64),
    /// Joined with the locale's list separator.
    List(Vec<Message>),
    Text(Message),
}

/// Creates a [`Message`]: `message!("verdict-moves", count = 3)`. Each value is converted into a
/// [`MessageArgument`].
#[macro_export]
macro_rules! message {
    ($id:expr $(,)?) => {
        $crate::text::Message::from_id($id)
    };
    ($id:expr $(, $name:ident = $value:expr)+ $(,)?) => {
        $crate::text::Message::new(
            $id,
            [$((stringify!($name), $crate::text::MessageArgument::from($value))),+],
        )
    };
}

impl Message {
    /// Creates the catalog message `id` with named `arguments`. An unknown `id` displays as itself.
    pub fn new(
        id: impl Into<Cow<'static, str>>,
        arguments: impl IntoIterator<Item = (impl Into<Cow<'static, str>>, impl Into<MessageArgument>)>,
    ) -> Message {
        let arguments = arguments
            .into_iter()
            .map(|(name, value)| (name.into(), value.into()));
        Message(MessageContent::Catalog(Box::new(CatalogMessage {
            id: id.into(),
            arguments: arguments.collect(),
            translation: OnceLock::new(),
        })))
    }

    /// Creates the catalog message `id`, which has no variables.
    pub fn from_id(id: impl Into<Cow<'static, str>>) -> Message {
        Message::new(id, std::iter::empty::<(&'static str, MessageArgument)>())
    }

    /// Returns the catalog id, or `None` for literal text.
    pub fn id(&self) -> Option<&str> {
        match &self.0 {
            MessageContent::Literal(_) => None,
            MessageContent::Catalog(message) => Some(&message.id),
        }
    }
}

impl CatalogMessage {
    fn translate(&self) -> String {
        let arguments = self
            .arguments
            .iter()
            .map(|(name, value)| (&**name, value.to_fluent_value()));
        format_message(&self.id, arguments).unwrap_or_else(|| escape_control_characters(&self.id))
    }
}

impl MessageArgument {
    fn to_fluent_value(&self) -> FluentValue<'_> {
        match self {
            MessageArgument::Number(number) => number.into(),
            MessageArgument::List(items) => {
                format_list(items.iter().map(Message::to_string)).into()
            }
            MessageArgument::Text(text) => (**text).into(),
        }
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        match &self.0 {
            MessageContent::Literal(text) => text,
            MessageContent::Catalog(message) => {
                message.translation.get_or_init(|| message.translate())
            }
        }
    }
}

impl Borrow<str> for Message {
    fn borrow(&self) -> &str {
        self
    }
}

impl AsRef<str> for Message {
    fn as_ref(&self) -> &str {
        self
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Message) -> bool {
        **self == **other
    }
}

impl Eq for Message {}

impl Default for Message {
    fn default() -> Message {
        Message(MessageContent::Literal(String::new()))
    }
}

impl From<MessageContent> for Message {
    fn from(content: MessageContent) -> Message {
        match content {
            MessageContent::Literal(text) => text.into(),
            catalog => Message(catalog),
        }
    }
}

impl From<&Message> for Message {
    fn from(message: &Message) -> Message {
        message.clone()
    }
}

macro_rules! impl_from_text {
    ($($source:ty),*) => {$(
        impl From<$source> for Message {
            fn from(text: $source) -> Message {
                Message(MessageContent::Literal(escape_control_characters(&text)))
            }
        }
    )*};
}

impl_from_text!(String, &String, &str, Cow<'_, str>);

impl<T: Into<Message>> From<T> for MessageArgument {
    fn from(text: T) -> MessageArgument {
        MessageArgument::Text(text.into())
    }
}

impl From<Vec<Message>> for MessageArgument {
    fn from(items: Vec<Message>) -> MessageArgument {
        MessageArgument::List(items)
    }
}

macro_rules! impl_from_number {
    ($($source:ty),*) => {$(
        impl From<$source> for MessageArgument {
            fn from(number: $source) -> MessageArgument {
                MessageArgument::Number(number as f64)
            }
        }
    )*};
}

impl_from_number!(u8, u16, u32, u64, usize, i32, i64, f64);

thread_local! {
    /// True while an [`Untranslated`] value is being serialized. `serde` has no other way to pass
    /// a setting down to nested values.
    static IS_UNTRANSLATED: Cell<bool> = const { Cell::new(false) };
}

/// Serializes the wrapped value with every [`Message`] in it as an id and arguments.
pub struct Untranslated<T>(pub T);

impl<T: Serialize> Serialize for Untranslated<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let previous = IS_UNTRANSLATED.replace(true);
        let result = self.0.serialize(serializer);
        IS_UNTRANSLATED.set(previous);
        result
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match IS_UNTRANSLATED.get() {
            true => self.0.serialize(serializer),
            false => serializer.serialize_str(self),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{from_value, json, to_value};

    #[test]
    fn message_is_stored_as_id_and_reported_as_text() {
        let message = message!("verdict-moves", count = 1000);
        let stored = to_value(Untranslated([&message])).unwrap();
        assert_eq!(
            stored,
            json!([{"id": "verdict-moves", "arguments": {"count": 1000.0}}])
        );
        let loaded: Vec<Message> = from_value(stored).unwrap();
        assert_eq!(to_value(loaded).unwrap(), json!(["1,000 moves"]));
    }

    #[test]
    fn nested_and_list_arguments_round_trip() {
        let items = vec![message!("verdict-moves", count = 1), "a\n".into()];
        let message = message!("report-or", first = items, second = "7");
        let loaded: Message = from_value(to_value(Untranslated(&message)).unwrap()).unwrap();
        assert_eq!(&*loaded, r"1 move, a\n or 7");
    }

    #[test]
    fn plain_string_and_unknown_id_deserialize_to_escaped_text() {
        for (stored, expected) in [
            (json!("gave no answer"), "gave no answer"),
            (json!("\u{1b}[2J"), r"\u{1b}[2J"),
            (json!({"id": "verdict-\n"}), r"verdict-\n"),
        ] {
            assert_eq!(&*from_value::<Message>(stored).unwrap(), expected);
        }
    }
}
