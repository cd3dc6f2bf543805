import { serveTasks } from "./worker.js";

serveTasks({
  post: (message, transfer) => self.postMessage(message, { transfer }),
  listen: (listener) => self.addEventListener("message", (event) => listener(event.data)),
});
