//! The kernel's five ZeroMQ sockets.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use jupyter_protocol::{ConnectionInfo, JupyterMessage, Status};
use jupyter_zmq_client::{self as zmq, KernelHeartbeatConnection, KernelShellConnection, RawMessage};
use tokio::sync::mpsc::unbounded_channel;
use tokio::time::{Instant, interval, sleep};
use zeromq::{SocketRecv, SocketSend};

use super::message::{Channel, ClientRequest, Outbox};
use super::{KernelError, shell};
use crate::runner::{Interrupt, parent_id};

/// How long a shutdown waits for the running cell to stop and the session to clear up.
const SHUTDOWN_PATIENCE: Duration = Duration::from_secs(2);

/// The shell's thread needs a large stack, because it parses what a console has typed and the parser recurses.
const SHELL_STACK_BYTES: usize = 64 << 20;

struct Sockets {
    shell: KernelShellConnection,
    control: zmq::KernelControlConnection,
    iopub: zmq::KernelIoPubConnection,
    /// No cell reads the keyboard, but clients expect the socket.
    _stdin: zmq::KernelStdinConnection,
}

impl Sockets {
    async fn bind(connection: &ConnectionInfo) -> zmq::Result<Self> {
        let starting = JupyterMessage::new(Status::starting(), None);
        let session = starting.header.session.clone();
        tokio::spawn(echo(zmq::create_kernel_heartbeat_connection(connection).await?));
        let mut sockets = Self {
            iopub: zmq::create_kernel_iopub_connection(connection, &session).await?,
            _stdin: zmq::create_kernel_stdin_connection(connection, &session).await?,
            control: zmq::create_kernel_control_connection(connection, &session).await?,
            shell: zmq::create_kernel_shell_connection(connection, &session).await?,
        };
        sockets.send((Channel::Broadcast, starting)).await;
        Ok(sockets)
    }

    async fn send(&mut self, (channel, message): (Channel, JupyterMessage)) {
        // A client that has gone is no reason to stop serving the others.
        let _ = match channel {
            Channel::Shell => self.shell.send(message).await,
            Channel::Control => self.control.send(message).await,
            Channel::Broadcast => self.iopub.send(message).await,
        };
    }
}

async fn echo(mut heartbeat: KernelHeartbeatConnection) {
    loop {
        match heartbeat.socket.recv().await {
            Ok(beat) => drop(heartbeat.socket.send(beat).await),
            Err(_) => sleep(Duration::from_millis(10)).await,
        }
    }
}

/// The next request on a socket. One that is malformed or wrongly signed is dropped.
async fn receive(from: &mut KernelShellConnection, channel: Channel, outbox: &Outbox) -> ClientRequest {
    loop {
        let Ok(frames) = from.socket.recv().await else {
            sleep(Duration::from_millis(10)).await;
            continue;
        };
        let raw = RawMessage::from_multipart(frames, &from.mac);
        match raw.and_then(|raw| Ok(ClientRequest::decode(raw, channel, outbox.clone())?)) {
            Ok(request) => return request,
            Err(zmq::RuntimeError::VerifyError(_)) => eprintln!("wana: ignored a message with a wrong signature"),
            Err(error) => eprintln!("wana: ignored a malformed message: {error}"),
        }
    }
}

pub async fn serve(connection: &ConnectionInfo) -> Result<(), KernelError> {
    let mut sockets = Sockets::bind(connection).await?;
    let (outbox, mut outgoing) = unbounded_channel();
    let (queue, requests) = mpsc::channel();
    let interrupt = Interrupt::default();
    let shell_interrupt = interrupt.clone();
    let shell = thread::Builder::new().stack_size(SHELL_STACK_BYTES);
    let shell = shell.spawn(move || shell::serve(&requests, &shell_interrupt))?;
    tokio::spawn(interrupt_on_signal(interrupt.clone()));
    // Jupyter sets this variable for a kernel that should not outlive it.
    let parent = std::env::var_os("JPY_PARENT_PID").map(|_| parent_id());
    let mut watch = interval(Duration::from_secs(1));
    loop {
        let (request, is_urgent) = tokio::select! {
            biased;
            request = receive(&mut sockets.control, Channel::Control, &outbox) => (request, true),
            Some(message) = outgoing.recv() => { sockets.send(message).await; continue }
            request = receive(&mut sockets.shell, Channel::Shell, &outbox) => (request, false),
            _ = watch.tick() => if shell.is_finished() || parent.is_some_and(|id| id != parent_id()) { break } else { continue },
        };
        let shuts_down = request.kind() == "shutdown_request";
        if request.kind() == "interrupt_request" {
            interrupt.raise();
        }
        if is_urgent || shuts_down {
            request.answer(|| request.common_reply());
        } else if queue.send(request).is_err() {
            break;
        }
        if shuts_down {
            break;
        }
    }
    drop(queue);
    let deadline = Instant::now() + SHUTDOWN_PATIENCE;
    loop {
        let is_over = shell.is_finished() || Instant::now() > deadline;
        interrupt.raise();
        while let Ok(message) = outgoing.try_recv() {
            sockets.send(message).await;
        }
        // The sockets write from tasks of their own, which must run once more before the exit.
        sleep(Duration::from_millis(20)).await;
        if is_over {
            return Ok(());
        }
    }
}

/// Some clients send a signal whatever the kernel's description says.
async fn interrupt_on_signal(interrupt: Interrupt) {
    while tokio::signal::ctrl_c().await.is_ok() {
        interrupt.raise();
    }
}
