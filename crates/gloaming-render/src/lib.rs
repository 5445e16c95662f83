//! Draws a Gloaming scene on wgpu.
