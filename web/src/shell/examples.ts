// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the sentences quote envsubst expressions
import crossedCredentials from "../../../testdata/examples/crossed-credentials.json";
import defaults from "../../../testdata/examples/defaults.json";
import hiddenOverride from "../../../testdata/examples/hidden-override.json";
import insideAPod from "../../../testdata/examples/inside-a-pod.json";
import kubeadmTwins from "../../../testdata/examples/kubeadm-twins.json";
import laterFile from "../../../testdata/examples/later-file.json";
import nginx from "../../../testdata/examples/nginx.json";
import openingScenario from "../../../testdata/examples/opening.json";
import overlay from "../../../testdata/examples/overlay.json";
import pythonMerge from "../../../testdata/examples/python-merge.json";
import stillBase64 from "../../../testdata/examples/still-base64.json";
import terraformHost from "../../../testdata/examples/terraform-host.json";
import windowsPipe from "../../../testdata/examples/windows-pipe.json";
import type { Scenario } from "../engine";
import type { Example } from "../state/inputs";

// tests/examples.spec.ts holds each example to its sentence.
function example(scenario: object, title: string, notice: string): Example {
  return { title, notice, scenario: scenario as Scenario };
}

export const opening = example(
  openingScenario,
  "Three files, one user name",
  "`current-context` says prod, but two files call their user `admin` and the first one wins, so staging's token goes to prod.",
);

export const examples = [
  opening,
  example(
    crossedCredentials,
    "Crossed credentials",
    "`--context west` picks west's server with east's token; move west.yaml up and the trouble moves to east.",
  ),
  example(
    kubeadmTwins,
    "kubeadm twins",
    "Two kubeadm clusters use the very same names, so the second cannot be reached until its entries are renamed.",
  ),
  example(
    laterFile,
    "A context that clusterctl 0.3.5 misses",
    "That release reads only the first file of `KUBECONFIG`, so it fails on a context that kubectl finds.",
  ),
  example(
    pythonMerge,
    "Three files merged by Python",
    "kubectl takes the first `current-context` and goes to dev; the Python client takes the last and goes to prod.",
  ),
  example(
    terraformHost,
    "Terraform's host beside KUBE_CONFIG_PATH",
    "The block names prod, a forgotten variable adds dev's kubeconfig, and dev's token is sent to prod.",
  ),
  example(
    insideAPod,
    "A typo inside a CI pod",
    "`KUBECONFIG` ends in .yml, not .yaml, so kubectl quietly talks to the cluster that runs the job.",
  ),
  example(
    stillBase64,
    "A CI secret that is still base64",
    "kubectl cannot read the file; the finding names the cause, and its fix decodes it.",
  ),
  example(
    defaults,
    "Default values",
    "GNU envsubst has no defaults and leaves `${REGION:-eu-west}` in the output, where a8m/envsubst fills it in.",
  ),
  example(
    nginx,
    "nginx's own variables",
    "envsubst empties `$host` and `$remote_addr` unless it is given the list of variables to replace.",
  ),
  example(
    windowsPipe,
    "A Windows named pipe",
    "clusterctl 0.3.11 turns `\\\\.\\pipe` into `\\.\\pipe`, although no variable is near it.",
  ),
  example(
    hiddenOverride,
    "A hidden override",
    "A forgotten file under `~/.cluster-api/overrides` replaces the provider's template, and the machine size is ignored.",
  ),
  example(
    overlay,
    "A kustomize overlay",
    "kustomize drops the quotes around `${VERSION}`, so after substitution 1.30 is the number 1.3.",
  ),
];
