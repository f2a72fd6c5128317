//! What everyone earns, what they were paid before, and what is due now.
//!
//! | Module | Job |
//! |---|---|
//! | `plan` | the rules of `--pay`, and what each earns |
//! | `payslip` | each person's pay for each period, from the standings |
//! | `file` | the payroll file, written and read |
//! | `paid` | the periods that earlier payrolls paid |
//! | `coverage` | whether the export holds all of a period |
//! | `currency` | the unit that pay is rounded to |
//! | `rework` | a paid period, worked out again |
//! | `due` | the run's payroll, from all of these |

mod coverage;
mod currency;
pub mod due;
pub mod file;
pub mod paid;
pub mod payslip;
pub mod plan;
mod rework;
