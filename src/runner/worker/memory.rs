//! The memory limit of a search cell. Starlark's own limit misses one large allocation and all that the engine
//! stores, so the allocator keeps the count.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

/// The exit status of a worker whose cell passed the limit.
pub const OUT_OF_MEMORY: i32 = 75;

const UNLIMITED: i64 = i64::MAX / 2;

thread_local! {
    /// The bytes that this thread may still take.
    static BYTES_LEFT: Cell<i64> = const { Cell::new(UNLIMITED) };
}

/// The binary's global allocator. It limits only a worker's thread that is running a cell.
#[derive(Debug)]
pub struct LimitedAllocator<A>(pub A);

/// Does `work`, and ends the process if that takes more than `mebibytes`.
pub fn within<T>(mebibytes: u64, work: impl FnOnce() -> T) -> T {
    BYTES_LEFT.set(mebibytes.saturating_mul(1 << 20).min(UNLIMITED as u64) as i64);
    let result = work();
    BYTES_LEFT.set(UNLIMITED);
    result
}

#[inline]
fn spend(bytes: i64) {
    let left = BYTES_LEFT.get().wrapping_sub(bytes);
    if left < 0 {
        // Exiting may allocate.
        BYTES_LEFT.set(UNLIMITED);
        std::process::exit(OUT_OF_MEMORY);
    }
    BYTES_LEFT.set(left);
}

// SAFETY: every call goes to the inner allocator unchanged, and `spend` neither allocates nor unwinds.
unsafe impl<A: GlobalAlloc> GlobalAlloc for LimitedAllocator<A> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as i64);
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        spend(layout.size() as i64);
        unsafe { self.0.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        spend(size as i64 - layout.size() as i64);
        unsafe { self.0.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        spend(-(layout.size() as i64));
        unsafe { self.0.dealloc(block, layout) }
    }
}
