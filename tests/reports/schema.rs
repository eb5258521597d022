//! `docs/report.schema.json` against real reports.

use serde_json::{Value, json};

use super::fixture;

const SCHEMA: &str = include_str!("../../docs/report.schema.json");

/// Knows just the keywords that the schema uses. Unlike a reader, it also wants every field to be described.
fn check(root: &Value, schema: &Value, value: &Value, at: &str) -> Result<(), String> {
    let list = |rule: &Value| rule.as_array().cloned().unwrap_or_else(|| vec![rule.clone()]);
    for (keyword, rule) in schema.as_object().ok_or_else(|| format!("{at} is not described"))? {
        let holds = match (keyword.as_str(), value) {
            ("$schema" | "$defs" | "title" | "description", _) => true,
            ("$ref", _) => {
                check(root, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), value, at).map(|()| true)?
            }
            ("const" | "enum", _) => list(rule).contains(value),
            ("type", _) => list(rule).iter().any(|name| has_type(value, name.as_str().unwrap())),
            ("minimum", Value::Number(_)) => value.as_f64() >= rule.as_f64(),
            ("required", Value::Object(fields)) => {
                list(rule).iter().all(|key| fields.contains_key(key.as_str().unwrap()))
            }
            ("properties", Value::Object(fields)) => {
                fields
                    .iter()
                    .try_for_each(|(key, field)| check(root, &rule[key], field, &format!("{at}/{key}")))?;
                true
            }
            ("items", Value::Array(items)) => {
                items.iter().try_for_each(|item| check(root, rule, item, at)).map(|()| true)?
            }
            ("minimum" | "required" | "properties" | "items", _) => true,
            _ => panic!("this test does not know the keyword {keyword}"),
        };
        if !holds {
            return Err(format!("{at}: {value} breaks {keyword}: {rule}"));
        }
    }
    Ok(())
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || name == "integer" && !number.is_f64(),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

fn validate(report: &Value) -> Result<(), String> {
    let schema: Value = serde_json::from_str(SCHEMA).unwrap();
    check(&schema, &schema, report, "")
}

#[test]
fn every_kind_of_report_fits_the_schema() {
    let workspace = fixture::mixed();
    workspace.file("cases/echo/5.in", "\n");
    let runs: [&[&str]; 6] = [
        &["--cached"],
        &["--cached"],
        &["--fail-fast"],
        &["--shard", "2/3"],
        &["--shard", "99/99"],
        &["nothing"],
    ];
    for args in runs {
        assert_eq!(validate(&workspace.report(args).json()), Ok(()), "{args:?}");
    }
    assert_eq!(validate(&fixture::hostile().report(&[]).json()), Ok(()));
    fixture::add_package(&workspace);
    assert_eq!(validate(&workspace.report(&["verify", "pack"]).json()), Ok(()));
}

#[test]
fn the_schema_refuses_a_changed_field() {
    let report = fixture::passing(1).report(&[]).json();
    for (pointer, value) in [
        ("/schema", json!(2)),
        ("/passed", json!("yes")),
        ("/solutions/0", json!({})),
        ("/solutions/0/cases/0/verdict", json!("OK")),
        ("/solutions/0/cases/0/cpu_ms", json!(-1)),
        ("/solutions/0/cases/0/memory_kib", json!(1.5)),
    ] {
        let mut changed = report.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        assert!(validate(&changed).is_err(), "{pointer}");
    }
}
