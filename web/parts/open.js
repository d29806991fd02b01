// Opening files and text: by the dialog, a drop or a paste.

import { Refusal, ask } from "../core/engine.js";
import { t } from "../core/language.js";
import { complain, messageOf } from "../core/notice.js";
import { inTurn, session } from "../core/session.js";
import { byId, onPress, setText } from "../draw/dom.js";
import { openBook } from "./book.js";
import { openGames } from "./collection.js";
import { isForControl } from "./keys.js";
import { linkIn, openLink } from "./link.js";
import { listRecent } from "./recent.js";

/** @import { ReadOptions } from "../core/types.js" */

const [dialog, form] = [byId("open-dialog", HTMLDialogElement), byId("open-form", HTMLFormElement)];
const [picker, typed] = [byId("open-picker", HTMLInputElement), byId("open-text", HTMLTextAreaElement)];

/** @param {Blob} file @returns {Promise<string>} */
const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice());
  });

/** They count only while the dialog shows them. @returns {ReadOptions} */
const options = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => dialog.open && value));

/** @param {File} file @param {ReadOptions} fixed */
async function readFile(file, fixed = {}) {
  const limit = session.hello.maxFileMib;
  if (file.size > limit * 2 ** 20) throw new Refusal(t("tooLarge", { limit }));
  const data = await base64(file);
  if (/\.db$/i.test(file.name)) return openBook(file.name, data);
  return openGames(file.name, await ask("read", { data, ...options(), ...fixed }));
}

/** @param {string} name @param {() => Promise<unknown>} read */
function attempt(name, read) {
  inTurn(async () => {
    document.body.classList.add("waiting");
    try {
      await read();
      dialog.close();
    } catch (error) {
      const message = `${name}: ${messageOf(error)}`;
      if (dialog.open) setText("open-error", message);
      else complain(message);
    } finally {
      document.body.classList.remove("waiting");
    }
  });
}

/** @param {Iterable<File>} files */
const openFiles = (files) => [...files].forEach((file) => attempt(file.name, () => readFile(file)));

/** @param {string} text */
function openText(text) {
  const [link, name] = [linkIn(text), t("pastedText")];
  attempt(name, () => (link ? openLink(link) : readFile(new File([text], name), { encoding: "utf-8" })));
}

/** @param {?DataTransfer} data */
function receive(data) {
  if (data?.files.length) openFiles(data.files);
  else if (data?.getData("text").trim()) openText(data.getData("text"));
}

/** The file on the command line of `shisan gui`. @param {string} name */
export const openGiven = (name) => attempt(name, async () => openGames(name, await ask("readGiven", {})));

onPress("open", () => {
  setText("open-error", "");
  dialog.showModal();
  return listRecent(() => dialog.close());
});
onPress("open-choose", () => picker.click());
picker.addEventListener("change", () => {
  openFiles(picker.files ?? []);
  picker.value = "";
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  openText(typed.value);
});
document.addEventListener("paste", (event) => isForControl(event) || receive(event.clipboardData));
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (isForControl(event) && !event.dataTransfer?.files.length) return;
  event.preventDefault();
  receive(event.dataTransfer);
});
