//! An allocator that counts, for measuring memory and allocations.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);
static CALLS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The benchmarks that read these run on one thread, so a load and a store will do, and cost less than an exchange.
fn count(calls: usize, freed: usize, taken: usize) {
    let live = LIVE.load(Relaxed).wrapping_add(taken).wrapping_sub(freed);
    LIVE.store(live, Relaxed);
    PEAK.store(PEAK.load(Relaxed).max(live), Relaxed);
    CALLS.store(CALLS.load(Relaxed) + calls, Relaxed);
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, 0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, layout.size(), 0);
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, layout.size(), size);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// The heap at one moment.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "each benchmark reads the fields that it needs")]
pub struct Heap {
    /// Bytes in use.
    pub live: usize,
    /// The most bytes in use since the last reading.
    pub peak: usize,
    /// Allocations and reallocations so far.
    pub calls: usize,
}

pub fn heap() -> Heap {
    let live = LIVE.load(Relaxed);
    Heap { live, peak: PEAK.swap(live, Relaxed), calls: CALLS.load(Relaxed) }
}
