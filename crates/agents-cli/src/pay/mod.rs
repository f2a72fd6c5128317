//! What everyone earns, what they were paid before, and what is due now.
//!
//! | Module | Job |
//! |---|---|
//! | `plan` | the rules of `--pay`, and what each earns |
//! | `payslip` | each person's pay for each period, from the standings |
//! | `file` | the payroll file, written and read |
//! | `paid` | the periods that earlier payrolls paid |
//! | `coverage` | whether the export holds all of a period |
//! | `due` | the paid periods worked out again, and the run's payroll |

mod coverage;
pub mod due;
pub mod file;
pub mod paid;
pub mod payslip;
pub mod plan;
