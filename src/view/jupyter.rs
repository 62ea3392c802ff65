//! A view as a Jupyter output, for the kernel and for exported notebooks alike.

use serde_json::{Value, json};

use super::{View, ViewContext};
use crate::templates::Templates;

impl View {
    /// The drawings of this view by media type.
    pub fn jupyter_bundle(&self, canvas: ViewContext<'_>, templates: &Templates) -> Value {
        let text = self.text(canvas.locale);
        json!({ "text/plain": text.trim_end_matches('\n'), "text/html": self.standalone(canvas, templates) })
    }

    /// The type and the content of the output. `bundle` is called only for what is not plain text.
    pub fn jupyter_output(&self, bundle: impl FnOnce() -> Value) -> (&'static str, Value) {
        match self {
            Self::Printed(text) => ("stream", json!({ "name": "stdout", "text": text })),
            Self::Raised(text) => ("stream", json!({ "name": "stderr", "text": text })),
            _ => ("display_data", json!({ "data": bundle(), "metadata": {} })),
        }
    }
}
