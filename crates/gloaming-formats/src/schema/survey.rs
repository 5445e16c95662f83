//! Finds every key by trying the readers: each key that they ask for is set in every way that it
//! can be, which brings out the keys that depend on it.

use std::collections::BTreeSet;

use super::{
    Form, How, Key, Table, When, probe,
    trial::{FILES, IMAGE, Lead, Outcome, Trials, Values},
};

/// The keys that say what and where a thing is.
const FOREMOST: [&str; 8] = ["name", "file", "image", "kind", "shape", "hour", "position", "size"];

/// Records the keys of a scene file from the readers. It takes a while, and has no help:
/// [`scene`](super::scene) is its shipped result.
pub fn survey() -> Table {
    let start = vec![("version", "1".into())];
    Surveyor { trials: &mut Trials::new(), lead: Lead::default(), found: Vec::new() }.table(start)
}

/// What is known about a key so far.
#[derive(Default)]
struct Found {
    name: &'static str,
    key: Key,
    /// The other keys beside which it is read.
    beside: Values,
    /// Whether any reader does more than let it pass.
    is_read: bool,
    /// Whether a reader looks at its value to see which form it has.
    is_open: bool,
    parsers: BTreeSet<usize>,
    defaults: BTreeSet<String>,
}

impl Found {
    fn add(&mut self, form: Form) {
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
    fn samples(&self) -> Vec<String> {
        let quoted = |text: &str| format!("{text:?}");
        let samples = self.key.forms.iter().flat_map(|form| match form {
            Form::Choice(words) => words.iter().map(|word| quoted(word)).collect(),
            Form::Image => vec![quoted(IMAGE)],
            Form::File => FILES.map(|file| quoted(file.0)).into(),
            Form::Text | Form::Any => vec![quoted("a")],
            Form::Number => vec!["1".into(), "12".into()],
            Form::Table(_) | Form::Tables(_) => Vec::new(),
            form => vec![form.sample()],
        });
        samples.collect()
    }

    /// Whether other keys are tried beside it, as they would be in any real file.
    fn is_basic(&self) -> bool {
        self.key.needed || self.name == "image"
    }
}

/// Surveys one table.
struct Surveyor<'a> {
    trials: &'a mut Trials,
    lead: Lead,
    found: Vec<Found>,
}

