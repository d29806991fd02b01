// The user's preferences. Each belongs to the control whose `data-setting` names it.

const KEY = "shisan-settings-1";

const defaults = {
  language: navigator.language.startsWith("zh") ? "zh" : "en",
  theme: "system",
  showsNumbers: true,
  level: "5",
  moveTime: "1000",
  analyses: true,
  lines: "3",
  reviewTime: "200",
  proofKind: "vct",
  proofTime: "30000",
  /** That of the last file which `shisan gui` was started with. */
  givenStamp: "",
};

/** A browser may forbid storage. @returns {Partial<typeof defaults>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

export const settings = { ...defaults, ...stored() };

/** @param {Partial<typeof defaults>} changes */
export function changeSettings(changes) {
  Object.assign(settings, changes);
  localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
}

/** @param {(name: string) => void} changed */
export function bindSettings(changed) {
  for (const control of document.querySelectorAll("select, input")) {
    const input = /** @type {HTMLInputElement} */ (control);
    const name = /** @type {keyof typeof defaults | undefined} */ (input.dataset.setting);
    if (!name) continue;
    const property = input.type === "checkbox" ? "checked" : "value";
    Object.assign(input, { [property]: settings[name] });
    input.addEventListener("change", () => {
      try {
        changeSettings({ [name]: input[property] });
      } finally {
        changed(name);
      }
    });
  }
}
