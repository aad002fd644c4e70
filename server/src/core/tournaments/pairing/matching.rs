//! A maximum matching in any graph, by Edmonds' blossom algorithm.
//!
//! A matching can grow exactly if it has an *augmenting path*: one between two single vertices whose
//! edges are in turn outside and inside it. A search for one treats each odd cycle, or *blossom*, as
//! one vertex, because a path can go round it either way.

use std::{collections::VecDeque, iter::successors};

pub(super) struct Matching {
    mates: Vec<Option<usize>>,
}

impl Matching {
    pub(super) fn new(vertices: usize) -> Self {
        Self { mates: vec![None; vertices] }
    }

    /// Grows as large as the edges allow, which must include those that it already has.
    pub(super) fn maximise(&mut self, is_edge: impl Fn(usize, usize) -> bool) {
        for root in 0..self.mates.len() {
            if self.mates[root].is_some() {
                continue;
            }
            let is_single = |other: &usize| self.mates[*other].is_none() && is_edge(root, *other);
            let new_pairs = match (root + 1..self.mates.len()).find(is_single) {
                Some(neighbour) => vec![[root, neighbour]],
                None => Search::new(&self.mates, root).run(&is_edge),
            };
            for [one, other] in new_pairs {
                (self.mates[one], self.mates[other]) = (Some(other), Some(one));
            }
        }
    }

    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        let pairs = self.mates.iter().enumerate().filter_map(|(one, mate)| Some([one, (*mate)?]));
        pairs.filter(|[one, other]| one < other).collect()
    }
}

/// A breadth-first search for an augmenting path from one single vertex, the root.
struct Search<'a> {
    mates: &'a [Option<usize>],
    /// The next vertex towards the root, over an edge outside the matching.
    parents: Vec<Option<usize>>,
    /// The vertex that stands for each one's blossom, which is the nearest to the root.
    bases: Vec<usize>,
    /// Whether a path of even length leads to each from the root, so that the search goes on from it.
    is_even: Vec<bool>,
    queue: VecDeque<usize>,
}

impl<'a> Search<'a> {
    fn new(mates: &'a [Option<usize>], root: usize) -> Self {
        Self {
            mates,
            parents: vec![None; mates.len()],
            bases: (0..mates.len()).collect(),
            is_even: (0..mates.len()).map(|vertex| vertex == root).collect(),
            queue: [root].into(),
        }
    }

    /// The edges of an augmenting path that are outside the matching, or none if there is no path.
    fn run(mut self, is_edge: impl Fn(usize, usize) -> bool) -> Vec<[usize; 2]> {
        while let Some(from) = self.queue.pop_front() {
            for to in 0..self.mates.len() {
                if self.bases[from] == self.bases[to] || !is_edge(from, to) {
                    continue;
                }
                if self.is_even[to] {
                    self.contract(from, to);
                } else if self.parents[to].is_none() {
                    self.parents[to] = Some(from);
                    match self.mates[to] {
                        Some(mate) => self.reach(mate),
                        None => {
                            let next = |&[_, even]: &[usize; 2]| self.step(even);
                            return successors(Some([to, from]), next).collect();
                        }
                    }
                }
            }
        }
        Vec::new()
    }

    fn reach(&mut self, vertex: usize) {
        if !std::mem::replace(&mut self.is_even[vertex], true) {
            self.queue.push_back(vertex);
        }
    }

    /// The next two vertices from an even one towards the root.
    fn step(&self, even: usize) -> Option<[usize; 2]> {
        let mate = self.mates[even]?;
        Some([mate, self.parents[mate]?])
    }

    fn bases_to_root(&self, even: usize) -> Vec<usize> {
        successors(Some(self.bases[even]), |&base| Some(self.bases[self.step(base)?[1]])).collect()
    }

    /// Makes one blossom of the odd cycle that an edge between two even vertices closes.
    fn contract(&mut self, one: usize, other: usize) {
        let (ones, others) = (self.bases_to_root(one), self.bases_to_root(other));
        let shared = ones.iter().rev().zip(others.iter().rev()).take_while(|(a, b)| a == b);
        let Some((&base, _)) = shared.last() else { return };
        let mut is_inside = vec![false; self.mates.len()];
        for (mut even, mut across) in [(one, other), (other, one)] {
            while self.bases[even] != base {
                let Some([mate, next]) = self.step(even) else { break };
                (is_inside[self.bases[even]], is_inside[self.bases[mate]]) = (true, true);
                // A path that comes to `even` from its mate goes on round the other side.
                self.parents[even] = Some(across);
                (even, across) = (next, mate);
            }
        }
        for vertex in 0..self.mates.len() {
            if is_inside[self.bases[vertex]] {
                self.bases[vertex] = base;
                self.reach(vertex);
            }
        }
    }
}
