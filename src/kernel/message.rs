//! Jupyter messages whose content is plain JSON.
//!
//! The typed requests of `jupyter_protocol` refuse a message that leaves out an optional field, and such a request
//! would then get no reply at all.

use jupyter_protocol::{JupyterMessage, UnknownMessage};
use jupyter_zmq_client::RawMessage;
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedSender;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Shell,
    Control,
    /// IOPub, which every client hears.
    Broadcast,
}

pub type Outbox = UnboundedSender<(Channel, JupyterMessage)>;

/// A request whose signature is right, and the way to answer it.
#[derive(Debug)]
pub struct ClientRequest {
    pub content: Value,
    /// The request's header and sender.
    envelope: JupyterMessage,
    channel: Channel,
    outbox: Outbox,
}

impl ClientRequest {
    pub fn decode(raw: RawMessage, channel: Channel, outbox: Outbox) -> serde_json::Result<Self> {
        let mut envelope = JupyterMessage::new(UnknownMessage::default(), None).with_zmq_identities(raw.zmq_identities);
        envelope.header = serde_json::from_slice(&raw.jparts[0])?;
        Ok(Self { content: serde_json::from_slice(&raw.jparts[3])?, envelope, channel, outbox })
    }

    pub fn kind(&self) -> &str {
        &self.envelope.header.msg_type
    }

    pub fn code(&self) -> &str {
        self.content["code"].as_str().unwrap_or_default()
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.content[name].as_bool().unwrap_or(default)
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.content[name].as_u64()?.try_into().ok()
    }

    fn child(&self, kind: &str, content: Value) -> JupyterMessage {
        JupyterMessage::new(UnknownMessage { msg_type: kind.to_owned(), content }, Some(&self.envelope))
    }

    fn send(&self, channel: Channel, message: JupyterMessage) {
        // The outbox closes only when the kernel is shutting down.
        let _ = self.outbox.send((channel, message));
    }

    pub fn broadcast(&self, kind: &str, content: Value) {
        // On IOPub the first frame is a topic, where a reply has its recipient.
        self.send(Channel::Broadcast, self.child(kind, content).with_zmq_identities(vec![kind.to_owned().into()]));
    }

    /// Sends the reply that `work` gives, between the statuses busy and idle.
    pub fn answer(&self, work: impl FnOnce() -> Value) {
        self.broadcast("status", json!({ "execution_state": "busy" }));
        let content = work();
        if let Some(subject) = self.kind().strip_suffix("_request") {
            self.send(self.channel, self.child(&format!("{subject}_reply"), content));
        }
        self.broadcast("status", json!({ "execution_state": "idle" }));
    }

    /// The reply to a request that any channel may get.
    pub fn common_reply(&self) -> Value {
        match self.kind() {
            "kernel_info_request" => kernel_info(),
            "comm_info_request" => json!({ "status": "ok", "comms": {} }),
            "shutdown_request" => json!({ "status": "ok", "restart": self.flag("restart", false) }),
            "interrupt_request" => json!({ "status": "ok" }),
            kind => {
                if kind == "comm_open" {
                    // The protocol asks a kernel to close a comm whose target it does not know.
                    self.broadcast("comm_close", json!({ "comm_id": self.content["comm_id"], "data": {} }));
                }
                let message = format!("wana does not answer {kind}");
                json!({ "status": "error", "ename": "NotImplemented", "evalue": message, "traceback": [] })
            }
        }
    }
}

fn kernel_info() -> Value {
    let version = env!("CARGO_PKG_VERSION");
    json!({
        "status": "ok",
        "protocol_version": "5.3",
        "implementation": "wana",
        "implementation_version": version,
        "language_info": {
            "name": "starlark",
            "version": version,
            "mimetype": "text/x-python",
            "file_extension": ".star",
            "pygments_lexer": "python",
            "codemirror_mode": "python",
        },
        "banner": format!("wana {version}: search cells. Try `astar?`, `%lang ckb` or `%%python`."),
        "help_links": [],
        "debugger": false,
    })
}
