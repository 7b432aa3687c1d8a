// Reads a ConfigMap with the official JavaScript client, once for each line of JSON on standard input.
import { createInterface } from "node:readline";
import { CoreV1Api, KubeConfig } from "@kubernetes/client-node";

async function connect(job) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const variable of job.env) {
    const at = variable.indexOf("=");
    process.env[variable.slice(0, at)] = variable.slice(at + 1);
  }
  process.chdir(job.cwd);
  const config = new KubeConfig();
  if (job.kubeconfig) config.loadFromFile(job.kubeconfig);
  else config.loadFromDefault();
  if (job.context) config.setCurrentContext(job.context);
  await config.makeApiClient(CoreV1Api).readNamespacedConfigMap({ name: "probe", namespace: "probe" });
}

for await (const line of createInterface({ input: process.stdin })) {
  const said = await connect(JSON.parse(line)).then(
    () => "",
    (error) => [error.message, error.cause?.message].filter(Boolean).join(": ") || "an error without a message",
  );
  process.stdout.write(`${JSON.stringify(said)}\n`);
}
