//! A problem's `input.spec`, as it is and under the bounds of each group.

use compare::clean::read_text;
use spec::{GivenBound, InputLayout, MAX_SPEC_BYTES, Spec};

use crate::model::Problem;
use crate::support::error::{At, Error, Result};
use crate::support::names::{is_within, suggest};

/// What the inputs of a group must satisfy. The whole problem is the group without a name.
pub struct GroupSpec {
    pub group: String,
    /// The group's own bounds, and those of the groups around it.
    pub bounds: Vec<(String, i64)>,
    pub spec: Spec,
}

/// Outer groups come first. The list is empty if there is no `input.spec`.
pub struct Specs(pub Vec<GroupSpec>);

struct SpecText {
    label: String,
    text: String,
    layout: InputLayout,
}

/// Loads the spec of the whole problem, if it has one, with `bounds` in place of its own.
pub fn load_spec(problem: &Problem, bounds: &[GivenBound]) -> Result<Option<Spec>> {
    let Some(mut file) = SpecText::read(problem)? else { return Ok(None) };
    let written = file.parse(&[])?;
    if bounds.is_empty() {
        return Ok(Some(written));
    }
    require_given_names(bounds, &written.variables()).at("--bounds")?;
    for bound in GivenBound::in_order(bounds, &written.variables()) {
        file.text = bound.written_into(&file.text);
    }
    file.parse(&[]).map(Some).at("--bounds")
}

pub(super) fn require_given_names(bounds: &[GivenBound], known: &[&str]) -> Result<()> {
    let Some(bound) = bounds.iter().find(|bound| !known.contains(&bound.name.as_str())) else {
        return Ok(());
    };
    let advice = if known.is_empty() {
        "name a number there first, as in n: int(1, 100)".to_owned()
    } else {
        format!("it has {}", known.join(", "))
    };
    Err(Error::new(format!("the spec has no number named `{}`", bound.name)).advice(advice))
}

/// Fixes each count of tests around the variable at 1, or as near to that as the spec allows.
pub fn pins_for_one_test(spec: &Spec, variable: &str) -> Vec<(String, i64)> {
    let mut pins = Vec::new();
    for tests in spec.counts_around(variable) {
        if let Some((least, most)) = spec.range_of(tests) {
            pins.push((tests.to_owned(), 1.clamp(least, most)));
        }
    }
    pins
}

pub(super) fn layout_of(problem: &Problem) -> InputLayout {
    if problem.settings.function.is_some() { InputLayout::Json } else { InputLayout::Lines }
}

/// `key` is the setting that holds the names.
pub(super) fn require_names(spec: &Spec, key: &str, values: &[(String, i64)]) -> Result<()> {
    let known = spec.variables();
    let Some((name, _)) = values.iter().find(|(name, _)| !known.contains(&name.as_str())) else {
        return Ok(());
    };
    let advice = suggest(name, known, "name that number there first, as in n: int(1, 100)");
    Err(Error::new(format!("{key} has `{name}`, but input.spec has no variable with this name"))
        .advice(advice))
}

impl SpecText {
    fn read(problem: &Problem) -> Result<Option<Self>> {
        let Some(path) = &problem.helpers.spec else { return Ok(None) };
        let label = problem.project.label(path);
        let text = read_text(path, MAX_SPEC_BYTES).at(&label)?;
        Ok(Some(Self { label, text, layout: layout_of(problem) }))
    }

    fn parse(&self, bounds: &[(String, i64)]) -> Result<Spec> {
        Spec::parse_within(&self.label, &self.text, self.layout, bounds).map_err(Error::new)
    }
}

impl Specs {
    pub fn load(problem: &Problem) -> Result<Self> {
        let mut bounded = Vec::new();
        for group in problem.settings.groups.iter() {
            if !group.value.bounds.is_empty()
                && problem.cases.iter().any(|case| is_within(&case.name, &group.name))
            {
                bounded.push(group);
            }
        }
        let Some(file) = SpecText::read(problem)? else {
            let Some(group) = bounded.first() else { return Ok(Self(Vec::new())) };
            let error = Error::new("`bounds` refers to names in input.spec, but that file is missing");
            return Err(error.at(&group.place).advice("add it"));
        };
        let mut specs = vec![GroupSpec { group: String::new(), bounds: Vec::new(), spec: file.parse(&[])? }];
        for group in &bounded {
            require_names(&specs[0].spec, "bounds", &group.value.bounds).at(&group.place)?;
            let around = bounded.iter().filter(|outer| is_within(&group.name, &outer.name));
            let bounds: Vec<_> = around.flat_map(|outer| outer.value.bounds.clone()).collect();
            let spec = file
                .parse(&bounds)
                .map_err(|error| Error::new(format!("with these bounds, {error}")).at(&group.place))?;
            specs.push(GroupSpec { group: group.name.clone(), bounds, spec });
        }
        specs.sort_by_key(|it| it.group.len());
        Ok(Self(specs))
    }

    /// Returns those that hold for a case. The tightest comes last.
    pub fn of(&self, case: &str) -> impl Iterator<Item = &GroupSpec> {
        self.0.iter().filter(move |it| is_within(case, &it.group))
    }
}
