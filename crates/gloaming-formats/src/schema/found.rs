//! What the trials have shown about one key.

use std::collections::BTreeSet;

use super::{
    Form, How, Key,
    probe::Probes,
    trial::{FILES, IMAGE, Values},
};

#[derive(Default)]
pub struct Found {
    pub name: &'static str,
    pub key: Key,
    /// The other keys that lead a reader to it.
    pub beside: Values,
    /// Whether any reader takes it, even if only to let it pass.
    pub is_taken: bool,
    pub is_read: bool,
    /// Whether a reader looks at its value to see which form it has.
    pub is_open: bool,
    /// Whether a reader has done without it.
    pub is_optional: bool,
    pub defaults: BTreeSet<String>,
    /// Each set of values that it has been read among.
    pub company: BTreeSet<Values>,
}

impl Found {
    pub fn learn(&mut self, how: &How, probes: &mut Probes) {
        self.is_taken |= !matches!(how, How::Has);
        self.is_read |= how.is_reading();
        match how {
            How::Has | How::Skip => {}
            How::Node => self.is_open = true,
            How::Parse(parse) => {
                probes.forms(*parse).iter().for_each(|form| self.add(form.clone()))
            }
            How::Form(form) => self.add(form.clone()),
            How::Need => self.key.needed = true,
            How::Default(value) => drop(self.defaults.insert(value.clone())),
        }
    }

    pub fn add(&mut self, form: Form) {
        let forms = &mut self.key.forms;
        if !forms.contains(&form) {
            forms.push(form);
        }
        // An image is read as a file, and a file as text.
        let has = |form| forms.contains(&form);
        let (is_image, is_path) = (has(Form::Image), has(Form::Image) || has(Form::File));
        forms.retain(|form| !(*form == Form::Text && is_path || *form == Form::File && is_image));
    }

    /// The values to try it with.
    pub fn samples(&self) -> Vec<String> {
        let quoted = |text: &str| format!("{text:?}");
        let samples = self.key.forms.iter().flat_map(|form| match form {
            Form::Choice(words) => words.iter().map(|word| quoted(word)).collect(),
            Form::Image => vec![quoted(IMAGE)],
            Form::File => FILES.iter().map(|file| file.0).chain([IMAGE]).map(quoted).collect(),
            Form::Text | Form::Any => vec![quoted("a")],
            Form::Number => vec!["1".into(), "12".into()],
            Form::Table(_) | Form::Tables(_) => Vec::new(),
            form => vec![form.sample()],
        });
        samples.collect()
    }

    /// Whether other keys are tried beside it, as they would be in any real file.
    pub fn is_basic(&self) -> bool {
        self.key.needed || self.name == "image"
    }

    /// The values that another key has had while this one was read, where `None` is none.
    pub fn values_of(&self, other: &str) -> BTreeSet<Option<&str>> {
        let values = self.company.iter().map(|values| values.iter().find(|it| it.0 == other));
        values.map(|value| Some(value?.1.trim_matches('"'))).collect()
    }
}
