//! The values of `--unit`: what a bare number under `wait` or `handle` counts.

use std::fmt;
use std::str::FromStr;

use intake::layout::Role;
use record_parse::cell::Unit;

use crate::roles::{HANDLE, WAIT};

#[derive(Clone, Copy, Debug)]
pub struct GivenUnit {
    /// The role whose column has this unit. With none, it holds for both lengths.
    pub role: Option<Role>,
    pub unit: Unit,
}

/// The last value that names the role, or else the last that names none.
pub fn given_for(role: Role, values: &[GivenUnit]) -> Option<Unit> {
    let last = |role| values.iter().rfind(|given| given.role == role);
    last(Some(role)).or(last(None)).map(|given| given.unit)
}

pub fn unit_name(unit: Unit) -> &'static str {
    match unit {
        Unit::Milliseconds => "ms",
        Unit::Minutes => "minutes",
        Unit::Hours => "hours",
        Unit::Days => "days",
        _ => "seconds",
    }
}

impl FromStr for GivenUnit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (role, unit) = match text.split_once('=') {
            Some((name, unit)) => {
                let role = [WAIT, HANDLE].into_iter().find(|role| role.name == name);
                (Some(role.ok_or("expected wait=UNIT or handle=UNIT")?), unit)
            }
            None => (None, text),
        };
        let unit = Unit::named(unit).ok_or("expected days, hours, minutes, seconds or ms")?;
        Ok(Self { role, unit })
    }
}

impl fmt::Display for GivenUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.role.map_or(Ok(()), |role| write!(f, "{}=", role.name))?;
        f.write_str(unit_name(self.unit))
    }
}
