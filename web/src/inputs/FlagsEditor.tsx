import { useComputed } from "@preact/signals";
import { useStore } from "../state/context";
import type { ViewName } from "../state/roles";
import { verbatim } from "../ui/CommitInput";

interface Flag {
  name: string;
  /** An example of a value. A flag without one, and without choices, is a switch. */
  hint?: string;
  choices?: string[];
}

const groups: { title: string; view: ViewName; flags: Flag[] }[] = [
  {
    title: "kubectl, clusterctl, Python and JavaScript",
    view: "kubeconfig",
    flags: [
      { name: "kubeconfig", hint: "one file's path" },
      { name: "context", hint: "a context's name" },
    ],
  },
  {
    title: "kubectl only",
    view: "kubeconfig",
    flags: [
      { name: "cluster", hint: "a cluster's name" },
      { name: "user", hint: "a user's name" },
      { name: "namespace", hint: "a namespace" },
      { name: "server", hint: "https://host:6443" },
      { name: "token", hint: "a bearer token" },
      { name: "insecure-skip-tls-verify" },
    ],
  },
  { title: "GNU envsubst", view: "templates", flags: [{ name: "shell-format", hint: "$PORT $HOST" }] },
  {
    title: "a8m/envsubst",
    view: "templates",
    flags: [{ name: "no-unset" }, { name: "no-empty" }, { name: "no-digit" }],
  },
  {
    title: "clusterctl",
    view: "templates",
    flags: [
      { name: "infrastructure", hint: "azure:v1.0.0" },
      { name: "flavor", hint: "a template's flavor" },
      { name: "cluster-name", hint: "the new cluster's name" },
    ],
  },
  {
    title: "kustomize",
    view: "templates",
    flags: [{ name: "load-restrictor", choices: ["LoadRestrictionsRootOnly", "LoadRestrictionsNone"] }],
  },
];

const known = new Set(groups.flatMap((group) => group.flags.map((flag) => flag.name)));

/** The flags that matter to the view, and any other that is set. */
export function FlagsEditor() {
  const store = useStore();
  const values = useComputed(() => store.inputs.value.flags).value;
  const others = Object.keys(values).filter((name) => !known.has(name));
  const shown = [
    ...groups,
    { title: "Other", view: undefined, flags: others.map((name) => ({ name, hint: "" })) },
  ].filter(({ view, flags }) => view === store.viewName.value || flags.some(({ name }) => values[name]));
  return (
    <>
      {shown.map(({ title, flags }) => (
        <fieldset key={title} class="form" disabled={store.readOnly}>
          <legend>{title}</legend>
          {flags.map((flag) => (
            <FlagField key={flag.name} flag={flag} value={values[flag.name] ?? ""} />
          ))}
        </fieldset>
      ))}
    </>
  );
}

function FlagField({ flag: { name, hint, choices }, value }: { flag: Flag; value: string }) {
  const store = useStore();
  const label = <span class="mono">--{name}</span>;
  const set = (event: { currentTarget: { value: string } }) => store.setFlag(name, event.currentTarget.value);
  if (choices) {
    return (
      <label class="form-row">
        {label}
        <select class="field" data-flag={name} value={value} onChange={set}>
          {[...new Set(["", ...choices, value])].map((choice) => (
            <option key={choice} value={choice}>
              {choice || "not given"}
            </option>
          ))}
        </select>
      </label>
    );
  }
  if (hint === undefined) {
    return (
      <label class="check">
        <input
          type="checkbox"
          data-flag={name}
          checked={value === "true"}
          onChange={() => store.setFlag(name, value === "true" ? "" : "true")}
        />
        {label}
      </label>
    );
  }
  return (
    <label class="form-row">
      {label}
      <input {...verbatim} class="field" data-flag={name} placeholder={hint} value={value} onInput={set} />
    </label>
  );
}
