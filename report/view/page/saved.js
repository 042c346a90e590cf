// Starts the page that `navcheck view` writes, which has its one scene inside it.
import { show } from "./page.js";
import { byId } from "./words.js";

show(JSON.parse(byId("data", HTMLScriptElement).text));
document.title = byId("title", HTMLElement).textContent ?? "";
