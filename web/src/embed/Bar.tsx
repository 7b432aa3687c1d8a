import { useState } from "preact/hooks";
import type { Scenario } from "../engine";
import { siteAddress } from "../share/useShare";
import { useStore } from "../state/context";
import { messageOf } from "../state/query";
import type { Store } from "../state/store";
import { Icon } from "../ui/Icon";

/** An embed's name and its two actions. `scenario` is the author's. */
export function Bar({ scenario }: { scenario: Scenario }) {
  const store = useStore();
  const [authors, setAuthors] = useState(store.inputs.peek());
  const [blocked, setBlocked] = useState<string>();
  const edited = store.inputs.value !== authors;

  function reset() {
    store.load(scenario, "reset");
    setAuthors(store.inputs.peek());
    setBlocked(undefined);
  }

  async function openPlayground() {
    try {
      const link = await linkTo(store, edited);
      const opened = window.open(link);
      if (opened) opened.opener = null;
      setBlocked(opened ? undefined : link);
    } catch (error) {
      store.notify(`Not opened: ${messageOf(error)}`, true);
    }
  }

  return (
    <div class="embed-bar">
      <h1>kubewhy</h1>
      <span class="muted">{store.readOnly ? "" : edited ? "edited" : "editable, runs in your browser"}</span>
      {!store.readOnly && (
        <button type="button" class="button quiet small" onClick={reset}>
          <Icon name="undo" />
          Reset
        </button>
      )}
      <button
        type="button"
        class="button small"
        title={edited ? "Secrets are replaced on the way." : undefined}
        onClick={openPlayground}
      >
        Open in playground
      </button>
      {blocked && (
        <label class="embed-blocked">
          <span role="status">This page allows no new tab. Copy the link:</span>
          <input class="field mono" readOnly value={blocked} onFocus={(event) => event.currentTarget.select()} />
        </label>
      )}
    </div>
  );
}

// The link ends up in the address bar and the history. What the author published may go there
// whole, comments and made-up tokens included. What a reader has edited is redacted.
async function linkTo({ engine, scenario }: Store, edited: boolean): Promise<string> {
  const now = scenario.peek();
  const base = siteAddress();
  const redacted = await engine.share(now, { base });
  if (edited) return redacted.link;
  const keep = redacted.candidates?.filter(({ hidden }) => hidden).map(({ id }) => id);
  return (await engine.share(now, { base, keep })).link;
}
