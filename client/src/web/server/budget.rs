//! Bounds the memory of what has been rendered, for as long as a cache or a slow reader holds it.

use std::sync::Arc;

use hyper::body::Bytes;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    task::spawn_blocking,
};

use super::trouble::Trouble;

#[derive(Clone)]
pub(super) struct Budget(Arc<Semaphore>);

struct Counted {
    text: Box<str>,
    _bytes: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        self.text.as_bytes()
    }
}

impl Budget {
    pub(super) fn new(bytes: usize) -> Self {
        Self(Arc::new(Semaphore::new(bytes)))
    }

    pub(super) fn count(&self, text: String) -> Result<Bytes, Trouble> {
        let size = u32::try_from(text.len()).map_err(|_| Trouble::Busy)?;
        let bytes = Arc::clone(&self.0).try_acquire_many_owned(size).map_err(|_| Trouble::Busy)?;
        Ok(Bytes::from_owner(Counted { text: text.into(), _bytes: bytes }))
    }
}

/// Does long `work` off the thread that serves connections.
pub(super) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Trouble> + Send + 'static,
) -> Result<T, Trouble> {
    spawn_blocking(work).await.unwrap_or(Err(Trouble::Busy))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_counts_until_its_last_piece_is_gone() {
        let budget = Budget::new(10);
        let piece = budget.count("12345678".into()).unwrap().slice(..1);
        assert_eq!(budget.count("123".into()), Err(Trouble::Busy));
        drop(piece);
        assert!(budget.count("1234567890".into()).is_ok());
    }
}
