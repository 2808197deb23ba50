//! The keyword-only arguments of a Python function, as the parameters of a heuristic.

use std::fmt::Display;
use std::str::FromStr;

use idalab::lab::{Definition, Setup};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The attributes of an `idalab._heuristics.Parameter`.
#[derive(FromPyObject)]
pub struct Parameter {
    name: String,
    /// `int`, `float`, `bool` or `str`.
    kind: String,
    default: Option<String>,
}

#[derive(IntoPyObject)]
pub enum Value {
    Whole(i64),
    Real(f64),
    Truth(bool),
    Word(String),
}

impl Parameter {
    pub fn add_to<S>(&self, definition: Definition<S>) -> Definition<S> {
        match &*self.kind {
            "int" => self.add_as::<i64, S>(definition),
            "float" => self.add_as::<f64, S>(definition),
            "bool" => self.add_as::<bool, S>(definition),
            _ => self.add_as::<String, S>(definition),
        }
    }

    fn add_as<T: FromStr<Err: Display> + Display, S>(&self, definition: Definition<S>) -> Definition<S> {
        let name = &self.name.to_lowercase();
        match self.default.as_ref().and_then(|default| default.parse::<T>().ok()) {
            Some(default) => definition.parameter(name, default),
            None => definition.required_parameter::<T>(name),
        }
    }

    /// With its name as the function spells it.
    pub fn value(&self, setup: &Setup) -> idalab::Result<(&str, Value)> {
        let name = &self.name.to_lowercase();
        let value = match &*self.kind {
            "int" => Value::Whole(setup.parameter(name)?),
            "float" => Value::Real(setup.parameter(name)?),
            "bool" => Value::Truth(setup.parameter(name)?),
            _ => Value::Word(setup.parameter(name)?),
        };
        Ok((&self.name, value))
    }
}

pub fn keywords(py: Python, values: Vec<(&str, Value)>) -> PyResult<Py<PyDict>> {
    let keywords = PyDict::new(py);
    values.into_iter().try_for_each(|(name, value)| keywords.set_item(name, value))?;
    Ok(keywords.unbind())
}
