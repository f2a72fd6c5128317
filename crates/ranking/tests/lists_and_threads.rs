//! Lists of comparators, and the example that ranks on several threads.

#[path = "../examples/threads.rs"]
#[allow(dead_code, reason = "its `main` runs only as an example")]
mod threads;

use std::cmp::{Ordering, Reverse};

use ranking::{Comparator, Decision, Ranking};
use threads::Sale;

type Link = fn(&&str, &&str) -> Ordering;

const LONGEST_THEN_ALPHABET: [Link; 2] = [|a, b| b.len().cmp(&a.len()), |a, b| a.cmp(b)];

fn assert_is_the_chain(list: impl Comparator<&'static str>) {
    assert_eq!(list.links(), 2);
    assert_eq!(list.decide(&"ox", &"ax"), Some(Decision { link: 1, order: Ordering::Greater }));
    let top = Ranking::new(2, list).rank(["ox", "a", "elk", "ax"]);
    assert_eq!([top[0].item, top[1].item], ["elk", "ax"]);
}

#[test]
fn arrays_slices_and_vectors_are_chains() {
    assert_is_the_chain(LONGEST_THEN_ALPHABET);
    assert_is_the_chain(LONGEST_THEN_ALPHABET.as_slice());
    assert_is_the_chain(LONGEST_THEN_ALPHABET.to_vec());
}

#[test]
fn threads_rank_as_a_sort_does() {
    let stream = || (0..20_000).map(|id| Sale { id, value: id * 7919 % 6007 });
    let mut sorted: Vec<_> = stream().collect();
    sorted.sort_by_key(|sale| Reverse(sale.value));
    let top: Vec<_> = threads::largest(stream()).into_iter().map(|place| place.item).collect();
    assert_eq!(top, sorted[..5]);
}
