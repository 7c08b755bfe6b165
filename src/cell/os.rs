//! The operating system's pages. Every range that comes here is first checked by [`whole_pages`].

#[cfg(feature = "std")]
pub(super) use system::release;
#[cfg(feature = "std")]
pub(crate) use system::terminal_width;
pub(super) use system::{allocate, page_size, protect};

/// Whether this build can make pages read-only by itself.
pub(crate) const HAS_PAGES: bool = cfg!(all(feature = "protect", any(unix, windows)));

/// Whether there are pages or a heap, for values that a group's own memory has no room for.
pub(super) const CAN_ALLOCATE: bool = HAS_PAGES || cfg!(feature = "std");

/// What [`allocate`] gives is aligned to at least so many bytes.
#[cfg(feature = "std")]
pub(super) const ALIGNMENT: usize = 8;

/// Whether the range starts and ends on the boundaries of the real page size.
pub(super) fn whole_pages(start: *const u8, len: usize) -> bool {
    HAS_PAGES && start.addr().is_multiple_of(page_size()) && len.is_multiple_of(page_size())
}

/// Forbids any later change to the mapping of a range of whole pages.
pub(super) fn seal(start: *const u8, len: usize) -> bool {
    #[cfg(all(feature = "protect", target_os = "linux", target_pointer_width = "64"))]
    {
        // libc names the number on few architectures; only MIPS and Alpha differ.
        const MSEAL: libc::c_long =
            if cfg!(any(target_arch = "mips64", target_arch = "mips64r6")) { 5462 } else { 462 };
        // SAFETY: `mseal` reads and writes no memory. It only makes later calls fail.
        unsafe { libc::syscall(MSEAL, start, len, 0_usize) == 0 }
    }
    #[cfg(not(all(feature = "protect", target_os = "linux", target_pointer_width = "64")))]
    {
        let _ = (start, len);
        false
    }
}

/// Whether the kernel has `mseal`, asked by sealing nothing.
pub(crate) fn can_seal() -> bool {
    seal(core::ptr::null(), 0)
}

#[cfg(all(feature = "protect", unix))]
mod system {
    use core::ptr::{NonNull, null_mut};
    // The one that `std` has had the loader look up already.
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    use libc::mmap;
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    use libc::mmap64 as mmap;

    pub fn page_size() -> usize {
        // SAFETY: `sysconf` has no preconditions.
        unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
    }

    /// Fresh writable pages.
    pub fn allocate(len: usize) -> Option<NonNull<u8>> {
        let (access, kind) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANON);
        // SAFETY: an anonymous mapping at an address of the kernel's choice replaces nothing.
        let start = unsafe { mmap(null_mut(), len, access, kind, -1, 0) };
        NonNull::new(start.cast()).filter(|_| start != libc::MAP_FAILED)
    }

    /// # Safety
    ///
    /// `allocate(len)` gave `start`, and nothing uses that memory any more.
    #[cfg(feature = "std")]
    pub unsafe fn release(start: NonNull<u8>, len: usize) {
        // SAFETY: the caller gives up the whole mapping.
        unsafe { libc::munmap(start.as_ptr().cast(), len) };
    }

    /// # Safety
    ///
    /// The range is whole pages that nothing will write again.
    pub unsafe fn protect(start: *const u8, len: usize) -> bool {
        // SAFETY: the caller promises that no write follows.
        unsafe { libc::mprotect(start.cast_mut().cast(), len, libc::PROT_READ) == 0 }
    }

    /// The columns of the terminal on standard output, if it is one.
    #[cfg(feature = "std")]
    pub fn terminal_width() -> Option<usize> {
        let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: `TIOCGWINSZ` writes one `winsize`, and `size` is one.
        let found =
            unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &raw mut size) } == 0;
        (found && size.ws_col > 0).then_some(size.ws_col.into())
    }
}

#[cfg(all(feature = "protect", windows))]
mod system {
    use core::ptr::{NonNull, null};

    const PAGE_READONLY: u32 = 0x02;
    const PAGE_READWRITE: u32 = 0x04;
    const MEM_COMMIT_AND_RESERVE: u32 = 0x3000;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn VirtualAlloc(start: *const u8, len: usize, kind: u32, access: u32) -> *mut u8;
        #[cfg(feature = "std")]
        fn VirtualFree(start: *mut u8, len: usize, kind: u32) -> i32;
        fn VirtualProtect(start: *const u8, len: usize, access: u32, old: *mut u32) -> i32;
    }

    /// Windows has this size on every architecture that Rust supports.
    pub fn page_size() -> usize {
        4096
    }

    /// Fresh writable pages.
    pub fn allocate(len: usize) -> Option<NonNull<u8>> {
        // SAFETY: an allocation at an address of the system's choice replaces nothing.
        NonNull::new(unsafe { VirtualAlloc(null(), len, MEM_COMMIT_AND_RESERVE, PAGE_READWRITE) })
    }

    /// # Safety
    ///
    /// `allocate(len)` gave `start`, and nothing uses that memory any more.
    #[cfg(feature = "std")]
    pub unsafe fn release(start: NonNull<u8>, _len: usize) {
        const MEM_RELEASE: u32 = 0x8000;
        // SAFETY: the caller gives up the whole allocation, which a length of zero stands for.
        unsafe { VirtualFree(start.as_ptr(), 0, MEM_RELEASE) };
    }

    /// # Safety
    ///
    /// The range is whole pages that nothing will write again.
    pub unsafe fn protect(start: *const u8, len: usize) -> bool {
        let mut old = 0;
        // SAFETY: the caller promises that no write follows, and `old` is writable.
        unsafe { VirtualProtect(start, len, PAGE_READONLY, &raw mut old) != 0 }
    }

    #[cfg(feature = "std")]
    pub fn terminal_width() -> Option<usize> {
        None
    }
}

#[cfg(not(all(feature = "protect", any(unix, windows))))]
mod system {
    use core::ptr::NonNull;

    pub fn page_size() -> usize {
        1
    }

    /// Heap memory, where there is a heap.
    pub fn allocate(len: usize) -> Option<NonNull<u8>> {
        #[cfg(feature = "std")]
        return {
            // Not the global allocator, which may be the caller.
            use allocator_api2::alloc::{Allocator, Layout, System};
            System
                .allocate(Layout::from_size_align(len, super::ALIGNMENT).ok()?)
                .ok()
                .map(NonNull::cast)
        };
        #[cfg(not(feature = "std"))]
        return {
            let _ = len;
            None
        };
    }

    /// # Safety
    ///
    /// `allocate(len)` gave `start`, and nothing uses that memory any more.
    #[cfg(feature = "std")]
    pub unsafe fn release(start: NonNull<u8>, len: usize) {
        use allocator_api2::alloc::{Allocator, Layout, System};
        // SAFETY: `allocate` got the block from `System`, with this layout.
        unsafe {
            System.deallocate(start, Layout::from_size_align_unchecked(len, super::ALIGNMENT))
        }
    }

    /// # Safety
    ///
    /// None is needed: there are no pages to protect.
    pub unsafe fn protect(_start: *const u8, _len: usize) -> bool {
        false
    }

    #[cfg(feature = "std")]
    pub fn terminal_width() -> Option<usize> {
        None
    }
}
