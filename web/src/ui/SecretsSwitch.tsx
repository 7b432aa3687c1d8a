import { useStore } from "../state/context";

export function SecretsSwitch() {
  const { secretsShown } = useStore();
  function toggle() {
    secretsShown.value = !secretsShown.value;
  }
  return (
    <label class="check">
      <input type="checkbox" checked={secretsShown.value} onChange={toggle} />
      Reveal secrets
    </label>
  );
}
