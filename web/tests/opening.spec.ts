import { expect, test } from "./fixtures";
import {
  answer,
  button,
  editor,
  fileNames,
  goToEndOf,
  kubeconfig,
  kubeconfigFile,
  linkTo,
  notice,
  openFiles,
  openPage,
  openScenario,
  paste,
} from "./playground";

const engine = "**/engine-lean-*";
const shared = { files: [kubeconfigFile("east"), kubeconfigFile("west")], view: { client: "python" } };

test("the opening answer needs neither the engine nor the editor, and typing meanwhile is kept", async ({
  page,
  context,
}) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  for (const held of [engine, "**/textEditor-*"])
    await context.route(held, (route) => released.then(() => route.continue()));
  await page.goto("./");
  await expect(answer(page)).toContainText("https://prod.example.com:6443");
  await expect(answer(page)).not.toHaveAttribute("data-live");
  await expect(page.getByRole("progressbar", { name: "Loading the engine" })).toBeVisible();

  const standIn = page.locator('textarea[aria-label="Text of prod.yaml"]');
  await standIn.press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("-a");
  release();
  await expect(editor(page, "prod.yaml")).toBeFocused();
  await page.keyboard.type("-b");
  await expect(answer(page)).toContainText("namespace shop-a-b");
});

test("a failed load says so, and trying again opens the link", async ({ page, context, guard }) => {
  guard.allowError(/503/);
  await context.route(engine, (route) => route.fulfill({ status: 503 }));
  await page.goto(`./${linkTo(shared)}`);
  await expect(page.locator(".failure")).toContainText("could not be loaded");
  await context.unroute(engine);
  await button(page, "Try again").click();
  await expect(answer(page)).toContainText("west.test");
});

test("a crash is reported, with the input intact, and the next edit is answered", async ({ page }) => {
  await openScenario(page, shared);
  await page.workers()[0]?.evaluate(() => {
    self.onmessage = () => {
      throw new Error("out of order");
    };
  });
  await goToEndOf(page, "east.yaml", "kind: Config");
  await page.keyboard.type(" ");
  await expect(page.locator(".failure")).toContainText("crashed");
  await expect(answer(page)).toHaveCount(0);
  await page.keyboard.type("# kept");
  await expect(answer(page)).toContainText("west.test");
  await expect(editor(page, "east.yaml")).toContainText("kind: Config # kept");
});

test("a link restores the files, view, client and engine, also when only the fragment changes", async ({ page }) => {
  await openScenario(page, shared);
  await expect(fileNames(page)).toHaveText(["east.yaml", "west.yaml"]);
  await expect(page.getByLabel("Tool", { exact: true })).toHaveValue("python");
  await button(page, "Remove west.yaml").click();

  const template = { path: "app.yaml", role: "template", text: "name: $NAME\n" };
  await page.goto(`./${linkTo({ files: [template], view: { name: "templates", engine: "flux" } })}`);
  await expect(fileNames(page)).toHaveText(["app.yaml"]);
  await expect(page.getByRole("tab", { name: "Templates" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("radio", { name: "flux", exact: true })).toBeChecked();
  await button(notice(page), "Undo").click();
  await expect(fileNames(page)).toHaveText(["east.yaml"]);
});

const badLinks = {
  "cut short": linkTo(shared).slice(0, -30),
  newer: linkTo(shared).replace("v1", "v2"),
  MiB: linkTo({ files: [{ path: "big", role: "other", text: "a".repeat(80 * 2 ** 20) }] }),
};

for (const [reason, link] of Object.entries(badLinks)) {
  test(`a link that cannot be opened says why: ${reason}`, async ({ page }) => {
    await page.goto(`./${link}`);
    await expect(page.getByRole("alert")).toContainText(reason);
    await expect(fileNames(page)).toHaveCount(0);
  });
}

test("a scenario's file or a pasted link is opened, not added", async ({ page }) => {
  await openPage(page);
  await openFiles(page, { "bug.json": JSON.stringify({ version: 1, ...shared }) });
  await expect(fileNames(page)).toHaveText(["east.yaml", "west.yaml"]);
  await paste(page, `https://docs.test/kubewhy/${linkTo({ files: [kubeconfigFile("north")] })}`);
  await expect(fileNames(page)).toHaveText(["north.yaml"]);
});

test("an unusable scenario opens with its refusal, so that it can be mended", async ({ page }) => {
  const files = [
    { ...kubeconfigFile("east"), role: "chart" },
    { path: "b", role: "kubeconfig", base64: "?!" },
  ];
  await page.goto(`./${linkTo({ files })}`);
  await expect(page.getByRole("alert")).toContainText("unknown role");
  await page.getByLabel("Role of east.yaml").selectOption("kubeconfig");
  await expect(page.getByRole("alert")).toContainText("base64");
  await button(page, "Remove b").click();
  await expect(answer(page)).toContainText("east.test");
});

test("a file past the limit is refused, and stays in its editor", async ({ page }) => {
  await openPage(page);
  await openFiles(page, { "huge.yaml": kubeconfig("huge") + "# padding padding\n".repeat(620_000) });
  await expect(page.locator(".failure")).toContainText(/huge.yaml.*10 MiB/);
  await expect(editor(page, "huge.yaml")).toContainText("https://huge.test");
});

test("of 2,000 files only those near the screen are drawn, and a link reaches the last", async ({ page }) => {
  const files = Array.from({ length: 2000 }, (_, i) => kubeconfigFile(`c${i}`));
  test.slow();
  await page.goto(`./${linkTo({ files, flags: { context: "c1999" } })}`);
  await answer(page).getByRole("button", { name: "c1999.test" }).click();
  await expect(editor(page, "c1999.yaml").locator(".line-pointed")).toBeInViewport();
  expect(await page.locator(".file").count()).toBeLessThan(100);
  expect(await page.locator(".merged-line").count()).toBeLessThan(300);
  await expect(page.locator(".cm-editor")).toHaveCount(1);
});
