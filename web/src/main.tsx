import "./styles/page.css";
import { render } from "preact";
import openingReport from "../../testdata/examples/opening.json?report";
import { startEngine } from "./engine";
import { App } from "./shell/App";
import { acceptDrops, acceptPastes, acceptUndoKeys, askBeforeLeaving, followLinks, hasLink } from "./shell/browser";
import { opening } from "./shell/examples";
import { StoreContext } from "./state/context";
import { createStore } from "./state/store";

// Someone who follows a link must not take the example for what the link holds.
const start = hasLink()
  ? { scenario: { version: 1, files: [] } }
  : { scenario: opening.scenario, example: opening, report: openingReport };
const store = createStore(startEngine().connect(), start);

for (const install of [acceptPastes, acceptDrops, acceptUndoKeys, askBeforeLeaving, followLinks]) install(store);

render(
  <StoreContext.Provider value={store}>
    <App />
  </StoreContext.Provider>,
  document.getElementById("page") as HTMLElement,
);
