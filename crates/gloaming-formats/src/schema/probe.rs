//! Finds how a type of value is written, by offering it one value of each form.

use rustc_hash::FxHashMap;

use super::{Form, trial::Parse};
use crate::{
    tree::{Node, Value},
    values::ONE_OF,
};

fn node(value: Value) -> Node {
    Node { spot: Default::default(), value }
}

fn text(text: &str) -> Node {
    node(Value::Text(text.into()))
}

fn list(item: Node, count: usize) -> Node {
    node(Value::List(vec![item; count]))
}

/// The types that have been probed.
#[derive(Default)]
pub struct Probes(FxHashMap<usize, Vec<Form>>);

impl Probes {
    /// The forms that a type takes, the plainest first.
    pub fn forms(&mut self, parse: Parse) -> &[Form] {
        self.0.entry(parse as usize).or_insert_with(|| {
            let found = within(&parse, 3);
            if found.is_empty() { vec![Form::Any] } else { found }
        })
    }
}

/// Looks `depth` lists deep.
fn within(parse: &dyn Fn(&Node) -> Result<(), String>, depth: u8) -> Vec<Form> {
    let takes = |node: Node| parse(&node).is_ok();
    let number = |number| node(Value::Number(number));
    let mut forms = Vec::new();
    forms.extend(takes(node(Value::Bool(true))).then_some(Form::Bool));
    match (takes(number(0.5)), takes(number(1.0))) {
        (true, _) => forms.push(Form::Number),
        (false, true) => forms.push(Form::Whole),
        (false, false) => {}
    }
    match parse(&text("?")) {
        Ok(()) => forms.push(Form::Text),
        Err(rule) => {
            forms.extend(takes(text("#ffffff")).then_some(Form::Color));
            forms.extend(takes(text("12:00")).then_some(Form::Text));
            let none = takes(text("none")).then(|| vec!["none".into()]);
            forms.extend(words_in(&rule).or(none).map(Form::Choice));
        }
    }
    let Some(depth) = depth.checked_sub(1) else { return forms };
    let items = |count| within(&|item| parse(&list(item.clone(), count)), depth);
    let any_count = items(7);
    for count in (2..=4).rev().filter(|_| any_count.is_empty()) {
        forms.extend(items(count).into_iter().map(|item| match item {
            Form::Number => Form::Numbers(count),
            Form::Whole => Form::Wholes(count),
            item => Form::List(item.into()),
        }));
    }
    forms.extend(any_count.into_iter().map(|item| Form::List(item.into())));
    if !forms.iter().any(|form| matches!(form, Form::List(_))) && takes(list(number(0.0), 0)) {
        forms.push(Form::List(Form::Any.into()));
    }
    forms
}

/// The words that a rule offers.
fn words_in(rule: &str) -> Option<Vec<String>> {
    let (words, _) = rule.split_once(ONE_OF)?.1.split_once(", not ")?;
    Some(words.split(", ").map(|word| word.trim_matches('"').into()).collect())
}

/// The least and the most that a rule allows a number to be.
pub fn limits_in(rule: &str) -> (Option<f64>, Option<f64>) {
    let number = |text: &str| text.split([' ', ':']).next()?.trim_end_matches(',').parse().ok();
    match rule.split_once("from ").and_then(|(_, range)| range.split_once(" to ")) {
        Some((least, most)) => (number(least), number(most)),
        None if rule.contains("not be negative") => (Some(0.0), None),
        None => (rule.split_once("be above ").and_then(|(_, least)| number(least)), None),
    }
}
