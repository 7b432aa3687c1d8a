// The Go module as others get it: the last commit, from a module proxy that is a local folder.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../tools/paths";
import { twoClusters } from "../main-job";
import { expect, test } from "./elsewhere";

const module = "github.com/kubewhy/kubewhy";
const version = "v0.0.1";

const run = (program, args, options = {}) => execFileSync(program, args, { cwd: root, encoding: "utf8", ...options });

/** Returns the options that make Go use the proxy. Its module cache is the test's own, so no made-up version stays. */
function publish(folder) {
  const versions = join(folder, "proxy", module, "@v");
  mkdirSync(versions, { recursive: true });
  writeFileSync(join(versions, "list"), `${version}\n`);
  writeFileSync(join(versions, `${version}.info`), JSON.stringify({ Version: version }));
  writeFileSync(join(versions, `${version}.mod`), run("git", ["show", "HEAD:go.mod"]));
  const otherModules = run("git", ["ls-files", "*/go.mod"]).match(/.+(?=\/go\.mod)/g) ?? [];
  const archive = ["--prefix", `${module}@${version}/`, "-o", join(versions, `${version}.zip`)];
  run("git", ["archive", ...archive, "HEAD", "--", ".", ...otherModules.map((path) => `:!${path}`)]);

  const [downloads, proxy] = run("go", ["env", "GOMODCACHE", "GOPROXY"]).split("\n");
  const local = [join(folder, "proxy"), join(downloads, "cache/download")].map((path) => pathToFileURL(path).href);
  const env = {
    ...process.env,
    GOPROXY: [...local, proxy].join(","),
    GONOSUMDB: module,
    GOMODCACHE: join(folder, "modules"),
    GOFLAGS: "-modcacherw -trimpath",
    GOBIN: folder,
    CGO_ENABLED: "0",
  };
  return { cwd: folder, env, stdio: "pipe" };
}

test("go install gives a command that explains this machine", ({ elsewhere }) => {
  run("go", ["install", `${module}/core/cmd/kubewhy@${version}`], publish(elsewhere));
  for (const { path, text } of twoClusters.files) writeFileSync(join(elsewhere, path), text);
  const options = { cwd: elsewhere, env: { HOME: elsewhere, KUBECONFIG: "east.yaml:west.yaml", N: "3" } };
  const kubewhy = join(elsewhere, "kubewhy");
  expect(run(kubewhy, ["--context", "west"], options)).toMatch(/https:\/\/west\.test:6443.*east\.yaml:11/s);
  expect(run(kubewhy, ["subst", "--engine", "a8m"], { ...options, input: "replicas: $N\n" })).toBe("replicas: 3\n");
});

const program = `package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"

	"${module}/core"
)

func main() {
	var scenario core.Scenario
	if err := json.NewDecoder(os.Stdin).Decode(&scenario); err != nil {
		log.Fatal(err)
	}
	report, err := core.Evaluate(scenario)
	if err != nil {
		log.Fatal(err)
	}
	kubectl := report.Clients[0]
	fmt.Println(kubectl.Server.Value, kubectl.Token.Origin.Path, kubectl.Token.Origin.Line)
}
`;

test("a module of its own can import core", ({ elsewhere }) => {
  const options = { ...publish(elsewhere), cwd: join(elsewhere, "program") };
  mkdirSync(options.cwd);
  writeFileSync(join(options.cwd, "main.go"), program);
  run("go", ["mod", "init", "example.com/program"], options);
  run("go", ["get", `${module}/core@${version}`], options);
  const output = run("go", ["run", "."], { ...options, input: JSON.stringify(twoClusters) });
  expect(output).toBe("https://west.test:6443 east.yaml 11\n");
});