impl Surveyor<'_> {
    fn table(mut self, start: Values) -> Table {
        self.run(start);
        let mut index = 0;
        while index < self.found.len() {
            self.vary(index);
            index += 1;
        }
        let mut keys: Vec<_> = (0..self.found.len()).map(|index| self.finish(index)).collect();
        keys.sort_by_key(|key| {
            let rank = FOREMOST.iter().position(|&name| name == key.name);
            (key.table().is_some(), rank.unwrap_or(FOREMOST.len()))
        });
        Table { keys }
    }

    /// Tries some values, with the basic keys that they call for, and learns from what is asked.
    fn run(&mut self, mut values: Values) -> (Outcome, Values) {
        loop {
            let outcome = self.trials.run(&self.lead, &values);
            outcome.asks.iter().for_each(|(name, how)| self.learn(name, how, &values));
            let is_missing = |found: &&Found| {
                found.is_basic()
                    && outcome.reads(found.name)
                    && values.iter().all(|value| value.0 != found.name)
            };
            let mut missing = self.found.iter().filter(is_missing);
            match missing.find_map(|found| Some((found.name, found.samples().into_iter().next()?)))
            {
                Some(value) => values.push(value),
                None => return (outcome, values),
            }
        }
    }

    fn learn(&mut self, name: &'static str, how: &How, values: &Values) {
        let index = self.found.iter().position(|found| found.name == name).unwrap_or_else(|| {
            self.found.push(Found { name, beside: values.clone(), ..Found::default() });
            self.found.len() - 1
        });
        let found = &mut self.found[index];
        if !found.is_read && !matches!(how, How::Skip) {
            (found.is_read, found.beside) = (true, values.clone());
        }
        match how {
            How::Skip => {}
            How::Node => found.is_open = true,
            How::Parse(parse) if found.parsers.insert(*parse as usize) => {
                probe::forms(*parse).into_iter().for_each(|form| found.add(form));
            }
            How::Parse(_) => {}
            How::Form(form) => found.add(form.clone()),
            How::Need => found.key.needed = true,
            How::Default(value) => drop(found.defaults.insert(value.clone())),
        }
    }

    fn without(&self, index: usize) -> Values {
        let Found { name, beside, .. } = &self.found[index];
        beside.iter().filter(|other| other.0 != *name).cloned().collect()
    }

    fn try_value(&mut self, index: usize, value: String) -> Outcome {
        self.run([vec![(self.found[index].name, value)], self.without(index)].concat()).0
    }

    /// Offers each form to a key whose reader does not say which it takes.
    fn find_forms(&mut self, index: usize) {
        if !self.found[index].is_read {
            self.try_value(index, "'a'".into());
        }
        if !self.found[index].is_open {
            return;
        }
        let [table, tables] = [Form::Table, Form::Tables].map(|form| form(Table::default()));
        let text = Form::Choice(vec!["a".into()]);
        for form in [Form::Bool, Form::Number, text, Form::Numbers(2), tables, table] {
            let outcome = self.try_value(index, form.sample());
            let is_taken = match form {
                Form::Table(_) | Form::Tables(_) => outcome.is_table,
                // Any other is read by a type, which has said how it is written.
                _ => form == Form::Bool && outcome.faults.is_empty(),
            };
            if is_taken {
                self.found[index].add(form);
            }
        }
    }

    /// Sets a key in each way, and notes which others depend on it.
    fn vary(&mut self, index: usize) {
        let (absent, _) = self.run(self.without(index));
        let already: Vec<_> = self.found.iter().map(|found| found.is_read).collect();
        self.find_forms(index);
        let mut tried = Vec::<(String, Outcome)>::new();
        // A trial may show that it has more forms.
        while let Some(value) = (self.found[index].samples().into_iter())
            .find(|value| tried.iter().all(|done| done.0 != *value))
        {
            tried.push((value.clone(), self.try_value(index, value)));
        }
        let varied = &self.found[index];
        let (key, is_basic) = (varied.name, varied.is_basic());
        let is_choice = matches!(varied.key.forms[..], [Form::Choice(_)]);
        for (other, found) in self.found.iter_mut().enumerate().filter(|other| other.0 != index) {
            let with = tried.iter().filter(|(_, outcome)| outcome.reads(found.name));
            let mut words: Vec<_> = with.map(|(value, _)| value.replace('"', "")).collect();
            let is_new = !already.get(other).is_some_and(|&was_read| was_read);
            if !words.is_empty() && (is_choice && words.len() < tried.len() || is_new && !is_basic)
            {
                words.retain(|_| is_choice);
                let or_absent = absent.reads(found.name);
                found.key.when.get_or_insert(When { key: key.into(), words, or_absent });
            }
        }
    }

    fn finish(&mut self, index: usize) -> Key {
        let (name, mut key) = (self.found[index].name, self.found[index].key.clone());
        key.name = name.into();
        if key.forms.iter().any(|form| matches!(form, Form::Number | Form::Whole)) {
            let faults =
                ["-1000000", "1000000"].map(|far| self.try_value(index, far.into()).faults);
            let rules =
                faults.iter().flatten().filter_map(|it| it.split_once(&format!("`{name}` ")));
            for (min, max) in rules.map(|(_, rule)| probe::limits_in(rule)) {
                key.min = key.min.into_iter().chain(min).reduce(f64::max);
                key.max = key.max.into_iter().chain(max).reduce(f64::min);
            }
        }
        let defaults = &self.found[index].defaults;
        key.default = defaults.first().filter(|_| defaults.len() == 1 && !key.needed).cloned();
        for form in &mut key.forms {
            let is_list = matches!(form, Form::Tables(_));
            match form {
                // One that holds its own kind has no end.
                Form::Table(_) | Form::Tables(_) if self.lead.path.contains(&name) => {
                    *form = Form::Any
                }
                Form::Table(table) | Form::Tables(table) => {
                    let (_, mut values) = self.run(self.without(index));
                    values.retain(|value| value.0 != name);
                    let lead = self.lead.enter(&values, name, is_list);
                    *table =
                        Surveyor { trials: self.trials, lead, found: Vec::new() }.table(Vec::new());
                }
                _ => {}
            }
        }
        key.forms.sort_by_key(|form| matches!(form, Form::Table(_) | Form::List(_)));
        if key.forms.is_empty() {
            key.forms.push(if name == "name" { Form::Text } else { Form::Any });
        }
        key
    }
}
