//! The analysis board's `app` in a web worker.

use shisan::Control;
use shisan::app::App;
use wasm_bindgen::prelude::wasm_bindgen;

/// What a phone grants a tab.
const MEMORY: usize = 96 << 20;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    fn reply(line: &str);
    #[wasm_bindgen(js_name = isCancelled)]
    fn is_cancelled() -> bool;
}

thread_local! {
    static APP: App = App::new(1, MEMORY);
}

/// Answers one request.
#[wasm_bindgen]
pub fn answer(request: &str) {
    APP.with(|app| app.answer(request, &Control::asking(is_cancelled), &mut |line| reply(&line)));
}
