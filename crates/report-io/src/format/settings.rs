//! The files and options behind a report.

use serde::{Serialize, Serializer};
use serde_json::Value;

#[derive(Clone, Debug, Default)]
pub struct SettingsList(Vec<ListedSetting>);

#[derive(Clone, Debug)]
struct ListedSetting {
    key: &'static str,
    value: Value,
    /// The value for people. With none, only JSON carries the setting.
    text: Option<String>,
}

impl SettingsList {
    /// Adds a setting that JSON and people read differently.
    pub fn add(&mut self, key: &'static str, value: impl Into<Value>, text: Option<String>) {
        self.0.push(ListedSetting { key, value: value.into(), text });
    }

    pub fn text(&mut self, key: &'static str, value: Option<impl ToString>) {
        let text = value.map(|value| value.to_string());
        self.add(key, text.clone(), text);
    }

    pub fn list(&mut self, key: &'static str, values: impl IntoIterator<Item = impl ToString>) {
        let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        let text = (!values.is_empty()).then(|| values.join(", "));
        self.add(key, values, text);
    }

    /// Adds a switch, which people see only when it is on.
    pub fn flag(&mut self, key: &'static str, is_on: bool) {
        self.add(key, is_on, is_on.then(|| "yes".to_owned()));
    }

    pub(crate) fn append(&mut self, later: &mut Self) {
        self.0.append(&mut later.0);
    }

    pub(crate) fn only(&self, keys: &[&str]) -> Self {
        Self(self.0.iter().filter(|setting| keys.contains(&setting.key)).cloned().collect())
    }

    pub(crate) fn places(&mut self, top: usize, ties: bool) {
        let (value, text) = match top {
            usize::MAX => (Value::from("all"), "all".to_owned()),
            top => (top.into(), top.to_string()),
        };
        self.add("top", value, Some(text + if ties { ", and ties" } else { "" }));
        self.add("ties", ties, None);
    }

    /// Labels and values for people.
    pub(super) fn shown(&self) -> Vec<(String, String)> {
        (self.0.iter())
            .filter_map(|setting| Some((setting.key.replace('_', " "), setting.text.clone()?)))
            .collect()
    }
}

impl Serialize for SettingsList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|setting| (setting.key, &setting.value)))
    }
}
