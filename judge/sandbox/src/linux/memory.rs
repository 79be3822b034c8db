//! Reads and writes the memory of a thread that is blocked in an intercepted system call.

use super::raw_syscalls;
use super::syscall::Errno;
use std::ffi::{CStr, OsStr, c_long};
use std::io;
use std::os::unix::{ffi::OsStrExt, fs::FileExt};
use std::path::PathBuf;

const WORD_BYTES: usize = size_of::<c_long>();

/// Access to the memory of a thread whose system call was intercepted.
#[derive(Clone, Copy)]
pub struct RemoteMemory {
    pub thread: i32,
    /// True to access memory one word at a time through `ptrace`, the only method under gVisor.
    pub is_traced: bool,
}

impl RemoteMemory {
    fn peek(self, address: u64) -> io::Result<[u8; WORD_BYTES]> {
        let mut word = [0; WORD_BYTES];
        let request = [
            libc::PTRACE_PEEKDATA.into(),
            self.thread.into(),
            address as c_long,
            word.as_mut_ptr() as c_long,
        ];
        // SAFETY: the kernel writes one word to `word`.
        unsafe { raw_syscalls::invoke(libc::SYS_ptrace, &request) }.map(|_| word)
    }

    fn poke(self, address: u64, bytes: &[u8]) -> io::Result<()> {
        let mut word = if bytes.len() < WORD_BYTES {
            self.peek(address)?
        } else {
            [0; WORD_BYTES]
        };
        word[..bytes.len()].copy_from_slice(bytes);
        let request = [
            libc::PTRACE_POKEDATA.into(),
            self.thread.into(),
            address as c_long,
            c_long::from_ne_bytes(word),
        ];
        // SAFETY: takes no pointer into this process.
        unsafe { raw_syscalls::invoke(libc::SYS_ptrace, &request) }.map(drop)
    }

    /// Reads a non-empty prefix of `bytes` from `address`, and returns its length.
    fn read_some(self, address: u64, bytes: &mut [u8]) -> io::Result<usize> {
        if self.is_traced {
            // An aligned word cannot run off the end of a mapping.
            let skipped = address as usize % WORD_BYTES;
            let word = self.peek(address - skipped as u64)?;
            return io::Read::read(&mut &word[skipped..], bytes);
        }
        let length = bytes.len().min(256 - address as usize % 256);
        let to_iovec = |iov_base| libc::iovec {
            iov_base,
            iov_len: length,
        };
        let (local, remote) = (
            to_iovec(bytes.as_mut_ptr().cast()),
            to_iovec(address as *mut _),
        );
        // SAFETY: the kernel writes only within `bytes`.
        let read = raw_syscalls::check_errno(unsafe {
            libc::process_vm_readv(self.thread, &local, 1, &remote, 1, 0)
        });
        // Some containers forbid that call.
        read.map(|_| length).or_else(|_| {
            self.open_mem_file()?
                .read_exact_at(&mut bytes[..length], address)
                .map(|()| length)
        })
    }

    fn open_mem_file(self) -> io::Result<std::fs::File> {
        raw_syscalls::open(format!("/proc/{}/mem", self.thread), libc::O_RDWR)
    }

    /// Fills `bytes` from `address`, stopping early after a chunk for which `is_last_chunk` is true.
    fn read_until(
        self,
        address: u64,
        bytes: &mut [u8],
        is_last_chunk: impl Fn(&[u8]) -> bool,
    ) -> Result<(), Errno> {
        let mut offset = 0;
        while offset < bytes.len() {
            let length = self
                .read_some(address.wrapping_add(offset as u64), &mut bytes[offset..])
                .map_err(|_| Errno(libc::EFAULT))?;
            if is_last_chunk(&bytes[offset..offset + length]) {
                break;
            }
            offset += length;
        }
        Ok(())
    }

    pub fn read(self, address: u64, bytes: &mut [u8]) -> Result<(), Errno> {
        self.read_until(address, bytes, |_| false)
    }

    /// Reads the NUL-terminated path at `address`.
    pub fn read_path(self, address: u64) -> Result<PathBuf, Errno> {
        let mut buffer = [0; libc::PATH_MAX as usize];
        self.read_until(address, &mut buffer, |chunk| chunk.contains(&0))?;
        let path = CStr::from_bytes_until_nul(&buffer).map_err(|_| Errno(libc::ENAMETOOLONG))?;
        Ok(OsStr::from_bytes(path.to_bytes()).into())
    }

    /// Writes to an `address` that the program chose. It must not be in the tracer's path buffer.
    pub fn write(self, address: u64, bytes: &[u8]) -> Result<(), Errno> {
        if !(super::tracer::PATH_BUFFER_END..1 << 63).contains(&address) {
            return Err(Errno(libc::EFAULT));
        }
        self.write_unchecked(address, bytes)
    }

    /// Writes to any `address`, even in a private read-only mapping.
    pub fn write_unchecked(self, address: u64, bytes: &[u8]) -> Result<(), Errno> {
        let mut words = bytes.chunks(WORD_BYTES).enumerate();
        let written = match self.is_traced {
            true => words.try_for_each(|(index, word)| {
                self.poke(address.wrapping_add((index * WORD_BYTES) as u64), word)
            }),
            false => self
                .open_mem_file()
                .and_then(|file| file.write_all_at(bytes, address)),
        };
        written.map_err(|_| Errno(libc::EFAULT))
    }
}
