//! Standard streams on every target.

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
pub(crate) use std::io::{Stdin, stderr, stdin, stdout};

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
pub(crate) use bare::{Stream as Stdin, stderr, stdin, stdout};

/// On `wasm32-unknown-unknown` the standard library has no streams and no entry point.
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
#[expect(unsafe_code, reason = "WASI is reached through raw imports")]
mod bare {
    use std::io::{Error, Read, Result, Write};

    #[repr(C)]
    struct Iovec(*const u8, usize);

    #[link(wasm_import_module = "wasi_snapshot_preview1")]
    unsafe extern "C" {
        fn fd_read(fd: u32, iovecs: &Iovec, count: usize, done: &mut usize) -> i32;
        fn fd_write(fd: u32, iovecs: &Iovec, count: usize, done: &mut usize) -> i32;
    }

    unsafe extern "C" {
        /// The compiler's wrapper round the program's own `main`.
        fn main(argument_count: i32, arguments: *const *const u8) -> i32;
    }

    // SAFETY: nothing else defines `_start` on this target.
    #[unsafe(no_mangle)]
    extern "C" fn _start() {
        std::panic::set_hook(Box::new(|panic| crate::log!("{panic}")));
        // SAFETY: this target's runtime ignores the arguments.
        unsafe { main(0, std::ptr::null()) };
    }

    pub(crate) struct Stream(u32);

    pub(crate) fn stdin() -> Stream {
        Stream(0)
    }

    pub(crate) fn stdout() -> Stream {
        Stream(1)
    }

    pub(crate) fn stderr() -> Stream {
        Stream(2)
    }

    impl Read for Stream {
        fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
            let mut done = 0;
            // SAFETY: the iovec describes `buffer`, which the host may write.
            let error =
                unsafe { fd_read(self.0, &Iovec(buffer.as_mut_ptr(), buffer.len()), 1, &mut done) };
            if error == 0 { Ok(done) } else { Err(Error::from_raw_os_error(error)) }
        }
    }

    impl Write for Stream {
        fn write(&mut self, buffer: &[u8]) -> Result<usize> {
            let mut done = 0;
            // SAFETY: the iovec describes `buffer`, which the host only reads.
            let error =
                unsafe { fd_write(self.0, &Iovec(buffer.as_ptr(), buffer.len()), 1, &mut done) };
            if error == 0 { Ok(done) } else { Err(Error::from_raw_os_error(error)) }
        }

        fn flush(&mut self) -> Result<()> {
            Ok(())
        }
    }
}
