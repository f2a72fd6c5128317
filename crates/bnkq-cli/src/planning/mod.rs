//! Everything behind `--staff`: `staffing` makes a plan, and `forecast` tries it and any `rota` in
//! a `model`.

pub mod forecast;
pub mod model;
pub mod rota;
pub mod staffing;
