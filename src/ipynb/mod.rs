//! The format of Jupyter notebooks, as lessons and the kernel both read it.

mod magic;
mod read;

pub use magic::{MAGICS, Magics, python_magic};
pub use read::{FenceMetadata, decode_lesson};
