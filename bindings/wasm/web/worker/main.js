// A worker. Its first message is the compiled module, and each later one a request.

import { begin } from "./host.js";
import { answer, initSync } from "./shisan.js";

self.onmessage = ({ data: module }) => {
  initSync({ module });
  self.onmessage = ({ data: { request, ticket }, ports: [port] }) => {
    begin(port, ticket);
    answer(request);
    port.postMessage(null);
  };
};
