//! The library's host in a web page: a request in JSON and some files go in, and the same come out.
//!
//! `script/protocol.ts` describes the JSON.

mod archive;
mod calls;
mod desk;
mod host;

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// Files, each with its path.
#[wasm_bindgen]
#[derive(Default)]
pub struct Folder(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Folder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.push((path, bytes));
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Reply {
    value: Value,
    refusal: Value,
    output: Vec<u8>,
    files: Vec<(String, Vec<u8>)>,
}

#[wasm_bindgen]
impl Reply {
    pub fn json(&self) -> String {
        json!({"value": self.value, "refusal": self.refusal}).to_string()
    }

    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    pub fn paths(&self) -> Vec<String> {
        self.files.iter().map(|(path, _)| path.clone()).collect()
    }

    pub fn take_file(&mut self, index: usize) -> Option<Vec<u8>> {
        Some(std::mem::take(&mut self.files.get_mut(index)?.1))
    }
}

/// `seed` is 128 bits that nobody can guess.
#[wasm_bindgen]
pub fn ask(request: &str, files: Folder, seed: u128) -> Reply {
    let answered = match serde_json::from_str(request) {
        Ok(call) => calls::answer(call, files.0, seed),
        Err(error) => Err(calls::failure(error)),
    };
    answered.unwrap_or_else(|diagnostic| Reply {
        refusal: calls::worded(&diagnostic),
        ..Reply::default()
    })
}
