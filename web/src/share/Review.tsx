import { Capped } from "../ui/Capped";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import { Preview } from "./Preview";
import type { Sharing } from "./useShare";
import "./share.css";

/** The part that both dialogs have: what will leave, what was replaced, and what that changed. */
export function Review({ sharing }: { sharing: Sharing }) {
  const { shown, error } = sharing;
  return (
    <div class="review" aria-busy={!sharing.settled && !error}>
      <p>
        This is all that leaves your browser. In a kubeconfig, only values known to be harmless are kept.{" "}
        <strong>Outside kubeconfigs, finding secrets is best effort</strong>, so read it before you pass it on.
      </p>
      <label class="check">
        <input
          type="checkbox"
          checked={sharing.anonymize}
          onChange={(event) => sharing.setAnonymize(event.currentTarget.checked)}
        />
        Also replace host names and account ids
      </label>
      {error ? (
        <p class="callout error" role="alert">
          {error}
        </p>
      ) : shown ? (
        <Preview shared={shown} onTurn={sharing.turn} />
      ) : (
        <p class="empty">Looking for secrets…</p>
      )}
      <div role="status">{shown && !error && <Changes changes={shown.changes ?? []} />}</div>
    </div>
  );
}

function Changes({ changes }: { changes: string[] }) {
  if (changes.length === 0) {
    return (
      <p class="review-same">
        <Icon name="check" /> It still reproduces: the findings are the same after the replacements.
      </p>
    );
  }
  return (
    <div class="callout warning review-changes">
      <strong>The replacements change what the reader will see.</strong>
      <Capped items={changes} limit={3}>
        {(change, index) => (
          <p key={index}>
            <Prose text={change} />
          </p>
        )}
      </Capped>
    </div>
  );
}
