//! The sorted lists stand in for B-trees, in saves and hashes too.

use std::collections::{BTreeMap, BTreeSet};

use glassmind_lang::base::{SortedMap, SortedSet, fingerprint};
use glassmind_test_support::seeded;
use proptest::collection::vec;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_sorted_map_does_as_a_b_tree(first in vec((0..20u8, 0..99u32), 0..30), later in vec((0..3, 0..20u8), 0..30)) {
        let (mut ours, mut tree) = (SortedMap::from(first.clone()), BTreeMap::from_iter(first));
        for (change, key) in later {
            match change {
                0 => assert_eq!(ours.insert(key, 7), tree.insert(key, 7)),
                1 => assert_eq!(ours.remove(&key), tree.remove(&key)),
                _ => assert_eq!(ours.entry(key).or_default(), tree.entry(key).or_default()),
            }
            assert_eq!(ours.get(&(key + 1)), tree.get(&(key + 1)));
        }
        assert_eq!(fingerprint(&ours), fingerprint(&tree));
        let json = serde_json::to_string(&tree).unwrap();
        assert_eq!(serde_json::to_string(&ours).unwrap(), json);
        assert_eq!(serde_json::from_str::<SortedMap<_, _>>(&json).unwrap(), ours);
    }

    #[test]
    fn a_sorted_set_does_as_a_b_tree(first in vec(0..20u8, 0..30), later in vec((any::<bool>(), 0..20u8), 0..30)) {
        let mut ours: SortedSet<u8> = serde_json::from_str(&format!("{first:?}")).unwrap();
        let mut tree = BTreeSet::from_iter(first);
        for (adds, item) in later {
            if adds {
                assert_eq!(ours.insert(item), tree.insert(item));
            } else {
                assert_eq!(ours.remove(&item), tree.remove(&item));
            }
        }
        assert_eq!(fingerprint(&ours), fingerprint(&tree));
        assert_eq!(serde_json::to_string(&ours).unwrap(), serde_json::to_string(&tree).unwrap());
    }
}
