//! How many tellers are on at each moment of a day. That is all a forecast knows of a rota, so it
//! cannot depend on how the day is cut into shifts.

use std::collections::BTreeMap;

use crate::clock::Stretch;

/// The times at which one desk is staffed, in order. The third desk is staffed whenever three or
/// more tellers are on, so one who relieves another waits until that desk is free.
pub(super) type Desk = Vec<Stretch>;

/// The desks of each stretch of opening hours.
#[derive(Debug)]
pub struct Cover(pub(super) Vec<(Stretch, Vec<Desk>)>);

impl Cover {
    /// `work` has each stretch that is worked, with its number of tellers.
    pub fn new(open: &[Stretch], work: &[(Stretch, u32)]) -> Self {
        Self(open.iter().map(|&open| (open, desks(open, work))).collect())
    }

    /// Staffs the first desk whenever the branch is open.
    pub(super) fn never_empty(mut self) -> Self {
        for (open, desks) in &mut self.0 {
            desks.splice(..desks.len().min(1), [vec![*open]]);
        }
        self
    }

    pub(super) fn hours(&self) -> f64 {
        self.0.iter().flat_map(|(_, desks)| desks).flatten().map(|time| time.hours()).sum()
    }
}

fn desks(open: Stretch, work: &[(Stretch, u32)]) -> Vec<Desk> {
    let mut changes = BTreeMap::<u32, i64>::new();
    for &(time, tellers) in work {
        let Some(time) = time.within(open) else { continue };
        *changes.entry(time.start).or_default() += i64::from(tellers);
        *changes.entry(time.end).or_default() -= i64::from(tellers);
    }
    let mut desks: Vec<Desk> = Vec::new();
    // Since when each of the desks that are now staffed has been so.
    let mut starts: Vec<u32> = Vec::new();
    for (now, change) in changes {
        let staffed = (starts.len() as i64 + change) as usize;
        desks.resize(desks.len().max(staffed), Vec::new());
        for (desk, &start) in desks.iter_mut().zip(&starts).skip(staffed) {
            desk.push(Stretch { start, end: now });
        }
        starts.resize(staffed, now);
    }
    desks
}

#[test]
fn desks_follow_the_number_of_tellers_and_not_their_shifts() {
    let time = |start, end| Stretch { start, end };
    let work = [(time(0, 30), 2), (time(30, 50), 1), (time(40, 70), 1), (time(50, 99), 1)];
    assert_eq!(desks(time(10, 90), &work), [vec![time(10, 90)], vec![time(10, 30), time(40, 70)]]);
}
