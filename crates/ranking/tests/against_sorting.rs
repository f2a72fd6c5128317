//! Every way of ranking must agree with a stable sort cut to k.

use std::cell::Cell;
use std::cmp::{Ordering, Reverse};
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ranking::{Comparator, Decision, Ranked, Ranking, TopK, by, highest, lowest};

/// Score, name and arrival.
type Item = (u8, u8, usize);

fn sorted(items: &[Item], k: usize, ties: bool) -> Vec<Ranked<Item>> {
    let mut all = items.to_vec();
    all.sort_by_key(|&(score, name, _)| (Reverse(score), name));
    let rank = |item: &Item| 1 + items.iter().filter(|other| other.0 > item.0).count();
    (all.iter().enumerate())
        .filter(|(place, item)| *place < k || ties && rank(item) <= k)
        .map(|(_, item)| Ranked { rank: rank(item), item: *item })
        .collect()
}

fn items() -> impl Strategy<Value = Vec<Item>> {
    (prop::collection::vec((0..6u8, 0..3u8), 0..120), 0..4).prop_map(|(mut pairs, shape)| {
        match shape {
            0 => pairs.sort(),
            1 => pairs.sort_by_key(|&pair| Reverse(pair)),
            2 => pairs.chunks_mut(7).for_each(<[_]>::sort),
            _ => {}
        }
        pairs.into_iter().enumerate().map(|(at, (score, name))| (score, name, at)).collect()
    })
}

fn places() -> impl Strategy<Value = usize> {
    prop_oneof![8 => 0..12usize, 1 => Just(usize::MAX)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..Default::default() })]

    #[test]
    fn whole_merged_and_grouped(items in items(), k in places(), ties: bool, split in 0..120usize) {
        let rules = Ranking::new(k, highest(|item: &Item| item.0))
            .order_ties(lowest(|item: &Item| item.1))
            .keep_ties(ties);
        prop_assert_eq!(rules.rank(items.clone()), sorted(&items, k, ties));

        let (early, late) = items.split_at(split.min(items.len()));
        let (mut first, mut second) = (rules.start(), rules.start());
        early.iter().for_each(|&item| first.push(item));
        second.extend(late.iter().copied());
        first.merge(second);
        prop_assert_eq!(first.into_ranked(), sorted(&items, k, ties));

        let groups = rules.rank_groups(items.iter().map(|&item| (item.2 % 3, item)));
        prop_assert_eq!(groups.len(), items.len().min(3));
        for (group, ranked) in groups {
            let members: Vec<_> = items.iter().copied().filter(|item| item.2 % 3 == group).collect();
            prop_assert_eq!(ranked, sorted(&members, k, ties));
        }
    }

    #[test]
    fn equal_items_keep_arrival_order(mut items in items(), k in places()) {
        let mut top = TopK::new(k, |a: &Item, b: &Item| a.0.cmp(&b.0));
        top.extend(items.clone());
        items.sort_by_key(|item| item.0);
        items.truncate(k);
        prop_assert_eq!(top.into_sorted_vec(), items);
    }
}

#[test]
fn ties_with_the_last_place_are_kept() {
    let top_two = |scores: [u8; 4]| {
        let mut top = Ranking::new(2, highest(|score: &u8| *score)).keep_ties(true).start();
        top.extend(scores);
        top.into_sorted_vec()
    };
    assert_eq!(top_two([1, 2, 2, 3]), [3, 2, 2]);
    assert_eq!(top_two([1, 1, 1, 2]), [2, 1, 1, 1]);
}

#[test]
fn links_are_numbered_through_nested_chains() {
    let inner = lowest(|item: &Item| item.1).then_by(|a, b| a.2.cmp(&b.2));
    let chain = highest(|item: &Item| item.0).then(inner);
    let decided = |link, order| Some(Decision { link, order });
    assert_eq!(chain.decide(&(2, 9, 9), &(1, 0, 0)), decided(0, Ordering::Less));
    assert_eq!(chain.decide(&(1, 0, 5), &(1, 0, 4)), decided(2, Ordering::Greater));
    assert_eq!(chain.decide(&(1, 0, 5), &(1, 0, 5)), None);

    let field = |shift: u8| by(move |a: &u8, b: &u8| (a >> shift).cmp(&(b >> shift)));
    assert_eq!(vec![field(4), field(0)].decide(&0x11, &0x12), decided(1, Ordering::Less));
}

#[test]
fn work_and_memory_follow_k_even_when_every_item_is_a_new_best() {
    let (comparisons, alive) = (Cell::new(0), Rc::new(()));
    let mut top = TopK::new(8, |a: &(u32, Rc<()>), b: &(u32, Rc<()>)| {
        comparisons.set(comparisons.get() + 1);
        b.0.cmp(&a.0)
    });
    for score in 0..100_000 {
        top.push((score, Rc::clone(&alive)));
        assert!(Rc::strong_count(&alive) <= 16);
    }
    assert!(comparisons.get() < 20 * 100_000, "{comparisons:?}");
}
