//! The built-in languages of `languages.yaml`, merged with an instructor's language file.

use super::language::{Language, matches_pattern};
use judge_core::error::{JudgeError, Result};
use judge_core::yaml::{NormalizedKeys, YamlDocument, YamlPathSegment};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// Every language, sorted by id.
pub struct LanguageRegistry(pub Vec<Arc<Language>>);

/// A registry that is parsed on first use, unless an instructor's file has to be validated.
pub struct LazyLanguageRegistry(OnceLock<Result<LanguageRegistry>>);

impl LazyLanguageRegistry {
    pub fn new(overlay_path: Option<&Path>) -> Result<LazyLanguageRegistry> {
        Ok(LazyLanguageRegistry(match overlay_path {
            Some(_) => OnceLock::from(Ok(LanguageRegistry::load(overlay_path)?)),
            None => OnceLock::new(),
        }))
    }

    pub fn get(&self) -> Result<&LanguageRegistry> {
        let registry = self.0.get_or_init(|| LanguageRegistry::load(None));
        registry.as_ref().map_err(JudgeError::clone)
    }
}

impl LanguageRegistry {
    /// Loads the built-in languages, with the changes and additions in the file `overlay_path`.
    pub fn load(overlay_path: Option<&Path>) -> Result<LanguageRegistry> {
        let built_in = YamlDocument::new("languages.yaml".as_ref(), include_str!("languages.yaml"));
        let overlay = overlay_path.map(YamlDocument::read).transpose()?;
        let entries: BTreeMap<String, NormalizedKeys<Language>> = match &overlay {
            None => built_in.parse()?,
            Some(overlay) => built_in.parse_with_overlay(overlay)?,
        };
        let ids = entries.keys().cloned().collect::<Vec<_>>().join(", ");
        let mut languages = Vec::new();
        for (id, NormalizedKeys(mut language)) in entries {
            if let Some(overlay) = &overlay
                && let Err((key, cause)) = language.validate()
            {
                let path = [YamlPathSegment::Key(&id), YamlPathSegment::Key(key)];
                let message = format!("language `{id}` {cause}. The languages are {ids}");
                return Err(overlay.create_error_at(&path, &message));
            }
            if language.name.is_empty() {
                language.name.clone_from(&id);
            }
            language.id = id;
            languages.push(Arc::new(language));
        }
        Ok(LanguageRegistry(languages))
    }

    pub fn find_by_id(&self, id: &str) -> Option<&Arc<Language>> {
        self.0.iter().find(|language| language.id == id)
    }

    /// Finds a language by extension. An exact match wins, so `a.C` is C++ and not C.
    pub fn find_by_file_name(&self, name: impl AsRef<Path>) -> Option<&Arc<Language>> {
        let extension = name.as_ref().extension()?;
        let matches = self
            .0
            .iter()
            .filter(|language| language.matches_extension(&name));
        matches.min_by_key(|language| !language.has_extension(extension))
    }

    /// Finds a language other than `excluded` that also matches the extension of `name`.
    pub fn find_alternative(&self, excluded: &Language, name: &str) -> Option<&Arc<Language>> {
        let mut others = self.0.iter().filter(|language| language.id != excluded.id);
        others.find(|language| language.matches_extension(name))
    }

    /// Finds the language of `text` by its contents. The later id wins, so C++ beats C.
    pub fn detect_from_text(&self, text: &str) -> Option<&Arc<Language>> {
        self.0
            .iter()
            .rfind(|language| matches_pattern(&language.signature, text))
    }

    /// Finds a language by the interpreter of a `#!` line. `python3.11` matches `python3`.
    pub fn find_by_interpreter(&self, path: &Path) -> Option<&Arc<Language>> {
        let name = path.file_name()?.to_str()?.split('.').next()?.to_owned();
        self.0
            .iter()
            .find(|language| language.interpreters.contains(&name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn null_removes_a_key_but_not_a_language() {
        let overlay = tempfile::NamedTempFile::new().unwrap();
        for (text, has_shared) in [("cpp: {shared: null}", false), ("cpp:", true)] {
            std::fs::write(&overlay, text).unwrap();
            let registry = LanguageRegistry::load(Some(overlay.path())).unwrap();
            let language = registry.find_by_id("cpp").unwrap();
            assert_eq!(language.shared.is_some(), has_shared, "{text}");
        }
    }

    #[test]
    fn built_in_languages_pass_validation() {
        let LanguageRegistry(languages) = LanguageRegistry::load(None).unwrap();
        assert_eq!(languages.len(), 7);
        for language in languages {
            assert_eq!(language.validate(), Ok(()), "{}", language.name);
        }
    }
}
