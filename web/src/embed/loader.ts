// kubewhy-embed.js. It is a classic script, since a module from another origin would need CORS.
import { evaluate } from "../api";
import { Playground } from "./element";

const tag = "kubewhy-playground";

// A generator may write the script tag once for each example.
if (!customElements.get(tag)) {
  customElements.define(tag, Playground);
  window.kubewhy = { evaluate };
}
