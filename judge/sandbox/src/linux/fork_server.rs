//! The supervisor's side of the Python fork server: an interpreter that is started once, sandboxed
//! like a run, and forked for each run. `fork_server.py` is the server's side.
//!
//! The server executes none of the program and receives no data of any run: each forked process is a
//! child of the supervisor, and receives its descriptors and arguments directly from it.

use super::raw_syscalls;
use rustix::net::{AddressFamily, RecvFlags, SocketFlags, SocketType, recv, socketpair};
use std::ffi::{OsString, c_long};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

const SERVER_SOURCE: &str = include_str!("fork_server.py");
/// The size of the child's receive buffer.
const MAX_REQUEST_BYTES: usize = 1 << 16;
/// Makes a child exit without running the script, to measure its baseline memory.
pub const IDLE_REQUEST: &[u8] = b"idle";

/// Returns the server's command if `command` is `python [OPTIONS] SCRIPT [ARGUMENTS]`.
pub fn build_server_command(command: &[OsString]) -> Option<Vec<OsString>> {
    let script_index = command.iter().position(|argument| {
        let extension = Path::new(argument).extension();
        extension.is_some_and(|extension| extension == "py" || extension == "pyc")
    })?;
    let (interpreter, script) = command.split_at(script_index);
    let has_mode_option = interpreter.iter().any(|argument| {
        ["-c", "-m", "-i", "-x"]
            .iter()
            .any(|option| argument == option)
    });
    let server_arguments = ["-c", SERVER_SOURCE, &libc::SYS_clone.to_string()].map(OsString::from);
    (!interpreter.is_empty() && !has_mode_option)
        .then(|| [interpreter, &server_arguments, script].concat())
}

/// Encodes a run's `arguments` for the child. Returns `None` if they are too long.
pub fn encode_request(arguments: &[OsString]) -> Option<Vec<u8>> {
    let mut request = b"run".to_vec();
    for argument in arguments {
        request.push(0);
        request.extend(argument.as_bytes());
    }
    (request.len() <= MAX_REQUEST_BYTES).then_some(request)
}

/// The sockets that connect the supervisor to the server and its children.
pub struct ForkServerChannel {
    /// Each byte written here makes the server fork once.
    trigger: OwnedFd,
    supervisor_end: OwnedFd,
    server_end: OwnedFd,
}

fn create_socket_pair() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(socketpair(
        AddressFamily::UNIX,
        SocketType::SEQPACKET,
        SocketFlags::CLOEXEC,
        None,
    )?)
}

impl ForkServerChannel {
    /// Returns the channel, and the descriptors that the server gets as 3 and 4.
    pub fn new() -> io::Result<(ForkServerChannel, [OwnedFd; 2])> {
        let (trigger, server_trigger) = create_socket_pair()?;
        let (supervisor_end, server_end) = create_socket_pair()?;
        let server_descriptors = [server_trigger, server_end.try_clone()?];
        Ok((
            ForkServerChannel {
                trigger,
                supervisor_end,
                server_end,
            },
            server_descriptors,
        ))
    }

    pub fn request_fork(&self) -> io::Result<()> {
        Ok(rustix::io::write(&self.trigger, b"!").map(drop)?)
    }

    /// Returns a descriptor that is readable when a message is pending.
    pub fn poll_fd(&self) -> BorrowedFd<'_> {
        self.supervisor_end.as_fd()
    }

    /// Receives one message. The first is the resident size in bytes of a directly launched
    /// interpreter, and each later one is the process id of a new child.
    pub fn receive_message(&self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        rustix::io::read(&self.supervisor_end, &mut bytes)?;
        Ok(u64::from_le_bytes(bytes))
    }

    /// Sends `request` and the descriptors in `stdio` to the waiting child.
    pub fn send_request(&self, request: &[u8], stdio: &[OwnedFd; 3]) -> io::Result<()> {
        #[repr(C)]
        struct ControlMessage(libc::cmsghdr, [i32; 3]);
        let mut payload = libc::iovec {
            iov_base: request.as_ptr() as *mut _,
            iov_len: request.len(),
        };
        // SAFETY: the headers hold only integers and pointers, for which zero is valid. They point
        // to locals that outlive the call, and the kernel only reads them.
        unsafe {
            let mut control =
                ControlMessage(std::mem::zeroed(), stdio.each_ref().map(AsRawFd::as_raw_fd));
            control.0.cmsg_len = libc::CMSG_LEN(size_of::<[i32; 3]>() as u32) as _;
            (control.0.cmsg_level, control.0.cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
            let mut message: libc::msghdr = std::mem::zeroed();
            (message.msg_iov, message.msg_iovlen) = (&raw mut payload, 1);
            message.msg_control = (&raw mut control).cast();
            message.msg_controllen = size_of::<ControlMessage>() as _;
            let arguments = [
                self.supervisor_end.as_raw_fd().into(),
                &raw const message as c_long,
            ];
            raw_syscalls::invoke(libc::SYS_sendmsg, &arguments).map(drop)
        }
    }

    /// Discards a request whose child was killed before it could receive it.
    pub fn discard_pending_request(&self) {
        _ = recv(&self.server_end, &mut [0; 1], RecvFlags::DONTWAIT);
    }
}
