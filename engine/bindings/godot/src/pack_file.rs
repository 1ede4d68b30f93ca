//! Packs' files as resources, so that the editor's file dock lists them and hands them to the plugin.
//!
//! This is not GDScript because the editor drops a script's loader whenever it scans, unless it has a global name,
//! and one with a global name is loaded by exported games too.

use godot::{
    classes::{FileAccess, IResourceFormatLoader},
    prelude::*,
};

const EXTENSIONS: [&str; 2] = ["rhai", "yaml"];
const TYPE: &str = "TurnwrightFile";

/// A script or a YAML file of a pack, as the editor's file dock sees it. Games have no use for it.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TurnwrightFile;

/// Lets the editor open packs' files in the Turnwright screen. Games have no use for it.
#[derive(GodotClass)]
#[class(tool, init, base = ResourceFormatLoader)]
pub struct TurnwrightFileLoader;

fn is_in_pack(path: &GString) -> bool {
    let parent = |path: &GString| Some(path.get_base_dir()).filter(|parent| parent != path);
    let mut folders = std::iter::successors(parent(path), parent);
    EXTENSIONS.contains(&path.get_extension().to_string().as_str())
        && folders.any(|folder| FileAccess::file_exists(&folder.path_join("pack.yaml")))
}

#[godot_api]
impl IResourceFormatLoader for TurnwrightFileLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        EXTENSIONS.into_iter().map(GString::from).collect()
    }

    fn recognize_path(&self, path: GString, _: StringName) -> bool {
        is_in_pack(&path)
    }

    fn handles_type(&self, name: StringName) -> bool {
        name == TYPE
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if is_in_pack(&path) { TYPE.into() } else { GString::new() }
    }

    // Having this keeps Godot from writing a `.uid` beside each file.
    fn get_resource_uid(&self, _: GString) -> i64 {
        -1
    }

    fn load(&self, _: GString, _: GString, _: bool, _: i32) -> Variant {
        TurnwrightFile::new_gd().to_variant()
    }
}
