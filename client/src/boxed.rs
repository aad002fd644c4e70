//! Keeps large futures off the stack.

use std::pin::Pin;

/// Makes a future on the heap, without a copy in the caller's frame, which `Box::pin` may leave.
/// Each ssh guest has a thread, whose stack stays as large as it has ever been.
pub(crate) fn boxed<F: Future>(make: impl FnOnce() -> F) -> Pin<Box<F>> {
    Box::pin(make())
}
