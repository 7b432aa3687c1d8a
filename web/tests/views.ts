import { deflateRawSync, inflateRawSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "./fixtures";

export function fragmentOf(scenario) {
  return `#v1.${deflateRawSync(JSON.stringify({ version: 1, ...scenario })).toString("base64url")}`;
}

/** The JSON in a link, read without kubewhy's help. */
export function inflated(link) {
  return inflateRawSync(Buffer.from(link.split("#v1.")[1], "base64url")).toString();
}

export function kubeconfig(name, token) {
  const text = `apiVersion: v1
kind: Config
current-context: ${name}
clusters:
- name: ${name}
  cluster:
    server: https://${name}.corp.internal:6443
contexts:
- name: ${name}
  context:
    cluster: ${name}
    user: admin
users:
- name: admin
  user:
    token: ${token}
`;
  return { path: `/home/me/.kube/${name}.yaml`, role: "kubeconfig", text };
}

export async function openScenario(page, scenario) {
  await page.goto(`./${fragmentOf(scenario)}`);
  await expect(page.getByTestId("answer")).toHaveAttribute("data-live");
}

/** No serious or critical violation and no sideways scrolling, in light and dark, wide and at 360 px. */
export async function expectUsable(page) {
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 1280],
    ["light", 360],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(grave.map(({ id, nodes }) => `${colorScheme} ${width}: ${id} at ${nodes[0].html}`)).toEqual([]);
    for (const frame of page.frames()) {
      const overflowing = await frame.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll(".dialog-body, .templates, .listing, .embed")]
          .filter((box) => box.scrollWidth > box.clientWidth + 1)
          .map((box) => box.className || box.tagName),
      );
      expect(overflowing).toEqual([]);
    }
  }
  await page.setViewportSize({ width: 1280, height: 800 });
}
