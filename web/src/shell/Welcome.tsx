import { CopyButton } from "../ui/CopyButton";

const commands = [
  { command: "kubectl config view", gives: "Your merged kubeconfig, with its secrets left out." },
  { command: "tail -n +1 ~/.kube/*.yaml", gives: "Several files with their names, in one paste." },
  { command: "env | grep KUBE", gives: "The variables that steer kubectl and Terraform." },
];

/** Stands in for the answer while there is no input. */
export function Welcome() {
  return (
    <section class="welcome">
      <h2>Paste or drop anything, anywhere on this page</h2>
      <p>
        Kubeconfigs, templates, variables, Terraform files, a folder of kustomize overlays or a kubewhy link. Nothing is
        uploaded, stored or run. The output of these commands is a good start:
      </p>
      <ul>
        {commands.map(({ command, gives }) => (
          <li key={command}>
            <CopyButton text={command}>
              <span class="mono">{command}</span>
            </CopyButton>
            <span class="muted">{gives}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
