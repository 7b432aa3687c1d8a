import { useState } from "preact/hooks";
import { CopyButton } from "../ui/CopyButton";
import { Dialog } from "../ui/Dialog";
import { LocalAddressNote, ScenarioFileButton, scenarioFileName } from "./HandOut";
import { Review } from "./Review";
import { elementSnippet, frameSnippet, type Look } from "./snippets";
import { type Sharing, siteAddress, useShare } from "./useShare";

export function EmbedDialog({ onClose }: { onClose: () => void }) {
  const sharing = useShare();
  return (
    <Dialog title="Embed" wide onClose={onClose}>
      <Review sharing={sharing} />
      <Snippets sharing={sharing} />
    </Dialog>
  );
}

function Snippets({ sharing: { shown, settled } }: { sharing: Sharing }) {
  const [look, setLook] = useState<Look>({ readOnly: false, theme: "" });
  const fragment = settled && new URL(settled.link).hash;
  const tooLong = shown?.linkTooLong;
  return (
    <fieldset class="hand-out snippets" disabled={!settled}>
      <div class="toolbar">
        <label class="check">
          Theme
          <select
            class="field"
            value={look.theme}
            onChange={(event) => setLook({ ...look, theme: event.currentTarget.value })}
          >
            <option value="">The reader's</option>
            <option value="light">Light</option>
            <option value="dark">Dark</option>
          </select>
        </label>
        <label class="check">
          <input
            type="checkbox"
            checked={look.readOnly}
            onChange={(event) => setLook({ ...look, readOnly: event.currentTarget.checked })}
          />
          Read-only
        </label>
      </div>
      <Snippet
        name="Element"
        note={tooLong ? "Put the scenario file beside your page." : "Fits its height to its content."}
        text={fragment ? elementSnippet(siteAddress(), tooLong ? scenarioFileName : fragment, look) : ""}
      />
      {tooLong && (
        <div>
          <ScenarioFileButton shared={settled} />
        </div>
      )}
      <Snippet
        name="Plain frame"
        note="For hosts that allow no scripts."
        text={fragment ? frameSnippet(siteAddress(), fragment, look) : ""}
      />
      <LocalAddressNote>For other readers, put kubewhy's site on a server and use that address.</LocalAddressNote>
    </fieldset>
  );
}

function Snippet({ name, note, text }: { name: string; note: string; text: string }) {
  return (
    <div class="snippet">
      <p>
        <strong>{name}</strong> <span class="muted">{note}</span>
      </p>
      <CopyButton text={text}>
        Copy<span class="sr-only"> {name.toLowerCase()}</span>
      </CopyButton>
      <textarea
        class="field mono"
        aria-label={name}
        readOnly
        rows={3}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
      />
    </div>
  );
}
