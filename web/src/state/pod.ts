import { addFiles, type Inputs, removeFiles } from "./inputs";

const ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

/** What the kubelet gives every container. */
const podFiles = [
  { path: `${ACCOUNT}/token`, role: "other", text: "service-account-token" },
  { path: `${ACCOUNT}/namespace`, role: "other", text: "pod-namespace" },
] as const;
const podEnv = { KUBERNETES_SERVICE_HOST: "10.96.0.1", KUBERNETES_SERVICE_PORT: "443" };

export function isInPod({ files, env }: Inputs): boolean {
  return Object.keys(podEnv).every((name) => env[name]) && files.some(({ path }) => path === podFiles[0].path);
}

export function enterPod(inputs: Inputs): Inputs {
  const missing = podFiles.filter(({ path }) => !inputs.files.some((file) => file.path === path));
  const unset = Object.entries(podEnv).filter(([name]) => !inputs.env[name]);
  const added = missing.map((file) => ({ ...file, example: inputs.example !== undefined }));
  return { ...addFiles(inputs, added), env: { ...inputs.env, ...Object.fromEntries(unset) } };
}

export function leavePod(inputs: Inputs): Inputs {
  const env = Object.fromEntries(Object.entries(inputs.env).filter(([name]) => !Object.hasOwn(podEnv, name)));
  return { ...removeFiles(inputs, ({ path }) => path.startsWith(`${ACCOUNT}/`)), env };
}
