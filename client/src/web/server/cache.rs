//! What lets many requests share one answer.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::Instant;

use super::{lock, trouble::Trouble};

/// The latest answer to one question. Those who ask while it is being made wait for it.
pub(super) struct Latest<T>(tokio::sync::Mutex<Option<(Instant, Result<T, Trouble>)>>);

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self(tokio::sync::Mutex::default())
    }
}

impl<T: Clone> Latest<T> {
    /// Runs `make` only if the last answer is older than `age`.
    pub(super) async fn get(
        &self,
        age: Duration,
        make: impl Future<Output = Result<T, Trouble>>,
    ) -> Result<T, Trouble> {
        let asked = Instant::now();
        let mut latest = self.0.lock().await;
        if let Some((_, answer)) = latest.as_ref().filter(|(at, _)| *at + age >= asked) {
            return answer.clone();
        }
        let answer = make.await;
        // One asker's limit is no answer for the others.
        if !matches!(answer, Err(Trouble::Busy)) {
            *latest = Some((Instant::now(), answer.clone()));
        }
        answer
    }
}

/// Each with when it was last asked for.
type Entries<K, V> = HashMap<K, (Instant, Arc<V>)>;

/// A map that makes room by forgetting what nobody is using.
pub(super) struct Cache<K, V> {
    entries: Mutex<Entries<K, V>>,
    most: usize,
    most_weight: usize,
    weight: fn(&V) -> usize,
}

impl<K: Copy + Eq + Hash, V> Cache<K, V> {
    pub(super) fn new(most: usize, most_weight: usize, weight: fn(&V) -> usize) -> Self {
        Self { entries: Mutex::default(), most, most_weight, weight }
    }

    pub(super) fn entry(&self, key: K, new: impl FnOnce() -> V) -> Result<Arc<V>, Trouble> {
        let mut entries = lock(&self.entries);
        if let Some((used, value)) = entries.get_mut(&key) {
            *used = Instant::now();
            return Ok(Arc::clone(value));
        }
        self.shrink(&mut entries, self.most - 1)?;
        let value = Arc::new(new());
        entries.insert(key, (Instant::now(), Arc::clone(&value)));
        Ok(value)
    }

    /// For an entry that is about to gain weight.
    pub(super) fn make_room(&self) -> Result<(), Trouble> {
        self.shrink(&mut lock(&self.entries), self.most)
    }

    fn shrink(&self, entries: &mut Entries<K, V>, most: usize) -> Result<(), Trouble> {
        loop {
            let weight: usize = entries.values().map(|(_, value)| (self.weight)(value)).sum();
            if entries.len() <= most && weight < self.most_weight {
                return Ok(());
            }
            // Empty entries go first, so that made-up ids do not push out real pages.
            let unused = entries.iter().filter(|(_, (_, value))| Arc::strong_count(value) == 1);
            let first = unused.min_by_key(|(_, (used, value))| ((self.weight)(value) > 0, *used));
            let key = *first.ok_or(Trouble::Busy)?.0;
            entries.remove(&key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_full_cache_forgets_the_empty_then_the_oldest_and_never_what_is_in_use() {
        let cache = Cache::new(3, 100, |weight: &usize| *weight);
        for (key, weight) in [('a', 1), ('b', 2), ('c', 0), ('d', 3), ('e', 4)] {
            cache.entry(key, || weight).unwrap();
            tokio::time::advance(Duration::from_secs(1)).await;
        }
        let held = ['b', 'd', 'e'].map(|key| cache.entry(key, || 0).unwrap());
        assert_eq!(held.each_ref().map(|weight| **weight), [2, 3, 4]);
        assert_eq!(cache.entry('f', || 0), Err(Trouble::Busy));
        drop(held);
        let _heavy = cache.entry('f', || 100).unwrap();
        assert_eq!(cache.entry('g', || 0), Err(Trouble::Busy));
    }

    #[test]
    fn entries_that_came_in_empty_get_no_room_past_the_limit() {
        let cache = Cache::new(3, 100, |weight: &Mutex<usize>| *lock(weight));
        let [first, _second] = ['a', 'b'].map(|key| cache.entry(key, Mutex::default).unwrap());
        *lock(&first) = 100;
        assert_eq!(cache.make_room(), Err(Trouble::Busy));
        drop(first);
        assert_eq!(cache.make_room(), Ok(()));
    }

    #[tokio::test(start_paused = true)]
    async fn those_who_wait_share_one_answer_until_it_is_old() {
        let (latest, age) = (Latest::default(), Duration::from_secs(1));
        let ask = |n| {
            latest.get(age, async move {
                tokio::time::sleep(age * 3).await;
                Ok(n)
            })
        };
        assert_eq!(futures_util::future::join_all((1..4).map(ask)).await, [Ok(1); 3]);
        tokio::time::advance(age * 2).await;
        assert_eq!(ask(4).await, Ok(4));
    }
}
