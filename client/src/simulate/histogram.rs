//! How often each result came, in bounded memory, and histograms of that on one scale.

use std::collections::BTreeMap;

/// The significant digits that are kept of a result, which bounds how many different ones there are.
const DIGITS: u32 = 4;

#[derive(Default)]
pub(super) struct Distribution(BTreeMap<i64, u32>);

impl Distribution {
    pub(super) fn add(&mut self, chips: i64) {
        let digits = chips.unsigned_abs().checked_ilog10().unwrap_or(0) + 1;
        let unit = 10_i64.pow(digits.saturating_sub(DIGITS));
        *self.0.entry(chips / unit * unit).or_default() += 1;
    }

    /// The least result that `percent` of them do not exceed.
    pub(super) fn percentile(&self, percent: u64) -> Option<i64> {
        let (rank, mut passed) = ((self.count() * percent).div_ceil(100), 0);
        self.0.iter().find_map(|(&chips, &count)| {
            passed += u64::from(count);
            (passed >= rank).then_some(chips)
        })
    }

    fn count(&self) -> u64 {
        self.0.values().copied().map(u64::from).sum()
    }
}

/// The chips won, in bins that every strategy shares. The first and the last bin also hold all that
/// lies beyond them.
#[derive(Debug, PartialEq)]
pub(crate) struct Histograms {
    /// Where the first bin starts. It is a multiple of the width, so no bin has both wins and losses.
    start: i64,
    width: i64,
    /// For each strategy, the share of its sessions in each bin.
    pub shares: Vec<Vec<f64>>,
}

impl Histograms {
    pub(super) fn of(gains: &[&Distribution], most_bins: usize) -> Option<Self> {
        let low = gains.iter().filter_map(|gains| gains.percentile(1)).min()?;
        let high = gains.iter().filter_map(|gains| gains.percentile(99)).max()?;
        let bins = |width: i64| (high.div_euclid(width) - low.div_euclid(width) + 1) as usize;
        let mut widths = (0..18).flat_map(|power| [1, 2, 5].map(|step| step * 10_i64.pow(power)));
        let width = widths.find(|&width| bins(width) <= most_bins.max(2))?;
        let start = low.div_euclid(width) * width;
        let shares = |gains: &&Distribution| {
            let (mut counts, all) = (vec![0; bins(width)], gains.count() as f64);
            for (&chips, &count) in &gains.0 {
                counts[((chips.clamp(low, high) - start) / width) as usize] += count;
            }
            counts.into_iter().map(|count| f64::from(count) / all).collect()
        };
        Some(Self { start, width, shares: gains.iter().map(shares).collect() })
    }

    pub(crate) fn bins(&self) -> usize {
        self.shares.first().map_or(0, Vec::len)
    }

    /// The fewest chips won that belong in `bin`.
    pub(crate) fn start_of(&self, bin: usize) -> i64 {
        self.start + self.width * bin as i64
    }

    /// The greatest share in any bin.
    pub(crate) fn peak(&self) -> f64 {
        self.shares.iter().flatten().copied().fold(0.0, f64::max)
    }
}
