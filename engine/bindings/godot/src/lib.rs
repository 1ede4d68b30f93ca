//! Turnwright as a Godot 4 extension. The comments on classes and their members become the editor's help.

#![deny(unsafe_code)]

mod arguments;
mod battle;
mod errors;
mod loading;
mod pack_file;
mod project_files;
mod rules;
mod simulation;
mod values;

#[expect(unsafe_code, reason = "Godot's C interface has no safe entry point")]
mod entry {
    use godot::prelude::*;

    struct Extension;

    #[gdextension]
    unsafe impl ExtensionLibrary for Extension {}
}
