//! Finds every key by trying the readers: each key that they ask for is set in every way that it
//! can be, which brings out the keys that depend on it.

use super::{
    Form, Key, Table, When,
    found::Found,
    probe::{Probes, limits_in},
    trial::{Lead, Outcome, Trials, Values},
};

/// The keys that say what and where a thing is.
const FOREMOST: [&str; 9] =
    ["name", "file", "preset", "kind", "shape", "image", "hour", "position", "size"];

/// Records the keys of a scene file from the readers. It takes a while, and has no help:
/// [`scene`](super::scene) is its shipped result.
pub fn survey() -> Table {
    let (trials, probes) = (&mut Trials::new(), &mut Probes::default());
    let surveyor = Surveyor { trials, probes, lead: Lead::default(), found: Vec::new() };
    surveyor.table(vec![("version", "1".into())])
}

/// Surveys one table.
struct Surveyor<'a> {
    trials: &'a mut Trials,
    probes: &'a mut Probes,
    lead: Lead,
    found: Vec<Found>,
}

impl Surveyor<'_> {
    fn table(mut self, start: Values) -> Table {
        let (plain, _) = self.run(start);
        // A key that was only let pass may be read later, and is then worth trying again.
        let mut varied = Vec::new();
        while let Some(state) =
            (self.found.iter().map(|it| it.is_read).enumerate()).find(|it| !varied.contains(it))
        {
            varied.push(state);
            self.vary(state.0);
        }
        self.found.retain(|found| found.is_taken);
        (0..self.found.len()).for_each(|index| self.find_choice(index, &plain));
        let mut keys: Vec<_> = (0..self.found.len()).map(|index| self.finish(index)).collect();
        keys.sort_by_key(|key| {
            let rank = FOREMOST.iter().position(|&name| name == key.name);
            (
                matches!(key.forms[0], Form::Table(_) | Form::Tables(_)),
                rank.unwrap_or(FOREMOST.len()),
            )
        });
        Table { keys }
    }

    /// Tries some values, with the basic keys that they call for, and learns from what is asked.
    fn run(&mut self, chosen: Values) -> (Outcome, Values) {
        let mut values = chosen.clone();
        loop {
            let outcome = self.trials.run(&self.lead, &values);
            let mut missing = None;
            for &(name, _) in &outcome.asks {
                let here = self.learn(name, &outcome, &chosen, &values);
                if here.is_basic() && values.iter().all(|value| value.0 != name) {
                    missing =
                        missing.or(here.samples().into_iter().next().map(|value| (name, value)));
                }
            }
            match missing {
                Some(value) => values.push(value),
                None => return (outcome, values),
            }
        }
    }

    /// Gives what this trial alone shows about the key.
    fn learn(
        &mut self,
        name: &'static str,
        outcome: &Outcome,
        chosen: &Values,
        values: &Values,
    ) -> Found {
        let index = self.found.iter().position(|found| found.name == name).unwrap_or_else(|| {
            self.found.push(Found { name, beside: chosen.clone(), ..Found::default() });
            self.found.len() - 1
        });
        let (found, mut here) = (&mut self.found[index], Found { name, ..Found::default() });
        let was_read = found.is_read;
        for (_, how) in outcome.asks.iter().filter(|ask| ask.0 == name) {
            found.learn(how, self.probes);
            here.learn(how, self.probes);
        }
        // Where a reader looks for it is a better place to try it than where it is let pass.
        if !was_read && (here.is_read || !here.is_taken) {
            found.beside = chosen.clone();
        }
        if here.is_read {
            found.is_optional |= !here.key.needed;
            found.company.insert(values.clone());
        }
        here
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
                _ => form == Form::Bool && outcome.is_sound,
            };
            if is_taken {
                self.found[index].add(form);
            }
        }
        if self.found[index].key.forms == [Form::Bool] {
            self.found[index].add(Form::Any);
        }
    }

    /// Sets a key in each way, and notes which others are read only once it is there.
    fn vary(&mut self, index: usize) {
        let already: Vec<_> = self.found.iter().map(|found| found.is_read).collect();
        self.find_forms(index);
        let mut tried = Vec::new();
        // A trial may show that it has more forms.
        while let Some(value) =
            self.found[index].samples().into_iter().find(|it| !tried.contains(it))
        {
            self.try_value(index, value.clone());
            tried.push(value);
        }
        let varied = &self.found[index];
        if varied.is_basic() || matches!(varied.key.forms[..], [Form::Choice(_)]) {
            return;
        }
        let when = When { key: varied.name.into(), words: Vec::new(), or_absent: false };
        for (other, found) in self.found.iter_mut().enumerate().filter(|other| other.0 != index) {
            if found.is_read && already.get(other) != Some(&true) {
                found.key.when = Some(when.clone());
            }
        }
    }

    /// Looks for a choice that a key is read with only some words of.
    fn find_choice(&mut self, index: usize, plain: &Outcome) {
        let found = &self.found[index];
        let by_choice = self.found.iter().filter(|it| it.name != found.name).find_map(|choice| {
            let [Form::Choice(all)] = &choice.key.forms[..] else { return None };
            let (seen, or_absent) = (found.values_of(choice.name), plain.reads(found.name));
            let words: Vec<_> = all.iter().filter(|it| seen.contains(&Some(it))).cloned().collect();
            // Something else may bring it out as well.
            let is_sole_cause = or_absent || !seen.contains(&None);
            let when = When { key: choice.name.into(), words, or_absent };
            ((1..all.len()).contains(&when.words.len()) && is_sole_cause).then_some(when)
        });
        let when =
            found.key.when.clone().filter(|when| !found.values_of(&when.key).contains(&None));
        let (is_always_read, key) = (plain.reads(found.name), &mut self.found[index].key);
        key.when = when.or(by_choice);
        key.needed &= is_always_read || key.when.is_some();
    }

    /// The widest that they are, over the choices that it goes with.
    fn limits(&mut self, index: usize) -> (Option<f64>, Option<f64>) {
        let (name, beside) = (self.found[index].name, self.without(index));
        let when = self.found[index].key.when.clone().filter(|when| when.words.len() > 1);
        let choice = when.and_then(|when| {
            Some((self.found.iter().find(|it| it.name == when.key)?.name, when.words))
        });
        let settings = choice.map_or(vec![beside], |(key, words)| {
            words.iter().map(|word| vec![(key, format!("{word:?}"))]).collect()
        });
        let limits = settings.into_iter().map(|others| {
            let tries = ["-1000000", "1000000"]
                .map(|far| [vec![(name, far.into())], others.clone()].concat());
            let faults = tries.map(|values| self.run(values).0.faults);
            let rules =
                faults.iter().flatten().filter_map(|it| it.split_once(&format!("`{name}` ")));
            let (least, most): (Vec<_>, Vec<_>) = rules.map(|(_, rule)| limits_in(rule)).unzip();
            (
                least.into_iter().flatten().reduce(f64::max),
                most.into_iter().flatten().reduce(f64::min),
            )
        });
        let widest = limits.reduce(|one, other| {
            (one.0.zip(other.0).map(|(a, b)| a.min(b)), one.1.zip(other.1).map(|(a, b)| a.max(b)))
        });
        widest.unwrap_or_default()
    }

    fn finish(&mut self, index: usize) -> Key {
        let Found { name, key, defaults, is_optional, .. } = &self.found[index];
        let (name, needed) = (*name, key.needed && !is_optional);
        let default = defaults.first().filter(|_| defaults.len() == 1 && !needed).cloned();
        let mut key = Key { name: name.into(), needed, default, ..key.clone() };
        if key.forms.iter().any(|form| matches!(form, Form::Number | Form::Whole)) {
            (key.min, key.max) = self.limits(index);
        }
        for form in &mut key.forms {
            let is_list = matches!(form, Form::Tables(_));
            let (Form::Table(table) | Form::Tables(table)) = form else { continue };
            // One that holds its own kind has no end.
            if !self.lead.path.contains(&name) {
                let (_, mut values) = self.run(self.without(index));
                values.retain(|value| value.0 != name);
                let (lead, found) = (self.lead.enter(&values, name, is_list), Vec::new());
                *table = Surveyor { trials: self.trials, probes: self.probes, lead, found }
                    .table(Vec::new());
            }
            if table.keys.is_empty() {
                *form = Form::Any;
            }
        }
        key.forms.sort_by_key(|form| matches!(form, Form::Table(_) | Form::List(_)));
        if key.forms.is_empty() {
            key.forms.push(if name == "name" { Form::Text } else { Form::Any });
        }
        key
    }
}
