import { Fragment } from "preact";
import type { Client } from "../engine";
import { useStore } from "../state/context";
import { Icon } from "../ui/Icon";
import { OriginLink } from "../ui/OriginLink";
import { Prose } from "../ui/Prose";
import { ClientPicker, ContextPicker } from "./Pickers";
import { credentialNames, isSet, ValueLink } from "./ValueLink";

/** Where the leading tool ends up, in one sentence. */
export function Answer() {
  const store = useStore();
  const client = store.client.value;
  if (!client) return null;
  return (
    <section class="answer" aria-label="Answer">
      <p class="answer-sentence" aria-live="polite" data-testid="answer" data-live={store.live.value ? "" : undefined}>
        <ClientPicker /> {client.ok ? <Destination client={client} /> : <Failure client={client} />}
      </p>
      <div class="toolbar answer-context">
        {isSet(client.context) ? (
          <span>
            Context <ValueLink value={client.context} />
          </span>
        ) : (
          <span>No context</span>
        )}
        {/* Terraform takes no flags. */}
        {!client.attributes && <ContextPicker />}
        <GuardResult />
      </div>
    </section>
  );
}

function Destination({ client }: { client: Client }) {
  const used = client.credentials?.filter((credential) => credential.used) ?? [];
  return (
    <>
      {client.fallback ? "falls back to" : "connects to"} <ValueLink value={client.server} />
      {isSet(client.user) && (
        <>
          {" as "}
          {/* The line that names a user says less than the one that holds its credential, which follows. */}
          <ValueLink value={client.user} bare={used.length > 0} />
        </>
      )}
      {used.length === 0 && " with no credentials"}
      {used.map(({ kind, origin }, i) => (
        <Fragment key={kind}>
          {i === 0 ? " with the " : " and the "}
          {credentialNames[kind]} from <OriginLink origin={origin} />
        </Fragment>
      ))}
      {isSet(client.namespace) && (
        <>
          {", in namespace "}
          <ValueLink value={client.namespace} />
        </>
      )}
      .
    </>
  );
}

function Failure({ client }: { client: Client }) {
  return (
    <>
      <strong class="answer-fails">fails</strong> before it sends a request:{" "}
      <span class="answer-error">
        <Prose text={client.error} /> <OriginLink origin={client.errorOrigin} />
      </span>
    </>
  );
}

function GuardResult() {
  const store = useStore();
  if (!store.evaluated.value?.guard) return null;
  const failed = store.report.value?.findings.some(({ code }) => code === "guard-failed");
  return (
    <button type="button" class={`tag ${failed ? "error" : "ok"}`} onClick={() => store.reveal({ guard: true })}>
      <Icon name={failed ? "error" : "check"} /> {failed ? "Guard fails" : "Guard holds"}
    </button>
  );
}
